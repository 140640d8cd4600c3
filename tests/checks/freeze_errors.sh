#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Mistakes in a list stop the build, and lose nothing.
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
KEYMIX_ENTRY((3.9, 0, 0), 1) => field kind needs an integer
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
KEYMIX_ENTRY((2, KEYMIX_MASKED(0xff, 0xf0), 0), 1) => field index has a value with bits outside
KEYMIX_ENTRY((KEYMIX_MASKED(0, 0x3f), 0, 0), 1) => field kind has a mask that does not fit
KEYMIX_ENTRY((KEYMIX_MASKED(KEYMIX_ANY, 1), 0, 0), 1) => field kind has a wildcard inside
EOF
refuses fdb <<'EOF'
KEYMIX_ENTRY(("\1\2\3\4\5", 0, "a"), 1) => field mac needs 6 bytes.* not 5
KEYMIX_ENTRY(("02:00:00:00:00:01", 0, "a"), 1) => field mac needs 6 bytes.* not 17
KEYMIX_ENTRY((1ULL << 48, 0, "a"), 1) => field mac does not fit its 48 unsigned bits
KEYMIX_ENTRY((1, 0, "123456789"), 1) => field name holds 8 bytes of text, not 9
KEYMIX_ENTRY((2, 0, "a\0b"), 1) => field name is text, and its string holds a NUL
KEYMIX_ENTRY((3, 0, 'a'), 1) => field name needs a string literal
EOF
refuses STRINGS_NOCASE <<'EOF'
KEYMIX_ENTRY(("help"), 1)
KEYMIX_ENTRY(("he" "lp"), 2) => it repeats the key of entry \("help"\) at t.list.c:4
KEYMIX_ENTRY(("HELP"), 2) => it differs only in case from entry \("help"\) at t.list.c:4
KEYMIX_ENTRY(("@\xc1"), 1)
KEYMIX_ENTRY(("`\xe1"), 1)
KEYMIX_ENTRY(('a'), 1) => its key must be one string literal
KEYMIX_ENTRY(("a", "b"), 1) => its key must be one string literal
KEYMIX_ENTRY((KEYMIX_ANY), 1) => its key must be one string literal
EOF

# Of 400 seeded rules, the builder refuses as many as a comparison of each pair does.
finds_all_hidden() {
	python3 - <<-'EOF' >hidden.txt
		import random
		random.seed(1)
		masks = [random.getrandbits(12) | random.getrandbits(12) for _ in range(400)]
		rules = [(random.getrandbits(12) & mask, mask) for mask in masks]
		hidden = sum(any(not early_mask & ~mask and value & early_mask == early
		                 for early, early_mask in rules[:i]) for i, (value, mask) in enumerate(rules))
		print(hidden, *(f"KEYMIX_ENTRY((KEYMIX_MASKED{rule}), 1)" for rule in rules))
	EOF
	read -r count rules <hidden.txt
	table one "$rules" | fails_with "keymix: $((count - 20)) more errors" freeze
}
check "every hidden entry is found" finds_all_hidden

entry='KEYMIX_ENTRY((1, 2, 3), 1)'
many=$(for _ in {1..100}; do echo "$entry"; done)
check "a hundred bad entries give a short report" is_refused 'it repeats' "$(table op "$many")"
check "a key with no declaration is named" is_refused 'and po is not' "$(table po "$many")"
check "struct before the key is named" is_refused 'and struct op is not' "$(table 'struct op' "$many")"
check "strings under KEYMIX_FREEZE are named" is_refused 'use KEYMIX_FREEZE_STRINGS' \
	'KEYMIX_FREEZE(t, uint16_t) KEYMIX_ENTRY(("a"), 1) KEYMIX_FREEZE_END'
check "a missing value type is named" is_refused 't needs one value type' \
	"KEYMIX_FREEZE(t, op) $entry KEYMIX_FREEZE_END"
for key in '"abc" + 1' 'L"wide"' MISSPELT; do
	check "the compiler refuses the key $key" fails_with 't.list.c:4:' freeze \
		<<<"$(table STRINGS "KEYMIX_ENTRY(($key), 1)")"
done
check "a const value type is named" is_refused 'without const' \
	"KEYMIX_FREEZE(t, op, const int) $entry KEYMIX_FREEZE_END"
check "a missing end is named" is_refused 'before t needs a KEYMIX_FREEZE_END' \
	"KEYMIX_FREEZE(s, op, int) $entry $(table op "$entry")"
check "two tables of one name are refused" is_refused 't.list.c:3 is called t too' \
	"$(table op "$entry" && table STRINGS '')"
check "a list with no table is refused" is_refused 'has no KEYMIX_FREEZE' ''

# Positions are counted by __COUNTER__, so this list starts just short of the compiler's limit.
stops_at_the_limit() {
	{
		printf '#if __COUNTER__\n#endif\n%.0s' {1..129990}
		table op "$many"
	} | fails_with 'fatal error: keymix: a list holds at most 120000 entries' freeze
}
check "a list that is far too long stops the compiler" stops_at_the_limit
[ -z "${SOAK:-}" ] || check "one entry too many is refused" is_refused 'at most 120000 entries' \
	"$(table one "$(seq -f 'KEYMIX_ENTRY((%g), 1)' 120001)")"

table op 'KEYMIX_ENTRY((0, 0, 0), 0, 1)' | freeze
# keeps PATTERN FILE [COMMAND...]: the builder fails to write it, and leaves the folder as it was.
keeps() {
	local before
	before=$(cksum "$2" && ls)
	fails_with "$1" "${@:3}" ./builder --object list.o "$2"
	[ "$before" = "$(cksum "$2" && ls)" ]
}
ln -sf key.h link.h
for input in t.list.c "$PWD/t.list.c" key.h link.h list.o; do
	check "the builder does not write over ${input/#$PWD/its folder}" keeps 'is not a generated table' "$input"
done
check "a write that fails leaves the old table" keeps 'cannot write table.inc' table.inc \
	prlimit --fsize=100
check "a full disk is an error" fails_with 'cannot write /dev/full' \
	./builder --object list.o /dev/full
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
