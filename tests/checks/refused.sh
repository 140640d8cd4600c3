#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Mistakes in keys, layouts and registers: each stops the build, and its first error names the cause.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

compilers=("gcc -xc -std=c11" "clang -xc -std=c11" "g++ -xc++ -std=c++11")
key='KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (int64_t, stamp, 40));'
wide='KEYMIX_KEY(op, (uint64_t, high, 64), (uint8_t, low, 1));'
two='KEYMIX_LAYOUT(two, 2, KEYMIX_NETWORK, (int16_t, n, 0, 15));'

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
		[[ $cc != gcc* ]] || [ "$(wc -l <<<"$output")" -le 120 ] ||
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

in_key "a field with no width" "\(uint8_t, lane\).* is no field: write \(type, name, bits\)" '(uint8_t, lane)'
in_key "a field with two bits" 'lane, 7, 0\).* is no field' '(uint8_t, lane, 7, 0)'
in_key "a field with no parentheses" 'uint8_t.* is no field' 'uint8_t, lane, 3'
in_key "a layout's field" 'is no field.*KEYMIX_BYTES\(name, count\)' 'KEYMIX_BYTES_AT(mac, 0, 6)'
in_key "a trailing comma" '\[\] is no field' '(bool, b, 1),'
in_key "a missing comma" 'comma is missing in \(int8_t, b, 1\) \(' '(int8_t, b, 1) (int8_t, c, 1)'
in_key "a 33rd field" 'more than 32 fields' "$(fields 31 1) (bool, b, 1)"
in_key "a 513th bit" 'key op has more than 512' 'KEYMIX_BYTES(b, 64)'
in_key "the name errno" '__errno_location.* came from a macro' '(uint8_t, errno, 3)' \
	$'#include <errno.h>\n'
in_key "a repeated name" 'op_keymix_(type|field)_a' '(bool, a, 1)'
for width in 0 -3 9; do
	in_key "an int8_t of $width bits" 'field lane of op needs a width that int8_t holds' \
		"(int8_t, lane, $width)"
done
in_key "a bool of two bits" 'field lane of op needs a width that (_B|b)ool holds' '(bool, lane, 2)'
in_key "a field of 128 bits" 'field id of op .* 1 to 64 bits.*KEYMIX_BYTES\(' '(__uint128_t, id, 128)'
in_key "a count of 0" 'field mac of op needs a count' 'KEYMIX_BYTES(mac, 0)'
in_key "a reserved width of 0" 'reserved field of op' 'KEYMIX_RESERVED(0)'
for type in char float 'struct in6_addr' uuid_t; do
	in_key "the type $type" "field lane of op cannot be a $type: .*bytes" \
		"($type, lane, 8)" 'struct in6_addr { uint8_t s[16]; }; typedef uint8_t uuid_t[16];'
done
for type in __be16 __le32 'const __be32' __sum16; do
	in_key "the type $type" "field vid of op cannot be a $type: write" "($type, vid, 12)" \
		$'#include <linux/types.h>\n'
done

in_layout "a key's field" 'is no field: write \(type, name, high bit, low bit\)' '(uint8_t, lane, 3)'
in_layout "a register's flag" 'is no field' 'KEYMIX_READ_ONLY((bool, b, 1, 1))'
in_layout "a descriptor's owner" 'is no field' 'KEYMIX_OWNER(b, 1)'
refused "a 513th field" 'too many fields' '(bool, a, 0, 0), (bool, b, 600, 600)' '(bool, a, 0, 0)' \
	"KEYMIX_LAYOUT(desc, 80, KEYMIX_NETWORK, $(fields 511 @,@) @);"
refused "a 600th field" 'too many fields' "$(fields 599 @,@) (bool, a, 0, 0)" '(bool, a, 0, 0)' \
	'KEYMIX_LAYOUT(desc, 80, KEYMIX_NETWORK, @);'
in_layout "a name that starts with a digit" 'field 5_SEC_TIMER of desc starts with a digit' \
	'(bool, 5_SEC_TIMER, 3, 3)'
in_layout "a repeated name" 'desc_keymix_(type|field)_a' '(bool, a, 1, 1)'
in_layout "a field wider than its type" 'field lane of desc needs a width' '(uint8_t, lane, 16, 8)'
in_layout "a field of 122 bits" 'field lane of desc .*KEYMIX_ARRAY\(\) or KEYMIX_BYTES_AT\(\)' \
	'(uint64_t, lane, 1, 122)'
