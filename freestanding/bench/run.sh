#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Print the results of the kernel's races, the given host programs' and the emulated cores'.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/../../scripts/lib.sh"

version=${KSRC:+own}
kernel=$("$top/scripts/kernel.sh" "${version:-6.12}" bench)
log=$top/build/bench/kernel.log

say "racing in the kernel"
# UML ends by signalling its whole process group, so it gets one of its own.
timeout 900 setsid --wait "$kernel/linux" mem=1G "uml_dir=$top/build/bench" </dev/null 2>&1 |
	tr -d '\r' >"$log" || true
grep -qx 'keymix bench: status 0' "$log" || die "the kernel's races failed; see $log"
grep '^kernel-' "$log"

for program in "$@"; do
	say "racing on the host: $(basename "$program")"
	"$program"
done

say "counting instructions on emulated cores"
make -s -C "$top" bench-mcu
