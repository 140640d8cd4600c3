# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A user's project, with keymix in subprojects/. The option "port" lists the sources of its board.
project('consumer', 'c')

keymix = dependency('keymix')

add_languages('c', native: true)
freeze = executable('freeze-sensors', 'sensors.list.c', include_directories: 'include',
	dependencies: dependency('keymix-freeze', native: true), native: true)
table = custom_target(output: 'sensors.inc', command: [freeze, '@OUTPUT@'])

header = custom_target(input: 'weather.dbc', output: 'weather.h',
	command: [find_program('subprojects/keymix/freestanding/tools/keymix-import'), '@INPUT@',
		'--prefix', 'weather', '-o', '@OUTPUT@'])

executable('consumer', 'main.c', table, header, get_option('port'), dependencies: keymix,
	include_directories: ['include', 'subprojects/keymix/freestanding/ports'])
