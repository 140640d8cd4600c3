// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The work of each operation, counted in accesses to the map's storage and not timed. */
#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"
#include "accesses.h"

#define CAPACITY 1000U

static KEYMIX_MAP_STORAGE(words, CAPACITY) storage, other_storage;
static struct words map;
/* The compiler does not know that its own calls to the sanitizer come back to this file. */
static volatile uint64_t accesses;

static void count(bool is_store)
{
	accesses++;
}

static void fill(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, words_init(&map, &storage, sizeof(storage), 1), 0);
	accesses = 0;
	watch(&storage, sizeof(storage), count);
	for (uint32_t n = 0; n < CAPACITY; n++)
		KUNIT_ASSERT_EQ(test, words_update(&map, MODEL_INSERT, n, 1), 0);
}

/* The word, the tag, the key unless it is the tag, the value and the word again. */
#define HIT_LOADS (KEYMIX_NATIVE_BITS == 64 ? 4 : 5)

static void expect_one_probe(struct kunit *test, uint32_t first)
{
	for (uint32_t n = first; n < first + 2 * CAPACITY; n++) {
		accesses = 0;
		KUNIT_EXPECT_EQ(test, words_look(&map, n), n < first + CAPACITY);
		KUNIT_EXPECT_TRUE(test, accesses >= 3 && accesses <= HIT_LOADS);
	}
}

static void ten_million_replacements_leave_the_costs_as_they_were(struct kunit *test)
{
	uint64_t first_cost = 0;
	uint32_t n = 0;

	fill(test);
	expect_one_probe(test, 0);
	for (uint32_t period = 0; period < 100; period++) {
		accesses = 0;
		watch(&storage, sizeof(storage), period % 99 ? NULL : count);
		for (uint32_t end = n + 100000; n < end; n++) {
			KUNIT_ASSERT_EQ(test, words_update(&map, MODEL_REMOVE, n, 0), 0);
			KUNIT_ASSERT_EQ(test, words_update(&map, MODEL_INSERT, n + CAPACITY, 1), 0);
		}
		if (!period)
			first_cost = accesses;
	}
	KUNIT_EXPECT_LE(test, 1, accesses);
	KUNIT_EXPECT_LE(test, accesses, first_cost + first_cost / 10);
	expect_one_probe(test, n);
}

static void filling_in_another_maps_order_costs_no_more(struct kunit *test)
{
	struct words other;
	uint64_t plain_cost;

	fill(test);
	plain_cost = accesses;
	KUNIT_ASSERT_EQ(test, words_init(&other, &other_storage, sizeof(other_storage), 1), 0);
	accesses = 0;
	watch(&other_storage, sizeof(other_storage), count);
	KUNIT_EXPECT_EQ(test, words_copy(&other, &map), 0);
	KUNIT_EXPECT_LE(test, accesses, plain_cost + plain_cost / 4);
}

static uint32_t elsewhere;

/* Removing a key changes its own bucket and no other. */
static void remove_a_key_elsewhere(bool is_store)
{
	do
		elsewhere++;
	while (words_bucket(&map, elsewhere) == words_bucket(&map, 0));
	accesses += !words_update(&map, MODEL_REMOVE, elsewhere, 0);
}

static void changes_to_other_buckets_cause_no_retry(struct kunit *test)
{
	fill(test);
	accesses = 0;
	watch(&storage, sizeof(storage), remove_a_key_elsewhere);
	KUNIT_EXPECT_EQ(test, words_look(&map, 0), 1);
	KUNIT_EXPECT_EQ(test, accesses, HIT_LOADS);
	watch(NULL, 0, NULL);
}

/* Only someone who knows the seed can do this. */
static void a_hopeless_bucket_is_refused_within_the_bound(struct kunit *test)
{
	uint32_t crowd[100], taken = 0;

	KUNIT_ASSERT_EQ(test, words_init(&map, &storage, words_bytes(100), 1), 0);
	words_crowd(&map, crowd, ARRAY_SIZE(crowd));
	watch(&storage, sizeof(storage), count);
	do
		accesses = 0;
	while (!words_update(&map, MODEL_INSERT, crowd[taken], 1) && ++taken < 99);
	KUNIT_EXPECT_TRUE(test, taken > 16 && taken < 99);
	KUNIT_EXPECT_LE(test, accesses, 12 * KEYMIX_MAP_MAX_PROBES);
	KUNIT_EXPECT_EQ(test, words_count(&map), taken);
	for (uint32_t i = 0; i < ARRAY_SIZE(crowd); i++)
		KUNIT_EXPECT_EQ(test, words_look(&map, crowd[i]), i < taken);
}

SUITE(cost, KUNIT_CASE(ten_million_replacements_leave_the_costs_as_they_were),
      KUNIT_CASE(filling_in_another_maps_order_costs_no_more),
      KUNIT_CASE(changes_to_other_buckets_cause_no_retry),
      KUNIT_CASE(a_hopeless_bucket_is_refused_within_the_bound));
