// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Seeded tables of strings and of wildcards against a scan of their lists. An entry's value is
 * its position. The committed tables are formats 3 to 5 as first released, and must stay as
 * they are. tests/checks/freeze.sh runs this suite on fresh ones too.
 */
#include "keys.h"
#include "suite.h"

#define LONGEST 40
#define MOST_FIELDS 5
#define MISS 0xffffU

struct listed_string {
	uint8_t length;
	char text[LONGEST];
};

struct listed_rule {
	struct {
		uint64_t value, mask;
	} fields[MOST_FIELDS];
};

#ifdef FRESH_TABLES
#include <arrays.inc>
#include <tables.inc>
#else
#include "tables/seeded/arrays.inc"
#include "tables/seeded/tables.inc"
#endif

struct strings {
	const struct listed_string *listed;
	uint16_t count;
	bool ignore_case;
	bool (*find)(const char *text, uintptr_t length, uint16_t *value);
};

static char lower(char c, bool ignore_case)
{
	return ignore_case && c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static bool is_listed(const struct listed_string *listed, const char *text, uintptr_t length,
		      bool ignore_case)
{
	if (keymix_flash_byte(&listed->length) != length)
		return false;
	for (uintptr_t i = 0; i < length; i++) {
		char c = (char)keymix_flash_byte((const uint8_t *)&listed->text[i]);

		if (lower(c, ignore_case) != lower(text[i], ignore_case))
			return false;
	}
	return true;
}

/* The text lies at each end of a buffer, where a sanitizer sees a read beyond it. */
static void compare_string(struct kunit *test, const struct strings *table, const char *text,
			   uintptr_t length)
{
	uint16_t expected = MISS;
	char buffer[LONGEST + 1];

	for (uint16_t i = 0; i < table->count; i++)
		if (is_listed(&table->listed[i], text, length, table->ignore_case))
			expected = i;
	for (uint8_t at_end = 0; at_end < 2; at_end++) {
		char *copy = at_end ? buffer + sizeof(buffer) - length : buffer;
		uint16_t value = MISS;

		for (uintptr_t i = 0; i < length; i++)
			copy[i] = text[i];
		KUNIT_ASSERT_EQ(test, table->find(copy, length, &value), expected != MISS);
		KUNIT_ASSERT_EQ(test, value, expected);
	}
}

/* Each entry at every length, and with one bit changed in each byte. */
static void compare_strings(struct kunit *test, const struct strings *table)
{
	static const uint8_t flips[] = { 0x01, 0x20, 0x80 };

	for (uint16_t i = 0; i < table->count; i++) {
		struct listed_string near;

		keymix_copy_flash(&near, &table->listed[i], sizeof(near), 1);
		for (uintptr_t length = 0; length <= near.length + 1U; length++)
			compare_string(test, table, near.text, length);
		for (uintptr_t at = 0; at < near.length; at++) {
			for (uintptr_t flip = 0; flip < sizeof(flips); flip++) {
				near.text[at] ^= flips[flip];
				compare_string(test, table, near.text, near.length);
				near.text[at] ^= flips[flip];
			}
		}
	}
}

#define STRING_CASE(name, ignore_case)                                                          \
	static bool find_##name(const char *text, uintptr_t length, uint16_t *value)            \
	{                                                                                       \
		return name##_find(&name, text, length, value);                                 \
	}                                                                                       \
	static void name##_strings_agree_with_a_scan(struct kunit *test)                        \
	{                                                                                       \
		static const struct strings table = { listed_##name, ARRAY_SIZE(listed_##name), \
						      ignore_case, find_##name };               \
		struct name##_string string;                                                    \
		uint32_t cursor = 0;                                                            \
		uint16_t value;                                                                 \
                                                                                                \
		compare_strings(test, &table);                                                  \
		for (uint16_t i = 0; i < table.count; i++) {                                    \
			KUNIT_ASSERT_TRUE(test, name##_next(&name, &cursor, &string, &value));  \
			KUNIT_EXPECT_TRUE(test, value == i && !string.text[string.length]);     \
			KUNIT_EXPECT_TRUE(test, is_listed(&table.listed[i], string.text,        \
							  string.length, false));               \
		}                                                                               \
		KUNIT_EXPECT_FALSE(test, name##_next(&name, &cursor, NULL, NULL));              \
		KUNIT_EXPECT_EQ(test, name##_count(&name), table.count);                        \
	}

STRING_CASE(brief, false)
STRING_CASE(mixed, true)
STRING_CASE(inner, false)
STRING_CASE(deep, true)

static void read_rule(struct listed_rule *rule, const struct listed_rule *listed)
{
	keymix_copy_flash(rule, listed, sizeof(*rule), 1);
}

static uint16_t scan_rules(const struct listed_rule *listed, uint16_t count, const uint64_t *fields)
{
	for (uint16_t i = 0; i < count; i++) {
		struct listed_rule rule;
		bool matches = true;

		read_rule(&rule, &listed[i]);
		for (uint8_t f = 0; f < MOST_FIELDS; f++)
			matches &= (fields[f] & rule.fields[f].mask) == rule.fields[f].value;
		if (matches)
			return i;
	}
	return MISS;
}

/* Random bits under those of two rules, and now and then one bit wrong. */
static void fields_near_rules(uint64_t *fields, const struct listed_rule *listed, uint16_t count,
			      uint64_t *state)
{
	for (uint8_t f = 0; f < MOST_FIELDS; f++)
		fields[f] = keymix_splitmix(state);
	for (uint8_t i = 0; i < 2; i++) {
		struct listed_rule rule;

		read_rule(&rule, &listed[random_below(state, count)]);
		for (uint8_t f = 0; f < MOST_FIELDS; f++)
			fields[f] = (fields[f] & ~rule.fields[f].mask) | rule.fields[f].value;
	}
	fields[random_below(state, MOST_FIELDS)] ^= (uint32_t)1 << random_below(state, 32);
}

static int32_t as_signed(uint64_t field, uint8_t width)
{
	int32_t sign = (int32_t)1 << (width - 1);

	return (((int32_t)field & (2 * sign - 1)) ^ sign) - sign;
}

static void make_op(struct op *key, const uint64_t *fields)
{
	MUST(op_pack(key, fields[0] & 31, as_signed(fields[1], 12), fields[2] & 63));
}

static void make_span(struct span *key, const uint64_t *fields)
{
	MUST(span_pack(key, as_signed(fields[0], 3), fields[1] & 0x1fffffff, (int64_t)fields[2],
		       fields[3] & 1, fields[4] & 0x7fffffff));
}

#define RULE_CASE(name, key_name)                                                                  \
	static void name##_wildcards_agree_with_a_scan(struct kunit *test)                         \
	{                                                                                          \
		const uint16_t count = ARRAY_SIZE(listed_##name);                                  \
		uint64_t state = 1, fields[MOST_FIELDS];                                           \
		struct key_name key, walked;                                                       \
		uint32_t cursor = 0;                                                               \
		uint16_t value;                                                                    \
                                                                                                   \
		for (uint32_t round = 0; round < ROUNDS(2000); round++) {                          \
			uint16_t expected;                                                         \
                                                                                                   \
			fields_near_rules(fields, listed_##name, count, &state);                   \
			expected = scan_rules(listed_##name, count, fields);                       \
			make_##key_name(&key, fields);                                             \
			value = MISS;                                                              \
			KUNIT_ASSERT_EQ(test, name##_find(&name, &key, &value), expected != MISS); \
			KUNIT_ASSERT_EQ(test, value, expected);                                    \
		}                                                                                  \
		for (uint16_t i = 0; i < count; i++) {                                             \
			struct listed_rule rule;                                                   \
                                                                                                   \
			read_rule(&rule, &listed_##name[i]);                                       \
			for (uint8_t f = 0; f < MOST_FIELDS; f++)                                  \
				fields[f] = rule.fields[f].value;                                  \
			make_##key_name(&key, fields);                                             \
			KUNIT_ASSERT_TRUE(test, name##_next(&name, &cursor, &walked, &value));     \
			KUNIT_EXPECT_TRUE(test, value == i && key_name##_equal(&key, &walked));    \
		}                                                                                  \
		KUNIT_EXPECT_FALSE(test, name##_next(&name, &cursor, NULL, NULL));                 \
	}

RULE_CASE(narrow, op)
RULE_CASE(wide, span)

static void a_walk_gives_the_masks_of_the_list(struct kunit *test)
{
	struct listed_rule rule;
	uint32_t cursor = 0;
	struct op mask;

	for (uint16_t i = 0; i < ARRAY_SIZE(listed_narrow); i++) {
		read_rule(&rule, &listed_narrow[i]);
		KUNIT_ASSERT_TRUE(test, narrow_next_masked(&narrow, &cursor, NULL, &mask, NULL));
		KUNIT_EXPECT_EQ(test, op_value(&mask),
				rule.fields[0].mask << 18 | rule.fields[1].mask << 6 |
					rule.fields[2].mask);
	}
}

/* Formats 6 to 8 as first released. Each table has five entries. */
#include "tables/mixed_more.inc"

static void formats_that_mix_more_find_their_entries(struct kunit *test)
{
	struct format6_string string;
	uint32_t cursor = 0;
	uint16_t value = MISS;
	struct op key;

	for (uint8_t i = 0; i < 5; i++) {
		KUNIT_ASSERT_TRUE(test, format6_next(&format6, &cursor, &string, NULL));
		KUNIT_EXPECT_TRUE(test,
				  format6_find(&format6, string.text, string.length, &value) &&
					  value == i);
		KUNIT_EXPECT_TRUE(test,
				  format7_find(&format7, string.text, string.length, &value) &&
					  value == i);
		KUNIT_ASSERT_TRUE(test, !op_pack(&key, i, -7, i));
		KUNIT_EXPECT_TRUE(test, format8_find(&format8, &key, &value) && value == i);
	}
	KUNIT_EXPECT_FALSE(test, format6_find(&format6, "HELP", 4, NULL));
}

SUITE(frozen_scan, KUNIT_CASE(formats_that_mix_more_find_their_entries),
      KUNIT_CASE(brief_strings_agree_with_a_scan), KUNIT_CASE(mixed_strings_agree_with_a_scan),
      KUNIT_CASE(inner_strings_agree_with_a_scan), KUNIT_CASE(deep_strings_agree_with_a_scan),
      KUNIT_CASE(narrow_wildcards_agree_with_a_scan), KUNIT_CASE(wide_wildcards_agree_with_a_scan),
      KUNIT_CASE(a_walk_gives_the_masks_of_the_list));
