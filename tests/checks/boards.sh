#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What only a microcontroller can show: real interrupts, its memory, and the examples.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

# prints TARGET PROGRAM EXPECTED
prints() {
	build "$1" run "PROGRAM=$2" >"$work/output"
	diff - "$work/output" <<<"$3"
}

run_suites cortex-m0 tests/firmware/{interrupt,memory}_test.c
run_suites avr tests/firmware/interrupt_test.c
check "avr: a stack that reaches the data fails the run" \
	fails_with "the stack overflowed" build avr run PROGRAM=tests/firmware/overflow

for target in cortex-m0 avr; do
	check "$target: an interrupt routes CAN frames through frozen maps" \
		prints $target freestanding/examples/can/main "filter 0xf00400 mask 0x3ffff00
filter 0xff1021 mask 0x3ffffff
filter 0xea0000 mask 0x3ff0000
filter 0xff0000 mask 0x3ff0000
can0 0xc9 -> engine
can1 0xc9 -> door
can0 0xc9 -> dropped
can0 0xcf00400 -> engine
can0 0x1e5 -> brake
can4 0x1e5 -> malformed
can1 0x18f00417 -> engine
can0 0x18ea2af9 -> request
can0 0x18ff1021 -> door
can0 0x18ff1022 -> proprietary"
	check "$target: a shell finds its commands in flash" \
		prints $target freestanding/examples/shell/main "> help
commands: help led status quit
> LED  On
> status
the led is on
> led dim
usage: led on|off
> stat
unknown command; try help
> quit"
done

tables_take_no_ram() {
	avr-nm build/avr/freestanding/examples/{shell,can}/main.elf >"$work/symbols"
	[ "$(grep -cE ' t (commands|switches|routes|groups)$' "$work/symbols")" = 4 ]
}
check "avr: tables of keys, wildcards and strings lie in flash" tables_take_no_ram

on_host=$(build host run PROGRAM=freestanding/examples/demo)
for target in $(build host print-firmware_targets); do
	check "$target: the demo prints what it prints on the host" \
		prints "$target" freestanding/examples/demo "$on_host"
done
