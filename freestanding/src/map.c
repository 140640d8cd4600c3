// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Whole maps: their size, their start, and walks over them. */
#include "map_publish.h"

/* Set the map's numbers for a capacity, and return the size of its storage. */
KEYMIX_INLINE uint64_t lay_out(struct keymix_map *map, const struct keymix_shape *shape,
			       uint32_t capacity)
{
	uint32_t bare = KEYMIX_IS_BARE(shape), buckets = KEYMIX_MAP_BUCKETS(capacity, bare);
	uint32_t slots = KEYMIX_MAP_SLOTS(capacity), link_size = KEYMIX_MAP_LINK_SIZE(slots);

	map->capacity = capacity;
	map->slot_count = slots;
	map->buckets = buckets;
#if KEYMIX_NATIVE_BITS == 32
	map->link_size = link_size;
#endif
	return KEYMIX_MAP_TOTAL(keymix_product(slots + bare * KEYMIX_SPARE_SLOTS, shape->slot_size),
				buckets, KEYMIX_MAP_LINKS(slots, buckets, bare) * link_size);
}

uint64_t keymix_map_bytes(const struct keymix_shape *shape, uint32_t capacity)
{
	struct keymix_map unused;

	return capacity - 1 < KEYMIX_MAP_MAX_CAPACITY ? lay_out(&unused, shape, capacity) : 0;
}

/* Whether a map of more than @capacity keys fits in @size bytes. */
KEYMIX_ALWAYS_INLINE bool could_grow(const struct keymix_shape *shape, uint32_t capacity,
				     uintptr_t size)
{
	struct keymix_map unused;
	uint64_t bytes = lay_out(&unused, shape, capacity + 1);
	bool too_large = (bytes ^ (uintptr_t)bytes) | capacity / KEYMIX_MAP_MAX_CAPACITY;

	return !too_large && (uintptr_t)bytes <= size;
}

/* Two of the secrets are factors, and must be odd. */
KEYMIX_ALWAYS_INLINE void draw_secrets(struct keymix_map *map, uint64_t seed)
{
	struct KEYMIX_NATIVE(state) s;

	s.a = (keymix_native)seed;
	s.b = (keymix_native)(seed >> 32);
	for (uint32_t i = 3; i--;) {
		KEYMIX_NATIVE(step)(&s, (keymix_native)KEYMIX_GOLDEN, (keymix_native)KEYMIX_GOLDEN);
		map->secret[i] = (s.a ^ s.b) | 1;
	}
}

int32_t keymix_map_init(struct keymix_map *map, void *storage, uintptr_t size,
			const struct keymix_shape *shape, uint64_t seed)
{
	struct table table = { map, shape }, *t = &table;
	uint32_t capacity = 0;

	if (!is_storage(storage))
		return -KEYMIX_EINVAL;
	while (could_grow(shape, capacity, size))
		capacity++;
	if (!capacity)
		return -KEYMIX_EINVAL;
	draw_secrets(map, seed);
	/* Zeros are empty chains and vacant headers. A miss loads the rest of its slot too. */
	size = (uintptr_t)lay_out(map, shape, capacity);
	do {
		size -= 4;
		KEYMIX_STORE((keymix_any32 *)(void *)((uint8_t *)storage + size), 0);
	} while (size);
	map->count = 0;
	map->slots = storage;
	map->words = (void *)keymix_map_slot(map, shape, all_slots(t));
	map->links = (uint8_t *)map->words + map->buckets * (4 + LINK_SIZE(map));
	for (uint32_t slot = 0; is_bare(t) && slot < all_slots(t); slot++)
		vacate(t, slot);
	return 0;
}

/* The next slot that holds an entry, or END. */
static uint32_t next_entry(const struct table *t, uint32_t slot)
{
	for (; slot < all_slots(t); slot++)
		if (tag_at(t, slot) != vacant_tag(t, slot))
			return slot;
	return END;
}

bool keymix_map_next(const struct keymix_map *map, const struct keymix_shape *shape,
		     uint32_t *cursor, void *key, void *value)
{
	const struct table table = { (struct keymix_map *)map, shape }, *t = &table;
	uint32_t slot = next_entry(t, *cursor);

	if (slot == END)
		return false;
	*cursor = slot + 1;
	if (key)
		keymix_copy(key, key_at(t, slot), shape->key_size, 1, KEYMIX_PRIVATE);
	if (value)
		keymix_copy(value, value_at(t, slot), shape->value_size, 1, KEYMIX_PRIVATE);
	return true;
}

int32_t keymix_map_copy(struct keymix_map *to, const struct keymix_shape *shape,
			const struct keymix_map *from)
{
	const struct table table = { (struct keymix_map *)from, shape }, *t = &table;

	if (to->count)
		return -KEYMIX_EEXIST;
	if (to->capacity < from->count)
		return -KEYMIX_ENOSPC;
	for (uint32_t slot = 0; (slot = next_entry(t, slot)) != END; slot++) {
		int32_t err =
			KEYMIX_MAP_CALL(insert, shape, to, key_at(t, slot), value_at(t, slot));

		if (err) {
			KEYMIX_MAP_CALL(clear, shape, to);
			return err;
		}
	}
	return 0;
}
