/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The bits of a packed key. A key of up to 64 bits is the smallest integer that
 * holds it. A wider one is an array of uint32_t, least significant first. @bits
 * is the key's width; where it is a constant, each function folds to a few
 * instructions.
 */
#ifndef KEYMIX_DETAIL_BITS_H
#define KEYMIX_DETAIL_BITS_H

#include <keymix/hash.h>

#define KEYMIX_WORDS(bits) (((bits) + 31) / 32)

/* The low @width bits, for a width of 1 to 64. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_mask(uint32_t width)
{
	return keymix64_shr(~(uint64_t)0, 64 - width);
}

/* Whether words 2i and 2i + 1 both exist, and are read and written as one. */
KEYMIX_ALWAYS_INLINE bool keymix_key_joins(uint32_t bits, uint32_t i)
{
	return (KEYMIX_JOINS_WORDS || (bits <= 64 && !keymix_little_endian())) &&
	       64 * i + 32 < bits;
}

/* Word @i of the key, or 0 past its end, for a word that is not joined to another. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_key_single(const void *key, uint32_t bits, uint32_t i)
{
	if (i && 32 * i >= bits)
		return 0;
	if (i || bits > 16)
		return ((const keymix_any32 *)key)[i];
	return bits > 8 ? *(const keymix_any16 *)key : *(const uint8_t *)key;
}

KEYMIX_ALWAYS_INLINE uint64_t keymix64_key_word(const void *key, uint32_t bits, uint32_t i)
{
	if (keymix_key_joins(bits, i))
		return ((const keymix_any32x2 *)key)[i];
	return keymix_key_single(key, bits, 2 * i) |
	       (KEYMIX_JOINS_WORDS ? 0 : (uint64_t)keymix_key_single(key, bits, 2 * i + 1) << 32);
}

KEYMIX_ALWAYS_INLINE uint32_t keymix32_key_word(const void *key, uint32_t bits, uint32_t i)
{
	if (keymix_key_joins(bits, i / 2)) {
		uint64_t both = ((const keymix_any32x2 *)key)[i / 2];

		return (uint32_t)(i % 2 ? both >> 32 : both);
	}
	return keymix_key_single(key, bits, i);
}

KEYMIX_ALWAYS_INLINE void keymix_key_store(void *key, uint32_t bits, uint32_t i, uint64_t value)
{
	if (keymix_key_joins(bits, i)) {
		((keymix_any32x2 *)key)[i] = value;
	} else if (bits > 16) {
		((keymix_any32 *)key)[2 * i] = (uint32_t)value;
		if (64 * i + 32 < bits)
			((keymix_any32 *)key)[2 * i + 1] = (uint32_t)(value >> 32);
	} else if (bits > 8) {
		*(keymix_any16 *)key = (uint16_t)value;
	} else {
		*(uint8_t *)key = (uint8_t)value;
	}
}

KEYMIX_ALWAYS_INLINE uint64_t keymix_key_get(const void *key, uint32_t bits, uint32_t shift,
					     uint32_t width)
{
	uint32_t i = shift / 64, low = shift % 64;
	uint64_t value = keymix64_shr(keymix64_key_word(key, bits, i), low);

	if (low + width > 64)
		value |= keymix64_shl(keymix64_key_word(key, bits, i + 1), 64 - low);
	return value & keymix_mask(width);
}

/* Copy a field's top bit into all the bits above it. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_sign_extend(uint64_t value, uint32_t width)
{
	uint64_t sign = keymix64_shl(1, width - 1);

	return (value ^ sign) - sign;
}

/* How keymix_key_put() treats the other bits of the words that it writes. */
#define KEYMIX_REPLACE false /* keep them */
#define KEYMIX_IN_ORDER true /* fields come from the first to the last: none is below yet */

KEYMIX_ALWAYS_INLINE void keymix_word_put(void *key, uint32_t bits, uint32_t end, uint32_t i,
					  uint64_t mask, uint64_t value, bool in_order)
{
	if (!in_order)
		value |= keymix64_key_word(key, bits, i) & ~mask;
	else if (end != bits && end < 64 * i + 64)
		value |= keymix64_key_word(key, bits, i);
	keymix_key_store(key, bits, i, value);
}

/* Write a field. In order, the first write to a word sets all of it, so none needs clearing. */
KEYMIX_ALWAYS_INLINE void keymix_key_put(void *key, uint32_t bits, uint32_t shift, uint32_t width,
					 uint64_t value, bool in_order)
{
	uint32_t i = bits > 64 ? shift / 64 : 0, low = shift % 64, end = shift + width;
	uint64_t mask = keymix_mask(width);

	value &= mask;
	keymix_word_put(key, bits, end, i, keymix64_shl(mask, low), keymix64_shl(value, low),
			in_order);
	if (bits > 64 && low + width > 64)
		keymix_word_put(key, bits, end, i + 1, keymix64_shr(mask, 64 - low),
				keymix64_shr(value, 64 - low), in_order);
}

KEYMIX_ALWAYS_INLINE bool keymix_misfits(uint64_t value, uint32_t width, bool is_signed)
{
	/* For an argument of 32 bits this folds to one test, where the sum below takes two words. */
	if (KEYMIX_NATIVE_BITS == 32 && is_signed && width < 32)
		return (int64_t)value != (int32_t)value ||
		       ((uint32_t)value + ((uint32_t)1 << (width - 1))) >> width;
	if (is_signed)
		value += keymix64_shl(1, width - 1);
	return value > keymix_mask(width);
}

/* Zero if the keys are equal. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_key_difference(const void *a, const void *b, uint32_t bits)
{
	uint64_t difference = 0;

	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; 64 * i < bits; i++)
		difference |= keymix64_key_word(a, bits, i) ^ keymix64_key_word(b, bits, i);
	return difference;
}

/* With the @signs bits flipped, the order of the fields is that of one unsigned number. */
KEYMIX_ALWAYS_INLINE int32_t keymix_key_compare(const void *a, const void *b, const void *signs,
						uint32_t bits)
{
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = (bits + 63) / 64; i; i--) {
		uint64_t flip = keymix64_key_word(signs, bits, i - 1);
		uint64_t x = keymix64_key_word(a, bits, i - 1) ^ flip;
		uint64_t y = keymix64_key_word(b, bits, i - 1) ^ flip;

		if (x != y)
			return x < y ? -1 : 1;
	}
	return 0;
}

#define KEYMIX_W 32
#include <keymix/detail/key_family.h>
#undef KEYMIX_W
#define KEYMIX_W 64
#include <keymix/detail/key_family.h>
#undef KEYMIX_W

#endif
