/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A map's storage holds its slots, a word for each bucket, and the writer's links. */
#ifndef KEYMIX_MAP_STORAGE_H
#define KEYMIX_MAP_STORAGE_H

#include <keymix/map.h>

/* Owners that are no bucket. */
#define FREE 0xffffffffU
#define CLAIMED 0xfffffffeU /* by a move that is still looking for its other slots */

/* A link holds a slot's number plus 1, so END is what a link of 0 decodes to. */
#define END 0xffffffffU

/* A map and its types, as the writer passes them around. */
struct table {
	struct keymix_map *map;
	const struct keymix_shape *shape;
};

KEYMIX_INLINE uint8_t *slot_at(const struct table *t, uint32_t slot)
{
	return keymix_map_slot(t->map, t->shape, slot);
}

KEYMIX_FOLD keymix_any32 *owner_of(const struct table *t, uint32_t slot)
{
	return keymix_map_owner(slot_at(t, slot));
}

/* Each bucket has a link to its first slot, and each slot one to the next. */
#if KEYMIX_NATIVE_BITS == 64
#define LINK_SIZE(t) ((void)(t), 4U)

KEYMIX_FOLD void *link_after(const struct table *t, uint32_t slot)
{
	return owner_of(t, slot) + 1;
}
#else
#define LINK_SIZE(t) KEYMIX_MAP_LINK_SIZE((t)->map->slot_count)

KEYMIX_INLINE void *link_after(const struct table *t, uint32_t slot)
{
	return (uint8_t *)t->map->links + (t->map->buckets + slot) * LINK_SIZE(t);
}
#endif

KEYMIX_INLINE void *head_of(const struct table *t, uint32_t bucket)
{
	return (uint8_t *)t->map->links + (uintptr_t)bucket * LINK_SIZE(t);
}

KEYMIX_INLINE uint32_t get_link(const struct table *t, const void *link)
{
	switch (LINK_SIZE(t)) {
	case 1:
		return (uint32_t) * (const uint8_t *)link - 1;
	case 2:
		return (uint32_t) * (const keymix_any16 *)link - 1;
	default:
		return *(const keymix_any32 *)link - 1;
	}
}

KEYMIX_INLINE void set_link(const struct table *t, void *link, uint32_t slot)
{
	switch (LINK_SIZE(t)) {
	case 1:
		*(uint8_t *)link = (uint8_t)(slot + 1);
		break;
	case 2:
		*(keymix_any16 *)link = (uint16_t)(slot + 1);
		break;
	default:
		*(keymix_any32 *)link = slot + 1;
	}
}

KEYMIX_INLINE uint32_t first_slot(const struct table *t, uint32_t bucket)
{
	return get_link(t, head_of(t, bucket));
}

KEYMIX_INLINE uint32_t next_slot(const struct table *t, uint32_t slot)
{
	return get_link(t, link_after(t, slot));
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
