/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Frozen maps of strings: formats 3, 4, 6 and 7. A string is read from both ends, in words
 * that overlap if it is short. So no byte outside it is read, and most strings need no loop.
 */
#ifndef KEYMIX_DETAIL_FROZEN_STRINGS_H
#define KEYMIX_DETAIL_FROZEN_STRINGS_H

#include <keymix/detail/arguments.h>
#include <keymix/detail/frozen_table.h>

/* How much of a string is hashed. The builder picks the least that separates its strings. */
#define KEYMIX_FROZEN_HASH_ENDS_4 1 /* the first and the last 4 bytes */
#define KEYMIX_FROZEN_HASH_ENDS_8 2 /* the first and the last 8 */
#define KEYMIX_FROZEN_HASH_ALL 3

/*
 * A large core pays more for a mispredicted branch than for a few loads. So it compares in
 * longer steps, and stores a fingerprint: one byte of each string's hash, which rejects
 * nearly all misses with one branch.
 */
#define KEYMIX_FROZEN_AVOIDS_BRANCHES (KEYMIX_NATIVE_BITS == 64)

/* A table, described by constants. An unused slot has an empty string. */
struct keymix_frozen_strings {
	struct keymix_frozen_hash hash;
	struct keymix_frozen_values values; /* for each slot */
	const void *starts; /* for each slot, where its string starts in @text; then the end */
	const void *order; /* for each entry of the list, its slot */
	const uint8_t *fingerprints; /* for each slot */
	const uint8_t *text;
	uint32_t start_size, order_size;
	uint32_t count, shortest, longest, hashed;
	bool ignore_case;
};

