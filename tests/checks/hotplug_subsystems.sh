#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Real emulated devices and their subsystems come and go, and the PC suspends, in the
# kernel with KASAN and lockdep. SOAK adds the stock kernel that has these drivers.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

# with_devices LABEL IMAGE MODULES ROOT. QEMU 7.2 can crash if a driver maps a device
# while another thread uses one, so all CPUs share a thread. Under KASAN, ACPI would take
# half a minute to route each device's interrupt. Nothing here asks kmemleak, which is slow.
with_devices() {
	scripts/guest_modules.sh "$3" "$4" nvme xhci_pci i2c_piix4 vcan 8250_pci
	GUEST_THREADS=single GUEST_OPTION='acpi=noirq kmemleak=off' in_guest "$1" "$2" "$4" subsystems.sh \
		-device nvme,bus=bus1,addr=4,serial=keymix -device qemu-xhci,bus=bus0,addr=2 \
		-device pci-serial,bus=bus0,addr=3
}

kernel=$(scripts/kernel.sh "${sources[-1]}" debug)
rm -rf "$work/debug"
mkdir "$work/debug"
find "$kernel/lib/keymix" -name '*.ko' -exec cp -t "$work/debug" {} +
with_devices "debug kernel" "$kernel/arch/x86/boot/bzImage" "$kernel" "$work/debug"

# Debian's cloud kernels have no USB, I2C or CAN.
for version in "${stocks[@]}"; do
	[[ -n ${SOAK:-} && $version == *-rt ]] || continue
	kernel=$(scripts/fetch.sh stock "$version")
	scripts/modules.sh "$version" "$work/$version" C=1 CONFIG_KEYMIX_STRESS_TEST=m
	with_devices "Linux $version" "$kernel/vmlinuz" "$kernel/modules" "$work/$version"
done
