/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The search for a pilot that gives a bucket new slots. docs/design.md derives its limits. */
#ifndef KEYMIX_MAP_MOVE_H
#define KEYMIX_MAP_MOVE_H

#include "map_publish.h"

/* The probes that are spent on free slots alone, before buckets make way for a large one. */
#define EASY_PROBES 255
/* A bucket of up to this many keys finds a new home with ease. */
#define MOVABLE_KEYS 2U

/* In place of the number of a bucket that is in the way. */
#define STUCK 0xffffffffU
#define NOBODY 0xfffffffeU

/*
 * One insert, set or removal. A bucket's members are its slots. A key that has no
 * slot yet goes by the number of its bucket's head, which leads on to the others.
 */
struct update {
	struct table table;
	const void *key, *value;
	uint32_t bucket, slot; /* the key's, under the present pilot */
	uint32_t member; /* what stands for the key: the head, or that slot in a set */
	int32_t probes_left;
};

KEYMIX_FOLD const void *key_of(const struct update *u, uint32_t member)
{
	return member == u->member ? u->key : key_at(&u->table, member);
}

KEYMIX_FOLD uint32_t first_member(const struct update *u, uint32_t bucket)
{
	uint32_t head = head_of(&u->table, bucket);

	return head == u->member ? head : get_link(&u->table, head);
}

KEYMIX_FOLD uint32_t bucket_of(const struct table *t, const void *key)
{
	struct keymix_hashed hash KEYMIX_SCRATCH;

	keymix_map_hash(t->map, key_shape(t), &hash, key);
	return (uint32_t)keymix_map_bucket(t->map, &hash);
}

KEYMIX_STATIC uint32_t target_of(const struct update *u, uint32_t member, uint32_t pilot)
{
	const struct table *t = &u->table;
	struct keymix_hashed hash KEYMIX_SCRATCH;

	keymix_map_hash(t->map, key_shape(t), &hash, key_of(u, member));
	return (uint32_t)keymix_map_target(t->map, key_shape(t), &hash, pilot);
}

/* The bucket that holds a slot, if it is small and not the key's own; otherwise STUCK. */
KEYMIX_STATIC uint32_t movable_owner(const struct update *u, uint32_t slot)
{
	const struct table *t = &u->table;
	keymix_native tag = tag_at(t, slot);
	uint32_t owner = is_bare(t) ? bucket_of(t, slot_at(t, slot)) : (uint32_t)tag;
	uint32_t link = head_of(t, owner);

	if (tag == vacant_tag(t, slot) || owner == u->bucket)
		return STUCK;
	for (uint32_t i = 0; i <= MOVABLE_KEYS; i++) {
		link = get_link(t, link);
		if (!is_slot(link))
			return owner;
	}
	return STUCK;
}

/* Copy a bucket to the slots that it has claimed, and switch readers over with one store. */
KEYMIX_FOLD void commit(const struct update *u, uint32_t bucket, uint32_t first, uint32_t pilot,
			uint32_t claimed)
{
	const struct table *t = &u->table;
	uint32_t head = head_of(t, bucket), member = first;

	do {
		fill(t, target_of(u, member, pilot), bucket, key_of(u, member),
		     member == u->member ? u->value : value_at(t, member));
		member = get_link(t, member);
	} while (is_slot(member));
	publish(t, bucket, pilot);
	vacate_chain(t, get_link(t, head));
	set_link(t, head, claimed);
	/* A reader with the new pilot may have strayed into an old slot while it was ours. */
	publish(t, bucket, pilot);
}

/*
 * Move a bucket if @pilot sends its members to free slots, and return NOBODY.
 * If @patient, and small buckets alone are in the way, return one of those.
 * Otherwise return STUCK.
 */
static uint32_t try_pilot(struct update *u, uint32_t bucket, uint32_t pilot, bool patient)
{
	const struct table *t = &u->table;
	uint32_t first = first_member(u, bucket), member = first;
	uint32_t claimed = END, in_the_way = NOBODY;

	do {
		uint32_t slot = target_of(u, member, pilot);

		if (--u->probes_left < 0) {
			in_the_way = STUCK;
		} else if (is_free(t, slot)) {
			/* To a reader, a slot that is only in a chain is still vacant. */
			set_link(t, slot, claimed);
			claimed = slot;
		} else {
			in_the_way = patient ? movable_owner(u, slot) : STUCK;
		}
		member = get_link(t, member);
	} while (in_the_way != STUCK && is_slot(member));

	if (in_the_way == NOBODY)
		commit(u, bucket, first, pilot, claimed);
	else
		vacate_chain(t, claimed);
	return in_the_way;
}

#if KEYMIX_NATIVE_BITS == 64
#define GLANCE 6

/*
 * How many pilots after @pilot to pass over, as they send some member to a taken
 * slot. No branch waits for a load, so a large core looks at several at once.
 */
KEYMIX_FOLD uint32_t hopeless_pilots(struct update *u, uint32_t bucket, uint32_t pilot)
{
	const struct table *t = &u->table;
	uint32_t hopeful = (1U << GLANCE) - 1;

	for (uint32_t member = first_member(u, bucket); is_slot(member) && u->probes_left > GLANCE;
	     member = get_link(t, member)) {
		struct keymix_hashed hash KEYMIX_SCRATCH;
		uint32_t vacant = 0;

		u->probes_left -= GLANCE;
		keymix_map_hash(t->map, key_shape(t), &hash, key_of(u, member));
		for (uint32_t i = GLANCE; i; i--) {
			uint64_t slot = keymix_map_target(t->map, key_shape(t), &hash, pilot + i);

			vacant = 2 * vacant + is_free(t, (uint32_t)slot);
		}
		hopeful &= vacant;
	}
	return (uint32_t)__builtin_ctz(hopeful | 1U << GLANCE);
}
#else
#define hopeless_pilots(u, bucket, pilot) 0U
#endif

/* Move a bucket to free slots, unless it is STUCK. */
static bool make_way(struct update *u, uint32_t bucket)
{
	if (bucket == STUCK)
		return false;
	for (uint32_t pilot = u->table.map->words[bucket]; u->probes_left > 0;) {
		pilot += hopeless_pilots(u, bucket, pilot) + 1;
		if (try_pilot(u, bucket, pilot, false) == NOBODY)
			return true;
	}
	return false;
}

/* If the key's bucket is too large to find enough free slots, those of small buckets will do. */
KEYMIX_STATIC bool move_own_bucket(struct update *u)
{
	if (make_way(u, u->bucket))
		return true;
	/* Less the two probes of the key's own slot and of its owner. */
	u->probes_left = KEYMIX_MAP_MAX_PROBES - EASY_PROBES - 2;
	for (uint32_t pilot = 0; u->probes_left > 0;) {
		uint32_t in_the_way = try_pilot(u, u->bucket, pilot, true);

		if (in_the_way == NOBODY)
			return true;
		if (!make_way(u, in_the_way))
			pilot++;
	}
	return false;
}

#endif
