// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "text.h"

/* Small cores cannot divide. The constant is 2^67 / 10 rounded up, exact for all 64 bits. */
static uint64_t tenth(uint64_t value)
{
	uint64_t high;

	keymix64_multiply(value, 0xcccccccccccccccdULL, &high);
	return high >> 3;
}

void keymix_text_decimal(struct keymix_text *text, uint64_t value)
{
	char digits[20];
	uint32_t count = 0;

	do {
		uint64_t rest = tenth(value);

		digits[count++] = (char)('0' + (uint32_t)value - 10 * (uint32_t)rest);
		value = rest;
	} while (value);
	while (count)
		keymix_text_char(text, digits[--count]);
}
