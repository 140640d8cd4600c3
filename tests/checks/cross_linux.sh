#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The registry is built into an arm64 kernel, which boots on QEMU's virt board. Under SOAK the
# modules also build at W=1 for 32-bit arm, and with every optional part left out.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

# Four nodes in a row, with a CPU each.
board=(qemu-system-aarch64 -cpu cortex-a53 -smp "4,sockets=4" -m 256M -nodefaults -display none
	-device secondary-vga)
for node in 0 1 2 3; do
	board+=(-object "memory-backend-ram,id=ram$node,size=64M" -numa "node,memdev=ram$node,cpus=$node")
	for ((other = 0; other < node; other++)); do
		board+=(-numa "dist,src=$other,dst=$node,val=$((10 + 10 * (node - other)))")
	done
done

kernel=$(scripts/kernel.sh "${sources[-1]}" arm64 Image)
"${board[@]}" -M "virt,dumpdtb=$work/virt.dtb" 2>"$work/dump.log"
dtc -q -O dts "$work/virt.dtb" | cat - tests/guest/board.dtsi | dtc -q -O dtb -o "$work/board.dtb"
unless_hung "${board[@]}" -M virt -dtb "$work/board.dtb" -no-reboot -serial stdio \
	-kernel "$kernel/arch/arm64/boot/Image" \
	-append 'console=ttyAMA0 panic=-1 kunit.enable=1 kunit_shutdown=poweroff' |
	tr -d '\r' >"$work/arm64.log"
kunit_results arm64 "$work/arm64.log" tests/guest/*_test.c
check "arm64: the kernel warns of nothing" log_is_clean "$work/arm64.log"

# With vmlinux.o, modpost refuses a symbol that the kernel does not export.
builds() {
	local kernel module
	kernel=$(scripts/kernel.sh "$1" "$2" W=1 vmlinux_o modules)
	for module in keymix places/keymix_places; do
		readelf -h "$kernel/lib/keymix/kmod/$module.ko" | grep "Machine: *$3"
	done
}

if [ -n "${SOAK:-}" ]; then
	check "the modules build for 32-bit arm" builds "${sources[0]}" arm ARM
	check "the modules build without PCI, NET, NUMA, SMP, SYSFS and DEBUG_FS" \
		builds "${sources[-1]}" bare 'Intel 80386'
fi
