# SPDX-License-Identifier: GPL-2.0-only OR MIT

# keymix_import(TARGET FILE PREFIX prefix [HEADER name.h] [ONLY pattern...] [SKIP pattern...])
#
# Generate a header from a CAN database or an SVD file, for the sources of TARGET to include.
# Unless HEADER names it, vehicle.dbc gives vehicle.h. KEYMIX_PYTHON runs the importer.
function(keymix_import target file)
	cmake_parse_arguments(PARSE_ARGV 2 arg "" "PREFIX;HEADER" "ONLY;SKIP")
	if(NOT DEFINED arg_PREFIX OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
		message(FATAL_ERROR "usage: keymix_import(TARGET FILE PREFIX prefix [HEADER name.h]"
			" [ONLY pattern...] [SKIP pattern...])")
	endif()
	# The system's Python comes first, as that is where a distribution installs canmatrix.
	find_program(KEYMIX_PYTHON NAMES python3 python HINTS /usr/bin REQUIRED NO_CMAKE_FIND_ROOT_PATH
		DOC "The Python that runs keymix-import")
	get_target_property(tools keymix::keymix KEYMIX_TOOLS)
	file(GLOB modules "${tools}/keymix_import/*.py")
	get_filename_component(file "${file}" ABSOLUTE)
	if(NOT DEFINED arg_HEADER)
		get_filename_component(name "${file}" NAME_WLE)
		set(arg_HEADER "${name}.h")
	endif()
	set(folder "${CMAKE_CURRENT_BINARY_DIR}/keymix-import/${target}")
	set(header "${folder}/${arg_HEADER}")
	list(TRANSFORM arg_ONLY PREPEND --only=)
	list(TRANSFORM arg_SKIP PREPEND --skip=)

	get_filename_component(header_folder "${header}" DIRECTORY)
	file(MAKE_DIRECTORY "${header_folder}")
	add_custom_command(OUTPUT "${header}"
		COMMAND "${KEYMIX_PYTHON}" "${tools}/keymix-import" "${file}" --prefix "${arg_PREFIX}"
			${arg_ONLY} ${arg_SKIP} -o "${header}"
		DEPENDS "${file}" "${tools}/keymix-import" ${modules}
		VERBATIM)
	# A custom command serves only the targets of its own directory, so it gets one there.
	string(MAKE_C_IDENTIFIER "${arg_HEADER}" step)
	add_custom_target(${target}-import-${step} DEPENDS "${header}")
	add_dependencies(${target} ${target}-import-${step})
	# The lists of frozen maps wait for this one, as they may include the header.
	if(NOT TARGET keymix-imports)
		add_custom_target(keymix-imports)
	endif()
	add_dependencies(keymix-imports ${target}-import-${step})
	# Those who link a library can use its messages and registers too.
	target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()
