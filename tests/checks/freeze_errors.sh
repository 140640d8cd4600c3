#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Mistakes in a list, and lists that mean something else on the target, stop the build.
# shellcheck source=tests/host/frozen_lib.sh
. "$(dirname "$0")/../host/frozen_lib.sh"

# is_refused PATTERN LIST: the first error is keymix's, the output is short, and no table is left.
is_refused() {
	if freeze <<<"$2" >errors 2>&1; then die "it was accepted"; fi
	cat errors
	grep -m1 error errors | grep -E "keymix: .*$1"
	[ "$(wc -l <errors)" -le 60 ]
	[ ! -e table.inc ]
}

# refuses KEY: one table of the entries on standard input, each with its message after " => ".
refuses() {
	local cases line=4 entry
	mapfile -t cases
	table "$1" "$(printf '%s\n' "${cases[@]%% => *}")" | freeze >errors 2>&1 || true
	for entry in "${cases[@]}"; do
		[[ $entry != *' => '* ]] || check "${entry%% => *} is refused" \
			grep -E "^t.list.c:$line: error: keymix: entry .* of t: ${entry#* => }" errors
		line=$((line + 1))
	done
	check "no other entry of that list is refused, and no table is written" \
		test "$(wc -l <errors)" = "$(printf '%s\n' "${cases[@]}" | grep -c ' => ')" -a ! -e table.inc
}

