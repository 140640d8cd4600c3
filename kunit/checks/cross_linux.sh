#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The modules compile at W=1 for other machines, and with every optional part left out.
# shellcheck source=kunit/linux.sh
. "$(dirname "$0")/../linux.sh"

# A 32-bit kernel has no 64-bit division to link with.
compiles() {
	local kernel
	kernel=$(scripts/kernel.sh "$1" "$2" W=1 lib/keymix/)
	readelf -sW "$kernel"/lib/keymix/kmod/{keymix,places/keymix_places}.o >"$work/$2.symbols"
	if grep -E 'UND __(aeabi_u?ldivmod|u?(div|mod)di3)' "$work/$2.symbols"; then false; fi
}

check "the modules compile for arm64" compiles "${sources[-1]}" arm64
check "the modules compile for 32-bit arm" compiles "${sources[0]}" arm
check "the modules compile without PCI, NET, NUMA, SMP and DEBUG_FS" compiles "${sources[-1]}" bare
