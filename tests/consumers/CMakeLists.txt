# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A user's project. ROUTE says how it gets keymix, and PORT lists the sources of its board.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

if(ROUTE STREQUAL add_subdirectory)
	add_subdirectory(${KEYMIX}/freestanding keymix)
elseif(ROUTE STREQUAL FetchContent)
	include(FetchContent)
	FetchContent_Declare(keymix GIT_REPOSITORY file://${KEYMIX} GIT_TAG main
		SOURCE_SUBDIR freestanding)
	FetchContent_MakeAvailable(keymix)
elseif(ROUTE STREQUAL firmware)
	set(KEYMIX_TARGET cortex-m4)
	include(${KEYMIX}-firmware/cmake/keymix-firmware.cmake)
else()
	find_package(keymix ${VERSION} REQUIRED)
endif()

add_executable(consumer main.c ${PORT})
target_include_directories(consumer PRIVATE include ${KEYMIX}/freestanding/ports)
target_link_libraries(consumer PRIVATE keymix::keymix)
keymix_add_frozen_map(consumer sensors.list.c)
keymix_import(consumer weather.dbc PREFIX weather)
