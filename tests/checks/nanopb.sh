#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The nanopb example, under ASan and UBSan.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

example=(make -s -C freestanding/examples/nanopb)

# The example itself fails if its two readers disagree.
rows_differ() {
	"${example[@]}" run >"$work/rows.txt"
	[ "$(grep -oE '[0-9a-f]{16}$' "$work/rows.txt" | sort -u | wc -l)" = 7 ]
}
check "two versions of a schema agree on seven different hashes" rows_differ
tap nanopb "${example[@]}" test
