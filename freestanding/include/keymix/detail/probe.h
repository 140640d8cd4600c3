/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The readers' side of a map. docs/concurrency.md argues for the barriers, which
 * are named R1 to R3 here and W1 to W4 in src/map_publish.h.
 */
#ifndef KEYMIX_DETAIL_PROBE_H
#define KEYMIX_DETAIL_PROBE_H

#include <keymix/detail/aim.h>

/* One attempt at a lookup. */
struct keymix_probe {
	uint32_t bucket;
	uint32_t word;
	uint8_t *slot;
};

KEYMIX_ALWAYS_INLINE void keymix_probe_aim(const struct keymix_map *map,
					   const struct keymix_shape *shape,
					   struct keymix_probe *probe, const keymix_any32 *word,
					   const struct keymix_hashed *hash)
{
	/* R1 pairs with W3: the slots that this pilot names are filled. */
	KEYMIX_ACQUIRE(probe->word, word);
	probe->slot = keymix_map_slot(map, shape, keymix_map_target(map, shape, hash, probe->word));
}

/*
 * Copy out the slot, and say whether it is the key's. No branch depends on the
 * answer, unless the value is too long to copy in vain. @seen_key and
 * @seen_value are scratch of the right types, which only the caller knows.
 */
KEYMIX_ALWAYS_INLINE bool keymix_probe_read(const struct keymix_shape *shape,
					    const struct keymix_probe *probe, const void *key,
					    void *seen_key, void *seen_value)
{
	const uint8_t *behind_header = probe->slot + KEYMIX_HEADER_BYTES;
	keymix_native tag;
	bool found;

	/* R2 pairs with W1: a slot with our tag holds a whole entry. */
	if (KEYMIX_WIDE_TAG(shape))
		KEYMIX_ACQUIRE(tag, (const keymix_any_native *)(void *)probe->slot);
	else
		KEYMIX_ACQUIRE(tag, (const keymix_any32 *)(void *)probe->slot);
	if (KEYMIX_IS_BARE(shape)) {
		found = tag == KEYMIX_NATIVE(key_word)(key, KEYMIX_KEY_BITS(shape), 0);
	} else if (KEYMIX_BY_WORDS(shape)) {
		found = tag == keymix_map_head(probe->bucket) &&
			keymix_same_words(shape, behind_header, key);
	} else {
		keymix_copy(seen_key, behind_header, shape->key_size, shape->key_piece,
			    KEYMIX_FROM_SHARED);
		found = !(keymix_key_difference(key, seen_key, KEYMIX_KEY_BITS(shape)) |
			  (tag ^ keymix_map_head(probe->bucket)));
	}
	if (shape->value_size <= KEYMIX_CHEAP_VALUE || found)
		keymix_copy(seen_value, probe->slot + shape->value_offset, shape->value_size,
			    shape->value_piece, KEYMIX_FROM_SHARED);
	return found;
}

/* Whether what was read counts: the writer has left the bucket alone since the aim. */
KEYMIX_ALWAYS_INLINE bool keymix_probe_holds(const keymix_any32 *word,
					     const struct keymix_probe *probe)
{
	uint32_t now;

	/* R3 pairs with W4: if we saw the slot freed or reused, we see the word change. */
	keymix_read_fence();
	KEYMIX_LOAD_WORD(now, word);
	return now == probe->word;
}

/*
 * A small core hashes the key again after a barrier, which makes the compiler load
 * the key and the map's fields anew. Copies of them stay in registers.
 */
#define KEYMIX_KEEPS_COPIES(shape) \
	(KEYMIX_BY_WORDS(shape) && !KEYMIX_SMALL_CODE && (shape)->key_size <= 16)

KEYMIX_ALWAYS_INLINE void keymix_map_copy_for_reader(struct keymix_map *to,
						     const struct keymix_map *from)
{
	to->secret[0] = from->secret[0];
	to->secret[1] = from->secret[1];
	to->secret[2] = from->secret[2];
	to->buckets = from->buckets;
	to->slot_count = from->slot_count;
	to->words = from->words;
	to->slots = from->slots;
}

