// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "suite.h"

#define KEYMIX_W 64
#include "known64.inc"
#include "known_cases.h"

SUITE(known64, CASES);
