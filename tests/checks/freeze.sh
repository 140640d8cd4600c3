#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The host step of frozen maps, as a user runs it.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

cc=(gcc -Wall -Wextra -Werror "-I$top/freestanding/include" "-I$top/kunit/suites")
"${cc[@]}" -O2 -c freestanding/tools/freeze.c -o "$work/freeze.o"
cd "$work"

generate() {
	"${cc[@]}" freeze.o "$1" -o freeze && ./freeze table.inc
}

# Make a table of the key op from the entries on standard input.
freeze() {
	rm -f table.inc
	{
		printf '#include <keymix/freeze.h>\n#include <keys.h>\nKEYMIX_FREEZE(t, op, uint16_t)\n'
		cat
		echo KEYMIX_FREEZE_END
	} >t.list.c
	generate t.list.c
}

is_reproduced() {
	generate "$1"
	cmp table.inc "${1%.list.c}.inc"
}
for list in "$top"/kunit/suites/tables/*.list.c; do
	check "${list##*/} still gives the committed table" is_reproduced "$list"
done

# holds COUNT FORMAT: a table of regular keys has them all, no other, and keeps to its size.
holds() {
	awk "BEGIN { for (n = 0; n < $1; n++) printf \"KEYMIX_ENTRY((%d, %d, %d), %d)\\n\", \
		n % 32, n / 32 % 2048, n / 65536, n % 65536 }" | freeze
	"${cc[@]}" -I. "-DCOUNT=$1" "$top/tests/host/frozen_user.c" -o user
	./user
	grep -q "op, uint16_t, $2," table.inc
}
for count in 1 2 3 17 255 256 257 5000 8192; do
	check "a table of $count keys is right, small and quick" holds $count 2
done
for count in 8193 100000; do
	check "a table of $count keys is right and small" holds $count 1
done

# Any odd factor gives these two keys one polynomial.
top_bits_are_parted() {
	cat >top.h <<-EOF
		#include <keymix/key.h>
		KEYMIX_KEY(top, (uint64_t, all, 64));
	EOF
	cat >top.list.c <<-EOF
		#include <keymix/freeze.h>
		#include "top.h"
		KEYMIX_FREEZE(t, top, uint8_t)
		KEYMIX_ENTRY((0x80000000), 1) KEYMIX_ENTRY((0x8000000000000000), 2)
		KEYMIX_FREEZE_END
	EOF
	generate top.list.c
	"${cc[@]}" -I. -xc - -o user <<-EOF
		#include "top.h"
		#include "table.inc"
		static uint8_t find(uint64_t all)
		{
			struct top key;
			uint8_t value;
			return !top_pack(&key, all) && t_find(&t, &key, &value) ? value : 0;
		}
		int main(void) { return find(1ULL << 31) != 1 || find(1ULL << 63) != 2 || find(0); }
	EOF
	./user
}
check "keys that no quick table can part get a general one" top_bits_are_parted

is_refused() {
	fails_with "$1" freeze <<<"$2"
	[ ! -e table.inc ]
}
check "a repeated key is named with both its lines" is_refused \
	't.list.c:5: error: entry \(1, 1 \+ 1, 3\).*entry \(1, 2, 3\) at t.list.c:4' \
	$'KEYMIX_ENTRY((1, 2, 3), 1)\nKEYMIX_ENTRY((1, 1 + 1, 3), 2)'
for fields in '32, 0, 0:kind' '-1, 0, 0:kind' '0, -2049, 0:index' '0, UINT64_MAX, 0:index'; do
	check "the key (${fields%:*}) is refused and its field named" is_refused \
		"t.list.c:4: error: entry \(${fields%:*}\) of t: field ${fields#*:}" \
		"KEYMIX_ENTRY((${fields%:*}), 1)"
done
check "a missing field is refused" is_refused 'key op has 3 fields' 'KEYMIX_ENTRY((1, 2), 1)'
check "a missing value is refused" is_refused 'has no value' 'KEYMIX_ENTRY((1, 2, 3),)'
check "an empty list is refused" is_refused 'has no entry' ''

text_stays_text() {
	freeze <<<$'KEYMIX_ENTRY((0, 0, 0), sizeof("%s%n */ \\"\\\\") - 11)\r'
	"${cc[@]}" -I. -DCOUNT=1 "$top/tests/host/frozen_user.c" -o user
	./user
}
check "a value's text is copied exactly, from a file with CRLF too" text_stays_text

stays_in_its_slot() {
	freeze <<<'KEYMIX_ENTRY((0, 0, 0), 0, 1)'
	fails_with 'excess elements' "${cc[@]}" -I. -DCOUNT=1 -c "$top/tests/host/frozen_user.c"
}
check "a value cannot spill into the next slot" stays_in_its_slot

# is_stale PATTERN SED-SCRIPT
is_stale() {
	freeze <<<'KEYMIX_ENTRY((0, 0, 0), 0)'
	cat "$top/kunit/suites/keys.h" table.inc | sed "$2" >stale.c
	fails_with "$1" "${cc[@]}" -fsyntax-only stale.c
}
check "a table of another format stops the build" is_stale 'map t has another format' \
	's/uint16_t, 2,/uint16_t, 3,/'
check "a table whose key has changed stops the build" is_stale 'key of frozen map t has changed' \
	's/kind, 5), (int16_t, index, 12/kind, 6), (int16_t, index, 11/'
