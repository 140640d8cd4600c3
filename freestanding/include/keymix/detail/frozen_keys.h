/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Frozen maps of exact keys: formats 1 and 2. A key's hash picks a bucket, and the
 * bucket's pilot, a number that the builder chose, turns the hash into a slot.
 */
#ifndef KEYMIX_DETAIL_FROZEN_KEYS_H
#define KEYMIX_DETAIL_FROZEN_KEYS_H

#include <keymix/detail/frozen_table.h>

/* A table, described by constants. Keys and values are separate arrays, to avoid padding. */
struct keymix_frozen {
	uint32_t format;
	uint32_t secret[2]; /* in a quick table, a factor and a shift */
	const uint16_t *pilots;
	const uint8_t *keys;
	struct keymix_frozen_values values;
	uint32_t buckets;
	uint32_t slot_count;
	uint32_t count;
	uintptr_t key_size, key_piece;
};

/* A key's bucket. @s receives what keymix_frozen_slot() needs. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_frozen_bucket(const struct keymix_frozen *table,
						   struct keymix32_state *s, const void *key,
						   uint32_t bits)
{
	if (table->format == KEYMIX_FROZEN_GENERAL) {
		keymix32_key_absorb(s, key, bits, table->secret);
		return keymix32_reduce(keymix32_fold(s->a, s->b), table->buckets);
	}
	s->a = keymix32_key_word(key, bits, 0);
	s->b = table->secret[0];
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 1; 32 * i < bits; i++)
		s->a = s->a * s->b + keymix32_key_word(key, bits, i);
	/* Adding the factor sets low bits even if the key has only high ones. */
	s->a = s->a * s->b + s->b;
	return s->a >> table->secret[1];
}

/*
 * A pilot changes both words, in different ways, so two keys that collide under
 * one pilot are no more likely to collide under the next.
 */
