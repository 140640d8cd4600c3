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
cat /sys/module/keymix_demo/parameters/distances

ask /device:GPU:0
ask 87:00.0
ask eth0
nic=/sys/kernel/keymix/places/net:$(cat /sys/class/net/eth1/ifindex)
echo "eth1's GPUs: cat $nic/ranked/gpu: $(cat "$nic/ranked/gpu")"
echo "Unplug gpu:1, and ask again"
echo 1 >/sys/kernel/keymix/places/gpu:1/device/remove
ask eth0

rmmod keymix_demo keymix_example keymix_places keymix
dmesg | sed -n 's/.*keymix_demo: /shared: /p'
