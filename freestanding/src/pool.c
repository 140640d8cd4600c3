// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/pool.h>

uint64_t keymix_pool_bytes(uint64_t capacity)
{
	return keymix_pool_map_bytes(capacity);
}

int32_t keymix_pool_init(struct keymix_pool *pool, void *storage, uint64_t size, uint64_t seed)
{
	int32_t err = keymix_pool_map_init(&pool->map, storage, size, seed);

	for (uint8_t row = 0; !err && row < KEYMIX_POOL_ROWS; row++)
		KEYMIX_STORE(&pool->ordered_kinds[row], 0U);
	return err;
}

/* A walk gives the indices below this in order. */
static uint32_t ordered_indices(const struct keymix_pool *pool)
{
	return keymix_pool_capacity(pool) / 4 + 2;
}

static uint32_t kind_in_row(const struct keymix_pool *pool, uint32_t row)
{
	uint32_t kind;

	KEYMIX_LOAD_WORD(kind, &pool->ordered_kinds[row]);
	return kind;
}

/* The caller has begun a write. */
static int32_t add(struct keymix_pool *pool, const struct keymix_place *place, void *context)
{
	uint32_t *row = &pool->ordered_kinds[place->kind % KEYMIX_POOL_ROWS];
	struct keymix_pool_key key;
	KEYMIX_NOT_ZEROED struct keymix_search s;

	keymix_pool_key_of(&key, place);
	if (keymix_map_search(&pool->map.core, keymix_pool_map_keymix_shape(), &key, true, &s))
		return -KEYMIX_EEXIST;
	/* First, so that a walk that can see the place also sees its row. */
	if (pool->map.core.free && s.room && !*row && place->index < ordered_indices(pool))
		KEYMIX_STORE_WORD(row, place->kind);
	return keymix_map_add_entry(&pool->map.core, keymix_pool_map_keymix_shape(), &key, &context,
				    &s);
}

int32_t keymix_pool_insert(struct keymix_pool *pool, const struct keymix_place *place,
			   void *context)
{
	int32_t err = context ? keymix_map_begin_write(&pool->map.core) : -KEYMIX_EINVAL;

	return err ? err : keymix_map_end_write(&pool->map.core, add(pool, place, context));
}

int32_t keymix_pool_remove(struct keymix_pool *pool, const struct keymix_place *place)
{
	struct keymix_pool_key key;

	keymix_pool_key_of(&key, place);
	return keymix_pool_map_remove(&pool->map, &key);
}

/* The first part of a walk looks up each small index of each row's kind. */
static void *next_in_order(const struct keymix_pool *pool, uint32_t kind, uint32_t *cursor,
			   struct keymix_place *place)
{
	void *context = NULL;

	for (; !context && *cursor / KEYMIX_POOL_ROWS < ordered_indices(pool); ++*cursor) {
		place->kind = kind_in_row(pool, *cursor % KEYMIX_POOL_ROWS);
		place->index = *cursor / KEYMIX_POOL_ROWS;
		if (place->kind && (!kind || place->kind == kind))
			context = keymix_pool_find(pool, place);
	}
	return context;
}

/* The second part walks the map, and leaves out the places that the first gave. */
static void *next_of_the_rest(const struct keymix_pool *pool, uint32_t kind, uint32_t *cursor,
			      struct keymix_place *place)
{
	uint32_t first = ordered_indices(pool) * KEYMIX_POOL_ROWS, in_map = *cursor - first;
	struct keymix_pool_key key;
	void *context;

	while (keymix_pool_map_next(&pool->map, &in_map, &key, &context)) {
		place->kind = keymix_pool_key_get_kind(&key);
		place->index = keymix_pool_key_get_index(&key);
		if (place->index < ordered_indices(pool) && place->kind &&
		    place->kind == kind_in_row(pool, place->kind % KEYMIX_POOL_ROWS))
			continue;
		if (!kind || place->kind == kind) {
			*cursor = first + in_map;
			return context;
		}
	}
	return NULL;
}

void *keymix_pool_next(const struct keymix_pool *pool, uint32_t kind, uint32_t *cursor,
		       struct keymix_place *place)
{
	struct keymix_place found;
	uint32_t at = *cursor;
	void *context = next_in_order(pool, kind, &at, &found);

	if (!context)
		context = next_of_the_rest(pool, kind, &at, &found);
	if (context) {
		place->kind = found.kind;
		place->index = found.index;
		*cursor = at;
	}
	return context;
}

int32_t keymix_pool_copy(struct keymix_pool *to, const struct keymix_pool *from)
{
	int32_t err = keymix_map_begin_write(&to->map.core);
	struct keymix_place place;
	uint32_t cursor = 0;
	void *context;

	if (err)
		return err;
	if (keymix_pool_count(to))
		return keymix_map_end_write(&to->map.core, -KEYMIX_EEXIST);
	if (keymix_pool_capacity(to) < keymix_pool_count(from))
		return keymix_map_end_write(&to->map.core, -KEYMIX_ENOSPC);
	/* A place comes twice if an interrupt removes it from @from and inserts it again. */
	while (!err && (context = keymix_pool_next(from, 0, &cursor, &place)))
		err = add(to, &place, context) == -KEYMIX_ENOSPC ? -KEYMIX_ENOSPC : 0;
	keymix_map_end_write(&to->map.core, err);
	if (err)
		keymix_pool_map_clear(&to->map);
	return err;
}
