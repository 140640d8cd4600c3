#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The suites, built into User-Mode Linux with KASAN, UBSAN and lockdep.
# shellcheck source=kunit/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=kunit/ktap.sh
. kunit/ktap.sh

for version in ${KSRC:+own} $([ -n "${KSRC:-}" ] || echo 6.1 6.12); do
	kernel=$(scripts/kernel.sh "$version" kunit)
	log=$work/$version.log
	# UML ends by signalling its whole process group, so it gets one of its own.
	timeout 300 setsid --wait "$kernel/linux" mem=1G "uml_dir=$work" kunit.enable=1 \
		kunit_shutdown=halt </dev/null 2>&1 | tr -d '\r' >"$log" || true
	kunit_results "UML $version" "$log" "$kernel"/source/lib/keymix/kunit/{suites,places}/*_test.c
	check "UML $version: the kernel warns of nothing" log_is_clean "$log"
done
