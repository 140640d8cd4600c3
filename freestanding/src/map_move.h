/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The search for a pilot that gives a bucket new slots. docs/design.md derives its limits. */
#ifndef KEYMIX_MAP_MOVE_H
#define KEYMIX_MAP_MOVE_H

#include "map_publish.h"

/* The pilots tried on free slots alone, before other buckets are asked to make way. */
#define EASY_PILOTS 64U
/* A bucket of up to this many keys finds a new home with ease. */
#define MOVABLE_KEYS 2U

/* In a walk over a bucket's slots, the entry that has no slot yet. */
#define INCOMING 0xfffffffeU

/* One insert or set. */
struct update {
	struct table table;
	const void *key, *value;
	uint32_t replaced; /* the slot of the key's old entry, or INCOMING */
	uint32_t probes_left;
};

/* One bucket on its way to new slots. */
struct move {
	uint32_t bucket;
	uint32_t first; /* INCOMING, or its first slot */
	uint32_t word; /* with the pilot on trial */
	uint32_t claimed, last_claimed; /* chained through their links, in the keys' order */
};

KEYMIX_INLINE void hash_key(const struct table *t, struct keymix_hashed *hash, const void *key)
{
	keymix_map_hash(t->map, t->shape, hash, key);
}

KEYMIX_INLINE uint32_t next_member(const struct table *t, const struct move *m, uint32_t member)
{
	return member == INCOMING ? first_slot(t, m->bucket) : next_slot(t, member);
}

KEYMIX_FOLD const void *key_of(const struct update *u, uint32_t member)
{
	return member == INCOMING ? u->key : slot_at(&u->table, member) + KEYMIX_HEADER_BYTES;
}

KEYMIX_INLINE uint32_t target_of(const struct table *t, const void *key, uint32_t word)
{
	struct keymix_hashed hash KEYMIX_SCRATCH;

	hash_key(t, &hash, key);
	return (uint32_t)keymix_map_target(t->map, t->shape, &hash, word);
}

/* Where the pilot on trial sends a member of the bucket, or END once the probes are spent. */
KEYMIX_INLINE uint32_t probe(struct update *u, const struct move *m, uint32_t member)
{
	if (!u->probes_left)
		return END;
	u->probes_left--;
	return target_of(&u->table, key_of(u, member), m->word);
}

KEYMIX_INLINE bool has_at_most(const struct table *t, uint32_t bucket, uint32_t keys)
{
	for (uint32_t slot = first_slot(t, bucket); slot != END; slot = next_slot(t, slot))
		if (!keys--)
			return false;
	return true;
}

/* Whether a slot's owner is a small bucket other than @bucket. */
KEYMIX_INLINE bool can_make_way(const struct table *t, uint32_t slot, uint32_t bucket)
{
	uint32_t owner = *owner_of(t, slot);

	return owner < CLAIMED && owner != bucket && has_at_most(t, owner, MOVABLE_KEYS);
}

KEYMIX_INLINE void advance_pilot(struct move *m, uint32_t by)
{
	m->word = (m->word & ~(KEYMIX_PILOTS - 1)) | (m->word + by) % KEYMIX_PILOTS;
	m->claimed = END;
}

KEYMIX_INLINE bool claim(const struct table *t, struct move *m, uint32_t slot)
{
	if (slot == END || *owner_of(t, slot) != FREE)
		return false;
	set_owner(t, slot, CLAIMED);
	set_link(t, link_after(t, slot), END);
	if (m->claimed == END)
		m->claimed = slot;
	else
		set_link(t, link_after(t, m->last_claimed), slot);
	m->last_claimed = slot;
	return true;
}

/* Copy a bucket to the slots that it has claimed, and switch readers over with one store. */
static void commit(const struct update *u, const struct move *m)
{
	const struct table *t = &u->table;
	uint32_t slot = m->claimed;

	for (uint32_t member = m->first; member != END; member = next_member(t, m, member)) {
		const uint8_t *key = u->key, *value = u->value;

		if (member != u->replaced) {
			key = slot_at(t, member) + KEYMIX_HEADER_BYTES;
			value = slot_at(t, member) + t->shape->value_offset;
		}
		fill(t, slot, m->bucket, key, value);
		slot = next_slot(t, slot);
	}
	publish(t, m->bucket, m->word);
	free_chain(t, first_slot(t, m->bucket));
	set_link(t, head_of(t, m->bucket), m->claimed);
	/* A reader with the new pilot may have strayed into an old slot while it was ours. */
	publish(t, m->bucket, m->word + KEYMIX_PILOTS);
}

