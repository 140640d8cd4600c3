#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck source=tests/firmware/lib.sh
. "$(dirname "$0")/../firmware/lib.sh"

check "flash, RAM and stack are within their budgets" bench/size.py
