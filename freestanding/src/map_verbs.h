/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Insert, set, remove and clear. A file that includes this defines VERB() and BARE_BYTES. */
#include "map_move.h"

KEYMIX_FOLD bool holds_key(const struct update *u)
{
	const struct table *t = &u->table;
	const uint8_t *key = u->key, *stored = key_at(t, u->slot);

	if (!is_bare(t) && tag_at(t, u->slot) != u->bucket)
		return false;
	if (KEYMIX_NATIVE_BITS == 64)
		return !keymix_key_difference(key, stored, key_shape(t)->key_bits);
	for (uint32_t i = t->shape->key_size; i--;)
		if (key[i] != stored[i])
			return false;
	return true;
}

/* Find the key's bucket, and the one slot where it can be. True if it is there. */
KEYMIX_INLINE bool locate(struct keymix_map *map, const struct keymix_shape *shape, const void *key,
			  struct update *u)
{
	const struct table *t = &u->table;
	struct keymix_hashed hash KEYMIX_SCRATCH;
	uint32_t word;

	begin_update(&u->table, map, shape);
	u->key = key;
	u->probes_left = EASY_PROBES;
	keymix_map_hash(map, key_shape(t), &hash, key);
	u->bucket = (uint32_t)keymix_map_bucket(map, &hash);
	u->member = head_of(t, u->bucket);
	word = map->words[u->bucket];
	/* Hashing again takes less code. */
	u->slot = KEYMIX_SMALL_CODE ? target_of(u, u->member, word) :
				      (uint32_t)keymix_map_target(map, key_shape(t), &hash, word);
	return holds_key(u);
}

int32_t VERB(insert)(struct keymix_map *map, const struct keymix_shape *shape, const void *key,
		     const void *value)
{
	struct update u KEYMIX_SCRATCH;
	const struct table *t = &u.table;
	uint32_t first;

	u.value = value;
	if (locate(map, shape, key, &u))
		return -KEYMIX_EEXIST;
	if (map->count == map->capacity)
		return -KEYMIX_ENOSPC;
	first = get_link(t, u.member);
	/* Alone in its bucket, the key needs one free slot, and no other can ask for less. */
	if (is_free(t, u.slot) || (is_slot(first) && make_way(&u, movable_owner(&u, u.slot)))) {
		fill(t, u.slot, u.bucket, u.key, u.value);
		set_link(t, u.slot, is_slot(first) ? first : END);
		set_link(t, u.member, u.slot);
	} else if (!move_own_bucket(&u)) {
		return -KEYMIX_ENOSPC;
	}
	KEYMIX_STORE_WORD(&map->count, map->count + 1);
	return 0;
}

int32_t VERB(set)(struct keymix_map *map, const struct keymix_shape *shape, const void *key,
		  const void *value)
{
	struct update u KEYMIX_SCRATCH;

	u.value = value;
	if (!locate(map, shape, key, &u))
		return VERB(insert)(map, shape, key, value);
	u.member = u.slot;
	return replace_in_place(&u.table, u.slot, value) || move_own_bucket(&u) ? 0 :
										  -KEYMIX_ENOSPC;
}

int32_t VERB(remove)(struct keymix_map *map, const struct keymix_shape *shape, const void *key)
{
	struct update u KEYMIX_SCRATCH;
	const struct table *t = &u.table;
	uint32_t link, next;

	if (!locate(map, shape, key, &u))
		return -KEYMIX_ENOENT;
	for (link = u.member; (next = get_link(t, link)) != u.slot;)
		link = next;
	set_link(t, link, vacate(t, next));
	publish(t, u.bucket, map->words[u.bucket]);
	KEYMIX_STORE_WORD(&map->count, map->count - 1);
	return 0;
}

void VERB(clear)(struct keymix_map *map, const struct keymix_shape *shape)
{
	struct table table, *t = &table;

	begin_update(t, map, shape);
	for (uint32_t bucket = 0; bucket < map->buckets; bucket++) {
		uint32_t first = get_link(t, head_of(t, bucket));

		if (!is_slot(first))
			continue;
		vacate_chain(t, first);
		set_link(t, head_of(t, bucket), END);
		publish(t, bucket, map->words[bucket]);
	}
	KEYMIX_STORE_WORD(&map->count, 0);
}
