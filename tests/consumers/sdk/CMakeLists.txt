# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A project in an SDK that treats a subdirectory as ESP-IDF does.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

# A project() that is a function passes on only the variables that it knows.
function(project)
	_project(${ARGV})
	foreach(variable NAME VERSION DESCRIPTION SOURCE_DIR BINARY_DIR)
		set(PROJECT_${variable} "${PROJECT_${variable}}" PARENT_SCOPE)
	endforeach()
endfunction()

# Every library from here on links one of the SDK's, which no export set has.
add_library(sdk INTERFACE)
target_include_directories(sdk INTERFACE ../include ${KEYMIX}/freestanding/ports)
link_libraries(sdk)

# The program's code is a library too.
add_library(component STATIC ../main.c)
add_subdirectory(${KEYMIX}/freestanding keymix)
target_link_libraries(component PUBLIC keymix::keymix)
keymix_add_frozen_map(component ../sensors.list.c)

# The list includes a header that another library imports.
target_link_libraries(component PUBLIC messages)
add_library(messages STATIC ${PORT})
keymix_import(messages ../weather.dbc PREFIX weather)
target_link_libraries(messages PUBLIC keymix::keymix)

add_executable(consumer ${PORT})
target_link_libraries(consumer PRIVATE component)
