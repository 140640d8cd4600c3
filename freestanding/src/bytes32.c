// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * keymix32 of bytes. It has one lane, so a block is one pair of words. Every
 * whole pair is absorbed at once, even the one that turns out to be the tail.
 */
#include <keymix/hash.h>

#define KEYMIX_W 32

/* A 32-bit core loads aligned words faster: two at once, or one in place of four bytes. */
#define PREFER_ALIGNED_LOADS (sizeof(uintptr_t) == 4)

/* Absorb the pair at @p, which is a multiple of 4, and return its end. */
KEYMIX_ALWAYS_INLINE const uint8_t *absorb_aligned(struct keymix32_state *s, const uint8_t *p,
						   const uint32_t *secret)
{
	const keymix_any32 *words = (const void *)p;
	uint32_t x, y;

#ifdef __thumb2__
	/* gcc takes three instructions for this one. */
	__asm__("ldrd %0, %1, [%2], #8" : "=r"(x), "=r"(y), "+r"(p) : "m"(words[0]), "m"(words[1]));
#else
	x = words[0];
	y = words[1];
	p += 8;
#endif
	if (keymix_little_endian())
		keymix32_absorb(s, x, y, secret);
	else
		keymix32_absorb(s, __builtin_bswap32(x), __builtin_bswap32(y), secret);
	return p;
}

/* Absorb the whole pairs of @length bytes, which is at least 8, and return their end. */
KEYMIX_ALWAYS_INLINE const uint8_t *absorb_pairs(struct keymix32_state *s, const uint8_t *p,
						 uintptr_t length, const uint32_t *secret)
{
	uintptr_t rounds;

	if (!PREFER_ALIGNED_LOADS || (uintptr_t)p % 4) {
		const uint8_t *end = p + (length - length % 8);

		do {
			keymix32_absorb(s, keymix32_load(p), keymix32_load(p + 4), secret);
			p += 8;
		} while (p != end);
		return p;
	}
	/* Two pairs in each round halve the cost of the loop itself. */
	rounds = length / 16;
	if (rounds) {
		do {
			p = absorb_aligned(s, p, secret);
			p = absorb_aligned(s, p, secret);
		} while (--rounds);
	}
	return length & 8 ? absorb_aligned(s, p, secret) : p;
}

/* The tail must get step(), and absorb() is step() plus a secret. So subtract the secret. */
KEYMIX_ALWAYS_INLINE void make_last_pair_the_tail(struct keymix32_state *s, const uint32_t *secret)
{
	s->a -= secret[3];
}

KEYMIX_ALWAYS_INLINE void digest_long(struct keymix32_state *s, const uint8_t *p, uintptr_t length,
				      const struct keymix_seed *seed)
{
	keymix32_start(s, seed->secret32);
	p = absorb_pairs(s, p, length, seed->secret32);
	if (length % 8)
		keymix32_tail(s, p, length % 8);
	else
		make_last_pair_the_tail(s, seed->secret32);
	keymix32_count(s, (uint32_t)length);
}

void keymix32_stream_begin(struct keymix32_stream *stream, const struct keymix_seed *seed)
{
	keymix32_start(stream->lanes, seed->secret32);
	stream->seed = seed;
	stream->length = 0;
}

KEYMIX_ALWAYS_INLINE void hold(uint8_t *to, const uint8_t *from, uintptr_t length)
{
	if (length) {
		do
			*to++ = *from++;
		while (--length);
	}
}

void keymix32_stream_add(struct keymix32_stream *stream, const void *data, uintptr_t length)
{
	const uint32_t *secret = stream->seed->secret32;
	uintptr_t held = stream->length % 8;
	struct keymix32_state s;
	const uint8_t *p = data;

	stream->length += (uint32_t)length;
	if (held) {
		uintptr_t room = 8 - held;

		if (length < room) {
			hold(stream->block + held, p, length);
			return;
		}
		hold(stream->block + held, p, room);
		p += room;
		length -= room;
	}
	keymix32_copy(&s, stream->lanes);
	if (held)
		absorb_aligned(&s, stream->block, secret);
	if (length >= 8)
		p = absorb_pairs(&s, p, length, secret);
	keymix32_copy(stream->lanes, &s);
	hold(stream->block, p, length % 8);
}

KEYMIX_INLINE_FOR_SPEED void digest_stream(struct keymix32_state *s,
					   const struct keymix32_stream *stream)
{
	const uint32_t *secret = stream->seed->secret32;
	uint32_t length = stream->length;

	keymix32_copy(s, stream->lanes);
	if (length % 8 || keymix32_is_empty(s, length, secret))
		keymix32_tail(s, stream->block, length % 8);
	else
		make_last_pair_the_tail(s, secret);
	keymix32_count(s, length);
}

#include "bytes_family.h"
