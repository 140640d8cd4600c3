# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# Numbers, names and distances, on the PC that checks/topology.sh describes.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

# The parameter takes the text, or else the write fails with ENODEV.
refuses() {
	if echo "$1" 2>/tmp/complaint >/sys/module/keymix_demo/parameters/ask; then return 1; fi
	grep -q 'No such device$' /tmp/complaint
}

numbered_by_address() {
	has_places gpu "gpu:0 0000:00:0a.0 gpu:1 0000:41:01.0 gpu:2 0000:81:01.0"
	has_places accel "accel:0 0000:81:02.0"
}

found_by_address() {
	for name in 0000:00:0a.0 00000000:00:0A.0 "$(printf ' 00:0a.0\r')"; do
		answers "$name" "gpu:0 (0000:00:0a.0, node -1), nearest GPU gpu:0"
	done
	refuses 0000:00:0a.1
	refuses gpu:3
	answers gpu:0000:81:01.0 "gpu:2 (0000:81:01.0, node 1), nearest GPU gpu:2"
	answers net:eth0 "net:2 (eth0, node 1), nearest GPU gpu:2"
}

nearest_shares_the_node() {
	answers cpu:1 "cpu:1 (cpu1, node 0), nearest GPU gpu:1"
	answers cpu:2 "cpu:2 (cpu2, node 1), nearest GPU gpu:2"
	answers accel:0 "accel:0 (0000:81:02.0, node 1), nearest GPU gpu:2"
	answers eth0 "net:2 (eth0, node 1), nearest GPU gpu:2"
}

sysfs_is_open_to_anyone() {
	local read
	read=$(nsenter -S 1000 -G 1000 cat $folders/net:2/node $folders/net:2/nearest/* | xargs)
	same "$read" "1 accel:0 cpu:2 gpu:2 node:1 uart:0"
	[ ! -e $folders/node:0/device ]
}

# The kernel logs that the firmware has a bug, and taints itself.
set_node() { echo "$2" >"/sys/bus/pci/devices/$1/numa_node"; }

changed_node_counts_at_once() {
	set_node 0000:41:01.0 1
	holds $folders/gpu:1/node 1
	holds $folders/cpu:3/nearest/gpu gpu:1
	set_node 0000:41:01.0 0
	holds $folders/cpu:3/nearest/gpu gpu:2
	# The function of the NIC, which is the grandparent of eth0. It still shares a bridge with gpu:2.
	set_node 0000:81:03.0 0
	holds $folders/net:2/node 0
	holds $folders/net:2/nearest/cpu cpu:0
	holds $folders/net:2/nearest/gpu gpu:2
	set_node 0000:81:03.0 1
}

heard() { grep -x "$1" /tmp/uevents >/dev/null; }

change_sends_a_uevent() {
	local serial
	# shellcheck disable=SC2016
	uevent sh -c 'echo $ACTION $SUBSYSTEM $KEYMIX_PLACE $KEYMIX_NODE $KEYMIX_SERIAL' >/tmp/uevents &
	eventually sh -c 'echo change >/sys/class/net/lo/uevent; grep net /tmp/uevents'
	read -r serial <$folders/accel:0/serial
	# This is what "udevadm trigger" does.
	set_node 0000:81:02.0 0
	echo change >/sys/bus/keymix/devices/accel:0/uevent
	eventually heard "change keymix accel:0 0 $serial"
	ip link add link eth0 name eth0.5 type vlan id 5
	eventually heard "change keymix net:3 1 [0-9]*"
	ip link delete eth0.5
	unplug 0000:81:02.0
	eventually heard "remove keymix accel:0 0 $serial"
	[ ! -e $folders/net:2/nearest/accel ]
	echo 1 >/sys/class/pci_bus/0000:81/rescan
	read -r serial <$folders/accel:0/serial
	eventually heard "add keymix accel:0 1 $serial"
	holds $folders/net:2/nearest/accel accel:0
	kill $!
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
	has_places gpu "gpu:0 0000:00:0a.0 gpu:2 0000:81:01.0"
	answers cpu:1 "cpu:1 (cpu1, node 0), nearest GPU gpu:2"
	unplug 0000:00:0a.0
	echo 1 >/sys/class/pci_bus/0000:41/rescan
	has_places gpu "gpu:0 0000:41:01.0 gpu:2 0000:81:01.0"
}

name_follows_a_rename() {
	ip link set eth0 name uplink
	answers uplink "net:2 (uplink, node 1), nearest GPU gpu:2"
	refuses eth0
	ip link set uplink name "$(printf 'a\033[2J\\b')"
	grep -xF 'net:2 a\033[2J\134b node=1' $places >/dev/null
}

centiseconds() { cut -d' ' -f1 /proc/uptime | tr -d .; }

many_are_listed() {
	local start
	rmmod keymix_demo keymix_places
	modprobe dummy "numdummies=$netdevs"
	start=$(centiseconds)
	load keymix_places
	echo "# the registry loaded in $((($(centiseconds) - start) * 10)) ms with $netdevs network devices"
	load keymix_demo
	same "$(grep -c '^net:' $places)" $((netdevs + 2))
	answers "dummy$((netdevs - 1))" \
		"net:$((netdevs + 3)) (dummy$((netdevs - 1)), node -1), nearest GPU gpu:0"
	holds "$folders/net:$((netdevs + 3))/nearest/gpu" gpu:0
	holds $folders/gpu:0/ranked/net net:2
}

netdevs=200
[ ! -e /soak ] || netdevs=10000
modprobe -a virtio_pci virtio_net 8021q
load keymix keymix_places keymix_demo

check "PCI devices are numbered in address order, without the consoles" numbered_by_address
check "an address is found as sysfs, lspci or nvidia-smi writes it" found_by_address
check "the nearest GPU to a CPU, an accelerator or a NIC is on its node" nearest_shares_the_node
check "a user who is not root reads a NIC's nearest places in sysfs" sysfs_is_open_to_anyone
check "a node comes and goes with its memory, and distance picks its GPU" node_follows_its_memory
check "a node that is set through sysfs counts at once" changed_node_counts_at_once
check "each change sends a uevent, and a script can have one sent again" change_sends_a_uevent
check "a GPU keeps its number, and a new one takes the lowest free" numbers_are_kept_and_reused
check "a rename is followed, and debugfs prints any name as text" name_follows_a_rename
check "$netdevs network devices are all listed" many_are_listed