KEYMIX_ALWAYS_INLINE uint32_t keymix_text_byte(const uint8_t *p, bool in_flash)
{
	return in_flash ? keymix_flash_byte(p) : *p;
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_text_word(const uint8_t *p, bool in_flash)
{
	if (KEYMIX_UNALIGNED_ACCESS)
		return (uint32_t)keymix_load(p, 4, 0);
	return keymix_text_byte(p, in_flash) | keymix_text_byte(p + 1, in_flash) << 8 |
	       keymix_text_byte(p + 2, in_flash) << 16 | keymix_text_byte(p + 3, in_flash) << 24;
}

/* With its length, these hold all of a string of up to 8 bytes. */
struct keymix_text_ends {
	uint32_t first, last;
};

KEYMIX_ALWAYS_INLINE void keymix_text_read_ends(const struct keymix_frozen_strings *table,
						struct keymix_text_ends *ends, const uint8_t *p,
						uintptr_t length, bool in_flash)
{
	if (table->shortest >= 4 || length >= 4) {
		ends->first = keymix_text_word(p, in_flash);
		ends->last = keymix_text_word(p + length - 4, in_flash);
	} else if (table->shortest || length) {
		ends->first = keymix_text_byte(p, in_flash) |
			      keymix_text_byte(p + length / 2, in_flash) << 8;
		ends->last = keymix_text_byte(p + length - 1, in_flash);
	} else {
		/* A product of 0 would give the empty string one slot under every pilot. */
		ends->first = 1;
		ends->last = 0;
	}
}

/* How far from each end the inner words lie. Under 8 bytes, they repeat the ends. */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_text_inset(uintptr_t length)
{
	return length >= 8 ? 4 : 0;
}

/* Where case is ignored, the bit that makes a letter lower case, in each byte that is a letter. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_text_case_bits(const struct keymix_frozen_strings *table,
						    uint32_t word)
{
	uint32_t lower = (word | 0x20202020U) & 0x7f7f7f7fU;
	/* These sums carry into bit 7 of a byte from 'a' on, and after 'z'. */
	uint32_t from_a = lower + 0x1f1f1f1fU, after_z = lower + 0x05050505U;

	return table->ignore_case ? (from_a & ~after_z & ~word & 0x80808080U) >> 2 : 0;
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_text_lower(const struct keymix_frozen_strings *table,
						uint32_t word)
{
	return word | keymix_text_case_bits(table, word);
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_text_lower_at(const struct keymix_frozen_strings *table,
						   const uint8_t *p)
{
	return keymix_text_lower(table, keymix_text_word(p, false));
}

KEYMIX_ALWAYS_INLINE void keymix_text_hash(const struct keymix_frozen_strings *table,
					   struct keymix32_state *s,
					   const struct keymix_text_ends *ends, const uint8_t *p,
					   uintptr_t length)
{
	uintptr_t inset = keymix_text_inset(length);

	keymix_frozen_start(&table->hash, s, (uint32_t)length,
			    keymix_text_lower(table, ends->first),
			    keymix_text_lower(table, ends->last));
	if (table->hashed == KEYMIX_FROZEN_HASH_ENDS_4 || (table->shortest < 4 && length < 4))
		return;
	keymix_frozen_add(s, keymix_text_lower_at(table, p + inset),
			  keymix_text_lower_at(table, p + length - 4 - inset));
	for (uintptr_t i = 8; table->hashed == KEYMIX_FROZEN_HASH_ALL && i + 8 < length; i += 8)
		keymix_frozen_add(s, keymix_text_lower_at(table, p + i),
				  keymix_text_lower_at(table, p + i + 4));
}

KEYMIX_ALWAYS_INLINE uint8_t keymix_text_fingerprint(uint32_t folded)
{
	return (uint8_t)(folded >> 24);
}

/* Zero if a word of the caller's matches a word of the table's. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_text_difference(const struct keymix_frozen_strings *table,
						     uint32_t word, uint32_t stored)
{
	return (word ^ stored) & ~keymix_text_case_bits(table, word);
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_text_difference_at(const struct keymix_frozen_strings *table,
							const uint8_t *p, const uint8_t *stored,
							uintptr_t i)
{
	return keymix_text_difference(table, keymix_text_word(p + i, false),
				      keymix_text_word(stored + i, true));
}

/* The same for the word at @inset from the start of the string, and the one as far from its end. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_text_pair_difference(const struct keymix_frozen_strings *table,
							  const uint8_t *p, const uint8_t *stored,
							  uintptr_t length, uintptr_t inset)
{
	return keymix_text_difference_at(table, p, stored, inset) |
	       keymix_text_difference_at(table, p, stored, length - 4 - inset);
}

/* The same for all the bytes between the ends. */
KEYMIX_ALWAYS_INLINE uint32_t
keymix_text_middle_difference(const struct keymix_frozen_strings *table, const uint8_t *p,
			      const uint8_t *stored, uintptr_t length)
{
	uint32_t difference = 0;

	if (!KEYMIX_FROZEN_AVOIDS_BRANCHES) {
		for (uintptr_t i = 4; table->longest > 8 && i + 4 < length; i += 4)
			difference |= keymix_text_difference_at(table, p, stored, i);
		return difference;
	}
	if (table->longest > 8 && length >= 4)
		difference = keymix_text_pair_difference(table, p, stored, length,
							 keymix_text_inset(length));
	for (uintptr_t i = 8; table->longest > 16 && 2 * i < length; i += 8)
		difference |= keymix_text_pair_difference(table, p, stored, length, i) |
			      keymix_text_pair_difference(table, p, stored, length, i + 4);
	return difference;
}

/* The string in a slot. */
KEYMIX_ALWAYS_INLINE const uint8_t *keymix_text_in_slot(const struct keymix_frozen_strings *table,
							uintptr_t slot, uintptr_t *length)
{
	uintptr_t start = (uintptr_t)keymix_flash_element(table->starts, slot, table->start_size);

	*length =
		(uintptr_t)keymix_flash_element(table->starts, slot + 1, table->start_size) - start;
	return table->text + start;
}

KEYMIX_ALWAYS_INLINE bool keymix_frozen_find_string(const struct keymix_frozen_strings *table,
						    const uint8_t *p, uintptr_t length, void *value)
{
	uintptr_t slot, stored_length;
	struct keymix_text_ends ends, stored_ends;
	struct keymix32_state s;
	const uint8_t *stored;
	uint32_t folded;

	if (length < table->shortest || length > table->longest)
		return false;
	keymix_text_read_ends(table, &ends, p, length, false);
	keymix_text_hash(table, &s, &ends, p, length);
	slot = keymix_frozen_probe(&table->hash, &s, &folded);
	if (KEYMIX_FROZEN_AVOIDS_BRANCHES &&
	    table->fingerprints[slot] != keymix_text_fingerprint(folded))
		return false;
	stored = keymix_text_in_slot(table, slot, &stored_length);
	if (length != stored_length)
		return false;
	keymix_text_read_ends(table, &stored_ends, stored, length, true);
	if (keymix_text_difference(table, ends.first, stored_ends.first) |
	    keymix_text_difference(table, ends.last, stored_ends.last) |
	    keymix_text_middle_difference(table, p, stored, length))
		return false;
	if (value)
		keymix_frozen_value(&table->values, slot, value);
	return true;
}

/* The cursor is a position in the list. */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_next_string(const struct keymix_frozen_strings *table,
						    uint32_t *cursor, char *text, uintptr_t *length,
						    void *value)
{
	uintptr_t slot;

	if (*cursor >= table->count)
		return false;
	slot = (uintptr_t)keymix_flash_element(table->order, (uintptr_t)(*cursor)++,
					       table->order_size);
	if (text) {
		const uint8_t *stored = keymix_text_in_slot(table, slot, length);

		for (uintptr_t i = 0; i <= *length; i++)
			text[i] = (char)(i < *length ? keymix_flash_byte(stored + i) : 0);
	}
	if (value)
		keymix_frozen_value(&table->values, slot, value);
	return true;
}

/* clang-format off */

#define KEYMIX_FROZEN_STRINGS(name, value_type, format, buckets, slots, start_type, order_type, \
			      entries, bytes)                                                 \
	KEYMIX_FROZEN_BEGIN(name, value_type, format,                                         \
		KEYMIX_FROZEN_IS_LIKE(format, KEYMIX_FROZEN_TEXT) ||                          \
		KEYMIX_FROZEN_IS_LIKE(format, KEYMIX_FROZEN_TEXT_NOCASE))                     \
	struct name {                                                                         \
		uint16_t pilots[buckets];                                                     \
		start_type starts[(slots) + 1];                                               \
		order_type order[(entries) + !(entries)];                                     \
		uint8_t fingerprints[KEYMIX_FROZEN_AVOIDS_BRANCHES ? (slots) : 1];            \
		uint8_t text[(bytes) + !(bytes)];                                             \
		KEYMIX_FROZEN_VALUES(name, slots);                                            \
	};                                                                                    \
	static const struct name name KEYMIX_FLASH

#define KEYMIX_FROZEN_STRING_CALLS(name, entries, least, most, part, secret, shift)           \
	struct name##_string {                                                                \
		uintptr_t length;                                                             \
		char text[(most) + 1];                                                        \
	};                                                                                    \
	KEYMIX_ALWAYS_INLINE void name##_keymix_table(const struct name *keymix_self,         \
		struct keymix_frozen_strings *keymix_table)                                   \
	{                                                                                     \
		KEYMIX_FROZEN_SET_HASH(name, keymix_table->hash, keymix_self, secret, shift,  \
				       KEYMIX_FROZEN_LENGTH(keymix_self->values));            \
		KEYMIX_FROZEN_SET_VALUES(name, keymix_table->values, keymix_self);            \
		keymix_table->starts = keymix_self->starts;                                   \
		keymix_table->order = keymix_self->order;                                     \
		keymix_table->fingerprints = keymix_self->fingerprints;                       \
		keymix_table->text = keymix_self->text;                                       \
		keymix_table->start_size = sizeof(keymix_self->starts[0]);                    \
		keymix_table->order_size = sizeof(keymix_self->order[0]);                     \
		keymix_table->count = entries;                                                \
		keymix_table->shortest = least;                                               \
		keymix_table->longest = most;                                                 \
		keymix_table->hashed = part;                                                  \
		keymix_table->ignore_case =                                                   \
			KEYMIX_FROZEN_IS_LIKE(name##_keymix_format, KEYMIX_FROZEN_TEXT_NOCASE); \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED bool name##_find(const struct name *keymix_self,              \
		const void *keymix_text, uintptr_t keymix_length, name##_value_t *keymix_out) \
	{                                                                                     \
		struct keymix_frozen_strings keymix_table;                                    \
											      \
		name##_keymix_table(keymix_self, &keymix_table);                              \
		return keymix_frozen_find_string(&keymix_table, (const uint8_t *)keymix_text, \
						 keymix_length, keymix_out);                  \
	}                                                                                     \
	KEYMIX_REFUSE_FLASH_TEXT(name##_find, const struct name *,)                           \
	KEYMIX_INLINE bool name##_next(const struct name *keymix_self, uint32_t *keymix_cursor, \
		struct name##_string *keymix_string, name##_value_t *keymix_out)              \
	{                                                                                     \
		struct keymix_frozen_strings keymix_table;                                    \
											      \
		name##_keymix_table(keymix_self, &keymix_table);                              \
		return keymix_frozen_next_string(&keymix_table, keymix_cursor,                \
			keymix_string ? keymix_string->text : NULL,                           \
			keymix_string ? &keymix_string->length : NULL, keymix_out);           \
	}                                                                                     \
	KEYMIX_FROZEN_END(name, entries)

/* clang-format on */

#endif
