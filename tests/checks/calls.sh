#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The rows of bench/calls/ give right results and leave out no call. Nothing is timed.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

rows_agree_with_their_peers() {
	local out=build/test/calls files=() source
	for source in bench/calls/*.c; do
		case $source in
		*/kernel_*.c | */string.c | *.list.c) ;;
		*) files+=("$out/${source%.c}.o") ;;
		esac
	done
	files+=("$out/libkeymix.a")
	build host "out=$out" CFLAGS=-O0 "${files[@]}"
	gcc "${files[@]}" -o "$work/rows"
	"$work/rows" >"$work/titles"
}

# The page lists the hash calls for keymix64 only. Names in capitals are declarations.
every_call_has_a_row() {
	python3 scripts/api.py | grep -oP '^### `\K[a-z]\w+(?=\(\))' |
		sed 'p; s/^keymix64_/keymix32_/' | sort -u >"$work/documented"
	grep -qx keymix32_hash "$work/documented"
	# Some rows can only run in a kernel, so their titles come from the source.
	grep -ohP '^ROW\("\K[^"]+' bench/calls/kernel_*.c | cat - "$work/titles" |
		tr ' ' '\n' >"$work/measured"
	if grep -vxFf "$work/measured" "$work/documented"; then
		die "these calls have no row in bench/calls/"
	fi
}

rm -f "$work/titles"
check "each call's benchmark gives the results of its peer" rows_agree_with_their_peers
check "every call of the API page has a benchmark" every_call_has_a_row
