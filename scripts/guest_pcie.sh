# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# Build a PCIe tree for guest.sh's PC, as QEMU's arguments in the array pcie. The PC's own
# host bridge is pcie.0.

pcie=()

# host_bridge NAME BUS-NUMBER [NODE]
host_bridge() { pcie+=(-device "pxb-pcie,id=$1,bus=pcie.0,bus_nr=$2${3:+,numa_node=$3}"); }

# root_port NAME HOST-BRIDGE. Each port needs a chassis number of its own.
root_port() { pcie+=(-device "pcie-root-port,id=$1,bus=$2,chassis=${#pcie[@]}"); }

# switch PORT COUNT: its own ports are PORT.0, PORT.1 and so on.
switch() {
	local i
	pcie+=(-device "x3130-upstream,id=$1.up,bus=$1")
	for ((i = 0; i < $2; i++)); do
		pcie+=(-device "xio3130-downstream,id=$1.$i,bus=$1.up,chassis=${#pcie[@]}")
	done
}

gpu() { pcie+=(-device "secondary-vga,bus=$1"); }

# nic PORT[,OPTION...]: it is connected to nothing.
nic() {
	local id=nowhere${#pcie[@]}
	pcie+=(-netdev "user,id=$id,restrict=on" -device "virtio-net-pci,netdev=$id,romfile=,bus=$1")
}

# drive PORT: an NVMe controller that can have two virtual functions.
drive() {
	local id=drive${#pcie[@]} sriov=sriov_max_vfs=2,sriov_vq_flexible=4,sriov_vi_flexible=2
	pcie+=(-device "nvme-subsys,id=$id" -device "nvme,bus=$1,serial=$id,subsys=$id,$sriov")
}
