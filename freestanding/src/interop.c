// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/interop.h>

/* This file defines the functions behind these macros. */
#undef keymix_csharp_float
#undef keymix_csharp_float_element
#undef keymix_csharp_double_element
#undef keymix_csharp_unknown

#define HOROVOD(name, word, combine, element)                    \
	word name(const element *values, uintptr_t count)        \
	{                                                        \
		word hash = 0;                                   \
		while (count--)                                  \
			hash = combine(hash, (word)(*values++)); \
		return hash;                                     \
	}

HOROVOD(keymix_horovod_tuple, uint64_t, keymix_horovod_combine, uint64_t)
HOROVOD(keymix_horovod_tuple32, uint32_t, keymix_horovod_combine32, uint64_t)
HOROVOD(keymix_horovod_vector, uint64_t, keymix_horovod_combine, int32_t)
HOROVOD(keymix_horovod_vector32, uint32_t, keymix_horovod_combine32, int32_t)

#define F64_INFINITY 0x7ff0000000000000ULL

uint32_t keymix_csharp_float(uint32_t bits)
{
	uint64_t wide = keymix_f32_widen(bits);

	return keymix_csharp_fold(wide);
}

uint32_t keymix_csharp_float_element(uint32_t bits)
{
	uint32_t magnitude = bits & ~KEYMIX_F32_SIGN;

	return magnitude > KEYMIX_F32_INFINITY ? KEYMIX_F32_INFINITY : magnitude ? bits : 0;
}

uint32_t keymix_csharp_double_element(uint64_t bits)
{
	uint64_t magnitude = bits << 1 >> 1;

	return keymix_csharp_fold(magnitude > F64_INFINITY ? F64_INFINITY : magnitude ? bits : 0);
}

uint32_t keymix_csharp_bytes(const void *data, uintptr_t length)
{
	const uint8_t *p = data;
	uint32_t hash = 23;

	while (length--)
		hash = 31 * hash + *p++;
	return hash;
}

static uint32_t polynomial(uint32_t hash, uint32_t factor, const uint32_t *parts, uintptr_t count)
{
	while (count--)
		hash = factor * hash + *parts++;
	return hash;
}

uint32_t keymix_csharp_repeated(const uint32_t *parts, uintptr_t count)
{
	return polynomial(0, 31, parts, count);
}

uint32_t keymix_csharp_unknown(uint32_t number, const struct keymix_csharp_list *lists)
{
	uint32_t hash = 43;

	for (const struct keymix_csharp_list *list = lists; list < lists + 5; list++)
		hash = 47 * hash + (list->count ? polynomial(31, 29, list->parts, list->count) : 0);
	return number ^ hash;
}
