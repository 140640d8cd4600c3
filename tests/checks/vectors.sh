#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What the suites compare with: the model's known values and other systems' vectors.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

# is_current GENERATOR: what it writes is what kunit/suites holds.
is_current() {
	local file
	rm -f "$work"/*.inc
	python3 -B "$1" "$work"
	for file in "$work"/*.inc; do
		cmp "$file" "kunit/suites/${file##*/}" || die "out of date: $1 kunit/suites"
	done
}
check "the committed known values are the model's" is_current tests/model/known.py
check "the stored tables of formats 3 to 5 are as docs/formats.md says" \
	python3 -B tests/model/frozen.py kunit/suites/tables/seeded/tables.inc
check "the committed interop tests are the tables' rows" is_current tests/vectors/translate.py

floats_agree() {
	build host build/host/tests/vectors/floats.elf
	build/host/tests/vectors/floats.elf 251
}
check "a C# float widens as this machine widens it" floats_agree

long_inputs_count() {
	build host build/host/tests/vectors/long_inputs.elf
	build/host/tests/vectors/long_inputs.elf
}
check "every byte of an input of 2^32 + 5 counts" long_inputs_count

# arguments_arrive_whole COMPILER...: as installed, the headers are in a system directory.
arguments_arrive_whole() {
	local source=tests/vectors/arguments.c
	build host build/host/libkeymix.a
	"$@" -O2 -Warray-bounds -isystem freestanding/include $source -xnone build/host/libkeymix.a \
		-o "$work/arguments" 2>"$work/warnings"
	"$work/arguments"
	diff <(grep -n 'WARNS \*/' $source | cut -d: -f1) \
		<(grep -oP "^$source:\K\d+(?=:\d+: (warning|note: in expansion))" "$work/warnings" | sort -nu)
	if grep array-bounds "$work/warnings"; then die "a false warning"; fi
}
for compiler in {gcc,clang}" -xc -std=c11" {g++,clang++}" -xc++ -std=c++11"; do
	read -ra words <<<"$compiler"
	check "${words[0]}: a float hashes as its bits, and lost bits or errors warn by default" \
		arguments_arrive_whole "${words[@]}"
done
