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
check "the committed interop tests are the tables' rows" is_current tests/vectors/translate.py

floats_agree() {
	build host build/host/tests/vectors/floats.elf
	build/host/tests/vectors/floats.elf 251
}
check "a C# float widens as this machine widens it" floats_agree
