#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Run the named scripts of checks/, or all of them, and add up their results.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/../scripts/lib.sh"

logs=$top/build/test
mkdir -p "$logs"
cd "$top/tests/checks"
# The longest checks start first, so that no core is left idle at the end.
longest=(hotplug_debug uml cross_linux hotplug_subsystems emulated lint consumers hotplug_stock
	install_linux distance freestanding host)
[ $# != 0 ] || mapfile -t all < <(basename -s .sh "${longest[@]}" ./*.sh | awk '!seen[$0]++')
names=("$@" "${all[@]}")

# Progress goes straight to the terminal, on standard error. A check has no time limit: it runs
# whatever could hang through unless_hung.
run_one() {
	local log=$logs/$1.log start=$SECONDS
	"./$1.sh" >"$log" </dev/null || echo "not ok - $1.sh ended with status $?" >>"$log"
	grep -qE '^(not )?ok ' "$log" || echo "not ok - $1.sh ran no test" >>"$log"
	if grep -q '^not ok ' "$log"; then grep -vE '^(ok |1\.\.)' "$log" | tail -n 100; fi
	printf '%-14s %5d ok %3d not ok %5d s\n' "$1" "$(grep -c '^ok ' "$log")" \
		"$(grep -c '^not ok ' "$log")" $((SECONDS - start))
}

for name in "${names[@]}"; do
	while [ "$(jobs -rp | wc -l)" -ge "$(nproc)" ]; do wait -n || true; done
	run_one "$name" &
done
wait

results=$(for name in "${names[@]}"; do cat "$logs/$name.log"; done)
failed=$(grep -c '^not ok ' <<<"$results" || true)
echo "$(grep -c '^ok ' <<<"$results" || true) passed, $failed failed"
[ "$failed" = 0 ]
