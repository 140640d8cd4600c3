# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# Everything comes and goes at once, under readers in every context.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

cycle_cpus() {
	for cpu in 1 2 3; do set_cpu $cpu 0; done
	for cpu in 3 1 2; do set_cpu $cpu 1; done
	# Once more with one at a time, so that the others go on reading.
	for cpu in 1 2 3; do set_cpu $cpu 0 && set_cpu $cpu 1; done
}

# While a CPU starts, QEMU can answer a read of PCI configuration with all ones, and
# the kernel then ignores the GPU. That happens with no module loaded, too.
cycle_gpu() {
	unplug 0000:81:01.0
	for _ in 1 2 3 4 5; do
		rescan
		[ ! -e /sys/bus/pci/devices/0000:81:01.0 ] || return 0
		echo "# a rescan missed the GPU"
	done
	return 1
}

cycle_net() {
	ip link add comer type dummy
	ip link set comer name mover
	ip link set mover netns "$elsewhere"
	nsenter -t "$elsewhere" -n ip link set mover netns 1
	ip link delete mover
}

# repeat_until FILE COMMAND: at least once.
repeat_until() {
	"$2"
	while [ ! -e "$1" ]; do "$2"; done
}

hotplug_at_once() {
	repeat_until /tmp/done cycle_gpu &
	gpus=$!
	repeat_until /tmp/done cycle_net &
	nets=$!
	for _ in 1 2 3; do cycle_cpus; done
	: >/tmp/done
	wait $gpus
	wait $nets
	agrees_with_sysfs
}

lists_each_change() {
	set_cpu 2 0
	unplug 0000:81:01.0
	ip link add stayer type dummy
	ip link add leaver type dummy
	ip link set leaver netns "$elsewhere"
	agrees_with_sysfs
	set_cpu 2 1
	rescan
	ip link set stayer name renamed
	nsenter -t "$elsewhere" -n ip link set leaver netns 1
	agrees_with_sysfs
	ip link delete leaver
}

readers_were_right() {
	rmmod keymix_stress
	# shellcheck disable=SC2046
	set -- $(dmesg | sed -n 's/.*keymix_stress: process/process/p')
	echo "# $*"
	[ "$2" -gt 100 ] && [ "$4" -gt 100 ] && [ "$6" -gt 100 ] && [ "$8" = 0: ]
}

example_found_its_contexts() {
	rmmod keymix_example
	dmesg | grep -q 'keymix_example: gpu:0 had [1-9][0-9]* jobs'
}

reloads_while_a_gpu_comes_and_goes() {
	# Each round is mostly a wait for grace periods.
	echo 1 >/sys/kernel/rcu_expedited
	for round in $(seq 100); do
		if [ $((round % 10)) = 0 ]; then
			rm -f /tmp/loaded
			repeat_until /tmp/loaded cycle_gpu &
			rmmod keymix_places keymix
			load keymix keymix_places
			: >/tmp/loaded
			wait $!
			agrees_with_sysfs
		else
			rmmod keymix_places
			load keymix_places
		fi
	done
}

# A reference that was kept would stall the first two, and kmemleak would see the rest.
nothing_is_held() {
	rmmod keymix_places keymix
	ip link delete renamed
	rmmod dummy
	unplug 0000:41:01.0
	unplug 0000:81:01.0
	[ ! -e /sys/kernel/debug/keymix ]
}

# kmemleak reports an object that is 5 seconds old and that two scans found alike.
nothing_leaked() {
	sleep 5
	for _ in 1 2; do echo scan >/sys/kernel/debug/kmemleak; done
	same "$(head -n 30 /sys/kernel/debug/kmemleak)" ""
}

load dummy
unshare -n sleep 1000 &
elsewhere=$!

check "the modules load" load keymix keymix_places keymix_example keymix_stress
check "debugfs lists what sysfs has" agrees_with_sysfs
check "each change of a CPU, a GPU, a name or a namespace is followed" lists_each_change
check "CPUs, GPUs and network devices come and go at once" hotplug_at_once
check "readers in process, hardirq and NMI context got no wrong answer" readers_were_right
check "the example's timer interrupt found its contexts" example_found_its_contexts
check "100 rounds of rmmod and insmod, some while a GPU comes and goes" \
	reloads_while_a_gpu_comes_and_goes
check "the devices can go once the modules have" nothing_is_held
if [ -e /keymix_test.ko ]; then
	check "kmemleak finds nothing" nothing_leaked
	# checks/hotplug_debug.sh reads their results from the console.
	dmesg -n 7
	check "the suites link against the exports" load keymix keymix_test
fi
