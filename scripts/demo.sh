#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Run the same code in a stock kernel and in firmware, and compare what they print.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

version=${stocks[0]}
kernel=$("$top/scripts/fetch.sh" stock "$version")
say "building the modules and the firmware, and booting Linux in QEMU"
out=$top/build/demo
"$top/scripts/modules.sh" "$version" "$out/root"
"$top/scripts/guest_modules.sh" "$kernel/modules" "$out/root" virtio_pci virtio_net

"$top/scripts/guest.sh" "$kernel/vmlinuz" "$out/root" "$top/kmod/examples/demo.sh" |
	tee "$out/guest.txt" | grep -v '^shared: '
sed -n 's/^shared: //p' "$out/guest.txt" >"$out/linux.txt"
make -s -C "$top" firmware-demo TARGET=cortex-m4 >"$out/firmware.txt"

echo "Linux on x86-64 and firmware on a Cortex-M4, from one source (= both, < Linux, > firmware)"
diff --unchanged-line-format='= %L' --old-line-format='< %L' --new-line-format='> %L' \
	"$out/linux.txt" "$out/firmware.txt" || die "the kernel and the firmware differ"
[ -s "$out/linux.txt" ] || die "neither side printed anything"
echo "All $(wc -l <"$out/linux.txt") lines agree."
