/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Every store that a map's readers can see. Two rules keep them right:
 *
 * - A slot is written only while no bucket owns it. The exception is a value
 *   that one store replaces whole.
 * - After a bucket gives up a slot, its word changes before the slot is written.
 *
 * docs/concurrency.md argues for the barriers W1 to W4.
 */
#ifndef KEYMIX_MAP_PUBLISH_H
#define KEYMIX_MAP_PUBLISH_H

#include "map_storage.h"

/*
 * W2 pairs with R3: who sees a store of this update sees what its value points
 * to, and the last update's word, even if another thread made that one.
 */
KEYMIX_FOLD void begin_update(struct table *t, struct keymix_map *map,
			      const struct keymix_shape *shape)
{
	t->map = map;
	t->shape = shape;
	keymix_write_fence();
}

/* Change a bucket's word, so that readers in the middle of it start again. */
KEYMIX_INLINE void publish(const struct table *t, uint32_t bucket, uint32_t word)
{
	/* W3 pairs with R1: who sees the word sees the slots filled or freed before it. */
	KEYMIX_RELEASE(&t->map->words[bucket], word + KEYMIX_PILOTS);
	/* W4 pairs with R3: who sees a later store to a slot sees the word. */
	keymix_write_fence();
}

KEYMIX_INLINE void set_owner(const struct table *t, uint32_t slot, uint32_t owner)
{
	KEYMIX_STORE_WORD(owner_of(t, slot), owner);
}

/* Pieces of 2 bytes go as bytes, to save a loop. */
KEYMIX_INLINE void store(uint8_t *to, const void *from, uint32_t size, uint32_t piece)
{
	if (piece == 8 && KEYMIX_ATOMIC_BYTES == 8)
		keymix_copy(to, from, size, 8, KEYMIX_TO_SHARED);
	else if (piece == 4)
		keymix_copy(to, from, size, 4, KEYMIX_TO_SHARED);
	else
		keymix_copy(to, from, size, 1, KEYMIX_TO_SHARED);
}

KEYMIX_INLINE void fill(const struct table *t, uint32_t slot, uint32_t bucket, const void *key,
			const void *value)
{
	const struct keymix_shape *shape = t->shape;
	uint8_t *entry = slot_at(t, slot);

	store(entry + KEYMIX_HEADER_BYTES, key, shape->key_size, shape->key_piece);
	store(entry + shape->value_offset, value, shape->value_size, shape->value_piece);
	/* W1 pairs with R2: who sees the owner sees the entry, and what its value points to. */
	KEYMIX_RELEASE(keymix_map_owner(entry), bucket);
}

KEYMIX_INLINE void free_chain(const struct table *t, uint32_t slot)
{
	for (; slot != END; slot = next_slot(t, slot))
		set_owner(t, slot, FREE);
}

/* False if the value takes more than one store. */
KEYMIX_INLINE bool replace_in_place(const struct table *t, uint32_t slot, const void *value)
{
	const struct keymix_shape *shape = t->shape;

	if (shape->value_size != shape->value_piece || shape->value_piece == 2)
		return false;
	store(slot_at(t, slot) + shape->value_offset, value, shape->value_size, shape->value_piece);
	/* The caller may go on to reuse what the old value points to. */
	keymix_write_fence();
	return true;
}

#endif
