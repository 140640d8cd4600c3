/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * keymix32 and keymix64 share their source. A file named *_family.h is included
 * once with KEYMIX_W defined as 32 and once as 64, and builds its names with these.
 */
#ifndef KEYMIX_DETAIL_FAMILY_H
#define KEYMIX_DETAIL_FAMILY_H

#include <keymix/types.h>

#define KEYMIX_F(name) KEYMIX_PASTE(keymix, KEYMIX_W, _##name) /* keymix64_name */
#define KEYMIX_HASH KEYMIX_PASTE(keymix, KEYMIX_W, ) /* keymix64 */
#define KEYMIX_WORD KEYMIX_PASTE(uint, KEYMIX_W, _t) /* uint64_t */
#define KEYMIX_SECRET(seed) ((seed)->KEYMIX_PASTE(secret, KEYMIX_W, ))

#define KEYMIX_WORD_BYTES (KEYMIX_W / 8U)
#define KEYMIX_PAIR_BYTES (2 * KEYMIX_WORD_BYTES)
/* Lanes are independent states, which a 64-bit core multiplies in parallel. */
#define KEYMIX_LANES (KEYMIX_W == 64 ? 4U : 1U)
#define KEYMIX_BLOCK_BYTES (KEYMIX_LANES * KEYMIX_PAIR_BYTES)

/* The top W bits of a constant. */
#define KEYMIX_TOP(constant) ((KEYMIX_WORD)((constant) >> (64 - KEYMIX_W)))
/* 2^64 over the golden ratio: its small multiples lie far apart. */
#define KEYMIX_GOLDEN 0x9e3779b97f4a7c15ULL

/* Output @n of splitmix64, as a constant expression. */
#define KEYMIX_SPLITMIX_FACTOR1 0xbf58476d1ce4e5b9ULL
#define KEYMIX_SPLITMIX_FACTOR2 0x94d049bb133111ebULL
#define KEYMIX_XORSHIFT(z, count) ((z) ^ (z) >> (count))
#define KEYMIX_SPLITMIX(seed, n)                                                              \
	KEYMIX_XORSHIFT(                                                                      \
		KEYMIX_XORSHIFT(KEYMIX_XORSHIFT((uint64_t)(seed) + KEYMIX_GOLDEN * (n), 30) * \
					KEYMIX_SPLITMIX_FACTOR1,                              \
				27) *                                                         \
			KEYMIX_SPLITMIX_FACTOR2,                                              \
		31)
#define KEYMIX_SPLITMIX32(seed, n) (uint32_t)(KEYMIX_SPLITMIX(seed, n) & 0xffffffff)

/* Tags tell the types of nested values apart. An array's is the bytes of one element. */
#define KEYMIX_TAG_BYTES 1U
#define KEYMIX_TAG_TUPLE 3U
#define KEYMIX_TAG_SET 5U
#define KEYMIX_TAG_RECORD 6U
#define KEYMIX_TAG_MEMBER 7U

/* Compilers make one load of these where the core allows it at any alignment. */
KEYMIX_ALWAYS_INLINE uint32_t keymix32_load(const uint8_t *p)
{
	return (uint32_t)p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

KEYMIX_ALWAYS_INLINE uint64_t keymix64_load(const uint8_t *p)
{
	return keymix32_load(p) | (uint64_t)keymix32_load(p + 4) << 32;
}

/* Hashes take integers least significant byte first. */
#define keymix_must_swap(width) ((width) > 1 && !keymix_little_endian())

/* The two zeros become +0, and every NaN the positive quiet one. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_f32_canonical(uint32_t bits)
{
	uint32_t magnitude = bits & 0x7fffffffU;

	return magnitude > 0x7f800000U ? 0x7fc00000U : magnitude ? bits : 0;
}

KEYMIX_ALWAYS_INLINE uint64_t keymix_f64_canonical(uint64_t bits)
{
	uint64_t magnitude = bits & 0x7fffffffffffffffULL;

	return magnitude > 0x7ff0000000000000ULL ? 0x7ff8000000000000ULL : magnitude ? bits : 0;
}

/* For a mistake that a call has no way to report. On AVR a trap would need abort(). */
KEYMIX_ALWAYS_INLINE KEYMIX_ATTRIBUTE(__noreturn__) void keymix_stop(void)
{
#ifdef __AVR__
	for (;;)
		keymix_compiler_fence();
#else
	__builtin_trap();
#endif
}

#endif
