/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A live map is a chained hash table in the caller's storage:
 *
 *	| state | spare entry | entries | unused | links, on 64 bits | versions | buckets |
 *
 * Entries never move. A bucket is a link to the first entry of its chain, and each
 * entry has a link to the next. A link of 0 ends a chain. Free entries form one more.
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
#define KEYMIX_STRIPE_BUCKETS 64U

#if KEYMIX_NATIVE_BITS == 64
/*
 * A link is index << 8 | filter, and the entries' links are an array of their own. The
 * filter is a Bloom filter, with one bit per key, of the keys from that entry to the end
 * of the chain. So most misses end at the bucket, and save a cache miss.
 */
typedef keymix_any32 keymix_link;
typedef uint64_t keymix_native;
#define KEYMIX_FILTER_BITS 8U
#define KEYMIX_LINK_MEMBER
#define KEYMIX_BUCKETS(n) ((n) * 21 / 8)
#else
/*
 * A small core has no cache miss to save. An entry's own link lies just before it, in room
 * at the end of the entry before, and a link is the address of that. Keys after the first
 * 512 get two buckets each, so that a large map is no more likely to fill a chain.
 */
typedef uintptr_t KEYMIX_ATTRIBUTE(__may_alias__) keymix_link;
typedef uint32_t keymix_native;
#define KEYMIX_FILTER_BITS 0U
#define KEYMIX_LINK_MEMBER keymix_link room_for_link;
#define KEYMIX_BUCKETS(n) ((n) <= 512 ? (n) : 2 * (n) - 512)
#endif
#define KEYMIX_FILTER_MASK (((uintptr_t)1 << KEYMIX_FILTER_BITS) - 1)

/* What a map of @n keys takes beside its entries: its state, its versions and its links. */
#define KEYMIX_OTHER_BYTES(n, buckets)                                                   \
	(sizeof(struct keymix_map_state) + ((buckets) / KEYMIX_STRIPE_BUCKETS + 1) * 4 + \
	 ((buckets) + (KEYMIX_FILTER_BITS ? (n) : 0)) * sizeof(keymix_link))

/* A key counts for at least 8 bytes, so that rounding a size up to 8 adds no capacity. */
#define KEYMIX_ENTRY_ROOM(entry_size) \
	(sizeof(keymix_link) == 2 && (entry_size) < 6 ? 6U : (entry_size))

#define KEYMIX_IS_CAPACITY(n) ((n) >= 1 && (n) <= KEYMIX_MAP_MAX_CAPACITY)
#define KEYMIX_MAP_BYTES_OF(entry_size, n)                                        \
	(KEYMIX_IS_CAPACITY(n) ? (((n) + 1) * KEYMIX_ENTRY_ROOM(entry_size) +     \
				  KEYMIX_OTHER_BYTES(n, KEYMIX_BUCKETS(n)) + 7) / \
					 8 * 8 :                                  \
				 0)

/* Declared storage is an array of these. */
struct keymix_block {
	KEYMIX_ALIGNAS(8) uint8_t bytes[8];
};

/* All that changes is in the storage, so a copy of a struct keymix_map is the same map. */
struct keymix_map_state {
#if KEYMIX_NATIVE_BITS == 64
	uint8_t gap_before[48]; /* the gaps keep other data out of the writer's cache line */
#endif
	KEYMIX_ALIGNAS(8) uint32_t writing; /* the writer's claim */
	keymix_link free; /* the first free entry */
	uint8_t *replacing; /* the entry whose new value is in the spare entry */
	uint32_t count;
	/* A cache's clock, which keymix_cache_pick_victim() explains. */
	uint32_t now, horizon, hand;
#if KEYMIX_NATIVE_BITS == 64
	uint8_t gap_after[48];
#endif
};

