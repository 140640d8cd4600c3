// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * An interrupt before each store of an update. It looks up every key, walks the map,
 * and tries to write.
 */
#include <string.h>

#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"
#include "accesses.h"

#define CAPACITY 24U
#define CROWD 8U

KEYMIX_CACHE(cached, full32, struct odd);
MODEL_CALLS(cached, full32, full32_number)

static struct {
	union {
		struct keymix_map core;
		struct words words;
		struct spans spans;
		struct longs longs;
		struct cached cached;
		struct keymix_pool pool;
	};
	KEYMIX_MAP_STORAGE(spans, CAPACITY) storage;
} all, unchanged;

/* One type of map, by key number. walk() counts the entries. */
struct subject {
	int32_t (*look)(uint32_t n);
	int32_t (*update)(uint32_t verb, uint32_t n, uint8_t stamp);
	int32_t (*clear)(void);
	uint32_t (*walk)(void);
};

static struct subject subject;
/* The model's keys, the first CROWD of which share a bucket. */
static uint32_t numbers[CAPACITY * 3 / 2];
static struct model before, after;
/* The compiler does not know that its own calls to the sanitizer come back to this file. */
static volatile uint32_t wrong, stores, refused;

static void try_to_write(void)
{
	memcpy(&unchanged, &all, sizeof(all));
	for (uint32_t verb = 0; verb < MODEL_VERBS; verb++)
		wrong += subject.update(verb, numbers[stores % CAPACITY], 9) != -KEYMIX_EBUSY;
	wrong += subject.clear && subject.clear() != -KEYMIX_EBUSY;
	wrong += memcmp(&unchanged, &all, sizeof(all)) != 0;
	refused++;
}

static void look_at_everything(void)
{
	uint32_t present = 0;

	for (uint32_t n = 0; n < ARRAY_SIZE(numbers); n++) {
		int32_t stamp = subject.look(numbers[n]);

		/* Once the new answer has been seen, the old one is wrong. */
		if (stamp == after.stamps[n])
			before.stamps[n] = (uint8_t)stamp;
		wrong += stamp != before.stamps[n];
		present += stamp != 0;
	}
	wrong += subject.walk() != present;
}

static void interrupt(bool is_store)
{
	if (!is_store)
		return;
	stores++;
	if (all.core.state->writing)
		try_to_write();
	look_at_everything();
}

static void interrupt_updates(struct kunit *test, uint64_t state)
{
	after = (struct model){};
	wrong = 0;
	refused = 0;
	for (uint32_t i = 0; i < 300; i++) {
		uint32_t n = random_below(&state, ARRAY_SIZE(numbers));
		uint32_t verb = random_below(&state, MODEL_VERBS);
		uint8_t stamp = subject.clear ? 1 + i % 255 : 1;
		int32_t want = 0, got;

		/* A pool can only insert and remove. */
		if (!subject.clear && verb != MODEL_REMOVE)
			verb = MODEL_INSERT;
		before = after;
		watch(&all, sizeof(all), interrupt);
		if (subject.clear && i == 250) {
			after = (struct model){};
			got = subject.clear();
		} else {
			want = model_update(&after, CAPACITY, verb, n, stamp);
			got = subject.update(verb, numbers[n], stamp);
		}
		watch(NULL, 0, NULL);
		before = after;
		look_at_everything();
		KUNIT_ASSERT_EQ(test, got, want);
	}
	KUNIT_EXPECT_EQ(test, wrong, 0);
	KUNIT_EXPECT_LE(test, 600, refused);
}

static void number_keys(void)
{
	for (uint32_t n = 0; n < ARRAY_SIZE(numbers); n++)
		numbers[n] = n;
}

