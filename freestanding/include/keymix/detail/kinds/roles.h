/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a write does to a register's field. A flag counts as written: it gets its harmless value. */
#ifndef KEYMIX_DETAIL_KINDS_ROLES_H
#define KEYMIX_DETAIL_KINDS_ROLES_H

#include <keymix/detail/placement.h>

#pragma GCC system_header
/* clang-format off */

/*
 * KEYMIX_READ_ONLY() and its like give (field, role, ~, ~, tag). Where the holder takes that tag,
 * this reads the inner field. It repeats KEYMIX_PARSE(), which is under way and cannot be called.
 */
#define KEYMIX_IN_REGISTER_HAS_keymix_role ~, KEYMIX_UNWRAP
#define KEYMIX_UNWRAP(wrapped, tag, role, in, ...)                                            \
	KEYMIX_PARSE_INNER(KEYMIX_LOOK_UP(in##_TAGS, KEYMIX_FIRST_OF wrapped),                \
			   KEYMIX_FIRST_OF wrapped, KEYMIX_SECOND_OF wrapped, in, __VA_ARGS__)
#define KEYMIX_PARSE_INNER(found, field, ...) \
	KEYMIX_THIRD_OF(found, KEYMIX_KNOWN, KEYMIX_NOT_INNER)(field, ~)(field, found, __VA_ARGS__)
#define KEYMIX_NOT_INNER(...) KEYMIX_NO_SUCH
#define KEYMIX_IN_REGISTER_TAGS KEYMIX_IN_REGISTER

/* A bit may be read through one field and written through another. */
#define KEYMIX_ROLE_ADDS(f, before, is_read, is_written, zeros, ones)                         \
	f##_earlier = (is_read ? before##_read : 0) | (is_written ? before##_written : 0),    \
	f##_read = before##_read | (is_read ? f##_own : 0), f##_is_read = is_read,            \
	f##_written = before##_written | (is_written ? f##_own : 0),                          \
	f##_zeros = before##_zeros | zeros, f##_ones = before##_ones | ones,

#define KEYMIX_ONLY_READ(k) KEYMIX_NOTHING
#define KEYMIX_ONLY_READ_ADDS(f, before) KEYMIX_ROLE_ADDS(f, before, 1, 0, 0, 0)
#define KEYMIX_ONLY_READ_CALLS(k, ...) k(GETTER)(__VA_ARGS__)
#define KEYMIX_ONLY_WRITTEN(k) k
#define KEYMIX_ONLY_WRITTEN_ADDS(f, before) KEYMIX_ROLE_ADDS(f, before, 0, 1, 0, 0)
#define KEYMIX_ONLY_WRITTEN_CALLS(k, ...) k(SETTER)(__VA_ARGS__)
#define KEYMIX_CLEARED_BY_1(k) KEYMIX_NOTHING
#define KEYMIX_CLEARED_BY_1_ADDS(f, before) KEYMIX_ROLE_ADDS(f, before, 1, 1, f##_own, 0)
#define KEYMIX_CLEARED_BY_1_CALLS(k, ...) k(GETTER)(__VA_ARGS__) k(CLEARER)(__VA_ARGS__)
#define KEYMIX_CLEARED_BY_0(k) KEYMIX_NOTHING
#define KEYMIX_CLEARED_BY_0_ADDS(f, before) KEYMIX_ROLE_ADDS(f, before, 1, 1, 0, f##_own)
#define KEYMIX_CLEARED_BY_0_CALLS KEYMIX_CLEARED_BY_1_CALLS

#define KEYMIX_NUMBER_CLEARER(in, o, f, name, type)                                           \
	KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK o##_keymix_word o##_clear_##name(in##_SOURCE(o)) \
	{                                                                                     \
		return KEYMIX_HARMLESS(o, keymix_word, 0) ^ (o##_keymix_word)f##_own;         \
	}

#endif
