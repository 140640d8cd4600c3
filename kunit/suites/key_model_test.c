// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The largest key, 32 fields of 512 bits, against a model that moves one bit at a time. */
#include "suite.h"

/* clang-format off */
#define FIELDS(U, S)                                                                          \
	U(0, 1) S(1, 1) U(2, 64) S(3, 64) U(4, 7) S(5, 33) U(6, 32) S(7, 2) U(8, 63) S(9, 31) \
	U(10, 8) S(11, 9) U(12, 16) S(13, 17) U(14, 3) S(15, 5) U(16, 11) S(17, 13) U(18, 4)  \
	S(19, 6) U(20, 10) S(21, 12) U(22, 14) S(23, 15) U(24, 2) S(25, 3) U(26, 5) S(27, 8)  \
	U(28, 1) S(29, 7) U(30, 24) S(31, 21)

#define UNSIGNED(n, width) , (uint64_t, f##n, width)
#define SIGNED(n, width) , (int64_t, f##n, width)
#define DECLARE(...) KEYMIX_KEY(__VA_ARGS__)
DECLARE(big FIELDS(UNSIGNED, SIGNED));

#define WIDTH(n, width) width,
#define ARGUMENT(n, width) , values[n]
#define SIGNED_ARGUMENT(n, width) , (int64_t)values[n]
#define SIGNED_SET(n, width) case n: return big_set_f##n(key, (int64_t)value);
#define GET(n, width) case n: return big_get_f##n(key);
#define SET(n, width) case n: return big_set_f##n(key, value);
/* clang-format on */

static const uint8_t widths[] = { FIELDS(WIDTH, WIDTH) };

static bool is_signed(uint32_t field)
{
	return field % 2;
}

static int32_t pack(struct big *key, const uint64_t *values)
{
	return big_pack(key FIELDS(ARGUMENT, SIGNED_ARGUMENT));
}

static uint64_t get(const struct big *key, uint32_t field)
{
	switch (field) {
		FIELDS(GET, GET)
	}
	return 0;
}

static int32_t set(struct big *key, uint32_t field, uint64_t value)
{
	switch (field) {
		FIELDS(SET, SIGNED_SET)
	}
	return -KEYMIX_EINVAL;
}

static uint64_t lowest(uint32_t field)
{
	return is_signed(field) ? ~0ULL << (widths[field] - 1) : 0;
}

static uint64_t highest(uint32_t field)
{
	return lowest(field) + (~0ULL >> (64 - widths[field]));
}

/* Often at an end of the field's range. */
static uint64_t random_value(uint64_t *state, uint32_t field)
{
	uint32_t sort = random_below(state, 4);

	if (sort < 2)
		return sort ? highest(field) : lowest(field);
	return lowest(field) + (keymix_splitmix(state) >> (64 - widths[field]));
}

static void random_key(struct kunit *test, uint64_t *state, struct big *key, uint64_t *values)
{
	for (uint32_t i = 0; i < 32; i++)
		values[i] = random_value(state, i);
	KUNIT_ASSERT_EQ(test, pack(key, values), 0);
}

static bool matches(const struct big *key, const uint64_t *values)
{
	uint8_t bytes[KEYMIX_KEY_BYTES(big)];
	uint32_t at = 0;
	struct big back;

	if (big_to_bytes(key, bytes, sizeof(bytes)) || big_from_bytes(&back, bytes, sizeof(bytes)))
		return false;
	for (uint32_t i = 0; i < 32; i++) {
		if (get(key, i) != values[i])
			return false;
		for (uint32_t bit = widths[i]; bit--; at++)
			if ((bytes[at / 8] >> (7 - at % 8) & 1) != (values[i] >> bit & 1))
				return false;
	}
	return at == 512 && big_equal(key, &back);
}

static void pack_get_set_and_bytes_agree_with_the_model(struct kunit *test)
{
	uint64_t state = 1, values[32];
	struct big key;

	for (uint32_t round = 0; round < ROUNDS(200); round++) {
		uint32_t field = round % 32;

		random_key(test, &state, &key, values);
		KUNIT_EXPECT_TRUE(test, matches(&key, values));
		values[field] = random_value(&state, field);
		KUNIT_EXPECT_EQ(test, set(&key, field, values[field]), 0);
		KUNIT_EXPECT_TRUE(test, matches(&key, values));
	}
}

static void one_past_either_end_of_a_field_is_refused(struct kunit *test)
{
	uint64_t state = 2, values[32];
	struct big key;

	random_key(test, &state, &key, values);
	for (uint32_t i = 0; i < 64; i++) {
		uint32_t field = i / 2;
		uint64_t good = values[field];

		if (widths[field] == 64)
			continue;
		values[field] = i % 2 ? highest(field) + 1 : lowest(field) - 1;
		KUNIT_EXPECT_EQ(test, pack(&key, values), -KEYMIX_ERANGE);
		KUNIT_EXPECT_EQ(test, set(&key, field, values[field]), -KEYMIX_ERANGE);
		values[field] = good;
	}
	KUNIT_EXPECT_TRUE(test, matches(&key, values));
}

static void keys_are_ordered_by_the_first_field_that_differs(struct kunit *test)
{
	uint64_t state = 3, values[32];
	struct big a, b;

	for (uint32_t round = 0; round < ROUNDS(640); round++) {
		int32_t order = 0;

		random_key(test, &state, &a, values);
		for (uint32_t i = round % 33; i < 32; i++) {
			uint64_t was = values[i] - lowest(i);

			values[i] = random_value(&state, i);
			if (!order && was != values[i] - lowest(i))
				order = was < values[i] - lowest(i) ? -1 : 1;
		}
		KUNIT_ASSERT_EQ(test, pack(&b, values), 0);
		KUNIT_EXPECT_EQ(test, big_compare(&a, &b), order);
		KUNIT_EXPECT_EQ(test, big_equal(&a, &b), !order);
	}
}

SUITE(key_model, KUNIT_CASE(pack_get_set_and_bytes_agree_with_the_model),
      KUNIT_CASE(one_past_either_end_of_a_field_is_refused),
      KUNIT_CASE(keys_are_ordered_by_the_first_field_that_differs));
