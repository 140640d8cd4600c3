/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_MAP_H
#define KEYMIX_MAP_H

#include <keymix/key.h>

#include <keymix/detail/map_cache.h>
#include <keymix/detail/map_declare.h>
#include <keymix/fallback.h>

/**
 * KEYMIX_MAP() - declare a map
 * @name: the name of its struct, and the prefix of its calls
 * @key: the name of a KEYMIX_KEY(), without the word struct
 * @...: the type of its values: any type that can be copied byte by byte and is aligned
 *	to at most 8, with no const of its own
 *
 * One writer at a time, and any number of readers, with no lock, in any context. A
 * reader never waits: one that interrupts the writer gets the old or the new answer
 * at once. An entry keeps its address until it is removed. A copy of the struct is
 * the same map.
 *
 * Every write can also give two errors. -KEYMIX_EBUSY: another write to this map is
 * under way; docs/concurrency.md lists the few cores that need a lock of yours for
 * that. -KEYMIX_EINVAL: the map is all zeros, as a static one is before its _init();
 * lookups then miss.
 *
 * The map copies values. If they are pointers, a reader may still use one after
 * it is removed; docs/concurrency.md says when its target can be reused.
 *
 * The calls below are those of KEYMIX_MAP(routes, op, uint32_t).
 */
#define KEYMIX_MAP(name, key, ...) KEYMIX_DECLARE(KEYMIX_DECLARE_MAP, name, key, __VA_ARGS__)

/**
 * KEYMIX_MAP_BYTES() - the size of the storage for a number of keys, as a constant
 * @name: the name of a map, a set or a cache
 * @n: the number of keys, from 1 to KEYMIX_MAP_MAX_CAPACITY, which is 2^24
 *
 * routes_bytes(n) is the same as a function. Both give 0 if @n is out of range.
 */
#define KEYMIX_MAP_BYTES(name, n) KEYMIX_MAP_BYTES_OF(sizeof(name##_keymix_entry), (uint64_t)(n))

/**
 * KEYMIX_MAP_STORAGE() - the type of that storage, aligned
 * @name: the name of a map, a set or a cache
 * @n: the number of keys, a constant
 *
 * The same arguments give the same type, so a header can declare the storage extern.
 */
#define KEYMIX_MAP_STORAGE(name, n) \
	__typeof__(struct keymix_block[KEYMIX_CHECK_CAPACITY(n) + KEYMIX_MAP_BYTES(name, n) / 8])

/**
 * KEYMIX_SET() - declare a set: a map whose entries are only keys
 * @name: the name of its struct, and the prefix of its calls
 * @key: the name of a KEYMIX_KEY()
 *
 * It has a map's rules, and a map's _bytes(), _init(), _remove(), _clear(), _copy(),
 * _count() and _capacity(). KEYMIX_SET_STORAGE() is KEYMIX_MAP_STORAGE(). The other
 * calls below are those of KEYMIX_SET(seen, op).
 */
#define KEYMIX_SET(name, key) KEYMIX_DECLARE(KEYMIX_DECLARE_SET, name, key, void)
#define KEYMIX_SET_STORAGE(name, n) KEYMIX_MAP_STORAGE(name, n)

/**
 * KEYMIX_CACHE() - declare a cache: a map that can evict an entry to make room
 * @name: the name of its struct, and the prefix of its calls
 * @key: the name of a KEYMIX_KEY()
 * @...: the type of its values, as for a map
 *
 * It has a map's rules and all its calls, and _put(), the only one that evicts.
 * A call that finds a key, other than _next(), marks its entry as in use, so a
 * cache's readers store to its memory. Below it is KEYMIX_CACHE(peers, op, uint32_t).
 */
#define KEYMIX_CACHE(name, key, ...) KEYMIX_DECLARE(KEYMIX_DECLARE_CACHE, name, key, __VA_ARGS__)

/**
 * KEYMIX_CACHE_STORAGE() - the type of a cache's storage; KEYMIX_CACHE_BYTES() is its size
 * @name: the cache's name
 * @n: the number of keys, a constant
 */
#define KEYMIX_CACHE_STORAGE(name, n) KEYMIX_MAP_STORAGE(name, n)
#define KEYMIX_CACHE_BYTES(name, n) KEYMIX_MAP_BYTES(name, n)

