#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Layouts against other libraries and a model of overlaps, and keys and layouts in C++.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

flags=(-Wall -Wextra -Werror -Ifreestanding/include)

agrees_with() {
	tests/packing/peers.py "$1" >"$work/$1.c"
	[ "$(grep -c assert "$work/$1.c")" -ge 80 ]
	gcc "${flags[@]}" "$work/$1.c" -o "$work/$1"
	"$work/$1"
}
check "canmatrix agrees on random DBC signals" agrees_with canmatrix
check "Scapy agrees on IPv4 and TCP headers" agrees_with scapy

overlaps_are_found() {
	python3 -B tests/packing/overlaps.py "$work/overlaps.c" >"$work/expected"
	gcc "${flags[@]}" -fsyntax-only "$work/overlaps.c" 2>"$work/errors" || true
	sed -n 's/.*error: .*field a of \(l[0-9]*\) overlaps field b.*/\1/p; t; /error/p' "$work/errors" |
		diff "$work/expected" -
}
check "of 300 random pairs of fields, just those that overlap stop the build" overlaps_are_found

layouts_are_current() {
	python3 -B tests/packing/layouts.py "$work"
	for file in "$work"/layouts_*.inc; do cmp "$file" "kunit/suites/${file##*/}"; done
}
check "the committed random layouts are the generator's" layouts_are_current

# other_layouts SEED COMPILER...
other_layouts() {
	mkdir -p "$work/seed"
	cp kunit/suites/{layout_*,suite.h,must.h} "$work/seed"
	python3 -B tests/packing/layouts.py "$work/seed" "$1"
	for size in short long; do
		"${@:2}" -Wall -Werror -Ifreestanding/{include,ports} -Ikunit/standin \
			"$work/seed/layout_${size}_test.c" kunit/standin/main.c freestanding/src/seed.c \
			freestanding/ports/host/port.c -o "$work/seed/test"
		"$work/seed/test"
	done
}
check "other random layouts follow the model with clang" other_layouts 2 clang -O2
for seed in ${SOAK:+$(seq 3 12)}; do
	check "the random layouts of seed $seed follow the model" other_layouts "$seed" gcc -O2
done

runs_as_cpp() {
	"$@" "${flags[@]}" -Wconversion -Wshadow -pedantic tests/packing/cpp_test.cc -o "$work/cpp"
	"$work/cpp"
}
check "enum classes and namespaces work in C++11" runs_as_cpp g++ -std=c++11
check "keys work in constant expressions with g++" runs_as_cpp g++ -std=c++17 -O2
check "keys work in constant expressions with clang++" runs_as_cpp clang++ -std=c++14 -O2
