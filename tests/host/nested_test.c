// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* One interrupt, at each access in turn, of the calls that read a map on the writer's behalf. */
#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"
#include "accesses.h"

static struct {
	struct spans from, to;
	struct keymix_pool pool;
	KEYMIX_MAP_STORAGE(spans, 8) from_storage, to_storage;
	KEYMIX_POOL_STORAGE(8) pool_storage;
} all;

/* Keys that share a bucket. */
static uint32_t numbers[3];

/* The compiler does not know that its own calls to the sanitizer come back to this file. */
static void (*volatile handler)(void);
static volatile uint32_t accesses_left, fired, cursor, seen;

static void count_access(bool is_store)
{
	if (!accesses_left--) {
		handler();
		fired = true;
	}
}

/* The first two keys are in the map, the second ahead of the first in their chain. */
static void arm(uint32_t access, void (*interrupt)(void))
{
	MUST(spans_init(&all.from, &all.from_storage, sizeof(all.from_storage), 1));
	MUST(spans_init(&all.to, &all.to_storage, sizeof(all.to_storage), 2));
	spans_crowd(&all.from, numbers + 1, 2);
	MUST(spans_update(&all.from, MODEL_INSERT, numbers[0], 1));
	MUST(spans_update(&all.from, MODEL_INSERT, numbers[1], 1));
	handler = interrupt;
	accesses_left = access;
	fired = false;
	watch(&all, sizeof(all), count_access);
}

/* After the first round, the loop goes on for as long as the call had that many accesses. */
#define AT_EACH_ACCESS(access) for (uint32_t access = 0; !access || fired; access++)

static void remove_second(void)
{
	MUST(spans_update(&all.from, MODEL_REMOVE, numbers[1], 0));
}

static void at_finds_a_key_whose_neighbour_an_interrupt_removes(struct kunit *test)
{
	struct span key;

	span_number(&key, numbers[0]);
	AT_EACH_ACCESS(access) {
		void *value;

		arm(access, remove_second);
		value = spans_at(&all.from, &key);
		watch(NULL, 0, NULL);
		KUNIT_ASSERT_TRUE(test, value && value == spans_at(&all.from, &key));
	}
}

static void set_first(void)
{
	MUST(spans_update(&all.from, MODEL_SET, numbers[0], 2));
}

static void move_first_to_a_later_entry(void)
{
	MUST(spans_update(&all.from, MODEL_REMOVE, numbers[0], 0));
	MUST(spans_update(&all.from, MODEL_INSERT, numbers[2], 1));
	MUST(spans_update(&all.from, MODEL_INSERT, numbers[0], 2));
}

static void copy_under(struct kunit *test, void (*interrupt)(void))
{
	AT_EACH_ACCESS(access) {
		int32_t stamp;

		arm(access, interrupt);
		KUNIT_ASSERT_EQ(test, spans_copy(&all.to, &all.from), 0);
		watch(NULL, 0, NULL);
		stamp = spans_look(&all.to, numbers[0]);
		KUNIT_ASSERT_TRUE(test, stamp == 1 || stamp == 2);
		MUST(spans_update(&all.to, MODEL_REMOVE, numbers[0], 0));
		KUNIT_ASSERT_EQ(test, spans_look(&all.to, numbers[0]), 0);
	}
}

static void a_copy_tears_no_value(struct kunit *test)
{
	copy_under(test, set_first);
}

static void a_copy_has_no_key_twice(struct kunit *test)
{
	copy_under(test, move_first_to_a_later_entry);
}

static struct keymix_place gpu = { KEYMIX_GPU, 0 }, net = { KEYMIX_NET, 1 };

/* Returns whether the walk goes on. */
static bool step_walk(void)
{
	struct keymix_place place;
	uint32_t at = cursor;
	void *context = keymix_pool_next(&all.pool, 0, &at, &place);

	cursor = at;
	seen += context == &gpu;
	return context;
}

static void start_walk_if_found(void)
{
	if (keymix_pool_find(&all.pool, &gpu))
		step_walk();
}

static void a_walk_gives_a_place_that_was_found_before_it_began(struct kunit *test)
{
	AT_EACH_ACCESS(access) {
		MUST(keymix_pool_init(&all.pool, &all.pool_storage, sizeof(all.pool_storage), 1));
		MUST(keymix_pool_insert(&all.pool, &net, &net));
		cursor = 0;
		seen = 0;
		arm(access, start_walk_if_found);
		KUNIT_ASSERT_EQ(test, keymix_pool_insert(&all.pool, &gpu, &gpu), 0);
		watch(NULL, 0, NULL);
		while (step_walk())
			;
		KUNIT_ASSERT_EQ(test, seen, 1);
	}
}

SUITE(nested, KUNIT_CASE(at_finds_a_key_whose_neighbour_an_interrupt_removes),
      KUNIT_CASE(a_copy_tears_no_value), KUNIT_CASE(a_copy_has_no_key_twice),
      KUNIT_CASE(a_walk_gives_a_place_that_was_found_before_it_began));
