/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a write does to a register's field. A flag counts as written: it gets its harmless value. */
#ifndef KEYMIX_DETAIL_KINDS_ROLES_H
#define KEYMIX_DETAIL_KINDS_ROLES_H

#include <keymix/detail/placement.h>

#pragma GCC system_header
/* clang-format off */

/* KEYMIX_READ_ONLY() and its like give (field, role, ~, ~, tag), if the holder takes that tag. */
#define KEYMIX_READ_ROLE(tags, in, o, id, field, before)                                      \
	KEYMIX_SECOND_OF(KEYMIX_LOOK_UP(in##_UNWRAPS, field), KEYMIX_WITHOUT_ROLE)(tags, in, o, \
		id, field, before)
#define KEYMIX_WITHOUT_ROLE(tags, in, o, id, field, before) \
	KEYMIX_READ(tags, field, KEYMIX_READ_WRITE, in, o, o##_keymix_##id, o##_keymix_##before)
#define KEYMIX_WITH_ROLE(tags, in, o, id, wrapped, before)                                    \
	KEYMIX_READ(tags, KEYMIX_FIRST_OF wrapped, KEYMIX_SECOND_OF wrapped, in, o,           \
		    o##_keymix_##id,                                                          \
		    o##_keymix_##before)
#define KEYMIX_IN_REGISTER_UNWRAPS_keymix_role ~, KEYMIX_WITH_ROLE

#define KEYMIX_ONLY_READ(k) KEYMIX_NOTHING
#define KEYMIX_ONLY_READ_FLAGS KEYMIX_IS_READ
#define KEYMIX_ONLY_READ_CALLS(k, ...) k(GETTER)(__VA_ARGS__)
#define KEYMIX_ONLY_WRITTEN(k) k
#define KEYMIX_ONLY_WRITTEN_FLAGS KEYMIX_IS_WRITTEN
#define KEYMIX_ONLY_WRITTEN_CALLS(k, ...) k(SETTER)(__VA_ARGS__)
#define KEYMIX_CLEARED_BY_1(k) KEYMIX_NOTHING
#define KEYMIX_CLEARED_BY_1_FLAGS (KEYMIX_READ_WRITE_FLAGS | KEYMIX_STAYS_0)
#define KEYMIX_CLEARED_BY_1_CALLS(k, ...) k(GETTER)(__VA_ARGS__) k(CLEARER)(__VA_ARGS__)
#define KEYMIX_CLEARED_BY_0(k) KEYMIX_NOTHING
#define KEYMIX_CLEARED_BY_0_FLAGS (KEYMIX_READ_WRITE_FLAGS | KEYMIX_STAYS_1)
#define KEYMIX_CLEARED_BY_0_CALLS KEYMIX_CLEARED_BY_1_CALLS

#define KEYMIX_NUMBER_CLEARER(in, o, f, name, type)                                           \
	KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK o##_keymix_word o##_clear_##name(in##_SOURCE(o)) \
	{                                                                                     \
		return KEYMIX_HARMLESS(o, keymix_word, 0) ^ (o##_keymix_word)f##_own;         \
	}

#endif
