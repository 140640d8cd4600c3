/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_MAP_H
#define KEYMIX_MAP_H

#include <keymix/detail/probe.h>
#include <keymix/fallback.h>

KEYMIX_BEGIN_DECLS

#define KEYMIX_MAP_MAX_CAPACITY 0x1000000U /* 2^24 keys */
/* The most slots that one insert or set tries. docs/design.md has what that buys. */
#define KEYMIX_MAP_MAX_PROBES 8192U

#define KEYMIX_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KEYMIX_MAX(a, b) ((a) > (b) ? (a) : (b))

/*
 * The room for @n keys. A small map has more slots and buckets for each key,
 * as a large share of its keys can land in one bucket. What bare keys save on
 * headers goes to more buckets, which are then quicker to move.
 */
#define KEYMIX_MAP_SLOTS(n) ((n) + (n) / 2 + KEYMIX_MAX((n) / 8, 10))
#define KEYMIX_MAP_BUCKETS(n, bare) \
	(KEYMIX_MIN(7 * (n), KEYMIX_MAX(n, 64) + 8) + (bare) * ((n) / 8 * 5))

/*
 * The writer has a link for each slot and each bucket. On a 64-bit target a
 * header has room for its slot's. Elsewhere a link has the least width that
 * numbers the slots.
 */
#if KEYMIX_NATIVE_BITS == 64
#define KEYMIX_MAP_LINK_SIZE(slots) 4U
#define KEYMIX_MAP_LINKS(slots, buckets, bare) ((bare) * ((slots) + KEYMIX_SPARE_SLOTS) + (buckets))
#else
#define KEYMIX_MAP_LINK_SIZE(slots) ((slots) >> 16 ? 4U : (slots) >> 8 ? 2U : 1U)
#define KEYMIX_MAP_LINKS(slots, buckets, bare) ((slots) + (buckets))
#endif
#define KEYMIX_MAP_TOTAL(slot_bytes, buckets, link_bytes) \
	(((slot_bytes) + (4 * (buckets) + (link_bytes) + 7)) & ~(uint64_t)7)

/* The untyped calls behind KEYMIX_MAP(). */
uint64_t keymix_map_bytes(const struct keymix_shape *shape, uint32_t capacity);
int32_t keymix_map_init(struct keymix_map *map, void *storage, uintptr_t size,
			const struct keymix_shape *shape, uint64_t seed);
bool keymix_map_next(const struct keymix_map *map, const struct keymix_shape *shape,
		     uint32_t *cursor, void *key, void *value);
int32_t keymix_map_copy(struct keymix_map *to, const struct keymix_shape *shape,
			const struct keymix_map *from);

/* clang-format off */

/* Each size of bare key has a writer of its own, which folds that size in and is twice as fast. */
#define KEYMIX_MAP_WRITER(prefix)                                                             \
	int32_t prefix##_insert(struct keymix_map *map, const void *key, const void *value,   \
				const struct keymix_shape *shape);                            \
	int32_t prefix##_set(struct keymix_map *map, const void *key, const void *value,      \
			     const struct keymix_shape *shape);                               \
	int32_t prefix##_remove(struct keymix_map *map, const void *key,                      \
				const struct keymix_shape *shape);                            \
	void prefix##_clear(struct keymix_map *map, const struct keymix_shape *shape)

