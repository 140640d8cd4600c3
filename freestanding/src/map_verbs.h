/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Insert, set, remove and clear. A file that includes this defines VERB() and BARE_BYTES. */
#include "map_move.h"

KEYMIX_ALWAYS_INLINE bool same_bytes(const uint8_t *a, const uint8_t *b, uint32_t size)
{
	do {
		if (a[size - 1] != b[size - 1])
			return false;
	} while (--size);
	return true;
}

KEYMIX_ALWAYS_INLINE bool holds_key(const struct update *u)
{
	const struct table *t = &u->table;
	const uint8_t *stored = key_at(t, u->slot);

	if (!is_bare(t) && tag_at(t, u->slot) != u->bucket)
		return false;
	if (KEYMIX_NATIVE_BITS == 64)
		return !keymix_key_difference(u->key, stored, KEYMIX_KEY_BITS(key_shape(t)));
	return same_bytes(u->key, stored, t->shape->key_size);
}

/* Find the key's bucket, and the one slot where it can be. True if it is there. */
KEYMIX_INLINE_FOR_SPEED bool locate(struct keymix_map *map, const void *key, struct update *u,
				    const struct keymix_shape *shape)
{
	const struct table *t = &u->table;
	struct keymix_hashed hash;

	begin_update(&u->table, map, shape);
	u->key = key;
	keymix_map_hash(map, key_shape(t), &hash, key);
	u->own = keymix_map_head(keymix_map_bucket(map, &hash));
	u->member = u->own;
	turn_to(u, u->own);
	u->present = u->pilot;
	/* Hashing again takes less code. */
	u->slot = KEYMIX_SMALL_CODE ?
			  target_of(u, u->member) :
			  (uint32_t)keymix_map_target(map, key_shape(t), &hash, u->pilot);
	return holds_key(u);
}

/* Give a new key a slot. A build for size leaves the two quick ways to try_pilot(). */
KEYMIX_ALWAYS_INLINE int32_t add(struct update *u)
{
	const struct table *t = &u->table;
	uint32_t first;

	if (KEYMIX_SMALL_CODE)
		return move_bucket(u);
	first = get_link(t, u->member);
	if (!is_free(t, u->slot)) {
		/* Alone in its bucket, the key needs one free slot, and no other can ask for less. */
		uint32_t in_the_way = is_slot(first) ? movable_owner(u, u->slot) : STUCK;
		int32_t err;

		if (in_the_way != STUCK)
			turn_to(u, in_the_way);
		u->pilot++;
		err = move_bucket(u);
		if (err || in_the_way == STUCK)
			return err;
		u->bucket = u->own;
	}
	copy_member(u, u->member, u->slot);
	set_link(t, u->slot, first);
	set_link(t, u->member, u->slot);
	return 0;
}

int32_t VERB(insert)(struct keymix_map *map, const void *key, const void *value,
		     const struct keymix_shape *shape)
{
	struct update u;
	int32_t err;

	u.value = value;
	if (locate(map, key, &u, shape))
		return -KEYMIX_EEXIST;
	if (map->count == map->capacity)
		return -KEYMIX_ENOSPC;
	err = add(&u);
	if (!err)
		KEYMIX_STORE_WORD(&map->count, map->count + 1);
	return err;
}

int32_t VERB(set)(struct keymix_map *map, const void *key, const void *value,
		  const struct keymix_shape *shape)
{
	struct update u;

	u.value = value;
	if (!locate(map, key, &u, shape))
		return VERB(insert)(map, key, value, shape);
	u.member = u.slot;
	return replace_in_place(&u.table, u.slot, value) ? 0 : move_bucket(&u);
}

int32_t VERB(remove)(struct keymix_map *map, const void *key, const struct keymix_shape *shape)
{
	struct update u;
	const struct table *t = &u.table;
	uint32_t link, next;

	if (!locate(map, key, &u, shape))
		return -KEYMIX_ENOENT;
	for (link = u.member; (next = get_link(t, link)) != u.slot;)
		link = next;
	set_link(t, link, vacate(t, next));
	publish_pilot(&u);
	KEYMIX_STORE_WORD(&map->count, map->count - 1);
	return 0;
}

void VERB(clear)(struct keymix_map *map, const struct keymix_shape *shape)
{
	struct table table, *t = &table;

	begin_update(t, map, shape);
	for (uint32_t i = 0; i < map->buckets; i++) {
		uint32_t bucket = keymix_map_head(i), first = get_link(t, bucket);

		if (!is_slot(first))
			continue;
		vacate_chain(t, first, END);
		set_link(t, bucket, END);
		publish(t, bucket, *word_of(t, bucket));
	}
	KEYMIX_STORE_WORD(&map->count, 0);
}
