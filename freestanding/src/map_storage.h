/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A map's storage holds its slots, a word for each bucket, an owner for each
 * slot, and the writer's links: one for each bucket, then one for each slot.
 */
#ifndef KEYMIX_MAP_STORAGE_H
#define KEYMIX_MAP_STORAGE_H

#include <keymix/map.h>

/* Owners that are no bucket. */
#define FREE 0xffffffffU
#define CLAIMED 0xfffffffeU /* by a move that is still looking for its other slots */

/* A link holds a slot's number plus 1, so END is what a link of 0 decodes to. */
#define END 0xffffffffU

KEYMIX_INLINE uint32_t get_link(const struct keymix_map *map, uint32_t link)
{
	const void *links = map->owners + map->slot_count;

	switch (KEYMIX_MAP_LINK_SIZE(map->slot_count)) {
	case 1:
		return (uint32_t)((const uint8_t *)links)[link] - 1;
	case 2:
		return (uint32_t)((const keymix_any16 *)links)[link] - 1;
	default:
		return ((const keymix_any32 *)links)[link] - 1;
	}
}

KEYMIX_INLINE void set_link(struct keymix_map *map, uint32_t link, uint32_t slot)
{
	void *links = map->owners + map->slot_count;

	switch (KEYMIX_MAP_LINK_SIZE(map->slot_count)) {
	case 1:
		((uint8_t *)links)[link] = (uint8_t)(slot + 1);
		break;
	case 2:
		((keymix_any16 *)links)[link] = (uint16_t)(slot + 1);
		break;
	default:
		((keymix_any32 *)links)[link] = slot + 1;
	}
}

/* A bucket's number is that of the link to its first slot. This is the link from a slot. */
KEYMIX_FOLD uint32_t link_after(const struct keymix_map *map, uint32_t slot)
{
	return map->buckets + slot;
}

KEYMIX_FOLD uint32_t next_slot(const struct keymix_map *map, uint32_t slot)
{
	return get_link(map, link_after(map, slot));
}

/* The largest capacity whose storage fits in @size, or 0. */
KEYMIX_FOLD uint32_t capacity_of(uint64_t (*bytes)(const struct keymix_shape *, uint32_t),
				 const struct keymix_shape *shape, const void *storage,
				 uint64_t size)
{
	uint32_t capacity = 0;

	if (!storage || (uintptr_t)storage % 8)
		return 0;
	for (uint32_t bit = KEYMIX_MAP_MAX_CAPACITY; bit; bit >>= 1) {
		/* A capacity that is out of range needs 0 bytes, and 0 - 1 fits nowhere. */
		if (bytes(shape, capacity + bit) - 1 < size)
			capacity += bit;
	}
	return capacity;
}

#endif
