/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The best other hashes of each machine: peer_bytes() for a length that is known only at run
 * time, peer_words() for a few aligned 32-bit words, and peer_stream_*() for bytes in pieces.
 * K() names the call of keymix's family that suits the machine.
 */
#ifndef KEYMIX_BENCH_HASHES_H
#define KEYMIX_BENCH_HASHES_H

#include "harness/row.h"

#ifdef ON_CORE
#define FAMILY keymix32
#define FAMILY_NAME "keymix32"
#define key_hash(name) name##_hash32
#else
#define FAMILY keymix64
#define FAMILY_NAME "keymix64"
#define key_hash(name) name##_hash64
#endif
#define K(name) JOIN(FAMILY, _##name)

#define XXH_INLINE_ALL

#if defined(__KERNEL__)
#include <linux/jhash.h>
#include <linux/xxhash.h>

#define BYTES_PEER "xxh64"
#define WORDS_PEER "jhash2"
#define STREAM_PEER "xxh64"
#define peer_bytes xxh64
#define peer_words jhash2
#define peer_stream struct xxh64_state
#define peer_stream_begin xxh64_reset
#define peer_stream_add xxh64_update
#define peer_stream_end xxh64_digest

#elif defined(ON_CORE)
#define memcmp __builtin_memcmp
#define memcpy __builtin_memcpy
#define memset __builtin_memset
#define malloc __builtin_malloc
#define free __builtin_free
#define XXH_FORCE_ALIGN_CHECK 1
#define XXH_FORCE_MEMORY_ACCESS 1
#include <xxhash.h>

/* A few words are hashed inline. The rest is a call, as it is in keymix. */
#define OUT_OF_LINE static __attribute__((__noinline__, __noclone__, __flatten__, __unused__))

OUT_OF_LINE uint32_t peer_bytes(const void *data, size_t length, uint32_t seed)
{
	return XXH32(data, length, seed);
}

OUT_OF_LINE void peer_stream_add(XXH32_state_t *state, const void *data, size_t length)
{
	XXH32_update(state, data, length);
}

#define BYTES_PEER "xxh32"
#define WORDS_PEER "xxh32"
#define STREAM_PEER "xxh32"
#define peer_words(words, count, seed) XXH32(__builtin_assume_aligned(words, 4), 4 * (count), seed)
#define peer_stream XXH32_state_t
#define peer_stream_begin XXH32_reset
#define peer_stream_end XXH32_digest

#else
#include <wyhash/wyhash.h>
#include <xxhash.h>

#define BYTES_PEER "wyhash"
#define WORDS_PEER "XXH3"
#define STREAM_PEER "XXH3"
#define peer_bytes(data, length, seed) wyhash(data, length, seed, _wyp)
#define peer_stream XXH3_state_t
#define peer_stream_begin XXH3_64bits_reset_withSeed
#define peer_stream_add XXH3_64bits_update
#define peer_stream_end XXH3_64bits_digest

/* XXH3 loads 64 bits at a time, which would stall behind stores of 32. */
ALWAYS uint64_t peer_words(const uint32_t *words, uint32_t count, uint64_t seed)
{
	uint64_t pairs[4] = { 0 };

#pragma GCC unroll 8
	for (uint32_t i = 0; i < count; i++)
		pairs[i / 2] |= (uint64_t)words[i] << i % 2 * 32;
	return XXH3_64bits_withSeed(pairs, (count + 1) / 2 * 8, seed);
}
#endif

/* The peer's hash of the arguments, as 32-bit words. */
#define WORDS(...)                                                     \
	({                                                             \
		const uint32_t list[] = { __VA_ARGS__ };               \
		fold(peer_words(list, COUNT_OF(list), row_peer_seed)); \
	})
#define HALVES(value) (uint32_t)(value), (uint32_t)((uint64_t)(value) >> 32)

#endif
