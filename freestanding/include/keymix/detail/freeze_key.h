/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How a key's declaration describes itself to the builder of frozen maps. See freeze_list.h. */
#ifndef KEYMIX_DETAIL_FREEZE_KEY_H
#define KEYMIX_DETAIL_FREEZE_KEY_H

#include <keymix/types.h>

/* An arbitrary number, by which the builder finds the description in an object file. */
#define KEYMIX_FREEZE_KEY_MARK 0xc1a7e6d05b93f248U

struct keymix_freeze_field {
	uint16_t low, width, kind;
};

/* clang-format off */

/*
 * @names has each named field's name and a NUL, and the rest is their { low, width, kind }.
 * Only KEYMIX_FREEZE() refers to the function, so no other object file holds the description.
 */
#define KEYMIX_FREEZE_DESCRIBE(key, names, ...)                                               \
	KEYMIX_INLINE const void *key##_keymix_description(void)                              \
	{                                                                                     \
		static const struct {                                                         \
			uint64_t keymix_mark;                                                 \
			uint16_t keymix_bits;                                                 \
			struct keymix_freeze_field keymix_places[KEYMIX_KEY_MAX_FIELDS];      \
			char keymix_names[sizeof(#key "\0" names)];                           \
		} keymix_all = { KEYMIX_FREEZE_KEY_MARK, KEYMIX_BITS(key), { __VA_ARGS__ },   \
				 #key "\0" names };                                           \
											      \
		return &keymix_all;                                                           \
	}

/* clang-format on */

#endif
