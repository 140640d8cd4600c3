/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_POOL_H
#define KEYMIX_POOL_H

#include <keymix/map.h>
#include <keymix/place.h>

KEYMIX_BEGIN_DECLS

KEYMIX_KEY(keymix_pool_key, (uint32_t, kind, 32), (uint32_t, index, 32));
KEYMIX_MAP(keymix_pool_map, keymix_pool_key, void *);

/**
 * struct keymix_pool - a map from places to the caller's contexts
 *
 * Any kind and any index will do. The rules are those of KEYMIX_MAP(): one writer
 * at a time, and readers anywhere with no lock. Before keymix_pool_init(), a pool
 * that is all zeros has no places and refuses writes with -KEYMIX_EINVAL. A write
 * that overlaps another gets -KEYMIX_EBUSY.
 */
struct keymix_pool {
	/* private: */
	struct keymix_pool_map map;
};

/**
 * KEYMIX_POOL_BYTES() - the size of the storage for a number of places, as a constant
 * @n: the number of places, from 1 to KEYMIX_MAP_MAX_CAPACITY
 */
#define KEYMIX_POOL_BYTES(n) KEYMIX_MAP_BYTES(keymix_pool_map, n)

/**
 * KEYMIX_POOL_STORAGE() - the type of that storage, aligned
 * @n: the number of places
 */
#define KEYMIX_POOL_STORAGE(n) KEYMIX_MAP_STORAGE(keymix_pool_map, n)

/**
 * keymix_pool_bytes() - KEYMIX_POOL_BYTES() for a number that is no constant
 * @capacity: the number of places
 *
 * Context: Any.
 * Return: The size, or 0 if @capacity is out of range.
 */
uint64_t keymix_pool_bytes(uint64_t capacity);

/**
 * keymix_pool_init() - make an empty pool
 * @pool: the pool, which readers must not use until this has returned
 * @storage: memory aligned to 8 bytes
 * @size: its size, which decides the capacity
 * @seed: as for a map
 *
 * Context: Any. Linear in @size.
 * Return: 0, or -KEYMIX_EINVAL if @storage is NULL, misaligned or too small for one place,
 * or if no object can have @size bytes.
 */
KEYMIX_MUST_CHECK int32_t keymix_pool_init(struct keymix_pool *pool, void *storage, uint64_t size,
					   uint64_t seed);

/**
 * keymix_pool_insert() - give a place its context
 * @pool: the pool
 * @place: the place
 * @context: any pointer but NULL; a reader that finds it sees what was written to it before
 *
 * Context: The writer. As a map's insert.
 * Return: 0, -KEYMIX_EINVAL if @context is NULL, -KEYMIX_EEXIST if the place is
 * taken, or -KEYMIX_ENOSPC if the pool is full.
 */
KEYMIX_MUST_CHECK int32_t keymix_pool_insert(struct keymix_pool *pool,
					     const struct keymix_place *place, void *context);

/**
 * keymix_pool_remove() - take out a place
 * @pool: the pool
 * @place: the place; readers may still hold its context, as with a map
 *
 * Context: The writer. As a map's remove.
 * Return: 0, or -KEYMIX_ENOENT if the place is not there.
 */
KEYMIX_MUST_CHECK int32_t keymix_pool_remove(struct keymix_pool *pool,
					     const struct keymix_place *place);

/**
 * keymix_pool_next() - step through the places of one kind, or of all
 * @pool: the pool
 * @kind: the kind, or 0 for all
 * @cursor: 0 at first, and then left to this call
 * @place: receives a place
 *
 * A walk of one kind gives its indices below 2 + capacity / 4 first, and in order. A
 * walk of all kinds has no order. Each place that is present throughout is given
 * exactly once, whatever is inserted or removed meanwhile.
 *
 * Context: Any, with no lock. A whole walk is linear in the capacity.
 * Return: The place's context, or NULL when none is left.
 */
void *keymix_pool_next(const struct keymix_pool *pool, uint32_t kind, uint32_t *cursor,
		       struct keymix_place *place);

/**
 * keymix_pool_copy() - fill an empty pool from another, to move into larger storage
 * @to: an empty pool
 * @from: the pool to copy, which stays as it is and may have readers
 *
 * Context: The writer of both. Linear in the capacity of @from.
 * Return: 0, -KEYMIX_EEXIST if @to is not empty, or -KEYMIX_ENOSPC if it is too small.
 */
KEYMIX_MUST_CHECK int32_t keymix_pool_copy(struct keymix_pool *to, const struct keymix_pool *from);

/* The two fields are whole words, so they always fit. */
KEYMIX_ALWAYS_INLINE void keymix_pool_key_of(struct keymix_pool_key *key,
					     const struct keymix_place *place)
{
	key->packed[0] = (uint64_t)place->kind << 32 | place->index;
}

/**
 * keymix_pool_find() - look up a place
 * @pool: the pool
 * @place: the place
 *
 * Context: Any, NMI included, with no lock. As a map's find.
 * Return: Its context, or NULL.
 */
KEYMIX_INLINE_FOR_SPEED void *keymix_pool_find(const struct keymix_pool *pool,
					       const struct keymix_place *place)
{
	struct keymix_pool_key key;
	void *context = NULL, *buffer;

	keymix_pool_key_of(&key, place);
	keymix_map_find(&pool->map.core, keymix_pool_map_keymix_shape(), &key, &context, &buffer);
	return context;
}

/**
 * keymix_pool_count() - the number of places; keymix_pool_capacity() gives the most that fit
 * @pool: the pool
 *
 * Context: Any. Constant time.
 * Return: That number.
 */
KEYMIX_ALWAYS_INLINE uint32_t keymix_pool_count(const struct keymix_pool *pool)
{
	return keymix_pool_map_count(&pool->map);
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_pool_capacity(const struct keymix_pool *pool)
{
	return keymix_pool_map_capacity(&pool->map);
}

KEYMIX_END_DECLS

#endif
