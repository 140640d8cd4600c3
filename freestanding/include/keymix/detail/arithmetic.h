/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Wide multiplies and shifts that call no helper of the compiler's, where the core allows. */
#ifndef KEYMIX_DETAIL_ARITHMETIC_H
#define KEYMIX_DETAIL_ARITHMETIC_H

/* No object exceeds half of the address space, so such a length was a negative number. */
#define keymix_is_negative(length) ((length) > (uintptr_t)-1 / 2)

/* keymix32_multiply() returns the low half of the product, and stores the high half. */
#if defined(__thumb__) && !defined(__thumb2__) && __ARM_ARCH >= 6
KEYMIX_ALWAYS_INLINE uint32_t keymix32_multiply(uint32_t a, uint32_t b, uint32_t *high)
{
	uint32_t low, a0, b0;

	/* This core multiplies only to 32 bits. Without the carry flag, C takes a third longer. */
	__asm__(".syntax unified\n\t"
		"uxth %3, %0; lsrs %0, #16; uxth %4, %1; lsrs %1, #16; movs %2, %3\n\t"
		"muls %2, %4; muls %3, %1; muls %4, %0; muls %0, %1\n\t"
		"lsls %1, %3, #16; lsrs %3, #16; adds %2, %1; adcs %0, %3\n\t"
		"lsls %1, %4, #16; lsrs %4, #16; adds %2, %1; adcs %0, %4"
		: "+&l"(a), "+&l"(b), "=&l"(low), "=&l"(a0), "=&l"(b0)
		:
		: "cc");
	*high = a;
	return low;
}
#else
KEYMIX_INLINE_FOR_SPEED uint32_t keymix32_multiply(uint32_t a, uint32_t b, uint32_t *high)
{
#if defined(__thumb__) && !defined(__thumb2__)
	uint32_t a0 = a & 0xffff, a1 = a >> 16, b0 = b & 0xffff, b1 = b >> 16;
	uint32_t carried = a1 * b0 + (a0 * b0 >> 16);
	uint32_t middle = a0 * b1 + (carried & 0xffff);

	*high = a1 * b1 + (carried >> 16) + (middle >> 16);
	return a * b;
#else
	uint64_t product = (uint64_t)a * b;

	*high = (uint32_t)(product >> 32);
	return (uint32_t)product;
#endif
}
#endif

KEYMIX_INLINE_FOR_SPEED uint64_t keymix_product(uint32_t a, uint32_t b)
{
	uint32_t high, low = keymix32_multiply(a, b, &high);

	return (uint64_t)high << 32 | low;
}

#if KEYMIX_NATIVE_BITS == 64
KEYMIX_ALWAYS_INLINE uint64_t keymix64_multiply(uint64_t a, uint64_t b, uint64_t *high)
{
#if defined(__x86_64__) && !defined(__clang__)
	uint64_t low;

	/* gcc shuffles a 128-bit value between registers, and often through the stack. */
	__asm__("mulq %3" : "=a"(low), "=d"(*high) : "%0"(a), "rm"(b) : "cc");
	return low;
#else
	__uint128_t product = (__uint128_t)a * b;

	*high = (uint64_t)(product >> 64);
	return (uint64_t)product;
#endif
}

#define keymix32_multiply_low(a, b) ((uint32_t)(a) * (uint32_t)(b))
#define keymix64_multiply_low(a, b) ((uint64_t)(a) * (uint64_t)(b))
#define keymix64_shl(value, count) ((uint64_t)(value) << (count))
#define keymix64_shr(value, count) ((uint64_t)(value) >> (count))
#else
#if defined(__thumb2__) && defined(__ARM_FEATURE_DSP)
/* gcc never picks umaal, which adds two words to a product. */
KEYMIX_ALWAYS_INLINE uint64_t keymix64_multiply(uint64_t a, uint64_t b, uint64_t *high)
{
	uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32);
	uint32_t b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
	uint64_t low = (uint64_t)a0 * b0, cross = (uint64_t)a1 * b0;
	uint32_t word1 = (uint32_t)(low >> 32), carry = (uint32_t)cross,
		 word2 = (uint32_t)(cross >> 32);

	__asm__("umaal %0, %1, %2, %3" : "+r"(word1), "+r"(carry) : "r"(a0), "r"(b1));
	__asm__("umaal %0, %1, %2, %3" : "+r"(word2), "+r"(carry) : "r"(a1), "r"(b1));
	*high = (uint64_t)carry << 32 | word2;
	return (uint64_t)word1 << 32 | (uint32_t)low;
}
#else
KEYMIX_INLINE uint64_t keymix64_multiply(uint64_t a, uint64_t b, uint64_t *high)
{
	uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32);
	uint32_t b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
	uint64_t low = keymix_product(a0, b0);
	uint64_t carried = keymix_product(a1, b0) + (low >> 32);
	uint64_t middle = keymix_product(a0, b1) + (uint32_t)carried;

	*high = keymix_product(a1, b1) + (carried >> 32) + (middle >> 32);
	low = middle << 32 | (uint32_t)low;
#if defined(__clang__) && defined(__thumb__) && !defined(__thumb2__)
	/* clang would subtract that shift by multiplying, through a helper. */
	__asm__("" : "+r"(low));
#endif
	return low;
}
#endif

/* The low half of a product. */
#define keymix32_multiply_low(a, b) ((uint32_t)(a) * (uint32_t)(b))

KEYMIX_INLINE_FOR_SPEED uint64_t keymix64_multiply_low(uint64_t a, uint64_t b)
{
	uint32_t cross = (uint32_t)(a >> 32) * (uint32_t)b + (uint32_t)a * (uint32_t)(b >> 32);

	return keymix_product((uint32_t)a, (uint32_t)b) + ((uint64_t)cross << 32);
}

/* Shifts by 0 to 63. */
KEYMIX_ALWAYS_INLINE uint64_t keymix64_shl(uint64_t value, uint32_t count)
{
	uint32_t low = (uint32_t)value, high = (uint32_t)(value >> 32);

	if (count >= 32)
		return (uint64_t)(low << (count - 32)) << 32;
	return (uint64_t)(high << count | low >> 1 >> (31 - count)) << 32 | low << count;
}

KEYMIX_ALWAYS_INLINE uint64_t keymix64_shr(uint64_t value, uint32_t count)
{
	uint32_t low = (uint32_t)value, high = (uint32_t)(value >> 32);

	if (count >= 32)
		return high >> (count - 32);
	return (uint64_t)(high >> count) << 32 | (low >> count | high << 1 << (31 - count));
}
#endif

#define keymix32_shl(value, count) ((uint32_t)(value) << (count))
#define keymix32_shr(value, count) ((uint32_t)(value) >> (count))

#endif
