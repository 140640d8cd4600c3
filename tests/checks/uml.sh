#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The suites, built into User-Mode Linux with KASAN, UBSAN and lockdep.
# shellcheck source=tests/linux.sh
. "$(dirname "$0")/../linux.sh"

for version in "${sources[@]}"; do
	kernel=$(scripts/kernel.sh "$version" kunit)
	log=$work/$version.log
	boot_uml "$kernel" "$log" kunit.enable=1 kunit_shutdown=halt
	kunit_results "UML $version" "$log" \
		"$kernel"/source/lib/keymix/kunit/{.,suites,places}/*_test.c
	check "UML $version: the kernel warns of nothing" log_is_clean "$log"
done
