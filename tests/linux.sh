# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# What the checks of the Linux side share. scripts/lib.sh names the kernels: sources and stocks.
# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# log_is_clean LOG: no checker, and nothing else in the kernel, complained.
log_is_clean() {
	local signs='WARNING|BUG|Oops|UBSAN|KASAN:|Kernel panic|Call Trace|cut here|INFO:'
	signs+='|to become free|NMI received|keymix_places:'
	[ -f "$1" ] && ! grep -E -B 2 -A 35 -m 1 "$signs" "$1"
}

# kunit_results LABEL LOG FILE...: pass on KUnit's results, and demand that a
# whole suite passed for each source FILE.
kunit_results() {
	local label=$1 log=$2
	shift 2
	sed -nE -e '/# SKIP/s/^ +ok/    not ok/' -e 's/^ +(# .*FAILED|Expected | {4}.* == )/#&/p' \
		-e "s/^ {4}((not )?ok) [0-9]+ (- )?/\1 - $label: /p" "$log"
	check "$label: all $# suites ran to their end" \
		test "$(grep -cE '^ok [0-9]+ (- )?keymix_' "$log")" = $#
}

# in_guest LABEL IMAGE ROOT SCRIPT [QEMU-ARGUMENT...]: run a script of guest/.
in_guest() {
	local label=$1 image=$2 root=$3 script=$4
	shift 4
	cp tests/guest/lib.sh "$root"
	tap "$label" scripts/guest.sh "$image" "$root" "tests/guest/$script" "$@"
	check "$label: the kernel warns of nothing" log_is_clean "$root.log"
}

# add_stock_modules KERNEL ROOT NAME...: those of a stock kernel's modules that it has.
add_stock_modules() {
	local kernel=$1 root=$2 name
	shift 2
	for name; do find -H "$kernel/modules" -name "$name.ko*" -exec cp -t "$root" {} +; done
}
