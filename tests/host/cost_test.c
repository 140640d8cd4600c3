// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The work of each operation, counted in accesses to the map's storage and not timed. */
#include <stdio.h>

#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"
#include "accesses.h"

#define CAPACITY 4000U

static KEYMIX_MAP_STORAGE(words, CAPACITY) storage;
static struct words map;
/* The compiler does not know that its own calls to the sanitizer come back to this file. */
static volatile uint32_t accesses;

static void count(bool is_store)
{
	accesses++;
}

static void fill(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, words_init(&map, &storage, sizeof(storage), 1), 0);
	for (uint32_t n = 0; n < CAPACITY; n++)
		KUNIT_ASSERT_EQ(test, words_update(&map, MODEL_INSERT, n, 1), 0);
}

/* The accesses of lookups of @keys keys from @first on, which must all give @stamp. */
static uint32_t cost_of_lookups(struct kunit *test, uint32_t first, uint32_t keys, int32_t stamp)
{
	accesses = 0;
	watch(&storage, sizeof(storage), count);
	for (uint32_t n = first; n < first + keys; n++)
		KUNIT_EXPECT_EQ(test, words_look(&map, n), stamp);
	watch(NULL, 0, NULL);
	return accesses;
}

/* Half of the keys stay for good, as filter bits could gather in the links to those. */
static void churn_leaves_the_cost_of_lookups_as_it_was(struct kunit *test)
{
	uint32_t half = CAPACITY / 2, absent = 500000, n = half, hits[2], misses[2];

	fill(test);
	for (uint32_t i = 0; i < 2; i++) {
		hits[i] = cost_of_lookups(test, 0, half, 1) + cost_of_lookups(test, n, half, 1);
		misses[i] = cost_of_lookups(test, absent, 5 * CAPACITY, 0);
		printf("# accesses after %u replacements: %.2f for a hit, %.2f for a miss\n",
		       n - half, hits[i] / (double)CAPACITY, misses[i] / (5.0 * CAPACITY));
		for (; n < absent - half; n++)
			KUNIT_ASSERT_TRUE(test,
					  !words_update(&map, MODEL_REMOVE, n, 0) &&
						  !words_update(&map, MODEL_INSERT, n + half, 1));
	}
	KUNIT_EXPECT_LE(test, hits[1], hits[0] + hits[0] / 20);
	KUNIT_EXPECT_LE(test, misses[1], misses[0] + misses[0] / 20);
}

static uint32_t elsewhere;

static void remove_a_key_elsewhere(bool is_store)
{
	do
		elsewhere++;
	while (words_bucket(&map, elsewhere).version == words_bucket(&map, 0).version);
	accesses += !words_update(&map, MODEL_REMOVE, elsewhere, 0);
}

static void removals_in_other_stripes_cause_no_retry(struct kunit *test)
{
	uint32_t undisturbed;

	fill(test);
	undisturbed = cost_of_lookups(test, 0, 1, 1);
	accesses = 0;
	watch(&storage, sizeof(storage), remove_a_key_elsewhere);
	KUNIT_EXPECT_EQ(test, words_look(&map, 0), 1);
	watch(NULL, 0, NULL);
	KUNIT_EXPECT_EQ(test, accesses, undisturbed);
}

/* A key and a link for each entry; the version twice, the bucket and the value. */
static void the_longest_chain_costs_16_entries(struct kunit *test)
{
	uint32_t crowd[KEYMIX_MAP_MAX_CHAIN + 1];

	KUNIT_ASSERT_EQ(test, words_init(&map, &storage, words_bytes(20), 1), 0);
	words_crowd(&map, crowd, ARRAY_SIZE(crowd));
	for (uint32_t i = 0; i < KEYMIX_MAP_MAX_CHAIN; i++)
		KUNIT_ASSERT_EQ(test, words_update(&map, MODEL_INSERT, crowd[i], 1), 0);
	for (uint32_t i = 0; i < ARRAY_SIZE(crowd); i++)
		KUNIT_EXPECT_LE(test, cost_of_lookups(test, crowd[i], 1, i < KEYMIX_MAP_MAX_CHAIN),
				2 * KEYMIX_MAP_MAX_CHAIN + 4);
}

SUITE(cost, KUNIT_CASE(churn_leaves_the_cost_of_lookups_as_it_was),
      KUNIT_CASE(removals_in_other_stripes_cause_no_retry),
      KUNIT_CASE(the_longest_chain_costs_16_entries));
