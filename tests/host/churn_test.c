// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Maps at their full capacity never refuse a key. CHURN is the number of inserts. */
#include <stdlib.h>

#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"

KEYMIX_KEY(one, (uint64_t, a, 64));
KEYMIX_KEY(three, (uint64_t, a, 64), (uint64_t, b, 64), (uint32_t, c, 32));
KEYMIX_MAP(narrow, one, uint64_t);
KEYMIX_MAP(wide, three, uint64_t);

#define PATTERNS 10U

/* Key @n of a regular set. Each pattern keeps numbers below 2^26 apart. */
static uint64_t pattern(uint32_t sort, uint64_t n)
{
	static const uint64_t strides[] = { 1, 4096, 65535, 1ULL << 32, 0x100000001, 1ULL << 38 };

	switch (sort) {
	case 6:
		return n % 8 << 56 | n / 8;
	case 7:
		return n % 64 | n / 64 % 64 << 20 | n / 4096 << 40;
	case 8:
		return __builtin_bswap64(n ^ n >> 1);
	case 9:
		return keymix_splitmix(&n);
	default:
		return n * strides[sort];
	}
}

static void make_one(struct one *key, uint32_t sort, uint64_t n)
{
	MUST(one_pack(key, pattern(sort, n)));
}

static void make_three(struct three *key, uint32_t sort, uint64_t n)
{
	MUST(three_pack(key, n % 2, pattern(sort, n / 4), n / 2 % 2));
}

/* Fill a map, then replace the oldest key again and again. */
#define CHURN_CALL(name, key_name)                                                              \
	static void churn_##name(struct kunit *test, uint32_t capacity, uint64_t inserts,       \
				 uint64_t seed)                                                 \
	{                                                                                       \
		void *storage = malloc(name##_bytes(capacity));                                 \
		struct key_name key;                                                            \
		struct name map;                                                                \
		uint64_t value;                                                                 \
		KUNIT_ASSERT_EQ(test, name##_init(&map, storage, name##_bytes(capacity), seed), \
				0);                                                             \
		KUNIT_ASSERT_EQ(test, name##_capacity(&map), capacity);                         \
		for (uint64_t n = 0; n < inserts; n++) {                                        \
			if (n >= capacity) {                                                    \
				make_##key_name(&key, seed % PATTERNS, n - capacity);           \
				KUNIT_ASSERT_TRUE(test, name##_find(&map, &key, &value) &&      \
								value == n - capacity &&        \
								!name##_remove(&map, &key));    \
			}                                                                       \
			make_##key_name(&key, seed % PATTERNS, n);                              \
			KUNIT_ASSERT_EQ(test, name##_insert(&map, &key, &n), 0);                \
		}                                                                               \
		free(storage);                                                                  \
	}

CHURN_CALL(narrow, one)
CHURN_CALL(wide, three)

static void no_insert_is_refused_under_churn(struct kunit *test)
{
	static const uint32_t capacities[] = { 1,   2,	  3,	5,    8,     15,   16,
					       33,  48,	  63,	64,   103,   104,  157,
					       158, 1000, 4096, 9999, 40329, 40330 };
	uint64_t seed = 0;

	for (uint64_t done = 0; done < CHURN;) {
		for (uint32_t i = 0; i < ARRAY_SIZE(capacities); i++, seed++) {
			uint64_t inserts = 5000 + 2 * capacities[i];

			/* The seed picks the pattern, and must not keep step with the size. */
			(seed / 7 % 8 ? churn_narrow : churn_wide)(test, capacities[i], inserts,
								   seed + seed / 20);
			done += inserts;
		}
	}
}

static void ten_million_keys_fit_in_48_bytes_each(struct kunit *test)
{
	churn_narrow(test, 10000000, 10500000, 1);
	for (uint32_t n = 64; n <= 10000000; n += 1 + n / 1000)
		KUNIT_EXPECT_LE(test, narrow_bytes(n), 48ULL * n);
}

KEYMIX_KEY(half, (uint16_t, all, 16));
KEYMIX_MAP(halves, half, struct odd);

static void half_number(struct half *key, uint32_t n)
{
	MUST(half_pack(key, (uint16_t)n));
}

MODEL_CALLS(halves, half, half_number)

/* Churn never meets such a bucket. refusal.py gives a set in it a chance of 0.0072. */
static void a_bucket_of_14_is_refused_no_more_often_than_calculated(struct kunit *test)
{
	static KEYMIX_MAP_STORAGE(halves, 64) storage;
	uint32_t crowd[14], refused = 0;
	struct halves map;

	for (uint64_t seed = 0; seed < 10000; seed++) {
		KUNIT_ASSERT_EQ(test, halves_init(&map, &storage, sizeof(storage), seed), 0);
		halves_crowd(&map, crowd, ARRAY_SIZE(crowd));
		for (uint32_t n = 1; halves_count(&map) < 64 - ARRAY_SIZE(crowd); n++)
			if (halves_bucket(&map, n) != halves_bucket(&map, 0))
				KUNIT_ASSERT_EQ(test, halves_update(&map, MODEL_INSERT, n, 1), 0);
		for (uint32_t i = 0; i < ARRAY_SIZE(crowd); i++)
			halves_update(&map, MODEL_INSERT, crowd[i], 1);
		if (halves_count(&map) == 64)
			refused += halves_update(&map, MODEL_SET, crowd[0], 2) != 0;
	}
	/* 72 and three deviations. None at all would mean that no set was tried. */
	KUNIT_EXPECT_TRUE(test, refused && refused <= 97);
}

SUITE(churn, KUNIT_CASE(a_bucket_of_14_is_refused_no_more_often_than_calculated),
      KUNIT_CASE(no_insert_is_refused_under_churn),
      KUNIT_CASE(ten_million_keys_fit_in_48_bytes_each));
