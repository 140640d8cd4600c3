/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A live map is a chained hash table in the caller's storage:
 *
 *	| spare entry | entries | versions | buckets | next links |
 *
 * Entries never move. A bucket is a link to the first entry of its chain, and
 * next link i points to the entry after entry i. Free entries form one more chain.
 * Each stripe of 64 buckets has a version, which the writer raises to make the
 * readers of those buckets retry. The spare entry holds a new value while the
 * writer overwrites the old one, so that no reader has to wait.
 */
#ifndef KEYMIX_DETAIL_MAP_STORAGE_H
#define KEYMIX_DETAIL_MAP_STORAGE_H

#include <keymix/detail/copy.h>
#include <keymix/key.h>

#define KEYMIX_MAP_MAX_CAPACITY 0x1000000U /* 2^24 keys */
#define KEYMIX_MAP_MAX_CHAIN 16U /* the most entries that one lookup reads */

/*
 * A link is index << KEYMIX_FILTER_BITS | filter. The filter is a Bloom filter, with one bit
 * per key, of the keys from that entry to the end of the chain. So most misses end at the
 * bucket. A link of 0 ends a chain. A 32-bit target has no cache miss to avoid: its filter
 * is one bit, always set, and small maps have 2-byte (short) links.
 */
#if KEYMIX_NATIVE_BITS == 64
#define KEYMIX_FILTER_BITS 8U
#define KEYMIX_SHORT_LINK_CAPACITY 0U
typedef uint64_t keymix_native;
#else
#define KEYMIX_FILTER_BITS 1U
#define KEYMIX_SHORT_LINK_CAPACITY 0x8000U
typedef uint32_t keymix_native;
#endif
#define KEYMIX_FILTER_MASK ((1U << KEYMIX_FILTER_BITS) - 1)
#define KEYMIX_LINK_SIZE(capacity) \
	(sizeof(void *) > 2 && (capacity) > KEYMIX_SHORT_LINK_CAPACITY ? 4U : 2U)

#define KEYMIX_STRIPE_BUCKETS 64U

/* Buckets per 8 keys, and the bytes per key that buckets and versions take, rounded up. */
#define KEYMIX_BUCKETS_PER_8_KEYS(link_size) ((link_size) == 2 ? 11U : 21U)
#define KEYMIX_BUCKET_BYTES_PER_KEY(link_size) ((link_size) == 2 ? 3U : 11U)

/* A key counts for at least 8 bytes, so that rounding a size up to 8 adds no capacity. */
#define KEYMIX_BYTES_PER_KEY(entry_size, link_size) \
	KEYMIX_AT_LEAST_8((entry_size) + (link_size) + KEYMIX_BUCKET_BYTES_PER_KEY(link_size))
#define KEYMIX_AT_LEAST_8(bytes) ((bytes) < 8 ? 8U : (bytes))

/* The spare entry, and 4 bytes each for padding, one more version and one more bucket. */
#define KEYMIX_FIXED_BYTES(entry_size) ((entry_size) + 12U)

#define KEYMIX_IS_CAPACITY(n) ((n) >= 1 && (n) <= KEYMIX_MAP_MAX_CAPACITY)
#define KEYMIX_MAP_BYTES_OF(entry_size, n)                                                      \
	(KEYMIX_IS_CAPACITY(n) ? ((n) * KEYMIX_BYTES_PER_KEY(entry_size, KEYMIX_LINK_SIZE(n)) + \
				  KEYMIX_FIXED_BYTES(entry_size) + 7) /                         \
					 8 * 8 :                                                \
				 0)

/* Declared storage is an array of these. */
struct keymix_block {
	KEYMIX_ALIGNAS(8) uint8_t bytes[8];
};

/*
 * For a local variable that is always written before it is read. A kernel build would zero
 * it, which keeps it out of registers and doubles the time of a write.
 */
#define KEYMIX_NOT_ZEROED
#ifdef __has_attribute
#if __has_attribute(__uninitialized__)
#undef KEYMIX_NOT_ZEROED
#define KEYMIX_NOT_ZEROED KEYMIX_ATTRIBUTE(__uninitialized__)
#endif
#endif