#define MAP_TEST(test_name, name)                                                        \
	static int32_t look_in_##name(uint32_t n)                                        \
	{                                                                                \
		return name##_look(&all.name, n);                                        \
	}                                                                                \
	static int32_t update_##name(uint32_t verb, uint32_t n, uint8_t stamp)           \
	{                                                                                \
		return name##_update(&all.name, verb, n, stamp);                         \
	}                                                                                \
	static int32_t clear_##name(void)                                                \
	{                                                                                \
		return name##_clear(&all.name);                                          \
	}                                                                                \
	static uint32_t walk_##name(void)                                                \
	{                                                                                \
		uint32_t count = 0;                                                      \
		for (uint32_t cursor = 0; name##_next(&all.name, &cursor, NULL, NULL);)  \
			count++;                                                         \
		return count;                                                            \
	}                                                                                \
	static void test_name(struct kunit *test)                                        \
	{                                                                                \
		subject = (struct subject){ look_in_##name, update_##name, clear_##name, \
					    walk_##name };                               \
		for (uint64_t seed = 0; seed < 2; seed++) {                              \
			KUNIT_ASSERT_EQ(test,                                            \
					name##_init(&all.name, &all.storage,             \
						    name##_bytes(CAPACITY), seed),       \
					0);                                              \
			number_keys();                                                   \
			name##_crowd(&all.name, numbers + 1, CROWD - 1);                 \
			interrupt_updates(test, seed);                                   \
		}                                                                        \
	}

MAP_TEST(word_values_are_old_or_new_after_each_store, words)
MAP_TEST(wide_entries_are_old_or_new_after_each_store, spans)
MAP_TEST(all_64_bit_keys_are_old_or_new_after_each_store, longs)
MAP_TEST(cached_entries_are_old_or_new_after_each_store, cached)

static uint32_t newest;

/* Keys up to newest have been put, each with the stamp 1. */
static void interrupt_put(bool is_store)
{
	struct odd value = {};
	uint32_t present = 0;
	struct full32 key;

	for (uint32_t n = 0; n <= newest; n++) {
		int32_t stamp = cached_look(&all.cached, n);

		wrong += stamp != 0 && stamp != 1;
		present += stamp;
	}
	wrong += present != 3 && present != 4;
	full32_number(&key, 99);
	if (all.core.state->writing)
		refused += cached_put(&all.cached, &key, &value, NULL, NULL) == -KEYMIX_EBUSY;
}

/* Finding every key at each access leaves the put no unused entry to pick. */
static void a_put_evicts_one_key_whatever_an_interrupt_finds(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, cached_init(&all.cached, &all.storage, cached_bytes(4), 1), 0);
	wrong = 0;
	refused = 0;
	for (newest = 0; newest < 40; newest++) {
		struct full32 key;
		struct odd value;

		full32_number(&key, newest);
		model_value(&value, sizeof(value), newest, 1);
		watch(&all, sizeof(all), newest < 4 ? NULL : interrupt_put);
		KUNIT_EXPECT_EQ(test, cached_put(&all.cached, &key, &value, NULL, NULL),
				newest >= 4);
		watch(NULL, 0, NULL);
		KUNIT_EXPECT_EQ(test, cached_look(&all.cached, newest), 1);
	}
	KUNIT_EXPECT_EQ(test, wrong, 0);
	KUNIT_EXPECT_LE(test, 600, refused);
}

static struct keymix_place place_number(uint32_t n)
{
	return (struct keymix_place){ KEYMIX_GPU + n % 2 * KEYMIX_USER_KIND, n / 2 };
}

static int32_t look_in_pool(uint32_t n)
{
	struct keymix_place place = place_number(n);
	void *context = keymix_pool_find(&all.pool, &place);

	return !context ? 0 : context == &numbers[n] ? 1 : WRONG_VALUE;
}

static int32_t update_pool(uint32_t verb, uint32_t n, uint8_t stamp)
{
	struct keymix_place place = place_number(n);

	return verb == MODEL_REMOVE ? keymix_pool_remove(&all.pool, &place) :
				      keymix_pool_insert(&all.pool, &place, &numbers[n]);
}

static uint32_t walk_pool(void)
{
	struct keymix_place place;
	uint32_t count = 0;

	for (uint32_t cursor = 0; keymix_pool_next(&all.pool, 0, &cursor, &place);)
		count++;
	return count;
}

static void places_are_old_or_new_after_each_store(struct kunit *test)
{
	subject = (struct subject){ look_in_pool, update_pool, NULL, walk_pool };
	number_keys();
	KUNIT_ASSERT_EQ(
		test, keymix_pool_init(&all.pool, &all.storage, keymix_pool_bytes(CAPACITY), 1), 0);
	interrupt_updates(test, 1);
}

SUITE(stores, KUNIT_CASE(word_values_are_old_or_new_after_each_store),
      KUNIT_CASE(wide_entries_are_old_or_new_after_each_store),
      KUNIT_CASE(all_64_bit_keys_are_old_or_new_after_each_store),
      KUNIT_CASE(cached_entries_are_old_or_new_after_each_store),
      KUNIT_CASE(a_put_evicts_one_key_whatever_an_interrupt_finds),
      KUNIT_CASE(places_are_old_or_new_after_each_store));
