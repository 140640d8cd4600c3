// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "suite.h"

#define KEYMIX_W 32
#include "known32.inc"
#include "known_cases.h"

SUITE(known32, CASES);
