# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=dash
# NVMe, xHCI, an I2C adapter, virtual CAN and serial ports, on the PC of checks/hotplug_subsystems.sh.
# shellcheck source=tests/guest/lib.sh
. /lib.sh

nvme=0000:81:04.0 xhci=0000:41:02.0 smbus=0000:00:01.3 serial=0000:41:03.0

load_drivers() {
	modprobe -a nvme xhci_pci i2c_piix4 vcan 8250_pci
	ip link add vcan0 type vcan
}

# The cores too, which proves that the registry does not pin them.
unload_drivers() {
	for module in nvme nvme_core xhci_pci xhci_hcd usbcore i2c_piix4 i2c_smbus i2c_core vcan; do
		[ ! -e /sys/module/$module/refcnt ] || rmmod $module
	done
}

all_have_places() {
	has_places nvme "nvme:0 nvme0"
	has_places usb "usb:1 usb1 usb:2 usb2"
	has_places i2c "i2c:0 i2c-0"
	has_places can "can:0 vcan0"
	has_places uart "uart:0 ttyS0 uart:1 ttyS1 $(cd /sys/bus/pci/devices/$serial || exit; find . -name 'ttyS*' | sed 's/.*ttyS\(.*\)/uart:\1 ttyS\1/')"
	holds $folders/nvme:0/nearest/gpu gpu:1
	holds $folders/usb:1/nearest/gpu gpu:0
}

none_has_a_place() { for kind in nvme usb i2c can; do has_places $kind ""; done; }

registry_loads_no_subsystem() {
	load keymix keymix_places
	insmod /keymix_stress.ko pause_us="$pause_us"
	same "$(cut -d' ' -f1 /proc/modules | xargs)" "keymix_stress keymix_places keymix"
	none_has_a_place
}

drivers_come_after_the_registry() {
	load_drivers
	all_have_places
}

unbind_and_bind() {
	local driver
	driver=$(readlink -f "/sys/bus/pci/devices/$2/driver")
	echo "$2" >"$driver/unbind"
	has_places "$1" "${3:-}"
	echo "$2" >"$driver/bind"
}

devices_come_and_go() {
	read_sysfs_until /tmp/done &
	for round in $(seq "$rounds"); do
		echo "# round $round"
		unbind_and_bind nvme $nvme
		unbind_and_bind usb $xhci
		unbind_and_bind i2c $smbus
		unbind_and_bind uart $serial "uart:0 ttyS0 uart:1 ttyS1"
		all_have_places
	done
	: >/tmp/done
	wait $!
}

can_number_follows_the_name() {
	ip link add can0 type vcan
	has_places can "can:0 can0"
	ip link set can0 name can3
	has_places can "can:0 vcan0 can:3 can3"
	ip link set can3 name body
	has_places can "can:0 vcan0"
	ip link delete body
}

serials() { grep . $folders/cpu:*/serial $folders/gpu:*/serial $folders/nvme:*/serial; }

# With pm_test the kernel turns back just before it would call the firmware, so no clock has to wake it.
entries_stay_through_a_suspend() {
	local before after
	before=$(serials)
	echo deep >/sys/power/mem_sleep
	if [ -e /soak ]; then
		echo +20 >/sys/class/rtc/rtc0/wakealarm
	else
		echo 0 >/sys/module/suspend/parameters/pm_test_delay
		echo processors >/sys/power/pm_test
	fi
	echo mem >/sys/power/state
	logged 'Enabling non-boot CPUs'
	after=$(serials)
	same "$after" "$before"
	all_have_places
	set_cpu 3 0
	[ ! -e $folders/cpu:3 ]
	set_cpu 3 1
}

drivers_leave_and_return() {
	unload_drivers
	none_has_a_place
	load_drivers
	all_have_places
}

registry_comes_after_the_drivers() {
	rmmod keymix_places
	load keymix_places
	all_have_places
	rmmod keymix_places
	unload_drivers
}

# This PC's CPUs share one thread, which busy readers would fill.
rounds=1 pause_us=20000
[ ! -e /soak ] || rounds=3 pause_us=2000
echo 1 >/sys/kernel/rcu_expedited

check "the registry loads no subsystem, and needs none" registry_loads_no_subsystem
check "drivers that load after the registry get their places" drivers_come_after_the_registry
check "devices come and go while a script reads sysfs" devices_come_and_go
check "a CAN interface has the number in its name, and can0 wins over vcan0" can_number_follows_the_name
check "every entry stays through a suspend" entries_stay_through_a_suspend
check "the subsystems unload and load again beside the registry" drivers_leave_and_return
check "readers in process, hardirq and NMI context got no wrong answer" readers_were_right
check "a registry that loads after the drivers finds their devices" registry_comes_after_the_drivers