/* What a writer finds in keymix_map.state. A static map is all zeros before its _init(). */
#define KEYMIX_MAP_UNSET 0U
#define KEYMIX_MAP_IDLE 1U
#define KEYMIX_MAP_WRITING 2U

struct keymix_map {
	uint8_t *entries; /* first: a typed map's own pointer to them overlays it, for debuggers */
	uint8_t *buckets;
	keymix_any32 *versions; /* one is odd while a value is read from the spare entry */
	uint8_t *next;
	keymix_native secret[3];
	uintptr_t bucket_count;
	uintptr_t capacity;
#if KEYMIX_NATIVE_BITS == 64
	uint8_t gap[56]; /* keeps the writer's stores out of the cache lines of the fields above */
#endif
	uint8_t *replacing; /* the entry whose new value is in the spare entry */
	uintptr_t free; /* a link to the first free entry */
	uintptr_t count;
	uintptr_t state;
	uintptr_t link_size;
};

/*
 * Each entry of a cache has a stamp: the round of its last hit, or 0. A round is the time
 * between two puts.
 */
struct keymix_cache {
	struct keymix_map map;
	uint32_t round; /* each put adds 2; it is odd, so it never equals the stamp 0 */
	uintptr_t hand; /* the index at which the next search for a victim starts */
};

/* The layout of an entry. It is constant for a map's type, and folds into the inline code. */
struct keymix_shape {
	uintptr_t entry_size;
	uintptr_t value_size;
	uintptr_t stamp_offset; /* 0 unless the map is a cache */
	uint8_t key_size;
	uint8_t key_piece; /* the bytes of one load or store; see KEYMIX_PIECE() */
	uint8_t value_offset;
	uint8_t value_piece;
};

/* A key's bucket, with its stripe's version and the key's bit in a link's filter. */
struct keymix_bucket {
	keymix_any32 *version;
	uint8_t *head;
	uintptr_t filter_bit;
};

/* A 64-bit target has only long links, and a 16-bit address space has no room for them. */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_link_size(const struct keymix_map *map)
{
	return KEYMIX_NATIVE_BITS == 64 ? 4U : sizeof(void *) == 2 ? 2U : map->link_size;
}

/* Whether the chain from @link on can hold the bucket's key. */
KEYMIX_ALWAYS_INLINE bool keymix_filter_may_have(uintptr_t link, const struct keymix_bucket *bucket)
{
	return KEYMIX_FILTER_BITS == 1 ? link : link & bucket->filter_bit;
}

/* The writer's load: nobody else stores to a link. */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_link_get(const void *address, uintptr_t link_size)
{
	return link_size == 4 ? (uintptr_t)*(const keymix_any32 *)address :
				*(const keymix_any16 *)address;
}

KEYMIX_ALWAYS_INLINE uintptr_t keymix_link_load(const void *address, uintptr_t link_size)
{
	uint32_t link;

	if (link_size == 4)
		KEYMIX_LOAD_WORD(link, (const keymix_any32 *)address);
	else
		KEYMIX_LOAD_WORD(link, (const keymix_any16 *)address);
	return (uintptr_t)link;
}

KEYMIX_ALWAYS_INLINE uintptr_t keymix_link_acquire(const void *address, uintptr_t link_size)
{
	uint32_t link;

	if (link_size == 4)
		KEYMIX_ACQUIRE(link, (const keymix_any32 *)address);
	else
		KEYMIX_ACQUIRE(link, (const keymix_any16 *)address);
	return (uintptr_t)link;
}

KEYMIX_ALWAYS_INLINE void keymix_link_store(void *address, uintptr_t link_size, uintptr_t link)
{
	if (link_size == 4)
		KEYMIX_STORE_WORD((keymix_any32 *)address, (uint32_t)link);
	else
		KEYMIX_STORE_WORD((keymix_any16 *)address, (uint16_t)link);
}

