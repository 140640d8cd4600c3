#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The hotplug load, and the suites as a module, in an SMP kernel with KASAN,
# lockdep, RCU checking and kmemleak.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

kernel=$(scripts/kernel.sh "${sources[-1]}" debug)
rm -rf "$work/root"
mkdir "$work/root"
find "$kernel/lib/keymix" -name '*.ko' -exec cp -t "$work/root" {} +
scripts/guest_modules.sh "$kernel" "$work/root" dummy

in_guest "debug kernel" "$kernel/arch/x86/boot/bzImage" "$work/root" hotplug.sh
tr -d '\r' <"$work/root.log" >"$work/suites.log"
kunit_results "as a module" "$work/suites.log" "$kernel"/source/lib/keymix/kunit/suites/*_test.c
