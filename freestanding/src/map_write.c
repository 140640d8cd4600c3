// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The writer's side of a map. Two rules keep readers right:
 *
 * - A slot is written only while no bucket owns it. The exception is a value
 *   that one store replaces whole.
 * - After a bucket gives up a slot, its word changes before the slot is written.
 *
 * docs/concurrency.md argues for the barriers W1 to W4. docs/design.md derives
 * the limits of the search.
 */
#define KEYMIX_ANY_KEY
#include "map_storage.h"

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

KEYMIX_INLINE void free_chain(const struct table *t, uint32_t slot)
{
	for (; slot != END; slot = next_slot(t, slot))
		set_owner(t, slot, FREE);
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

	u.table.map = map;
	u.table.shape = shape;
	u.key = key;
	u.value = value;
	u.replaced = INCOMING;
	u.probes_left = KEYMIX_MAP_MAX_PROBES - 1;
	incoming = !locate(t, key, &bucket, &slot);

	if (incoming) {
		if (map->count == map->capacity)
			return -KEYMIX_ENOSPC;
		/* Alone in its bucket, the key needs one free slot, and no one can ask for less. */
		if (*owner_of(t, slot) != FREE && first_slot(t, bucket) != END)
			make_way(&u, slot, bucket);
	} else if (!replace) {
		return -KEYMIX_EEXIST;
	} else if (shape->value_size == shape->value_piece && shape->value_piece != 2) {
		/* W2 pairs with R3: who sees the value sees what it points to. */
		keymix_write_fence();
		store(keymix_map_slot(map, shape, slot) + shape->value_offset, value,
		      shape->value_size, shape->value_piece);
		return 0;
	} else {
		u.replaced = slot;
	}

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

	table.map = map;
	table.shape = shape;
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

	table.map = map;
	table.shape = shape;
	for (uint32_t bucket = 0; bucket < map->buckets; bucket++) {
		if (first_slot(t, bucket) == END)
			continue;
		free_chain(t, first_slot(t, bucket));
		set_link(t, head_of(t, bucket), END);
		publish(t, bucket, map->words[bucket]);
	}
	KEYMIX_STORE_WORD(&map->count, 0);
}
