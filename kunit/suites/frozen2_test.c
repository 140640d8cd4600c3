// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define SPANS "tables/format2/spans.inc"
#define SQUARES "tables/format2/squares.inc"
#include "frozen_cases.h"

SUITE(frozen2, FROZEN_CASES);
