#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Each way into a firmware project: from the tarballs, outside the checkout, to a running program.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
# The time that "make dist" takes by itself, as another check may write the same tarball meanwhile.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
export SOURCE_DATE_EPOCH

tarballs=$(make dist)
{ read -r source_tarball && read -r arduino_zip && read -r firmware_tarball; } <<<"$tarballs"
release=$(basename "$source_tarball" .tar.gz)
keymix=$outside/$release
core=$keymix/freestanding
binary=$keymix-firmware
read -ra link < <(build cortex-m4 print-link)
link=("${link[@]/#freestanding/$core}")
read -ra emulator < <(build cortex-m4 print-emulator)
board=("$core"/ports/{bare/start.c,cortex-m/port.c})
strict=(-Wall -Wextra -Wconversion -Wshadow -Wcast-align -pedantic -Werror)

build avr build/avr/simulate
cp "$source_tarball" "$arduino_zip" "$firmware_tarball" "$outside"
cd "$outside"
for tarball in *.tar.gz; do tar -xf "$tarball"; done
unzip -q "$release-arduino.zip" -d libraries
git -C "$keymix" init -qb main
git -C "$keymix" add -f .
git -C "$keymix" -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm "$release"
cp -r "$keymix/tests/consumers" project
cd project

# says TEXT KIND PROGRAM: a native or a cross program prints that and succeeds.
says() {
	local run=(unless_hung) output
	[ "$2" = native ] || run+=("${emulator[@]}")
	output=$("${run[@]}" "$3") || die "it failed after: $output"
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
		"-DCMAKE_PREFIX_PATH=$outside/$1" "-DVERSION=${3:-${release#keymix-}}"
	says thermometer "$1" "../$1 $2/consumer"
}

cmake_without_c() {
	cmake -S cxx -B "../cxx $1" "-DROUTE=$1" "-DKEYMIX=$keymix" "-DCMAKE_PREFIX_PATH=$outside/native"
	cmake --build "../cxx $1"
	says thermometer native "../cxx $1/consumer"
}

cmake_in_an_sdk() {
	cmake -S sdk -B ../sdk "-DKEYMIX=$keymix" "-DPORT=$core/ports/host/port.c"
	# A parallel build may start with the table.
	cmake --build ../sdk --target component-frozen-sensors-C-table
	cmake --build ../sdk
	says thermometer native ../sdk/consumer
	cmake --install ../sdk --prefix "$outside/unwanted"
	[ ! -e "$outside/unwanted" ] || die "keymix installed itself with the project"
}

installs_with_a_project() {
	cmake -S cxx -B "../cxx add_subdirectory" -DKEYMIX_INSTALL=ON
	cmake --install "../cxx add_subdirectory" --prefix "$outside/wanted"
	test -f "$outside"/wanted/lib*/cmake/keymix/keymix-config.cmake
}

# meson_route KIND
meson_route() {
	local options=("-Dport=$core/ports/host/port.c")
	[ "$1" = native ] || options=(--cross-file cortex-m4.ini "-Dc_link_args=${link[*]}"
		"-Dport=${board[0]},${board[1]}")
	mkdir -p subprojects
	ln -sfT "$keymix" subprojects/keymix
	meson setup "${options[@]}" "../meson-$1"
	ninja -C "../meson-$1"
	says thermometer "$1" "../meson-$1/consumer"
}

