#!/bin/busybox sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# The first process of guest.sh's PC.

/bin/busybox --install -s /bin
mount -t devtmpfs none /dev
mount -t proc none /proc
mount -t sysfs none /sys
mount -t debugfs none /sys/kernel/debug
{
	sh -eu /script
	echo "exit status $?"
	# A change of the port's settings waits until all is sent.
	stty -F /dev/ttyS1 -echo
} >/dev/ttyS1 2>&1 </dev/null
reboot -f
