// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "text.h"

const char *keymix_text_string(struct keymix_text *text, const char *string)
{
	const char *start = string;
	char *to = text->buffer;

	/* The copy takes the NUL along, for which there is always room. */
	if (to) {
		to += text->length;
		while ((*to++ = *string++))
			;
	} else {
		while (*string++)
			;
	}
	text->length += (uint32_t)(string - start) - 1;
	return string;
}

/* Small cores cannot divide. The constants are 2^67 / 10 and 2^35 / 10, rounded up. */
void keymix_text_decimal(struct keymix_text *text, uint64_t value)
{
	char digits[21], *first = &digits[20];
	uint32_t small;

	*first = '\0';
	while (value >> 32) {
		uint64_t tenth;

		keymix64_multiply(value, 0xcccccccccccccccdULL, &tenth);
		tenth >>= 3;
		*--first = (char)('0' + (uint32_t)value - 10 * (uint32_t)tenth);
		value = tenth;
	}
	small = (uint32_t)value;
	do {
		uint32_t tenth;

		keymix32_multiply(small, 0xcccccccdU, &tenth);
		tenth >>= 3;
		*--first = (char)('0' + small - 10 * tenth);
		small = tenth;
	} while (small);
	keymix_text_string(text, first);
}