# sketch_prints FOLDER LINE...: a sketch prints for ever, so head ends it.
sketch_prints() {
	local name=${1##*/}
	mkdir "../$name-build"
	# Debian's core lacks a macro of float.h.
	arduino-builder -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder \
		-tools /usr/bin -libraries ../libraries -build-path "$outside/$name-build" -warnings all \
		-fqbn arduino:avr:uno -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ \
		"$1/$name.ino" 2>&1 | tee log
	if grep -E '/keymix/.*warning' log; then die "keymix warns"; fi
	diff <(printf '%s\r\n' "${@:2}") \
		<(unless_hung "$top/build/avr/simulate" atmega328p "../$name-build/$name.ino.elf" |
			head -n $(($# - 1)))
}

sketch_uses_the_tools() {
	generate ../libraries/keymix/extras avr-gcc -mmcu=atmega328p
	cp include/sensor.h weather.h Weather
	cp sensors.inc Weather/sensors.h
	sketch_prints Weather thermometer
}

manifests_have_the_version() {
	grep -F "version: '${release#keymix-}'" "$keymix/meson.build"
	grep -F "\"version\": \"${release#keymix-}\"" "$keymix/library.json"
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

# generate TOOLS COMPILER...: the imported header and the frozen map, by hand.
generate() {
	"$1/keymix-import" weather.dbc --prefix weather -o weather.h
	"$1/keymix-freeze" sensors.list.c sensors.inc "${@:2}" -Iinclude
}

pkg_config_route() {
	local flags
	export PKG_CONFIG_PATH=$outside/native/lib/pkgconfig
	pkg-config "--exact-version=${release#keymix-}" keymix
	read -ra flags < <(pkg-config --cflags --libs keymix)
	generate "$(pkg-config --variable=toolsdir keymix)" gcc
	gcc -Iinclude "-I$core/ports" main.c "$core/ports/host/port.c" "${flags[@]}" -o program
	says thermometer native ./program
}

# vendored KIND STANDARD COMPILER...: the sources are copied in, and take the project's flags.
vendored() {
	local kind=$1 flags=("-std=$2" "${strict[@]}" -include vendor.h -Iinclude -Ikeymix/include)
	[ "$2" != gnu99 ] || flags+=(-Wno-pedantic)
	shift 2
	rm -rf keymix ./*.o
	cp -r "$core" keymix
	generate keymix/tools "$@" "${flags[@]}"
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

# shellcheck disable=SC2016
cpp_example_compiles() {
	sed -n '/^```cpp$/,/^```$/{/^```/!p}' "$keymix/docs/building.md" | grep . |
		"$@" "${strict[@]}" -fno-exceptions -fno-rtti "-I$core/include" -xc++ -c - -o example.o
}

busy_flash() {
	link_for_board -mcpu=cortex-m4 "$@" busy_flash.c "$binary/lib/cortex-m4/libkeymix.a"
	says thermometer cross ./program
}

macros_have_the_prefix() {
	local cpp=(gcc -std=c11 -E -dM "-I$core/include" -xc /dev/null)
	"${cpp[@]}" -include stdbool.h -include stddef.h -include stdint.h >standard
	"${cpp[@]}" -include keymix/keymix.h -include keymix/freeze.h >all
	if grep -vxFf standard all | grep -viE '^#define (keymix|true |false )'; then die "these may clash"; fi
}

is_reproducible() {
	umask 077
	find "$keymix" -type f -exec touch {} + -exec chmod go= {} +
	make -C "$keymix" dist-source dist-arduino archive TARGET=cortex-m4f
	cmp "$keymix/$source_tarball" "../$release.tar.gz"
	cmp "$keymix/$arduino_zip" "../$release-arduino.zip"
	cmp "$keymix/build/cortex-m4f/libkeymix.a" "$binary/lib/cortex-m4f/libkeymix.a"
}

routes=(cross/{find_package,FetchContent,firmware})
[ -z "${SOAK:-}" ] || routes+=(cross/add_subdirectory native/{add_subdirectory,FetchContent,find_package})
for kind in native cross; do
	check "CMake installs a $kind build, which can then be moved" installs $kind
done
for route in "${routes[@]}"; do
	check "a ${route%/*} CMake project runs with both tools, through ${route#*/}" \
		cmake_route "${route%/*}" "${route#*/}"
done
check "find_package(keymix 0.1) takes this release" cmake_route native find_package 0.1
for route in add_subdirectory find_package; do
	check "a CMake project with only C++ runs, through $route" cmake_without_c $route
done
check "KEYMIX_INSTALL installs keymix with a project" installs_with_a_project
check "a project runs in an SDK that links its own targets into every library" cmake_in_an_sdk
check "CMake freezes a map again when its key's header changes" follows_the_header
check "a bad entry stops a CMake build and is named" bad_entry_stops_the_build
check "a program built through pkg-config runs" pkg_config_route
check "a cross Meson project runs with keymix as a subproject" meson_route cross
[ -z "${SOAK:-}" ] || check "so does a native one" meson_route native
check "the Arduino library's sketch runs on an ATmega328P" \
	sketch_prints ../libraries/keymix/examples/Senders \
	"node 5: -12 C, report 1" "node 9: 300 C, report 1" "node 5: -11 C, report 2"
check "so does one with the output of the tools in its extras" sketch_uses_the_tools
check "the Meson and PlatformIO manifests have the release's version" manifests_have_the_version

m0=(-mcpu=cortex-m0 -ffreestanding -Os)
copies=("native c2x clang" "cross gnu99 arm-none-eabi-gcc ${m0[*]}")
[ -z "${SOAK:-}" ] || copies=("native "{gnu99,c11,c2x}" "{gcc,clang}" -O2"
	"cross "{gnu99,c11}" "{arm-none-eabi-gcc,"clang --target=arm-none-eabi"}" ${m0[*]}")
for copy in "${copies[@]}"; do
	read -ra words <<<"$copy"
	check "a copy builds under a vendor's flags and names: $copy" vendored "${words[@]}"
done
check "every macro of the headers has the prefix" macros_have_the_prefix

check "the manual's C++ compiles as C++17 for a Cortex-M0" \
	cpp_example_compiles arm-none-eabi-g++ -std=c++17 "${m0[@]}"
check "it compiles as C++23" cpp_example_compiles clang++ -std=c++2b
check "a hard-float C++ program runs with the Cortex-M4F archive" hard_float_cpp cortex-m4f
check "it cannot link the soft-float one" fails_with "uses VFP register" hard_float_cpp cortex-m4
check "the firmware tarball's tools run" generate "$binary/tools" arm-none-eabi-gcc "${m0[@]}"
for level in -O0 -Os -O2; do
	check "lookups in KEYMIX_SECTION touch no flash at $level" \
		busy_flash $level '-DKEYMIX_SECTION=".ramfunc"'
done
check "without KEYMIX_SECTION they fault" fails_with "the core faulted" busy_flash -O0
check "the tarball, the Arduino library and the archives are the same from another folder" is_reproducible
