# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# Everything comes and goes at once, under readers in every context.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

cycle_cpus() {
	for cpu in 1 2 3; do set_cpu $cpu 0; done
	for cpu in 3 1 2; do set_cpu $cpu 1; done
	# Once more with one at a time, so that the others go on reading.
	for cpu in 1 2 3; do
		set_cpu $cpu 0
		set_cpu $cpu 1
	done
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
	echo >/sys/module/keymix_stress/parameters/stack
}

adopt() { nsenter -t "$elsewhere" -n printf "$1" >/sys/module/keymix_stress/parameters/adopt; }

rename_elsewhere_is_followed() {
	nsenter -t "$elsewhere" -n ip link add foreign type dummy
	adopt foreign
	nsenter -t "$elsewhere" -n ip link set foreign name abroad
	same "$(grep ^dma: $places)" "dma:0 abroad node=-1"
	adopt nothing
	nsenter -t "$elsewhere" -n ip link delete abroad
}

# keymix_stress holds visitor:0 from now until it is removed itself.
module_leaves_a_follower_and_a_held_device() {
	load keymix_visitor
	has_places visitor "visitor:0 keymix_visitor visitor:1 keymix_visitor"
	has_places function "function:0 0000:81:03.0"
	rmmod keymix_visitor
	logged 'keymix_visitor: released'
	has_places function ""
	has_places visitor ""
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
	read_sysfs_until /tmp/done &
	reader=$!
	for _ in $(seq "$cpu_rounds"); do cycle_cpus; done
	: >/tmp/done
	wait $gpus
	wait $nets
	wait $reader
	agrees_with_the_kernel
}

lists_each_change() {
	set_cpu 2 0
	unplug 0000:81:01.0
	ip link add stayer type dummy
	ip link add leaver type dummy
	ip link set leaver netns "$elsewhere"
	agrees_with_the_kernel
	set_cpu 2 1
	rescan
	ip link set stayer name renamed
	nsenter -t "$elsewhere" -n ip link set leaver netns 1
	agrees_with_the_kernel
	ip link delete leaver
}

example_found_its_contexts() {
	rmmod keymix_example
	logged 'keymix_example: gpu:0 had [1-9][0-9]* jobs'
}

reloads_while_a_gpu_comes_and_goes() {
	# Each round is mostly a wait for grace periods.
	echo 1 >/sys/kernel/rcu_expedited
	for round in $(seq "$reloads"); do
		if [ $((round % 5)) = 0 ]; then
			rm -f /tmp/loaded
			repeat_until /tmp/loaded cycle_gpu &
			rmmod keymix_places keymix
			load keymix keymix_places
			: >/tmp/loaded
			wait $!
			agrees_with_the_kernel
		else
			rmmod keymix_places
			load keymix_places
		fi
	done
}

# A reference that the registry kept would stall the deletion or the rmmod, or show in kmemleak.
nothing_is_held() {
	rmmod keymix_places keymix
	ip link delete renamed
	rmmod dummy
	unplug 0000:41:01.0
	unplug 0000:81:01.0
	[ ! -e /sys/kernel/debug/keymix ]
	[ ! -e /sys/kernel/keymix ]
}

# kmemleak reports an object that is 5 seconds old and that two scans found alike.
nothing_leaked() {
	sleep 5
	for _ in 1 2; do echo scan >/sys/kernel/debug/kmemleak; done
	leaks=$(head -n 30 /sys/kernel/debug/kmemleak)
	same "$leaks" ""
}

cpu_rounds=1 reloads=5
[ ! -e /soak ] || cpu_rounds=5 reloads=100
modprobe dummy
unshare -n sleep 1000 &
elsewhere=$!

check "the modules load" load keymix keymix_places keymix_example keymix_stress
check "debugfs and sysfs list what the kernel has" agrees_with_the_kernel
check "each change of a CPU, a GPU, a name or a namespace is followed" lists_each_change
check "a driver's network device is renamed in another namespace" rename_elsewhere_is_followed
check "a module unloads with its follower running, and its device held and at a place" \
	module_leaves_a_follower_and_a_held_device
check "CPUs, GPUs and network devices come and go at once" hotplug_at_once
check "readers in process, hardirq and NMI context got no wrong answer" readers_were_right
check "the example's timer interrupt found its contexts" example_found_its_contexts
check "$reloads rounds of rmmod and insmod, some while a GPU comes and goes" \
	reloads_while_a_gpu_comes_and_goes
check "the devices can go once the modules have" nothing_is_held
if [ -e /keymix_test.ko ]; then
	check "kmemleak finds nothing" nothing_leaked
	# checks/hotplug_debug.sh reads their results from the console.
	dmesg -n 7
	check "the suites link against the exports" load keymix keymix_test
fi