KEYMIX_ALWAYS_INLINE void keymix_frozen_add_pilot(uint32_t *words, uint32_t a, uint32_t b,
						  uint32_t pilot)
{
	uint32_t spread = pilot * 0x9e3779b9U; /* 2^32 over the golden ratio */

	words[0] = a ^ spread;
	words[1] = b + spread;
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_frozen_slot(const struct keymix_frozen *table,
						 const struct keymix32_state *s, const void *key,
						 uint32_t bits, uint32_t pilot)
{
	struct keymix32_state again;
	uint32_t words[2];

	if (table->format == KEYMIX_FROZEN_QUICK)
		return keymix_slot_for_pilot(s->a, pilot, table->slot_count);
	if (bits <= 64) {
		keymix_frozen_add_pilot(words, s->a, s->b, pilot);
		return keymix32_reduce(keymix32_fold(words[0], words[1]), table->slot_count);
	}
	/* Wider keys can collide in the state, so hash again with the pilot in the seed. */
	keymix_frozen_add_pilot(words, table->secret[0], table->secret[1], pilot);
	keymix32_key_absorb(&again, key, bits, words);
	return keymix32_reduce(keymix32_fold(again.a, again.b), table->slot_count);
}

/* A 32-bit core compares a key of whole words where it lies, up to the first that differs. */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_key_is(const struct keymix_frozen *table, uintptr_t slot,
					       const void *key, uint32_t bits, void *scratch)
{
	const uint8_t *stored = table->keys + slot * table->key_size;

	if (KEYMIX_NATIVE_BITS == 32 && table->key_piece == 4) {
		KEYMIX_UNROLL_FOR_SPEED
		for (uint32_t i = 0; i < table->key_size / 4; i++)
			if (((const keymix_any32 *)(const void *)stored)[i] !=
			    ((const keymix_any32 *)key)[i])
				return false;
		return true;
	}
	keymix_copy_flash(scratch, stored, table->key_size, table->key_piece);
	return !keymix_key_difference(key, scratch, bits);
}

/* The only slot in which @key can be. @bits may include its unused ones, as those are 0. */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_frozen_home(const struct keymix_frozen *table,
						  const void *key, uint32_t bits)
{
	struct keymix32_state s;
	uint32_t bucket = keymix_frozen_bucket(table, &s, key, bits);
	uint32_t pilot = keymix_flash_element(table->pilots, (uintptr_t)bucket, sizeof(uint16_t));

	return (uintptr_t)keymix_frozen_slot(table, &s, key, bits, pilot);
}

/* An unused slot holds a copy of a key that hashes to another slot, so it never matches. */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_find(const struct keymix_frozen *table, const void *key,
					     uint32_t bits, void *value, void *key_buffer,
					     void *value_buffer)
{
	uintptr_t slot = keymix_frozen_home(table, key, bits);
	bool found = keymix_frozen_key_is(table, slot, key, bits, key_buffer);

	if (!table->count)
		return false;
	/* On a large core, loading a small value on a miss costs less than a wrong branch. */
	if ((KEYMIX_NATIVE_BITS == 64 && table->values.size <= 16) || found)
		keymix_frozen_value(&table->values, slot, value_buffer);
	if (found && value)
		keymix_copy(value, value_buffer, table->values.size, table->values.piece,
			    KEYMIX_PRIVATE);
	return found;
}

/* The cursor is a slot. A slot is unused if the key in it hashes to another. */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_next(const struct keymix_frozen *table, uint32_t *cursor,
					     void *key, uint32_t bits, void *value,
					     void *key_buffer)
{
	while (table->count && *cursor < table->slot_count) {
		uintptr_t slot = (uintptr_t)(*cursor)++;

		keymix_copy_flash(key_buffer, table->keys + slot * table->key_size, table->key_size,
				  table->key_piece);
		if (keymix_frozen_home(table, key_buffer, bits) != slot)
			continue;
		if (key)
			keymix_copy(key, key_buffer, table->key_size, table->key_piece,
				    KEYMIX_PRIVATE);
		if (value)
			keymix_frozen_value(&table->values, slot, value);
		return true;
	}
	return false;
}

/* The mask of an entry with no wildcard. */
KEYMIX_ALWAYS_INLINE void keymix_frozen_full_mask(void *mask, uint32_t bits)
{
	for (uint32_t i = 0; 64 * i < bits; i++) {
		uint32_t missing = 64 * (i + 1) > bits ? 64 * (i + 1) - bits : 0;

		keymix_key_store(mask, bits, i, keymix64_shr(~(uint64_t)0, missing));
	}
}

/* clang-format off */

#define KEYMIX_FROZEN_TABLE(name, key, value_type, format, bucket_count, slots)               \
	KEYMIX_FROZEN_BEGIN(name, value_type, format,                                         \
		(format) == KEYMIX_FROZEN_GENERAL || (format) == KEYMIX_FROZEN_QUICK)         \
	struct name {                                                                         \
		uint16_t pilots[bucket_count];                                                \
		struct key keys[slots];                                                       \
		KEYMIX_FROZEN_VALUES(name, slots);                                            \
	};                                                                                    \
	static const struct name name KEYMIX_FLASH

#define KEYMIX_FROZEN_CALLS(name, key, entries, secret0, secret1)                             \
	KEYMIX_ALWAYS_INLINE void name##_keymix_table(const struct name *keymix_self,         \
						      struct keymix_frozen *keymix_table)     \
	{                                                                                     \
		keymix_table->format = name##_keymix_format;                                  \
		keymix_table->secret[0] = secret0;                                            \
		keymix_table->secret[1] = secret1;                                            \
		keymix_table->pilots = keymix_self->pilots;                                   \
		keymix_table->keys = (const uint8_t *)keymix_self->keys;                      \
		keymix_table->buckets = KEYMIX_FROZEN_LENGTH(keymix_self->pilots);            \
		keymix_table->slot_count = KEYMIX_FROZEN_LENGTH(keymix_self->keys);           \
		keymix_table->count = entries;                                                \
		keymix_table->key_size = sizeof(struct key);                                  \
		keymix_table->key_piece = KEYMIX_PIECE(struct key);                           \
		KEYMIX_FROZEN_SET_VALUES(name, keymix_table->values, keymix_self);            \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED bool name##_find(const struct name *keymix_self,              \
		const struct key *keymix_key, name##_value_t *keymix_out)                     \
	{                                                                                     \
		struct keymix_frozen keymix_table;                                            \
		struct key keymix_key_buffer;                                                 \
		name##_value_t keymix_buffer;                                                 \
											      \
		name##_keymix_table(keymix_self, &keymix_table);                              \
		return keymix_frozen_find(&keymix_table, keymix_key, 8 * sizeof(struct key),  \
					  keymix_out, &keymix_key_buffer, &keymix_buffer);    \
	}                                                                                     \
	KEYMIX_INLINE bool name##_next_masked(const struct name *keymix_self,                 \
		uint32_t *keymix_cursor, struct key *keymix_key, struct key *keymix_bits,     \
		name##_value_t *keymix_out)                                                   \
	{                                                                                     \
		struct keymix_frozen keymix_table;                                            \
		struct key keymix_key_buffer;                                                 \
											      \
		name##_keymix_table(keymix_self, &keymix_table);                              \
		if (!keymix_frozen_next(&keymix_table, keymix_cursor, keymix_key,             \
					8 * sizeof(struct key), keymix_out,                   \
					&keymix_key_buffer))                                  \
			return false;                                                         \
		if (keymix_bits)                                                              \
			keymix_frozen_full_mask(keymix_bits, KEYMIX_BITS(key));               \
		return true;                                                                  \
	}                                                                                     \
	KEYMIX_FROZEN_KEY_CALLS(name, key)                                                    \
	KEYMIX_FROZEN_END(name, entries)

/* clang-format on */

#endif
