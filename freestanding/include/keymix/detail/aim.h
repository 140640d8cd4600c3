/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Where a key lies in a live map. Its hash picks a bucket, the bucket's pilot and
 * the key pick one slot, and the key is there or nowhere.
 */
#ifndef KEYMIX_DETAIL_AIM_H
#define KEYMIX_DETAIL_AIM_H

#include <keymix/detail/shape.h>

/* A live map is never stored, so it hashes with the family that is fastest here. */
#define KEYMIX_NATIVE(name) KEYMIX_PASTE(keymix, KEYMIX_NATIVE_BITS, _##name)
typedef KEYMIX_PASTE(uint, KEYMIX_NATIVE_BITS, _t) keymix_native;
typedef KEYMIX_PASTE(keymix_any, KEYMIX_NATIVE_BITS, ) keymix_any_native;

/* A bucket's word has its pilot in the low bits, and a count of its changes above. */
#define KEYMIX_PILOTS ((uint32_t)1024)

struct keymix_map {
	keymix_native secret[3];
	keymix_native buckets;
	keymix_native slot_count; /* without the spare ones */
	keymix_any32 *words; /* one for each bucket */
	uint8_t *slots;
	uint8_t *links;
	/* On a 64-bit target a lookup reads only the 64 bytes above, which never change. */
	uint32_t capacity;
	uint32_t count;
#if KEYMIX_NATIVE_BITS == 32
	uint32_t link_size;
#endif
};

KEYMIX_FOLD uint8_t *keymix_map_slot(const struct keymix_map *map, const struct keymix_shape *shape,
				     keymix_native slot)
{
	return map->slots + (uintptr_t)slot * shape->slot_size;
}

/* The tag of a slot that holds no entry: all ones. A spare slot's is 0. */
KEYMIX_FOLD keymix_native keymix_map_vacant(const struct keymix_shape *shape)
{
	return KEYMIX_WIDE_TAG(shape) ? ~(keymix_native)0 : 0xffffffffU;
}

/* A key, and what its bucket and its slot are derived from. */
struct keymix_hashed {
	const void *key;
	keymix_native first_word;
	struct KEYMIX_NATIVE(state) state;
	keymix_native mixed;
};

/* One word against an odd 64-bit secret. */
#define KEYMIX_LONE_WORD(shape) (KEYMIX_NATIVE_BITS == 64 && (shape)->key_bits <= 64)

KEYMIX_FOLD void keymix_map_hash(const struct keymix_map *map, const struct keymix_shape *shape,
				 struct keymix_hashed *hash, const void *key)
{
	/* Only this state escapes to a call, so the rest stays in registers. */
	struct KEYMIX_NATIVE(state) state KEYMIX_SCRATCH;

	hash->key = key;
	hash->first_word =
		KEYMIX_LONE_WORD(shape) ? KEYMIX_NATIVE(key_word)(key, shape->key_bits, 0) : 0;
	KEYMIX_NATIVE(key_absorb)(&state, key, shape->key_bits, map->secret);
	KEYMIX_NATIVE(copy)(&hash->state, &state);
	hash->mixed = KEYMIX_NATIVE(fold)(hash->state.a, hash->state.b);
	/* Some factors give many keys one fold, and would crowd a bucket. */
	if (!KEYMIX_LONE_WORD(shape))
		hash->mixed += hash->state.a + hash->state.b;
}

/* One product leaves a lattice in regular keys. The top bits of a second do not. */
KEYMIX_FOLD keymix_native keymix_map_bucket(const struct keymix_map *map,
					    const struct keymix_hashed *hash)
{
	keymix_native mixed = hash->mixed * map->secret[2];

	/* With 32 bits, one seed in 2^24 would still leave one. */
	if (KEYMIX_NATIVE_BITS == 32)
		mixed = (mixed ^ mixed >> 15) * (uint32_t)(KEYMIX_GOLDEN >> 32);
	return KEYMIX_NATIVE(reduce)(mixed, map->buckets);
}

/*
 * A pilot turns the hash, so that any of its bits may come to the top, and then
 * scales it by -1024 to -1. Adding the key parts two keys that have one fold, and
 * gives a hash to the key that equals the secret.
 */
KEYMIX_FOLD keymix_native keymix_map_steer(const struct keymix_hashed *hash, keymix_native word)
{
	const keymix_native turn = KEYMIX_NATIVE_BITS - 1;
	keymix_native x = hash->mixed + hash->first_word;

	return (x << (word & turn) | x >> (-word & turn)) * (word | -(keymix_native)KEYMIX_PILOTS);
}

KEYMIX_FOLD keymix_native keymix_map_target(const struct keymix_map *map,
					    const struct keymix_shape *shape,
					    const struct keymix_hashed *hash, uint32_t word)
{
	if (!KEYMIX_LONE_WORD(shape))
		return KEYMIX_NATIVE(key_scatter)(&hash->state, hash->key, shape->key_bits,
						  map->secret, word % KEYMIX_PILOTS,
						  map->slot_count);
	/* As a tag, the key of all ones would look vacant. The spare slots are for it alone. */
	if (KEYMIX_IS_BARE(shape) && keymix_unlikely(hash->first_word == keymix_map_vacant(shape)))
		return map->slot_count + word % KEYMIX_SPARE_SLOTS;
	return KEYMIX_NATIVE(reduce)(keymix_map_steer(hash, word), map->slot_count);
}

#endif
