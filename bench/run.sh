#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Print the results of the kernel's races, the given host programs' and the emulated cores'.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/../scripts/lib.sh"

version=${KSRC:+own}
kernel=$("$top/scripts/kernel.sh" "${version:-6.12}" bench)
log=$top/build/bench/kernel.log

say "racing in the kernel"
boot_uml 900 "$kernel" "$log"
grep -qx 'keymix bench: status 0' "$log" || die "the kernel's races failed; see $log"
grep '^kernel: ' "$log"

for program in "$@"; do
	say "racing on the host: $(basename "$program")"
	"$program"
done

say "counting instructions on emulated cores"
make -s -C "$top" bench-mcu
