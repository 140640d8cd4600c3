#!/bin/busybox sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# The first process of guest.sh's PC.

/bin/busybox --install -s /bin
mount -t devtmpfs none /dev
mount -t proc none /proc
mount -t sysfs none /sys
mount -t debugfs none /sys/kernel/debug

# QEMU 7.2 can crash if the memory map changes while another CPU touches a device.
# So the PC boots on one CPU, and its GPUs are unmapped (PCI_COMMAND = 0) before
# the others start: a rescan then leaves the map as it is.
for gpu in /sys/bus/pci/devices/*; do
	read -r class <"$gpu/class"
	[ $((class >> 16)) != 3 ] ||
		dd if=/dev/zero of="$gpu/config" bs=2 seek=2 count=1 conv=notrunc status=none
done
for cpu in 1 2 3; do echo 1 >/sys/devices/system/cpu/cpu$cpu/online; done

{
	sh -eu /script
	echo "exit status $?"
	# A change of the port's settings waits until all is sent.
	stty -F /dev/ttyS1 -echo
} >/dev/ttyS1 2>&1 </dev/null
reboot -f
