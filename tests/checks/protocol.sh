#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# spin checks the map's protocol, and that its barriers are needed: some, or with SOAK each.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

cd "$work"
# search FLAG...
search() {
	spin -a "$@" "$top/tests/host/protocol.pml"
	gcc -w -DSAFETY -DNOFAIR pan.c -o pan
	./pan -n -w10 | tee pan.log
}

holds() {
	search "-DUPDATES=$((${SOAK:+1} + 4))" "$@"
	grep -q 'errors: 0$' pan.log
	! grep -E 'not completed|too small|out of memory' pan.log
}

breaks() {
	search "$@"
	grep -q 'assertion violated' pan.log
}

check "no order of accesses gives a wrong answer" holds
check "none does with wide values" holds -DWIDE
check "none does on a 64-bit target" holds -DWORD64
check "none does with both" holds -DWIDE -DWORD64
for part in R2 R4 ${SOAK:+R1 W1 W2 W3 W4 W4_AGAIN W5 RAISE_ON_REMOVAL RAISE_ON_CLEAR}; do
	check "without $part one does" breaks "-DNO_$part"
done
check "without R3 one does on a 64-bit target" breaks -DNO_R3 -DWORD64
check "without the spare entry one does" breaks -DNO_SPARE -DWIDE
