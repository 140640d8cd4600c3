# SPDX-License-Identifier: GPL-2.0-only OR MIT
# As a subproject, this gives the dependencies keymix and keymix-freeze. kbuild builds the modules.
project('keymix', 'c', version: '0.2.0', license: 'GPL-2.0-only OR MIT', meson_version: '>=0.63',
	default_options: ['c_std=c11'])

# Meson has no wildcards, but it always has Python.
sources = run_command('python3', '-c',
	'import glob; print(*sorted(glob.glob("freestanding/src/*.c")))', check: true).stdout().split()
headers = include_directories('freestanding/include')

# No loop becomes a call to memcpy, and --gc-sections can drop each function.
archive = static_library('keymix', sources, include_directories: headers,
	c_args: ['-ffreestanding', '-ffunction-sections', '-fdata-sections'])

keymix_dep = declare_dependency(link_with: archive, include_directories: headers)
meson.override_dependency('keymix', keymix_dep)

# With a list of entries, this makes the program that writes a frozen map.
keymix_freeze_dep = declare_dependency(sources: files('freestanding/tools/freeze.c'),
	include_directories: headers)
meson.override_dependency('keymix-freeze', keymix_freeze_dep, native: true)
