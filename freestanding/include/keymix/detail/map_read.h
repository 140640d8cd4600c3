/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A live map's readers. They take no lock and never wait for the writer.
 * docs/concurrency.md explains the barriers R1 to R4, which pair with those of map_write.h.
 */
#ifndef KEYMIX_DETAIL_MAP_READ_H
#define KEYMIX_DETAIL_MAP_READ_H

#include <keymix/detail/map_storage.h>

KEYMIX_ALWAYS_INLINE void keymix_map_read_value(const struct keymix_map *map,
						const struct keymix_shape *shape,
						const uint8_t *entry, uint32_t version, void *copy)
{
	uint8_t *replacing;

	if (keymix_value_is_atomic(shape)) {
		/* R3 or else R4, with W5: if the value is a pointer, its target is filled in. */
		keymix_value_copy(shape, copy, entry + shape->value_offset,
				  KEYMIX_ACQUIRE_IS_CHEAP ? KEYMIX_ACQUIRING : KEYMIX_FROM_SHARED);
		return;
	}
	if (keymix_unlikely(version % 2)) {
		KEYMIX_LOAD_WORD(replacing, &map->state->replacing);
		if (replacing == entry)
			entry = keymix_map_spare(map, shape);
	}
	keymix_value_copy(shape, copy, entry + shape->value_offset, KEYMIX_FROM_SHARED);
}

KEYMIX_ALWAYS_INLINE bool keymix_version_is_unchanged(const struct keymix_bucket *bucket,
						      uint32_t version)
{
	uint32_t now;

	/* R4, with W4: if a load above saw an entry being reused, this one sees the new version. */
	keymix_read_fence();
	KEYMIX_LOAD_WORD(now, bucket->version);
	return !keymix_unlikely(now != version);
}

/*
 * Whether the map has @key. On a hit, *@found is its entry and @copy, unless it is
 * NULL, has its value. A miss may leave anything in @copy.
 */
KEYMIX_ALWAYS_INLINE bool keymix_map_lookup(const struct keymix_map *map,
					    const struct keymix_shape *shape, const void *key,
					    const struct keymix_bucket *bucket, uint8_t **found,
					    void *copy)
{
	for (;;) {
		uintptr_t steps_left = KEYMIX_MAP_MAX_CHAIN, link, second;
		uint32_t version;

		/* R1, with W3: the chain is at least as new as the version. */
		KEYMIX_ACQUIRE(version, bucket->version);
		/* R2, with W1 and W2: every entry behind this link is filled in. */
		KEYMIX_DEREFERENCE(link, bucket->head);
		if (!keymix_filter_may_have(link, bucket))
			return false;
		if (KEYMIX_FIRST_STEP_WITHOUT_BRANCH) {
			KEYMIX_LOAD_WORD(second, keymix_link_next(map, link));
			link = keymix_select(keymix_map_can_skip(map, shape, link, key), second,
					     link);
		}
		/* Only a chain that changed under this reader can have more steps. */
		do {
			if (KEYMIX_FIRST_STEP_WITHOUT_BRANCH &&
			    !keymix_filter_may_have(link, bucket))
				break;
			*found = keymix_link_entry(map, shape, link);
			if (!keymix_unlikely(!keymix_entry_has_key(shape, *found, key))) {
				if (copy)
					keymix_map_read_value(map, shape, *found, version, copy);
				if (keymix_version_is_unchanged(bucket, version))
					return true;
				break;
			}
			KEYMIX_LOAD_WORD(link, keymix_link_next(map, link));
		} while (link && --steps_left);
		/* A real miss, unless the version has changed: then retry. */
		if (keymix_version_is_unchanged(bucket, version))
			return false;
	}
}

/* In a cache, stamp an entry with the time. Only its first hit after a put stores. */
KEYMIX_ALWAYS_INLINE void keymix_map_touch(const struct keymix_map *map,
					   const struct keymix_shape *shape, uint8_t *entry)
{
	uint32_t now, stamp;

	if (!shape->stamp_offset)
		return;
	KEYMIX_LOAD_WORD(now, &map->state->now);
	KEYMIX_LOAD_WORD(stamp, keymix_entry_stamp(shape, entry));
	if (stamp != now)
		KEYMIX_STORE_WORD(keymix_entry_stamp(shape, entry), now);
}

/* A value goes through @buffer, if there is one, so that a miss after a retry leaves it alone. */
KEYMIX_ALWAYS_INLINE bool keymix_map_find_in(const struct keymix_map *map,
					     const struct keymix_shape *shape, const void *key,
					     const struct keymix_bucket *bucket, void *value,
					     void *buffer)
{
	uint8_t *entry;

	if (!keymix_map_lookup(map, shape, key, bucket, &entry, buffer))
		return false;
	keymix_map_touch(map, shape, entry);
	if (value && buffer)
		keymix_value_copy(shape, value, buffer, KEYMIX_PRIVATE);
	return true;
}

