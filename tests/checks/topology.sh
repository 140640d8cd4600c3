#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A stock kernel on a PC with more in it: two consoles, a GPU on no node, an
# accelerator on node 1, and a third node that has only a DIMM. SOAK adds the newest kernel.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

has_no_timer() {
	nm --undefined-only "$1" >"$work/imports"
	! grep -E 'timer|delayed_work|kthread' "$work/imports"
}

versions=("${stocks[0]}")
[[ -z ${SOAK:-} || ${#stocks[@]} = 1 ]] || versions+=("${stocks[-1]}")
for version in "${versions[@]}"; do
	kernel=$(scripts/fetch.sh stock "$version")
	scripts/modules.sh "$version" "$work/$version" C=1 CONFIG_KEYMIX_STRESS_TEST=m
	scripts/guest_modules.sh "$kernel/modules" "$work/$version" dummy virtio_pci virtio_net 8021q
	in_guest "Linux $version" "$kernel/vmlinuz" "$work/$version" topology.sh \
		-device cirrus-vga,bus=pci.0,addr=9,romfile= -device secondary-vga,bus=pci.0,addr=a \
		-device virtio-vga,bus=pci.0,addr=8,romfile= -blockdev null-co,node-name=none \
		-device virtio-blk-pci,bus=bus1,addr=2,drive=none,class=0x1200 \
		-numa node,nodeid=2 -numa dist,src=0,dst=1,val=20 \
		-numa dist,src=0,dst=2,val=40 -numa dist,src=1,dst=2,val=15 \
		-object memory-backend-ram,id=dimm,size=128M -device pc-dimm,memdev=dimm,node=2
	check "Linux $version: the registry has no timer to wake an idle machine" \
		has_no_timer "$work/$version/keymix_places.ko"
done
