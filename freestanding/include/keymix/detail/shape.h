/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The types of a live or frozen map, as constants that fold into untyped code. */
#ifndef KEYMIX_DETAIL_SHAPE_H
#define KEYMIX_DETAIL_SHAPE_H

#include <keymix/detail/copy.h>
#include <keymix/key.h>

struct keymix_shape {
	uint32_t slot_size;
	uint32_t value_size;
	uint8_t key_size;
	uint8_t key_piece;
	uint8_t value_offset;
	uint8_t value_piece;
};

/* A key's spare bits are 0, so it hashes and compares as if it filled its bytes. */
#define KEYMIX_KEY_BITS(shape) ((uint32_t)(shape)->key_size * 8)

/*
 * A live map's slot starts with a tag, which says whose entry it holds. On a large
 * core a key of 4 or 8 bytes is bare: it is its own tag. Any other key follows a
 * header of one native word, whose first 4 bytes are the tag, from its bucket's number.
 */
#define KEYMIX_HEADER_BYTES (KEYMIX_NATIVE_BITS / 8U)
#define KEYMIX_BARE_SIZE(size) (KEYMIX_NATIVE_BITS == 64 && ((size) == 4 || (size) == 8))
#define KEYMIX_KEY_OFFSET(key) (KEYMIX_BARE_SIZE(sizeof(struct key)) ? 0U : KEYMIX_HEADER_BYTES)
#define KEYMIX_IS_BARE(shape) KEYMIX_BARE_SIZE((shape)->key_size)
#define KEYMIX_WIDE_TAG(shape) (KEYMIX_NATIVE_BITS == 64 && (shape)->key_size == 8)
/* For the bare key whose tag would look vacant. It needs a second to move to. */
#define KEYMIX_SPARE_SLOTS 2U

#define KEYMIX_ROUND_UP(size, unit) (((size) + (unit)-1) / (unit) * (unit))

/* clang-format off */
#define KEYMIX_VALUE_OFFSET(key, value_type) \
	KEYMIX_ROUND_UP(KEYMIX_KEY_OFFSET(key) + sizeof(struct key), KEYMIX_PIECE(value_type))

#define KEYMIX_SHAPE(name, key, value_type)                                                   \
	typedef __typeof__(value_type) name##_value_t;                                        \
	KEYMIX_ASSERT(KEYMIX_IS_PLAIN(name##_value_t),                                        \
		      "keymix: the values of map " #name " cannot be copied byte by byte");   \
	enum { name##_keymix_bare = !KEYMIX_KEY_OFFSET(key) };                                \
	typedef uint8_t name##_keymix_slot[KEYMIX_ROUND_UP(                                   \
		KEYMIX_VALUE_OFFSET(key, name##_value_t) + sizeof(name##_value_t),            \
		KEYMIX_KEY_OFFSET(key) ? KEYMIX_KEY_OFFSET(key) : sizeof(struct key))];       \
	KEYMIX_ALWAYS_INLINE const struct keymix_shape *name##_keymix_shape(void)                      \
	{                                                                                     \
		KEYMIX_CONST struct keymix_shape keymix_facts = {                             \
			sizeof(name##_keymix_slot), sizeof(name##_value_t),                   \
			sizeof(struct key), KEYMIX_PIECE(struct key),                         \
			KEYMIX_VALUE_OFFSET(key, name##_value_t), KEYMIX_PIECE(name##_value_t) \
		};                                                                            \
											      \
		return &keymix_facts;                                                         \
	}
/* clang-format on */

/*
 * A value of up to this size is loaded on a miss too: that costs less than a
 * wrong branch. On a small core a branch is the cheaper one.
 */
#define KEYMIX_CHEAP_VALUE (KEYMIX_NATIVE_BITS == 64 ? 16U : 0U)

/* On a small core, a key of whole words is compared where it lies, up to the first that differs. */
#define KEYMIX_BY_WORDS(shape) (KEYMIX_NATIVE_BITS == 32 && (shape)->key_piece == 4)

KEYMIX_ALWAYS_INLINE bool keymix_same_words(const struct keymix_shape *shape, const void *stored,
					    const void *key)
{
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; i < shape->key_size / 4U; i++)
		if (KEYMIX_LOAD((const keymix_any32 *)stored + i) != ((const keymix_any32 *)key)[i])
			return false;
	return true;
}

KEYMIX_ALWAYS_INLINE bool keymix_deliver(const struct keymix_shape *shape, bool found, void *value,
					 const void *seen_value)
{
	if (found && value)
		keymix_copy(value, seen_value, shape->value_size, shape->value_piece,
			    KEYMIX_PRIVATE);
	return found;
}

#endif
