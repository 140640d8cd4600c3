# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# What the checks that build for a target share.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

unset CFLAGS CROSS_COMPILE

# build TARGET GOAL...: ports/build.mk. Checks that run side by side take turns.
build() {
	flock "build/$1.lock" make -f freestanding/ports/build.mk "TARGET=$1" "${@:2}"
}

# run_suites TARGET SOURCE...: build each program, run it and report its tests.
run_suites() {
	local target=$1 source program emulator
	read -ra emulator < <(build "$target" print-emulator)
	for source in "${@:2}"; do
		program=build/$target/${source%.c}.elf
		if build "$target" "$program"; then
			tap "$target $(basename "$source" _test.c)" "${emulator[@]}" "$program"
		else
			echo "not ok - $target: $source builds"
		fi
	done
}
