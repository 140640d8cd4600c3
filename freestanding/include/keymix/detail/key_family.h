/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The hash of a packed key. Its length is fixed, so the length is not mixed in. */

/* All but the last step. For a key of up to two words, no two keys share this state. */
KEYMIX_ALWAYS_INLINE void KEYMIX_F(key_absorb)(struct KEYMIX_F(state) *s, const void *key,
					       uint32_t bits, const KEYMIX_WORD *secret)
{
	KEYMIX_F(start)(s, secret);
	s->a ^= KEYMIX_F(key_word)(key, bits, 0);
	KEYMIX_UNROLL
	for (uint32_t i = 1; KEYMIX_W * i < bits; i += 2) {
		s->b ^= KEYMIX_F(key_word)(key, bits, i);
		if (KEYMIX_W * (i + 1) >= bits)
			break;
		KEYMIX_F(step)(s, 0, 0);
		s->a ^= KEYMIX_F(key_word)(key, bits, i + 1);
	}
}

KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(key_hash)(const void *key, uint32_t bits,
						    const struct keymix_seed *seed)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(key_absorb)(&s, key, bits, KEYMIX_SECRET(seed));
	KEYMIX_F(step)(&s, 0, 0);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(seed));
}

/* A hash as a number below @count, without a division. */
KEYMIX_ALWAYS_INLINE KEYMIX_WORD KEYMIX_F(reduce)(KEYMIX_WORD hash, KEYMIX_WORD count)
{
	KEYMIX_WORD high;

	KEYMIX_F(multiply)(hash, count, &high);
	return high;
}
