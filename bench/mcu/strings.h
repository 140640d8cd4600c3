/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One contender of count_strings.py, which defines KEYMIX_TABLE, GPERF_NAME or SORTED. */
#include <keymix/frozen.h>

#define FIND bool find(const char *text, uintptr_t length, uint16_t *value)

#ifdef KEYMIX_TABLE

#include TABLE

FIND
{
	return KEYMIX_PASTE(KEYMIX_TABLE, _, find)(&KEYMIX_TABLE, text, length, value);
}

#else

/* The peers compare byte by byte, as a C library that is built for size does. */
static inline int memcmp(const void *a, const void *b, size_t length)
{
	for (const uint8_t *p = a, *q = b, *end = p + length; p != end; p++, q++)
		if (*p != *q)
			return *p - *q;
	return 0;
}

/* @a has no NUL within @length, so one in @b ends the loop as a difference. */
#define strncmp memcmp

#ifdef GPERF_NAME

struct keyword {
	GPERF_NAME name;
	uint16_t value;
};

static inline const struct keyword *in_word_set(const char *text, size_t length);

#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#pragma GCC diagnostic ignored "-Woverflow"
#pragma GCC diagnostic ignored "-Wtype-limits"
#include TABLE

FIND
{
	const struct keyword *entry = in_word_set(text, length);

	if (entry)
		*value = entry->value;
	return entry;
}

#else

static const struct {
	const char *name;
	uint16_t value;
} sorted[] = { SORTED };

FIND
{
	uint32_t low = 0, high = sizeof(sorted) / sizeof(sorted[0]);

	while (low < high) {
		uint32_t middle = (low + high) / 2;
		int order = strncmp(text, sorted[middle].name, length);

		if (!order && !sorted[middle].name[length]) {
			*value = sorted[middle].value;
			return true;
		}
		if (order > 0)
			low = middle + 1;
		else
			high = middle;
	}
	return false;
}

#endif
#endif
