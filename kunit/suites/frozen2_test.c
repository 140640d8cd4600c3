// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define SPANS "tables/spans.inc"
#define SQUARES "tables/squares.inc"
#include "frozen_cases.h"

SUITE(frozen2, FROZEN_CASES);
