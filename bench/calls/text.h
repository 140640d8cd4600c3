/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Text as a peer writes it by hand. Each call returns the new end. */
#ifndef KEYMIX_BENCH_TEXT_H
#define KEYMIX_BENCH_TEXT_H

#include "row.h"

ALWAYS char *put_text(char *to, const char *text)
{
	while (*text)
		*to++ = *text++;
	return to;
}

ALWAYS char *put_unsigned(char *to, uint32_t value)
{
	char digits[10], *next = digits;

	do {
		*next++ = '0' + value % 10;
		value /= 10;
	} while (value);
	while (next != digits)
		*to++ = *--next;
	return to;
}

ALWAYS char *put_signed(char *to, int32_t value)
{
	if (value < 0)
		*to++ = '-';
	return put_unsigned(to, value < 0 ? -(uint32_t)value : (uint32_t)value);
}

ALWAYS uint32_t first_letter(const char *text)
{
	return text ? *text : 0;
}

/* Copy the draft and a NUL to @text if they fit, so that a failure changes nothing. */
ALWAYS int32_t deliver(char *text, uint32_t size, const char *draft, const char *end)
{
	uint32_t length = end - draft;

	if (length >= size)
		return -KEYMIX_ENOSPC;
	__builtin_memcpy(text, draft, length);
	text[length] = 0;
	return length;
}

#endif
