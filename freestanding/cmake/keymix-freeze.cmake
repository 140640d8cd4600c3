# SPDX-License-Identifier: GPL-2.0-only OR MIT

# keymix_add_frozen_map(TARGET NAME.list.c)
#
# Generate NAME.inc from a list of frozen maps, for the sources of TARGET to include. TARGET
# links keymix::keymix, and the list is compiled as its sources are. KEYMIX_HOST_CC is the gcc
# or clang of the machine that builds.
function(keymix_add_frozen_map target list)
	get_filename_component(list "${list}" ABSOLUTE)
	_keymix_add_builder()

	# A target's flags are final at the end of its directory. If that is over, ours must do.
	get_target_property(home ${target} SOURCE_DIR)
	set(directory "${CMAKE_CURRENT_SOURCE_DIR}")
	while(directory AND NOT directory STREQUAL home)
		get_directory_property(directory DIRECTORY "${directory}" PARENT_DIRECTORY)
	endwhile()
	if(NOT directory)
		set(directory "${CMAKE_CURRENT_SOURCE_DIR}")
	endif()
	cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${directory}]]
		CALL _keymix_freeze [[${target}]] [[${list}]])")
endfunction()

# The target keymix-builder, once for a whole build.
function(_keymix_add_builder)
	if(TARGET keymix-builder)
		return()
	endif()
	find_program(KEYMIX_HOST_CC NAMES cc gcc clang REQUIRED NO_CMAKE_FIND_ROOT_PATH
		DOC "The host's C compiler, for frozen maps")
	get_target_property(tools keymix::keymix KEYMIX_TOOLS)
	set(headers "$<TARGET_PROPERTY:keymix::keymix,INTERFACE_INCLUDE_DIRECTORIES>")
	set(builder "${CMAKE_BINARY_DIR}/keymix-frozen/builder.out")
	file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/keymix-frozen")
	add_custom_command(OUTPUT "${builder}"
		COMMAND "${KEYMIX_HOST_CC}" "-I$<JOIN:${headers},;-I>"
			-MD -MQ "${builder}" -MF "${builder}.d" "${tools}/freeze.c" -o "${builder}"
		DEPENDS "${tools}/freeze.c"
		DEPFILE "${builder}.d"
		COMMAND_EXPAND_LISTS VERBATIM)
	add_custom_target(keymix-builder DEPENDS "${builder}")
endfunction()

# C and C++ have flags of their own, so each gets its own table if the target has such sources.
function(_keymix_freeze target list)
	get_target_property(c_sources ${target} SOURCES)
	set(cxx_sources "${c_sources}")
	list(FILTER c_sources INCLUDE REGEX "\\.c>*$")
	list(FILTER cxx_sources INCLUDE REGEX "\\.(C|cc|cpp|cxx|c\\+\\+)>*$")
	if(cxx_sources OR NOT CMAKE_C_COMPILER_LOADED)
		_keymix_freeze_for(${target} "${list}" CXX)
	endif()
	if(CMAKE_C_COMPILER_LOADED AND (c_sources OR NOT cxx_sources))
		_keymix_freeze_for(${target} "${list}" C)
	endif()
endfunction()

function(_keymix_freeze_for target list language)
	get_filename_component(name "${list}" NAME_WE)
	set(builder "${CMAKE_BINARY_DIR}/keymix-frozen/builder.out")
	set(objects ${target}-frozen-${name}-${language})
	set(folder "${CMAKE_CURRENT_BINARY_DIR}/keymix-frozen/${target}")
	set(tables "${folder}/${language}$<CONFIG>")
	set(table "${tables}/${name}.inc")

	# The file's ending picks the compiler and the flags. The list is read as C in any case.
	string(TOLOWER ${language} ending)
	set(source "${folder}/${name}.list.${ending}")
	file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"@list@\"\n" @ONLY)
	add_library(${objects} OBJECT EXCLUDE_FROM_ALL "${source}")
	_keymix_copy_flags(${target} ${objects} ${language})
	set_target_properties(${objects} PROPERTIES UNITY_BUILD OFF)
	# A warning may come from a header that the target has as a system header, or from a C++ flag.
	target_compile_options(${objects} PRIVATE -fno-lto -Wno-error)
	if(language STREQUAL "CXX")
		# Only a file's own options come after the -std that CMake adds.
		set_property(SOURCE "${source}" PROPERTY COMPILE_OPTIONS -xc -std=gnu11 -w)
		set_property(TARGET ${objects} PROPERTY CXX_STANDARD)
	endif()

	add_custom_command(OUTPUT "${table}"
		COMMAND "${CMAKE_COMMAND}" -E make_directory "${tables}"
		COMMAND "${builder}" --object "$<TARGET_OBJECTS:${objects}>" "${table}"
		DEPENDS "${builder}" "$<TARGET_OBJECTS:${objects}>"
		VERBATIM)
	# A custom command serves only the targets of its own directory, so it gets one there.
	add_custom_target(${objects}-table DEPENDS "${table}")
	add_dependencies(${objects}-table ${objects} keymix-builder)
	add_dependencies(${target} ${objects}-table)
	target_include_directories(${target} PRIVATE "$<$<COMPILE_LANGUAGE:${language}>:${tables}>")
endfunction()

function(_keymix_copy_flags from to language)
	# These take in what the target's libraries ask for.
	foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
		set_property(TARGET ${to} PROPERTY ${property} "$<TARGET_PROPERTY:${from},${property}>")
	endforeach()
	foreach(property COMPILE_FLAGS C_EXTENSIONS C_STANDARD POSITION_INDEPENDENT_CODE)
		get_property(value TARGET ${from} PROPERTY ${property})
		set_property(TARGET ${to} PROPERTY ${property} ${value})
	endforeach()
	# The list may include headers that those generate, or that a linked library imports.
	get_property(generators TARGET ${from} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
	if(NOT TARGET keymix-imports)
		add_custom_target(keymix-imports)
	endif()
	add_dependencies(${to} ${generators} keymix-imports)

	# A directory's flags cannot be copied, so they must be the same here.
	get_target_property(home ${from} SOURCE_DIR)
	string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
	foreach(setting COMPILE_DEFINITIONS "DEFINITION;CMAKE_${language}_FLAGS"
		"DEFINITION;CMAKE_${language}_FLAGS_${type}")
		get_directory_property(ours ${setting})
		get_directory_property(theirs DIRECTORY "${home}" ${setting})
		if(NOT ours STREQUAL theirs)
			message(FATAL_ERROR "keymix: ${home} has flags of its own, so call "
				"keymix_add_frozen_map() for ${from} there")
		endif()
	endforeach()
endfunction()
