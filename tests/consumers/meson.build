# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A user's project, with keymix in subprojects/. The option "port" lists the sources of its board.
project('consumer', 'c')

keymix = dependency('keymix')

add_languages('c', native: true)
freeze = executable('freeze-sensors', 'sensors.list.c', include_directories: 'include',
	dependencies: dependency('keymix-freeze', native: true), native: true)
table = custom_target(output: 'sensors.inc', command: [freeze, '@OUTPUT@'])

executable('consumer', 'main.c', table, get_option('port'), dependencies: keymix,
	include_directories: ['include', 'subprojects/keymix/freestanding/ports'])
