# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# Distances on the PCs that checks/distance.sh describes. That compares each survey with hwloc.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

# survey NAME: what hwloc and the registry say, on the third serial port.
survey() {
	{
		echo "survey $1"
		lstopo-no-graphics --whole-io --of xml
		cat /sys/kernel/debug/keymix_ranks
		cd $folders || exit
		stat -c 'link %N' ./*/device
		grep . cpu:*/ranked/gpu gpu:*/ranked/* net:*/ranked/gpu | sed 's/^/ranked /'
	} >/dev/ttyS2
}

net() { echo "$folders/net:$(cat "/sys/class/net/$1/ifindex")"; }

# lies NETDEV NODE GPUS
lies() {
	local folder
	folder=$(net "$1")
	holds "$folder/node" "$2"
	holds "$folder/nearest/gpu" "${3%% *}"
	holds "$folder/ranked/gpu" "$3"
}

is_unanswered() {
	if cat "$1" 2>/tmp/complaint; then return 1; fi
	grep -q 'No such device$' /tmp/complaint
}

each_gets_its_neighbour() {
	lies eth0 -1 "gpu:0 gpu:1 gpu:2"
	lies eth1 -1 "gpu:1 gpu:0 gpu:2"
	holds "$folders/$(cat $folders/gpu:1/nearest/nvme)/ranked/gpu" "gpu:1 gpu:0 gpu:2"
	holds $folders/gpu:0/nearest/net net:2
	holds $folders/gpu:1/nearest/net net:3
	holds $folders/gpu:2/ranked/net "net:2 net:3"
}

no_nic_is_better_than_lo() {
	rmmod virtio_net
	is_unanswered $folders/gpu:0/nearest/net
	holds $folders/gpu:0/ranked/net ""
}

hotplug() {
	echo 0 >"$folders/nvme:0/device/device/sriov_drivers_autoprobe"
	echo 2 >"$folders/nvme:0/device/device/sriov_numvfs"
	# The upstream port of gpu:1's switch, with all that is below it.
	echo 1 >"$(realpath $folders/gpu:1/device)/../../remove"
	survey "after an unplug, with virtual functions"
	rescan
	survey "after a rescan"
}

stack_lies_on_its_lower_devices() {
	ip link add bond type bond
	ip link add link eth3 name vlan type vlan id 5
	lies vlan 1 "gpu:4 gpu:3 gpu:0 gpu:1 gpu:2"
	ip link delete vlan
	ip link set eth3 master bond
	ip link add link bond name vlan type vlan id 5
	lies bond 1 "gpu:4 gpu:3 gpu:0 gpu:1 gpu:2"
	lies vlan 1 "gpu:4 gpu:3 gpu:0 gpu:1 gpu:2"
}

stack_is_as_far_as_its_farthest() {
	ip link set eth1 master bond
	lies vlan -1 "gpu:0 gpu:1 gpu:2 gpu:3 gpu:4"
	holds $folders/gpu:4/ranked/net "net:5 net:6 net:2 net:3 net:4 net:7 net:9"
	ip link set eth3 nomaster
	lies vlan 0 "gpu:1 gpu:0 gpu:2 gpu:3 gpu:4"
	rmmod keymix_ranks keymix_places
	load keymix_places keymix_ranks
	lies vlan 0 "gpu:1 gpu:0 gpu:2 gpu:3 gpu:4"
	ip link set eth1 nomaster
	holds $folders/gpu:4/ranked/net "net:5 net:6 net:2 net:3 net:4"
}

bridge_ignores_its_virtual_ports() {
	ip link add bridge type bridge
	ip link add type veth
	ip link set veth0 master bridge
	holds $folders/gpu:4/ranked/net "net:5 net:6 net:2 net:3 net:4"
	ip link set eth3 master bridge
	lies bridge 1 "gpu:4 gpu:3 gpu:0 gpu:1 gpu:2"
	ip link delete bridge
}

container_gets_no_answer_for_the_hosts_interfaces() {
	local file
	for file in net:2/node net:2/nearest/gpu net:2/ranked/gpu gpu:0/nearest/net; do
		if unshare -n cat $folders/$file 2>/dev/null; then return 1; fi
	done
	same "$(unshare -n cat $folders/gpu:4/nearest/cpu)" cpu:2
}

ranking_may_be_longer_than_a_page() {
	rmmod keymix_ranks
	insmod /keymix_ranks.ko engines=250
	holds $folders/cpu:0/nearest/engine engine:1000000000
	same "$(cat $folders/cpu:0/ranked/engine)" "$(seq 1000000000 1000000249 | sed 's/^/engine:/' | xargs)"
}

# The kernel finds the host bridges in any order, so give the NICs their numbers by address.
modprobe -a virtio_pci nvme
echo 0 >/sys/bus/virtio/drivers_autoprobe
modprobe virtio_net
for nic in /sys/bus/pci/devices/*/virtio*; do echo "${nic##*/}" >/sys/bus/virtio/drivers_probe; done
echo 1 >/sys/bus/virtio/drivers_autoprobe

load keymix keymix_places keymix_ranks
check "hwloc and the registry are surveyed" survey "at boot"
if [ -e /sys/devices/system/node/node1 ]; then
	modprobe -a 8021q bridge veth
	modprobe bonding max_bonds=0
	check "a bond and a VLAN lie where their lower devices do" stack_lies_on_its_lower_devices
	check "they follow those, and are as far as the farthest" stack_is_as_far_as_its_farthest
	check "a bridge's virtual ports do not count" bridge_ignores_its_virtual_ports
	check "another network namespace gets no answer about the host's interfaces" \
		container_gets_no_answer_for_the_hosts_interfaces
	check "devices go and come" hotplug
else
	check "with no NUMA tables, each device gets its neighbour" each_gets_its_neighbour
	check "devices go and come" hotplug
	check "a ranking may be longer than a page" ranking_may_be_longer_than_a_page
	check "lo is not the nearest, even if it is the only one" no_nic_is_better_than_lo
fi
