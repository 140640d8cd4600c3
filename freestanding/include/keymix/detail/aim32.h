/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A live map's hash on a small core: one function of the key gives its bucket and its slot. */

struct keymix_hashed {
	const struct keymix_shape *shape;
	const void *key;
};

/* The key's slot under a @pilot from 1 up, or its bucket for 0. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_map_aim(const struct keymix_map *map,
					     const struct keymix_shape *shape, const void *key,
					     uint32_t pilot)
{
	uint32_t mixed;
	struct keymix32_state s;

	/* The pilot goes in first, as wide keys can share a state by a chance of 2^-33. */
	keymix32_key_steer(&s, key, KEYMIX_KEY_BITS(shape), map->secret, pilot);
	mixed = keymix32_fold(s.a, s.b);
	if (!pilot) {
		/* Some factors give many keys one fold, and would crowd a bucket. */
		mixed = (mixed + s.a + s.b) * map->secret[2];
		/* Two products leave a lattice in regular keys, under one seed in 2^24. */
		mixed = (mixed ^ mixed >> 15) * (uint32_t)(KEYMIX_GOLDEN >> 32);
	}
	return keymix32_reduce(mixed, pilot ? map->slot_count : map->buckets);
}

KEYMIX_ALWAYS_INLINE void keymix_map_hash(const struct keymix_map *map,
					  const struct keymix_shape *shape,
					  struct keymix_hashed *hash, const void *key)
{
	(void)map;
	hash->shape = shape;
	hash->key = key;
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_map_bucket(const struct keymix_map *map,
						const struct keymix_hashed *hash)
{
	return keymix_map_aim(map, hash->shape, hash->key, 0);
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_map_target(const struct keymix_map *map,
						const struct keymix_shape *shape,
						const struct keymix_hashed *hash, uint32_t word)
{
	return keymix_map_aim(map, shape, hash->key, word % KEYMIX_PILOTS + 1);
}