for field in '(uint8_t, lane, 128, 121)' '(uint8_t, lane, -1, -4)' 'KEYMIX_BYTES_AT(lane, 11, 6)' \
	'KEYMIX_INTEL(uint8_t, lane, 121, 8)' 'KEYMIX_MOTOROLA(uint8_t, lane, 126, 8)' \
	'KEYMIX_ARRAY(uint8_t, lane, 11, 8, 16, 8)' 'KEYMIX_ARRAY(uint8_t, lane, 11, 8, 3, -8)' \
	'KEYMIX_SPLIT(uint8_t, lane, (3, 2), (128, 127))' 'KEYMIX_NESTED(two, lane, 11, 3)'; do
	in_layout "$field" 'field lane.* of desc lies past the end' "$field" "$two"
done
for pair in '(uint8_t, x, 8, 11), (bool, z, 40, 40), (uint8_t, y, 14, 11)' \
	'KEYMIX_INTEL(uint16_t, x, 8, 9), KEYMIX_MOTOROLA(uint8_t, y, 16, 2)' \
	'(bool, x, 70, 70), KEYMIX_BYTES_AT(y, 1, 15)' '(bool, x, 25, 25), KEYMIX_NESTED(two, y, 2)' \
	'(bool, x, 25, 25), KEYMIX_ARRAY(uint8_t, y, 9, 8, 4, 8)' \
	'KEYMIX_FIXED(9, 8, 1), KEYMIX_SPLIT(uint8_t, y, (20, 19), (9, 9))' \
	'(bool, x, 9, 9), KEYMIX_BY_MASK(uint8_t, y, 0xf00)' \
	'(uint16_t, x, 70, 60), (uint8_t, y, 75, 68)' '(uint8_t, x, 75, 68), (uint16_t, y, 70, 60)' \
	'KEYMIX_BYTES_AT(x, 6, 6), (uint16_t, y, 95, 80)'; do
	in_layout "$pair" 'field y.* of desc overlaps a field before it' "$pair" "$two"
done
in_layout "elements that overlap" 'element 1 of field y' 'KEYMIX_ARRAY(uint8_t, y, 10, 8, 4, 2)'
in_layout "ranges that overlap" 'y of desc overlaps itself' 'KEYMIX_SPLIT(uint8_t, y, (9, 8), (10, 9))'
in_layout "a fifth range" 'two to four' 'KEYMIX_SPLIT(uint8_t, y, (1, 1), (3, 3), (5, 5), (7, 7), (9, 9))'
in_layout "a mask with a gap" 'field y of desc has a mask with a gap' 'KEYMIX_BY_MASK(uint8_t, y, 0x50)'
in_layout "a fixed value too large" '4 does not fit the fixed bits' 'KEYMIX_FIXED(5, 4, 4)'
in_layout "a nested register" 'reg_keymix_must_be_a_layout' 'KEYMIX_NESTED(reg, y, 4)' \
	'KEYMIX_REGISTER(reg, uint8_t, (bool, a, 0, 0));'
for member in 'uint8_t x' 'int16_t x' 'float x'; do
	refused "the member $member for 16 bits" 'field x of desc does not fit its member' "$member" \
		'int32_t x' 'struct s { @; };
		KEYMIX_LAYOUT_FOR(struct s, desc, 2, KEYMIX_NETWORK, (uint16_t, x, 0, 15));'
done
refused "a numbering before the size" 'desc needs its size in bytes and then a numbering' \
	'KEYMIX_NETWORK, 16' '16, KEYMIX_NETWORK' 'KEYMIX_LAYOUT(desc, @, (bool, a, 0, 0));'
refused "a layout of no bytes" 'needs a size of 1 to 4096' 0 4096 \
	'KEYMIX_LAYOUT(desc, @, KEYMIX_NETWORK, (bool, a, 0, 0));'
refused "a part of a 32-bit word" 'multiple of 4' 6 8 \
	'KEYMIX_LAYOUT(desc, @, KEYMIX_BE32_LOW_FIRST, (bool, a, 0, 0));'
for rest in 'KEY(@, (bool, a, 1))' 'LAYOUT(@, 1, KEYMIX_NETWORK, (bool, a, 0, 0))' \
	'REGISTER(@, uint8_t, (bool, a, 0, 0))'; do
	refused "struct before the name of a ${rest%%(*}" 'without the word struct' 'struct op' op \
		"KEYMIX_$rest;"
