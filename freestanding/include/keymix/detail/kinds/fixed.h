/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_FIXED(): bits with no member and no calls. In a register, each write sets them. */
#ifndef KEYMIX_DETAIL_KINDS_FIXED_H
#define KEYMIX_DETAIL_KINDS_FIXED_H

#include <keymix/detail/kinds/number.h>
#include <keymix/detail/kinds/roles.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_fixed KEYMIX_FIXED_BITS, KEYMIX_AS_FIXED
#define KEYMIX_IN_REGISTER_keymix_fixed KEYMIX_FIXED_BITS, KEYMIX_AS_FIXED
#define KEYMIX_AS_FIXED_FACTS(role, in, o, f, before, type, name, a, b, tag, value)           \
	KEYMIX_FACTS() { KEYMIX_BETWEEN(o, f, a, b), KEYMIX_INTEGER_FACTS(f, uint64_t),       \
	f##_top = f##_low - 1LL + f##_width, f##_value = (int64_t)(value),                    \
	in##_PLACE(o, f, before)                                                              \
	in##_SUMS(f, before, KEYMIX_FIXED_ROLE, f##_low / 64, KEYMIX_RUN_BITS(f))             \
	KEYMIX_END_FACTS(f, before, 0)                                                        \
	KEYMIX_ASSERT(f##_width <= 64 && (uint64_t)f##_value <= (uint64_t)f##_mask,           \
		      "keymix: in " #o ", " #value " does not fit the fixed bits " #a " to " #b); \
	KEYMIX_CHECK_PLACE(o, f, fixed at a to b)
#define KEYMIX_AS_FIXED_CLAIM KEYMIX_AS_RANGE_CLAIM
#define KEYMIX_FIXED_ROLE_ADDS(f, before) \
	KEYMIX_ROLE_ADDS(f, before, 1, 1, f##_own, (int64_t)((uint64_t)f##_value << (f##_low & 63)))

/* Of a kind's macros, it has only _PUT. */
#define KEYMIX_FIXED_BITS(macro) KEYMIX_SECOND_OF(KEYMIX_FIXED_HAS_##macro, KEYMIX_DROP)
#define KEYMIX_FIXED_HAS_PUT ~, KEYMIX_FIXED_PUT
#define KEYMIX_FIXED_PUT(in, o, f, name, type, before) in##_PUT(o, f, before, (uint64_t)f##_value)

#endif
