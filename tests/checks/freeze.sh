#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The tables that the builder writes. freeze_errors.sh has what it refuses.
# shellcheck disable=SC2119
# shellcheck source=tests/host/frozen_lib.sh
. "$(dirname "$0")/../host/frozen_lib.sh"

check "the stored tables of formats 6 to 8 are as docs/formats.md says" \
	python3 -B "$top/tests/model/frozen.py" "$top/kunit/suites/tables/mixed_more.inc"

# regular_keys COUNT FORMAT: a table has them all, no other, and keeps to its size.
regular_keys() {
	table op "$(awk "BEGIN { for (n = 0; n < $1; n++) printf \"KEYMIX_ENTRY((%d, %d, %d), %d)\\n\", \
		n % 32, n / 32 % 2048, n / 65536, n % 65536 }")" | freeze
	"${cc[@]}" "-DCOUNT=$1" "$top/tests/host/frozen_user.c" -o user
	./user
	grep -q "op, uint16_t, $2," table.inc
}
for count in 1 17 256 ${SOAK:+2 3 255 257 5000 8192}; do
	check "a table of $count keys is right, small and quick" regular_keys "$count" 2
done
for count in 8193 ${SOAK:+120000}; do
	check "a table of $count keys is right and small" regular_keys "$count" 1
done

# seeded_lists SEED SCALE: the suite that every target runs, on fresh and larger tables.
seeded_lists() {
	"$top/tests/host/frozen_lists.py" "$1" "$2" .
	cp list.inc seeded.list.c
	generate seeded.list.c
	mv table.inc tables.inc
	"${cc[@]}" -fsanitize=address -DFRESH_TABLES "-I$top"/{kunit/standin,freestanding/ports} \
		"$top"/{kunit/suites/frozen_scan_test.c,kunit/standin/main.c} \
		"$top"/freestanding/{ports/host/port.c,src/seed.c} -o scan
	./scan
}
for seed in 2 ${SOAK:+$(seq 3 30)}; do
	check "strings and wildcards of seed $seed agree with a scan" seeded_lists "$seed" 11
done

# shaped_lists SEED SIDE
shaped_lists() {
	"$top/tests/host/frozen_shapes.py" "$1" "$2" .
	generate shapes.list.c "${cc[@]}" "-I$top/tests/host"
	"${cc[@]}" "$top/tests/host/frozen_shapes.c" -o shapes
	./shapes <shapes.txt
	grep 'RULES(pairs8, pair, uint32_t, 8,' table.inc
	[ "$2" -lt 64 ] || grep 'STRINGS(any_pins, uint32_t, 7,' table.inc
}
for seed in 1 ${SOAK:+$(seq 2 20)}; do
	check "prefixes, ports, opcodes and similar strings of seed $seed agree with a scan" \
		shaped_lists "$seed" "$([ "$seed" = 1 ] && echo 24 || echo 64)"
done

# masks COUNT: from one X macro, each with a mask of its own that has 20 bits.
masks() {
	python3 - "$1" <<-'EOF' | freeze
		import itertools, sys
		masks = itertools.islice(itertools.combinations(range(40), 20), int(sys.argv[1]))
		print("#define ALL(X)", *(f"X({sum(1 << bit for bit in mask)}, {i % 65536})"
		                          for i, mask in enumerate(masks)))
		print("#define X(mask, value) KEYMIX_ENTRY((KEYMIX_MASKED(mask, mask)), value)")
		print("KEYMIX_FREEZE(t, one, uint16_t) ALL(X) KEYMIX_FREEZE_END")
	EOF
	holds "assert(t_count(&t) == $1 && FIND(t, one, 0x17ffff) == 1 && FIND(t, one, 1) == -1)"
}
for count in 1000 ${SOAK:+120000}; do
	check "an X macro gives a table of $count masks" masks "$count"
done

# Any odd factor gives these two keys one polynomial.
top_bits_are_separated() {
	table one 'KEYMIX_ENTRY((0x80000000), 1) KEYMIX_ENTRY((INT64_MIN), 2)' | freeze
	holds 'assert(FIND(t, one, 1LL << 31) == 1 && FIND(t, one, INT64_MIN) == 2);
		assert(FIND(t, one, 0) == -1)'
}
check "keys that no quick table can separate get a general one" top_bits_are_separated

