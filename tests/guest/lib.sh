# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# What the guests' scripts share. A process costs much there, so it favours built-ins.

places=/sys/kernel/debug/keymix/places
tests=0
trap 'echo "1..$tests"' EXIT

# check NAME COMMAND...: one test. A function runs with errexit on.
check() {
	local name="$1"
	shift
	tests=$((tests + 1))
	set +e
	(set -e; "$@")
	# shellcheck disable=SC2181
	if [ $? = 0 ]; then echo "ok - $name"; else echo "not ok - $name"; fi
	set -e
}

same() { [ "$1" = "$2" ] || { printf '%s\n' "$1" "is not" "$2" | sed 's/^/# /'; return 1; }; }

load() { for module; do insmod /"$module".ko*; done; }
set_cpu() { echo "$2" >"/sys/devices/system/cpu/cpu$1/online"; }
unplug() { echo 1 >"/sys/bus/pci/devices/$1/remove"; }
rescan() { echo 1 >/sys/bus/pci/rescan; }

# answers QUESTION ANSWER: what keymix_demo says of a place or a name.
answers() {
	echo "$1" >/sys/module/keymix_demo/parameters/ask
	read -r answer </sys/module/keymix_demo/parameters/ask
	same "$answer" "$2"
}

# What debugfs must list, in any order and with no numbers for the GPUs. The
# stress test's own queues are left out.
sysfs_places() {
	local path value
	for path in /sys/devices/system/node/node[01]/cpu[0-9]; do
		value=1
		[ ! -e "$path/online" ] || read -r value <"$path/online"
		node=${path%/*}
		[ "$value" = 0 ] || echo "cpu:${path##*cpu} ${path##*/} node=${node##*node}"
	done
	printf 'node:%d - node=%d\n' 0 0 1 1
	for path in /sys/bus/pci/devices/*; do
		read -r value <"$path/class"
		read -r node <"$path/numa_node"
		[ $((value >> 16)) != 3 ] || echo "gpu ${path##*/} node=$node"
	done
	for path in /sys/class/net/*; do
		read -r value <"$path/ifindex"
		echo "net:$value ${path##*/} node=-1"
	done
}

agrees_with_sysfs() {
	same "$(sed '/^queue:/d; s/^gpu:[0-9]*/gpu/' $places | sort)" "$(sysfs_places | sort)"
}
