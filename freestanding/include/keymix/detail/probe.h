/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The readers' side of a map. The key's hash picks a bucket, the bucket's pilot
 * and the key pick one slot, and the key is there or nowhere. docs/concurrency.md
 * argues for the barriers, which are named R1 to R3 here and W1 to W4 in
 * src/map_write.c.
 */
#ifndef KEYMIX_DETAIL_PROBE_H
#define KEYMIX_DETAIL_PROBE_H

#include <keymix/detail/shape.h>

/* A live map is never stored, so it hashes with the family that is fastest here. */
#define KEYMIX_NATIVE(name) KEYMIX_PASTE(keymix, KEYMIX_NATIVE_BITS, _##name)
typedef KEYMIX_PASTE(uint, KEYMIX_NATIVE_BITS, _t) keymix_native;

/* A bucket's word has its pilot in the low bits, and a count of its changes above. */
#define KEYMIX_PILOTS 1024U

struct keymix_map {
	keymix_native secret[4];
	keymix_any32 *words; /* for each bucket */
	keymix_any32 *owners; /* for each slot: the bucket whose entry it holds */
	uint8_t *slots;
	uint32_t buckets;
	uint32_t slot_count;
	/* On a 64-bit target a lookup reads the 64 bytes above, which never change. */
	uint32_t capacity;
	uint32_t count;
};

KEYMIX_FOLD uint8_t *keymix_map_slot(const struct keymix_map *map, const struct keymix_shape *shape,
				     keymix_native slot)
{
	return map->slots + (uintptr_t)slot * shape->slot_size;
}

KEYMIX_FOLD void keymix_map_absorb(const struct keymix_map *map, const struct keymix_shape *shape,
				   struct KEYMIX_NATIVE(state) *s, const void *key)
{
	KEYMIX_NATIVE(key_absorb)(s, key, shape->key_bits, map->secret);
}

KEYMIX_FOLD keymix_native keymix_map_bucket(const struct keymix_map *map,
					    const struct KEYMIX_NATIVE(state) *s)
{
	return KEYMIX_NATIVE(reduce)(KEYMIX_NATIVE(key_finish)(s, map->secret), map->buckets);
}

KEYMIX_FOLD keymix_native keymix_map_target(const struct keymix_map *map,
					    const struct KEYMIX_NATIVE(state) *s, uint32_t word)
{
	return KEYMIX_NATIVE(key_scatter)(s, word % KEYMIX_PILOTS, map->slot_count);
}

/*
 * Copy the one slot where @key can be to @seen, and say whether it is the key's.
 * No branch depends on the answer, unless the value is too long to copy in vain.
 */
KEYMIX_FOLD bool keymix_map_probe(const struct keymix_map *map, const struct keymix_shape *shape,
				  const void *key, const struct KEYMIX_NATIVE(state) *s,
				  keymix_native bucket, void *seen_key, void *seen_value)
{
	const keymix_any32 *word = &map->words[bucket];
	uint32_t before, after, owner;
	bool found;

	do {
		keymix_native target;
		const uint8_t *slot;

		/* R1 pairs with W3: the slots that this pilot names are filled. */
		KEYMIX_ACQUIRE(before, word);
		target = keymix_map_target(map, s, before);
		slot = keymix_map_slot(map, shape, target);
		/* R2 pairs with W1: a slot that is ours holds a whole entry. */
		KEYMIX_ACQUIRE(owner, &map->owners[target]);
		keymix_copy(seen_key, slot, shape->key_size, shape->key_piece, KEYMIX_FROM_SHARED);
		found = !(keymix_key_difference(key, seen_key, shape->key_bits) |
			  (owner ^ (uint32_t)bucket));
		if (shape->value_size <= KEYMIX_CHEAP_VALUE || found)
			keymix_copy(seen_value, slot + shape->value_offset, shape->value_size,
				    shape->value_piece, KEYMIX_FROM_SHARED);
		/* R3 pairs with W4: if we saw the slot freed or reused, we see the word change. */
		keymix_read_fence();
		KEYMIX_LOAD_WORD(after, word);
	} while (keymix_unlikely(before != after));
	return found;
}

/* @seen_key and @seen_value are scratch of the right types, which only the caller knows. */
KEYMIX_FOLD bool keymix_map_find(const struct keymix_map *map, const struct keymix_shape *shape,
				 const void *key, void *value, void *seen_key, void *seen_value)
{
	struct KEYMIX_NATIVE(state) s;
	bool found;

	keymix_map_absorb(map, shape, &s, key);
	found = keymix_map_probe(map, shape, key, &s, keymix_map_bucket(map, &s), seen_key,
				 seen_value);
	return keymix_deliver(shape, found, value, seen_value);
}

/* Keys in flight at once. A small core has no cache to fill, and no stack to spare. */
#define KEYMIX_BATCH (KEYMIX_NATIVE_BITS == 64 ? 64U : 1U)

/* Each pass starts the cache misses of the next, for a whole batch. */
KEYMIX_FOLD uint32_t keymix_map_find_many(const struct keymix_map *map,
					  const struct keymix_shape *shape, const void *keys,
					  uint32_t count, void *values, bool *found, void *seen_key,
					  void *seen_value)
{
	const uint8_t *key = (const uint8_t *)keys;
	uint8_t *value = (uint8_t *)values;
	uint32_t buckets[KEYMIX_BATCH], hits = 0;
	struct KEYMIX_NATIVE(state) s;

	while (count) {
		uint32_t batch = count < KEYMIX_BATCH ? count : KEYMIX_BATCH, i, word;

		for (i = 0; i < batch; i++) {
			keymix_map_absorb(map, shape, &s, key + i * shape->key_size);
			buckets[i] = (uint32_t)keymix_map_bucket(map, &s);
			keymix_prefetch(&map->words[buckets[i]]);
		}
		for (i = 0; KEYMIX_BATCH > 1 && i < batch; i++) {
			keymix_native target;

			keymix_map_absorb(map, shape, &s, key + i * shape->key_size);
			KEYMIX_LOAD_WORD(word, &map->words[buckets[i]]);
			target = keymix_map_target(map, &s, word);
			keymix_prefetch(&map->owners[target]);
			keymix_prefetch(keymix_map_slot(map, shape, target));
		}
		for (i = 0; i < batch; i++, key += shape->key_size, value += shape->value_size) {
			bool hit;

			keymix_map_absorb(map, shape, &s, key);
			hit = keymix_map_probe(map, shape, key, &s, buckets[i], seen_key,
					       seen_value);
			/* A miss copies the scratch onto itself, which spares a branch. */
			if (shape->value_size <= KEYMIX_CHEAP_VALUE || hit)
				keymix_copy(hit ? value : seen_value, seen_value, shape->value_size,
					    shape->value_piece, KEYMIX_PRIVATE);
			*found++ = hit;
			hits += hit;
		}
		count -= batch;
	}
	return hits;
}

#endif
