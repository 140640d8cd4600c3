#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The modules build with no warning from the compiler or sparse for each stock
# kernel, and bear the hotplug load there.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

for version in "${stocks[@]}"; do
	kernel=$(scripts/fetch.sh stock "$version")
	scripts/modules.sh "$version" "$work/$version" C=1 CONFIG_KEYMIX_STRESS_TEST=m
	add_stock_modules "$kernel" "$work/$version" dummy
	in_guest "Linux $version" "$kernel/vmlinuz" "$work/$version" hotplug.sh
done