refuses op <<'EOF'
KEYMIX_ENTRY((1, 2, 3), 1)
KEYMIX_ENTRY((1, 1 + 1, 3), 2) => it repeats the key of entry \(1, 2, 3\) at t.list.c:4
KEYMIX_ENTRY((32, 0, 0), 1) => field kind does not fit its 5 unsigned bits
KEYMIX_ENTRY((-1, 0, 0), 1) => field kind does not fit
KEYMIX_ENTRY((0, -2049, 0), 1) => field index does not fit its 12 signed bits
KEYMIX_ENTRY((0, 2048, 0), 1) => field index does not fit
KEYMIX_ENTRY((0, UINT64_MAX, 0), 1) => field index does not fit
KEYMIX_ENTRY((1, 2), 1) => key op has 3 fields, not 2
KEYMIX_ENTRY((1, 2, 3, 4), 1) => key op has 3 fields, not 4
KEYMIX_ENTRY(1, 2, 3, 1) => key op has 3 fields, not 1; write KEYMIX_ENTRY\(\(field
KEYMIX_ENTRY((2, 2,), 20) => field dtype is empty
KEYMIX_ENTRY((ON_ARM(1), 2, 3), 20) => field kind is empty
KEYMIX_ENTRY((3.9, 0, 0), 1) => field kind needs an integer, and 3.9 is not one
KEYMIX_ENTRY(("3", 0, 0), 1) => field kind needs an integer
KEYMIX_ENTRY((4, 0, 0),) => it has no value
KEYMIX_ENTRY((5, 0, 0)) => it has no value
EOF
refuses op <<'EOF'
KEYMIX_ENTRY((1, KEYMIX_MASKED(0x10, 0xf0), KEYMIX_ANY), 1)
KEYMIX_ENTRY((1, 0x11f, 3), 2) => it is hidden by the earlier entry \(1, KEYMIX_MASKED.* at t.list.c:4
KEYMIX_ENTRY((1, KEYMIX_MASKED(0x11, 0xf1), KEYMIX_ANY), 1) => it is hidden by
KEYMIX_ENTRY((1, KEYMIX_MASKED(0x10, 0xf0), KEYMIX_MASKED(0, 0)), 1) => it repeats
KEYMIX_ENTRY((1, KEYMIX_MASKED(0x10, 0x70), KEYMIX_ANY), 1)
KEYMIX_ENTRY((KEYMIX_ANY, 0x10, 0), 1)
KEYMIX_ENTRY((2, KEYMIX_MASKED(0xff, 0xf0), 0), 1) => field index has the value 0xff, with bits outside
KEYMIX_ENTRY((KEYMIX_MASKED(0, 0x3f), 0, 0), 1) => field kind has a mask that does not fit
KEYMIX_ENTRY((KEYMIX_MASKED(KEYMIX_ANY, 1), 0, 0), 1) => field kind needs an integer
EOF
refuses fdb <<'EOF'
KEYMIX_ENTRY(("\1\2\3\4\5", 0, "a"), 1) => field mac needs 6 bytes.* not 5
KEYMIX_ENTRY(("02:00:00:00:00:01", 0, "a"), 1) => field mac needs 6 bytes.* not 17
KEYMIX_ENTRY((1ULL << 48, 0, "a"), 1) => field mac does not fit its 48 unsigned bits
KEYMIX_ENTRY((1, 0, "123456789"), 1) => field name holds 8 bytes of text, not 9
KEYMIX_ENTRY((2, 0, "a\0b"), 1) => field name is text, and .* holds a NUL
KEYMIX_ENTRY((3, 0, 'a'), 1) => field name needs a string literal
EOF
refuses STRINGS_NOCASE <<'EOF'
KEYMIX_ENTRY(("help"), 1)
KEYMIX_ENTRY(("he" "lp"), 2) => it repeats the key of entry \("help"\) at t.list.c:4
KEYMIX_ENTRY(("HELP"), 2) => it differs only in case from entry \("help"\) at t.list.c:4
KEYMIX_ENTRY(("@\xc1"), 1)
KEYMIX_ENTRY(("`\xe1"), 1)
KEYMIX_ENTRY(('a'), 1) => its key must be one string literal
KEYMIX_ENTRY(("abc" + 1), 1) => its key must be one string literal
KEYMIX_ENTRY((L"wide"), 1) => its key must be one string literal
KEYMIX_ENTRY(("a", "b"), 1) => its key must be one string literal
KEYMIX_ENTRY((KEYMIX_ANY), 1) => its key must be one string literal
EOF

entry='KEYMIX_ENTRY((1, 2, 3), 1)'
many=$(for _ in {1..100}; do echo "$entry"; done)
check "a hundred bad entries give a short report" is_refused 'it repeats' "$(table op "$many")"
check "a key with no declaration is named" is_refused 'and po is not' "$(table po "$many")"
check "struct before the key is named" is_refused 'and struct op is not' "$(table 'struct op' "$many")"
check "strings under KEYMIX_FREEZE are named" is_refused 'use KEYMIX_FREEZE_STRINGS' \
	'KEYMIX_FREEZE(t, uint16_t) KEYMIX_ENTRY(("a"), 1) KEYMIX_FREEZE_END'
check "a missing value type is named" is_refused 't needs one value type' \
	"KEYMIX_FREEZE(t, op) $entry KEYMIX_FREEZE_END"
for own in $'#ifdef __arm__\nenum { ID = 7 };\n#else\nenum { ID = 9 };\n#endif' \
	'enum { ID = sizeof(long) };' 'enum { ID = BASE + 1 };'; do
	check "a key from the list's own ${own//$'\n'/ } is refused" is_refused 'ID may differ' \
		"$own $(echo && table one 'KEYMIX_ENTRY((ID), 1)')"
done
check "so is the size of the list's own struct" is_refused 'mine may differ' \
	"struct mine { long a; }; $(table one 'KEYMIX_ENTRY((sizeof(struct mine)), 1)')"
check "a const value type is named" is_refused 'without const' \
	"KEYMIX_FREEZE(t, op, const int) $entry KEYMIX_FREEZE_END"
check "a missing end is named" is_refused 'before t needs a KEYMIX_FREEZE_END' \
	"KEYMIX_FREEZE(s, op, int) $entry $(table op "$entry")"
check "two tables of one name are refused" is_refused 't.list.c:3 is called t too' \
	"$(table op "$entry" && table STRINGS '')"
check "a list with no table is refused" is_refused 'has no KEYMIX_FREEZE' ''
check "an #if inside a value is refused" is_refused 'KEYMIX_ENTRY\(\(1, 2, 3\),.* has a directive' \
	"$(table op $'KEYMIX_ENTRY((1, 2, 3),\n#ifdef __arm__\n1\n#else\n2\n#endif\n)')"

table op 'KEYMIX_ENTRY((0, 0, 0), 0, 1)' | freeze
check "the builder does not write over its list" fails_with 't.list.c is the list' ./freeze t.list.c
check "nor by another path" fails_with 't.list.c is the list' ./freeze "$PWD/t.list.c"
check "a full disk is an error" fails_with 'cannot write /dev/full' ./freeze /dev/full
check "a value cannot spill into the next slot" fails_with 'excess elements' holds ''

# is_stale PATTERN SED-SCRIPT
is_stale() {
	{ table op "$entry" && echo 'KEYMIX_FREEZE(s, fdb, int) KEYMIX_FREEZE_END'; } | freeze
	cat key.h table.inc | sed "$2" >stale.c
	fails_with "$1" gcc "${includes[@]}" -fsyntax-only stale.c
}
check "a table of another format stops the build" is_stale 'map t has another format' \
	's/uint16_t, 2,/uint16_t, 3,/'
check "a table whose key has changed stops the build" is_stale 'key of frozen map t has changed' \
	's/kind, 5), (int16_t, index, 12/kind, 6), (int16_t, index, 11/'
check "so does one whose text has become bytes" is_stale 'key of frozen map s has changed' \
	's/KEYMIX_STRING(name/KEYMIX_BYTES(name/'

# One list with every difference between the host and a Cortex-M, each on a line of its own.
printf '#ifdef __arm__\nKEYMIX_ENTRY((40), 1)\n#endif\n' >more.def
printf '#ifndef IDS_H\n#define IDS_H\nenum { ID = sizeof(long) + 50 };\n#endif\n' >ids.h
printf 'enum { UNSEEN = 60 };\n#define UNSEEN_TOO 61\n' >unseen.h
freeze -w <<'EOF'
#include "ids.h"
#include "unseen.h"
#ifdef __arm__
#define OWN 20
#define NAME "arm"
#else
#define OWN 21
#define NAME "x86"
#endif
#define PAIR 1, BASE
#define RELAYED (UNSEEN_TOO + 1)
KEYMIX_FREEZE(t, one, uint16_t)
	KEYMIX_ENTRY(('\xe9'), 1)
	KEYMIX_ENTRY((sizeof(long) + 100), 1)
	KEYMIX_ENTRY((sizeof(struct padded)), 1)
	KEYMIX_ENTRY(("\xe9"[0] * 256), 1)
	KEYMIX_ENTRY((BASE), 1)
	KEYMIX_ENTRY((FIRST), 1)
	KEYMIX_ENTRY((OWN), 1)
	KEYMIX_ENTRY((ID), 1)
	KEYMIX_ENTRY((KEYMIX_MASKED(0, ~0UL >> 1)), 1)
	KEYMIX_ENTRY((UNSEEN), 1) KEYMIX_ENTRY((UNSEEN_TOO), 1) KEYMIX_ENTRY((RELAYED), 1)
	ON_ARM(KEYMIX_ENTRY((30), 1))
#if defined(__arm__) /* a comment */ && \
	1
	KEYMIX_ENTRY((31), 1)
#else
	KEYMIX_ENTRY((32), 1)
#endif
#if 0
	it's (unfinished)
#endif
#include "more.def"
KEYMIX_FREEZE_END
KEYMIX_FREEZE(pairs, op, uint16_t) KEYMIX_ENTRY((PAIR, 0), 1) KEYMIX_FREEZE_END
KEYMIX_FREEZE_STRINGS(names, uint16_t) KEYMIX_ENTRY((NAME), 1) KEYMIX_FREEZE_END
EOF
printf '#include "key.h"\n#include "ids.h"\n#include "table.inc"\n' >target.c
arm-none-eabi-gcc -ffreestanding "${includes[@]}" -fsyntax-only target.c 2>&1 |
	grep 'error:' | sed 's/\\//g' >errors || true
for stop in "15: entry ('xe9')" '16: entry (sizeof(long)' '17: entry (sizeof(struct' '18: entry ("xe9' \
	'19: entry (BASE)' '20: entry (FIRST)' '21: entry (OWN)' '22: entry (ID)' '23: entry (KEYMIX_MASKED' \
	'25: ON_ARM(' '28: KEYMIX_ENTRY((31), 1)" "is in the list only on this target' \
	'30: KEYMIX_ENTRY((32), 1)" "is in the list only on the host' '2: KEYMIX_ENTRY((40), 1)' \
	'37: entry (PAIR, 0)' '38: entry (NAME)'; do
	check "the target's build stops at line $stop" grep -F ":$stop" errors
done
check "it stops at nothing else" test -z "$(grep -v keymix: errors; grep -E ':(24|33):' errors)"
check "a target like the host takes that list, and gets none of its macros" holds '
	enum { OWN, NAME };
	assert(FIND(t, one, 61) == 1 && FIND(t, one, 32) == 1 && FIND(t, one, 31) == -1)'

# The host expands the macros in an X macro's entries before the builder sees them.
# through_x_macro ENTRIES COMPILER...: BASE is 8 on the host and 7 on a Cortex-M.
through_x_macro() {
	printf '#define ALL(X) %s\nstruct value { bool on; void *p; uint32_t n; };\n' "$1" >all.h
	freeze <<-'EOF'
		#include "all.h"
		#define X(kind, ...) KEYMIX_ENTRY((kind, KEYMIX_ANY, 0), __VA_ARGS__),
		KEYMIX_FREEZE(t, op, struct value)
			ALL(X) KEYMIX_ENTRY((KEYMIX_FIELD(one, all, 31), 0, 0), { false, NULL, BASE })
		KEYMIX_FREEZE_END
		#define Y(text, value) KEYMIX_ENTRY((text), value)
		KEYMIX_FREEZE_STRINGS(words, uint32_t)
			Y("one", UINT32_C(1) << 20)
			Y("two", SECOND_VALUE)
		KEYMIX_FREEZE_END
	EOF
	printf '#include "%s"\n' key.h all.h table.inc | "${@:2}" "${includes[@]}" -fsyntax-only -
}
arm=(arm-none-eabi-gcc -ffreestanding -DSECOND_VALUE=2)
for language in c c++; do
	check "$language: an X macro's entries build if they mean the same" through_x_macro \
		'X(1, { true, NULL, 2 }) X(2, { false, NULL, 3 })' "${arm[@]}" -Wall -Werror -x$language
done
check "a key from an X macro is compared" fails_with 'entry .8, KEYMIX_ANY, 0. of t has another key' \
	through_x_macro 'X(1, { 0 }) X(BASE, { 0 })' "${arm[@]}" -xc
check "a value from an X macro is compared" fails_with 'entry .2, .* of t comes from a macro' \
	through_x_macro 'X(1, { 0 }) X(2, { true, NULL, BASE })' "${arm[@]}" -xc
check "a number that an AVR would cut is refused" fails_with 'of words comes from a macro' \
	through_x_macro 'X(1, { 0 })' avr-gcc -DSECOND_VALUE=2 -xc
