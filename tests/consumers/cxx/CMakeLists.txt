# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A user's project that enables no C compiler.
cmake_minimum_required(VERSION 3.20)
project(consumer CXX)

if(ROUTE STREQUAL add_subdirectory)
	add_subdirectory(${KEYMIX}/freestanding keymix)
else()
	find_package(keymix REQUIRED)
endif()

add_executable(consumer main.cpp)
target_compile_features(consumer PRIVATE cxx_std_17)
target_compile_options(consumer PRIVATE -fno-exceptions -fno-rtti -Wall -Wextra -Werror)
target_include_directories(consumer PRIVATE ../include)
target_link_libraries(consumer PRIVATE keymix::keymix)
keymix_add_frozen_map(consumer ../sensors.list.c)
keymix_import(consumer ../weather.dbc PREFIX weather)
