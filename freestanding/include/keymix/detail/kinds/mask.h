/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_BY_MASK(): one more way to give a number its place. */
#ifndef KEYMIX_DETAIL_KINDS_MASK_H
#define KEYMIX_DETAIL_KINDS_MASK_H

#include <keymix/detail/kinds/number.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_by_mask KEYMIX_NUMBER, KEYMIX_AS_MASK
#define KEYMIX_IN_REGISTER_keymix_by_mask KEYMIX_NUMBER, KEYMIX_AS_MASK
#define KEYMIX_AS_MASK_FACTS(role, in, o, f, before, type, name, mask, ...)                   \
	KEYMIX_FACTS() { f##_given = (int64_t)(mask), f##_order = o##_keymix_order,           \
	f##_low = __builtin_ctzll((uint64_t)f##_given | 1ULL << 63),                          \
	f##_width = __builtin_popcountll((uint64_t)f##_given),                                \
	KEYMIX_NUMBER_FACTS(role, in, o, f, before, type, name, 0, KEYMIX_RUN_BITS(f))        \
	KEYMIX_CHECK(o, name, f##_given == f##_own, " has a mask with a gap: write KEYMIX_SPLIT()")
#define KEYMIX_AS_MASK_CLAIM KEYMIX_AS_RANGE_CLAIM

#endif
