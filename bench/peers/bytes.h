/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Bytes as a peer reads and writes them by hand, at any alignment, on a little-endian core. */
#ifndef KEYMIX_BENCH_BYTES_H
#define KEYMIX_BENCH_BYTES_H

#include "harness/row.h"

/* The pointer, with nothing known about its alignment. */
#ifdef __OPTIMIZE__
ALWAYS uint8_t *anywhere(void *pointer)
{
	KEEP(pointer);
	return pointer;
}
#else
#define anywhere(pointer) ((uint8_t *)(pointer))
#endif

#if defined(__ARM_FEATURE_UNALIGNED) || defined(__x86_64__) || defined(__aarch64__)
typedef uint16_t __attribute__((__aligned__(1), __may_alias__)) unaligned16;
typedef uint32_t __attribute__((__aligned__(1), __may_alias__)) unaligned32;

#define load_le16(p) (*(const unaligned16 *)(p))
#define load_le32(p) (*(const unaligned32 *)(p))
#define load_be16(p) __builtin_bswap16(load_le16(p))
#define load_be32(p) __builtin_bswap32(load_le32(p))
#define store_le16(p, value) (*(unaligned16 *)(p) = (value))
#define store_le32(p, value) (*(unaligned32 *)(p) = (value))
#define store_be32(p, value) store_le32(p, __builtin_bswap32(value))
#define copy_few __builtin_memcpy
#else
ALWAYS uint32_t load_le16(const uint8_t *p)
{
	return p[0] | p[1] << 8;
}

ALWAYS uint32_t load_le32(const uint8_t *p)
{
	return load_le16(p) | load_le16(p + 2) << 16;
}

ALWAYS uint32_t load_be16(const uint8_t *p)
{
	return p[0] << 8 | p[1];
}

/* Without KEEP(), gcc turns this into a library call on a core that cannot swap bytes. */
ALWAYS uint32_t load_be32(const uint8_t *p)
{
	uint32_t high = load_be16(p);

	KEEP(high);
	return high << 16 | p[2] << 8 | p[3];
}

ALWAYS void store_le16(uint8_t *p, uint32_t value)
{
	p[0] = value;
	p[1] = value >> 8;
}

ALWAYS void store_le32(uint8_t *p, uint32_t value)
{
	store_le16(p, value);
	store_le16(p + 2, value >> 16);
}

ALWAYS void store_be32(uint8_t *p, uint32_t value)
{
	p[0] = value >> 24;
	p[1] = value >> 16;
	p[2] = value >> 8;
	p[3] = value;
}

ALWAYS void copy_few(uint8_t *to, const uint8_t *from, uint32_t count)
{
#pragma GCC unroll 8
	for (uint32_t i = 0; i < count; i++)
		to[i] = from[i];
}
#endif

#endif
