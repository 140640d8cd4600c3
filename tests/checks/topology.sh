#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# A stock kernel on a PC with more in it: a GPU on no node, an accelerator and a
# NIC on node 1, and a third node that has only a DIMM.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

kernel=$(scripts/fetch.sh stock "${stocks[0]}")
scripts/modules.sh "${stocks[0]}" "$work/root" C=1
add_stock_modules "$kernel" "$work/root" dummy virtio{,_ring,_pci*,_net} {,net_}failover dimlib

in_guest "Linux ${stocks[0]}" "$kernel/vmlinuz" "$work/root" topology.sh \
	-device secondary-vga,bus=pci.0,addr=a \
	-blockdev null-co,node-name=none \
	-device virtio-blk-pci,bus=bus1,addr=2,drive=none,class=0x1200 \
	-device virtio-net-pci,bus=bus1,addr=3,romfile= \
	-numa node,nodeid=2 -numa dist,src=0,dst=1,val=20 \
	-numa dist,src=0,dst=2,val=40 -numa dist,src=1,dst=2,val=15 \
	-object memory-backend-ram,id=dimm,size=128M -device pc-dimm,memdev=dimm,node=2