KEYMIX_ALWAYS_INLINE void keymix_link_release(void *address, uintptr_t link_size, uintptr_t link)
{
	if (link_size == 4)
		KEYMIX_RELEASE((keymix_any32 *)address, (uint32_t)link);
	else
		KEYMIX_RELEASE((keymix_any16 *)address, (uint16_t)link);
}

KEYMIX_ALWAYS_INLINE uint8_t *keymix_map_entry(const struct keymix_map *map,
					       const struct keymix_shape *shape, uintptr_t index)
{
	return map->entries + index * shape->entry_size;
}

/* The address of the next link of the entry that @link points to. */
KEYMIX_ALWAYS_INLINE uint8_t *keymix_next_link(const struct keymix_map *map, uintptr_t link,
					       uintptr_t link_size)
{
	return map->next + (link >> KEYMIX_FILTER_BITS) * link_size;
}

KEYMIX_ALWAYS_INLINE uint8_t *keymix_map_spare(const struct keymix_map *map,
					       const struct keymix_shape *shape)
{
	return map->entries - shape->entry_size;
}

KEYMIX_ALWAYS_INLINE keymix_any32 *keymix_entry_stamp(const struct keymix_shape *shape,
						      uint8_t *entry)
{
	return (keymix_any32 *)(void *)(entry + shape->stamp_offset);
}

/*
 * A live map is never stored, so it uses keymix32 or keymix64, whichever is faster here. A
 * key's unused bits are 0, so its whole bytes are hashed. One multiply is too weak for
 * regular keys; tests/host/chains_test.c checks that these steps are enough.
 */
#ifdef __AVR__
KEYMIX_INLINE /* here it is hundreds of bytes, which a map's calls should share */
#else
KEYMIX_ALWAYS_INLINE
#endif
keymix_native
keymix_map_hash(const struct keymix_map *map, const void *key, uint32_t key_size)
{
#if KEYMIX_NATIVE_BITS == 64
	struct keymix64_state s;
	uint64_t mixed;

	keymix64_key_absorb(&s, key, key_size * 8, map->secret);
	mixed = keymix64_fold(s.a, s.b);
	/* If one factor is 0 or all ones, the fold loses the other. So add both. */
	if (key_size > 8)
		mixed += s.a + s.b;
	return mixed * map->secret[2];
#else
	struct keymix32_state s;
	uint32_t mixed;

	keymix32_key_absorb(&s, key, key_size * 8, map->secret);
	if (key_size <= 4) {
		/* The second factor is then an odd secret, so the low half loses nothing. */
		mixed = s.a * s.b;
		mixed ^= mixed >> 16;
	} else {
		mixed = keymix32_fold(s.a, s.b) + s.a + s.b;
	}
	mixed *= map->secret[2];
	return (mixed ^ mixed >> 15) * (uint32_t)(KEYMIX_GOLDEN >> 32);
#endif
}

KEYMIX_ALWAYS_INLINE void keymix_map_bucket(const struct keymix_map *map, const void *key,
					    uint32_t key_size, struct keymix_bucket *bucket)
{
	keymix_native hash = keymix_map_hash(map, key, key_size);
	uintptr_t index = (uintptr_t)KEYMIX_PASTE(keymix, KEYMIX_NATIVE_BITS,
						  _reduce)(hash, map->bucket_count);

	bucket->head = map->buckets + index * keymix_link_size(map);
	bucket->version = map->versions + index / KEYMIX_STRIPE_BUCKETS;
	bucket->filter_bit = (uintptr_t)1 << hash % KEYMIX_FILTER_BITS;
}

/*
 * How many leading bytes of a key can move 8 at a time. That needs entries aligned to 8, and
 * a key's own type may be aligned only to 4.
 */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_key_wide_bytes(const struct keymix_shape *shape)
{
	return KEYMIX_NATIVE_BITS == 64 && shape->entry_size % 8 == 0 ? shape->key_size & ~7U : 0;
}

#define KEYMIX_DIFFERENCE(entry_type, key_type, i) \
	(keymix_native)(KEYMIX_LOAD((const entry_type *)entry + (i)) ^ ((const key_type *)key)[i])

