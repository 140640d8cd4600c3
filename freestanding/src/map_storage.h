/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A map's storage holds its slots, a word for each bucket, and the writer's links. */
#ifndef KEYMIX_MAP_STORAGE_H
#define KEYMIX_MAP_STORAGE_H

#include <keymix/map.h>

/*
 * Links chain the slots of each bucket. They are numbered: first the slots' own,
 * and then a head for each bucket. A link names a slot, or is one of these.
 */
#define END 0xffffffffU
#define FREE 0xfffffffeU /* the slot is in no chain, or the bucket has never had one */

KEYMIX_FOLD bool is_slot(uint32_t link)
{
	return link < 0x80000000U;
}

/* A map and its types, as the writer passes them around. */
struct table {
	struct keymix_map *map;
	const struct keymix_shape *shape;
};

/* A file that is for one sort of key defines BARE_BYTES: their size, or 0 if they have a header. */
KEYMIX_FOLD bool is_bare(const struct table *t)
{
#ifdef BARE_BYTES
	(void)t;
	return BARE_BYTES;
#else
	return KEYMIX_IS_BARE(t->shape);
#endif
}

/* For what concerns the key alone. */
KEYMIX_FOLD const struct keymix_shape *key_shape(const struct table *t)
{
#if defined(BARE_BYTES) && BARE_BYTES
	static const struct keymix_shape bare = { .key_bits = 8 * BARE_BYTES,
						  .key_size = BARE_BYTES };

	(void)t;
	return &bare;
#else
	return t->shape;
#endif
}

KEYMIX_FOLD bool has_wide_tag(const struct table *t)
{
	return is_bare(t) && KEYMIX_WIDE_TAG(key_shape(t));
}

KEYMIX_FOLD uint32_t all_slots(const struct table *t)
{
	return (uint32_t)t->map->slot_count + is_bare(t) * KEYMIX_SPARE_SLOTS;
}

KEYMIX_FOLD uint32_t head_of(const struct table *t, uint32_t bucket)
{
	return all_slots(t) + bucket;
}

KEYMIX_FOLD uint8_t *slot_at(const struct table *t, uint32_t slot)
{
	return keymix_map_slot(t->map, t->shape, slot);
}

KEYMIX_FOLD uint8_t *key_at(const struct table *t, uint32_t slot)
{
	return slot_at(t, slot) + (is_bare(t) ? 0 : KEYMIX_HEADER_BYTES);
}

KEYMIX_FOLD uint8_t *value_at(const struct table *t, uint32_t slot)
{
	return slot_at(t, slot) + t->shape->value_offset;
}

KEYMIX_FOLD keymix_native tag_at(const struct table *t, uint32_t slot)
{
	const void *tag = slot_at(t, slot);

	return has_wide_tag(t) ? *(const keymix_any_native *)tag : *(const keymix_any32 *)tag;
}

KEYMIX_FOLD keymix_native vacant_tag(const struct table *t, uint32_t slot)
{
	return is_bare(t) && slot >= t->map->slot_count ? 0 : keymix_map_vacant(key_shape(t));
}

/* A link and its stored form, either way. At any width, FREE is all ones, as a vacant tag is. */
KEYMIX_FOLD uint32_t recode(uint32_t link)
{
	return FREE - 1 - link;
}

#if KEYMIX_NATIVE_BITS == 64
KEYMIX_FOLD keymix_any32 *link_at(const struct table *t, uint32_t link)
{
	keymix_any32 *links = (void *)t->map->links;

	if (is_bare(t))
		return &links[link];
	return link < all_slots(t) ? (keymix_any32 *)(void *)slot_at(t, link) + 1 :
				     &links[link - all_slots(t)];
}

KEYMIX_STATIC uint32_t get_link(const struct table *t, uint32_t link)
{
	return recode(*link_at(t, link));
}

KEYMIX_STATIC void set_link(const struct table *t, uint32_t link, uint32_t to)
{
	*link_at(t, link) = recode(to);
}
#else
KEYMIX_STATIC uint32_t get_link(const struct table *t, uint32_t link)
{
	uint32_t size = t->map->link_size, stored = 0xffffffffU;
	const uint8_t *bytes = t->map->links + (uintptr_t)(link * size);

	do
		stored = (stored << 8) + bytes[--size];
	while (size);
	return recode(stored);
}

KEYMIX_STATIC void set_link(const struct table *t, uint32_t link, uint32_t to)
{
	uint32_t size = t->map->link_size, stored = recode(to);
	uint8_t *bytes = t->map->links + (uintptr_t)(link * size);

	do {
		*bytes++ = (uint8_t)stored;
		stored >>= 8;
	} while (--size);
}
#endif

KEYMIX_FOLD bool is_free(const struct table *t, uint32_t slot)
{
	return get_link(t, slot) == FREE;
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
