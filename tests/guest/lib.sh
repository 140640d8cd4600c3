# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# What the guests' scripts share. Starting a process is slow there, so they favour built-ins.
#
# errexit ignores a failure to the left of && or of a pipe. So these scripts have no &&,
# and pipefail is on.
# shellcheck disable=SC3040
set -o pipefail

places=/sys/kernel/debug/keymix/places
folders=/sys/kernel/keymix/places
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

# holds FILE TEXT: the file can be read, and has that line.
holds() {
	local line
	read -r line <"$1"
	same "$line" "$2"
}

logged() { dmesg | grep "$1" >/dev/null; }

# eventually COMMAND...: wait until it succeeds. The runner stops a guest that waits for ever.
eventually() { until "$@" >/dev/null 2>&1; do usleep 50000; done; }

# has_places KIND LIST: such as "gpu:0 0000:41:01.0 gpu:1 0000:81:01.0", by the links in sysfs.
has_places() {
	local folder found=''
	[ -d $folders ] || return
	for folder in "$folders/$1":*; do
		[ ! -e "$folder" ] || found="$found ${folder##*/} $(cd -P "$folder/device" || exit; echo "${PWD##*/}")"
	done
	same "${found# }" "$2"
}

load() { for module; do insmod /"$module".ko*; done; }
set_cpu() { echo "$2" >"/sys/devices/system/cpu/cpu$1/online"; }
unplug() { echo 1 >"/sys/bus/pci/devices/$1/remove"; }
rescan() { echo 1 >/sys/bus/pci/rescan; }

# answers QUESTION ANSWER: what keymix_demo says of a place or a name.
answers() {
	echo "$1" >/sys/module/keymix_demo/parameters/ask
	holds /sys/module/keymix_demo/parameters/ask "$2"
}

# The stress module logs its counts when it is removed.
readers_were_right() {
	local counts
	rmmod keymix_stress
	counts=$(dmesg | sed -n 's/.*keymix_stress: process/process/p' | tail -n 1)
	echo "# $counts"
	# shellcheck disable=SC2086
	set -- $counts
	for count in "$2" "$4" "$6"; do [ "$count" -gt 100 ]; done
	same "$8" 0:
}

# Every file of every place, again and again. A place may go at any moment, so only
# what a read does return is judged.
read_sysfs_until() {
	local file value
	while [ ! -e "$1" ]; do
		for file in "$folders"/*/node "$folders"/*/serial "$folders"/*/nearest/* "$folders"/gpu:*/ranked/gpu; do
			read -r value 2>/dev/null <"$file" || continue
			case ${file##*/}=$value in
			node=-1 | node=[01] | serial=[1-9]* | "${file##*/}=${file##*/}:"[0-9]*) ;;
			*) same "$value" "a value of $file" ;;
			esac
		done
		usleep 200000
	done
}

# What debugfs must list, in any order and with no numbers for the GPUs. The
# serial ports and the stress module's own places are left out.
kernels_places() {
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

agrees_with_the_kernel() {
	local listed wanted folder_names
	listed=$(sed -nE 's/^gpu:[0-9]*/gpu/; /^(cpu|node|gpu|net)/p' $places | sort)
	wanted=$(kernels_places | sort)
	same "$listed" "$wanted"
	listed=$(sed -nE 's/^((cpu|node|gpu|net):[0-9]*) .*/\1/p' $places | sort)
	folder_names=$(cd $folders || exit; printf '%s\n' cpu:* node:* gpu:* net:* | sort)
	same "$folder_names" "$listed"
}
