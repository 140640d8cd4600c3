/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The calls of hash.h, which documents them. */

struct KEYMIX_HASH {
	/* The bytes of an unfinished pair of words are already XORed in. */
	struct KEYMIX_F(state) state;
	const struct keymix_seed *seed;
	uint32_t length; /* modulo 2^32 */
};

struct KEYMIX_F(stream) {
	struct KEYMIX_F(state) lanes[KEYMIX_LANES];
	const struct keymix_seed *seed;
	uint32_t length; /* modulo 2^32 */
	uint8_t block[KEYMIX_BLOCK_BYTES]; /* the bytes that are not in the lanes yet */
#if KEYMIX_W == 64
	uint8_t held; /* their number */
	bool took_block;
#endif
};

/* These two are for more than a block of bytes, and for arrays on a big-endian target. */
KEYMIX_WORD KEYMIX_F(hash_long)(const void *data, uintptr_t length, const struct keymix_seed *seed);
void KEYMIX_F(digest_array)(struct KEYMIX_F(state) *s, const void *data, uintptr_t length,
			    uint32_t width, const struct keymix_seed *seed);

void KEYMIX_F(stream_begin)(struct KEYMIX_F(stream) *stream, const struct keymix_seed *seed);
void KEYMIX_F(stream_add)(struct KEYMIX_F(stream) *stream, const void *data, uintptr_t length);
KEYMIX_WORD KEYMIX_F(stream_end)(const struct KEYMIX_F(stream) *stream);
void KEYMIX_F(nest_stream)(struct KEYMIX_HASH *h, const struct KEYMIX_F(stream) *stream);