done
refused "a signed register" 'register ctrl needs an unsigned type' int32_t 'unsigned long' \
	'KEYMIX_REGISTER(ctrl, @, (bool, a, 0, 0));'
refused "a field past a register's end" 'field a of ctrl lies past the end' 16 15 \
	'KEYMIX_REGISTER(ctrl, uint16_t, (uint8_t, a, @, 12));'
refused "a flag under a field that is only written" 'field b of ctrl overlaps' WRITE_1_CLEARS READ_ONLY \
	'#define ROLE(role) KEYMIX_##role((bool, a, 0, 0))
	KEYMIX_REGISTER(ctrl, uint8_t, ROLE(@), KEYMIX_WRITE_ONLY((uint8_t, b, 3, 0)));'
refused "a second owner" 'ring has a second owner' 'KEYMIX_OWNER(b, 1)' '(bool, b, 1, 1)' \
	'KEYMIX_DESCRIPTOR(ring, 4, KEYMIX_NETWORK, uint32_t, KEYMIX_OWNER(a, 0), @);'
refused "a descriptor of half a word" 'multiple of that of uint32_t' 6 8 \
	'KEYMIX_DESCRIPTOR(ring, @, KEYMIX_NETWORK, uint32_t, (bool, a, 0, 0));'
refused "a scale that overflows" 'stamp of op gives values beyond' 20000000 10000000 \
	"$key KEYMIX_SCALE(op, stamp, 1, @, 0, 0, 1);"
refused "a scale with a fraction" 'kind of op needs integers' 0.5 5 \
	"$key KEYMIX_SCALE(op, kind, 10, @, 0, 0, 100);"
refused "a raw value of another type in KEYMIX_ENCODE_REAL" 'must point to the type' int8_t int16_t \
	"$key KEYMIX_SCALE(op, index, 8, 1, 0, 0, 2000);
	int32_t f(@ *raw, float x) { return KEYMIX_ENCODE_REAL(op, index, raw, x); }"

# stops PATTERN CODE: the compiler's own words say why, and name the field.
stops() {
	for cc in "${compilers[@]}"; do fails_with "$1" compile "$cc" "$2"; done
}
flag='KEYMIX_REGISTER(ctrl, uint8_t, (bool, on, 1, 1), KEYMIX_WRITE_1_CLEARS((bool, error, 0, 0)));'
check "a flag cannot be packed by name" stops "no member named .error" \
	"$flag int32_t f(uint8_t *v) { return KEYMIX_PACK_REGISTER(ctrl, v, .error = true); }"
check "a flag has no setter" stops ctrl_set_error "$flag void *f = (void *)ctrl_set_error;"
check "a float cannot be packed by name" stops 'float|double' \
	"$two int32_t f(void *b, float x) { return KEYMIX_PACK_FIELDS(two, b, 2, .n = x); }"
check "a setter refuses the unpacked struct" stops 'is the struct|not_the_struct|deleted' \
	"$two int32_t f(struct two *d) { return KEYMIX_SET_FIELD(two, n, d, 1); }"
check "KEYMIX_SET_FIELD refuses a short array without the optimizer" \
	fails_with 'b ends before field n' compile gcc \
	'KEYMIX_LAYOUT(desc, 16, KEYMIX_NETWORK, (uint8_t, n, 112, 119)); uint8_t b[4];
	int32_t f(int n) { return KEYMIX_SET_FIELD(desc, n, b, n); }'
check "a macro for a number is named where it is a field's name" stops "macro .PG1" \
	$'#define PG1 1\nKEYMIX_REGISTER(port, uint8_t, (bool, PG1, 1, 1));'
check "a uint64_t for a signed field by name stops a 32-bit build" \
	fails_with sign-conversion compile "arm-none-eabi-gcc -ffreestanding" \
	"$two int32_t f(void *b, uint64_t x) { return KEYMIX_PACK_FIELDS(two, b, 2, .n = x); }"

gives_one_error() {
	if compile gcc "$1" 2>"$work/errors"; then die "gcc accepts it"; fi
	[ "$(grep -c error: "$work/errors")" = 1 ] && grep 'name RTC_BKP0R is also a macro' "$work/errors"
}
check "a register whose name is a macro gives one error" gives_one_error \
	$'#define RTC_BKP0R (0xFFFFFFFFUL << 0)\nKEYMIX_REGISTER(RTC_BKP0R, uint32_t, (bool, a, 0, 0));'

