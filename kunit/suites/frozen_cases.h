/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The tables are committed as a release wrote them: every later one must still read them. */
#include "keys.h"
#include "suite.h"

#define SQUARE(kind, index) ((int32_t)(index) * (index) + (kind))

struct pair {
	char letter;
	uint16_t number;
};

#include SPANS
#include SQUARES

static void every_entry_is_found_and_nothing_else(struct kunit *test)
{
	uint32_t hits = 0;

	for (uint32_t kind = 0; kind < 32; kind++) {
		for (int32_t i = 0; i < 32; i++) {
			/* Both ends of the field, and around 0. */
			int32_t index = i < 16 ? i - 8 : i < 24 ? i - 2064 : i + 2016;
			int32_t value = -1;
			struct op key;

			KUNIT_ASSERT_EQ(test, op_pack(&key, kind, index, 0), 0);
			if (squares_find(&squares, &key, &value)) {
				KUNIT_EXPECT_EQ(test, value, SQUARE((int32_t)kind, index));
				hits++;
			} else {
				KUNIT_EXPECT_EQ(test, value, -1);
			}
		}
	}
	KUNIT_EXPECT_EQ(test, hits, 25);
	KUNIT_EXPECT_EQ(test, squares_count(&squares), 25);
}

static void wide_keys_find_struct_values(struct kunit *test)
{
	struct pair pair = { 0, 0 };
	struct span key;

	MUST(span_pack(&key, -4, 0x1fffffff, -0x7fffffffffffffffLL - 1, true, 0x7fffffff));
	KUNIT_EXPECT_TRUE(test, frozen_spans_find(&frozen_spans, &key, &pair));
	KUNIT_EXPECT_TRUE(test, pair.letter == 'b' && pair.number == 2);
	MUST(span_pack(&key, 0, 0, 0, false, 0));
	KUNIT_EXPECT_FALSE(test, frozen_spans_find(&frozen_spans, &key, NULL));
}

static void a_fallback_changes_any_field_of_a_wide_key(struct kunit *test)
{
	static const struct keymix_override overrides[] = {
		KEYMIX_OVERRIDE(span, stamp, 0x7fffffffffffffffLL),
		KEYMIX_OVERRIDE(span, low, 2),
	};
	static const uint8_t steps[] = { 0, 1, 2, 3 };
	static const struct keymix_fallback order = { overrides, steps, ARRAY_SIZE(steps) };
	struct pair pair = { 0, 0 };
	struct span key;

	MUST(span_pack(&key, 3, 0, -5, false, 1));
	KUNIT_EXPECT_EQ(test, frozen_spans_find_first(&frozen_spans, &key, &order, &pair), 1);
	KUNIT_EXPECT_EQ(test, pair.number, 3);
	MUST(span_set_low(&key, 9));
	KUNIT_EXPECT_EQ(test, frozen_spans_find_first(&frozen_spans, &key, &order, &pair), 3);
	KUNIT_EXPECT_EQ(test, pair.letter, '"');
	MUST(span_set_tag(&key, 1));
	KUNIT_EXPECT_EQ(test, frozen_spans_find_first(&frozen_spans, &key, &order, &pair),
			-KEYMIX_ENOENT);
}

static void a_walk_gives_each_entry_once(struct kunit *test)
{
	uint32_t cursor = 0, seen = 0, count = 0;
	struct op key, mask;
	int32_t value;

	for (; squares_next_masked(&squares, &cursor, &key, &mask, &value); count++) {
		int32_t kind = op_get_kind(&key), index = op_get_index(&key);
		int32_t column = index < -1 ? 0 : index > 1 ? 4 : index + 2;

		KUNIT_EXPECT_EQ(test, value, SQUARE(kind, index));
		KUNIT_EXPECT_EQ(test, op_value(&mask), 0x7fffff);
		seen |= (uint32_t)1 << (5 * (kind > 3 ? 4 : kind) + column);
	}
	KUNIT_EXPECT_EQ(test, count, 25);
	KUNIT_EXPECT_EQ(test, seen, 0x1ffffff);
	KUNIT_EXPECT_FALSE(test, squares_next(&squares, &cursor, &key, &value));
}

static void a_walk_takes_wide_keys_and_null(struct kunit *test)
{
	uint32_t cursor = 0, sum = 0, count = 0;
	struct pair pair = { 0, 0 };
	struct span key;

	while (frozen_spans_next(&frozen_spans, &cursor, &key, NULL)) {
		KUNIT_EXPECT_TRUE(test, frozen_spans_find(&frozen_spans, &key, &pair));
		sum += 1U << pair.number;
	}
	KUNIT_EXPECT_EQ(test, sum, 2 + 4 + 8 + 16);
	for (cursor = 0; frozen_spans_next(&frozen_spans, &cursor, NULL, NULL);)
		count++;
	KUNIT_EXPECT_EQ(test, count, 4);
}

#define FROZEN_CASES                                                    \
	KUNIT_CASE(every_entry_is_found_and_nothing_else),              \
		KUNIT_CASE(wide_keys_find_struct_values),               \
		KUNIT_CASE(a_fallback_changes_any_field_of_a_wide_key), \
		KUNIT_CASE(a_walk_gives_each_entry_once),               \
		KUNIT_CASE(a_walk_takes_wide_keys_and_null)
