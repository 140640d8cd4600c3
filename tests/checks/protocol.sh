#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# spin checks the map's protocol, and that each of its barriers is needed.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

cd "$work"
# search OPTIMIZATION FLAG...
search() {
	spin -a "${@:2}" "$top/tests/host/protocol.pml"
	gcc -w "$1" -DSAFETY -DNOFAIR pan.c -o pan
	./pan -E -n -w26 | tee pan.log
}

holds() {
	search -O1 "$@"
	grep -q 'errors: 0$' pan.log
	! grep -E 'not completed|too small|out of memory' pan.log
}

breaks() {
	search -O0 "$@"
	grep -q 'assertion violated' pan.log
}

check "no interleaving gives a wrong answer" holds
check "none does where a value is replaced in one store" holds -DONE_WORD
check "none does with bare keys" holds -DBARE
check "none does with both" holds -DBARE -DONE_WORD
for part in R1 R2 R3 W1 W3 W4 SECOND_PUBLISH REMOVAL_PUBLISH; do
	check "without $part one does" breaks "-DNO_$part"
done
check "without W2 one does" breaks -DNO_W2 -DONE_WORD