# The most items that a key can have, and numbers of them that end the list's loop in each way.
every_field_arrives() {
	local count fields values statements=''
	: >wide.h
	for count in 2 4 5 6 7 8 9 32; do
		fields=$(seq -s, -f '(uint8_t, f%g, 6)' "$count") values=$(seq -s, "$count")
		echo "KEYMIX_KEY(key$count, $fields);" >>wide.h
		[ "$count" != 32 ] || fields=$(seq -s, -f 'KEYMIX_MASKED(%g, 63)' 32)
		[ "$count" = 32 ] || fields=$values
		echo "KEYMIX_FREEZE(t$count, key$count, int) KEYMIX_ENTRY(($fields), 1) KEYMIX_FREEZE_END"
		statements+="assert(FIND(t$count, key$count, $values) == 1);"
	done >wide.txt
	freeze "${cc[@]}" -include keymix/key.h -include wide.h <wide.txt
	holds "$statements" -include keymix/key.h -include wide.h
}
check "keys of up to 32 fields keep their order" every_field_arrives

long_strings_work() {
	local half
	half=$(printf '%035000d' 0)
	table STRINGS "KEYMIX_ENTRY((\"${half}a$half\"), 1) KEYMIX_ENTRY((\"${half}b$half\"), 2)" | freeze
	holds "assert(WORD(t, \"${half}a$half\") == 1 && WORD(t, \"${half}b$half\") == 2);
		assert(WORD(t, \"${half}c$half\") == -1)"
}
check "strings of 70,001 bytes that differ in the middle one are told apart" long_strings_work

cat >all.txt <<'EOF'
#define TWO(a, b) \ 
	 KEYMIX_ENTRY((a), 1); KEYMIX_ENTRY((b), 2),
enum { PRIVATE = 5 };
KEYMIX_FREEZE(numbers, one, uint16_t);
	KEYMIX_ENTRY(("AT"[0] << 8 | "AT"[1]), sizeof("%s%n */ \"\\") - 10),
	KEYMIX_ENTRY((PRIVATE), 2);
	KEYMIX_ENTRY(((uint8_t)3), 3)
KEYMIX_FREEZE_END;
KEYMIX_FREEZE_STRINGS(words, uint16_t)
	TWO("*/ \"\\\n?\?/", "a\0" "b")
	KEYMIX_ENTRY("bare", 3)
KEYMIX_FREEZE_END
KEYMIX_FREEZE(stations, fdb, uint16_t)
	KEYMIX_ENTRY(("\x02\0\0\0\0\xff", 5, "eth0"), 1)
	KEYMIX_ENTRY((0x0200000000feULL, KEYMIX_ANY, "12345678"), 2)
	KEYMIX_ENTRY((KEYMIX_MASKED("\1\0\0\0\0\0", "\1\0\0\0\0\0"), 0, KEYMIX_ANY), 3)
	KEYMIX_ENTRY((KEYMIX_ANY, KEYMIX_MASKED(8, ~7), KEYMIX_MASKED("wl", "\xff\xff")), 4)
KEYMIX_FREEZE_END
KEYMIX_FREEZE(anything, op, uint16_t)
	KEYMIX_ENTRY((31, KEYMIX_MASKED(-2048, 0x800), KEYMIX_ANY), 1)
	KEYMIX_ENTRY((KEYMIX_ANY, KEYMIX_ANY, KEYMIX_ANY), 2)
KEYMIX_FREEZE_END
KEYMIX_FREEZE(no_keys, op, uint16_t)
#ifdef CONFIG_ABSENT
	KEYMIX_ENTRY((0, 0, 0), 1)
#endif
KEYMIX_FREEZE_END
KEYMIX_FREEZE_STRINGS_NOCASE(no_words, uint16_t)
KEYMIX_FREEZE_END
KEYMIX_FREEZE_STRINGS(blank, uint16_t)
	KEYMIX_ENTRY((""), 1)
KEYMIX_FREEZE_END
EOF
freeze gcc -w <all.txt
cp table.inc all.inc

check "constants, commas and semicolons work as C has them, and values stay text" holds '
	assert(FIND(numbers, one, 0x4154) == 1 && FIND(numbers, one, 5) == 2);
	assert(FIND(numbers, one, 3) == 3 && numbers_count(&numbers) == 3);
	assert(WORD(words, "*/ \"\\\n?\?/") == 1 && WORD(words, "a\0b") == 2);
	assert(WORD(words, "bare") == 3 && WORD(words, "a") == -1 && WORD(words, "BARE") == -1)'
check "bytes and text take literals, numbers and wildcards" holds '
	assert(FIND(stations, fdb, (const uint8_t *)"\2\0\0\0\0\xff", 5, "eth0", 4) == 1);
	assert(FIND(stations, fdb, (const uint8_t *)"\2\0\0\0\0\xff", 5, "eth", 3) == -1);
	assert(FIND(stations, fdb, (const uint8_t *)"\2\0\0\0\0\xfe", 9, "12345678", 8) == 2);
	assert(FIND(stations, fdb, (const uint8_t *)"\3abcde", 0, "x", 1) == 3);
	assert(FIND(stations, fdb, (const uint8_t *)"\2abcde", 15, "wlan0", 5) == 4);
	assert(FIND(stations, fdb, (const uint8_t *)"\2abcde", 16, "wlan0", 5) == -1);
	assert(FIND(anything, op, 31, -1, 63) == 1 && FIND(anything, op, 31, 0, 63) == 2)'
check "an empty table always misses, and its walk ends at once" holds '
	uint32_t cursor = 0;
	assert(FIND(no_keys, op, 0, 0, 0) == -1 && !no_keys_count(&no_keys));
	assert(WORD(no_words, "") == -1 && WORD(no_words, "a") == -1);
	assert(!no_keys_next(&no_keys, &cursor, NULL, NULL));
	assert(!no_words_next(&no_words, &cursor, NULL, NULL));
	assert(blank_find(&blank, NULL, 0, NULL) && WORD(blank, "a") == -1)'

works_in_namespaces() {
	"$1" -std=c++11 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror "${includes[@]}" \
		-xc++ - -o user <<-'EOF'
			#include <keymix/frozen.h>
			#include "key.h"
			namespace first {
			#include "all.inc"
			}
			namespace second {
			#include "all.inc"
			}
			int main()
			{
				uint16_t a = 0, b = 0, c = 0;
				struct one number;
				struct op key;

				return one_pack(&number, 5) || op_pack(&key, 1, 2, 3) ||
				       !first::numbers_find(&first::numbers, &number, &a) ||
				       !first::words_find(&first::words, "bare", 4, &b) ||
				       !second::anything_find(&second::anything, &key, &c) ||
				       a != 2 || b != 3 || c != 2;
			}
		EOF
	./user
}
for compiler in g++ clang++; do
	check "$compiler: every kind of table works in a namespace" works_in_namespaces $compiler
done

is_strict_c() {
	printf '#include "key.h"\n#include "all.inc"\n' | "$@" -std=c11 -pedantic -Wall -Wextra \
		-Wconversion -Wshadow -Wcast-align -Werror "${includes[@]}" -xc -fsyntax-only -
}
check "every kind of table is strict C11 for clang" is_strict_c clang
check "every kind of table is strict C11 for avr-gcc" is_strict_c avr-gcc -mmcu=atmega644

# is_read_alike COMPILER...: of all.txt, without the space after its backslash, which draws a warning.
is_read_alike() {
	sed -e 's/\\ $/\\/' -e 's/$/\r/' all.txt | write_list
	sed -i '1s/^/\xef\xbb\xbf#line 1 "routes.csv"\n/' t.list.c
	generate "$PWD/t.list.c" "$@" -Wall -Wextra -Wwrite-strings -Werror "-ffile-prefix-map=$PWD=/nowhere"
	cmp table.inc all.inc
}
for compiler in 'clang -std=c11 -pedantic -O2 -g' 's390x-linux-gnu-gcc -O2 -g3' \
	'arm-none-eabi-gcc -ffreestanding -Os -fdata-sections' 'clang --target=arm64-apple-macos -ffreestanding'; do
	read -ra words <<<"$compiler"
	check "$compiler: CRLF, a byte order mark and #line leave the tables as they are" \
		is_read_alike "${words[@]}"
done

# A wrapper expands the macros in a value, and C's NULL does not suit C++.
wrapped_values_suit_cpp() {
	freeze <<-'EOF'
		#define X(text, value) KEYMIX_ENTRY((text), value)
		KEYMIX_FREEZE_STRINGS(t, const char *) X("a", NULL) X("b", "((void *)0)") KEYMIX_FREEZE_END
	EOF
	grep -F '{ "((void *)0)" }' table.inc
	g++ -Wall -Werror "${includes[@]}" -xc++ -fsyntax-only table.inc
}
check "NULL from a wrapper suits C++" wrapped_values_suit_cpp

flash_text_is_refused() {
	table STRINGS 'KEYMIX_ENTRY(("pump"), 1)' | freeze
	cat >flash.cc <<-'EOF'
		class __FlashStringHelper;
		#include "table.inc"
		bool has(const TEXT *text) { return t_find(&t, text, 4, NULL) || t_find(&t, NULL, 0, NULL); }
	EOF
	local avr=(avr-g++ -std=gnu++11 -mmcu=atmega328p "${includes[@]}" -fsyntax-only flash.cc)
	"${avr[@]}" -DTEXT=char
	fails_with 'keymix: .*F\(' "${avr[@]}" -DTEXT=__FlashStringHelper
}
check "Arduino's F() stops the build of a lookup" flash_text_is_refused
