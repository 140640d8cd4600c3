#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The suites, built into User-Mode Linux with KASAN, UBSAN and lockdep.
# shellcheck source=kunit/linux.sh
. "$(dirname "$0")/../linux.sh"

for version in "${sources[@]}"; do
	kernel=$(scripts/kernel.sh "$version" kunit)
	log=$work/$version.log
	# UML ends by signalling its whole process group, so it gets one of its own.
	setsid --wait timeout 300 "$kernel/linux" mem=1G "uml_dir=$work" kunit.enable=1 \
		kunit_shutdown=halt </dev/null 2>&1 | tr -d '\r' >"$log" || true
	kunit_results "UML $version" "$log" \
		"$kernel"/source/lib/keymix/kunit/{suites,places}/*_test.c
	check "UML $version: the kernel warns of nothing" log_is_clean "$log"
done
