// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* 64 fields in 512 bytes. */
#include "layout_model.h"

#include "layouts_largest.inc"

SUITE(layout_largest, KUNIT_CASE(largest_follows_the_model));
