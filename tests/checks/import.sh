#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# keymix-import: its command line, its headers, its step in a build and its example.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

tool=freestanding/tools/keymix-import
flags=(-Wall -Wextra -Werror -Ifreestanding/include)

tap command tests/import/command.py

builds_with_cmake() {
	rm -rf "$work/cmake"
	cp tests/import/bus.dbc "$work"
	cp tests/import/chip.svd "$work/test chip.svd"
	cmake -S tests/import -B "$work/cmake" "-DFILES=$work"
	cmake --build "$work/cmake"
	"$work/cmake/values"
	sed -i 's/^BO_ 305419896 /BO_ 99 /' "$work/bus.dbc"
	cmake --build "$work/cmake" --target values-import-bus_h
	grep -q 'CAR_UNFLAGGED_ID 0x63' "$work/cmake/keymix-import/values/bus.h"
}
check "CMake imports both files, their values are right, and an edit imports again" \
	builds_with_cmake

runs_as_cpp() {
	PYTHONHASHSEED=1 $tool tests/import/bus.dbc --prefix car -o "$work/bus.h"
	PYTHONHASHSEED=2 $tool tests/import/bus.dbc --prefix car | cmp - "$work/bus.h"
	$tool tests/import/chip.svd --prefix chip -o "$work/chip.h"
	clang++ -xc++ -std=gnu++11 "${flags[@]}" "-I$work" tests/import/values.c -o "$work/values"
	"$work/values"
}
check "the headers are the same on every run, and give the same values in C++" runs_as_cpp

agrees_with_canmatrix() {
	tests/import/random_bus.py "$work" "$1"
	[ "$(grep -c assert "$work/random.c")" -ge 400 ]
	gcc "${flags[@]}" "$work/random.c" -o "$work/random"
	"$work/random"
}
for seed in 1 ${SOAK:+$(seq 2 20)}; do
	check "canmatrix agrees on the random bus of seed $seed" agrees_with_canmatrix "$seed"
done

# With -S, Python finds none of the packages that are installed.
needs_canmatrix_for_can_only() {
	/usr/bin/python3 -S $tool tests/import/chip.svd --prefix chip -o /dev/null
	if /usr/bin/python3 -S $tool tests/import/bus.dbc --prefix car 2>"$work/errors"; then false; fi
	[ "$(wc -l <"$work/errors")" = 1 ]
	grep -q 'apt install python3-canmatrix' "$work/errors"
}
check "a missing canmatrix gives one line that says what to install" needs_canmatrix_for_can_only

example_runs() {
	build cortex-m4 run PROGRAM=freestanding/examples/import/main >"$work/output"
	diff - "$work/output" <<-EOF
		driving 87.5 km/h 120.5 Nm
		battery 398.7 V
		battery -7.0 C
		reversing 4.2 km/h -12.5 Nm
		malformed frame
		unknown frame
	EOF
}
check "cortex-m4: the example sets up a timer and decodes its frames" example_runs