/* Whether the first @size bytes of two keys are equal. The writer may be changing @entry. */
KEYMIX_ALWAYS_INLINE bool keymix_key_prefix_equal(const struct keymix_shape *shape,
						  const void *entry, const void *key,
						  uintptr_t size)
{
	uintptr_t piece = shape->key_piece, pieces = size >> piece / 2; /* piece is 1, 2 or 4 */
	uintptr_t wide_words = keymix_key_wide_bytes(shape) ? size / 8 : 0;
	keymix_native difference = 0;

#if KEYMIX_NATIVE_BITS == 64
	KEYMIX_UNROLL_FOR_SPEED
	for (uintptr_t i = 0; i < wide_words; i++)
		difference |= KEYMIX_DIFFERENCE(keymix_any64, keymix_any32x2, i);
#endif
	KEYMIX_UNROLL_FOR_SPEED
	for (uintptr_t i = wide_words * 2; i < pieces; i++) {
		difference |= piece == 4 ? KEYMIX_DIFFERENCE(keymix_any32, keymix_any32, i) :
			      piece == 2 ? KEYMIX_DIFFERENCE(keymix_any16, keymix_any16, i) :
					   KEYMIX_DIFFERENCE(keymix_any8, keymix_any8, i);
		/* On a small core a branch costs less than the loads that it saves. */
		if (KEYMIX_NATIVE_BITS == 32 && difference)
			return false;
	}
	return !difference;
}

KEYMIX_ALWAYS_INLINE bool keymix_entry_has_key(const struct keymix_shape *shape, const void *entry,
					       const void *key)
{
	return keymix_key_prefix_equal(shape, entry, key, shape->key_size);
}

/*
 * One key in six is not first in its chain, which costs a 64-bit core a mispredicted branch.
 * So it takes the first step along a chain with a conditional move.
 */
#define KEYMIX_FIRST_STEP_WITHOUT_BRANCH (KEYMIX_NATIVE_BITS == 64)

/* True only if the entry of @link has another key. It compares 16 bytes at most. */
KEYMIX_ALWAYS_INLINE bool keymix_map_can_skip(const struct keymix_map *map,
					      const struct keymix_shape *shape, uintptr_t link,
					      const void *key)
{
	return !keymix_key_prefix_equal(shape,
					keymix_map_entry(map, shape, link >> KEYMIX_FILTER_BITS),
					key, shape->key_size < 16 ? shape->key_size : 16U);
}

/* The empty asm keeps the compiler from computing either choice behind a branch. */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_select(bool condition, uintptr_t yes, uintptr_t no)
{
	__asm__("" : "+r"(yes), "+r"(no));
	no = condition ? yes : no;
	__asm__("" : "+r"(no));
	return no;
}

/* The stores are as wide as the loads above, so that a CPU can forward one to the other. */
KEYMIX_ALWAYS_INLINE void keymix_entry_store_key(const struct keymix_shape *shape, void *entry,
						 const void *key)
{
	uintptr_t done = keymix_key_wide_bytes(shape);

#if KEYMIX_NATIVE_BITS == 64
	KEYMIX_UNROLL_FOR_SPEED
	for (uintptr_t i = 0; i < done / 8; i++)
		KEYMIX_STORE((keymix_any64 *)entry + i, ((const keymix_any32x2 *)key)[i]);
#endif
	keymix_copy((uint8_t *)entry + done, (const uint8_t *)key + done, shape->key_size - done,
		    shape->key_piece, KEYMIX_TO_SHARED);
}

KEYMIX_ALWAYS_INLINE void keymix_value_copy(const struct keymix_shape *shape, void *to,
					    const void *from, uint32_t sharing)
{
	keymix_copy(to, from, shape->value_size, shape->value_piece, sharing);
}

/* Whether one store replaces a whole value. */
KEYMIX_ALWAYS_INLINE bool keymix_value_is_atomic(const struct keymix_shape *shape)
{
	return shape->value_size <= shape->value_piece;
}

#endif
