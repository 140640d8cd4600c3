// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of frozen.h. The peers are const arrays. */
#define SUBJECT "Frozen maps"
#include "frozen_entries.h"
#include "row.h"

#include "frozen.inc"

struct input {
	struct frame key;
	uint32_t random, length;
	char text[16];
};

union output {
	uint32_t unused;
};

#define RULE(n) { ID_OF(n), 3U << 29 | MASK_OF(n), n },
#define WORD(text) { text, sizeof(text) - 1, sizeof(text) },

static const struct rule {
	uint32_t key, mask, value;
} rules[] = { TIMES_64(RULE) };

static const struct word {
	const char *text;
	uint32_t length, value;
} words[] = { WORDS(WORD) };

/* Every second input misses: by its bus, or by the last letter of its word. */
static void pick(struct input *in, uint32_t i, uint32_t n)
{
	const struct word *word = &words[in->random % COUNT_OF(words)];

	MUST(frame_pack(&in->key, i % 2, ID_OF(in->random % n)));
	in->length = word->length;
	__builtin_memcpy(in->text, word->text, word->length);
	in->text[word->length - 1] ^= i % 2 * 0x20;
}

static const struct workload keys = { pick, { { "64 keys, half hits", 64 } } };
static const struct workload masked = { pick, { { "64 rules with 2 masks, half hits", 64 } } };
static const struct workload strings = { pick, { { "16 strings, half hits", 16 } } };
static const struct workload all_keys = { NULL, { { "64 entries", 64 } } };
static const struct workload all_strings = { NULL, { { "16 strings", 16 } } };

ALWAYS bool search_keys(uint32_t key, uint32_t *value)
{
	const struct rule *at = rules;

	for (uint32_t half = COUNT_OF(rules) / 2; half; half /= 2)
		at += at[half].key <= key ? half : 0;
	*value = at->value;
	return at->key == key;
}

ALWAYS bool scan_rules(uint32_t key, uint32_t *value)
{
	for (const struct rule *at = rules; at < rules + COUNT_OF(rules); at++) {
		if ((key & at->mask) == at->key) {
			*value = at->value;
			return true;
		}
	}
	return false;
}

ALWAYS bool scan_words(const char *text, uint32_t length, uint32_t *value)
{
	for (const struct word *at = words; at < words + COUNT_OF(words); at++) {
		uint32_t same = 0;

		while (at->length == length && same < length && at->text[same] == text[same])
			same++;
		if (same == at->length) {
			*value = at->value;
			return true;
		}
	}
	return false;
}

ROW("filters_find", HOT, keys, FOUND(exact_find(&exact, &in->key, &value)), "binary search",
    FOUND(search_keys(frame_value(&in->key), &value)));
ROW("filters_find", HOT, masked, FOUND(filters_find(&filters, &in->key, &value)), "scan",
    FOUND(scan_rules(frame_value(&in->key), &value)));
ROW("commands_find", HOT, strings, FOUND(commands_find(&commands, in->text, in->length, &value)),
    "scan", FOUND(scan_words(in->text, in->length, &value)));

ALWAYS uint32_t walk_exact(void)
{
	uint32_t sum = 0, value;
	struct frame key;

	for (uint32_t cursor = 0; exact_next(&exact, &cursor, &key, &value);)
		sum += frame_value(&key) ^ value;
	return sum;
}

ALWAYS uint32_t walk_filters(void)
{
	uint32_t sum = 0, value;
	struct frame key, mask;

	for (uint32_t cursor = 0; filters_next_masked(&filters, &cursor, &key, &mask, &value);)
		sum += frame_value(&key) ^ frame_value(&mask) ^ value;
	return sum;
}

ALWAYS uint32_t walk_rules(uint32_t count, bool with_masks)
{
	uint32_t sum = 0;

	for (const struct rule *at = rules; at < rules + count; at++)
		sum += at->key ^ (with_masks ? at->mask : 0) ^ at->value;
	return sum;
}

ALWAYS uint32_t walk_commands(void)
{
	struct commands_string name;
	uint32_t sum = 0, value;

	for (uint32_t cursor = 0; commands_next(&commands, &cursor, &name, &value);)
		sum += name.text[0] ^ name.length ^ value;
	return sum;
}

ALWAYS uint32_t walk_words(uint32_t count)
{
	uint32_t sum = 0;

	for (const struct word *at = words; at < words + count; at++)
		sum += at->text[0] ^ at->length ^ at->value;
	return sum;
}

ROW("filters_next", COLD, all_keys, walk_exact(), "array", walk_rules(n, false));
ROW("filters_next_masked", COLD, all_keys, walk_filters(), "array", walk_rules(n, true));
ROW("commands_next", COLD, all_strings, walk_commands(), "array", walk_words(n));
