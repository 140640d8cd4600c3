#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The portable suites against the shipped archives, and on a big-endian machine.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

for target in cortex-m0 cortex-m4 rv32imc avr s390x; do
	run_suites $target kunit/suites/*_test.c
done
