// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A reader and a writer that a seeded scheduler switches between at any access,
 * in a map so small that entries are reused under the reader all the time.
 */
#include <ucontext.h>

#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"
#include "accesses.h"

#define KEYS 5U
/* This key is set but never removed. */
#define STAYING 2U

struct pair {
	uint64_t words[2];
};

KEYMIX_MAP(pairs, span, struct pair);
MODEL_CALLS(pairs, span, span_number)

static KEYMIX_MAP_STORAGE(pairs, KEYS) storage;
static struct pairs wide_map;
static struct words word_map;
static bool wide;
static struct model model;
static uint64_t state;
/* All but the last share a bucket. */
static uint32_t numbers[KEYS] = { [KEYS - 1] = 1 };

static ucontext_t reader, writer;
static volatile bool writing;
static volatile uint32_t turn_left, switches;

/*
 * The stamps that each key has had since the current lookup began, and the model before an
 * update.
 */
static bool allowed[KEYS][256];
static struct model before;

static void maybe_switch(bool is_store)
{
	if (turn_left--)
		return;
	switches++;
	writing = !writing;
	turn_left = random_below(&state, writing ? 100 : 16);
	/* The other side resumes in this hook too, or at its start. */
	if (writing)
		swapcontext(&reader, &writer);
	else
		swapcontext(&writer, &reader);
}

static void update(uint32_t verb, uint32_t n, uint8_t stamp)
{
	model_update(&model, KEYS, verb, n, stamp);
	allowed[n][model.stamps[n]] = true;
	if (wide)
		pairs_update(&wide_map, verb, numbers[n], stamp);
	else
		words_update(&word_map, verb, numbers[n], stamp);
	keymix_compiler_fence();
	before = model;
}

static void write_forever(void)
{
	watch(&storage, sizeof(storage), maybe_switch);
	for (uint32_t i = 0;; i++) {
		uint32_t n = random_below(&state, KEYS);

		update(n == STAYING ? MODEL_SET : random_below(&state, MODEL_VERBS), n,
		       1 + i % 255);
	}
}

static void start(struct kunit *test, bool wide_values)
{
	static char stack[65536];

	wide = wide_values;
	model_clear(&model);
	if (wide) {
		KUNIT_ASSERT_EQ(test, pairs_init(&wide_map, &storage, sizeof(storage), 3), 0);
		pairs_crowd(&wide_map, numbers + 1, KEYS - 2);
	} else {
		KUNIT_ASSERT_EQ(test, words_init(&word_map, &storage, words_bytes(KEYS), 3), 0);
		words_crowd(&word_map, numbers + 1, KEYS - 2);
	}
	update(MODEL_INSERT, STAYING, 1);
	switches = 0;
	getcontext(&writer);
	writer.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) };
	makecontext(&writer, write_forever, 0);
	watch(&storage, sizeof(storage), maybe_switch);
}

static void look_up_keys(struct kunit *test, bool wide_values)
{
	start(test, wide_values);
	for (uint32_t i = 0; i < 20000; i++) {
		uint32_t n = i % KEYS;
		int32_t stamp;

		keymix_compiler_fence();
		for (uint32_t old = 0; old < 256; old++)
			allowed[n][old] = old == before.stamps[n] || old == model.stamps[n];
		keymix_compiler_fence();
		stamp = wide ? pairs_look(&wide_map, numbers[n]) :
			       words_look(&word_map, numbers[n]);
		keymix_compiler_fence();
		KUNIT_ASSERT_TRUE(test, stamp >= 0 && allowed[n][stamp]);
	}
	watch(NULL, 0, NULL);
	KUNIT_EXPECT_LE(test, 10000, switches);
}

static void a_stalled_reader_gets_a_wide_value_that_was_true(struct kunit *test)
{
	look_up_keys(test, true);
}

static void a_stalled_reader_gets_a_word_that_was_true(struct kunit *test)
{
	look_up_keys(test, false);
}

static void a_stalled_walk_gives_the_staying_key_once(struct kunit *test)
{
	start(test, true);
	for (uint32_t i = 0; i < 2000; i++) {
		struct span key, numbered;
		uint32_t visits = 0;
		struct pair value;

		for (uint32_t cursor = 0; pairs_next(&wide_map, &cursor, &key, &value);) {
			bool known = false;

			for (uint32_t n = 0; n < KEYS; n++) {
				span_number(&numbered, numbers[n]);
				if (span_equal(&key, &numbered)) {
					known = model_stamp(&value, sizeof(value), numbers[n]) > 0;
					visits += n == STAYING;
				}
			}
			KUNIT_ASSERT_TRUE(test, known);
		}
		KUNIT_ASSERT_EQ(test, visits, 1);
	}
	watch(NULL, 0, NULL);
}

static volatile uint32_t accesses_left, changes;

/* Give key 0's entry to another key, in exactly so many removals. */
static void stall(bool is_store)
{
	if (accesses_left--)
		return;
	for (uint32_t i = 0; i < changes; i++) {
		words_update(&word_map, MODEL_REMOVE, i ? 1 : 0, 0);
		words_update(&word_map, MODEL_INSERT, 1, 2);
	}
}

/* A version of 16 bits would be back where it was, and key 0 would get key 1's value. */
static void a_reader_may_stall_for_65536_changes(struct kunit *test)
{
	for (uint32_t access = 0; access < 6; access++) {
		KUNIT_ASSERT_EQ(test, words_init(&word_map, &storage, words_bytes(1), 3), 0);
		KUNIT_ASSERT_EQ(test, words_update(&word_map, MODEL_INSERT, 0, 1), 0);
		accesses_left = access;
		changes = 65536;
		watch(&storage, sizeof(storage), stall);
		KUNIT_EXPECT_LE(test, (uint32_t)words_look(&word_map, 0), 1);
		watch(NULL, 0, NULL);
	}
}

SUITE(schedules, KUNIT_CASE(a_stalled_reader_gets_a_wide_value_that_was_true),
      KUNIT_CASE(a_stalled_reader_gets_a_word_that_was_true),
      KUNIT_CASE(a_stalled_walk_gives_the_staying_key_once),
      KUNIT_CASE(a_reader_may_stall_for_65536_changes));
