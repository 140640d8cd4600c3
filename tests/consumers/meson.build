# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A user's project, with keymix in subprojects/. The option "port" lists the sources of its board.
project('consumer', 'c')

app = {'dependencies': dependency('keymix'),
	'include_directories': ['include', 'subprojects/keymix/freestanding/ports']}

header = custom_target(input: 'weather.dbc', output: 'weather.h',
	command: [find_program('keymix-import'), '@INPUT@', '--prefix', 'weather', '-o', '@OUTPUT@'])
list = static_library('sensors', 'sensors.list.c', header, kwargs: app,
	override_options: ['b_lto=false'])
table = custom_target(input: list.extract_all_objects(recursive: false), output: 'sensors.inc',
	command: [find_program('keymix-freeze'), '--object', '@INPUT@', '@OUTPUT@'])

executable('consumer', 'main.c', header, table, get_option('port'), kwargs: app)
