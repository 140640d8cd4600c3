#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The printers, in gdb against programs in QEMU. session.txt has each command and its answer.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

session=tests/debugger/session.txt
program=$work/program.elf
common=(-g -Wall -Werror -Ifreestanding/include -Ifreestanding/ports)
board=("qemu-system-arm -M mps2-an386 -display none -monitor none -serial null -S -gdb stdio"
	-kernel "'$program'")

# for_board COMPILER...: the archive has no debug information, like one that a user downloads.
for_board() {
	local link
	read -ra link < <(build cortex-m4 build/cortex-m4/libkeymix.a print-link)
	"$@" "${common[@]}" -mcpu=cortex-m4 -ffreestanding -c tests/debugger/program.c -o "$work/program.o"
	arm-none-eabi-gcc "${common[@]}" -mcpu=cortex-m4 -ffreestanding \
		"$work/program.o" tests/debugger/other.c freestanding/ports/{bare/start.c,cortex-m/port.c} \
		build/cortex-m4/libkeymix.a "${link[@]}" -o "$program"
}

# debug REMOTE END: run the program up to the function END, and there the commands on standard input.
# Only the answers count: gdb sometimes reports the end of QEMU as an error.
debug() {
	cat >"$work/commands"
	unless_hung gdb-multiarch -nx -batch -iex 'set debuginfod enabled off' \
		-ex 'set remotetimeout 300' -x freestanding/tools/keymix_gdb.py -ex "target remote $1" \
		-ex "break $2" -ex continue -x "$work/commands" -ex kill "$program" >"$work/gdb.log" || true
	cat "$work/gdb.log" >&2
	sed -n 's/^\$[0-9]* = //p' "$work/gdb.log"
}

follows_the_session() {
	grep '^print ' $session | debug "$@" | diff <(grep -v '^print ' $session) -
}

on_board() {
	for_board "$@"
	follows_the_session "| ${board[*]}" port_exit
}

on_big_endian_host() {
	local socket
	socket=$(mktemp -d)/gdb
	build s390x build/s390x/libkeymix.a
	s390x-linux-gnu-gcc "${common[@]}" -O2 -static tests/debugger/program.c build/s390x/libkeymix.a \
		-o "$program"
	qemu-s390x -g "$socket" "$program" &
	# shellcheck disable=SC2064
	trap "kill -KILL $! 2>/dev/null || true; rm -r '${socket%/*}'" EXIT
	until [ -S "$socket" ]; do kill -0 $! && sleep 0.05 || return; done
	follows_the_session "$socket" exit
}

# answers COMMANDS ANSWER
answers() { debug "| ${board[*]}" port_exit <<<"$1" | diff - <(echo "$2"); }

names_are_not_in_flash() {
	arm-none-eabi-objcopy -O binary "$program" "$work/flash.bin"
	grep -qa vlan "$program"
	if grep -a vlan "$work/flash.bin"; then die "a field's name is in flash"; fi
}

# Arm's own gdb has Python 3.8, which can subscript no built-in type while it runs.
loads_in_python_3_8() {
	grep -qx 'from __future__ import annotations' freestanding/tools/keymix_gdb.py
	if grep -P '^\w+ = .*\b(tuple|list|dict|set)\[' freestanding/tools/keymix_gdb.py; then die "too new"; fi
}

check "the printers use no type that Python 3.8 cannot evaluate" loads_in_python_3_8
check "gdb prints keys, maps, sets, caches and pools on a Cortex-M4" on_board arm-none-eabi-gcc -Os
check "that costs no flash" names_are_not_in_flash
check "a key stays a number if two files give its name to different keys" \
	answers 'print/x twin_key' '{packed = {0x12}}'
check "a map full of garbage is not read" \
	answers 'set variable a_map.core.capacity = -1
	print a_map' 'routes, not initialized'
check "a write that gdb interrupted is named" \
	answers 'set variable empty_map.core.state->writing = 1
	print empty_map' 'routes with 0 of 8 entries, in the middle of a write'
check "the same session works in C++ with a namespace" \
	on_board arm-none-eabi-g++ -xc++ -fno-exceptions -Os
check "it works with clang" on_board clang --target=arm-none-eabi -fshort-enums -O2
check "it works on a 64-bit big-endian machine" on_big_endian_host
