// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "suite.h"

#define KEYMIX_W 64
#include "record_cases.h"

SUITE(record64, CASES);
