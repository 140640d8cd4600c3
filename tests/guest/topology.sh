# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# Numbers, names and distances, on the PC that checks/topology.sh describes.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

of_kind() { sed -n "s/^\($1:[0-9]* [^ ]*\).*/\1/p" $places | tr '\n' ' '; }
refuses() { ! echo "$1" 2>/dev/null >/sys/module/keymix_demo/parameters/ask; }

numbered_by_address() {
	same "$(of_kind gpu)" "gpu:0 0000:00:0a.0 gpu:1 0000:41:01.0 gpu:2 0000:81:01.0 "
	same "$(of_kind accel)" "accel:0 0000:81:02.0 "
}

found_by_address() {
	for name in 0000:00:0a.0 00000000:00:0A.0 "$(printf ' 00:0a.0\r')"; do
		answers "$name" "gpu:0 (0000:00:0a.0, node -1), nearest GPU gpu:0"
	done
	refuses 0000:00:0a.1
	refuses gpu:3
}

nearest_shares_the_node() {
	answers cpu:1 "cpu:1 (cpu1, node 0), nearest GPU gpu:1"
	answers cpu:2 "cpu:2 (cpu2, node 1), nearest GPU gpu:2"
	answers accel:0 "accel:0 (0000:81:02.0, node 1), nearest GPU gpu:2"
	answers eth0 "net:2 (eth0, node 1), nearest GPU gpu:2"
}

set_dimm() {
	for state in /sys/devices/system/node/node2/memory[0-9]*/state; do echo "$1" >"$state"; done
}

node_follows_its_memory() {
	refuses node:2
	set_dimm online_movable
	# Node 1 is at 15, and node 0 at 40.
	answers node:2 "node:2 (no device, node 2), nearest GPU gpu:2"
	set_dimm offline
	refuses node:2
}

numbers_are_kept_and_reused() {
	unplug 0000:41:01.0
	same "$(of_kind gpu)" "gpu:0 0000:00:0a.0 gpu:2 0000:81:01.0 "
	answers cpu:1 "cpu:1 (cpu1, node 0), nearest GPU gpu:2"
	unplug 0000:00:0a.0
	echo 1 >/sys/class/pci_bus/0000:41/rescan
	same "$(of_kind gpu)" "gpu:0 0000:41:01.0 gpu:2 0000:81:01.0 "
}

name_follows_a_rename() {
	ip link set eth0 name uplink
	answers uplink "net:2 (uplink, node 1), nearest GPU gpu:2"
	refuses eth0
	ip link set uplink name "$(printf 'a\033[2J\\b')"
	same "$(of_kind net)" 'net:1 lo net:2 a\033[2J\134b '
}

thousands_are_listed() {
	insmod /dummy.ko* numdummies=2000
	same "$(grep -c '^net:' $places)" 2002
	answers dummy1999 "net:2002 (dummy1999, node -1), nearest GPU gpu:0"
}

mkdir -p "/lib/modules/$(uname -r)"
cp /*.ko* "/lib/modules/$(uname -r)"
depmod
modprobe -a virtio_pci virtio_net
set_dimm offline 2>/dev/null || true
load keymix keymix_places keymix_demo

check "PCI devices are numbered in address order" numbered_by_address
check "an address is found as sysfs, lspci or nvidia-smi writes it" found_by_address
check "the nearest GPU to a CPU, an accelerator or a NIC is on its node" nearest_shares_the_node
check "a node comes and goes with its memory, and distance picks its GPU" node_follows_its_memory
check "a GPU keeps its number, and a new one takes the lowest free" numbers_are_kept_and_reused
check "a rename is followed, and debugfs prints any name as text" name_follows_a_rename
check "2,000 network devices are all listed" thousands_are_listed
