#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What only a host can show of a map: every store, schedules, costs, threads and chain lengths.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

flags=(-Wall -Werror -pthread -Ifreestanding/include -Ifreestanding/ports -Ikunit/standin)
core=(freestanding/src/{map,pool}.c)
# See tests/host/accesses.h.
watched=(-O1 -fsanitize=thread --param tsan-instrument-func-entry-exit=0)
longer=$((${SOAK:+49} + 1))

for source in freestanding/src/seed.c kunit/standin/main.c freestanding/ports/host/port.c; do
	gcc "${flags[@]}" -O2 -c "$source" -o "$work/common_$(basename "$source" .c).o"
done
gcc "${flags[@]}" -O2 -c tests/host/accesses.c -o "$work/accesses.o"

# run_test LABEL NAME FLAG...
run_test() {
	gcc "${flags[@]}" "${@:3}" "tests/host/$2_test.c" "${core[@]}" "$work"/common_*.o -lm \
		-o "$work/$2"
	# gcc 12's ThreadSanitizer cannot start where the kernel randomizes many address bits.
	tap "$bits-bit $1" setarch -R "$work/$2"
}

# Without __int128 this machine takes the hash and the links of a 32-bit target.
for bits in 64 32; do
	[ $bits = 64 ] || flags+=(-U__SIZEOF_INT128__)
	for source in "${core[@]}"; do
		gcc "${flags[@]}" "${watched[@]}" -c "$source" -o "$work/core_$(basename "$source" .c).o"
	done
	for name in stores nested schedules cost; do
		gcc "${flags[@]}" "${watched[@]}" -c "tests/host/${name}_test.c" -o "$work/test.o"
		gcc "$work"/{test,accesses,core_*,common_*}.o -o "$work/$name"
		tap "$bits-bit $name" "$work/$name"
	done
	run_test chains chains -O2 "-DSEED_KEYS=$((longer * 500000))"
	run_test threads threads -O2 "-DUPDATES=$((longer * 500000))"
	run_test "ThreadSanitizer" threads -O1 -fsanitize=thread "-DUPDATES=$((longer * 30000))"
done
