// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/pool.h>

#include "map_storage.h"

uint64_t keymix_pool_bytes(uint32_t capacity)
{
	uint64_t map = keymix_pool_map_bytes(capacity);

	return map ? map + KEYMIX_POOL_DIRECT_BYTES(capacity) : 0;
}

/* No kind of this row has that number. */
static uint32_t untaken(uint32_t row)
{
	return row + 1;
}

int32_t keymix_pool_init(struct keymix_pool *pool, void *storage, uint64_t size, uint64_t seed)
{
	keymix_pool_cell *cell = storage;
	uint32_t capacity = 0;

	/* A capacity that is out of range needs 0 bytes, and 0 - 1 fits nowhere. */
	while (is_storage(storage) &&
	       keymix_pool_bytes(capacity + 1) - 1 < keymix_addressable(size))
		capacity++;
	if (!capacity)
		return -KEYMIX_EINVAL;
	pool->width = KEYMIX_POOL_WIDTH(capacity);
	for (uint32_t row = 0; row < KEYMIX_POOL_ROWS; row++) {
		pool->row_kinds[row] = untaken(row);
		pool->rows[row] = cell;
		for (uintptr_t i = pool->width; i; i--, cell++)
			KEYMIX_STORE(cell, NULL);
	}
	return keymix_pool_map_init(&pool->map, cell, keymix_pool_map_bytes(capacity), seed);
}

int32_t keymix_pool_insert(struct keymix_pool *pool, const struct keymix_place *place,
			   void *context)
{
	bool full = keymix_pool_count(pool) == keymix_pool_capacity(pool);
	uint32_t row = place->kind % KEYMIX_POOL_ROWS;
	struct keymix_pool_key key;

	if (!context)
		return -KEYMIX_EINVAL;

	/* While the row is untaken, the map has no small index of this kind to lose. */
	if (!full && pool->row_kinds[row] == untaken(row) && place->index < pool->width)
		KEYMIX_STORE_WORD(&pool->row_kinds[row], place->kind);
	if (!keymix_pool_is_direct(pool, place)) {
		keymix_pool_key_of(&key, place);
		return keymix_pool_map_insert(&pool->map, &key, &context);
	}
	if (*keymix_pool_cell_of(pool, place))
		return -KEYMIX_EEXIST;
	if (full)
		return -KEYMIX_ENOSPC;
	/* Pairs with the acquire in keymix_pool_find(). */
	KEYMIX_RELEASE(keymix_pool_cell_of(pool, place), context);
	pool->map.core.count++;
	return 0;
}

int32_t keymix_pool_remove(struct keymix_pool *pool, const struct keymix_place *place)
{
	struct keymix_pool_key key;

	if (!keymix_pool_is_direct(pool, place)) {
		keymix_pool_key_of(&key, place);
		return keymix_pool_map_remove(&pool->map, &key);
	}
	if (!*keymix_pool_cell_of(pool, place))
		return -KEYMIX_ENOENT;
	KEYMIX_STORE_WORD(keymix_pool_cell_of(pool, place), NULL);
	/* The caller may go on to reuse the context. */
	keymix_write_fence();
	pool->map.core.count--;
	return 0;
}

/* A cursor counts the cells, index by index with the rows side by side, and then the slots. */
void *keymix_pool_next(const struct keymix_pool *pool, uint32_t kind, uint32_t *cursor,
		       struct keymix_place *place)
{
	uint32_t cells = (uint32_t)pool->width * KEYMIX_POOL_ROWS, at = *cursor;
	struct keymix_place found;
	struct keymix_pool_key key;
	void *context = NULL;

	found.kind = 0;
	found.index = 0;
	for (; !context && at < cells; at++) {
		found.kind = pool->row_kinds[at % KEYMIX_POOL_ROWS];
		found.index = at / KEYMIX_POOL_ROWS;
		if (found.kind != untaken(at % KEYMIX_POOL_ROWS) && (!kind || found.kind == kind))
			context = *keymix_pool_cell_of(pool, &found);
	}
	while (!context) {
		at -= cells;
		if (!keymix_pool_map_next(&pool->map, &at, &key, &context))
			return NULL;
		at += cells;
		found.kind = keymix_pool_key_get_kind(&key);
		found.index = keymix_pool_key_get_index(&key);
		if (kind && found.kind != kind)
			context = NULL;
	}
	place->kind = found.kind;
	place->index = found.index;
	*cursor = at;
	return context;
}

int32_t keymix_pool_copy(struct keymix_pool *to, const struct keymix_pool *from)
{
	struct keymix_place place;
	uint32_t cursor = 0;
	int32_t err = 0;
	void *context;

	if (keymix_pool_count(to))
		return -KEYMIX_EEXIST;
	if (keymix_pool_capacity(to) < keymix_pool_count(from))
		return -KEYMIX_ENOSPC;
	while (!err && (context = keymix_pool_next(from, 0, &cursor, &place)))
		err = keymix_pool_insert(to, &place, context);
	for (cursor = 0; err && keymix_pool_next(to, 0, &cursor, &place);)
		keymix_pool_remove(to, &place);
	return err;
}
