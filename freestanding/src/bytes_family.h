/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The calls that both families build from their own digest_long() and digest_stream(). */

KEYMIX_WORD KEYMIX_F(hash_long)(const void *data, uintptr_t length, const struct keymix_seed *seed)
{
	struct KEYMIX_F(state) s;

	digest_long(&s, data, length, seed);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(seed));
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
	KEYMIX_F(put_digest)(h, &s, KEYMIX_TAG_BYTES);
}

/* Reverse the bytes of each element into a small buffer, and stream that. */
static void digest_swapped(struct KEYMIX_F(state) *s, const uint8_t *p, uintptr_t length,
			   uint32_t width, const struct keymix_seed *seed)
{
	struct KEYMIX_F(stream) stream;
	uint8_t piece[64];

	KEYMIX_F(stream_begin)(&stream, seed);
	while (length) {
		uintptr_t size = length < sizeof(piece) ? length : sizeof(piece);

		for (uintptr_t i = 0; i < size; i++)
			piece[i] = p[i ^ (width - 1)];
		KEYMIX_F(stream_add)(&stream, piece, size);
		p += size;
		length -= size;
	}
	digest_stream(s, &stream);
}

void KEYMIX_F(digest_array)(struct KEYMIX_F(state) *s, const void *data, uintptr_t length,
			    uint32_t width, const struct keymix_seed *seed)
{
	struct KEYMIX_F(state) local;

	if (keymix_must_swap(width))
		digest_swapped(&local, data, length, width, seed);
	else
		digest_long(&local, data, length, seed);
	KEYMIX_F(copy)(s, &local);
}
