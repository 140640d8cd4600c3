#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The example keymix_flows in a stock kernel, or with SOAK in each. The guest has no network.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

[ -n "${SOAK:-}" ] || stocks=("${stocks[0]}")
for version in "${stocks[@]}"; do
	kernel=$(scripts/fetch.sh stock "$version")
	# The arguments are hotplug_stock.sh's, so that the two share one build.
	scripts/modules.sh "$version" "$work/$version" C=1 CONFIG_KEYMIX_STRESS_TEST=m
	gcc -O2 -Wall -Werror -static -s tests/guest/send_flows.c -o "$work/$version/send_flows"
	in_guest "Linux $version" "$kernel/vmlinuz" "$work/$version" flows.sh
done