KEYMIX_ALWAYS_INLINE bool keymix_map_find(const struct keymix_map *map,
					  const struct keymix_shape *shape, const void *key,
					  void *value, void *seen_key, void *seen_value)
{
	struct keymix_hashed hash;
	struct keymix_probe probe;
	struct keymix_map kept;
	const keymix_any32 *word;
	keymix_native bucket;
	bool found;

	if (KEYMIX_KEEPS_COPIES(shape)) {
		keymix_map_copy_for_reader(&kept, map);
		keymix_copy(seen_key, key, shape->key_size, shape->key_piece, KEYMIX_PRIVATE);
		map = &kept;
		key = seen_key;
	}
	keymix_map_hash(map, shape, &hash, key);
	bucket = keymix_map_bucket(map, &hash);
	probe.bucket = (uint32_t)bucket;
	word = &map->words[bucket];
	for (;;) {
		keymix_probe_aim(map, shape, &probe, word, &hash);
		found = keymix_probe_read(shape, &probe, key, seen_key, seen_value);
		/* On a small core, a hit with an exit of its own needs no flag. */
		if (KEYMIX_BY_WORDS(shape) && !KEYMIX_SMALL_CODE && found) {
			if (keymix_unlikely(!keymix_probe_holds(word, &probe)))
				continue;
			return keymix_deliver(shape, true, value, seen_value);
		}
		if (!keymix_unlikely(!keymix_probe_holds(word, &probe)))
			return keymix_deliver(shape, found, value, seen_value);
	}
}

/* Keys in flight at once. */
#define KEYMIX_BATCH 64U

/* @yes or @no, by a load: the compiler would turn a plain choice back into a branch. */
KEYMIX_ALWAYS_INLINE void *keymix_choose(bool condition, void *yes, void *no)
{
	void *both[2];

	both[0] = no;
	both[1] = yes;
	return both[condition];
}

/* Each pass over a batch starts the cache misses of the next pass. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_map_find_many(const struct keymix_map *map,
						   const struct keymix_shape *shape,
						   const void *keys, uint32_t count, void *values,
						   bool *found, void *seen_key, void *seen_value)
{
	const uint8_t *key = (const uint8_t *)keys;
	struct keymix_probe probes[KEYMIX_BATCH];
	uint8_t *value = (uint8_t *)values;
	struct keymix_hashed hash;
	uint32_t hits = 0;

	for (uint32_t batch, i; count; count -= batch) {
		batch = count < KEYMIX_BATCH ? count : KEYMIX_BATCH;
		for (i = 0; i < batch; i++) {
			keymix_map_hash(map, shape, &hash, key + (uintptr_t)i * shape->key_size);
			probes[i].bucket = (uint32_t)keymix_map_bucket(map, &hash);
			keymix_prefetch(&map->words[probes[i].bucket]);
		}
		for (i = 0; i < batch; i++) {
			keymix_map_hash(map, shape, &hash, key + (uintptr_t)i * shape->key_size);
			keymix_probe_aim(map, shape, &probes[i], &map->words[probes[i].bucket],
					 &hash);
			keymix_prefetch(probes[i].slot);
			keymix_prefetch(probes[i].slot + shape->slot_size - 1);
		}
		for (i = 0; i < batch; i++, key += shape->key_size, value += shape->value_size) {
			bool hit = keymix_probe_read(shape, &probes[i], key, seen_key, seen_value);

			if (keymix_unlikely(
				    !keymix_probe_holds(&map->words[probes[i].bucket], &probes[i])))
				hit = keymix_map_find(map, shape, key, NULL, seen_key, seen_value);
			/* A miss copies the scratch onto itself, which spares a branch. */
			if (shape->value_size <= KEYMIX_CHEAP_VALUE || hit)
				keymix_copy(keymix_choose(hit, value, seen_value), seen_value,
					    shape->value_size, shape->value_piece, KEYMIX_PRIVATE);
			*found++ = hit;
			hits += hit;
		}
	}
	return hits;
}

#endif
