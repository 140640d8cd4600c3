#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Every ranking and every distance, against the tree that hwloc finds in the same guest.
# SOAK adds the newest kernel.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"
# shellcheck source=scripts/guest_pcie.sh
. scripts/guest_pcie.sh

# One host bridge has two switches, each with a GPU, a NIC and a drive. Another has a GPU.
flat_pc() {
	for side in left right; do
		root_port $side pcie.0
		switch $side 3
		gpu $side.0
		nic $side.1
		drive $side.2
	done
	host_bridge other 64
	root_port alone other
	gpu alone
}

# Node 0 has switches three deep, and a second host bridge. Node 1 has a switch, and a card
# with two NICs. The chipset is on no node.
numa_pc() {
	host_bridge host0 32 0
	root_port deep host0
	switch deep 3
	gpu deep.0
	nic deep.1
	switch deep.2 3
	gpu deep.2.0
	nic deep.2.1
	switch deep.2.2 1
	nic deep.2.2.0
	host_bridge second 96 0
	root_port alone second
	gpu alone
	root_port disk second
	drive disk

	host_bridge host1 128 1
	root_port direct host1
	gpu direct
	root_port far host1
	switch far 2
	gpu far.0
	nic far.1,addr=0.0,multifunction=on
	nic far.1,addr=0.1
}

versions=("${stocks[0]}")
[[ -z ${SOAK:-} || ${#stocks[@]} = 1 ]] || versions+=("${stocks[-1]}")
for version in "${versions[@]}"; do
	kernel=$(scripts/fetch.sh stock "$version")
	root=$work/$version
	scripts/modules.sh "$version" "$root" C=1 CONFIG_KEYMIX_STRESS_TEST=m
	scripts/guest_modules.sh "$kernel/modules" "$root" virtio_pci virtio_net nvme 8021q bonding bridge veth
	lstopo=$(command -v lstopo-no-graphics)
	install -D -t "$root/bin" "$lstopo"
	ldd "$lstopo" | grep -o '/\S*' | xargs cp --parents -t "$root"

	for pc in flat numa; do
		pcie=()
		${pc}_pc
		surveys=$work/$version-$pc.txt
		# With no driver for the ports, ACPI has fewer interrupts to route.
		GUEST_PC=${pc/numa/pcie} GUEST_THREADS=single GUEST_OPTION=pcie_ports=compat \
			in_guest "Linux $version, $pc" "$kernel/vmlinuz" "$root" distance.sh \
			-serial "file:$surveys" "${pcie[@]}"
		tap "Linux $version, $pc" python3 tests/guest/compare_with_hwloc.py "$surveys"
	done
done
