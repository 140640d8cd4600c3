/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Keys in C++'s constant expressions, which cannot read memory through a void *.
 * These overloads take a key's array with its own type. They move one bit at a time
 * while compiling, and call the ordinary function in a running program.
 */
#ifndef KEYMIX_DETAIL_KEY_CONSTEXPR_H
#define KEYMIX_DETAIL_KEY_CONSTEXPR_H

#include <keymix/detail/key_text.h>

#if KEYMIX_HAS_CONSTEXPR

#define KEYMIX_AT_RUN_TIME !__builtin_is_constant_evaluated() &&
#define KEYMIX_CONSTEXPR_ZERO = {}

/* clang-format off */
#define KEYMIX_OVERLOAD template <class Unit> __attribute__((__always_inline__)) constexpr

extern "C++" {

KEYMIX_OVERLOAD uint64_t keymix_key_read(const Unit *key, uint32_t bits, uint32_t low,
	uint32_t width)
{
	const uint32_t unit = 8 * sizeof(Unit);
	uint64_t value = 0;

	if (!__builtin_is_constant_evaluated())
		return keymix_key_read((const void *)key, bits, low, width);
	for (uint32_t i = 0; i < width; i++, low++)
		value |= (uint64_t)(key[low / unit] >> low % unit & 1) << i;
	return value;
}

KEYMIX_OVERLOAD void keymix_key_write(Unit *key, uint32_t bits, uint32_t low, uint32_t width,
				      uint64_t value)
{
	const uint32_t unit = 8 * sizeof(Unit);

	if (!__builtin_is_constant_evaluated())
		return keymix_key_write((void *)key, bits, low, width, value);
	for (; width; width--, low++, value >>= 1)
		key[low / unit] = (Unit)((key[low / unit] & ~((uint64_t)1 << low % unit)) |
					 (value & 1) << low % unit);
}

KEYMIX_OVERLOAD void keymix_key_clear(Unit *key, uint32_t bits)
{
	if (!__builtin_is_constant_evaluated())
		return keymix_key_clear((void *)key, bits);
	for (uint32_t i = 0; i < KEYMIX_KEY_SIZE(bits) / sizeof(Unit); i++)
		key[i] = 0;
}

KEYMIX_OVERLOAD void keymix_key_copy(Unit *to, const Unit *from, uint32_t bits)
{
	if (!__builtin_is_constant_evaluated())
		return keymix_key_copy((void *)to, (const void *)from, bits);
	for (uint32_t i = 0; i < KEYMIX_KEY_SIZE(bits) / sizeof(Unit); i++)
		to[i] = from[i];
}

KEYMIX_OVERLOAD uint64_t keymix_key_difference(const Unit *a, const Unit *b, uint32_t bits)
{
	uint64_t difference = 0;

	if (!__builtin_is_constant_evaluated())
		return keymix_key_difference((const void *)a, (const void *)b, bits);
	for (uint32_t i = 0; i < KEYMIX_KEY_SIZE(bits) / sizeof(Unit); i++)
		difference |= (uint64_t)(a[i] ^ b[i]);
	return difference;
}

KEYMIX_OVERLOAD void keymix_key_write_text(Unit *key, uint32_t bits, uint32_t low, uint32_t count,
					   const char *text, uintptr_t length)
{
	if (!__builtin_is_constant_evaluated())
		return keymix_key_write_text((void *)key, bits, low, count, text, length);
	for (uint32_t i = 0; i < count; i++)
		keymix_key_write(key, bits, low + 8 * i, 8,
				 count - 1 - i < length ? (uint8_t)text[count - 1 - i] : 0U);
}

/* Bytes come as a void *, so this only lets the calls around it be declared constexpr. */
KEYMIX_OVERLOAD void keymix_key_write_bytes(Unit *key, uint32_t bits, uint32_t low, uint32_t count,
					    const void *bytes)
{
	keymix_key_write_bytes((void *)key, bits, low, count, bytes);
}

}
/* clang-format on */

#else
#define KEYMIX_AT_RUN_TIME
#define KEYMIX_CONSTEXPR_ZERO
#endif

#endif
