#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Run a script as the only program of an emulated PC, and print its output.
#
#   guest.sh IMAGE ROOT SCRIPT [QEMU-ARGUMENT...]
#
# The folder ROOT, with busybox added, is the guest's file system, and ROOT.log
# gets the kernel's warnings. The PC has four CPUs. GUEST_PC picks the rest:
#
#   pci    the default. Two NUMA nodes, each with two CPUs and a GPU. Node 1 also has a
#          virtio NIC, which is connected to nothing
#   pcie   the same nodes with no devices; guest_pcie.sh adds those
#   flat   the same with no NUMA tables
#
# Under SOAK the guest has a file /soak. GUEST_THREADS=single runs all CPUs in one
# thread, and GUEST_OPTION goes on the kernel's command line.
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/lib.sh"

image=$1 root=$2 script=$3
shift 3
mkdir -p "$root"/{bin,dev,proc,sys,tmp}
cp "$(command -v busybox)" "$root/bin/busybox"
cp "$script" "$root/script"
[ -z "${SOAK:-}" ] || touch "$root/soak"
cp "$top/scripts/guest_init.sh" "$root/init"
(cd "$root" && find . | cpio --quiet --create --format=newc --owner=0:0) >"$root.cpio"

# The 10,000 network devices of a soak take half a gigabyte.
node_size=$((${SOAK:+256} + 256))
kind=${GUEST_PC:-pci} memory=$((2 * node_size))M
# QEMU writes NUMA tables for any PC that has a slot for memory.
[ "$kind" = flat ] || memory+=,slots=1,maxmem=2G
pc=(-m "$memory" -smp "4,sockets=2,cores=2")
[ "$kind" = pci ] || pc+=(-machine q35)
for node in 0 1; do
	[ "$kind" = flat ] || pc+=(-object "memory-backend-ram,id=ram$node,size=${node_size}M"
		-numa "node,nodeid=$node,memdev=ram$node,cpus=$((2 * node))-$((2 * node + 1))")
	[ "$kind" != pci ] ||
		pc+=(-device "pxb,id=bus$node,bus=pci.0,bus_nr=$((64 + 64 * node)),numa_node=$node"
			-device "secondary-vga,bus=bus$node,addr=1")
done
[ "$kind" != pci ] || pc+=(-netdev "user,id=nowhere,restrict=on"
	-device "virtio-net-pci,bus=bus1,addr=3,netdev=nowhere,romfile=")

# Without lpj, the kernel can spend seconds timing the delay loop of each CPU that it starts.
options=(console=ttyS0 loglevel=5 panic=-1 mitigations=off no_timer_check kunit.enable=1 maxcpus=1
	lpj=12000000 memhp_default_state=offline ${GUEST_OPTION:+"$GUEST_OPTION"})

# The second serial port carries the script's output, and last its exit status.
unless_hung qemu-system-x86_64 -accel "tcg,thread=${GUEST_THREADS:-multi}" -nodefaults -display none \
	-no-reboot "${pc[@]}" -serial "file:$root.log" -serial stdio \
	-kernel "$image" -initrd "$root.cpio" -append "${options[*]}" "$@" |
	sed -u -e 's/\r//g' -e "w $root.out" -e '/^exit status /d' || say "QEMU ended with status $?"
if [ "$(tail -n 1 "$root.out")" != "exit status 0" ]; then
	tail -n 40 "$root.log" >&2
	die "$(basename "$script") did not end well; the kernel's log is $root.log"
fi
