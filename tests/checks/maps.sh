#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What only a host can show of a map: every store, schedules, costs, threads and long churn.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

flags=(-O2 -Wall -Werror -pthread -Ifreestanding/include -Ifreestanding/ports -Ikunit/standin)
# See tests/host/accesses.h.
watched=(-fsanitize=thread -Wno-tsan --param tsan-instrument-func-entry-exit=0)

# run_tests "NAME..." FLAG...
run_tests() {
	gcc "${flags[@]}" "${@:2}" -r -nostdlib freestanding/src/{seed,map*,pool}.c \
		kunit/standin/main.c freestanding/ports/host/port.c -o "$work/core.o"
	for name in $1; do
		gcc "${flags[@]}" "${@:2}" -c "tests/host/${name}_test.c" -o "$work/test.o"
		gcc -pthread "$work"/{test,core,accesses}.o -o "$work/$name"
		tap "$label $name" "$work/$name"
	done
}

gcc "${flags[@]}" -c tests/host/accesses.c -o "$work/accesses.o"
# Without __int128 this machine takes the hash and the layout of a 32-bit target.
for bits in 64 32; do
	[ $bits = 64 ] || flags+=(-U__SIZEOF_INT128__)
	label=$bits-bit
	run_tests "stores schedules cost" "${watched[@]}"
	run_tests "threads churn" "-DCHURN=$((bits == 64 ? 100000000 : 20000000))"
	label="$bits-bit, one-word key,"
	run_tests schedules "${watched[@]}" -DONE_WORD_KEY
	run_tests threads -DONE_WORD_KEY
	# The writer then takes none of its short cuts.
	label="$bits-bit, built for size,"
	run_tests "stores schedules" "${watched[@]}" -Os
	run_tests "threads churn" -DCHURN=10000000 -Os
done

# Bare keys have more buckets, and so a smaller chance.
refusals_are_rare() {
	local n
	for n in 1 2 4 7 10 11 16 24 32 48 56 63 64 65 104 10000 10000000 16777216; do
		echo "$n $(cpp -P -imacros keymix/map.h -Ifreestanding/include \
			<<<"KEYMIX_MAP_SLOTS($n), KEYMIX_MAP_BUCKETS($n, 0)" | tail -n 1)"
	done | while read -r n sizes; do echo "$n $((${sizes%,*})) $((${sizes#*,}))"; done |
		python3 tests/host/refusal.py | tee "$work/refusal.txt" |
		awk '{ print } $2 >= -40 { failed = 1 } END { exit failed || NR != 18 }'
}
check "the chance of an early refusal is under 2^-40 at each size" refusals_are_rare
