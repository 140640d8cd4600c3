#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Mistakes in keys, layouts and registers: each stops the build, and its first error names the cause.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

compilers=("gcc -xc -std=c11" "clang -xc -std=c11" "g++ -xc++ -std=c++11")
key='KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (int64_t, stamp, 40));'
wide='KEYMIX_KEY(op, (uint64_t, high, 64), (uint8_t, low, 1));'

compile() {
	printf '%s\n' '#include <keymix/key.h>' '#include <keymix/layout.h>' "$2" >"$work/user.c"
	LC_ALL=C $1 -pedantic -Ifreestanding/include -c "$work/user.c" -o /dev/null
}

# g++ can name a constant's field only in the line before its error.
refused_by_all() {
	local output first
	compile "${compilers[0]}" "${4//@/$3}"
	for cc in "${compilers[@]}"; do
		if output=$(compile "$cc" "${4//@/$2}" 2>&1); then die "$cc accepts it"; fi
		first=$(grep -m 1 -E 'error|instantiation of .struct keymix_require' <<<"$output")
		grep -qE "$1" <<<"$first" || die "$cc starts with: $first"
		grep -q keymix <<<"${first#*: }" || die "this is not keymix's: $first"
		[[ $cc != gcc* ]] || [ "$(wc -l <<<"$output")" -le 60 ] ||
			die "$cc prints $(wc -l <<<"$output") lines"
	done
}

# refused NAME PATTERN BAD GOOD CODE: CODE compiles with GOOD for its @, and not with BAD.
refused() { check "$1 stops the build" refused_by_all "${@:2}"; }
# in_key and in_layout NAME PATTERN BAD-FIELDS [MORE-CODE]
in_key() {
	refused "in a key, $1" "$2" "$3" '(bool, b, 1)' "${4:-} KEYMIX_KEY(op, (bool, a, 1), @);"
}
in_layout() {
	refused "in a layout, $1" "$2" "$3" '(bool, b, 1, 1)' \
		"${4:-} KEYMIX_LAYOUT(desc, 16, KEYMIX_LITTLE_ENDIAN, (bool, a, 0, 0), @);"
}
fields() { for n in $(seq "$1"); do echo -n "(bool, f$n, ${2//@/$n}), "; done; }

in_key "a field with no width" '\(uint8_t, lane\) is no field: write \(type, name, bits\)' '(uint8_t, lane)'
in_key "a field with two bits" 'lane, 7, 0\) is no field' '(uint8_t, lane, 7, 0)'
in_key "a field with no parentheses" 'uint8_t is no field' 'uint8_t, lane, 3'
in_key "a layout's field" 'is no field.*KEYMIX_BYTES\(name, count\)' 'KEYMIX_BYTES_AT(mac, 0, 6)'
in_key "a trailing comma" 'no comma after the last field' '(bool, b, 1),'
in_key "a missing comma" 'put a comma between.*lane' '(bool, b, 1) (bool, lane, 1)'
in_key "a 33rd field" 'more than 32 fields' "$(fields 31 1) (bool, b, 1)"
in_key "a 200th field" 'too many fields' "$(fields 198 1) (bool, b, 1)"
in_key "a 513th bit" 'key op has more than 512' 'KEYMIX_BYTES(b, 64)'
in_key "the name errno" 'name is also a macro.*errno, 3' '(uint8_t, errno, 3)' $'#include <errno.h>\n'
in_key "the name linux" 'name is also a macro.*linux, 3' '(uint8_t, linux, 3)' $'#define linux 1\n'
in_key "the kernel's current" 'name is also a macro.*current, 3' '(uint8_t, current, 3)' \
	$'#define current get_current()\n'
in_key "a repeated name" 'another_name_for_its_second_a' '(bool, a, 1)'
in_key "a width of 0" 'field lane of op needs a width' '(uint8_t, lane, 0)'
in_key "a negative width" 'field lane of op needs a width' '(uint8_t, lane, -3)'
in_key "a width beyond its type" 'field lane of op is wider than its type' '(int8_t, lane, 9)'
in_key "a bool of two bits" 'field lane of op is wider than its type' '(bool, lane, 2)'
in_key "a field of 128 bits" 'field id of op has over 64 bits.*KEYMIX_BYTES' '(__uint128_t, id, 128)'
in_key "an array" 'field mac\[6\] of op is an array.*KEYMIX_BYTES' '(uint8_t, mac[6], 48)'
in_key "a count of 0" 'field mac of op needs a count' 'KEYMIX_BYTES(mac, 0)'
in_key "a reserved width of 0" 'reserved field of op' 'KEYMIX_RESERVED(0)'
for type in char float 'const char *' 'uint8_t[6]' 'struct in6_addr' uuid_t; do
	in_key "the type $type" 'field lane of op needs an integer type.*KEYMIX_BYTES' \
		"($type, lane, 8)" 'struct in6_addr { uint8_t s[16]; }; typedef uint8_t uuid_t[16];'
