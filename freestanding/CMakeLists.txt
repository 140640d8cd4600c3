# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Gives keymix::keymix, keymix_add_frozen_map() and keymix_import(), as find_package(keymix) does.
cmake_minimum_required(VERSION 3.20)

file(STRINGS include/keymix/types.h version REGEX "^#define KEYMIX_VERSION_")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(keymix VERSION ${version} LANGUAGES C
	DESCRIPTION "Checked composite keys, hashes and lock-free maps")

include(cmake/keymix-freeze.cmake)
include(cmake/keymix-import.cmake)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(keymix STATIC ${sources})
add_library(keymix::keymix ALIAS keymix)
# Not PUBLIC: the headers also suit gnu99, and a C++ project may know no C compiler.
target_compile_features(keymix PRIVATE c_std_11)
# No loop becomes a call to memcpy, and --gc-sections can drop each function.
target_compile_options(keymix PRIVATE
	"$<$<C_COMPILER_ID:GNU,Clang>:-ffreestanding;-ffunction-sections;-fdata-sections>")
target_include_directories(keymix PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(keymix PROPERTIES KEYMIX_TOOLS ${PROJECT_SOURCE_DIR}/tools)

# An export needs every target that keymix links, and an SDK may link its own into each library.
# ESP-IDF does, and also replaces project(), which then sets no PROJECT_IS_TOP_LEVEL.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(KEYMIX_INSTALL "Install keymix and its CMake package" ${top_level})
if(NOT KEYMIX_INSTALL)
	return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/keymix)
configure_package_config_file(cmake/keymix-config.cmake.in keymix-config.cmake
	INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(keymix-config-version.cmake COMPATIBILITY SameMajorVersion)

# The pkg-config file finds the rest from where it lies, so that --prefix works at install time.
foreach(kind INCLUDEDIR DATADIR)
	file(RELATIVE_PATH to_${kind} ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_${kind}})
endforeach()
configure_file(cmake/keymix.pc.in keymix.pc @ONLY)

install(TARGETS keymix EXPORT keymix-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT keymix-targets NAMESPACE keymix:: DESTINATION ${package})
install(DIRECTORY include/keymix TYPE INCLUDE)
install(DIRECTORY tools DESTINATION ${CMAKE_INSTALL_DATADIR}/keymix USE_SOURCE_PERMISSIONS
	PATTERN __pycache__ EXCLUDE)
install(FILES cmake/keymix-freeze.cmake cmake/keymix-import.cmake
	${PROJECT_BINARY_DIR}/keymix-config.cmake ${PROJECT_BINARY_DIR}/keymix-config-version.cmake
	DESTINATION ${package})
install(FILES ${PROJECT_BINARY_DIR}/keymix.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
