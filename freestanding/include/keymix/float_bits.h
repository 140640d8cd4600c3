/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* For a field that holds the bits of a float or a double, as some CAN signals do. */
#ifndef KEYMIX_FLOAT_BITS_H
#define KEYMIX_FLOAT_BITS_H

#include <keymix/types.h>

/* The calls are macros, so that a kernel, which has no floating point, can include this. */
union keymix_float_bits {
	float real;
	uint32_t bits;
};

/**
 * KEYMIX_FLOAT_FROM_BITS() - the float that has these IEEE 754 bits
 * @value: a field of 32 bits
 */
#define KEYMIX_FLOAT_FROM_BITS(value) \
	((__extension__(union keymix_float_bits){ .bits = (uint32_t)(value) }).real)

/**
 * KEYMIX_FLOAT_TO_BITS() - the IEEE 754 bits of a float, as a uint32_t
 * @value: a number, which is converted to a float
 */
#define KEYMIX_FLOAT_TO_BITS(value) \
	((__extension__(union keymix_float_bits){ .real = (float)(value) }).bits)

#if __SIZEOF_DOUBLE__ == 8

union keymix_double_bits {
	double real;
	uint64_t bits;
};

/**
 * KEYMIX_DOUBLE_FROM_BITS() - the double that has these IEEE 754 bits
 * @value: a field of 64 bits
 *
 * This and KEYMIX_DOUBLE_TO_BITS() do not exist where a double has 32 bits, as on AVR.
 */
#define KEYMIX_DOUBLE_FROM_BITS(value) \
	((__extension__(union keymix_double_bits){ .bits = (uint64_t)(value) }).real)

/**
 * KEYMIX_DOUBLE_TO_BITS() - the IEEE 754 bits of a double, as a uint64_t
 * @value: a number, which is converted to a double
 */
#define KEYMIX_DOUBLE_TO_BITS(value) \
	((__extension__(union keymix_double_bits){ .real = (double)(value) }).bits)

#endif

#endif