/* The contract of the calls. "make lint" compiles it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_MAP(routes, op, uint32_t);
KEYMIX_SET(seen, op);
KEYMIX_CACHE(peers, op, uint32_t);

/**
 * routes_init() - make an empty map
 * @map: the map, which readers must not use until this has returned
 * @storage: memory aligned to 8 bytes, which the map uses until the caller drops it
 * @size: its size, which decides the capacity
 * @seed: get_random_u64() in a driver; keep it secret if an adversary picks keys
 *
 * Context: Any. Linear in @size.
 * Return: 0, or -KEYMIX_EINVAL if @storage is NULL, misaligned or too small for one key,
 * or if no object can have @size bytes, as when it is negative.
 */
KEYMIX_INLINE int32_t routes_init(struct routes *map, void *storage, uint64_t size, uint64_t seed);

/**
 * routes_insert() - add an entry
 * @map: the map
 * @key: its key
 * @value: its value
 *
 * A map below its capacity refuses a key only if 16 others share its bucket, which
 * has a chance under 2^-40.
 *
 * Context: The writer. Reads about one entry, and at most KEYMIX_MAP_MAX_CHAIN, 16.
 * Return: 0, -KEYMIX_EEXIST if the key is there, or -KEYMIX_ENOSPC if the map is full.
 */
KEYMIX_INLINE int32_t routes_insert(struct routes *map, const struct op *key,
				    const uint32_t *value);

/**
 * routes_set() - add an entry, or replace its value
 * @map: the map
 * @key: its key
 * @value: its value; a reader gets all of the old one or all of the new one
 *
 * If the value holds pointers, a reader that gets it sees what was written through
 * them before this call, as after rcu_assign_pointer().
 *
 * Context: The writer. As routes_insert().
 * Return: 0, or -KEYMIX_ENOSPC if the key is new and the map is full.
 */
KEYMIX_INLINE int32_t routes_set(struct routes *map, const struct op *key, const uint32_t *value);

/**
 * routes_at() - point to a key's value, to read or change it in place
 * @map: the map
 * @key: the key
 *
 * The pointer is good until the entry is removed. A reader can see a change that is
 * half made; routes_set() shows it all at once. docs/concurrency.md has the rules.
 *
 * Context: The writer. As routes_find().
 * Return: The address of the value, or NULL if the key is not there.
 */
KEYMIX_INLINE uint32_t *routes_at(struct routes *map, const struct op *key);

/**
 * routes_at_or_insert() - routes_at(), which first adds the key if it is not there
 * @map: the map
 * @key: the key
 * @initial: the value of a new entry
 * @value: receives the address of the key's value; may be NULL
 *
 * Context: The writer. As routes_insert().
 * Return: 0, or -KEYMIX_ENOSPC if the key is new and the map is full.
 */
KEYMIX_INLINE int32_t routes_at_or_insert(struct routes *map, const struct op *key,
					  const uint32_t *initial, uint32_t **value);

/**
 * routes_remove() - take out an entry
 * @map: the map
 * @key: its key
 *
 * Context: The writer. As routes_find().
 * Return: 0, or -KEYMIX_ENOENT if the key is not there.
 */
KEYMIX_INLINE int32_t routes_remove(struct routes *map, const struct op *key);

/**
 * routes_take() - take out an entry, and give its value
 * @map: the map
 * @key: its key
 * @value: receives its value; may be NULL
 *
 * Context: The writer. As routes_find().
 * Return: 0, or -KEYMIX_ENOENT if the key is not there.
 */
KEYMIX_INLINE int32_t routes_take(struct routes *map, const struct op *key, uint32_t *value);

/**
 * routes_clear() - take out every entry, one bucket after another
 * @map: the map
 *
 * Context: The writer. Linear in the capacity.
 * Return: 0, or one of the two errors of every write.
 */
KEYMIX_INLINE int32_t routes_clear(struct routes *map);

/**
 * routes_find() - look up a key
 * @map: the map
 * @key: the key
 * @value: receives its value, and is left alone on a miss; may be NULL
 *
 * Context: Any, NMI included, with no lock. A hit reads 1.2 to 1.5 entries on average
 * in a full map, a miss fewer, and neither more than KEYMIX_MAP_MAX_CHAIN, 16.
 * Return: True if the key is there.
 */
KEYMIX_INLINE bool routes_find(const struct routes *map, const struct op *key, uint32_t *value);

