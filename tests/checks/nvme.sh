#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The example keymix_nvme reads QEMU's NVMe disks, in a stock kernel, or with SOAK in each.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

# drive SLOT BLOCK-SIZE: the arguments for a controller with the disk.
drive() {
	drives+=(-drive "if=none,id=disk$1,format=raw,readonly=on,file=$root/disk" -device
		"nvme,bus=pci.0,addr=$1,serial=$1,drive=disk$1,logical_block_size=$2,physical_block_size=$2")
}

[ -n "${SOAK:-}" ] || stocks=("${stocks[0]}")
for version in "${stocks[@]}"; do
	kernel=$(scripts/fetch.sh stock "$version") root=$work/$version drives=()
	# The arguments are hotplug_stock.sh's, so that the two share one build.
	scripts/modules.sh "$version" "$root" C=1 CONFIG_KEYMIX_STRESS_TEST=m
	seq -f '%07g' 8192 >"$root/disk"
	drive 8 512
	drive 9 4096
	# QEMU 7.2 can crash if a driver maps a device while another thread uses one. The
	# kernel's own driver is built in, and would take the controllers.
	GUEST_THREADS=single GUEST_OPTION=initcall_blacklist=nvme_init \
		in_guest "Linux $version" "$kernel/vmlinuz" "$root" nvme.sh "${drives[@]}"
done
