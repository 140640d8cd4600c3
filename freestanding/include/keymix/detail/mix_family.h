/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The arithmetic under every hash, key and map. docs/formats.md specifies it. */

struct KEYMIX_F(state) {
	KEYMIX_WORD a, b;
};

KEYMIX_ALWAYS_INLINE void KEYMIX_F(start)(struct KEYMIX_F(state) *s, const KEYMIX_WORD *secret)
{
	s->a = secret[0];
	s->b = secret[1];
}

/* An assignment of the struct may call memcpy. */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(copy)(struct KEYMIX_F(state) *to,
					 const struct KEYMIX_F(state) *from)
{
	to->a = from->a;
	to->b = from->b;
}

/*
 * Mix two words into the state. Each factor is also added to a half of the
 * product, so that one still counts when the other is zero.
 */
#if KEYMIX_W > KEYMIX_NATIVE_BITS
KEYMIX_INLINE_FOR_SPEED /* dozens of instructions */
#else
KEYMIX_ALWAYS_INLINE
#endif
void KEYMIX_F(step)(struct KEYMIX_F(state) *s, KEYMIX_WORD x, KEYMIX_WORD y)
{
	KEYMIX_WORD a = s->a ^ x, b = s->b ^ y, high;

	s->a = KEYMIX_F(multiply)(a, b, &high) + b;
	s->b = high + a;
}

/*
 * step() for an input that may be long. Once a word of the state is 0, steps on
 * zeros only swap the two words, and the number of zeros stops counting. With 32
 * bits that happens too often, so keymix32 adds a secret after each step.
 */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(absorb)(struct KEYMIX_F(state) *s, KEYMIX_WORD x, KEYMIX_WORD y,
					   const KEYMIX_WORD *secret)
{
	KEYMIX_F(step)(s, x, y);
	if (KEYMIX_W == 32)
		s->a += secret[3];
}

/* @length wraps at 2^32 bytes, so 0 alone does not show that nothing was added. */
KEYMIX_ALWAYS_INLINE bool KEYMIX_F(is_empty)(const struct KEYMIX_F(state) *s, uint32_t length,
					     const KEYMIX_WORD *secret)
{
	return !length && s->a == secret[0] && s->b == secret[1];
}

/* Mix in a length or a number of members, modulo 2^32. */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(count)(struct KEYMIX_F(state) *s, uint32_t length)
{
	s->b += KEYMIX_F(multiply_low)(length, KEYMIX_TOP(KEYMIX_GOLDEN));
}

KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(fold)(KEYMIX_WORD a, KEYMIX_WORD b)
{
	KEYMIX_WORD high, low = KEYMIX_F(multiply)(a, b, &high);

	return high ^ low;
}

/*
 * Every seeded hash ends here, so this is where a seed that was never set stops the program.
 * keymix_seed_init() gives these two zeros for none of its 2^64 values.
 */
KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(finish)(const struct KEYMIX_F(state) *s,
						  const KEYMIX_WORD *secret)
{
	if (keymix_unlikely(!secret[2]) && !secret[3])
		keymix_stop();
	return KEYMIX_F(fold)(s->a ^ secret[2], s->b ^ secret[3]);
}

/*
 * Mix a nested value's state once more before it enters its parent. Both start
 * from one seed, so without this they could swap contents and give the same XOR.
 */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(seal)(struct KEYMIX_F(state) *s, const KEYMIX_WORD *secret,
					 uint32_t tag)
{
	s->a += tag;
	KEYMIX_F(step)(s, secret[2], secret[3]);
}

/* Given a short array and a variable length, gcc would warn of the branches for longer ones. */
#ifndef __clang__ /* which compiles a file with any such pragma a fifth more slowly */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
#endif

/* Mix in the last bytes of an input, a block at most. Loads overlap, but stay within them. */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(tail)(struct KEYMIX_F(state) *s, const uint8_t *p,
					 uint32_t length)
{
	KEYMIX_WORD x = 0, y = 0;

	if (KEYMIX_LANES > 1 && length > KEYMIX_PAIR_BYTES) {
		const uint8_t *last = p + length - KEYMIX_PAIR_BYTES;

		do {
			KEYMIX_F(step)(s, KEYMIX_F(load)(p), KEYMIX_F(load)(p + KEYMIX_WORD_BYTES));
			p += KEYMIX_PAIR_BYTES;
		} while (p < last);
		x = KEYMIX_F(load)(last);
		y = KEYMIX_F(load)(last + KEYMIX_WORD_BYTES);
	} else if (length >= KEYMIX_WORD_BYTES) {
		x = KEYMIX_F(load)(p);
		y = KEYMIX_F(load)(p + length - KEYMIX_WORD_BYTES);
	} else if (length >= 4) {
		x = keymix32_load(p);
		y = keymix32_load(p + length - 4);
	} else if (length) {
		x = (uint32_t)p[0] | (uint32_t)p[length >> 1] << 8 | (uint32_t)p[length - 1] << 16;
	}
	KEYMIX_F(step)(s, x, y);
}

#ifndef __clang__
#pragma GCC diagnostic pop
#endif
