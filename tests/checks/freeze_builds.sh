#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# By each route, a frozen map is right for the target's compiler and flags, or the build stops.
# shellcheck source=tests/host/frozen_lib.sh
. "$(dirname "$0")/../host/frozen_lib.sh"

# A project whose list means something else with -DX. Its header is nested, and found through -I.
new_project() {
	rm -rf "$1" && mkdir -p "$1/inc" && cd "$1"
	cat >inc/ids.h <<-'EOF'
		#pragma once
		enum { PING,
		#ifdef X
			CAN,
		#endif
			READ, ERASE };
	EOF
	cat >inc/command.h <<-'EOF'
		#pragma once
		#include <keymix/key.h>
		#include <ids.h>
		KEYMIX_KEY(command, (uint8_t, id, 8));
	EOF
	cat >t.list.c <<-'EOF'
		#include <keymix/freeze.h>
		#include <command.h>
		#define OPEN KEYMIX_FREEZE(t, command, const char *)
		#define NAMED(id) KEYMIX_ENTRY((id), #id)
		OPEN NAMED(READ) NAMED(ERASE)
		#ifdef X
			NAMED(CAN)
		#endif
		KEYMIX_FREEZE_END
	EOF
	cat >main.c <<-'EOF'
		#include <command.h>
		#include "t.inc"
		static int is(uint8_t id, char letter)
		{
			const char *name;
			struct command key;
			return !command_pack(&key, id) && t_find(&t, &key, &name) && *name == letter;
		}
		int main(void) { return !(is(READ, 'R') && is(ERASE, 'E') && is(CAN, 'C')); }
	EOF
}

# A list that no longer compiles fails the build each time, though its old table is still there.
misspelling_fails() {
	sed -i 's/NAMED(ERASE)/& NAMED(WRTIE)/' t.list.c
	fails_with WRTIE "$@"
	fails_with WRTIE "$@"
}

by_hand() {
	local command=("$top/freestanding/tools/keymix-freeze" t.list.c t.inc gcc -Iinc -DX -flto)
	new_project 'by hand'
	"${command[@]}"
	"${cc[@]}" -Iinc -DX main.c -o main
	./main
	misspelling_fails "${command[@]}"
}
check "one command gives the table for the target's flags" by_hand

# cmake_project LANGUAGES LINES
cmake_project() {
	cat >CMakeLists.txt <<-EOF
		cmake_minimum_required(VERSION 3.20)
		project(p $1)
		add_library(keymix::keymix INTERFACE IMPORTED GLOBAL)
		set_target_properties(keymix::keymix PROPERTIES KEYMIX_TOOLS "$top/freestanding/tools"
			INTERFACE_INCLUDE_DIRECTORIES "$top/freestanding/include")
		include("$top/freestanding/cmake/keymix-freeze.cmake")
		link_libraries(keymix::keymix)
		include_directories(inc)
		$2
	EOF
}

through_cmake() {
	new_project cmake
	cp main.c main.cpp
	echo '#include <command.h>
		#include "t.inc"
		_Static_assert(sizeof(t.keys) == 3, "C has no -DX, and so two entries");' >plain.c
	mkdir app
	echo 'add_executable(elsewhere ../main.c)
		target_compile_options(elsewhere PRIVATE "SHELL:-D X")' >app/CMakeLists.txt
	cmake_project 'C CXX' 'add_subdirectory(app)
		keymix_add_frozen_map(elsewhere t.list.c)
		add_executable(mixed main.cpp)
		keymix_add_frozen_map(mixed t.list.c)
		target_sources(mixed PRIVATE plain.c)
		set(CMAKE_CXX_FLAGS "-DX -std=c++17 -fno-rtti -flto -Werror -Woverloaded-virtual -Werror=reorder")'
	cmake -S . -B build -G Ninja
	cmake --build build
	build/app/elsewhere
	build/mixed
	misspelling_fails cmake --build build
	echo 'add_compile_definitions(Y)' >>app/CMakeLists.txt
	fails_with 'flags of|its own' cmake build
}
check "CMake gives each target and each language the table for its flags" through_cmake

# with_cxx_standard CC CXX
with_cxx_standard() {
	new_project "standard-$1"
	cp main.c main.cpp
	touch other.cpp
	cmake_project 'C CXX' 'add_compile_definitions(X)
		add_executable(mixed main.c other.cpp)
		keymix_add_frozen_map(mixed t.list.c)
		add_executable(cxx main.cpp)
		keymix_add_frozen_map(cxx t.list.c)'
	CC=$1 CXX=$2 cmake -S . -B build -G Ninja -DCMAKE_CXX_STANDARD=17
	cmake --build build
	build/mixed
	build/cxx
}
check "gcc: a list is still C under CMAKE_CXX_STANDARD" with_cxx_standard gcc g++
check "clang: a list is still C under CMAKE_CXX_STANDARD" with_cxx_standard clang clang++

