/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Inputs of any length: in one piece, in many, or as an array of integers. */

/* Each lane has secrets of its own. Related ones would let differences cancel in the sum. */
KEYMIX_INLINE_FOR_SPEED void start_lanes(struct KEYMIX_F(state) *lanes,
					 const struct keymix_seed *seed)
{
	KEYMIX_F(start)(&lanes[0], KEYMIX_SECRET(seed));
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 1; i < KEYMIX_LANES; i++)
		KEYMIX_F(start)(&lanes[i], &KEYMIX_SECRET(seed)[2 + 2 * i]);
}

KEYMIX_ALWAYS_INLINE void sum_lanes(struct KEYMIX_F(state) *s, const struct KEYMIX_F(state) *lanes)
{
	KEYMIX_F(copy)(s, &lanes[0]);
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 1; i < KEYMIX_LANES; i++) {
		s->a += lanes[i].a;
		s->b += lanes[i].b;
	}
}

/* One copy of the tail's code serves the whole file in a build for size. */
KEYMIX_INLINE_FOR_SPEED void take_tail(struct KEYMIX_F(state) *s, const uint8_t *p, uint32_t rest,
				       uint32_t length)
{
	KEYMIX_F(tail)(s, p, rest);
	KEYMIX_F(count)(s, length);
}

KEYMIX_INLINE_FOR_SPEED const uint8_t *take_blocks(struct KEYMIX_F(state) *lanes, const uint8_t *p,
						   uint32_t count, const struct keymix_seed *seed)
{
	/* @p may alias @lanes as far as the compiler knows; a copy stays in registers, if it fits. */
	const uint32_t copied = sizeof(KEYMIX_WORD) * 8 <= KEYMIX_NATIVE_BITS ? KEYMIX_LANES : 0;
	struct KEYMIX_F(state) copies[KEYMIX_LANES], *local = copied ? copies : lanes;

	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; i != copied; i++)
		KEYMIX_F(copy)(&local[i], &lanes[i]);
	for (; count; count--) {
		KEYMIX_UNROLL_FOR_SPEED
		for (uint32_t i = 0; i < KEYMIX_LANES; i++, p += KEYMIX_PAIR_BYTES)
			KEYMIX_F(absorb)(&local[i], KEYMIX_F(load)(p),
					 KEYMIX_F(load)(p + KEYMIX_WORD_BYTES),
					 KEYMIX_SECRET(seed));
	}
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; i != copied; i++)
		KEYMIX_F(copy)(&lanes[i], &local[i]);
	return p;
}

KEYMIX_INLINE_FOR_SPEED void digest_bytes(struct KEYMIX_F(state) *s, const uint8_t *p,
					  uint32_t length, const struct keymix_seed *seed)
{
	uint32_t rest = length;

	if (length > KEYMIX_BLOCK_BYTES) {
		struct KEYMIX_F(state) lanes[KEYMIX_LANES];

		start_lanes(lanes, seed);
		p = take_blocks(lanes, p, (length - 1) / KEYMIX_BLOCK_BYTES, seed);
		rest = (length - 1) % KEYMIX_BLOCK_BYTES + 1;
		sum_lanes(s, lanes);
	} else {
		KEYMIX_F(start)(s, KEYMIX_SECRET(seed));
	}
	take_tail(s, p, rest, length);
}

KEYMIX_WORD KEYMIX_F(hash_long)(const void *data, uint32_t length, const struct keymix_seed *seed)
{
	struct KEYMIX_F(state) s;

	digest_bytes(&s, data, length, seed);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(seed));
}

void KEYMIX_F(stream_begin)(struct KEYMIX_F(stream) *stream, const struct keymix_seed *seed)
{
	start_lanes(stream->lanes, seed);
	stream->seed = seed;
	stream->length = 0;
	stream->held = 0;
	stream->took_block = false;
}

