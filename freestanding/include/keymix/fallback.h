/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_FALLBACK_H
#define KEYMIX_FALLBACK_H

#include <keymix/key.h>

/* One field and the value to try in its place. For a key of up to 64 bits, both come shifted. */
struct keymix_override {
	uint64_t value, mask;
	uint16_t low;
	uint8_t width;
};

/**
 * struct keymix_fallback - the keys to try, in order, when the exact one may be missing
 * @overrides: up to 8, each a KEYMIX_OVERRIDE() of the map's key
 * @steps: for each try, the overrides that it applies: bit i stands for @overrides[i],
 *	so a step of 0 is the key as given
 * @count: the number of steps
 *
 * Every live and frozen map has a _find_first() that takes one.
 */
struct keymix_fallback {
	const struct keymix_override *overrides;
	const uint8_t *steps;
	uint8_t count;
};

/* clang-format off */

/**
 * KEYMIX_OVERRIDE() - the initializer of a struct keymix_override, for a key of any width
 * @key: the key's name
 * @field: the field's name
 * @value: a constant; one that does not fit stops the build
 */
#define KEYMIX_OVERRIDE(key, field, value)                                                    \
	{ KEYMIX_CONSTANT(key, field, value) << KEYMIX_EARLY_SHIFT(key, field),               \
	  KEYMIX_ONES(KEYMIX_WIDTH(key, field)) << KEYMIX_EARLY_SHIFT(key, field),            \
	  (uint16_t)KEYMIX_LOW(key, field), (uint8_t)KEYMIX_WIDTH(key, field) }

#define KEYMIX_EARLY_SHIFT(key, field) (KEYMIX_BITS(key) <= 64 ? KEYMIX_LOW(key, field) : 0)

/* What live and frozen maps both build on their _find(). */
#define KEYMIX_FIND_FIRST(name, key)                                                          \
	KEYMIX_INLINE_FOR_SPEED int32_t name##_find_first(const struct name *keymix_self,     \
						const struct key *keymix_key,                 \
						const struct keymix_fallback *keymix_order,   \
						name##_value_t *keymix_out)                   \
	{                                                                                     \
		struct key keymix_try;                                                        \
									                      \
		for (uint8_t keymix_i = 0; keymix_i < keymix_order->count; keymix_i++) {      \
			keymix_fallback_apply(&keymix_try, keymix_key, KEYMIX_BITS(key),      \
					      keymix_order, keymix_i);                        \
			if (name##_find(keymix_self, &keymix_try, keymix_out))                \
				return keymix_i;                                              \
		}                                                                             \
		return -KEYMIX_ENOENT;                                                        \
	}

/* clang-format on */

/* Make @key the one that a step tries in place of @given. */
KEYMIX_ALWAYS_INLINE void keymix_fallback_apply(void *key, const void *given, uint32_t bits,
						const struct keymix_fallback *order, uint8_t step)
{
	const struct keymix_override *override = order->overrides;

	KEYMIX_UNROLL
	for (uint32_t i = 0; 64 * i < bits; i++)
		keymix_key_store(key, bits, i, keymix64_key_word(given, bits, i));
	for (uint32_t chosen = order->steps[step]; chosen; chosen >>= 1, override++) {
		if (!(chosen & 1))
			continue;
		if (bits <= 64)
			keymix_key_store(key, bits, 0,
					 (keymix64_key_word(key, bits, 0) & ~override->mask) |
						 override->value);
		else
			keymix_write_at_run_time(key, KEYMIX_KEY_SIZE(bits), KEYMIX_KEY_ORDER(bits),
						 override->low, override->width, override->value);
	}
}

#endif
