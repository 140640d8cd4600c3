/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A live map's hash on a large core: the key is hashed once, and a pilot steers the result. */

/* What a key's bucket and its slot are derived from. */
struct keymix_hashed {
	uint64_t first_word;
	struct keymix64_state state;
	uint64_t mixed;
};

/* One word against an odd secret. */
#define KEYMIX_LONE_WORD(shape) (KEYMIX_KEY_BITS(shape) <= 64)

KEYMIX_ALWAYS_INLINE void keymix_map_hash(const struct keymix_map *map,
					  const struct keymix_shape *shape,
					  struct keymix_hashed *hash, const void *key)
{
	/* Only this state escapes to a call, so the rest stays in registers. */
	struct keymix64_state state;

	hash->first_word =
		KEYMIX_LONE_WORD(shape) ? keymix64_key_word(key, KEYMIX_KEY_BITS(shape), 0) : 0;
	keymix64_key_absorb(&state, key, KEYMIX_KEY_BITS(shape), map->secret);
	keymix64_copy(&hash->state, &state);
	hash->mixed = keymix64_fold(hash->state.a, hash->state.b);
	/* Some factors give many keys one fold, and would crowd a bucket. */
	if (!KEYMIX_LONE_WORD(shape))
		hash->mixed += hash->state.a + hash->state.b;
}

/* One product leaves a lattice in regular keys. The top bits of a second do not. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_map_bucket(const struct keymix_map *map,
						const struct keymix_hashed *hash)
{
	return keymix64_reduce(hash->mixed * map->secret[2], map->buckets);
}

/*
 * A pilot turns the hash, so that any of its bits may come to the top, and then
 * scales it by -1024 to -1. Adding the key parts two keys that have one fold, and
 * gives a hash to the key that equals the secret.
 */
KEYMIX_ALWAYS_INLINE uint64_t keymix_map_steer(const struct keymix_hashed *hash, uint64_t word)
{
	uint64_t x = hash->mixed + hash->first_word;

	return (x << (word & 63) | x >> (-word & 63)) * (word | -(uint64_t)KEYMIX_PILOTS);
}

KEYMIX_ALWAYS_INLINE uint64_t keymix_map_target(const struct keymix_map *map,
						const struct keymix_shape *shape,
						const struct keymix_hashed *hash, uint32_t word)
{
	if (!KEYMIX_LONE_WORD(shape))
		return keymix64_key_scatter(&hash->state, word % KEYMIX_PILOTS, map->slot_count);
	/* As a tag, the key of all ones would look vacant. The spare slots are for it alone. */
	if (KEYMIX_IS_BARE(shape) && keymix_unlikely(hash->first_word == keymix_map_vacant(shape)))
		return map->slot_count + word % KEYMIX_SPARE_SLOTS;
	return keymix64_reduce(keymix_map_steer(hash, word), map->slot_count);
}
