/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_BYTES_AT(): bytes that keep their order. */
#ifndef KEYMIX_DETAIL_KINDS_BYTES_H
#define KEYMIX_DETAIL_KINDS_BYTES_H

#include <keymix/detail/placement.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_bytes_at ~, KEYMIX_AS_BYTES
#define KEYMIX_IN_DESCRIPTOR_keymix_bytes_at ~, KEYMIX_AS_BYTES
#define KEYMIX_AS_BYTES(...) KEYMIX_TUPLE(KEYMIX_OCTETS, KEYMIX_AS_BYTES, __VA_ARGS__)
#define KEYMIX_AS_BYTES_FACTS(in, o, f, role, before, type, name, first, count, tag)          \
	KEYMIX_FACTS { KEYMIX_COUNT_FACTS(f, count),                                          \
	KEYMIX_BYTES_FACTS(in, o, f, before, name, first, f##_count,                          \
			   (int)sizeof(#name) + 1 + 2LL * f##_count) };                       \
	KEYMIX_CHECK_COUNT(o, f, name) KEYMIX_CHECK_PLACE(o, f, name)
#define KEYMIX_AS_BYTES_CLAIM KEYMIX_CLAIM_BYTES

#define KEYMIX_OCTETS_TYPE(o, name, type) KEYMIX_CHECK_NAME(o, name)
#define KEYMIX_OCTETS_MEMBER(f, name, type) uint8_t name[f##_count];
#define KEYMIX_OCTETS_MATCH(o, f, name, type)                                                 \
	KEYMIX_MATCH(o, name, sizeof(keymix_self->name) == f##_count &&                       \
		     sizeof(keymix_self->name[0]) == 1 &&                                     \
		     !KEYMIX_IS_SAME(__typeof__(keymix_self->name),                           \
				     __typeof__(&keymix_self->name[0])))
#define KEYMIX_OCTETS_READ(in, o, f, name, type) \
	keymix_copy_bytes(keymix_self->name, keymix_memory + f##_from, f##_count);
#define KEYMIX_OCTETS_TEST(...)
#define KEYMIX_OCTETS_BLAME(...)
#define KEYMIX_OCTETS_PUT(in, o, f, name, type, before) \
	keymix_copy_bytes(keymix_memory + f##_from, keymix_self->name, f##_count);
#define KEYMIX_OCTETS_PRINT(o, f, name, type, label) \
	keymix_text_hex(keymix_out, label, (const uint8_t *)keymix_self->name, f##_count);
#define KEYMIX_OCTETS_GIVEN(f, name, type) const void *name;
#define KEYMIX_OCTETS_DEFAULT(f, name, type) keymix_given->name = NULL;
#define KEYMIX_OCTETS_PROBE KEYMIX_OCTETS_GIVEN
#define KEYMIX_OCTETS_TAKE(f, name, type)                                                     \
	if (keymix_given->name)                                                               \
		keymix_require_array(keymix_given->name, f##_count);                          \
	keymix_fill(keymix_self->name, keymix_given->name, !keymix_given->name, f##_count);

#define KEYMIX_OCTETS_GETTER(in, o, f, name, type)                                            \
	KEYMIX_ALWAYS_INLINE void o##_get_##name(in##_SOURCE(o), void *keymix_out)            \
	{                                                                                     \
		in##_OPEN(o, f, f##_low, f##_top, 0)                                          \
		keymix_require_array(keymix_out, f##_count);                                  \
		keymix_move_bytes(keymix_out, (const uint8_t *)keymix_memory + f##_from,      \
				  f##_count);                                                 \
	}
#define KEYMIX_OCTETS_SETTER(in, o, f, name, type)                                            \
	KEYMIX_ALWAYS_INLINE int32_t o##_set_##name(in##_TARGET(o), const void *keymix_in)    \
	{                                                                                     \
		in##_OPEN(o, f, f##_low, f##_top, 0)                                          \
		keymix_require_array(keymix_in, f##_count);                                   \
		keymix_require_room((uint8_t *)keymix_memory, f##_to);                        \
		keymix_move_bytes((uint8_t *)keymix_memory + f##_from, keymix_in, f##_count); \
		in##_CLOSE(o, f)                                                              \
		return 0;                                                                     \
	}

/* clang-format on */

#endif
