/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A live map's writer. Each update takes effect in one store, so a reader that
 * interrupts it finds the map as it was or as it will be. docs/concurrency.md
 * explains the barriers W1 to W5, which pair with those of map_read.h.
 */
#ifndef KEYMIX_DETAIL_MAP_WRITE_H
#define KEYMIX_DETAIL_MAP_WRITE_H

#include <keymix/detail/claim.h>
#include <keymix/detail/map_read.h>

KEYMIX_BEGIN_DECLS

/* The parts that need no key, in map.c. */
uint64_t keymix_map_bytes(uintptr_t entry_size, uint64_t capacity);
int32_t keymix_map_init(struct keymix_map *map, void *storage, uintptr_t size, uintptr_t entry_size,
			uint64_t seed);
/* For a caller that has begun a write. */
void keymix_map_clear(struct keymix_map *map, uintptr_t entry_size);

KEYMIX_END_DECLS

/* No object exceeds half of the address space, so a larger size is a mistake and becomes 0. */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_size_or_zero(uint64_t size)
{
	return size <= ~(uintptr_t)0 / 2 ? (uintptr_t)size : 0;
}

KEYMIX_ALWAYS_INLINE int32_t keymix_map_begin_write(struct keymix_map_state *state)
{
	if (keymix_unlikely(!state))
		return -KEYMIX_EINVAL;
	return keymix_unlikely(keymix_claim(&state->writing)) ? -KEYMIX_EBUSY : 0;
}

KEYMIX_ALWAYS_INLINE int32_t keymix_map_end_write(struct keymix_map_state *state, int32_t result)
{
	KEYMIX_RELEASE(&state->writing, 0U);
	return result;
}

/* @step is 2 to make readers start again, and 1 to send them to the spare entry or back. */
KEYMIX_ALWAYS_INLINE void keymix_version_raise(keymix_any32 *version, uint32_t step)
{
	/* W3, with R1: a reader with the new version sees every store above. */
	KEYMIX_RELEASE(version, *version + step);
	/* W4, with R4: a reader that sees a store below also sees the new version. */
	keymix_write_fence();
}

/* What the writer learns from walking a key's chain. */
struct keymix_search {
	struct keymix_bucket bucket;
	keymix_link *from; /* on a hit, the address of the link to the key's entry */
	uintptr_t link; /* on a hit, that link */
	uint8_t *entry; /* on a hit, that entry */
	uintptr_t room; /* on a miss, how many more entries the chain may take */
};

/* With @to_insert, a miss walks the whole chain to count it. Otherwise the filter can end it. */
KEYMIX_ALWAYS_INLINE bool keymix_map_search(const struct keymix_map *map,
					    const struct keymix_shape *shape, const void *key,
					    bool to_insert, struct keymix_search *s)
{
	keymix_map_bucket(map, key, shape->key_size, &s->bucket);
	s->from = s->bucket.head;
	s->room = KEYMIX_MAP_MAX_CHAIN;
	if (KEYMIX_FIRST_STEP_WITHOUT_BRANCH) {
		uintptr_t link = *s->from;
		/* An insert expects a miss, so it tests only the filter and saves a cache miss. */
		bool skip = to_insert ? !keymix_filter_may_have(link, &s->bucket) :
					keymix_map_can_skip(map, shape, link, key);

		skip &= link != 0;
		/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
		s->from = (keymix_link *)keymix_select(skip, (uintptr_t)keymix_link_next(map, link),
						       (uintptr_t)s->from);
		s->room -= skip;
	}
	do {
		s->link = *s->from;
		if (!(to_insert ? s->link : keymix_filter_may_have(s->link, &s->bucket)))
			break;
		s->entry = keymix_link_entry(map, shape, s->link);
		if (keymix_entry_has_key(shape, s->entry, key))
			return true;
		s->from = keymix_link_next(map, s->link);
	} while (--s->room);
	return false;
}

/* After a search that missed: fill a free entry, and put it first in the chain. */
KEYMIX_ALWAYS_INLINE int32_t keymix_map_add_entry(struct keymix_map *map,
						  struct keymix_map_state *state,
						  const struct keymix_shape *shape, const void *key,
						  const void *value, struct keymix_search *s)
{
	uintptr_t free = state->free, first = *s->bucket.head;
	keymix_link *next;

	if (keymix_unlikely(!free || !s->room))
		return -KEYMIX_ENOSPC;
	s->entry = keymix_link_entry(map, shape, free);
	next = keymix_link_next(map, free);
	state->free = *next;
	/* W4 again, as in C11 a fence covers only the stores of its own thread. */
	keymix_write_fence();
	keymix_entry_store_key(shape, s->entry, key);
	keymix_value_copy(shape, s->entry + shape->value_offset, value, KEYMIX_TO_SHARED);
	if (shape->stamp_offset)
		KEYMIX_STORE_WORD(keymix_entry_stamp(shape, s->entry), state->now - 1);
	KEYMIX_STORE_WORD(next, (keymix_link)first);
	/* W1, with R2. */
	KEYMIX_RELEASE(s->bucket.head,
		       (keymix_link)((free & ~KEYMIX_FILTER_MASK) | (first & KEYMIX_FILTER_MASK) |
				     s->bucket.filter_bit));
	KEYMIX_STORE_WORD(&state->count, state->count + 1);
	return 0;
}

