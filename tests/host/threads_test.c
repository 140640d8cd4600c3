// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Real threads: readers check every answer while a writer works. */
#include <pthread.h>
#include <stdatomic.h>

#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"

#define KEYS 16U
/* Keys below this are replaced but never removed. */
#define STAYING 6U

#ifdef ONE_WORD_KEY
KEYMIX_MAP(shared, full64, struct odd);
MODEL_CALLS(shared, full64, full64_number)
#define KEY full64
#else
KEYMIX_MAP(shared, span, struct odd);
MODEL_CALLS(shared, span, span_number)
#define KEY span
#endif

static KEYMIX_MAP_STORAGE(shared, KEYS) storage;
static struct shared map;
static atomic_uint wrong, changes_seen, done;

static void *read_until_done(void *unused)
{
	struct odd values[KEYS];
	struct KEY keys[KEYS];
	bool found[KEYS];
	int32_t last = 0;

	for (uint32_t n = 0; n < KEYS; n++)
		KEYMIX_PASTE(KEY, _number, )(&keys[n], n);
	while (!done) {
		shared_find_many(&map, keys, KEYS, values, found);
		for (uint32_t n = 0; n < KEYS; n++) {
			int32_t many = found[n] ? model_stamp(&values[n], sizeof(values[n]), n) : 0;
			int32_t one = shared_look(&map, n), least = n < STAYING;

			if (one < least || many < least)
				wrong++;
			if (!n && one != last) {
				last = one;
				changes_seen++;
			}
		}
	}
	return NULL;
}

static void readers_never_see_a_wrong_answer(struct kunit *test)
{
	pthread_t readers[2];
	uint64_t state = 1;

	KUNIT_ASSERT_EQ(test, shared_init(&map, &storage, sizeof(storage), 1), 0);
	for (uint32_t n = 0; n < STAYING; n++)
		KUNIT_ASSERT_EQ(test, shared_update(&map, MODEL_INSERT, n, 1), 0);
	for (uint32_t i = 0; i < ARRAY_SIZE(readers); i++)
		KUNIT_ASSERT_EQ(test, pthread_create(&readers[i], NULL, read_until_done, NULL), 0);

	for (uint32_t i = 0; i < 5000000 || changes_seen < 100; i++) {
		uint32_t n = random_below(&state, KEYS);
		uint32_t verb = n < STAYING ? MODEL_SET : random_below(&state, MODEL_VERBS);

		KUNIT_EXPECT_NE(test, shared_update(&map, verb, n, 1 + i % 255), -KEYMIX_ENOSPC);
	}
	done = true;
	for (uint32_t i = 0; i < ARRAY_SIZE(readers); i++)
		pthread_join(readers[i], NULL);
	KUNIT_EXPECT_EQ(test, wrong, 0);
}

SUITE(threads, KUNIT_CASE(readers_never_see_a_wrong_answer));
