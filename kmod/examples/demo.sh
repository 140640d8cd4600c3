# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# What "make demo" does inside the emulated PC.

ask() {
	echo "$1" >/sys/module/keymix_demo/parameters/ask
	printf '  %-14s %s\n' "$1" "$(cat /sys/module/keymix_demo/parameters/ask)"
}

modprobe -a virtio_pci virtio_net
echo "Linux $(uname -r): insmod keymix, keymix_places, keymix_example and keymix_demo"
for module in keymix keymix_places keymix_example keymix_demo; do insmod "/$module.ko"; done
awk '{ printf "  %-26s%s", $0, NR % 3 ? "" : "\n" } END { if (NR % 3) print "" }' \
	/sys/kernel/debug/keymix/places

ask /device:GPU:0
ask 81:01.0
ask cpu:3
nic=/sys/kernel/keymix/places/net:$(cat /sys/class/net/eth0/ifindex)
echo "Which GPU is nearest to eth0? cat $nic/nearest/gpu: $(cat "$nic/nearest/gpu")"
echo "Unplug 0000:81:01.0, and ask again"
echo 1 >/sys/bus/pci/devices/0000:81:01.0/remove
ask cpu:3

rmmod keymix_demo keymix_example keymix_places keymix
dmesg | sed -n 's/.*keymix_demo: /shared: /p'