/* After a hit. Earlier links keep the key's filter bit, which can only lengthen a miss. */
KEYMIX_ALWAYS_INLINE void keymix_map_remove_entry(struct keymix_map *map,
						  struct keymix_map_state *state,
						  const struct keymix_search *s)
{
	keymix_link *next = keymix_link_next(map, s->link);

	/* W2, with R2. */
	KEYMIX_RELEASE(s->from, *next);
	keymix_version_raise(s->bucket.version, 2);
	KEYMIX_STORE_WORD(next, state->free);
	state->free = (keymix_link)s->link;
	KEYMIX_STORE_WORD(&state->count, state->count - 1);
}

/* After a hit. While a wide value is rewritten, readers take the new one from the spare entry. */
KEYMIX_ALWAYS_INLINE void keymix_map_replace(struct keymix_map *map,
					     const struct keymix_shape *shape, const void *value,
					     const struct keymix_search *s)
{
	uint8_t *spare = keymix_map_spare(map, shape) + shape->value_offset;

	if (keymix_value_is_atomic(shape)) {
		/* W5, with R3. */
		keymix_value_copy(shape, s->entry + shape->value_offset, value, KEYMIX_RELEASING);
		return;
	}
	/* W4 again, as in keymix_map_add_entry(). */
	keymix_write_fence();
	keymix_value_copy(shape, spare, value, KEYMIX_TO_SHARED);
	KEYMIX_STORE_WORD(&map->state->replacing, s->entry);
	keymix_version_raise(s->bucket.version, 1);
	keymix_value_copy(shape, s->entry + shape->value_offset, spare, KEYMIX_TO_SHARED);
	keymix_version_raise(s->bucket.version, 1);
}

/* What keymix_map_insert() does if the key is already there. */
enum keymix_if_present { KEYMIX_PRESENT_FAIL, KEYMIX_PRESENT_REPLACE, KEYMIX_PRESENT_KEEP };

/* On success *@in_place points to the key's value. */
KEYMIX_ALWAYS_INLINE int32_t keymix_map_insert(struct keymix_map *map,
					       const struct keymix_shape *shape, const void *key,
					       const void *value, enum keymix_if_present if_present,
					       void **in_place)
{
	struct keymix_map_state *state = map->state;
	int32_t err = keymix_map_begin_write(state);
	KEYMIX_NOT_ZEROED struct keymix_search s;

	if (err)
		return err;
	if (!keymix_map_search(map, shape, key, true, &s)) {
		err = keymix_map_add_entry(map, state, shape, key, value, &s);
	} else if (if_present == KEYMIX_PRESENT_FAIL) {
		err = -KEYMIX_EEXIST;
	} else {
		if (if_present == KEYMIX_PRESENT_REPLACE)
			keymix_map_replace(map, shape, value, &s);
		keymix_map_touch(map, shape, s.entry);
	}
	if (!err && in_place)
		*in_place = s.entry + shape->value_offset;
	return keymix_map_end_write(state, err);
}

/* It looks as a reader does, because an interrupt may write meanwhile. */
KEYMIX_ALWAYS_INLINE void *keymix_map_at(const struct keymix_map *map,
					 const struct keymix_shape *shape, const void *key)
{
	KEYMIX_NOT_ZEROED struct keymix_bucket bucket;
	uint8_t *entry = NULL;

	if (keymix_unlikely(!map->buckets))
		return NULL;
	keymix_map_bucket(map, key, shape->key_size, &bucket);
	if (!keymix_map_lookup(map, shape, key, &bucket, &entry, NULL))
		return NULL;
	keymix_map_touch(map, shape, entry);
	return entry + shape->value_offset;
}

KEYMIX_ALWAYS_INLINE int32_t keymix_map_take(struct keymix_map *map,
					     const struct keymix_shape *shape, const void *key,
					     void *value)
{
	struct keymix_map_state *state = map->state;
	int32_t err = keymix_map_begin_write(state);
	KEYMIX_NOT_ZEROED struct keymix_search s;

	if (err)
		return err;
	if (!keymix_map_search(map, shape, key, false, &s))
		return keymix_map_end_write(state, -KEYMIX_ENOENT);
	keymix_map_remove_entry(map, state, &s);
	if (value)
		keymix_value_copy(shape, value, s.entry + shape->value_offset, KEYMIX_PRIVATE);
	return keymix_map_end_write(state, 0);
}

KEYMIX_ALWAYS_INLINE int32_t keymix_map_take_all(struct keymix_map *map, uintptr_t entry_size)
{
	int32_t err = keymix_map_begin_write(map->state);

	if (err)
		return err;
	keymix_map_clear(map, entry_size);
	return keymix_map_end_write(map->state, 0);
}

KEYMIX_ALWAYS_INLINE int32_t keymix_map_copy(struct keymix_map *to,
					     const struct keymix_shape *shape,
					     const struct keymix_map *from, void *key_buffer,
					     void *buffer)
{
	struct keymix_map_state *state = to->state;
	int32_t err = keymix_map_begin_write(state);
	KEYMIX_NOT_ZEROED struct keymix_search s;
	uint32_t cursor = 0;

	if (err)
		return err;
	if (state->count || to->capacity < keymix_map_count(from))
		return keymix_map_end_write(state, state->count ? -KEYMIX_EEXIST : -KEYMIX_ENOSPC);
	while (!err && keymix_map_next(from, shape, &cursor, NULL, NULL, key_buffer, buffer)) {
		/* A key comes twice if another writer removes it from @from and inserts it again. */
		if (!keymix_map_search(to, shape, key_buffer, true, &s))
			err = keymix_map_add_entry(to, state, shape, key_buffer, buffer, &s);
	}
	if (keymix_unlikely(err))
		keymix_map_clear(to, shape->entry_size);
	return keymix_map_end_write(state, err);
}

#endif
