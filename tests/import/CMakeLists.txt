# SPDX-License-Identifier: GPL-2.0-only OR MIT
# FILES is a folder with copies of bus.dbc and chip.svd, which the check edits.
cmake_minimum_required(VERSION 3.20)
project(imported C)

add_subdirectory(../../freestanding keymix EXCLUDE_FROM_ALL)
add_executable(values values.c)
target_include_directories(values PRIVATE ../../freestanding/include)
target_compile_options(values PRIVATE -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)
keymix_import(values "${FILES}/bus.dbc" PREFIX car)
keymix_import(values "${FILES}/test chip.svd" PREFIX chip HEADER chip.h
	ONLY *uart* dma SKIP lpuart.divisor)