KEYMIX_ALWAYS_INLINE bool keymix_map_find(const struct keymix_map *map,
					  const struct keymix_shape *shape, const void *key,
					  void *value, void *buffer)
{
	KEYMIX_NOT_ZEROED struct keymix_bucket bucket;

	if (keymix_unlikely(!map->buckets))
		return false;
	keymix_map_bucket(map, key, shape->key_size, &bucket);
	return keymix_map_find_in(map, shape, key, &bucket, value, buffer);
}

/* By how many keys each step of keymix_map_find_many() is ahead of the next. */
#define KEYMIX_MAP_LEAD 16U

/* If the filter rules the key out, this takes entry 0, which is cheaper than a branch. */
KEYMIX_ALWAYS_INLINE void keymix_map_prefetch_entry(const struct keymix_map *map,
						    const struct keymix_shape *shape,
						    const struct keymix_bucket *bucket)
{
	uintptr_t link = KEYMIX_LOAD(bucket->head);

	link = keymix_select(keymix_filter_may_have(link, bucket), link, 0);
	keymix_prefetch(keymix_link_entry(map, shape, link));
	keymix_prefetch(keymix_link_next(map, link));
}

/*
 * A pipeline, so that the cache misses of many keys overlap. While one key is looked up, a
 * later one has its first entry prefetched, and a still later one its bucket.
 */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_map_find_ahead(const struct keymix_map *map,
						     const struct keymix_shape *shape,
						     const uint8_t *keys, uintptr_t count,
						     uint8_t *values, bool *found, void *buffer)
{
	KEYMIX_NOT_ZEROED struct keymix_bucket ring[2 * KEYMIX_MAP_LEAD];
	const uintptr_t size = 2 * KEYMIX_MAP_LEAD;
	uintptr_t hits = 0;

	for (uintptr_t newest = 0; newest < count + size; newest++) {
		/* Until a step has its first key, its index has wrapped around to above count. */
		uintptr_t middle = newest - KEYMIX_MAP_LEAD, oldest = newest - size;
		struct keymix_bucket *bucket = &ring[newest % size];

		if (oldest < count) {
			found[oldest] = keymix_map_find_in(
				map, shape, keys + oldest * shape->key_size, bucket,
				values ? values + oldest * shape->value_size : NULL, buffer);
			hits += found[oldest];
		}
		if (middle < count)
			keymix_map_prefetch_entry(map, shape, &ring[middle % size]);
		if (newest < count) {
			keymix_map_bucket(map, keys + newest * shape->key_size, shape->key_size,
					  bucket);
			keymix_prefetch(bucket->head);
			keymix_prefetch(bucket->version);
		}
	}
	return hits;
}

KEYMIX_ALWAYS_INLINE uintptr_t keymix_map_find_many(const struct keymix_map *map,
						    const struct keymix_shape *shape,
						    const uint8_t *keys, uintptr_t count,
						    uint8_t *values, bool *found, void *buffer)
{
	uintptr_t hits = 0;

	/* A small core has no cache to fill, and no stack to spare. */
	if (KEYMIX_NATIVE_BITS == 64 && map->buckets)
		return keymix_map_find_ahead(map, shape, keys, count, values, found, buffer);
	for (uintptr_t i = 0; i < count; i++) {
		found[i] = keymix_map_find(map, shape, keys + i * shape->key_size,
					   values ? values + i * shape->value_size : NULL, buffer);
		hits += found[i];
	}
	return hits;
}

/*
 * The cursor is an index into the entries. An entry is in use if a lookup of its key
 * ends at it, and it stays there until it is removed, so a walk meets it once.
 */
KEYMIX_ALWAYS_INLINE bool keymix_map_next(const struct keymix_map *map,
					  const struct keymix_shape *shape, uint32_t *cursor,
					  void *key, void *value, void *key_buffer, void *buffer)
{
	/* At -Os, gcc cannot see that each hit fills the buffer, and would warn. */
	if (buffer)
		__asm__("" : : "r"(buffer) : "memory");
	for (uint32_t index = *cursor; index < map->capacity; index++) {
		uint8_t *entry = map->entries + (uintptr_t)index * shape->entry_size, *found = NULL;
		uintptr_t done = keymix_key_wide_bytes(shape);
		KEYMIX_NOT_ZEROED struct keymix_bucket bucket;

		keymix_copy(key_buffer, entry, done, 8, KEYMIX_FROM_SHARED);
		keymix_copy((uint8_t *)key_buffer + done, entry + done, shape->key_size - done,
			    shape->key_piece, KEYMIX_FROM_SHARED);
		keymix_map_bucket(map, key_buffer, shape->key_size, &bucket);
		if (!keymix_map_lookup(map, shape, key_buffer, &bucket, &found, buffer) ||
		    found != entry)
			continue;
		if (key)
			keymix_copy(key, key_buffer, shape->key_size, shape->key_piece,
				    KEYMIX_PRIVATE);
		if (value && buffer)
			keymix_value_copy(shape, value, buffer, KEYMIX_PRIVATE);
		*cursor = index + 1;
		return true;
	}
	return false;
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_map_count(const struct keymix_map *map)
{
	uint32_t count = 0;

	if (map->state)
		KEYMIX_LOAD_WORD(count, &map->state->count);
	return count;
}

#endif
