// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Compares the tables of frozen_shapes.py with a scan of their entries, on standard input. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frozen_shapes.h"
#include <table.inc>

#define MISS UINT32_MAX

static struct line {
	uint8_t bytes[100];
	uint32_t length;
} lines[100000];

static void read_lines(uint32_t count)
{
	char text[2 * sizeof(lines->bytes) + 2];

	memset(lines, 0, count * sizeof(*lines));
	for (struct line *line = lines; line < lines + count; line++) {
		assert(fgets(text, sizeof(text), stdin));
		while (sscanf(text + 2 * line->length, "%2hhx", &line->bytes[line->length]) == 1)
			line->length++;
	}
}

/* A rule is two lines: its key and its mask. */
static uint32_t scan_rules(const struct line *query, uint32_t count)
{
	for (uint32_t rule = 0; rule < count; rule++) {
		const uint8_t *key = lines[2 * rule].bytes, *mask = lines[2 * rule + 1].bytes;
		uint32_t i = 0;

		while (i < query->length && (query->bytes[i] & mask[i]) == key[i])
			i++;
		if (i == query->length)
			return rule;
	}
	return MISS;
}

/* A key that matches the rule. In every other round, one bit of it is then flipped. */
static struct line query_near(uint32_t round)
{
	struct line query = lines[round & ~1U];

	for (uint32_t i = 0; i < query.length; i++)
		query.bytes[i] |= rand() & ~lines[round | 1].bytes[i];
	query.bytes[rand() % query.length] ^= round % 2 << rand() % 8;
	return query;
}

#define CHECK_RULES(table, key_name, count)                                             \
	for (uint32_t round = (read_lines(2 * count), 0); round < 2 * count; round++) { \
		struct line query = query_near(round);                                  \
		uint32_t value = MISS;                                                  \
		struct key_name key;                                                    \
                                                                                        \
		assert(!key_name##_from_bytes(&key, query.bytes, query.length));        \
		table##_find(&table, &key, &value);                                     \
		assert(value == scan_rules(&query, count));                             \
	}

/* No entry has a byte above 127. */
#define CHECK_STRINGS(table, count)                                                            \
	for (uint32_t i = (read_lines(count), 0), value; i < count; i++) {                     \
		struct line *line = &lines[i];                                                 \
                                                                                               \
		assert(table##_find(&table, line->bytes, line->length, &value) && value == i); \
		line->bytes[rand() % line->length] ^= 0x80;                                    \
		assert(!table##_find(&table, line->bytes, line->length, NULL));                \
	}

int main(void)
{
#include <shapes.h>
	assert(getchar() == EOF);
	return 0;
}
