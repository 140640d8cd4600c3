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
	LC_ALL=C gcc "${flags[@]}" -fsyntax-only "$work/overlaps.c" 2>"$work/errors" || true
	sed -n 's/.*In function .\(l[0-9]*\)_keymix_has_fields_that_overlap.*/\1/p' "$work/errors" |
		diff "$work/expected" -
	if grep error: "$work/errors" | grep -vE 'overlap|duplicate case'; then die "other errors"; fi
	# A field is named only if it does overlap.
	if grep -oP 'of \Kl\d+(?= overlaps)' "$work/errors" | grep -vxFf "$work/expected"; then
		die "these do not overlap"
	fi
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
check "every kind of field is quiet in C++20" \
	clang++ -std=c++20 "${flags[@]}" -Wconversion -Wshadow -pedantic -fsyntax-only tests/packing/cpp_test.cc

# bytes_for FORMAT COUNT: the preprocessed size of a declaration of that many fields.
bytes_for() {
	local n fields=''
	for ((n = 0; n < $2; n++)); do fields+=", ${1#*|}" && fields=${fields//@/$n}; done
	gcc -E -P -Ifreestanding/include -include keymix/keymix.h -xc - <<<"${1%|*}$fields);" | wc -c
}
# within_budget FORMAT BYTES
within_budget() {
	local each=$((($(bytes_for "$1" 24) - $(bytes_for "$1" 4)) / 20))
	((each > 500 && each <= $2)) || die "a field takes $each bytes, and may take $2"
}
check "a layout's field is within its budget of preprocessed text" \
	within_budget 'KEYMIX_LAYOUT(l, 8, KEYMIX_LITTLE_ENDIAN|(uint8_t, f@, @, @)' 6400
check "so is a CAN signal" \
	within_budget 'KEYMIX_LAYOUT(l, 8, KEYMIX_LITTLE_ENDIAN|KEYMIX_MOTOROLA(uint8_t, f@, @, 1)' 6700
check "so is a register's" within_budget 'KEYMIX_REGISTER(l, uint32_t|(uint8_t, f@, @, @)' 4500
check "so is a key's" within_budget 'KEYMIX_KEY(l|(uint8_t, f@, 1)' 4600

cppcheck_sees_the_file() {
	cat >"$work/faulty.c" <<-'EOF'
		#include <keymix/keymix.h>
		KEYMIX_KEY(op, (uint8_t, kind, 5), KEYMIX_BYTES(mac, 6));
		KEYMIX_LAYOUT(desc, 2, KEYMIX_NETWORK, (uint8_t, a, 0, 3), KEYMIX_ARRAY(bool, b, 8, 8, 2, 1));
		KEYMIX_SCALE(desc, a, 10, 5, 0, 0, 70);
		KEYMIX_MAP(ops, op, uint32_t);
		static KEYMIX_MAP_STORAGE(ops, 8) storage;
		int f(struct op *key, void *bytes, int n)
		{
			int a[4] = { 0 };

			if (KEYMIX_PACK(op, key, n, bytes) || KEYMIX_SET_FIELD(desc, a, bytes, n) ||
			    KEYMIX_PACK_FIELDS(desc, bytes, 2, .a = n))
				return KEYMIX_FIELD_END(desc, a);
			return a[4];
		}
	EOF
	fails_with 'faulty.c:14:.*arrayIndexOutOfBounds' \
		cppcheck --error-exitcode=1 -Ifreestanding/include "$work/faulty.c"
}
check "cppcheck still finds a fault beside a key, a layout and a map" cppcheck_sees_the_file
