// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What count.py calls. Every contender gets the same packed, aligned key and a run-time seed. */
#include "keys.h"
#include "peers.h"

#include "frozen4.inc"
#include "frozen8.inc"
#include "frozen16.inc"

#define HASH(name, bytes, ...)                                                \
	COUNTED uint32_t hash##bytes##_##name(const struct key##bytes *key,   \
					      const struct keymix_seed *seed) \
	{                                                                     \
		return __VA_ARGS__;                                           \
	}

#define ALIGNED(key) __builtin_assume_aligned(key, 4)

static inline uint32_t murmur(const void *key, uint32_t length, uint32_t seed)
{
	uint32_t hash;

	MurmurHash3_x86_32(key, length, seed, &hash);
	return hash;
}

#define HASHES(bytes)                                                             \
	HASH(keymix, bytes, key##bytes##_hash32(key, seed))                       \
	HASH(MurmurHash3, bytes, murmur(ALIGNED(key), bytes, seed->secret32[0]))  \
	HASH(jhash2, bytes, jhash2(ALIGNED(key), (bytes) / 4, seed->secret32[0])) \
	HASH(xxh32, bytes, XXH32(ALIGNED(key), bytes, seed->secret32[0]))

HASHES(4)
HASHES(8)
HASHES(12)
HASHES(16)
HASHES(24)
HASHES(40)

/* uthash, with a seeded hash and a comparison that both take whole words. */
static uint32_t heap[4096], heap_used, uthash_seed;
#define uthash_malloc(size) ((void *)&heap[(heap_used += (size) / 4) - (size) / 4])
#define uthash_free(pointer, size)
#define uthash_bzero(pointer, size)
#define uthash_fatal(message) __builtin_trap()
#define HASH_FUNCTION(key, length, hash) ((hash) = jhash2(ALIGNED(key), (length) / 4, uthash_seed))
#define HASH_KEYCMP(a, b, length) (keymix_key_difference(a, b, 8 * (length)) != 0)
#include <uthash.h>

#define KEYS 64
#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#define BYTES 4
#include "tables.h"
#undef BYTES
#define BYTES 8
#include "tables.h"
#undef BYTES
#define BYTES 16
#include "tables.h"
