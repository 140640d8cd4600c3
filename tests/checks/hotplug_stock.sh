#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The modules build with no warning from the compiler or sparse for a stock kernel, and
# survive the hotplug load there. SOAK runs every stock kernel.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

[ -n "${SOAK:-}" ] || stocks=("${stocks[0]}")
for version in "${stocks[@]}"; do
	kernel=$(scripts/fetch.sh stock "$version")
	scripts/modules.sh "$version" "$work/$version" C=1 CONFIG_KEYMIX_STRESS_TEST=m
	scripts/guest_modules.sh "$kernel/modules" "$work/$version" dummy
	in_guest "Linux $version" "$kernel/vmlinuz" "$work/$version" hotplug.sh
done
