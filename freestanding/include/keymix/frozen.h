/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_FROZEN_H
#define KEYMIX_FROZEN_H

#include <keymix/detail/copy.h>
#include <keymix/fallback.h>

/**
 * DOC: Frozen maps
 *
 * A frozen map is a const table that tools/freeze.c has built on the host from a
 * list of entries; see KEYMIX_FREEZE(). Include its output in one source file,
 * after the key's declaration and whatever the values name. For a table called
 * "routes", that defines the static object routes, and routes_find(),
 * routes_find_first() and routes_count(), which take &routes and work as those
 * of a live map do.
 *
 * The table needs no RAM, no start-up and no archive. On AVR it must lie in the
 * first 64 KiB of flash, where the linker puts it. Elsewhere, define
 * KEYMIX_FLASH as an attribute to place it.
 */

/* A table states its format. docs/formats.md specifies each, in 32-bit arithmetic. */
#define KEYMIX_FROZEN_GENERAL 1 /* keymix32, which separates any keys */
#define KEYMIX_FROZEN_QUICK 2 /* a polynomial, which separates most sets of a few thousand */

/* A table, described by constants. Keys and values lie apart, so that none is padded. */
struct keymix_frozen {
	uint32_t format;
	uint32_t secret[2]; /* in a quick table, a factor and a shift */
	const uint16_t *pilots;
	const uint8_t *keys;
	const uint8_t *values;
	uint32_t buckets;
	uint32_t slot_count;
	uint32_t key_size, key_piece, value_size, value_piece;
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
	/* The sum gives low bits to a key that has only high ones. */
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
		return keymix32_reduce(s->a * pilot, table->slot_count);
	if (bits <= 64) {
		keymix_frozen_add_pilot(words, s->a, s->b, pilot);
		return keymix32_reduce(keymix32_fold(words[0], words[1]), table->slot_count);
	}
	/* Two wider keys can have one state, so they are hashed again, with the pilot in the seed. */
	keymix_frozen_add_pilot(words, table->secret[0], table->secret[1], pilot);
	keymix32_key_absorb(&again, key, bits, words);
	return keymix32_reduce(keymix32_fold(again.a, again.b), table->slot_count);
}

/* A 32-bit core compares a key of whole words where it lies, up to the first that differs. */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_key_is(const struct keymix_frozen *table, uintptr_t slot,
					       const void *key, void *scratch)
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
	return !keymix_key_difference(key, scratch, 8 * table->key_size);
}

/* A spare slot holds a copy of some key, whose own lookup goes elsewhere, so it never matches. */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_find(const struct keymix_frozen *table, const void *key,
					     void *value, void *seen_key, void *seen_value)
{
	struct keymix32_state s;
	uint32_t bucket;
	uint16_t pilot;
	uintptr_t slot;
	bool found;

	bucket = keymix_frozen_bucket(table, &s, key, 8 * table->key_size);
	keymix_copy_flash(&pilot, &table->pilots[bucket], sizeof(pilot), KEYMIX_PIECE(uint16_t));
	slot = (uintptr_t)keymix_frozen_slot(table, &s, key, 8 * table->key_size, pilot);
	found = keymix_frozen_key_is(table, slot, key, seen_key);
	/* On a large core, loading a small value on a miss costs less than a wrong branch. */
	if ((KEYMIX_NATIVE_BITS == 64 && table->value_size <= 16) || found)
		keymix_copy_flash(seen_value, table->values + slot * table->value_size,
				  table->value_size, table->value_piece);
	if (found && value)
		keymix_copy(value, seen_value, table->value_size, table->value_piece,
			    KEYMIX_PRIVATE);
	return found;
}

/* clang-format off */

/* What the generated source is written in. */
#define KEYMIX_FROZEN_TABLE(name, key, value_type, format, bucket_count, slots)               \
	KEYMIX_ASSERT((format) == KEYMIX_FROZEN_GENERAL || (format) == KEYMIX_FROZEN_QUICK,   \
		      "keymix: frozen map " #name " has another format; generate it again");  \
	typedef __typeof__(value_type) name##_value_t;                                        \
	KEYMIX_ASSERT(KEYMIX_IS_PLAIN(name##_value_t),                                        \
		      "keymix: the values of map " #name " cannot be copied byte by byte");   \
	enum { name##_keymix_format = (format) };                                             \
	struct name {                                                                         \
		uint16_t pilots[bucket_count];                                                \
		struct key keys[slots];                                                       \
		/* Braces of its own keep a short initializer out of the next slot. */        \
		struct { name##_value_t value; } values[slots];                               \
	};                                                                                    \
	static const struct name name KEYMIX_FLASH

#define KEYMIX_FROZEN_KEY(name, condition) \
	KEYMIX_ASSERT(condition, "keymix: the key of frozen map " #name " has changed; generate it again")

#define KEYMIX_FROZEN_CALLS(name, key, entries, secret0, secret1)                             \
	KEYMIX_INLINE_FOR_SPEED bool name##_find(const struct name *keymix_self,                        \
				       const struct key *keymix_key, name##_value_t *keymix_out) \
	{                                                                                     \
		struct keymix_frozen keymix_table;                                            \
		struct key keymix_seen_key;                                                   \
		name##_value_t keymix_seen;                                                   \
									                      \
		keymix_table.format = name##_keymix_format;                                   \
		keymix_table.secret[0] = secret0;                                             \
		keymix_table.secret[1] = secret1;                                             \
		keymix_table.pilots = keymix_self->pilots;                                    \
		keymix_table.keys = (const uint8_t *)keymix_self->keys;                       \
		keymix_table.values = (const uint8_t *)keymix_self->values;                   \
		keymix_table.buckets = sizeof(keymix_self->pilots) / sizeof(uint16_t);        \
		keymix_table.slot_count = sizeof(keymix_self->keys) / sizeof(struct key);     \
		keymix_table.key_size = sizeof(struct key);                                   \
		keymix_table.key_piece = KEYMIX_PIECE(struct key);                            \
		keymix_table.value_size = sizeof(name##_value_t);                             \
		keymix_table.value_piece = KEYMIX_PIECE(name##_value_t);                      \
		return keymix_frozen_find(&keymix_table, keymix_key,                          \
					  keymix_out, &keymix_seen_key, &keymix_seen);        \
	}                                                                                     \
	KEYMIX_FIND_FIRST(name, key)                                                          \
	KEYMIX_ALWAYS_INLINE uint32_t name##_count(const struct name *keymix_self)                     \
	{                                                                                     \
		(void)keymix_self;                                                            \
		return entries;                                                               \
	}                                                                                     \
	struct name

/* clang-format on */

#endif
