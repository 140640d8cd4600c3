/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_BYTES_AT(): bytes that keep their order. */
#ifndef KEYMIX_DETAIL_KINDS_BYTES_H
#define KEYMIX_DETAIL_KINDS_BYTES_H

#include <keymix/detail/placement.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_bytes_at KEYMIX_OCTETS, KEYMIX_AS_BYTES
#define KEYMIX_AS_BYTES_FACTS(role, in, o, f, before, type, name, first, count, tag) \
	KEYMIX_BYTES_FACTS(in, o, f, before, name, first, count, 1, 2)

/*
 * Whole bytes from f##_from to before f##_to: @count parts of @size bytes and @text characters.
 * Swapped words make three runs of them.
 */
#define KEYMIX_BYTES_FACTS(in, o, f, before, name, first, count, size, text)                  \
	KEYMIX_FACTS() { KEYMIX_COUNT_FACTS(f, count), f##_size = size, f##_from = (first),   \
	f##_to = f##_from + 1LL * f##_count * f##_size, f##_low = 8LL * f##_from,             \
	f##_top = 8LL * f##_to - 1, f##_width = f##_top + 1 - f##_low, f##_order = 0,         \
	f##_words = (f##_from + 3) / 4 * 4 < f##_to ? (f##_from + 3) / 4 * 4 : f##_to,        \
	f##_rest = f##_to / 4 * 4 > f##_words ? f##_to / 4 * 4 : f##_words,                   \
	f##_lowest = o##_keymix_order & 1 ? o##_keymix_bits - 1 - f##_top : +f##_low,         \
	KEYMIX_RUN(f, o##_keymix_order & KEYMIX_SWAPPED ? 4 : +o##_keymix_order, f##_lowest,  \
		   f##_width) KEYMIX_STILL_OPEN(f, before)                                    \
	in##_SUMS(f, before, KEYMIX_READ_WRITE, f##_lowest / 64,                              \
		  o##_keymix_order & KEYMIX_SWAPPED ? 0 :                                     \
		  KEYMIX_ONES(f##_width < 64 ? +f##_width : 64) << (f##_lowest & 63))         \
	KEYMIX_BY_NAME(o, name, f, KEYMIX_BYTES_FIELD)                                        \
	KEYMIX_END_FACTS(f, before, (int)sizeof #name + 3 + f##_count * (0LL + text))         \
	KEYMIX_CHECK_COUNT(o, f, name) KEYMIX_CHECK_PLACE(o, f, name)
#define KEYMIX_AS_BYTES_CLAIM(o, f, order)                                                    \
	KEYMIX_CLAIM_RUN(o, f, 0, o##_keymix_order, f##_from, f##_words)                      \
	KEYMIX_CLAIM_RUN(o, f, 1, o##_keymix_order & KEYMIX_REVERSED, f##_words, f##_rest)    \
	KEYMIX_CLAIM_RUN(o, f, 2, o##_keymix_order, f##_rest, f##_to)
#define KEYMIX_CLAIM_RUN(o, f, n, order, from, to) KEYMIX_CLAIM_IF(f, n, from < to,           \
	KEYMIX_BIT_0_OF(o, order, KEYMIX_WORDS_ARE_BE(order) ? to - 1 : +from),               \
	KEYMIX_BIT_0_OF(o, order, KEYMIX_WORDS_ARE_BE(order) ? +from : to - 1) + 7)

#define KEYMIX_OCTETS(macro) KEYMIX_OCTETS_##macro
#define KEYMIX_OCTETS_TYPE KEYMIX_CHECK_NAME
#define KEYMIX_OCTETS_MEMBER(f, name, type) uint8_t name[f##_count];
#define KEYMIX_OCTETS_READ(in, o, f, name, type) \
	keymix_copy_bytes(keymix_self->name, keymix_memory + f##_from, f##_count);
#define KEYMIX_OCTETS_PUT(in, o, f, name, type, before) \
	keymix_copy_bytes(keymix_memory + f##_from, keymix_self->name, f##_count);
#define KEYMIX_OCTETS_TEST KEYMIX_DROP
#define KEYMIX_OCTETS_PRINT(o, f, name, type, label) \
	keymix_text_hex(keymix_out, label, (const uint8_t *)keymix_self->name, f##_count);
#define KEYMIX_OCTETS_MATCH(o, f, name, type) KEYMIX_MATCH_ARRAY(o, f, name) \
	KEYMIX_MATCH(o, name, sizeof(keymix_self->name[0]) == 1)
#define KEYMIX_OCTETS_GIVEN(f, name, type, wide) keymix_bytes_in name;
#define KEYMIX_OCTETS_TAKE(f, name, type) \
	keymix_take_bytes(keymix_self->name, &keymix_given->name, f##_count, keymix_start);
#define KEYMIX_OCTETS_GETTER(in, o, f, name, type)                                            \
	KEYMIX_ALWAYS_INLINE void o##_get_##name(in##_SOURCE(o), void *keymix_out)            \
	{                                                                                     \
		in##_OPEN(o, f, f##_low, f##_top, 0)                                          \
		keymix_get_bytes(keymix_memory, f##_from, f##_count, keymix_out);             \
	}
#define KEYMIX_OCTETS_SETTER(in, o, f, name, type)                                            \
	KEYMIX_ALWAYS_INLINE int32_t o##_set_##name(in##_TARGET(o), keymix_bytes_in keymix_in) \
	{                                                                                     \
		in##_OPEN(o, f, f##_low, f##_top, 0)                                          \
		keymix_set_bytes(keymix_memory, f##_from, f##_count, keymix_in);              \
		in##_CLOSE(o, f)                                                              \
		return 0;                                                                     \
	}

#endif
