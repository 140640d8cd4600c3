// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An interrupt between each two stores of an update, which looks up every key. */
#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"
#include "accesses.h"

#define CAPACITY 24U
#define CROWD 8U

static union {
	KEYMIX_MAP_STORAGE(spans, CAPACITY) spans;
	KEYMIX_MAP_STORAGE(ints, CAPACITY) ints;
	KEYMIX_MAP_STORAGE(longs, CAPACITY) longs;
	KEYMIX_POOL_STORAGE(CAPACITY) pool;
} storage;

static struct words words_map;
static struct spans spans_map;
static struct ints ints_map;
static struct longs longs_map;
static struct keymix_pool pool;

static int32_t (*look)(uint32_t n);
static int32_t (*update)(uint32_t verb, uint32_t n, uint8_t stamp);

/* The model's keys, the first of which share a bucket so that others must make way. */
static uint32_t numbers[CAPACITY * 3 / 2];
static struct model before, after;
static uint32_t wrong, stores;

static void interrupt(bool is_store)
{
	stores += is_store;
	for (uint32_t n = 0; is_store && n < ARRAY_SIZE(numbers); n++) {
		int32_t stamp = look(numbers[n]);

		/* Once the new answer has been seen, the old one is wrong. */
		if (stamp == after.stamps[n])
			before.stamps[n] = (uint8_t)stamp;
		wrong += stamp != before.stamps[n];
	}
}

static void interrupt_updates(struct kunit *test, uint64_t state, void (*clear)(void))
{
	after = (struct model){};
	wrong = 0;
	stores = 0;
	for (uint32_t i = 0; i < 600; i++) {
		uint32_t n = random_below(&state, ARRAY_SIZE(numbers));
		uint32_t verb = random_below(&state, MODEL_VERBS);
		uint8_t stamp = clear ? 1 + i % 255 : 1;
		int32_t want = 0, got = 0;

		if (!clear && verb == MODEL_SET)
			verb = MODEL_INSERT;
		before = after;
		watch(&storage, sizeof(storage), interrupt);
		if (clear && i % 300 == 299) {
			after = (struct model){};
			clear();
		} else {
			want = model_update(&after, CAPACITY, verb, n, stamp);
			got = update(verb, numbers[n], stamp);
		}
		watch(NULL, 0, NULL);
		before = after;
		interrupt(true);
		KUNIT_ASSERT_EQ(test, got, want);
	}
	KUNIT_EXPECT_EQ(test, wrong, 0);
	KUNIT_EXPECT_LE(test, 900, stores);
}

static void number_keys(void)
{
	for (uint32_t n = 0; n < ARRAY_SIZE(numbers); n++)
		numbers[n] = n;
}

#define MAP_TEST(test_name, name)                                                                 \
	static int32_t look_in_##name(uint32_t n)                                                 \
	{                                                                                         \
		return name##_look(&name##_map, n);                                               \
	}                                                                                         \
	static int32_t update_##name(uint32_t verb, uint32_t n, uint8_t stamp)                    \
	{                                                                                         \
		return name##_update(&name##_map, verb, n, stamp);                                \
	}                                                                                         \
	static void clear_##name(void)                                                            \
	{                                                                                         \
		name##_clear(&name##_map);                                                        \
	}                                                                                         \
	static void test_name(struct kunit *test)                                                 \
	{                                                                                         \
		look = look_in_##name;                                                            \
		update = update_##name;                                                           \
		for (uint64_t seed = 0; seed < 4; seed++) {                                       \
			KUNIT_ASSERT_EQ(                                                          \
				test,                                                             \
				name##_init(&name##_map, &storage, name##_bytes(CAPACITY), seed), \
				0);                                                               \
			number_keys();                                                            \
			name##_crowd(&name##_map, numbers + 1, CROWD - 1);                        \
			interrupt_updates(test, seed, clear_##name);                              \
		}                                                                                 \
	}

MAP_TEST(word_values_are_old_or_new_after_each_store, words)
MAP_TEST(wide_entries_are_old_or_new_after_each_store, spans)
MAP_TEST(all_32_bit_keys_are_old_or_new_after_each_store, ints)
MAP_TEST(all_64_bit_keys_are_old_or_new_after_each_store, longs)

static struct keymix_place place_number(uint32_t n)
{
	return (struct keymix_place){ KEYMIX_GPU + n % 2 * KEYMIX_USER_KIND, n / 2 };
}

static int32_t look_in_pool(uint32_t n)
{
	struct keymix_place place = place_number(n);
	void *context = keymix_pool_find(&pool, &place);

	return !context ? 0 : context == &numbers[n] ? 1 : -1;
}

static int32_t update_pool(uint32_t verb, uint32_t n, uint8_t stamp)
{
	struct keymix_place place = place_number(n);

	return verb == MODEL_REMOVE ? keymix_pool_remove(&pool, &place) :
				      keymix_pool_insert(&pool, &place, &numbers[n]);
}

static void places_are_old_or_new_after_each_store(struct kunit *test)
{
	look = look_in_pool;
	update = update_pool;
	number_keys();
	KUNIT_ASSERT_EQ(test, keymix_pool_init(&pool, &storage, keymix_pool_bytes(CAPACITY), 1), 0);
	interrupt_updates(test, 1, NULL);
}

SUITE(stores, KUNIT_CASE(word_values_are_old_or_new_after_each_store),
      KUNIT_CASE(wide_entries_are_old_or_new_after_each_store),
      KUNIT_CASE(all_32_bit_keys_are_old_or_new_after_each_store),
      KUNIT_CASE(all_64_bit_keys_are_old_or_new_after_each_store),
      KUNIT_CASE(places_are_old_or_new_after_each_store));
