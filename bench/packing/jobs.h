/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Packing jobs, each done by keymix and by hand with the same checks. The program
 * defines JOB(shape, verb, ours, by_hand), whose last two are expressions of:
 *
 *	uint8_t *bytes       a buffer
 *	struct shape *all    the shape's struct
 *	uintptr_t n          the buffer's size, or for a verb "set_...", a field's value
 */
#ifndef KEYMIX_BENCH_JOBS_H
#define KEYMIX_BENCH_JOBS_H

#include <keymix/key.h>
#include <keymix/layout.h>

#define HAND static inline __attribute__((__always_inline__, __unused__))

/* The peers run only on little-endian cores that allow any alignment. */
#define LE(bits, at) (*(keymix_unaligned##bits *)(at))
#define GET_BE(bits, at) __builtin_bswap##bits(LE(bits, at))
#define PUT_BE(bits, at, value) (LE(bits, at) = __builtin_bswap##bits(value))
#define MASK(width) ((1U << (width)) - 1)
#define SIGNED(word, low, width) \
	((int32_t)((uint32_t)(word) << (32 - (low) - (width))) >> (32 - (width)))
#define SIGNED_MISFIT(value, width) ((uint32_t)((value) + (1 << ((width) - 1))) >> (width))

/* The jobs of every layout. The peer has hand_SHAPE_unpack() and hand_SHAPE_pack(). */
#define WHOLE_JOBS(shape)                                                                       \
	JOB(shape, unpack, shape##_unpack(all, bytes, n), hand_##shape##_unpack(all, bytes, n)) \
	JOB(shape, pack, shape##_pack(bytes, n, all), hand_##shape##_pack(bytes, n, all))
#define FIELD_JOBS(shape, field, read, misfits, write)                  \
	JOB(shape, get_##field, shape##_get_##field(bytes), read)       \
	JOB(shape, set_##field, shape##_set_##field(bytes, (int32_t)n), \
	    (misfits) ? -KEYMIX_ERANGE : ((write), 0))

#include "can.h"
#include "context.h"
#include "descriptor.h"
#include "ipv4.h"
#include "keys.h"
#include "others.h"

#define ALL_JOBS CAN_JOBS CONTEXT_JOBS DESCRIPTOR_JOBS IPV4_JOBS KEY_JOBS OTHER_JOBS

#endif
