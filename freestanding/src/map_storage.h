/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A map's storage holds its slots, a word for each bucket, and the writer's links. */
#ifndef KEYMIX_MAP_STORAGE_H
#define KEYMIX_MAP_STORAGE_H

#include <keymix/map.h>

/*
 * Links chain the slots of each bucket. Those of the slots count up from 0, and
 * the buckets' heads down from -1. The writer calls a bucket by its head's number.
 * A link names a slot, or is one of these.
 */
#define END 0xffffffffU
#define FREE 0xfffffffeU /* among bare keys: the slot is in no chain */

KEYMIX_ALWAYS_INLINE bool is_slot(uint32_t link)
{
	return link < 0x80000000U;
}

/* A map and its types, as the writer passes them around. */
struct table {
	struct keymix_map *map;
	const struct keymix_shape *shape;
};

/* A file that is for one sort of key defines BARE_BYTES: their size, or 0 if they have a header. */
KEYMIX_ALWAYS_INLINE bool is_bare(const struct table *t)
{
#ifdef BARE_BYTES
	(void)t;
	return BARE_BYTES;
#else
	return KEYMIX_IS_BARE(t->shape);
#endif
}

/* For what concerns the key alone. */
KEYMIX_ALWAYS_INLINE const struct keymix_shape *key_shape(const struct table *t)
{
#if defined(BARE_BYTES) && BARE_BYTES
	static const struct keymix_shape bare = { .key_size = BARE_BYTES };

	(void)t;
	return &bare;
#else
	return t->shape;
#endif
}

KEYMIX_ALWAYS_INLINE bool has_wide_tag(const struct table *t)
{
	return is_bare(t) && KEYMIX_WIDE_TAG(key_shape(t));
}

KEYMIX_ALWAYS_INLINE uint32_t all_slots(const struct table *t)
{
	return (uint32_t)t->map->slot_count + is_bare(t) * KEYMIX_SPARE_SLOTS;
}

KEYMIX_ALWAYS_INLINE keymix_any32 *word_of(const struct table *t, uint32_t bucket)
{
	return &t->map->words[~bucket];
}

KEYMIX_INLINE_FOR_SPEED uint8_t *slot_at(const struct table *t, uint32_t slot)
{
	return keymix_map_slot(t->map, t->shape, slot);
}

KEYMIX_ALWAYS_INLINE uint8_t *key_at(const struct table *t, uint32_t slot)
{
	return slot_at(t, slot) + (is_bare(t) ? 0 : KEYMIX_HEADER_BYTES);
}

KEYMIX_ALWAYS_INLINE uint8_t *value_at(const struct table *t, uint32_t slot)
{
	return slot_at(t, slot) + t->shape->value_offset;
}

KEYMIX_ALWAYS_INLINE keymix_native tag_at(const struct table *t, uint32_t slot)
{
	const void *tag = slot_at(t, slot);

	return has_wide_tag(t) ? *(const keymix_any_native *)tag : *(const keymix_any32 *)tag;
}

KEYMIX_ALWAYS_INLINE keymix_native vacant_tag(const struct table *t, uint32_t slot)
{
	return is_bare(t) && slot >= t->map->slot_count ? 0 : keymix_map_vacant(key_shape(t));
}

/* A link is stored less END, so it fits a narrow field, and zeros are END. */
#if KEYMIX_NATIVE_BITS == 64
#define LINK_SIZE(map) 4U

KEYMIX_ALWAYS_INLINE keymix_any32 *link_at(const struct table *t, uint32_t link)
{
	if (!is_bare(t) && is_slot(link))
		return (keymix_any32 *)(void *)slot_at(t, link) + 1;
	return (keymix_any32 *)(void *)t->map->links + (int32_t)link;
}

KEYMIX_INLINE uint32_t get_link(const struct table *t, uint32_t link)
{
	return *link_at(t, link) + END;
}

KEYMIX_INLINE void set_link(const struct table *t, uint32_t link, uint32_t to)
{
	*link_at(t, link) = to - END;
}
#else
#define LINK_SIZE(map) ((map)->link_size)

KEYMIX_INLINE uint32_t get_link(const struct table *t, uint32_t link)
{
	uint32_t size = t->map->link_size, to = 0;
	const uint8_t *bytes = t->map->links + (int32_t)(link * size);

	do
		to = to << 8 | bytes[--size];
	while (size);
	return to + END;
}

KEYMIX_INLINE void set_link(const struct table *t, uint32_t link, uint32_t to)
{
	uint32_t size = t->map->link_size;
	uint8_t *bytes = t->map->links + (int32_t)(link * size);

	to -= END;
	do {
		*bytes++ = (uint8_t)to;
		to >>= 8;
	} while (--size);
}
#endif

KEYMIX_ALWAYS_INLINE bool is_free(const struct table *t, uint32_t slot)
{
	return is_bare(t) ? get_link(t, slot) == FREE : tag_at(t, slot) == vacant_tag(t, slot);
}

KEYMIX_ALWAYS_INLINE bool is_storage(const void *storage)
{
	return storage && (uintptr_t)storage % 8 == 0;
}

#endif
