# SPDX-License-Identifier: GPL-2.0-only OR MIT
# As a subproject, this gives the dependency keymix, and the programs keymix-freeze and
# keymix-import. kbuild builds the modules.
project('keymix', 'c', version: '0.3.0', license: 'GPL-2.0-only OR MIT', meson_version: '>=0.63',
	default_options: ['c_std=c11'])

sources = []
foreach name : ['bytes32', 'bytes64', 'interop', 'map', 'place', 'pool', 'record32', 'record64',
		'seed', 'text', 'wire']
	sources += 'freestanding/src' / name + '.c'
endforeach
headers = include_directories('freestanding/include')

# No loop becomes a call to memcpy, and --gc-sections can drop each function.
archive = static_library('keymix', sources, include_directories: headers,
	c_args: ['-ffreestanding', '-ffunction-sections', '-fdata-sections'])

keymix_dep = declare_dependency(link_with: archive, include_directories: headers)
meson.override_dependency('keymix', keymix_dep)

# The builder of frozen maps: as source to link with a list, and as a program for compiled lists.
keymix_freeze_dep = declare_dependency(sources: files('freestanding/tools/freeze.c'),
	include_directories: headers)
meson.override_dependency('keymix-freeze', keymix_freeze_dep, native: true)
if add_languages('c', native: true, required: false)
	meson.override_find_program('keymix-freeze', executable('keymix-freeze',
		dependencies: keymix_freeze_dep, native: true, build_by_default: false))
endif

# Only a build that runs it needs Python.
meson.override_find_program('keymix-import', files('freestanding/tools/keymix-import'))
