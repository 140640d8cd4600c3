// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The writer's side of a map: insert, set, remove and clear. */
#define KEYMIX_ANY_KEY
#include "map_move.h"

KEYMIX_FOLD bool same_key(const struct keymix_shape *shape, const void *a, const void *b)
{
	if (KEYMIX_NATIVE_BITS == 64)
		return !keymix_key_difference(a, b, shape->key_bits);
	for (uint32_t i = 0; i < shape->key_size; i++)
		if (((const uint8_t *)a)[i] != ((const uint8_t *)b)[i])
			return false;
	return true;
}

/* The key's bucket, and the one slot where it can be. True if it is there. */
KEYMIX_INLINE bool locate(const struct table *t, const void *key, uint32_t *bucket, uint32_t *slot)
{
	struct keymix_hashed hash KEYMIX_SCRATCH;

	hash_key(t, &hash, key);
	*bucket = keymix_map_bucket(t->map, &hash);
	*slot = target_of(t, key, t->map->words[*bucket]);
	return *owner_of(t, *slot) == *bucket &&
	       same_key(t->shape, key, slot_at(t, *slot) + KEYMIX_HEADER_BYTES);
}

KEYMIX_FOLD int32_t put(struct keymix_map *map, const struct keymix_shape *shape, const void *key,
			const void *value, bool replace)
{
	struct update u KEYMIX_SCRATCH;
	const struct table *t = &u.table;
	uint32_t bucket, slot;
	bool incoming;

	begin_update(&u.table, map, shape);
	u.key = key;
	u.value = value;
	u.probes_left = KEYMIX_MAP_MAX_PROBES - 1;
	incoming = !locate(t, key, &bucket, &slot);

	if (!incoming && !replace)
		return -KEYMIX_EEXIST;
	if (incoming && map->count == map->capacity)
		return -KEYMIX_ENOSPC;
	if (!incoming && replace_in_place(t, slot, value))
		return 0;

	u.replaced = incoming ? INCOMING : slot;
	/* Alone in its bucket, the key needs one free slot, and no one can ask for less. */
	if (incoming && *owner_of(t, slot) != FREE && first_slot(t, bucket) != END)
		make_way(&u, slot, bucket);
	if (*owner_of(t, slot) == FREE) {
		fill(t, slot, bucket, key, value);
		set_link(t, link_after(t, slot), first_slot(t, bucket));
		set_link(t, head_of(t, bucket), slot);
	} else if (!move_to_free_slots(&u, bucket, incoming) &&
		   !move_past_small_buckets(&u, bucket, incoming)) {
		return -KEYMIX_ENOSPC;
	}
	KEYMIX_STORE_WORD(&map->count, map->count + incoming);
	return 0;
}

KEYMIX_FOLD int32_t take_out(struct keymix_map *map, const struct keymix_shape *shape,
			     const void *key)
{
	struct table table, *t = &table;
	uint32_t bucket, slot;
	void *link;

	begin_update(t, map, shape);
	if (!locate(t, key, &bucket, &slot))
		return -KEYMIX_ENOENT;
	set_owner(t, slot, FREE);
	publish(t, bucket, map->words[bucket]);

	for (link = head_of(t, bucket); get_link(t, link) != slot;)
		link = link_after(t, get_link(t, link));
	set_link(t, link, next_slot(t, slot));
	KEYMIX_STORE_WORD(&map->count, map->count - 1);
	return 0;
}

/*
 * A key of one word and a pointer is the shape of every pool and of most maps in
 * a driver. Where code is cheap it gets a copy of the writer, with the shape folded in.
 */
KEYMIX_KEY(word_key, (uint64_t, all, 64));
KEYMIX_SHAPE(word_pair, word_key, uint64_t)

KEYMIX_FOLD bool is_word_pair(const struct keymix_shape *shape)
{
	return KEYMIX_NATIVE_BITS == 64 && !KEYMIX_SMALL_CODE && shape->key_piece == 8 &&
	       shape->value_piece == 8 && shape->value_size == 8;
}

static KEYMIX_ATTRIBUTE(__flatten__, __noinline__) int32_t
	put_word_pair(struct keymix_map *map, const void *key, const void *value, bool replace)
{
	return put(map, word_pair_keymix_shape(), key, value, replace);
}

int32_t keymix_map_put(struct keymix_map *map, const struct keymix_shape *shape, const void *key,
		       const void *value, bool replace)
{
	if (is_word_pair(shape))
		return put_word_pair(map, key, value, replace);
	return put(map, shape, key, value, replace);
}

int32_t keymix_map_remove(struct keymix_map *map, const struct keymix_shape *shape, const void *key)
{
	if (is_word_pair(shape))
		return take_out(map, word_pair_keymix_shape(), key);
	return take_out(map, shape, key);
}

void keymix_map_clear(struct keymix_map *map, const struct keymix_shape *shape)
{
	struct table table, *t = &table;

	begin_update(t, map, shape);
	for (uint32_t bucket = 0; bucket < map->buckets; bucket++) {
		if (first_slot(t, bucket) == END)
			continue;
		free_chain(t, first_slot(t, bucket));
		set_link(t, head_of(t, bucket), END);
		publish(t, bucket, map->words[bucket]);
	}
	KEYMIX_STORE_WORD(&map->count, 0);
}
