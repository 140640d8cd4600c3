# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# The driver of docs/drivers.md, installed beside keymix.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

finds_its_gpu() {
	modprobe hello where=cpu:3
	logged 'hello: nearest GPU is gpu:1, at 0000:81:01.0'
	rmmod hello keymix_places keymix
}

check "modprobe loads the guide's driver with both modules, and it finds its GPU" finds_its_gpu
