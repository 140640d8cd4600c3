// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Whole maps: their size, their start, and walks over them. */
#include "map_storage.h"

uint64_t keymix_map_bytes(const struct keymix_shape *shape, uint32_t capacity)
{
	if (capacity - 1 >= KEYMIX_MAP_MAX_CAPACITY)
		return 0;
	return KEYMIX_MAP_TOTAL(keymix_product(KEYMIX_MAP_SLOTS(capacity), shape->slot_size),
				capacity);
}

int32_t keymix_map_init(struct keymix_map *map, const struct keymix_shape *shape, void *storage,
			uint64_t size, uint64_t seed)
{
	uint32_t capacity = capacity_of(keymix_map_bytes, shape, storage, size);
	keymix_any32 *word = storage, *end;

	if (!capacity)
		return -KEYMIX_EINVAL;
	map->capacity = capacity;
	map->count = 0;
	map->buckets = KEYMIX_MAP_BUCKETS(capacity);
	map->slot_count = KEYMIX_MAP_SLOTS(capacity);
	map->slots = storage;
	map->words = keymix_map_owner(keymix_map_slot(map, shape, map->slot_count));
	map->links = map->words + map->buckets;

	/* A miss loads its slot too, so even a free one must not be uninitialized. */
	for (end = word + (uintptr_t)(keymix_map_bytes(shape, capacity) / 4); word != end; word++)
		KEYMIX_STORE(word, 0);
	for (uint32_t slot = 0; slot < map->slot_count; slot++)
		KEYMIX_STORE(keymix_map_owner(keymix_map_slot(map, shape, slot)), FREE);
	/* Two of them are factors, and must be odd. */
	for (uint32_t i = 0; i < 3; i++)
		map->secret[i] = (keymix_native)keymix_splitmix(&seed) | 1;
	return 0;
}

static const uint8_t *next_entry(const struct keymix_map *map, const struct keymix_shape *shape,
				 uint32_t *cursor)
{
	for (uint32_t slot = *cursor; slot < map->slot_count; slot++) {
		uint8_t *entry = keymix_map_slot(map, shape, slot);

		if (*keymix_map_owner(entry) != FREE) {
			*cursor = slot + 1;
			return entry;
		}
	}
	return NULL;
}

bool keymix_map_next(const struct keymix_map *map, const struct keymix_shape *shape,
		     uint32_t *cursor, void *key, void *value)
{
	const uint8_t *entry = next_entry(map, shape, cursor);

	if (!entry)
		return false;
	if (key)
		keymix_copy(key, entry + KEYMIX_HEADER_BYTES, shape->key_size, 1, KEYMIX_PRIVATE);
	if (value)
		keymix_copy(value, entry + shape->value_offset, shape->value_size, 1,
			    KEYMIX_PRIVATE);
	return true;
}

int32_t keymix_map_copy(struct keymix_map *to, const struct keymix_shape *shape,
			const struct keymix_map *from)
{
	uint32_t cursor = 0;
	const uint8_t *entry;

	if (to->count)
		return -KEYMIX_EEXIST;
	if (to->capacity < from->count)
		return -KEYMIX_ENOSPC;
	while ((entry = next_entry(from, shape, &cursor))) {
		int32_t err = keymix_map_put(to, shape, entry + KEYMIX_HEADER_BYTES,
					     entry + shape->value_offset, false);

		if (err) {
			keymix_map_clear(to, shape);
			return err;
		}
	}
	return 0;
}
