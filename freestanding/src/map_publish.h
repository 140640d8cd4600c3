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
KEYMIX_ALWAYS_INLINE void begin_update(struct table *t, struct keymix_map *map,
				       const struct keymix_shape *shape)
{
	t->map = map;
	t->shape = shape;
	keymix_write_fence();
}

/* Change a bucket's word, so that readers in the middle of it start again. */
KEYMIX_ALWAYS_INLINE void publish(const struct table *t, uint32_t bucket, uint32_t pilot)
{
	keymix_any32 *word = word_of(t, bucket);
	uint32_t counted = *word + KEYMIX_PILOTS;

	/* W3 pairs with R1: who sees the word sees the slots filled or freed before it. */
	KEYMIX_RELEASE(word, counted ^ (counted ^ pilot) % KEYMIX_PILOTS);
	/* W4 pairs with R3: who sees a later store to a slot sees the word. */
	keymix_write_fence();
}

KEYMIX_ALWAYS_INLINE void set_tag(const struct table *t, uint32_t slot, keymix_native tag)
{
	void *to = slot_at(t, slot);

	if (has_wide_tag(t))
		KEYMIX_STORE((keymix_any_native *)to, tag);
	else
		KEYMIX_STORE_WORD((keymix_any32 *)to, (uint32_t)tag);
}

/* A tag that is not vacant to the writer, and is no bucket's to a reader. */
#define CLAIMED 1U

/* Take a free slot for an entry that is yet to come, and chain it before @next. */
KEYMIX_ALWAYS_INLINE void claim(const struct table *t, uint32_t slot, uint32_t next)
{
	if (!is_bare(t))
		set_tag(t, slot, CLAIMED);
	set_link(t, slot, next);
}

/* Free a slot, and return the next of its chain. */
KEYMIX_INLINE uint32_t vacate(const struct table *t, uint32_t slot)
{
	uint32_t next;

	set_tag(t, slot, vacant_tag(t, slot));
	next = get_link(t, slot);
	if (is_bare(t))
		set_link(t, slot, FREE);
	return next;
}

KEYMIX_INLINE void vacate_chain(const struct table *t, uint32_t slot, uint32_t end)
{
	while (slot != end)
		slot = vacate(t, slot);
}

/* Pieces of 2 bytes go as bytes, to save a loop. So do those of 4, in a build for size. */
KEYMIX_INLINE_FOR_SPEED void store(uint8_t *to, const void *from, uint32_t size, uint32_t piece)
{
	if (piece == 8 && KEYMIX_ATOMIC_BYTES == 8)
		keymix_copy(to, from, size, 8, KEYMIX_TO_SHARED);
	else if (piece == 4 && !KEYMIX_SMALL_CODE)
		keymix_copy(to, from, size, 4, KEYMIX_TO_SHARED);
	else if (size)
		do {
			size--;
			KEYMIX_STORE(to + size, ((const uint8_t *)from)[size]);
		} while (size);
}

KEYMIX_INLINE void fill(const struct table *t, uint32_t slot, uint32_t bucket, const void *key,
			const void *value)
{
	const struct keymix_shape *shape = t->shape;
	uint8_t *entry = slot_at(t, slot);
	keymix_native tag = bucket;

	if (is_bare(t))
		tag = KEYMIX_NATIVE(key_word)(key, KEYMIX_KEY_BITS(key_shape(t)), 0);
	else
		store(entry + KEYMIX_HEADER_BYTES, key, shape->key_size, shape->key_piece);
	store(entry + shape->value_offset, value, shape->value_size, shape->value_piece);
	/* W1 pairs with R2: who sees the tag sees the entry, and what its value points to. */
	if (has_wide_tag(t))
		KEYMIX_RELEASE((keymix_any_native *)(void *)entry, tag);
	else
		KEYMIX_RELEASE((keymix_any32 *)(void *)entry, (uint32_t)tag);
}

/* False if the value takes more than one store. */
KEYMIX_INLINE bool replace_in_place(const struct table *t, uint32_t slot, const void *value)
{
	const struct keymix_shape *shape = t->shape;

	if (shape->value_size != shape->value_piece)
		return false;
	keymix_copy(value_at(t, slot), value, shape->value_piece, shape->value_piece,
		    KEYMIX_TO_SHARED);
	/* The caller may go on to reuse what the old value points to. */
	keymix_write_fence();
	return true;
}

#endif
