#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Every kind of field against a model, a descriptor's accesses, and physical values as floats.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

flags=(-Wall -Wextra -Werror -Ifreestanding/include)

# Being a suite, the committed model runs on every target and in the kernel.
model_is_current() {
	python3 -B tests/packing/kinds.py 30 | cmp - kunit/suites/kinds.inc
	for kind in ARRAY SPLIT BY_MASK FIXED NESTED LAYOUT_FOR OWNER {READ,WRITE}_ONLY WRITE_{0,1}_CLEARS; do
		grep -q "KEYMIX_$kind(" kunit/suites/kinds.inc || die "it has no KEYMIX_$kind()"
	done
}
check "the committed random fields are the generator's, and of every kind" model_is_current

seed=0
for target in sanitized cortex-m0 avr rv32imc ${SOAK:+sanitized sanitized cortex-m4 s390x host}; do
	folder=build/test/hardware/seed_$((++seed))
	mkdir -p $folder
	cp -p kunit/suites/{kinds_test.c,suite.h,must.h} $folder
	python3 -B tests/packing/kinds.py $seed >$folder/kinds.inc
	run_suites "$target" $folder/kinds_test.c
done

# accesses_are_as_promised CROSS FLAG...
accesses_are_as_promised() {
	"$1gcc" "${flags[@]}" "${@:2}" -ffreestanding -nostdlib -Wl,-Ttext=10000,-e0,--no-relax \
		tests/packing/slots.c -o "$work/slots.elf"
	tests/packing/slots.py "$work/slots.elf" "$1"
}
for level in -O0 -Og -Os -O2; do
	check "Cortex-M7 at $level: a descriptor is touched in whole words, each once and in order" \
		accesses_are_as_promised arm-none-eabi- -mcpu=cortex-m7 $level
done
check "so it is on a Cortex-M0" accesses_are_as_promised arm-none-eabi- -mcpu=cortex-m0 -Os
check "so it is on riscv64, where a page table entry is one store" \
	accesses_are_as_promised riscv64-unknown-elf- -march=rv64imac -mabi=lp64 -O2

reals_are_right() {
	"$@" "${flags[@]}" -Wconversion tests/packing/reals.c -o "$work/reals"
	"$work/reals"
}
check "floats go to the nearest step, or are refused" \
	reals_are_right gcc -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all
check "so they do in C++" reals_are_right clang++ -xc++ -O2

# A 32-bit kernel has no helper for a division of 64 bits.
scales_need_no_helper() {
	"$@" "${flags[@]}" -ffreestanding -Ikunit/standin -c kunit/suites/scale_test.c -o "$work/scale.o"
	nm -u "$work/scale.o" >"$work/needed"
	grep -q kunit_check "$work/needed"
	if grep -E 'div|mod|[df]2|[sd]f[0-9]' "$work/needed"; then die "these helpers are called"; fi
}
check "physical values need no division or float helper on ARMv7" \
	scales_need_no_helper arm-linux-gnueabihf-gcc -O0
check "nor on i386" scales_need_no_helper gcc -m32 -O2
