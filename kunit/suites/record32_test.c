// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "suite.h"

#define KEYMIX_W 32
#include "record_cases.h"

SUITE(record32, CASES);
