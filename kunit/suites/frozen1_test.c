// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define SPANS "tables/format1/spans.inc"
#define SQUARES "tables/format1/squares.inc"
#include "frozen_cases.h"

SUITE(frozen1, FROZEN_CASES);
