// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * keymix64 of bytes. Four lanes each take a pair of words from every block but
 * the last. That block, whole or not, is the tail, and enters the sum of the lanes.
 */
#include <keymix/hash.h>

#define KEYMIX_W 64

/* Each lane has secrets of its own. Related ones would let differences cancel in the sum. */
KEYMIX_INLINE_FOR_SPEED void start_lanes(struct keymix64_state *lanes,
					 const struct keymix_seed *seed)
{
	keymix64_start(&lanes[0], seed->secret64);
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 1; i < KEYMIX_LANES; i++)
		keymix64_start(&lanes[i], &seed->secret64[2 + 2 * i]);
}

KEYMIX_INLINE_FOR_SPEED void sum_lanes(struct keymix64_state *s, const struct keymix64_state *lanes)
{
	keymix64_copy(s, &lanes[0]);
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 1; i < KEYMIX_LANES; i++) {
		s->a += lanes[i].a;
		s->b += lanes[i].b;
	}
}

/* Mix in the last @rest bytes of an input, and its whole @length. */
KEYMIX_INLINE_FOR_SPEED void take_tail(struct keymix64_state *s, const uint8_t *p, uint32_t rest,
				       uint32_t length)
{
	keymix64_tail(s, p, rest);
	keymix64_count(s, length);
}

/* These cores load an unaligned word byte by byte, so a test of the alignment pays. */
#if (defined(__riscv) || defined(__arm__)) && !defined(__ARM_FEATURE_UNALIGNED)
#define PREFER_ALIGNED_LOADS (KEYMIX_NATIVE_BITS == 32 && keymix_little_endian())
#else
#define PREFER_ALIGNED_LOADS 0
#endif

KEYMIX_ALWAYS_INLINE void take_pair(struct keymix64_state *lane, const uint8_t *p)
{
	if (PREFER_ALIGNED_LOADS && !((uintptr_t)p % 4)) {
		const keymix_any32x2 *words = (const void *)p;

		__asm__("" : "+r"(words)); /* or gcc merges both branches into the slow one */
		keymix64_step(lane, words[0], words[1]);
	} else {
		keymix64_step(lane, keymix64_load(p), keymix64_load(p + 8));
	}
}

/* Absorb @count blocks, at least one, and return their end. */
KEYMIX_INLINE_FOR_SPEED const uint8_t *take_blocks(struct keymix64_state *lanes, const uint8_t *p,
						   uintptr_t count)
{
	const uint8_t *end = p + count * KEYMIX_BLOCK_BYTES;
	/*
	 * The compiler must assume that @p overlaps @lanes, and would store them at
	 * each step. A 64-bit core has the registers to work on copies instead.
	 */
	const uint32_t copied = KEYMIX_NATIVE_BITS == 64 ? KEYMIX_LANES : 0;
	struct keymix64_state copies[KEYMIX_LANES], *local = copied ? copies : lanes;

	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; i != copied; i++)
		keymix64_copy(&local[i], &lanes[i]);
	do {
		KEYMIX_UNROLL_FOR_SPEED
		for (uint32_t i = 0; i < KEYMIX_LANES; i++, p += KEYMIX_PAIR_BYTES)
			take_pair(&local[i], p);
	} while (p != end);
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; i != copied; i++)
		keymix64_copy(&lanes[i], &local[i]);
	return p;
}

KEYMIX_INLINE_FOR_SPEED void digest_long(struct keymix64_state *s, const uint8_t *p,
					 uintptr_t length, const struct keymix_seed *seed)
{
	struct keymix64_state lanes[KEYMIX_LANES];

	start_lanes(lanes, seed);
	p = take_blocks(lanes, p, (length - 1) / KEYMIX_BLOCK_BYTES);
	sum_lanes(s, lanes);
	take_tail(s, p, (length - 1) % KEYMIX_BLOCK_BYTES + 1, (uint32_t)length);
}

void keymix64_stream_begin(struct keymix64_stream *stream, const struct keymix_seed *seed)
{
	start_lanes(stream->lanes, seed);
	stream->seed = seed;
	stream->length = 0;
	stream->held = 0;
	stream->took_block = false;
}

typedef uintptr_t KEYMIX_ATTRIBUTE(__may_alias__, __aligned__(1)) unaligned_word;

/* Move as many bytes as fit into the stream's block, and return their number. */
KEYMIX_INLINE_FOR_SPEED uintptr_t hold(struct keymix64_stream *stream, const uint8_t *p,
				       uintptr_t length)
{
	uintptr_t room = KEYMIX_BLOCK_BYTES - stream->held, i = 0;
	uint8_t *to = stream->block + stream->held;

	if (length > room)
		length = room;
	stream->held = (uint8_t)(stream->held + length);
	for (; i + sizeof(unaligned_word) <= length; i += sizeof(unaligned_word))
		*(unaligned_word *)(to + i) = *(const unaligned_word *)(p + i);
	for (; i < length; i++)
		to[i] = p[i];
	return length;
}

/* Even a whole block is held back until more bytes come, as it may be the tail. */
void keymix64_stream_add(struct keymix64_stream *stream, const void *data, uintptr_t length)
{
	const uint8_t *p = data;

	stream->length += (uint32_t)length;
	if (stream->held && length) {
		uintptr_t taken = hold(stream, p, length);

		if (taken == length)
			return;
		p += taken;
		length -= taken;
		take_blocks(stream->lanes, stream->block, 1);
		stream->held = 0;
		stream->took_block = true;
	}
	if (length > KEYMIX_BLOCK_BYTES) {
		p = take_blocks(stream->lanes, p, (length - 1) / KEYMIX_BLOCK_BYTES);
		length = (length - 1) % KEYMIX_BLOCK_BYTES + 1;
		stream->took_block = true;
	}
	hold(stream, p, length);
}

KEYMIX_INLINE_FOR_SPEED void digest_stream(struct keymix64_state *s,
					   const struct keymix64_stream *stream)
{
	if (stream->took_block)
		sum_lanes(s, stream->lanes);
	else
		keymix64_copy(s, &stream->lanes[0]);
	take_tail(s, stream->block, stream->held, stream->length);
}

#include "bytes_family.h"
