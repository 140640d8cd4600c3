#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Each way into a firmware project: from the tarballs, outside the checkout, to a running program.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export SOURCE_DATE_EPOCH=1700000000

tarballs=$(make dist)
{ read -r sources && read -r firmware; } <<<"$tarballs"
release=$(basename "$sources" .tar.gz)
keymix=$outside/$release
core=$keymix/freestanding
binary=$keymix-firmware
read -ra link < <(build cortex-m4 print-link)
link=("${link[@]/#freestanding/$core}")
read -ra emulator < <(build cortex-m4 print-emulator)
board=("$core"/ports/{bare/start.c,cortex-m/port.c})
strict=(-Wall -Wextra -Wconversion -Wshadow -Wcast-align -pedantic -Werror)

cp "$sources" "$firmware" "$outside"
cd "$outside"
for tarball in *.tar.gz; do tar -xf "$tarball"; done
git -C "$keymix" init -qb main
git -C "$keymix" add -f .
git -C "$keymix" -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm "$release"
cp -r "$keymix/tests/consumers" project
cd project

# says TEXT KIND PROGRAM: a native or a cross program prints that and succeeds.
says() {
	local run=(timeout 60) output
	[ "$2" = native ] || run+=("${emulator[@]}")
	output=$("${run[@]}" "$3" </dev/null) || die "it failed after: $output"
	[ "$output" = "$1" ] || die "it printed: $output"
}

# cmake_build KIND SOURCE FOLDER OPTION...
cmake_build() {
	local options=("-DPORT=$core/ports/host/port.c")
	[ "$1" = native ] || options=(--toolchain "$PWD/cortex-m4.cmake"
		"-DPORT=${board[0]};${board[1]}" "-DCMAKE_EXE_LINKER_FLAGS=${link[*]}")
	cmake -S "$2" -B "$3" "${options[@]}" "${@:4}"
	cmake --build "$3"
}

installs() {
	cmake_build "$1" "$core" "../keymix-$1"
	cmake --install "../keymix-$1" --prefix "$outside/staged"
	mv "$outside/staged" "$outside/$1"
	rm -r "../keymix-$1"
}

cmake_route() {
	cmake_build "$1" . "../$1 $2" "-DROUTE=$2" "-DKEYMIX=$keymix" \
		"-DCMAKE_PREFIX_PATH=$outside/$1" "-DVERSION=${release#keymix-}"
	says thermometer "$1" "../$1 $2/consumer"
}

follows_the_header() {
	sed -i 's/(-7)/(-8)/' include/sensor.h
	cmake --build "../cross find_package"
	says thermometer cross "../cross find_package/consumer"
}

bad_entry_stops_the_build() {
	sed -i.good 's/(2, true/(8, true/' sensors.list.c
	trap 'mv sensors.list.c.good sensors.list.c' EXIT
	fails_with 'entry \(8, true, 100\) of sensors: field bus' \
		cmake --build "../cross find_package"
}

# freeze TOOLS FLAG...: the host step, by hand.
freeze() {
	gcc -Iinclude "${@:2}" "$1/freeze.c" sensors.list.c -o freeze-sensors
	./freeze-sensors sensors.inc
}

pkg_config_route() {
	local flags
	export PKG_CONFIG_PATH=$outside/native/lib/pkgconfig
	pkg-config "--exact-version=${release#keymix-}" keymix
	read -ra flags < <(pkg-config --cflags --libs keymix)
	freeze "$(pkg-config --variable=toolsdir keymix)" "${flags[0]}"
	gcc -Iinclude "-I$core/ports" main.c "$core/ports/host/port.c" "${flags[@]}" -o program
	says thermometer native ./program
}

# vendored KIND COMPILER...: the sources are copied in, and take the project's flags.
vendored() {
	local kind=$1 flags=(-std=c11 "${strict[@]}" -include vendor.h -Iinclude -Ikeymix/include)
	shift
	rm -rf keymix ./*.o
	cp -r "$core" keymix
	freeze keymix/tools "${flags[@]}"
	"$@" "${flags[@]}" -Ikeymix/ports -c main.c keymix/src/*.c
	if [ "$kind" = native ]; then
		gcc -Ikeymix/{include,ports} ./*.o keymix/ports/host/port.c -o program
	else
		link_for_board -mcpu=cortex-m0 ./*.o
	fi
	says thermometer "$kind" ./program
}

link_for_board() {
	arm-none-eabi-gcc -ffreestanding -Iinclude "-I$binary/include" \
		"-I$core/ports" "$@" "${board[@]}" "${link[@]}" -o program
}

hard_float_cpp() {
	local flags=(-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -O2)
	link_for_board "${flags[@]}" -fno-exceptions hard_float.cpp "$binary/lib/$1/libkeymix.a"
	says 100 cross ./program
}

busy_flash() {
	freeze "$binary/tools" "-I$binary/include"
	link_for_board -mcpu=cortex-m4 "$@" busy_flash.c "$binary/lib/cortex-m4/libkeymix.a"
	says thermometer cross ./program
}

macros_have_the_prefix() {
	local cpp=(gcc -std=c11 -E -dM "-I$core/include" -xc /dev/null)
	"${cpp[@]}" -include stdbool.h -include stddef.h -include stdint.h >standard
	"${cpp[@]}" -include keymix/keymix.h -include keymix/freeze.h >all
	if grep -vxFf standard all | grep -vi '^#define keymix'; then die "these may clash"; fi
}

is_reproducible() {
	umask 077
	find "$keymix" -type f -exec touch {} + -exec chmod go= {} +
	make -C "$keymix" dist-source archive TARGET=cortex-m4f
	cmp "$keymix/$sources" "../$release.tar.gz"
	cmp "$keymix/build/cortex-m4f/libkeymix.a" "$binary/lib/cortex-m4f/libkeymix.a"
}

for kind in native cross; do
	check "CMake installs a $kind build, which can then be moved" installs $kind
	for route in add_subdirectory FetchContent find_package; do
		check "a $kind CMake project runs with a frozen map, through $route" \
			cmake_route $kind $route
	done
done
check "CMake freezes a map again when its key's header changes" follows_the_header
check "a bad entry stops a CMake build and is named" bad_entry_stops_the_build
check "a program built through pkg-config runs" pkg_config_route

m0=(-mcpu=cortex-m0 -ffreestanding -Os)
check "a copy builds under a vendor's flags and names with gcc" vendored native gcc -O2
check "a copy builds under them with clang" vendored native clang -O2
check "a copy builds under them with gcc for a Cortex-M0" \
	vendored cross arm-none-eabi-gcc "${m0[@]}"
check "a copy builds under them with clang for a Cortex-M0" \
	vendored cross clang --target=arm-none-eabi "${m0[@]}"
check "every macro of the headers has the prefix" macros_have_the_prefix

check "a hard-float C++ program runs with the Cortex-M4F archive" hard_float_cpp cortex-m4f
check "it cannot link the soft-float one" fails_with "uses VFP register" hard_float_cpp cortex-m4
for level in -O0 -Os -O2; do
	check "lookups in KEYMIX_SECTION touch no flash at $level" \
		busy_flash $level '-DKEYMIX_SECTION=".ramfunc"'
done
check "without KEYMIX_SECTION they fault" fails_with "the core faulted" busy_flash -O0
check "the tarball and the archives are the same from another folder" is_reproducible
