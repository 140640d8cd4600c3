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

# Node 0 has a GPU. Node 1 has two switches, each with a GPU and a NIC.
# shellcheck source=scripts/guest_pcie.sh
. "$top/scripts/guest_pcie.sh"
host_bridge host0 64 0
root_port port0 host0
gpu port0
host_bridge host1 128 1
for side in left right; do
	root_port "$side" host1
	switch "$side" 2
	gpu "$side.0"
	nic "$side.1"
done

GUEST_PC=pcie "$top/scripts/guest.sh" "$kernel/vmlinuz" "$out/root" \
	"$top/kmod/examples/demo.sh" "${pcie[@]}" |
	tee "$out/guest.txt" | grep -v '^shared: '
sed -n 's/^shared: //p' "$out/guest.txt" >"$out/linux.txt"
make -s -C "$top" firmware-demo TARGET=cortex-m4 >"$out/firmware.txt"

echo "Linux on x86-64 and firmware on a Cortex-M4, from one source (= both, < Linux, > firmware)"
diff --unchanged-line-format='= %L' --old-line-format='< %L' --new-line-format='> %L' \
	"$out/linux.txt" "$out/firmware.txt" || die "the kernel and the firmware differ"
[ -s "$out/linux.txt" ] || die "neither side printed anything"
echo "All $(wc -l <"$out/linux.txt") lines agree."