/* Move as many bytes as fit into the stream's block, and return their number. */
KEYMIX_INLINE_FOR_SPEED uint32_t hold(struct KEYMIX_F(stream) *stream, const uint8_t *p,
				      uint32_t length)
{
	uint32_t room = KEYMIX_BLOCK_BYTES - stream->held, i = 0;
	uint8_t *to = stream->block + stream->held;

	if (length > room)
		length = room;
	stream->held = (uint8_t)(stream->held + length);
	for (; KEYMIX_W == 64 && KEYMIX_NATIVE_BITS == 64 && i + 8 <= length; i += 8) {
		uint64_t word = keymix64_load(p + i);
		uint8_t *bytes = to + i;

		KEYMIX_UNROLL_FOR_SPEED
		for (uint32_t j = 0; j < 8; j++, word >>= 8)
			bytes[j] = (uint8_t)word;
	}
	for (; i < length; i++)
		to[i] = p[i];
	return length;
}

void KEYMIX_F(stream_add)(struct KEYMIX_F(stream) *stream, const void *data, uint32_t length)
{
	const uint8_t *p = data;

	stream->length += length;
	if (stream->held && length) {
		uint32_t taken = hold(stream, p, length);

		if (taken == length)
			return;
		p += taken;
		length -= taken;
		take_blocks(stream->lanes, stream->block, 1, stream->seed);
		stream->held = 0;
		stream->took_block = true;
	}
	if (length > KEYMIX_BLOCK_BYTES) {
		p = take_blocks(stream->lanes, p, (length - 1) / KEYMIX_BLOCK_BYTES, stream->seed);
		length = (length - 1) % KEYMIX_BLOCK_BYTES + 1;
		stream->took_block = true;
	}
	hold(stream, p, length);
}

static void digest_stream(struct KEYMIX_F(state) *s, const struct KEYMIX_F(stream) *stream)
{
	if (stream->took_block)
		sum_lanes(s, stream->lanes);
	else
		KEYMIX_F(copy)(s, &stream->lanes[0]);
	take_tail(s, stream->block, stream->held, stream->length);
}

KEYMIX_WORD KEYMIX_F(stream_end)(const struct KEYMIX_F(stream) *stream)
{
	struct KEYMIX_F(state) s;

	digest_stream(&s, stream);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(stream->seed));
}

void KEYMIX_F(nest_stream)(struct KEYMIX_HASH *h, const struct KEYMIX_F(stream) *stream)
{
	struct KEYMIX_F(state) s;

	digest_stream(&s, stream);
	KEYMIX_F(seal)(&s, KEYMIX_SECRET(h->seed), KEYMIX_TAG_BYTES);
	KEYMIX_F(put_state)(h, &s);
}

/*
 * An array that does not lie in memory as the hash takes it: its target is
 * big-endian, or it has more bytes than a length can count.
 */
static KEYMIX_ATTRIBUTE(__noinline__) void digest_by_pieces(struct KEYMIX_F(state) *s,
							    const uint8_t *p, uint32_t count,
							    uint32_t width, uint32_t flip,
							    const struct keymix_seed *seed)
{
	struct KEYMIX_F(stream) stream;

	KEYMIX_F(stream_begin)(&stream, seed);
	while (count) {
		uint8_t piece[64];
		uint32_t length = 0;

		for (; count && length < sizeof(piece); count--)
			length += width;
		for (uint32_t i = 0; i < length; i++)
			piece[i] = p[i ^ flip];
		KEYMIX_F(stream_add)(&stream, piece, length);
		p += length;
	}
	digest_stream(s, &stream);
}

void KEYMIX_F(digest_array)(struct KEYMIX_F(state) *s, const void *data, uint32_t count,
			    uint32_t width, const struct keymix_seed *seed)
{
	uint32_t flip = keymix_little_endian() ? 0 : width - 1;
	struct KEYMIX_F(state) local;

	if (flip || (sizeof(data) > 4 && keymix_product(count, width) >> 32)) {
		digest_by_pieces(s, data, count, width, flip, seed);
		return;
	}
	digest_bytes(&local, data, count * width, seed);
	KEYMIX_F(copy)(s, &local);
}