/**
 * routes_find_many() - look up many keys; a 64-bit target overlaps their cache misses
 * @map: the map
 * @keys: the keys
 * @count: their number
 * @values: element i receives the value of key i, and is left alone on a miss; may be NULL
 * @found: element i receives whether key i is there
 *
 * Context: As routes_find(), for each key on its own. 1 KiB of stack on a 64-bit target.
 * Return: The number of keys found.
 */
KEYMIX_INLINE uintptr_t routes_find_many(const struct routes *map, const struct op *keys,
					 uintptr_t count, uint32_t *values, bool *found);

/**
 * routes_find_first() - look up a key, and then its fallbacks
 * @map: the map
 * @key: the key
 * @order: the steps to try
 * @value: receives the first value found; may be NULL
 *
 * Context: As routes_find(), for each step on its own.
 * Return: The index of the step that matched, or -KEYMIX_ENOENT.
 */
KEYMIX_INLINE int32_t routes_find_first(const struct routes *map, const struct op *key,
					const struct keymix_fallback *order, uint32_t *value);

/**
 * routes_count() - the number of entries; routes_capacity() gives the most that fit
 * @map: the map
 *
 * Context: Any. Constant time.
 * Return: That number.
 */
KEYMIX_INLINE uint32_t routes_count(const struct routes *map);

/**
 * routes_next() - step through the entries, in no particular order
 * @map: the map
 * @cursor: 0 at first, and then left to this call
 * @key: receives a key; may be NULL
 * @value: receives its value; may be NULL
 *
 * Each entry that is present throughout the walk is given exactly once, whatever is
 * inserted, set or removed meanwhile, and however long the walk pauses. A key that
 * comes or goes during the walk may be left out, or given once for each insert.
 *
 * Context: Any, with no lock. A whole walk is one lookup for each unit of capacity.
 * Return: False when no entry is left.
 */
KEYMIX_INLINE bool routes_next(const struct routes *map, uint32_t *cursor, struct op *key,
			       uint32_t *value);

/**
 * routes_copy() - fill an empty map from another, to move into larger storage
 * @to: an empty map, with any seed
 * @from: the map to copy, which stays as it is and may have readers
 *
 * What another writer does to @from during the call may or may not reach @to.
 *
 * Context: The writer of both. Linear in the capacity of @from.
 * Return: 0, -KEYMIX_EEXIST if @to is not empty, or -KEYMIX_ENOSPC if it is too small.
 */
KEYMIX_INLINE int32_t routes_copy(struct routes *to, const struct routes *from);

/**
 * seen_add() - add a key to a set
 * @set: the set
 * @key: the key
 *
 * Context: The writer. As routes_insert().
 * Return: 0, -KEYMIX_EEXIST if the key is there, or -KEYMIX_ENOSPC if the set is full.
 */
KEYMIX_INLINE int32_t seen_add(struct seen *set, const struct op *key);

/**
 * seen_has() - whether a set has a key
 * @set: the set
 * @key: the key
 *
 * Context: As routes_find().
 * Return: True if it does.
 */
KEYMIX_INLINE bool seen_has(const struct seen *set, const struct op *key);

/**
 * seen_next() - step through a set's keys, as routes_next() does
 * @set: the set
 * @cursor: 0 at first, and then left to this call
 * @key: receives a key; may be NULL
 *
 * Context: As routes_next().
 * Return: False when no key is left.
 */
KEYMIX_INLINE bool seen_next(const struct seen *set, uint32_t *cursor, struct op *key);

/**
 * peers_put() - routes_set() for a cache, which evicts an entry if it must
 * @cache: the cache
 * @key: the key
 * @value: its value
 * @old_key: receives the evicted key, and is left alone if none was; may be NULL
 * @old_value: the same for the evicted value
 *
 * It evicts only if the key is new and the cache is full. It spares every key that
 * was found since the last put, unless all were. Among the others it takes one that
 * has been neither found nor added for long, by the clock algorithm. A lookup that
 * overlaps a put may not count as a use.
 *
 * Context: The writer. Constant time on average, and linear in the capacity at worst.
 * Return: 1 if it evicted an entry, 0 if not, or -KEYMIX_ENOSPC, with a chance under
 * 2^-40, if 16 other keys share the key's bucket.
 */
KEYMIX_INLINE int32_t peers_put(struct peers *cache, const struct op *key, const uint32_t *value,
				struct op *old_key, uint32_t *old_value);

#endif

#endif
