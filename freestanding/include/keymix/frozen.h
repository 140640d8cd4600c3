/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_FROZEN_H
#define KEYMIX_FROZEN_H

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

/*
 * A table states its format, which docs/formats.md specifies. Every target must
 * agree, so both have 32-bit arithmetic. The builder has checked the spread.
 */
#define KEYMIX_FROZEN_GENERAL 1 /* keymix32, which parts any keys */
#define KEYMIX_FROZEN_QUICK 2 /* a polynomial, which parts most sets of a few thousand */

/* A table, but for its types. Keys and values lie apart, so that none is padded. */
struct keymix_frozen {
	uint32_t format;
	uint32_t secret[2]; /* in a quick table, a factor and a shift */
	const uint16_t *pilots;
	const uint8_t *keys;
	const uint8_t *values;
	uint32_t buckets;
	uint32_t slot_count;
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
	for (uint32_t i = 1; i < KEYMIX_WORDS(bits); i++)
		s->a = s->a * s->b + keymix32_key_word(key, bits, i);
	/* The sum gives low bits to a key that has only high ones. */
	s->a = s->a * s->b + s->b;
	return s->a >> table->secret[1];
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_frozen_slot(const struct keymix_frozen *table,
						 const struct keymix32_state *s, const void *key,
						 uint32_t bits, uint32_t pilot)
{
	struct keymix32_state steered;

	if (table->format == KEYMIX_FROZEN_QUICK)
		return keymix32_reduce(s->a * pilot, table->slot_count);
	if (bits <= 64)
		return keymix32_key_scatter(s, pilot, table->slot_count);
	/* Wider keys can share a state by a chance of 2^-33, so the pilot goes in first. */
	keymix32_key_steer(&steered, key, bits, table->secret, pilot);
	return keymix32_reduce(keymix32_fold(steered.a, steered.b), table->slot_count);
}

/*
 * The probe of a live map, with no writer to guard against. A spare slot holds
 * a copy of some key, whose own lookup goes elsewhere, so it needs no owner.
 */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_find(const struct keymix_frozen *table,
					     const struct keymix_shape *shape, const void *key,
					     void *value, void *seen_key, void *seen_value)
{
	struct keymix32_state s;
	uint32_t bucket;
	uint16_t pilot;
	uintptr_t slot;
	bool found;

	bucket = keymix_frozen_bucket(table, &s, key, KEYMIX_KEY_BITS(shape));
	keymix_copy_flash(&pilot, &table->pilots[bucket], sizeof(pilot), KEYMIX_PIECE(uint16_t));
	slot = (uintptr_t)keymix_frozen_slot(table, &s, key, KEYMIX_KEY_BITS(shape), pilot);
	if (KEYMIX_BY_WORDS(shape)) {
		found = keymix_same_words(shape, table->keys + slot * shape->key_size, key);
	} else {
		keymix_copy_flash(seen_key, table->keys + slot * shape->key_size, shape->key_size,
				  shape->key_piece);
		found = !keymix_key_difference(key, seen_key, KEYMIX_KEY_BITS(shape));
	}
	if (shape->value_size <= KEYMIX_CHEAP_VALUE || found)
		keymix_copy_flash(seen_value, table->values + slot * shape->value_size,
				  shape->value_size, shape->value_piece);
	return keymix_deliver(shape, found, value, seen_value);
}

/* clang-format off */

/* What the generated source is written in. */
#define KEYMIX_FROZEN_TABLE(name, key, value_type, format, bucket_count, slots)               \
	KEYMIX_ASSERT((format) == KEYMIX_FROZEN_GENERAL || (format) == KEYMIX_FROZEN_QUICK,   \
		      "keymix: frozen map " #name " has another format; generate it again");  \
	KEYMIX_SHAPE(name, key, value_type)                                                   \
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
		return keymix_frozen_find(&keymix_table, name##_keymix_shape(), keymix_key,   \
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
