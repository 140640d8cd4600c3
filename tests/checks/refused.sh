#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What must not compile, and what the message must name.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

key='KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (int64_t, stamp, 40));'
wide='KEYMIX_KEY(op, (uint64_t, high, 64), (uint8_t, low, 1));'

compile() {
	printf '#include <keymix/map.h>\n%s\n' "$2" |
		LC_ALL=C $1 -pedantic -Ifreestanding/include -c - -o /dev/null
}

# refused NAME PATTERN BAD GOOD CODE: CODE compiles with GOOD for its @, and not with BAD.
refused() {
	local name=$1
	shift
	check "$name stops the build" refused_by_all "$@"
}

refused_by_all() {
	for cc in "gcc -xc -std=c11" "clang -xc -std=c11" "g++ -xc++ -std=c++11"; do
		compile "$cc" "${4//@/$3}"
		fails_with "(error|instantiation).*$1" compile "$cc" "${4//@/$2}"
	done
}

refused "a width of 0" 'field lane of key op' 0 1 'KEYMIX_KEY(op, (uint8_t, a, 1), (uint8_t, lane, @));'
refused "a width beyond its type" 'field lane of key op' 9 8 'KEYMIX_KEY(op, (int8_t, lane, @));'
refused "a bool of two bits" 'field lane of key op' 2 1 'KEYMIX_KEY(op, (bool, lane, @));'
for type in char float; do
	refused "a field of type $type" 'field lane of key op needs an integer' $type int8_t \
		'KEYMIX_KEY(op, (@, lane, 8));'
done
refused "a negative constant in an enum field" 'lane' -1 D \
	'enum e { A, B, C, D }; KEYMIX_KEY(op, (enum e, lane, 2)); uint64_t x = KEYMIX_FIELD(op, lane, @);'
refused "a reserved width of 0" 'reserved field of key op' 0 64 \
	'KEYMIX_KEY(op, (bool, a, 1), KEYMIX_RESERVED(@));'
refused "a repeated name" '_lane' lane other 'KEYMIX_KEY(op, (bool, lane, 1), (bool, @, 1));'
refused "a key of 513 bits" 'key op has more than 512' 64 63 \
	"KEYMIX_KEY(op, (bool, a, 1), $(printf 'KEYMIX_RESERVED(64), %.0s' {1..7}) KEYMIX_RESERVED(@));"
refused "a constant too large" 'kind' 32 31 "$key uint64_t x = KEYMIX_FIELD(op, kind, @);"
refused "a negative constant in an unsigned field" 'kind' -1 0 \
	"$key uint64_t x = KEYMIX_FIELD(op, kind, @);"
refused "a constant too low" 'index' -2049 -2048 "$key uint64_t x = KEYMIX_FIELD(op, index, @);"
refused "a constant too high for its sign" 'index' 2048 2047 \
	"$key uint64_t x = KEYMIX_FIELD(op, index, @);"
refused "UINT64_MAX in a signed field" 'stamp' UINT64_MAX -1 \
	"$key uint64_t x = KEYMIX_FIELD(op, stamp, @);"
refused "an initializer wider than its key" '(key op|op_pack)' 57 56 \
	"$key struct op x = KEYMIX_INIT(op, 1ULL << @);"
refused "an override too large" 'low' 2 1 \
	"$wide struct keymix_override x = KEYMIX_OVERRIDE(op, low, @);"
refused "a constant of a wide key" 'low' 'KEYMIX_FIELD(op, low, 1)' 0 "$wide uint64_t x = @;"
refused "the value of a wide key" 'over 64 bits' op_value op_get_low \
	"$wide uint64_t f(const struct op *k) { return @(k); }"
refused "a map of no keys" 'capacity_from_1_to' 0 1 \
	"$key KEYMIX_MAP(m, op, bool); KEYMIX_MAP_STORAGE(m, @) *storage;"
check "a C++ value with a constructor of its own stops the build" fails_with 'values of map m' \
	compile "g++ -xc++" "$key struct v { v(const v &); }; KEYMIX_MAP(m, op, v);"