# The manual's lines, with no Python on the path.
through_meson() {
	new_project meson
	mkdir subprojects bin
	ln -s "$top" subprojects/keymix
	for tool in cc as ld ar ninja rm; do ln -s "$(command -v $tool)" bin; done
	{
		echo "project('p', 'c', default_options: ['b_lto=true', 'c_args=-DX'])"
		# shellcheck disable=SC2016
		sed -n '/^```meson$/,/^```$/{/^```/!p}' "$top/docs/frozen.md" |
			sed "s/routes/t/g; s/'include'/'inc'/"
		echo "find_program('keymix-import')"
	} >meson.build
	PATH=$PWD/bin "$(command -v meson)" setup build
	[ "$(grep -c '"file": ".*freestanding/src/' build/compile_commands.json)" = \
		"$(find "$top/freestanding/src" -name '*.c' | wc -l)" ]
	ninja -C build
	build/app
	misspelling_fails ninja -C build
}
check "Meson gives the table for the target's flags, and needs no python3" through_meson

through_kbuild() {
	local make
	make=(make -C "$("$top/scripts/fetch.sh" stock "${stocks[0]}")/build" "M=$work/kbuild" main.o)
	new_project kbuild
	mkdir keymix
	ln -s "$top"/{kmod/keymix.mk,freestanding/{include,tools}} keymix
	sed -i 's/^#ifdef X/#if defined(X) \&\& defined(MODULE) \&\& defined(__KERNEL__)/' t.list.c
	cat >Kbuild <<-'EOF'
		include $(src)/keymix/keymix.mk
		obj-m := main.o
		$(call keymix_add_frozen_map, main.o, t.list.c)
		ccflags-y += -I $(src)/inc
		CFLAGS_main.o := -DX
	EOF
	"${make[@]}"
	grep '"CAN"' t.inc
	# A module's name stands for its parts.
	rm main.o t.inc t.inc.o
	sed -i 's/^obj-m.*/obj-m := whole.o\nwhole-y := main.o/; s/, main.o,/, whole.o,/' Kbuild
	"${make[@]}"
	grep '"CAN"' t.inc
	misspelling_fails "${make[@]}"
}
check "kbuild gives the table for the object's flags" through_kbuild

# Each of these keys differs between the host and a Cortex-M, and has a line of its own.
cat >differs.txt <<'EOF'
KEYMIX_FREEZE(t, one, uint16_t)
	KEYMIX_ENTRY(('\xe9'), 1)
	KEYMIX_ENTRY((sizeof(struct padded) + 100), 1)
	KEYMIX_ENTRY((BASE), 1)
	KEYMIX_ENTRY((FIRST), 1)
	KEYMIX_ENTRY(("\xe9"[0] * 256), 1)
	KEYMIX_ENTRY((KEYMIX_MASKED(0, ~0UL >> 1)), 1)
KEYMIX_FREEZE_END
KEYMIX_FREEZE_STRINGS(names, uint16_t) KEYMIX_ENTRY((NAME), 1) KEYMIX_FREEZE_END
EOF
printf '#ifdef __arm__\n#define NAME "arm"\n#else\n#define NAME "x86"\n#endif\n' >>key.h
arm=(arm-none-eabi-gcc -ffreestanding "${includes[@]}")

is_the_targets_own() {
	freeze "${arm[@]}" <differs.txt
	for key in e9 6c 7 1 e900 7fffffff; do grep -w "0x${key}U" table.inc; done
	grep "'a', 'r', 'm'" table.inc
}
check "a list means what the target's compiler makes of it" is_the_targets_own

# The host's compiler reads a list that is linked into the builder.
linked() { write_list && "${cc[@]}" freeze.o t.list.c -lubsan -o linked && ./linked table.inc; }
on_arm() { printf '#include "%s"\n' key.h table.inc | "${arm[@]}" "$@" -fsyntax-only -; }

two_commands_work() {
	rm -rf typed && mkdir typed && cd typed
	ln -s "$top/freestanding" "$top"/freestanding/examples/can/{routes.list.c,frame.h} .
	cc -I freestanding/include freestanding/tools/freeze.c routes.list.c -o freeze-routes
	./freeze-routes routes.inc
	./freeze-routes | cmp - routes.inc
	"${cc[@]}" "-I$top/freestanding/ports" -fsyntax-only freestanding/examples/can/main.c
}
check "0.2.0's two commands work as typed, and give the same table twice" two_commands_work

linked <differs.txt
check "by that route, a target like the host takes the table" holds 'assert(FIND(t, one, 8) == 1)'
for language in c c++; do
	on_arm -x$language 2>&1 | sed 's/\\//g' >errors || true
	for stop in "4: entry ('xe9')" '5: entry (sizeof' '6: entry (BASE)' '7: entry (FIRST)' \
		'8: entry ("xe9' '9: entry (KEYMIX_MASKED' '11: entry (NAME)'; do
		check "$language: another target stops at line $stop" grep -F "t.list.c:$stop" errors
	done
done

is_unseen() {
	printf '%s\n' "$1" "$(table one 'KEYMIX_ENTRY((UNSEEN), 1)')" | linked
	fails_with UNSEEN on_arm -xc
}
check "a macro that the target cannot see stops the build" is_unseen '#define UNSEEN 1'
check "so does an enumerator" is_unseen 'enum { UNSEEN };'

same_names_pass() {
	linked <<-'EOF'
		KEYMIX_FREEZE(t, fdb, uint16_t)
			KEYMIX_ENTRY((KEYMIX_MASKED("\1\0\0\0\0\0", "\1\0\0\0\0\0"), "AT"[1], KEYMIX_ANY), 1)
			KEYMIX_ENTRY((KEYMIX_ANY, true, "eth0"), 2)
		KEYMIX_FREEZE_END
	EOF
	on_arm -Wall -Wextra -Werror -pedantic "$@"
}
check "keys that mean the same pass as C11" same_names_pass -xc -std=c11
check "and as C++11" same_names_pass -xc++ -std=c++11

cp "$top/tests/host/frozen_0.2.0.inc" table.inc
check "a file that 0.2.0 generated, with each kind of check, still works" holds '
	assert(FIND(t, op, 8, 2, 0) == 1 && FIND(t, op, 2, 5, 0) == 3 && WORD(names, "x86") == 1)'
check "and still stops a target that differs" fails_with 'has another key' on_arm -xc
