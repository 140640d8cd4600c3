// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/pool.h>

uint64_t keymix_pool_bytes(uint64_t capacity)
{
	return keymix_pool_map_bytes(capacity);
}

int32_t keymix_pool_init(struct keymix_pool *pool, void *storage, uint64_t size, uint64_t seed)
{
	return keymix_pool_map_init(&pool->map, storage, size, seed);
}

int32_t keymix_pool_insert(struct keymix_pool *pool, const struct keymix_place *place,
			   void *context)
{
	struct keymix_pool_key key;

	keymix_pool_key_of(&key, place);
	return context ? keymix_pool_map_insert(&pool->map, &key, &context) : -KEYMIX_EINVAL;
}

int32_t keymix_pool_remove(struct keymix_pool *pool, const struct keymix_place *place)
{
	struct keymix_pool_key key;

	keymix_pool_key_of(&key, place);
	return keymix_pool_map_remove(&pool->map, &key);
}

/* A walk of one kind looks up each small index, and then takes the rest from a walk of the map. */
void *keymix_pool_next(const struct keymix_pool *pool, uint32_t kind, uint32_t *cursor,
		       struct keymix_place *place)
{
	uint32_t ordered = kind ? keymix_pool_capacity(pool) / 4 + 2 : 0, at = *cursor;
	struct keymix_place found = { kind, 0 };
	struct keymix_pool_key key;
	void *context = NULL;

	while (!context && at < ordered) {
		found.index = at++;
		context = keymix_pool_find(pool, &found);
	}
	for (at -= ordered; !context;) {
		if (!keymix_pool_map_next(&pool->map, &at, &key, &context))
			return NULL;
		found.kind = keymix_pool_key_get_kind(&key);
		found.index = keymix_pool_key_get_index(&key);
		if (kind && (found.kind != kind || found.index < ordered))
			context = NULL;
	}
	place->kind = found.kind;
	place->index = found.index;
	*cursor = at + ordered;
	return context;
}

int32_t keymix_pool_copy(struct keymix_pool *to, const struct keymix_pool *from)
{
	return keymix_pool_map_copy(&to->map, &from->map);
}
