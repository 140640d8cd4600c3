#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The modules build at W=1 for other machines, and with every optional part left out.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

# With vmlinux.o, modpost refuses a symbol that the kernel does not export.
builds() {
	local kernel module
	kernel=$(scripts/kernel.sh "$1" "$2" W=1 vmlinux_o modules)
	for module in keymix places/keymix_places; do
		readelf -h "$kernel/lib/keymix/kmod/$module.ko" | grep "Machine: *$3"
	done
}

check "the modules build for arm64" builds "${sources[-1]}" arm64 AArch64
check "the modules build for 32-bit arm" builds "${sources[0]}" arm ARM
check "the modules build without PCI, NET, NUMA, SMP and DEBUG_FS" \
	builds "${sources[-1]}" bare 'Intel 80386'
