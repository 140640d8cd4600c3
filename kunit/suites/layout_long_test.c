// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "layout_model.h"

#include "layouts_long.inc"

SUITE(layout_long, KUNIT_CASE(long_little_endian_follows_the_model),
      KUNIT_CASE(long_big_endian_follows_the_model), KUNIT_CASE(long_network_follows_the_model),
      KUNIT_CASE(long_be32_low_first_follows_the_model),
      KUNIT_CASE(long_le32_high_first_follows_the_model));
