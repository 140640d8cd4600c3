// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The parts of a live map that need no key. detail/map_storage.h describes its storage. */
#include <keymix/map.h>

uint64_t keymix_map_bytes(uintptr_t entry_size, uint64_t capacity)
{
	uint32_t per_key = (uint32_t)KEYMIX_BYTES_PER_KEY(entry_size, KEYMIX_LINK_SIZE(capacity));

	if (!capacity || capacity > KEYMIX_MAP_MAX_CAPACITY)
		return 0;
	return (keymix_product((uint32_t)capacity, per_key) + KEYMIX_FIXED_BYTES(entry_size) + 7) &
	       ~(uint64_t)7;
}

/* The most keys that fit. It is a loop, as small cores have no divide instruction. */
static uintptr_t capacity_for(uintptr_t size, uintptr_t entry_size)
{
	uintptr_t needed = KEYMIX_FIXED_BYTES(entry_size), capacity = 0;

	for (;;) {
		needed += KEYMIX_BYTES_PER_KEY(entry_size, KEYMIX_LINK_SIZE(capacity + 1));
		/* The keys counted so far now need long links too. */
		if (KEYMIX_LINK_SIZE(capacity + 1) != KEYMIX_LINK_SIZE(capacity))
			needed += capacity * (KEYMIX_BYTES_PER_KEY(entry_size, 4U) -
					      KEYMIX_BYTES_PER_KEY(entry_size, 2U));
		if (needed > (size & ~(uintptr_t)7) || !KEYMIX_IS_CAPACITY((uint32_t)capacity + 1))
			return capacity;
		capacity++;
	}
}

/* Put every entry on the free chain, in order. */
static void free_all_entries(struct keymix_map *map)
{
	uintptr_t link_size = keymix_link_size(map), link = 0;

	for (uintptr_t index = map->capacity; index--;) {
		keymix_link_store(map->next + index * link_size, link_size, link);
		link = index << KEYMIX_FILTER_BITS | 1;
	}
	map->free = link;
	KEYMIX_STORE_WORD(&map->count, 0U);
}

/* Close seeds give unrelated secrets. It uses native words, as 64-bit code is large on an AVR. */
static void make_secrets(struct keymix_map *map, uint64_t seed)
{
	const keymix_native golden = (keymix_native)(KEYMIX_GOLDEN >> (64 - KEYMIX_NATIVE_BITS));
	keymix_native state = (keymix_native)seed, step = (keymix_native)(seed >> 32) + golden;

	for (uint8_t i = 0; i < 3; i++) {
		for (uint8_t round = 0; round < 3; round++) {
			state = (state + step) * golden;
			state ^= state >> KEYMIX_NATIVE_BITS / 2;
		}
		map->secret[i] = state | 1;
	}
}

int32_t keymix_map_init(struct keymix_map *map, void *storage, uintptr_t size, uintptr_t entry_size,
			uint64_t seed)
{
	uintptr_t capacity, bucket_count;
	uint8_t *end;

	if (!storage || (uintptr_t)storage % 8 || (uintptr_t)storage + size < size)
		return -KEYMIX_EINVAL;
	capacity = capacity_for(size, entry_size);
	if (!capacity)
		return -KEYMIX_EINVAL;

	make_secrets(map, seed);
	map->link_size = KEYMIX_LINK_SIZE(capacity);
	bucket_count = capacity * KEYMIX_BUCKETS_PER_8_KEYS(keymix_link_size(map)) / 8 + 1;
	map->capacity = capacity;
	map->bucket_count = bucket_count;
	map->entries = (uint8_t *)storage + entry_size;
	end = map->entries + capacity * entry_size;
	map->versions = (void *)(end + -(uintptr_t)end % 4);
	map->buckets = (uint8_t *)(map->versions + bucket_count / KEYMIX_STRIPE_BUCKETS + 1);
	map->next = map->buckets + bucket_count * keymix_link_size(map);

	/*
	 * Zero the entries too, as a walk reads the keys of free ones. KEYMIX_STORE() keeps
	 * the compiler from calling memset().
	 */
	for (keymix_any32 *word = storage; (uint8_t *)word < map->next; word++)
		KEYMIX_STORE(word, 0U);
	free_all_entries(map);
	map->state = KEYMIX_MAP_IDLE;
	return 0;
}

int32_t keymix_map_clear(struct keymix_map *map)
{
	int32_t err = keymix_map_begin_write(map);
	uintptr_t link_size = keymix_link_size(map);

	if (err)
		return err;
	for (uint8_t *bucket = map->buckets; bucket != map->next; bucket += link_size)
		keymix_link_store(bucket, link_size, 0);
	for (keymix_any32 *version = map->versions; version != (void *)map->buckets; version++)
		keymix_version_raise(version, 2);
	free_all_entries(map);
	return keymix_map_end_write(map, 0);
}

int32_t keymix_cache_init(struct keymix_cache *cache, void *storage, uintptr_t size,
			  uintptr_t entry_size, uint64_t seed)
{
	int32_t err = keymix_map_init(&cache->map, storage, size, entry_size, seed);

	if (err)
		return err;
	cache->round = 1;
	cache->hand = 0;
	return 0;
}

/*
 * The clock algorithm, in a full cache. The hand stops at an entry with no stamp.
 * On its way it erases the stamps of earlier rounds, but not those of this one,
 * so after two turns only entries that were found since the last put are left.
 */
uint8_t *keymix_cache_pick_victim(struct keymix_cache *cache, uintptr_t entry_size,
				  uintptr_t stamp_offset)
{
	uintptr_t capacity = cache->map.capacity, hand = cache->hand;

	for (uintptr_t steps_left = 2 * capacity;; steps_left--) {
		uint8_t *entry = cache->map.entries + hand * entry_size;
		keymix_any32 *address = (void *)(entry + stamp_offset);
		uint32_t stamp;

		hand = hand + 1 < capacity ? hand + 1 : 0;
		KEYMIX_LOAD_WORD(stamp, address);
		if (!stamp || !steps_left) {
			cache->hand = hand;
			return entry;
		}
		if (stamp != cache->round)
			KEYMIX_STORE_WORD(address, 0U);
	}
}
