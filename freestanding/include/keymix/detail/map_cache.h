/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a cache adds to a map's writer. */
#ifndef KEYMIX_DETAIL_MAP_CACHE_H
#define KEYMIX_DETAIL_MAP_CACHE_H

#include <keymix/detail/map_write.h>

/*
 * The clock algorithm, in a full cache. Each put adds 2 to the time. An entry's stamp is
 * the time of its last hit, or 1 before the time at which it was added. The hand stops at a
 * stamp from before the horizon. If a whole turn finds none, the horizon moves to halfway
 * between the oldest stamp and now. So a second turn fails only if all were found just now.
 */
KEYMIX_ALWAYS_INLINE uint8_t *keymix_cache_pick_victim(struct keymix_map *map,
						       const struct keymix_shape *shape)
{
	struct keymix_map_state *state = map->state;
	uint32_t now = state->now, spared_age = now - state->horizon, oldest = 0, age;
	uintptr_t capacity = map->capacity, hand = (uintptr_t)state->hand;
	uint8_t *entry;

	for (uintptr_t steps = 1;; steps++) {
		entry = map->entries + hand * shape->entry_size;
		hand = hand + 1 < capacity ? hand + 1 : 0;
		KEYMIX_LOAD_WORD(age, keymix_entry_stamp(shape, entry));
		age = now - age;
		if (age > spared_age || steps > 2 * capacity)
			break;
		oldest = age > oldest ? age : oldest;
		if (steps == capacity)
			spared_age = oldest / 2;
	}
	/* While old keys leave in the order in which they came, the horizon keeps pace. */
	if (age > capacity && age <= spared_age + 2)
		spared_age -= 2;
	state->horizon = now - spared_age;
	state->hand = (uint32_t)hand;
	return entry;
}

/* The victim waits in the spare entry, as @old_key and @old_value may alias the inputs. */
KEYMIX_ALWAYS_INLINE int32_t keymix_cache_put(struct keymix_map *map,
					      const struct keymix_shape *shape, const void *key,
					      const void *value, void *old_key, void *old_value)
{
	struct keymix_map_state *state = map->state;
	int32_t err = keymix_map_begin_write(state);
	KEYMIX_NOT_ZEROED struct keymix_search s, victim;
	uint8_t *evicted = NULL, *entry;
	bool present;

	if (err)
		return err;
	present = keymix_map_search(map, shape, key, true, &s);
	if (present) {
		keymix_map_replace(map, shape, value, &s);
		keymix_map_touch(map, shape, s.entry);
	} else if (keymix_unlikely(!s.room)) {
		return keymix_map_end_write(state, -KEYMIX_ENOSPC);
	} else if (!state->free) {
		entry = keymix_cache_pick_victim(map, shape);
		if (keymix_map_search(map, shape, entry, false, &victim))
			keymix_map_remove_entry(map, state, &victim);
		evicted = keymix_map_spare(map, shape);
		if (old_key)
			keymix_entry_store_key(shape, evicted, entry);
		if (old_value)
			keymix_value_copy(shape, evicted + shape->value_offset,
					  entry + shape->value_offset, KEYMIX_TO_SHARED);
	}
	KEYMIX_STORE_WORD(&state->now, state->now + 2);
	if (!present)
		err = keymix_map_add_entry(map, state, shape, key, value, &s);
	if (evicted && old_key)
		keymix_copy(old_key, evicted, shape->key_size, shape->key_piece, KEYMIX_PRIVATE);
	if (evicted && old_value)
		keymix_value_copy(shape, old_value, evicted + shape->value_offset, KEYMIX_PRIVATE);
	return keymix_map_end_write(state, err ? err : evicted != NULL);
}

#endif
