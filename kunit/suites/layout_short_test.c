// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "layout_model.h"

#include "layouts_short.inc"

SUITE(layout_short, KUNIT_CASE(short_little_endian_follows_the_model),
      KUNIT_CASE(short_big_endian_follows_the_model), KUNIT_CASE(short_network_follows_the_model),
      KUNIT_CASE(short_be32_low_first_follows_the_model),
      KUNIT_CASE(short_le32_high_first_follows_the_model));
