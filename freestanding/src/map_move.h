/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The search for a pilot that gives a bucket new slots. docs/design.md derives its limits. */
#ifndef KEYMIX_MAP_MOVE_H
#define KEYMIX_MAP_MOVE_H

#include "map_update.h"

/* The probes of a search: all but those of the key's own slot and of its owner. */
#define SEARCH_PROBES ((int32_t)KEYMIX_MAP_MAX_PROBES - 2)
/* The first of them look for free slots alone. Then buckets make way for a large one. */
#define EASY_PROBES 30
/* A bucket of up to this many keys finds a new home with ease. */
#define MOVABLE_KEYS 2U

/* In place of a bucket that is in the way. */
#define NOBODY 0U
#define STUCK 1U

KEYMIX_ALWAYS_INLINE bool is_patient(const struct update *u)
{
	return u->bucket == u->own && u->probes_left < SEARCH_PROBES - EASY_PROBES;
}

/* The bucket that holds a slot, if it is small and not the key's own; otherwise STUCK. */
KEYMIX_INLINE uint32_t movable_owner(const struct update *u, uint32_t slot)
{
	const struct table *t = &u->table;
	keymix_native tag = tag_at(t, slot);
	uint32_t owner = is_bare(t) ? bucket_of(t, slot_at(t, slot)) : (uint32_t)tag;
	uint32_t link = owner;

	if (tag == (is_bare(t) ? vacant_tag(t, slot) : CLAIMED) || owner == u->own)
		return STUCK;
	for (uint32_t i = 0; i <= MOVABLE_KEYS; i++) {
		link = get_link(t, link);
		if (!is_slot(link))
			return owner;
	}
	return STUCK;
}

/* Copy the members to the slots that they have claimed, and switch readers over with one store. */
KEYMIX_ALWAYS_INLINE void commit(const struct update *u, uint32_t member, uint32_t staying)
{
	do {
		copy_member(u, member, target_of(u, member));
		member = get_link(&u->table, member);
	} while (member != staying);
	publish_pilot(u);
}

/*
 * Move the bucket at hand if the pilot sends its members to free slots, and return
 * NOBODY. If the search is patient, and small buckets alone are in the way, return
 * one of those. Otherwise return STUCK.
 *
 * A build for size also comes here with a new key under the present pilot. The
 * other members then stay, and end both the bucket's chain and the claimed one.
 */
KEYMIX_ALWAYS_INLINE uint32_t try_pilot(struct update *u)
{
	const struct table *t = &u->table;
	uint32_t old = get_link(t, u->bucket), first = first_member(u);
	bool alone = KEYMIX_SMALL_CODE && u->bucket == u->member && u->pilot == u->present;
	uint32_t staying = alone ? old : END, claimed = staying;
	uint32_t member = first, in_the_way = NOBODY;

	do {
		uint32_t slot = target_of(u, member);

		if (--u->probes_left < 0) {
			in_the_way = STUCK;
		} else if (is_free(t, slot)) {
			claim(t, slot, claimed);
			claimed = slot;
		} else {
			in_the_way =
				staying != END || is_patient(u) ? movable_owner(u, slot) : STUCK;
		}
		member = get_link(t, member);
	} while (in_the_way != STUCK && member != staying);

	if (in_the_way == NOBODY) {
		commit(u, first, staying);
		set_link(t, u->bucket, claimed);
	}
	vacate_chain(t, in_the_way == NOBODY ? old : claimed, staying);
	/* A reader with the new pilot may have strayed into an old slot while it was ours. */
	if (in_the_way == NOBODY)
		publish_pilot(u);
	return in_the_way;
}

#if KEYMIX_NATIVE_BITS == 64 && !KEYMIX_SMALL_CODE
#define GLANCE 6

/*
 * How many pilots to pass over, as they send some member to a taken slot.
 * No branch waits for a load, so a large core looks at several at once.
 */
KEYMIX_ALWAYS_INLINE uint32_t hopeless_pilots(struct update *u)
{
	const struct table *t = &u->table;
	uint32_t hopeful = (1U << GLANCE) - 1, member = first_member(u);

	while (u->probes_left > GLANCE) {
		struct keymix_hashed hash;
		uint32_t vacant = 0;

		u->probes_left -= GLANCE;
		keymix_map_hash(t->map, key_shape(t), &hash, key_of(u, member));
		for (uint32_t i = GLANCE; i--;) {
			uint64_t slot =
				keymix_map_target(t->map, key_shape(t), &hash, u->pilot + i);

			vacant = 2 * vacant + is_free(t, (uint32_t)slot);
		}
		hopeful &= vacant;
		member = get_link(t, member);
		if (!is_slot(member))
			break;
	}
	return (uint32_t)__builtin_ctz(hopeful | 1U << GLANCE);
}
#else
#define hopeless_pilots(u) 0U
#endif

/*
 * Move the bucket at hand. If it is the key's own, and too large to find enough
 * free slots, small buckets make way for it.
 */
static int32_t move_bucket(struct update *u)
{
	bool for_own = KEYMIX_SMALL_CODE || u->bucket == u->own;
	uint32_t paused = 0;

	u->probes_left = SEARCH_PROBES;
	do {
		uint32_t in_the_way;

		if (!is_patient(u))
			u->pilot += hopeless_pilots(u);
		in_the_way = try_pilot(u);
		if (in_the_way == STUCK) {
			u->pilot++;
		} else if (in_the_way != NOBODY) {
			paused = u->pilot;
			/* It goes on from its own pilot, or it could be sent round in a circle. */
			turn_to(u, in_the_way);
		} else if (for_own && u->bucket != u->own) {
			u->bucket = u->own;
			u->pilot = paused;
		} else {
			return 0;
		}
	} while (u->probes_left > 0);
	return -KEYMIX_ENOSPC;
}

#endif
