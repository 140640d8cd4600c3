#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The portable suites on this machine, under ASan and UBSan.
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

run_suites sanitized kunit/suites/*_test.c
