# SPDX-License-Identifier: GPL-2.0-only OR MIT

# keymix_add_frozen_map(TARGET NAME.list.c)
#
# Generate NAME.inc from a list of frozen maps, for the sources of TARGET to
# include. TARGET links keymix::keymix, and the list sees its include folders and
# definitions. KEYMIX_HOST_CC is the gcc or clang of the machine that builds.
function(keymix_add_frozen_map target list)
	find_program(KEYMIX_HOST_CC NAMES cc gcc clang REQUIRED NO_CMAKE_FIND_ROOT_PATH
		DOC "The host's C compiler, for frozen maps")
	get_target_property(tools keymix::keymix KEYMIX_TOOLS)
	file(GLOB builder "${tools}/builder/*")
	get_filename_component(list "${list}" ABSOLUTE)
	get_filename_component(name "${list}" NAME_WE)
	set(folder "${CMAKE_CURRENT_BINARY_DIR}/keymix-frozen/${target}")
	set(table "${folder}/${name}.inc")
	set(headers "$<TARGET_PROPERTY:keymix::keymix,INTERFACE_INCLUDE_DIRECTORIES>")
	set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
	set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

	file(MAKE_DIRECTORY "${folder}")
	# -idirafter keeps a vendor's string.h from hiding the host's. The dependency
	# file describes the last source, so that is the list.
	add_custom_command(OUTPUT "${table}"
		COMMAND "${KEYMIX_HOST_CC}" "-I$<JOIN:${headers},;-I>"
			"-idirafter$<JOIN:${includes},;-idirafter>"
			"$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
			"$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,INCLUDE,^-[DU].>"
			-MD -MQ "${table}" -MF "${table}.d"
			"${tools}/freeze.c" "${list}" -o "${folder}/freeze-${name}"
		COMMAND "${folder}/freeze-${name}" "${table}"
		DEPENDS "${list}" "${tools}/freeze.c" ${builder}
		DEPFILE "${table}.d"
		COMMAND_EXPAND_LISTS VERBATIM)
	# A custom command serves only the targets of its own directory, so it gets one there.
	add_custom_target(${target}-frozen-${name} DEPENDS "${table}")
	add_dependencies(${target} ${target}-frozen-${name})
	target_include_directories(${target} PRIVATE "${folder}")
endfunction()
