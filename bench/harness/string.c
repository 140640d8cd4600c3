// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* For the peers on a core with no C library: byte loops, as a library built for size has. */
#include <stddef.h>

void *memcpy(void *to, const void *from, size_t length)
{
	const char *next = from, *end = next + length;

	for (char *p = to; next != end;)
		*p++ = *next++;
	return to;
}

void *memset(void *to, int byte, size_t length)
{
	for (char *p = to, *end = p + length; p != end;)
		*p++ = byte;
	return to;
}

int memcmp(const void *a, const void *b, size_t length)
{
	const unsigned char *p = a, *q = b;

	for (const unsigned char *end = p + length; p != end; p++, q++)
		if (*p != *q)
			return *p - *q;
	return 0;
}
