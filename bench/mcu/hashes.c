// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The hashes that count.py calls. Each gets a packed, aligned key and a run-time seed. */
#include "keys.h"
#include "peers.h"

#include <MurmurHash3.c>

#define HASH(name, bytes, ...)                                                \
	COUNTED uint32_t hash##bytes##_##name(const struct key##bytes *key,   \
					      const struct keymix_seed *seed) \
	{                                                                     \
		return __VA_ARGS__;                                           \
	}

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
