/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the writer knows of an update while it makes it. */
#ifndef KEYMIX_MAP_UPDATE_H
#define KEYMIX_MAP_UPDATE_H

#include "map_publish.h"

/*
 * One insert, set or removal. A bucket's members are its slots. A key that has no
 * slot yet goes by the number of its bucket's head, which leads on to the others.
 */
struct update {
	struct table table;
	const void *key, *value;
	uint32_t own, present, slot; /* the key's bucket, its pilot, and the key's slot under it */
	uint32_t member; /* what stands for the key: the head, or that slot in a set */
	uint32_t bucket, pilot; /* the bucket at hand, at first the key's, and a pilot for it */
	int32_t probes_left;
};

KEYMIX_ALWAYS_INLINE const void *key_of(const struct update *u, uint32_t member)
{
	return member == u->member ? u->key : key_at(&u->table, member);
}

KEYMIX_ALWAYS_INLINE uint32_t first_member(const struct update *u)
{
	return u->bucket == u->member ? u->member : get_link(&u->table, u->bucket);
}

KEYMIX_ALWAYS_INLINE void turn_to(struct update *u, uint32_t bucket)
{
	u->bucket = bucket;
	u->pilot = *word_of(&u->table, bucket);
}

KEYMIX_ALWAYS_INLINE uint32_t bucket_of(const struct table *t, const void *key)
{
	struct keymix_hashed hash;

	keymix_map_hash(t->map, key_shape(t), &hash, key);
	return keymix_map_head(keymix_map_bucket(t->map, &hash));
}

KEYMIX_INLINE_FOR_SPEED uint32_t target_of(const struct update *u, uint32_t member)
{
	const struct table *t = &u->table;
	struct keymix_hashed hash;

	keymix_map_hash(t->map, key_shape(t), &hash, key_of(u, member));
	return (uint32_t)keymix_map_target(t->map, key_shape(t), &hash, u->pilot);
}

KEYMIX_INLINE_FOR_SPEED void copy_member(const struct update *u, uint32_t member, uint32_t slot)
{
	fill(&u->table, slot, u->bucket, key_of(u, member),
	     member == u->member ? u->value : value_at(&u->table, member));
}

KEYMIX_INLINE_FOR_SPEED void publish_pilot(const struct update *u)
{
	publish(&u->table, u->bucket, u->pilot);
}

#endif
