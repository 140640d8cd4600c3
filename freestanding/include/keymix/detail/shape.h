/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The types of a live or frozen map, as constants that fold into untyped code. */
#ifndef KEYMIX_DETAIL_SHAPE_H
#define KEYMIX_DETAIL_SHAPE_H

#include <keymix/detail/copy.h>
#include <keymix/key.h>

struct keymix_shape {
	uint32_t slot_size;
	uint32_t value_size;
	uint16_t key_bits;
	uint16_t value_offset;
	uint8_t key_size;
	uint8_t key_piece;
	uint8_t value_piece;
};

/* clang-format off */
#define KEYMIX_SHAPE(name, key, value_type)                                                   \
	typedef __typeof__(value_type) name##_value_t;                                        \
	struct name##_keymix_slot { struct key keymix_key; name##_value_t keymix_value; };    \
	KEYMIX_FOLD const struct keymix_shape *name##_keymix_shape(void)                      \
	{                                                                                     \
		static const struct keymix_shape keymix_facts = {                             \
			sizeof(struct name##_keymix_slot), sizeof(name##_value_t),            \
			(uint16_t)KEYMIX_BITS(key),                                           \
			offsetof(struct name##_keymix_slot, keymix_value), sizeof(struct key), \
			KEYMIX_PIECE(struct key), KEYMIX_PIECE(name##_value_t)                \
		};                                                                            \
									                      \
		return &keymix_facts;                                                         \
	}
/* clang-format on */

/* A value of up to this size is loaded on a miss too: that costs less than a wrong branch. */
#define KEYMIX_CHEAP_VALUE 16

KEYMIX_FOLD bool keymix_deliver(const struct keymix_shape *shape, bool found, void *value,
				const void *seen_value)
{
	if (found && value)
		keymix_copy(value, seen_value, shape->value_size, shape->value_piece,
			    KEYMIX_PRIVATE);
	return found;
}

#endif
