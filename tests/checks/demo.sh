#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# "make demo", and what its keymix.ko exports.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

run_demo() { make -s demo >"$work/screen"; }

nearest_gpu_changes() {
	test "$(sed -n 's/^ *eth0 .*nearest GPU //p' "$work/screen" | xargs)" = "gpu:1 gpu:2"
}

fits_a_screen() { [ "$(wc -l <"$work/screen")" -le 24 ] && [ "$(wc -L <"$work/screen")" -le 100 ]; }

# A firmware that prints something else.
fails_on_a_difference() {
	mkdir -p "$work/bin"
	printf '#!/bin/sh\necho other\n' >"$work/bin/qemu-system-arm"
	chmod +x "$work/bin/qemu-system-arm"
	PATH=$work/bin:$PATH fails_with 'the kernel and the firmware differ' make -s demo
}

symbols() { nm build/demo/root/keymix.ko | sed -n "s/.* $1//p" | sort; }

# A line with < is a function to add to kmod/exports.c.
exports_the_core() {
	symbols 'T ' | grep -qx keymix_seed_init
	diff <(symbols 'T ' | grep -v '^__pfx_') <(symbols '[rR] __ksymtab_')
}

check "the kernel and the firmware agree in make demo" run_demo
check "the demo's nearest GPU changes when one is unplugged" nearest_gpu_changes
check "cat ranks the GPUs for the demo's NIC" grep -q 'ranked/gpu: gpu:2 gpu:1 gpu:0$' "$work/screen"
check "the demo's table has the distances" grep -qE '^  gpu:1 +SYS +X +PHB +PIX +PHB +1 ' "$work/screen"
check "both sides decode the CAN frame" grep -qx '= CAN rpm=3000 torque=-120 speed=1234' "$work/screen"
check "the demo fits one screen" fits_a_screen
check "the demo's kernel warns of nothing" log_is_clean build/demo/root.log
check "keymix.ko exports each global function of the core, and has no other" exports_the_core
check "the demo fails if the two sides differ" fails_on_a_difference
