/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Frozen maps with wildcards: formats 5 and 8. An entry is a rule, which is a key and a mask. The
 * rules that share a mask form a group, and one probe finds the only rule of a group that
 * can match. The groups are in the order of their first rules, so a lookup ends as soon as
 * it has a match that comes before the next group's first rule.
 */
#ifndef KEYMIX_DETAIL_FROZEN_RULES_H
#define KEYMIX_DETAIL_FROZEN_RULES_H

#include <keymix/detail/frozen_table.h>

/* The hash's tag for group 0. With 1, swapping a key's first two words would keep its hash. */
#define KEYMIX_FROZEN_FIRST_TAG 2U

/* A table, described by constants. Keys and masks are 32-bit words, least significant first. */
struct keymix_frozen_rules {
	struct keymix_frozen_hash hash;
	struct keymix_frozen_values values; /* for each rule */
	const uint32_t *groups; /* for each, its first rule and its mask; then @count */
	const uint32_t *rules; /* for each, its key and its mask */
	const void *rule_at; /* for each slot; an unused slot has rule 0 */
	uint32_t rule_at_size;
	uint32_t count, bits, words;
};

KEYMIX_ALWAYS_INLINE uint32_t keymix_rule_word(const uint32_t *words, uint32_t i)
{
	return keymix_flash_element(words, (uintptr_t)i, sizeof(*words));
}

/* Word @i of a key under a mask, or 0 past its end. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_rule_masked(const struct keymix_frozen_rules *table,
						 const void *key, const uint32_t *mask, uint32_t i)
{
	if (i >= table->words)
		return 0;
	return keymix32_key_word(key, table->bits, i) & keymix_rule_word(mask, i);
}

KEYMIX_ALWAYS_INLINE void keymix_rule_hash(const struct keymix_frozen_rules *table,
					   struct keymix32_state *s, uint32_t tag, const void *key,
					   const uint32_t *mask)
{
	keymix_frozen_start(&table->hash, s, tag, keymix_rule_masked(table, key, mask, 0),
			    keymix_rule_masked(table, key, mask, 1));
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 2; i < table->words; i += 2)
		keymix_frozen_add(s, keymix_rule_masked(table, key, mask, i),
				  keymix_rule_masked(table, key, mask, i + 1));
}

KEYMIX_ALWAYS_INLINE bool keymix_rule_matches(const struct keymix_frozen_rules *table,
					      uintptr_t rule, const void *key)
{
	const uint32_t *stored = table->rules + rule * 2 * table->words;

	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; i < table->words; i++)
		if (keymix_rule_masked(table, key, stored + table->words, i) !=
		    keymix_rule_word(stored, i))
			return false;
	return true;
}

KEYMIX_ALWAYS_INLINE bool keymix_frozen_find_rule(const struct keymix_frozen_rules *table,
						  const void *key, void *value)
{
	uint32_t best = table->count, tag = KEYMIX_FROZEN_FIRST_TAG;
	const uint32_t *group = table->groups;

	do {
		struct keymix32_state s;
		uint32_t folded, rule;

		keymix_rule_hash(table, &s, tag++, key, group + 1);
		rule = keymix_flash_element(table->rule_at,
					    keymix_frozen_probe(&table->hash, &s, &folded),
					    table->rule_at_size);
		if (keymix_rule_matches(table, (uintptr_t)rule, key) && rule < best)
			best = rule;
		group += 1 + table->words;
	} while (keymix_rule_word(group, 0) < best);

	if (best == table->count)
		return false;
	if (value)
		keymix_frozen_value(&table->values, (uintptr_t)best, value);
	return true;
}

KEYMIX_ALWAYS_INLINE void keymix_rule_to_key(const struct keymix_frozen_rules *table, void *key,
					     const uint32_t *words)
{
	for (uint32_t i = 0; i < table->words; i += 2) {
		uint64_t high = i + 1 < table->words ? keymix_rule_word(words, i + 1) : 0;

		keymix_key_store(key, table->bits, i / 2, high << 32 | keymix_rule_word(words, i));
	}
}

/* The cursor is a position in the list. */
KEYMIX_ALWAYS_INLINE bool keymix_frozen_next_rule(const struct keymix_frozen_rules *table,
						  uint32_t *cursor, void *key, void *mask,
						  void *value)
{
	uintptr_t rule = (uintptr_t)*cursor;

	if (*cursor >= table->count)
		return false;
	++*cursor;
	if (key)
		keymix_rule_to_key(table, key, table->rules + 2 * rule * table->words);
	if (mask)
		keymix_rule_to_key(table, mask, table->rules + (2 * rule + 1) * table->words);
	if (value)
		keymix_frozen_value(&table->values, rule, value);
	return true;
}

