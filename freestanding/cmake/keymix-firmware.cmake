# SPDX-License-Identifier: GPL-2.0-only OR MIT
# In the firmware tarball, this gives keymix::keymix and the functions for the tools:
#
#   set(KEYMIX_TARGET cortex-m4f)
#   include(keymix-VERSION-firmware/cmake/keymix-firmware.cmake)

get_filename_component(keymix_top "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
if(NOT EXISTS "${keymix_top}/lib/${KEYMIX_TARGET}/libkeymix.a")
	message(FATAL_ERROR "Set KEYMIX_TARGET to the name of a folder in ${keymix_top}/lib")
endif()

add_library(keymix::keymix STATIC IMPORTED)
set_target_properties(keymix::keymix PROPERTIES
	IMPORTED_LOCATION "${keymix_top}/lib/${KEYMIX_TARGET}/libkeymix.a"
	INTERFACE_INCLUDE_DIRECTORIES "${keymix_top}/include"
	KEYMIX_TOOLS "${keymix_top}/tools")
include("${CMAKE_CURRENT_LIST_DIR}/keymix-freeze.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/keymix-import.cmake")
