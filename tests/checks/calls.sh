#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The benchmarks' rows give the results of their peers, and reach the page. Nothing is timed.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

page=$work/page.md

part() { sed -n "/begin $1/,/end $1/p" "$page"; }

one_topic_leaves_the_others() {
	local rows losses
	cat >"$page" <<-EOF
		<!-- begin tally -->
		<!-- end tally -->
		<!-- begin places -->
		stale
		<!-- end places -->
		<!-- begin maps -->

		| Host | Input | Peer | ns | Ratio | Flash | Ratio |
		| --- | --- | --- | --- | --- | --- | --- |
		| wins | a | b | 1 / 2 | 2.00 |  |  |
		| loses in one unit | a | b | 1 / 2 | 2.00 | 2 / 1 | **0.50** |
		| has no peer | a |  | 1 |  |  |  |

		<!-- end maps -->
	EOF
	part maps >"$work/before"
	bench/run.py --on cortex-m4 --page "$page" places
	part maps | diff "$work/before" -
	if grep stale "$page"; then die "the old table is still there"; fi
	rows=$(part places | grep -c ' / ')
	losses=$(part places | grep -cF '**')
	part tally | grep "loses in $((losses + 1)) of the $((rows + 2)) rows"
}

check "the rows of a Cortex-M4 agree with their peers" \
	bench/run.py --on cortex-m4 packing hashes maps
check "a run of one topic rewrites its tables and the tally, and no other" \
	one_topic_leaves_the_others
