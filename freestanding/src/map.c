// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The parts of a live map that need no key. detail/map_storage.h describes its storage. */
#include <keymix/map.h>

typedef keymix_native KEYMIX_ATTRIBUTE(__may_alias__) any_word;

uint64_t keymix_map_bytes(uintptr_t entry_size, uint64_t capacity)
{
	uint32_t n = (uint32_t)capacity, room = (uint32_t)KEYMIX_ENTRY_ROOM(entry_size);

	if (!KEYMIX_IS_CAPACITY(capacity))
		return 0;
	return (keymix_product(n + 1, room) + KEYMIX_OTHER_BYTES(n, KEYMIX_BUCKETS(n)) + 7) &
	       ~(uint64_t)7;
}

/* Set the capacity, if a key fits. It is a loop, as small cores have no divide instruction. */
static bool fit_keys(struct keymix_map *map, uintptr_t size, uintptr_t entry_size)
{
	uintptr_t n;

	for (n = 1; n - 1UL < KEYMIX_MAP_MAX_CAPACITY; n++) {
		uintptr_t buckets = KEYMIX_BUCKETS(n);

		if ((n + 1) * KEYMIX_ENTRY_ROOM(entry_size) + KEYMIX_OTHER_BYTES(n, buckets) > size)
			break;
		map->capacity = n;
		map->bucket_count = buckets;
	}
	return n > 1;
}

/* Put every entry on the free chain, in order. */
static void free_all_entries(struct keymix_map *map, uintptr_t entry_size)
{
	uintptr_t step = KEYMIX_FILTER_BITS ? KEYMIX_FILTER_MASK + 1 : entry_size, after = 0;
	uintptr_t first = KEYMIX_FILTER_BITS ? 1 : (uintptr_t)map->entries - sizeof(keymix_link);
	uintptr_t link = first + map->capacity * step;

	do {
		link -= step;
		KEYMIX_STORE_WORD(keymix_link_next(map, link), (keymix_link)after);
		after = link;
	} while (link != first);
	map->state->free = (keymix_link)first;
}

/* Close seeds give unrelated secrets. It uses native words, as 64-bit code is large on an AVR. */
static void make_secrets(struct keymix_map *map, uint64_t seed)
{
	const keymix_native golden = (keymix_native)(KEYMIX_GOLDEN >> (64 - KEYMIX_NATIVE_BITS));
	keymix_native state = (keymix_native)seed, step = (keymix_native)(seed >> 32) + golden;

	/* A secret keeps the last of the three or four rounds that store to it. */
	for (uintptr_t round = 1; round < 12; round++) {
		state = (state + step) * golden;
		state ^= state >> KEYMIX_NATIVE_BITS / 2;
		map->secret[round / 4] = state | 1;
	}
}

int32_t keymix_map_init(struct keymix_map *map, void *storage, uintptr_t size, uintptr_t entry_size,
			uint64_t seed)
{
	uint8_t *end;

	size &= ~(uintptr_t)7;
	if (!storage || (uintptr_t)storage % 8 || (uintptr_t)storage + size < size ||
	    !fit_keys(map, size, entry_size))
		return -KEYMIX_EINVAL;

	/* A walk reads the keys of free entries too. KEYMIX_STORE() cannot become a memset(). */
	end = (uint8_t *)storage + size;
	for (any_word *word = storage; word != (void *)end; word++)
		KEYMIX_STORE(word, 0U);
	make_secrets(map, seed);
	map->state = storage;
	map->entries = (uint8_t *)(map->state + 1) + entry_size;
	map->buckets = (keymix_link *)(void *)end - map->bucket_count;
#if KEYMIX_FILTER_BITS
	map->next = keymix_map_version(map, map->bucket_count) - map->capacity;
#endif
	free_all_entries(map, entry_size);
	return 0;
}

void keymix_map_clear(struct keymix_map *map, uintptr_t entry_size)
{
	keymix_link *end = map->buckets + map->bucket_count;

	for (keymix_link *bucket = map->buckets; bucket != end; bucket++)
		KEYMIX_STORE_WORD(bucket, 0U);
	for (uintptr_t i = 0; i < map->bucket_count; i += KEYMIX_STRIPE_BUCKETS)
		keymix_version_raise(keymix_map_version(map, i), 2);
	free_all_entries(map, entry_size);
	KEYMIX_STORE_WORD(&map->state->count, 0U);
}
