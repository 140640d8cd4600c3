#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The scripts that set up and run the other checks.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

slow_program_finishes() {
	# shellcheck disable=SC2016
	KEYMIX_HANG_SECONDS=5 unless_hung sh -c 'for i in $(seq 60); do sleep 0.1; echo $i; done' |
		diff <(seq 60) -
}

# The lock is free again only when the program's child has ended too.
silent_program_is_stopped() {
	KEYMIX_HANG_SECONDS=1 fails_with 'printed nothing for 1 seconds' \
		unless_hung flock "$work/lock" sleep infinity
	flock --wait 300 "$work/lock" true
}

output_and_status_pass_through() {
	local status=0 output
	output=$(unless_hung sh -c 'echo one; printf two >&2; exit 3') || status=$?
	[ "$status $output" = $'3 one\ntwo' ]
}

# The user's own kernels are not downloaded, so this takes Debian's.
first_run_is_announced() {
	SOAK='' KDIR='' KSRC='' KEYMIX_CACHE=$work/empty scripts/setup.sh test 2>&1 | tee "$work/said"
	grep 'to build' "$work/said"
	[ -z "$debian" ] || grep "to download into $work/empty: Linux $default_stock (image" "$work/said"
}

check "a program that keeps printing outlasts the limit for silence" slow_program_finishes
check "a silent program is stopped, with its children" silent_program_is_stopped
check "a watched program's output and status are passed on" output_and_status_pass_through
check "a first run says what it will download and build" first_run_is_announced
