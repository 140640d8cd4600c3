// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Strings: dictionary words, against gperf.
 * Runs on: host, cortex-m4
 */
#include "harness/row.h"

#ifdef ON_CORE
/* The first string has no NUL within the length, so one in the second is a difference. */
#define strncmp __builtin_memcmp
#else
#include <string.h>
#endif

struct keyword {
	const char *name;
	uint32_t value;
};

static inline const struct keyword *words_small_gperf(const char *text, size_t length);
static inline const struct keyword *words_large_gperf(const char *text, size_t length);
static inline const struct keyword *words_any_case_gperf(const char *text, size_t length);

#include "frozen_words.h"

struct input {
	char text[24];
	uint32_t length, random;
};

union output {
	uint32_t unused;
};

/* One of the first @n of the words. */
static void pick(struct input *in, const char *const *words, uint32_t n)
{
	const char *word = words[in->random % n];

	for (in->length = 0; word[in->length]; in->length++)
		in->text[in->length] = word[in->length];
}

ALWAYS bool value_of(const struct keyword *entry, uint32_t *value)
{
	if (entry)
		*value = entry->value;
	return entry;
}

#define WORD_ROW(work, table)                                                                    \
	static void pick_##table(struct input *in, uint32_t i, uint32_t n)                       \
	{                                                                                        \
		(void)i;                                                                         \
		pick(in, table##_asked, n);                                                      \
	}                                                                                        \
	static const struct workload table##_work = {                                            \
		pick_##table,                                                                    \
		{ { table##_text " words, all hits", COUNT_OF(table##_asked) / 2 },              \
		  { table##_text " words, half hits", COUNT_OF(table##_asked) } }                \
	};                                                                                       \
	ROW(work, MANY, table##_work, FOUND(table##_find(&table, in->text, in->length, &value)), \
	    "gperf", FOUND(value_of(table##_gperf(in->text, in->length), &value)))

WORD_ROW("`_find` of a string", words_small);
WORD_ROW("`_find` of a string", words_large);
WORD_ROW("`_find` of a string in any case", words_any_case);