KEYMIX_INLINE void begin_move(const struct table *t, struct move *m, uint32_t bucket, bool incoming)
{
	m->bucket = bucket;
	m->first = incoming ? INCOMING : first_slot(t, bucket);
	m->word = t->map->words[bucket];
	m->last_claimed = END;
}

#if KEYMIX_NATIVE_BITS == 64
#define GLANCE 6U

/*
 * How many of the next pilots to pass over, as they send some member to a taken
 * slot. No branch waits for a load, so a large core looks at several at once.
 */
KEYMIX_FOLD uint32_t hopeless_pilots(struct update *u, const struct move *m)
{
	const struct table *t = &u->table;
	uint32_t hopeful = (1U << GLANCE) - 1;

	for (uint32_t member = m->first; member != END && hopeful && u->probes_left >= GLANCE;
	     member = next_member(t, m, member)) {
		struct keymix_hashed hash KEYMIX_SCRATCH;
		uint32_t vacant = 0;

		u->probes_left -= GLANCE;
		hash_key(t, &hash, key_of(u, member));
		for (uint32_t i = GLANCE; i; i--) {
			uint64_t slot = keymix_map_target(t->map, t->shape, &hash, m->word + i);

			vacant = 2 * vacant + (*owner_of(t, (uint32_t)slot) == FREE);
		}
		hopeful &= vacant;
	}
	return (uint32_t)__builtin_ctz(hopeful | 1U << GLANCE);
}
#else
#define hopeless_pilots(u, m) 0U
#endif

static bool move_to_free_slots(struct update *u, uint32_t bucket, bool incoming)
{
	struct move m KEYMIX_SCRATCH;

	begin_move(&u->table, &m, bucket, incoming);
	for (uint32_t i = 0; i < EASY_PILOTS; i++) {
		uint32_t member = m.first, passed = hopeless_pilots(u, &m);

		i += passed;
		advance_pilot(&m, passed + 1);
		while (claim(&u->table, &m, probe(u, &m, member))) {
			member = next_member(&u->table, &m, member);
			if (member == END) {
				commit(u, &m);
				return true;
			}
		}
		free_chain(&u->table, m.claimed);
	}
	return false;
}

/* Move the small bucket that holds a slot, if it is one. */
KEYMIX_INLINE void make_way(struct update *u, uint32_t slot, uint32_t bucket)
{
	if (can_make_way(&u->table, slot, bucket))
		move_to_free_slots(u, *owner_of(&u->table, slot), false);
}

/* For a bucket too large to find enough free slots: those of small buckets will do too. */
static bool move_past_small_buckets(struct update *u, uint32_t bucket, bool incoming)
{
	const struct table *t = &u->table;
	struct move m KEYMIX_SCRATCH;

	begin_move(t, &m, bucket, incoming);
	for (uint32_t i = 1; i < KEYMIX_PILOTS; i++) {
		uint32_t member, slot;

		advance_pilot(&m, 1);
		/* Look at all the slots first, so that few buckets move in vain. */
		for (member = m.first; member != END; member = next_member(&u->table, &m, member)) {
			slot = probe(u, &m, member);
			if (slot == END)
				return false;
			if (*owner_of(t, slot) != FREE && !can_make_way(t, slot, bucket))
				break;
		}
		if (member != END)
			continue;

		for (member = m.first; member != END; member = next_member(&u->table, &m, member)) {
			slot = probe(u, &m, member);
			if (slot != END)
				make_way(u, slot, bucket);
			if (!claim(t, &m, slot))
				break;
		}
		if (member == END) {
			commit(u, &m);
			return true;
		}
		free_chain(t, m.claimed);
	}
	return false;
}

#endif
