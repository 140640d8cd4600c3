#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The portable suites against the shipped archives, and on a big-endian machine.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

# Strict alignment with no wide multiply, the common core, a 16-bit int, the other byte order, and
# strict alignment in words of 64 bits.
targets=(cortex-m0 cortex-m4 avr s390x rv64imac)
[ -z "${SOAK:-}" ] || targets+=(cortex-m33 rv32i rv32imc)

for target in "${targets[@]}"; do
	run_suites "$target" kunit/suites/*_test.c
done