done
for type in __be16 __le32 'const __be32' __sum16; do
	in_key "the type $type" "field vid of op cannot be a $type: write" "($type, vid, 12)" \
		$'#include <linux/types.h>\n'
done

in_layout "a key's field" 'is no field: write \(type, name, high bit, low bit\)' '(uint8_t, lane, 3)'
in_layout "a key's bytes" 'is no field.*KEYMIX_BYTES_AT' 'KEYMIX_BYTES(mac, 6)'
in_layout "a trailing comma" 'no comma after the last field' '(bool, b, 1, 1),'
in_layout "a 129th field" 'too many fields' "$(fields 127 @,@) (bool, b, 1, 1)"
in_layout "the name errno" 'name is also a macro.*errno, 3' '(bool, errno, 3, 3)' $'#include <errno.h>\n'
in_layout "the name linux" 'name is also a macro.*linux, 3' '(bool, linux, 3, 3)' $'#define linux 1\n'
in_layout "a repeated name" 'another_name_for_its_second_a' '(bool, a, 1, 1)'
in_layout "an array" 'field mac\[6\] of desc is an array' '(uint8_t, mac[6], 8, 55)'
in_layout "a field wider than its type" 'field lane of desc is wider' '(uint8_t, lane, 16, 8)'
in_layout "a field of 65 bits" 'field lane of desc has over 64 bits' '(uint64_t, lane, 8, 72)'
for field in '(uint8_t, lane, 128, 121)' '(uint8_t, lane, -1, -4)' 'KEYMIX_BYTES_AT(lane, 11, 6)' \
	'KEYMIX_INTEL(uint8_t, lane, 121, 8)' 'KEYMIX_MOTOROLA(uint8_t, lane, 126, 8)'; do
	in_layout "$field" 'field lane of desc lies past the end' "$field"
done
for pair in '(uint8_t, x, 8, 11), (uint8_t, y, 14, 11)' \
	'KEYMIX_INTEL(uint16_t, x, 56, 9), KEYMIX_MOTOROLA(uint8_t, y, 64, 2)' \
	'(bool, x, 70, 70), KEYMIX_BYTES_AT(y, 1, 15)'; do
	in_layout "$pair" 'field x of desc overlaps field y' "$pair"
done
refused "a layout with no numbering" 'layout desc needs its size in bytes and then a numbering' \
	16 '16, KEYMIX_NETWORK' 'KEYMIX_LAYOUT(desc, @, (bool, a, 0, 0), (bool, b, 1, 1), (bool, c, 2, 2));'
refused "a numbering before the size" 'layout desc needs its size in bytes and then a numbering' \
	'KEYMIX_NETWORK, 16' '16, KEYMIX_NETWORK' 'KEYMIX_LAYOUT(desc, @, (bool, a, 0, 0));'
refused "a layout of no bytes" 'needs a size of 1 to 4096' 0 4096 \
	'KEYMIX_LAYOUT(desc, @, KEYMIX_NETWORK, (bool, a, 0, 0));'
refused "a part of a 32-bit word" 'multiple of 4' 6 8 \
	'KEYMIX_LAYOUT(desc, @, KEYMIX_BE32_LOW_FIRST, (bool, a, 0, 0));'
refused "a register with no type" 'register ctrl needs an unsigned type' '(bool, b, 1, 1)' uint8_t \
	'KEYMIX_REGISTER(ctrl, @, (bool, a, 0, 0));'
for rest in 'KEY(@, (bool, a, 1))' 'LAYOUT(@, 1, KEYMIX_NETWORK, (bool, a, 0, 0))' \
	'REGISTER(@, uint8_t, (bool, a, 0, 0))'; do
	refused "struct before the name of a ${rest%%(*}" 'without the word struct' 'struct op' op \
		"KEYMIX_$rest;"
done
register_of() {
	refused "a register of type $1" 'register ctrl needs an unsigned type' "$1" 'unsigned long' \
		'KEYMIX_REGISTER(ctrl, @, (bool, a, 0, 0));'
}
register_of int32_t
with_cxx=("${compilers[@]}") compilers=("${compilers[@]::2}")
register_of 32
register_of 'volatile uint32_t'
compilers=("${with_cxx[@]}")
refused "a field past a register's end" 'field a of ctrl lies past the end' 16 15 \
	'KEYMIX_REGISTER(ctrl, uint16_t, (uint8_t, a, @, 12));'

