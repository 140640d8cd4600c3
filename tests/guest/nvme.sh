# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# The example keymix_nvme, on two controllers whose disks are copies of /disk.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

files=/sys/kernel/debug/keymix_nvme_0000:00

# reads SLOT BLOCK-SIZE
reads() { dd if=/disk bs="$2" skip=5 count=$((4096 / $2)) status=none | cmp - "$files:$1.0"; }

load keymix
insmod /keymix_nvme.ko first_block=5
check "it reads eight blocks of 512 bytes, twice round its ring" reads 08 512
check "it reads one block of 4,096 bytes" reads 09 4096
rmmod keymix_nvme

reports_the_error() {
	insmod /keymix_nvme.ko first_block=1000000
	logged 'keymix_nvme.*a command failed: phase=1 code=128 code_type=0'
	[ ! -e "$files:08.0" ]
}
check "a block past the end gives the controller's error, and no data" reports_the_error