KEYMIX_ALWAYS_INLINE void KEYMIX_F(begin)(struct KEYMIX_HASH *h, const struct keymix_seed *seed)
{
	KEYMIX_F(start)(&h->state, KEYMIX_SECRET(seed));
	h->seed = seed;
	h->length = 0;
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(put_inline)(struct KEYMIX_HASH *h, KEYMIX_WORD value,
					       uint32_t size)
{
	uint32_t used = h->length % KEYMIX_WORD_BYTES, room = KEYMIX_WORD_BYTES - used;
	KEYMIX_WORD part = KEYMIX_F(shl)(value, 8 * used);
	KEYMIX_WORD rest = size > room ? KEYMIX_F(shr)(value, 8 * room) : 0;

	if (!(h->length & KEYMIX_WORD_BYTES)) {
		h->state.a ^= part;
		h->state.b ^= rest;
	} else if (size < room) {
		h->state.b ^= part;
	} else {
		KEYMIX_F(absorb)(&h->state, 0, part, KEYMIX_SECRET(h->seed));
		h->state.a ^= rest;
	}
	h->length += size;
}

KEYMIX_INLINE_FOR_SPEED void KEYMIX_F(put_shared)(struct KEYMIX_HASH *h, KEYMIX_WORD value,
						  uint32_t size)
{
	/* The usual case gets its own inlined copy, which needs no shifts. */
	if (size == 4 && !(h->length % KEYMIX_WORD_BYTES))
		KEYMIX_F(put_inline)(h, value, 4);
	else
		KEYMIX_F(put_inline)(h, value, size);
}

/*
 * Append @size bytes, a word at most. If the compiler knows the length so far,
 * this is a shift and an XOR, and so smaller than a call even at -Os.
 */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(put)(struct KEYMIX_HASH *h, KEYMIX_WORD value, uint32_t size)
{
	if (KEYMIX_SMALL_CODE && !__builtin_constant_p(h->length))
		KEYMIX_F(put_shared)(h, value, size);
	else
		KEYMIX_F(put_inline)(h, value, size);
}

/* Append a nested value, of which @s is the digest. */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(put_digest)(struct KEYMIX_HASH *h, struct KEYMIX_F(state) *s,
					       uint32_t tag)
{
	KEYMIX_F(seal)(s, KEYMIX_SECRET(h->seed), tag);
	KEYMIX_F(put)(h, s->a, KEYMIX_WORD_BYTES);
	KEYMIX_F(put)(h, s->b, KEYMIX_WORD_BYTES);
}

/* The digest of a sequence: the state after all of its bytes and their number. */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(digest)(struct KEYMIX_F(state) *s, const struct KEYMIX_HASH *h)
{
	KEYMIX_F(copy)(s, &h->state);
	if (h->length % KEYMIX_PAIR_BYTES)
		KEYMIX_F(step)(s, 0, 0);
	KEYMIX_F(count)(s, h->length);
}

KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(end)(const struct KEYMIX_HASH *h)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(digest)(&s, h);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(h->seed));
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(u8)(struct KEYMIX_HASH *h, uint8_t value)
{
	KEYMIX_F(put)(h, value, 1);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(u16)(struct KEYMIX_HASH *h, uint16_t value)
{
	KEYMIX_F(put)(h, value, 2);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(u32)(struct KEYMIX_HASH *h, uint32_t value)
{
	KEYMIX_F(put)(h, value, 4);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(u64)(struct KEYMIX_HASH *h, uint64_t value)
{
	KEYMIX_F(put)(h, (KEYMIX_WORD)value, KEYMIX_WORD_BYTES);
	if (KEYMIX_W == 32)
		KEYMIX_F(put)(h, (uint32_t)(value >> 32), 4);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(f32)(struct KEYMIX_HASH *h, uint32_t value)
{
	KEYMIX_F(u32)(h, keymix_f32_canonical(value));
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(f64)(struct KEYMIX_HASH *h, uint64_t value)
{
	KEYMIX_F(u64)(h, keymix_f64_canonical(value));
}

KEYMIX_INLINE_FOR_SPEED void KEYMIX_F(nest)(struct KEYMIX_HASH *h, const struct KEYMIX_HASH *child)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(digest)(&s, child);
	KEYMIX_F(put_digest)(h, &s, KEYMIX_TAG_TUPLE);
}

/* The digest of at most a block of bytes. */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(digest_short)(struct KEYMIX_F(state) *s, const void *data,
						 uintptr_t length, const struct keymix_seed *seed)
{
	KEYMIX_F(start)(s, KEYMIX_SECRET(seed));
	KEYMIX_F(tail)(s, (const uint8_t *)data, (uint32_t)length);
	KEYMIX_F(count)(s, (uint32_t)length);
}

KEYMIX_INLINE_FOR_SPEED KEYMIX_WORD KEYMIX_F(hash)(const void *data, uintptr_t length,
						   const struct keymix_seed *seed)
{
	struct KEYMIX_F(state) s;

	if (length > KEYMIX_BLOCK_BYTES)
		return KEYMIX_F(hash_long)(data, length, seed);
	KEYMIX_F(digest_short)(&s, data, length, seed);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(seed));
}

/* Here and below, an array has @length bytes in all, and each element has @width. */
KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(hash_array)(const void *data, uintptr_t length,
						      uint32_t width,
						      const struct keymix_seed *seed)
{
	struct KEYMIX_F(state) s;

	if (!keymix_must_swap(width))
		return KEYMIX_F(hash)(data, length, seed);
	KEYMIX_F(digest_array)(&s, data, length, width, seed);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(seed));
}

KEYMIX_INLINE_FOR_SPEED void KEYMIX_F(digest_elements)(struct KEYMIX_F(state) *s, const void *data,
						       uintptr_t length, uint32_t width,
						       const struct keymix_seed *seed)
{
	if (length <= KEYMIX_BLOCK_BYTES && !keymix_must_swap(width)) {
		KEYMIX_F(digest_short)(s, data, length, seed);
	} else {
		/* Passing @s would force it into memory on the short path too. */
		struct KEYMIX_F(state) result;

		KEYMIX_F(digest_array)(&result, data, length, width, seed);
		KEYMIX_F(copy)(s, &result);
	}
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(array)(struct KEYMIX_HASH *h, const void *data, uintptr_t length,
					  uint32_t width)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(digest_elements)(&s, data, length, width, h->seed);
	KEYMIX_F(put_digest)(h, &s, width);
}

KEYMIX_ALWAYS_INLINE void KEYMIX_F(bytes)(struct KEYMIX_HASH *h, const void *data, uintptr_t length)
{
	KEYMIX_F(array)(h, data, length, KEYMIX_TAG_BYTES);
}

/* clang-format off */

/* keymix64_u16_array() and keymix64_hash_u16_array(), for each type of element. */
#define KEYMIX_ARRAYS(name, type)                                                               \
	KEYMIX_ALWAYS_INLINE void KEYMIX_F(name##_array)(struct KEYMIX_HASH *h,                 \
							 const type *values, uintptr_t count)   \
	{                                                                                       \
		KEYMIX_F(array)(h, values, count * sizeof(type), sizeof(type));                 \
	}                                                                                       \
	KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(hash_##name##_array)(                         \
		const type *values, uintptr_t count, const struct keymix_seed *seed)            \
	{                                                                                       \
		return KEYMIX_F(hash_array)(values, count * sizeof(type), sizeof(type), seed);  \
	}

/* Those, and keymix64_s16(), for each width. */
#define KEYMIX_INTEGERS(bits)                                                                   \
	KEYMIX_ALWAYS_INLINE void KEYMIX_F(s##bits)(struct KEYMIX_HASH *h, int##bits##_t value) \
	{                                                                                       \
		KEYMIX_F(u##bits)(h, (uint##bits##_t)value);                                    \
	}                                                                                       \
	KEYMIX_ARRAYS(u##bits, uint##bits##_t)                                                  \
	KEYMIX_ARRAYS(s##bits, int##bits##_t)

KEYMIX_INTEGERS(8)
KEYMIX_INTEGERS(16)
KEYMIX_INTEGERS(32)
KEYMIX_INTEGERS(64)
#undef KEYMIX_INTEGERS
#undef KEYMIX_ARRAYS

KEYMIX_REFUSE_FLASH_TEXT(KEYMIX_F(hash), )
KEYMIX_REFUSE_FLASH_TEXT(KEYMIX_F(bytes), struct KEYMIX_HASH *,)
KEYMIX_REFUSE_FLASH_TEXT(KEYMIX_F(stream_add), struct KEYMIX_F(stream) *,)

/* clang-format on */

/* The constants are the first four outputs of splitmix64 from 0. */
KEYMIX_INLINE_FOR_SPEED KEYMIX_WORD KEYMIX_F(combine)(KEYMIX_WORD first, KEYMIX_WORD second)
{
	struct KEYMIX_F(state) s;

	s.a = KEYMIX_TOP(0xe220a8397b1dcdafULL);
	s.b = KEYMIX_TOP(0x6e789e6aa1b965f4ULL);
	KEYMIX_F(step)(&s, first, second);
	return KEYMIX_F(fold)(s.a ^ KEYMIX_TOP(0x06c45d188009454fULL),
			      s.b ^ KEYMIX_TOP(0xf88bb8a8724c81ecULL));
}