KEYMIX_MAP_WRITER(keymix_map);
#if KEYMIX_NATIVE_BITS == 64
KEYMIX_MAP_WRITER(keymix_map4);
KEYMIX_MAP_WRITER(keymix_map8);
#define KEYMIX_MAP_CALL(verb, shape, ...)                                                     \
	(!KEYMIX_IS_BARE(shape) ? keymix_map_##verb(__VA_ARGS__, shape) :                     \
	 (shape)->key_size == 4 ? keymix_map4_##verb(__VA_ARGS__, shape) :                    \
				  keymix_map8_##verb(__VA_ARGS__, shape))
#else
#define KEYMIX_MAP_CALL(verb, shape, ...) keymix_map_##verb(__VA_ARGS__, shape)
#endif

/* clang-format on */

/* As much of a size as a pointer can reach. */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_addressable(uint64_t size)
{
	return size == (uintptr_t)size ? (uintptr_t)size : ~(uintptr_t)0;
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_map_count(const struct keymix_map *map)
{
	uint32_t count;

	KEYMIX_LOAD_WORD(count, &map->count);
	return count;
}

KEYMIX_END_DECLS

/* clang-format off */

/**
 * KEYMIX_MAP() - declare a map
 * @name: the name of its struct, and the prefix of its calls
 * @key: the name of a KEYMIX_KEY()
 * @value_type: any type that can be copied byte by byte and is aligned to at most 8,
 *	with no const of its own; wrap an array in a struct
 *
 * One writer at a time, under the caller's lock. Any number of readers, with no
 * lock, in any context. A reader never waits: one that interrupts the writer
 * gets the old or the new answer at once. It retries only if a writer changed
 * its bucket while it looked.
 *
 * The map copies values. If they are pointers, a reader may still use one after
 * it is removed; docs/concurrency.md says when its target can be reused.
 *
 * The calls below are those of KEYMIX_MAP(routes, op, uint32_t).
 */
#define KEYMIX_MAP(name, key, value_type)                                                     \
	KEYMIX_SHAPE(name, key, value_type)                                                   \
	struct name { struct keymix_map core; };                                              \
	KEYMIX_ALWAYS_INLINE uint64_t name##_bytes(uint32_t keymix_capacity)                           \
	{                                                                                     \
		return keymix_map_bytes(name##_keymix_shape(), keymix_capacity);              \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t name##_init(struct name *keymix_self, void *keymix_storage,       \
					uint64_t keymix_size, uint64_t keymix_random)         \
	{                                                                                     \
		return keymix_map_init(&keymix_self->core, keymix_storage,                    \
				       keymix_addressable(keymix_size),                       \
				       name##_keymix_shape(), keymix_random);                 \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t name##_insert(struct name *keymix_self, const struct key *keymix_key, \
					  const name##_value_t *keymix_in)                    \
	{                                                                                     \
		return KEYMIX_MAP_CALL(insert, name##_keymix_shape(), &keymix_self->core,     \
				       keymix_key, keymix_in);                                \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t name##_set(struct name *keymix_self, const struct key *keymix_key, \
				       const name##_value_t *keymix_in)                       \
	{                                                                                     \
		return KEYMIX_MAP_CALL(set, name##_keymix_shape(), &keymix_self->core,        \
				       keymix_key, keymix_in);                                \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t name##_remove(struct name *keymix_self, const struct key *keymix_key) \
	{                                                                                     \
		return KEYMIX_MAP_CALL(remove, name##_keymix_shape(), &keymix_self->core,     \
				       keymix_key);                                           \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void name##_clear(struct name *keymix_self)                               \
	{                                                                                     \
		KEYMIX_MAP_CALL(clear, name##_keymix_shape(), &keymix_self->core);            \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED bool name##_find(const struct name *keymix_self,                        \
				       const struct key *keymix_key, name##_value_t *keymix_out) \
	{                                                                                     \
		struct key keymix_seen_key;                                                   \
		name##_value_t keymix_seen;                                                   \
									                      \
		return keymix_map_find(&keymix_self->core, name##_keymix_shape(), keymix_key, \
				       keymix_out, &keymix_seen_key, &keymix_seen);           \
	}                                                                                     \
	KEYMIX_INLINE uint32_t name##_find_many(const struct name *keymix_self,               \
						const struct key *keymix_keys, uint32_t keymix_n, \
						name##_value_t *keymix_out, bool *keymix_found) \
	{                                                                                     \
		struct key keymix_seen_key;                                                   \
		name##_value_t keymix_seen;                                                   \
		uint32_t keymix_hits = 0;                                                     \
									                      \
		if (KEYMIX_NATIVE_BITS == 64)                                                 \
			return keymix_map_find_many(&keymix_self->core, name##_keymix_shape(), \
						    keymix_keys, keymix_n, keymix_out,        \
						    keymix_found, &keymix_seen_key, &keymix_seen); \
		/* A small core has no cache to fill, and no stack to spare. */               \
		for (; keymix_n; keymix_n--) {                                                \
			*keymix_found = name##_find(keymix_self, keymix_keys++, keymix_out++); \
			keymix_hits += *keymix_found++;                                       \
		}                                                                             \
		return keymix_hits;                                                           \
	}                                                                                     \
	KEYMIX_FIND_FIRST(name, key)                                                          \
	KEYMIX_ALWAYS_INLINE uint32_t name##_count(const struct name *keymix_self)                     \
	{                                                                                     \
		return keymix_map_count(&keymix_self->core);                                  \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE uint32_t name##_capacity(const struct name *keymix_self)                  \
	{                                                                                     \
		return keymix_self->core.capacity;                                            \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE bool name##_next(const struct name *keymix_self, uint32_t *keymix_cursor, \
				     struct key *keymix_key, name##_value_t *keymix_out)      \
	{                                                                                     \
		return keymix_map_next(&keymix_self->core, name##_keymix_shape(),             \
				       keymix_cursor, keymix_key, keymix_out);                \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t name##_copy(struct name *keymix_to, const struct name *keymix_from) \
	{                                                                                     \
		return keymix_map_copy(&keymix_to->core, name##_keymix_shape(),               \
				       &keymix_from->core);                                   \
	}                                                                                     \
	KEYMIX_ASSERT(KEYMIX_ALIGNOF(name##_value_t) <= 8,                                    \
		      "keymix: the values of map " #name " are aligned to more than 8 bytes")

/**
 * KEYMIX_MAP_BYTES() - the size of the storage for a number of keys, as a constant
 * @name: the map's name
 * @n: the number of keys, from 1 to KEYMIX_MAP_MAX_CAPACITY
 *
 * routes_bytes(n) is the same as a function. It gives 0 if @n is out of range.
 */
#define KEYMIX_MAP_BYTES(name, n)                                                             \
	KEYMIX_MAP_BYTES_OF(sizeof(name##_keymix_slot), (uint32_t)name##_keymix_bare,         \
			    KEYMIX_MAP_SLOTS((uint64_t)(n)),                                  \
			    KEYMIX_MAP_BUCKETS((uint64_t)(n), (uint32_t)name##_keymix_bare))

#define KEYMIX_MAP_BYTES_OF(slot_size, bare, slots, buckets)                                  \
	KEYMIX_MAP_TOTAL(((slots) + (bare) * KEYMIX_SPARE_SLOTS) * (slot_size), buckets,      \
			 KEYMIX_MAP_LINKS(slots, buckets, bare) * KEYMIX_MAP_LINK_SIZE(slots))

/**
 * KEYMIX_MAP_STORAGE() - the type of that storage, aligned
 * @name: the map's name
 * @n: the number of keys
 */
#define KEYMIX_MAP_STORAGE(name, n) KEYMIX_STORAGE(KEYMIX_MAP_BYTES(name, n), n)

/* A size of -1 stops the build. */
#define KEYMIX_STORAGE(size, n)                                                               \
	struct {                                                                              \
		KEYMIX_ALIGNAS(8) uint8_t capacity_from_1_to_KEYMIX_MAP_MAX_CAPACITY          \
			[(uint64_t)(n) - 1 < KEYMIX_MAP_MAX_CAPACITY ? (int64_t)(size) : -1]; \
	}

/* clang-format on */

/* The contract of the calls. "make lint" compiles it against a real declaration. */
#ifdef KEYMIX_DOC

KEYMIX_MAP(routes, op, uint32_t);

/**
 * routes_init() - make an empty map
 * @map: the map, which readers must not use until this has returned
 * @storage: memory aligned to 8 bytes, which the map uses until the caller drops it
 * @size: its size, which decides the capacity
 * @seed: get_random_u64() in a driver; keep it secret if an adversary picks keys
 *
 * Context: Any. Linear in @size.
 * Return: 0, or -KEYMIX_EINVAL if @storage is NULL, misaligned or too small for one key.
 */
KEYMIX_INLINE int32_t routes_init(struct routes *map, void *storage, uint64_t size, uint64_t seed);

/**
 * routes_insert() - add an entry
 * @map: the map
 * @key: its key
 * @value: its value
 *
 * A map below its capacity refuses a key with a chance under 2^-40.
 *
 * Context: The writer. A few probes, and never more than KEYMIX_MAP_MAX_PROBES.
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
 * An integer or a pointer of up to a native word (on AVR, a byte) is replaced in one
 * store. Any other value moves its bucket, which is refused with a chance under 2^-40.
 *
 * Context: The writer. As routes_insert().
 * Return: 0, or -KEYMIX_ENOSPC if the key is new and the map is full, or by that chance.
 */
KEYMIX_INLINE int32_t routes_set(struct routes *map, const struct op *key, const uint32_t *value);

/**
 * routes_remove() - take out an entry
 * @map: the map
 * @key: its key
 *
 * Context: The writer. One probe; it leaves no tombstone.
 * Return: 0, or -KEYMIX_ENOENT if the key is not there.
 */
KEYMIX_INLINE int32_t routes_remove(struct routes *map, const struct op *key);

/**
 * routes_clear() - take out every entry, one after another
 * @map: the map
 *
 * Context: The writer. Linear in the capacity.
 */
KEYMIX_INLINE void routes_clear(struct routes *map);

/**
 * routes_find() - look up a key
 * @map: the map
 * @key: the key
 * @value: receives its value, and is left alone on a miss; may be NULL
 *
 * Context: Any, NMI included, with no lock. One bucket and one slot, hit or miss.
 * Return: True if the key is there.
 */
KEYMIX_INLINE bool routes_find(const struct routes *map, const struct op *key, uint32_t *value);

/**
 * routes_find_many() - look up many keys; a 64-bit target overlaps their cache misses
 * @map: the map
 * @keys: the keys
 * @count: their number
 * @values: element i receives the value of key i, and is left alone on a miss
 * @found: element i receives whether key i is there
 *
 * Context: As routes_find(), for each key on its own. 1 KiB of stack on a 64-bit target.
 * Return: The number of keys found.
 */
KEYMIX_INLINE uint32_t routes_find_many(const struct routes *map, const struct op *keys,
					uint32_t count, uint32_t *values, bool *found);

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
 * Context: Any. One load.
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
 * Any entry may be removed on the way. An insert or a set may move entries, and
 * the walk may then repeat or miss some.
 *
 * Context: The writer. A whole walk is linear in the capacity.
 * Return: False when no entry is left.
 */
KEYMIX_INLINE bool routes_next(const struct routes *map, uint32_t *cursor, struct op *key,
			       uint32_t *value);

/**
 * routes_copy() - fill an empty map from another, to move into larger storage
 * @to: an empty map, with any seed
 * @from: the map to copy, which stays as it is and may have readers
 *
 * Context: The writer of both. Linear in the capacity of @from.
 * Return: 0, -KEYMIX_EEXIST if @to is not empty, or -KEYMIX_ENOSPC if it is too small.
 */
KEYMIX_INLINE int32_t routes_copy(struct routes *to, const struct routes *from);

#endif

#endif
