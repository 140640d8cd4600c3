# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# How to read a kernel's log.

# log_is_clean LOG: no checker, and nothing else in the kernel, complained.
log_is_clean() {
	! grep -E -B 2 -A 30 -m 1 'WARNING|BUG|Oops|UBSAN|KASAN:|Kernel panic|Call Trace|cut here|INFO:|unreferenced object|waiting for .* to become free' "$1"
}

# kunit_results LABEL LOG FILE...: pass on KUnit's results, and demand one for
# each case that the source FILEs list.
kunit_results() {
	local label=$1 log=$2 planned passed
	shift 2
	sed -nE -e '/# SKIP/s/^ +ok/    not ok/' -e 's/^ +# .*(FAILED|Expected).*/#&/p' \
		-e 's/^ +Expected .*|^ {8}.* == .*/#&/p' \
		-e "s/^ {4}((not )?ok) [0-9]+ (- )?/\1 - $label: /p" "$log"
	planned=$(cat "$@" | grep -o 'KUNIT_CASE(' | wc -l)
	passed=$(grep -cE '^ {4}ok [0-9]+ ' "$log" || true)
	check "$label: all $planned cases of the source ran" test "$passed" = "$planned"
}