refused "a negative constant in an enum field" lane -1 D \
	'enum e { A, B, C, D }; KEYMIX_KEY(op, (enum e, lane, 2)); uint64_t x = KEYMIX_FIELD(op, lane, @);'
refused "a constant too large" kind 32 31 "$key uint64_t x = KEYMIX_FIELD(op, kind, @);"
refused "a negative constant in an unsigned field" kind -1 0 \
	"$key uint64_t x = KEYMIX_FIELD(op, kind, @);"
refused "a constant too low" index -2049 -2048 "$key uint64_t x = KEYMIX_FIELD(op, index, @);"
refused "a constant too high for its sign" index 2048 2047 \
	"$key uint64_t x = KEYMIX_FIELD(op, index, @);"
refused "UINT64_MAX in a signed field" stamp UINT64_MAX -1 \
	"$key uint64_t x = KEYMIX_FIELD(op, stamp, @);"
refused "an initializer wider than its key" '(key op|op_pack)' 57 56 \
	"$key struct op x = KEYMIX_INIT(op, 1ULL << @);"
refused "an initializer with a reserved bit" '(key op|op_pack)' 2 4 \
	'KEYMIX_KEY(op, (bool, a, 1), KEYMIX_RESERVED(2)); struct op x = KEYMIX_INIT(op, @);'
refused "an override too large" low 2 1 \
	$'#include <keymix/fallback.h>\n'"$wide struct keymix_override x = KEYMIX_OVERRIDE(op, low, @);"
refused "a constant of a wide key" low 'KEYMIX_FIELD(op, low, 1)' 0 "$wide uint64_t x = @;"
refused "the value of a wide key" 'over 64 bits' op_value op_get_low \
	"$wide uint64_t f(const struct op *k) { return @(k); }"
for call in 'KEYMIX_PACK(op, k, @, 0, 0)' 'KEYMIX_SET_FIELD(op, kind, k, @)' 'KEYMIX_FIELD(op, kind, @)'; do
	refused "a float in ${call%%(*}" 'floating-point|keymix_argument' 3.9 3 \
		"$key int64_t f(struct op *k) { return $call; }"
done
refused "a float in KEYMIX_INIT" 'floating-point|keymix_argument' 3.9 3 \
	"$key struct op x = KEYMIX_INIT(op, @);"
refused "a pointer in KEYMIX_SET_FIELD" 'takes a number|keymix_argument' p '*p' \
	"$key int32_t f(struct op *k, int *p) { return KEYMIX_SET_FIELD(op, kind, k, @); }"

compilers=("${compilers[@]/%/ -O1}")
refused "an array with no room for a text's NUL" 'one more byte' 16 17 \
	'KEYMIX_KEY(op, KEYMIX_STRING(name, 16)); char t[@]; void f(struct op *k) { op_get_name(k, t); }'

warns_by_default() {
	local calls=('op_pack(k, 99, 1, 1)' 'KEYMIX_PACK(op, k, 1, 1, 1)' 'op_set_kind(k, 1)'
		'KEYMIX_SET_FIELD(op, kind, k, 1)' 'op_from_value(k, 1)' 'op_from_bytes(k, b, 8)'
		'op_to_bytes(k, b, 8)' 'op_format(k, b, 8)' 'desc_unpack(d, b, 1)' 'desc_pack(b, 1, d)'
		'desc_update(b, 1, d)' 'desc_set_a(b, 1)' 'desc_format(d, b, 8)' 'ctrl_pack(v, c)'
		'ctrl_update(v, c)' 'ctrl_set_a(v, 1)')
	compile "$1" "$key KEYMIX_LAYOUT(desc, 1, KEYMIX_NETWORK, (bool, a, 0, 0));
		KEYMIX_REGISTER(ctrl, uint8_t, (bool, a, 0, 0));
		void f(struct op *k, struct desc *d, struct ctrl *c, char *b, uint8_t *v) {
		$(printf '%s;\n' "${calls[@]}") }" 2>"$work/warnings"
	[ "$(grep -c 'warning: ignoring return value' "$work/warnings")" = ${#calls[@]} ]
}
for cc in gcc clang 'g++ -xc++'; do
	check "${cc%% *} warns of each ignored error by default" warns_by_default "$cc"
done

is_clean_under_sparse() {
	compile gcc "$key KEYMIX_REGISTER(ctrl, uint64_t, (uint16_t, a, 47, 32));
		KEYMIX_LAYOUT(desc, 8, KEYMIX_NETWORK, KEYMIX_BYTES_AT(mac, 0, 6), (bool, a, 63, 63));
		static const struct keymix_seed seed = KEYMIX_SEED_INIT(42);"
	sparse -Wsparse-error -Ifreestanding/include "$work/user.c"
}
check "sparse has no doubts about good declarations" is_clean_under_sparse
