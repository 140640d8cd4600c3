/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The hashes that keymix32 and keymix64 are set against: the kernel's, or Debian's xxHash. */
#ifndef KEYMIX_BENCH_PEER_HASH_H
#define KEYMIX_BENCH_PEER_HASH_H

#include "row.h"

#if KEYMIX_IN_KERNEL
#include <linux/jhash.h>
#include <linux/xxhash.h>

#define WORDS32 "jhash2"
#define words32(words, count, seed) jhash2(words, count, seed)
#define words64(words, count, seed) xxh64(words, 4 * (count), seed)
#define XXH_STATE(bits) struct xxh##bits##_state
#else
#ifndef memcpy
#define memcpy __builtin_memcpy
#define memset __builtin_memset
#define malloc __builtin_malloc
#define free __builtin_free
#endif
#define XXH_INLINE_ALL
#define XXH_FORCE_ALIGN_CHECK 1
#define XXH_FORCE_MEMORY_ACCESS 1
#include <xxhash.h>

/* A few words are hashed inline. The rest is a call, as it is in the kernel. */
#define WORDS32 "xxh32"
#define words32(words, count, seed) XXH32(__builtin_assume_aligned(words, 4), 4 * (count), seed)
#define words64(words, count, seed) XXH64(__builtin_assume_aligned(words, 4), 4 * (count), seed)
#define XXH_STATE(bits) XXH##bits##_state_t

#define OUT_OF_LINE static __attribute__((__noinline__, __noclone__, __flatten__, __unused__))
#define XXH_CALLS(bits)                                                                            \
	OUT_OF_LINE uint##bits##_t xxh##bits(const void *data, size_t length, uint##bits##_t seed) \
	{                                                                                          \
		return XXH##bits(data, length, seed);                                              \
	}                                                                                          \
	OUT_OF_LINE void xxh##bits##_update(XXH_STATE(bits) * state, const void *data,             \
					    size_t length)                                         \
	{                                                                                          \
		XXH##bits##_update(state, data, length);                                           \
	}
XXH_CALLS(32)
XXH_CALLS(64)
#define xxh32_reset XXH32_reset
#define xxh64_reset XXH64_reset
#define xxh32_digest XXH32_digest
#define xxh64_digest XXH64_digest
#endif

#define WORDS64 "xxh64"

#endif
