/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What all formats of frozen map share. docs/formats.md specifies each, in 32-bit arithmetic. */
#ifndef KEYMIX_DETAIL_FROZEN_TABLE_H
#define KEYMIX_DETAIL_FROZEN_TABLE_H

#include <keymix/detail/copy.h>
#include <keymix/fallback.h>

#define KEYMIX_FROZEN_GENERAL 1 /* exact keys under keymix32, which separates any keys */
#define KEYMIX_FROZEN_QUICK 2 /* exact keys under a polynomial, for up to a few thousand */
#define KEYMIX_FROZEN_TEXT 3 /* strings */
#define KEYMIX_FROZEN_TEXT_NOCASE 4 /* strings, whatever their ASCII case */
#define KEYMIX_FROZEN_WILDCARDS 5 /* keys with masks */
/* Added to those three: the same with more mixing, for entries that they do not separate. */
#define KEYMIX_FROZEN_MIXED_MORE 3

/* Element @i of an array in flash of unsigned integers of 1, 2 or 4 bytes. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_flash_element(const void *array, uintptr_t i, uint32_t size)
{
	uint32_t word;
	uint16_t half;

	if (size == 1)
		return keymix_flash_byte((const uint8_t *)array + i);
	if (size == 2) {
		keymix_copy_flash(&half, (const uint16_t *)array + i, 2, KEYMIX_PIECE(uint16_t));
		return half;
	}
	keymix_copy_flash(&word, (const uint32_t *)array + i, 4, KEYMIX_PIECE(uint32_t));
	return word;
}

struct keymix_frozen_values {
	const uint8_t *array;
	uintptr_t size, piece;
};

KEYMIX_ALWAYS_INLINE void keymix_frozen_value(const struct keymix_frozen_values *values,
					      uintptr_t i, void *value)
{
	keymix_copy_flash(value, values->array + i * values->size, values->size, values->piece);
}

/*
 * The perfect hash of strings and of wildcards. Words are mixed, two at a time, into a state
 * of two words, whose product picks a bucket. The bucket's pilot, a number that the builder
 * chose, turns the product into a slot.
 */
struct keymix_frozen_hash {
	const uint16_t *pilots;
	uint32_t secret;
	uint32_t shift; /* there are 2^(32 - shift) buckets */
	uint32_t slot_count;
	bool mixes_more;
};

/* @tag separates inputs that have the same words: it is a length, or the number of a mask. */
KEYMIX_ALWAYS_INLINE void keymix_frozen_start(const struct keymix_frozen_hash *hash,
					      struct keymix32_state *s, uint32_t tag, uint32_t x,
					      uint32_t y)
{
	s->a = tag * hash->secret + x;
	s->b = hash->secret + y;
}

KEYMIX_ALWAYS_INLINE void keymix_frozen_add(struct keymix32_state *s, uint32_t x, uint32_t y)
{
	keymix32_step(s, 0, 0);
	s->a += x;
	s->b += y;
}

/* The bucket. @folded receives what keymix_slot_for_pilot() needs. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_frozen_finish(const struct keymix_frozen_hash *hash,
						   struct keymix32_state *s, uint32_t *folded)
{
	uint32_t high, low;

	/* Words that differ only in their top bits give products with few different low halves. */
	if (hash->mixes_more) {
		keymix_frozen_add(s, hash->secret, hash->secret);
		keymix_frozen_add(s, hash->secret, hash->secret);
	}
	low = keymix32_multiply(s->a, s->b, &high);
	*folded = low ^ high;
	return low >> hash->shift;
}

/* @folded is the high half of the product XOR its low half. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_slot_for_pilot(uint32_t folded, uint32_t pilot,
						    uint32_t slot_count)
{
	return keymix32_reduce(folded * pilot, slot_count);
}

KEYMIX_ALWAYS_INLINE uintptr_t keymix_frozen_probe(const struct keymix_frozen_hash *hash,
						   struct keymix32_state *s, uint32_t *folded)
{
	uint32_t bucket = keymix_frozen_finish(hash, s, folded);
	uint32_t pilot = keymix_flash_element(hash->pilots, (uintptr_t)bucket, sizeof(uint16_t));

	return (uintptr_t)keymix_slot_for_pilot(*folded, pilot, hash->slot_count);
}

/* clang-format off */

/* The parts of the macros in which a generated table is written. */

#define KEYMIX_FROZEN_BEGIN(name, value_type, format, format_is_known)                        \
	KEYMIX_ASSERT(format_is_known,                                                        \
		      "keymix: frozen map " #name " has another format; generate it again");  \
	typedef __typeof__(value_type) name##_value_t;                                        \
	KEYMIX_ASSERT(KEYMIX_IS_PLAIN(name##_value_t),                                        \
		      "keymix: the values of map " #name " cannot be copied byte by byte");   \
	enum { name##_keymix_format = (format) };

/* Each value has braces of its own, so that a short initializer does not take the next. */
#define KEYMIX_FROZEN_VALUES(name, count) struct { name##_value_t value; } values[count]

#define KEYMIX_FROZEN_SET_VALUES(name, to, self)                                              \
	((to).array = (const uint8_t *)(self)->values, (to).size = sizeof(name##_value_t),    \
	 (to).piece = KEYMIX_PIECE(name##_value_t))

#define KEYMIX_FROZEN_IS_LIKE(format, plain) \
	((format) == (plain) || (format) == (plain) + KEYMIX_FROZEN_MIXED_MORE)

#define KEYMIX_FROZEN_SET_HASH(name, to, self, its_secret, its_shift, slots)                  \
	((to).pilots = (self)->pilots, (to).secret = (its_secret), (to).shift = (its_shift),  \
	 (to).slot_count = (slots),                                                           \
	 (to).mixes_more = name##_keymix_format > KEYMIX_FROZEN_WILDCARDS)

#define KEYMIX_FROZEN_LENGTH(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/* The initializer of a table with no entry. */
#ifdef __cplusplus
#define KEYMIX_FROZEN_EMPTY {}
#else
#define KEYMIX_FROZEN_EMPTY { 0 }
#endif

#define KEYMIX_FROZEN_KEY_CALLS(name, key)                                                    \
	KEYMIX_INLINE bool name##_next(const struct name *keymix_self, uint32_t *keymix_cursor, \
				       struct key *keymix_key, name##_value_t *keymix_out)    \
	{                                                                                     \
		return name##_next_masked(keymix_self, keymix_cursor, keymix_key, NULL,       \
					  keymix_out);                                        \
	}                                                                                     \
	KEYMIX_FIND_FIRST(name, key)

#define KEYMIX_FROZEN_END(name, entries)                                                      \
	KEYMIX_ALWAYS_INLINE uint32_t name##_count(const struct name *keymix_self)            \
	{                                                                                     \
		(void)keymix_self;                                                            \
		return entries;                                                               \
	}                                                                                     \
	struct name

/* clang-format on */

#endif