/* clang-format off */

#define KEYMIX_FROZEN_RULE_WORDS(key) ((KEYMIX_BITS(key) + 31) / 32)

#define KEYMIX_FROZEN_RULES(name, key, value_type, format, buckets, slots, rule_type, entries, \
			    masks)                                                            \
	KEYMIX_FROZEN_BEGIN(name, value_type, format,                                         \
		KEYMIX_FROZEN_IS_LIKE(format, KEYMIX_FROZEN_WILDCARDS))                       \
	struct name {                                                                         \
		uint16_t pilots[buckets];                                                     \
		rule_type rule_at[slots];                                                     \
		uint32_t groups[(masks) * (1 + KEYMIX_FROZEN_RULE_WORDS(key)) + 1];           \
		uint32_t rules[(entries) * (2 * KEYMIX_FROZEN_RULE_WORDS(key))];              \
		KEYMIX_FROZEN_VALUES(name, entries);                                          \
	};                                                                                    \
	static const struct name name KEYMIX_FLASH

#define KEYMIX_FROZEN_RULE_CALLS(name, key, entries, secret, shift)                           \
	KEYMIX_ALWAYS_INLINE void name##_keymix_table(const struct name *keymix_self,         \
		struct keymix_frozen_rules *keymix_table)                                     \
	{                                                                                     \
		KEYMIX_FROZEN_SET_HASH(name, keymix_table->hash, keymix_self, secret, shift,  \
				       KEYMIX_FROZEN_LENGTH(keymix_self->rule_at));           \
		KEYMIX_FROZEN_SET_VALUES(name, keymix_table->values, keymix_self);            \
		keymix_table->groups = keymix_self->groups;                                   \
		keymix_table->rules = keymix_self->rules;                                     \
		keymix_table->rule_at = keymix_self->rule_at;                                 \
		keymix_table->rule_at_size = sizeof(keymix_self->rule_at[0]);                 \
		keymix_table->count = entries;                                                \
		keymix_table->bits = KEYMIX_BITS(key);                                        \
		keymix_table->words = KEYMIX_FROZEN_RULE_WORDS(key);                          \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED bool name##_find(const struct name *keymix_self,              \
		const struct key *keymix_key, name##_value_t *keymix_out)                     \
	{                                                                                     \
		struct keymix_frozen_rules keymix_table;                                      \
											      \
		name##_keymix_table(keymix_self, &keymix_table);                              \
		return keymix_frozen_find_rule(&keymix_table, keymix_key, keymix_out);        \
	}                                                                                     \
	KEYMIX_INLINE bool name##_next_masked(const struct name *keymix_self,                 \
		uint32_t *keymix_cursor, struct key *keymix_key, struct key *keymix_bits,     \
		name##_value_t *keymix_out)                                                   \
	{                                                                                     \
		struct keymix_frozen_rules keymix_table;                                      \
											      \
		name##_keymix_table(keymix_self, &keymix_table);                              \
		return keymix_frozen_next_rule(&keymix_table, keymix_cursor, keymix_key,      \
					       keymix_bits, keymix_out);                      \
	}                                                                                     \
	KEYMIX_FROZEN_KEY_CALLS(name, key)                                                    \
	KEYMIX_FROZEN_END(name, entries)

/* clang-format on */

#endif