/* A static map is all zeros before its _init(). Nothing here changes after it. */
struct keymix_map {
	uint8_t *entries; /* first: a typed map's own pointer to them overlays it, for debuggers */
	struct keymix_map_state *state;
	keymix_link *buckets;
	keymix_native secret[3];
	uintptr_t bucket_count;
	uintptr_t capacity;
#if KEYMIX_NATIVE_BITS == 64
	keymix_link *next;
#endif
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
	keymix_link *head;
	uintptr_t filter_bit;
};

/* NOLINTBEGIN(performance-no-int-to-ptr) */

/* Where the entry that @link leads to keeps its link to the next. */
KEYMIX_ALWAYS_INLINE keymix_link *keymix_link_next(const struct keymix_map *map, uintptr_t link)
{
#if KEYMIX_FILTER_BITS
	return map->next + (link >> KEYMIX_FILTER_BITS);
#else
	(void)map;
	return (keymix_link *)link;
#endif
}

KEYMIX_ALWAYS_INLINE uint8_t *keymix_link_entry(const struct keymix_map *map,
						const struct keymix_shape *shape, uintptr_t link)
{
	return KEYMIX_FILTER_BITS ?
		       map->entries + (link >> KEYMIX_FILTER_BITS) * shape->entry_size :
		       (uint8_t *)(keymix_link_next(map, link) + 1);
}

/* NOLINTEND(performance-no-int-to-ptr) */

/* Whether the chain from @link on can hold the bucket's key. */
KEYMIX_ALWAYS_INLINE bool keymix_filter_may_have(uintptr_t link, const struct keymix_bucket *bucket)
{
	return KEYMIX_FILTER_BITS ? link & bucket->filter_bit : link;
}

/* The versions count down from bucket 0. One is odd while the spare entry is in use. */
KEYMIX_ALWAYS_INLINE keymix_any32 *keymix_map_version(const struct keymix_map *map,
						      uintptr_t bucket)
{
	return (keymix_any32 *)(void *)map->buckets + ~(ptrdiff_t)(bucket / KEYMIX_STRIPE_BUCKETS);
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
	uint32_t secret[2] = { map->secret[0], map->secret[1] }, mixed;

#ifdef __thumb2__
	__asm__("" : "+r"(secret[0]), "+r"(secret[1])); /* gcc then loads both with one ldrd */
#endif
	keymix32_key_absorb(&s, key, key_size * 8, secret);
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

	bucket->head = map->buckets + index;
	bucket->version = keymix_map_version(map, index);
	bucket->filter_bit = KEYMIX_FILTER_BITS ? (uintptr_t)1 << hash % 8 : 0;
}

/*
 * How many leading bytes of a key can move 8 at a time. That needs entries aligned to 8, and
 * a key's own type may be aligned only to 4.
 */
KEYMIX_ALWAYS_INLINE uintptr_t keymix_key_wide_bytes(const struct keymix_shape *shape)
{
	return KEYMIX_NATIVE_BITS == 64 && shape->entry_size % 8 == 0 ? shape->key_size & ~7U : 0;
}

/* A key's loops are unrolled even at -Os, as its hash is, unless they go byte by byte. */
#if KEYMIX_ATOMIC_BYTES > 1
#define KEYMIX_UNROLL_KEY KEYMIX_UNROLL
#else
#define KEYMIX_UNROLL_KEY KEYMIX_UNROLL_FOR_SPEED
#endif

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
	KEYMIX_UNROLL_KEY
	for (uintptr_t i = wide_words * 2; i < pieces; i++) {
		/* The analyzer cannot follow a word that was half of a wider store. */
		/* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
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
	return !keymix_key_prefix_equal(shape, keymix_link_entry(map, shape, link), key,
					shape->key_size < 16 ? shape->key_size : 16U);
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
	KEYMIX_UNROLL_KEY
	for (uintptr_t at = done; at < shape->key_size; at += shape->key_piece)
		keymix_copy((uint8_t *)entry + at, (const uint8_t *)key + at, shape->key_piece,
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
