/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The hash of a packed key. Its declaration fixes its length, so none enters. */

/* All but the last step. For a key of up to two words, no two keys share this state. */
KEYMIX_KEY_FOLD void KEYMIX_F(key_absorb)(struct KEYMIX_F(state) *s, const void *key, uint32_t bits,
					  const KEYMIX_WORD *secret)
{
	uint32_t i = 0;

	KEYMIX_F(start)(s, secret);
	KEYMIX_UNROLL
	for (; KEYMIX_W * (i + 2) < bits; i += 2)
		KEYMIX_F(step)(s, KEYMIX_F(key_word)(key, bits, i),
			       KEYMIX_F(key_word)(key, bits, i + 1));
	s->a ^= KEYMIX_F(key_word)(key, bits, i);
	s->b ^= KEYMIX_F(key_word)(key, bits, i + 1);
}

KEYMIX_FOLD KEYMIX_WORD KEYMIX_F(key_hash)(const void *key, uint32_t bits,
					   const struct keymix_seed *seed)
{
	struct KEYMIX_F(state) s;

	KEYMIX_F(key_absorb)(&s, key, bits, KEYMIX_SECRET(seed));
	KEYMIX_F(step)(&s, 0, 0);
	return KEYMIX_F(finish)(&s, KEYMIX_SECRET(seed));
}

/* A hash as a number below @count, without a division. */
KEYMIX_FOLD KEYMIX_WORD KEYMIX_F(reduce)(KEYMIX_WORD hash, KEYMIX_WORD count)
{
	KEYMIX_WORD high;

	KEYMIX_F(multiply)(hash, count, &high);
	return high;
}

/*
 * Where a pilot sends a key, among @count places. The pilot changes both
 * factors, in different ways, so two keys that meet under one pilot are no more
 * likely to meet under the next.
 */
KEYMIX_FOLD KEYMIX_WORD KEYMIX_F(key_scatter)(const struct KEYMIX_F(state) *absorbed,
					      const void *key, uint32_t bits,
					      const KEYMIX_WORD *secret, uint32_t pilot,
					      KEYMIX_WORD count)
{
	KEYMIX_WORD spread = KEYMIX_F(times)(pilot, KEYMIX_TOP(KEYMIX_GOLDEN)), steered[2];
	struct KEYMIX_F(state) s;

	if (KEYMIX_W == 32 && bits > 64) {
		/* Such keys can share a state by a chance of 2^-33, so the pilot goes in first. */
		steered[0] = secret[0] ^ spread;
		steered[1] = secret[1] + spread;
		KEYMIX_F(key_absorb)(&s, key, bits, steered);
	} else {
		s.a = absorbed->a ^ spread;
		s.b = absorbed->b + spread;
	}
	return KEYMIX_F(reduce)(KEYMIX_F(fold)(s.a, s.b), count);
}
