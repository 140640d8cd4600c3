// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A reader and a writer that a seeded scheduler switches between at any access,
 * in a map so small that slots are reused under the reader all the time.
 */
#include <ucontext.h>

#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"
#include "accesses.h"

#define KEYS 4U

struct pair {
	uint64_t words[2];
};

#ifdef ONE_WORD_KEY
KEYMIX_MAP(pairs, full64, struct pair);
MODEL_CALLS(pairs, full64, full64_number)
#define ONE_ATTEMPT 9
#else
KEYMIX_MAP(pairs, span, struct pair);
MODEL_CALLS(pairs, span, span_number)
#define ONE_ATTEMPT 12
#endif

static KEYMIX_MAP_STORAGE(pairs, KEYS) storage;
static struct pairs map;
static struct model model;
static uint64_t state;
/* All but the last share a bucket. */
static uint32_t numbers[KEYS] = { [KEYS - 1] = 1 };

static ucontext_t reader, writer;
static bool writing;
static uint32_t turn_left;

/* The stamps that each key has had since the current lookup began, and the update under way. */
static bool allowed[KEYS][256];
static struct model before;
static uint32_t reader_accesses;

static void maybe_switch(bool is_store)
{
	reader_accesses += !writing;
	if (turn_left--)
		return;
	writing = !writing;
	turn_left = random_below(&state, writing ? 200 : 12);
	/* The other side resumes in this hook too, or at its start. */
	if (writing)
		swapcontext(&reader, &writer);
	else
		swapcontext(&writer, &reader);
}

static void write_forever(void)
{
	watch(&storage, sizeof(storage), maybe_switch);
	for (uint32_t i = 0;; i++) {
		uint32_t n = random_below(&state, KEYS), verb = random_below(&state, MODEL_VERBS);
		uint8_t stamp = 1 + i % 255;

		model_update(&model, KEYS, verb, n, stamp);
		allowed[n][model.stamps[n]] = true;
		pairs_update(&map, verb, numbers[n], stamp);
		before = model;
	}
}

static void a_stalled_reader_gets_an_answer_that_was_true(struct kunit *test)
{
	static char stack[65536];
	uint32_t retried = 0;

	KUNIT_ASSERT_EQ(test, pairs_init(&map, &storage, sizeof(storage), 3), 0);
	pairs_crowd(&map, numbers + 1, KEYS - 2);
	KUNIT_ASSERT_TRUE(test, pairs_bucket(&map, 0) != pairs_bucket(&map, 1));
	getcontext(&writer);
	writer.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) };
	makecontext(&writer, write_forever, 0);
	watch(&storage, sizeof(storage), maybe_switch);

	for (uint32_t i = 0; i < 60000; i++) {
		uint32_t n = i % KEYS;
		int32_t stamp;

		for (uint32_t old = 0; old < 256; old++)
			allowed[n][old] = old == before.stamps[n] || old == model.stamps[n];
		reader_accesses = 0;
		stamp = pairs_look(&map, numbers[n]);
		KUNIT_ASSERT_TRUE(test, stamp >= 0 && allowed[n][stamp]);
		retried += reader_accesses > ONE_ATTEMPT;
	}
	KUNIT_EXPECT_LE(test, 5000, retried);
}

SUITE(schedules, KUNIT_CASE(a_stalled_reader_gets_an_answer_that_was_true));
