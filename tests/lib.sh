# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# What every script in checks/ shares. A check prints a line "ok - NAME" or
# "not ok - NAME" for each test, and keeps its files in $work.
# shellcheck source=scripts/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../scripts/lib.sh"

work=$top/build/test/$(basename "$0" .sh)
mkdir -p "$work"
cd "$top" || exit

# check NAME COMMAND...: one test, which passes if the command succeeds. A
# function runs with errexit on. The output is shown only on a failure.
check() {
	local name=$1 output status
	shift
	set +e
	output=$( (set -e; "$@") 2>&1)
	status=$?
	set -e
	if [ $status = 0 ]; then
		echo "ok - $name"
	else
		tail -n 40 <<<"$output" | cut -c -200 | sed 's/^/# /'
		echo "not ok - $name"
	fi
}

# fails_with PATTERN COMMAND...: the command fails, and its output matches.
fails_with() {
	local pattern=$1 output
	shift
	if output=$("$@" 2>&1); then die "this succeeded: $*"; fi
	grep -qE "$pattern" <<<"$output" || die "no '$pattern' in: $output"
}

# tap LABEL COMMAND...: run a program that prints a plan ("1..N") and N results.
# It must end well, and with the whole planned count.
tap() {
	local label=$1 output status=0 planned
	shift
	output=$(unless_hung "$@" 2>&1) || status=$?
	sed -E "s|^((not )?ok) - |\1 - $label: |" <<<"$output"
	planned=$(sed -n 's/^1\.\.\([1-9][0-9]*\)$/\1/p' <<<"$output")
	if [ $status != 0 ] || [ "$(grep -c '^ok - ' <<<"$output")" != "$planned" ]; then
		echo "not ok - $label: exit status $status, ${planned:-no} tests planned"
	fi
}