for call in 'KEYMIX_PACK(op, k, @, 0, 0)' 'KEYMIX_SET_FIELD(op, kind, k, @)'; do
	refused "a constant too large in ${call%%(*}" 'field.kind' 99 31 \
		"$key int32_t f(struct op *k) { return $call; }"
done
refused "UINT64_MAX for a signed field in KEYMIX_PACK" 'field.stamp' UINT64_MAX -1 \
	"$key int32_t f(struct op *k) { return KEYMIX_PACK(op, k, 1, 1, @); }"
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
refused "an initializer wider than its key" '(key op|op_keymix_bits)' 57 56 \
	"$key struct op x = KEYMIX_INIT(op, 1ULL << @);"
refused "an initializer with a reserved bit" '(key op|op_keymix_bits)' 2 4 \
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
refused "a setter beyond its array" 'ends before the field' 4 15 \
	'KEYMIX_LAYOUT(desc, 16, KEYMIX_NETWORK, (uint8_t, n, 112, 119)); uint8_t b[@];
	int32_t f(int n) { return desc_set_n(b, n); }'
refused "a short array for bytes by name" 'ends before the field' 4 6 \
	'KEYMIX_LAYOUT(desc, 8, KEYMIX_NETWORK, KEYMIX_BYTES_AT(mac, 0, 6)); uint8_t m[@];
	int32_t f(void *b) { return KEYMIX_PACK_FIELDS(desc, b, 8, .mac = m); }'

is_quiet() {
	compile "$1 -ffreestanding -Wall -Wextra -Wconversion -Werror" "$key
		KEYMIX_KEY(station, KEYMIX_BYTES(mac, 6));
		KEYMIX_LAYOUT(frame, 4, KEYMIX_LITTLE_ENDIAN, (uint32_t, id, 28, 0));
		int32_t f(struct op *k, uint8_t *b, int x, uint8_t y) {
		return KEYMIX_PACK(op, k, x, y, 1) | KEYMIX_SET_FIELD(op, kind, k, y) |
		       !KEYMIX_MISFIT(op, x, y, 1) | KEYMIX_PACK_FIELDS(frame, b, 4, .id = x * 4) |
		       KEYMIX_PACK_FIELDS(frame, b, 4, .id = 0x200L << 18); }"
}
for cc in arm-none-eabi-gcc avr-gcc 'clang --target=arm-none-eabi'; do
	check "${cc%% *} does not warn of ordinary values" is_quiet "$cc -std=gnu11"
done

values_may_end_in_a_macro() {
	compile "$1 -Wcast-qual -Werror" "#define max(a, b) ((a) > (b) ? (a) : (b))
		$key $two struct range { int max; };
		int32_t f(struct op *k, void *b, const struct range *r) {
		return KEYMIX_PACK(op, k, r->max, (r->max), 1) | KEYMIX_PACK_FIELDS(two, b, 2, .n = r->max); }"
}
for cc in "${compilers[@]}"; do
	check "${cc%% *} takes a value that ends in a macro's name" values_may_end_in_a_macro "$cc"
done

warns_by_default() {
	local calls=('op_pack(k, 99, 1, 1)' 'KEYMIX_PACK(op, k, 1, 1, 1)' 'op_set_kind(k, 1)'
		'KEYMIX_SET_FIELD(op, kind, k, 1)' 'op_from_value(k, 1)' 'op_from_bytes(k, b, 8)'
		'op_to_bytes(k, b, 8)' 'op_format(k, b, 8)' 'desc_unpack(d, b, 1)' 'desc_pack(b, 1, d)'
		'desc_update(b, 1, d)' 'desc_set_a(b, 1)' 'desc_format(d, b, 8)' 'ctrl_pack(v, c)'
		'ctrl_update(v, c)' 'ctrl_set_a(v, 1)' 'KEYMIX_PACK_FIELDS(desc, b, 1, .a = 1)'
		'KEYMIX_PACK_REGISTER(ctrl, v, .a = 1)')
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
	sparse -Wsparse-error -Wno-decl -Ifreestanding/include tests/packing/slots.c
}
check "sparse has no doubts about good declarations" is_clean_under_sparse
