// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Real threads, also under ThreadSanitizer: a reader checks every answer while a writer works. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "../../kunit/suites/maps.h"
#include "../../kunit/suites/suite.h"

#define KEYS 16U
/* Keys below this are replaced but never removed. */
#define STAYING 6U

/* The writer fills it in with plain stores, and the reader stores to it too. */
struct object {
	uint32_t n, uses;
};

struct handle {
	struct object *object;
	uint64_t more[2];
};

KEYMIX_MAP(pointers, op, struct object *);
KEYMIX_CACHE(handles, op, struct handle);

static KEYMIX_MAP_STORAGE(spans, KEYS) span_storage;
static KEYMIX_MAP_STORAGE(pointers, KEYS) pointer_storage;
static KEYMIX_CACHE_STORAGE(handles, KEYS / 2) handle_storage;
static struct spans spans;
static struct pointers pointers;
static struct handles handles;
static struct object objects[UPDATES];
/* Relaxed, so that nothing but the map orders the two threads. */
static atomic_uint wrong, passes, done;
#define COUNT(counter, amount) atomic_fetch_add_explicit(&(counter), amount, memory_order_relaxed)

static void read_values(void)
{
	struct odd values[KEYS];
	struct span keys[KEYS];
	uint32_t walked = 0;
	bool found[KEYS];

	for (uint32_t n = 0; n < KEYS; n++)
		span_number(&keys[n], n);
	spans_find_many(&spans, keys, KEYS, values, found);
	for (uint32_t n = 0; n < KEYS; n++) {
		int32_t many = found[n] ? model_stamp(&values[n], sizeof(values[n]), n) : 0;

		COUNT(wrong, spans_look(&spans, n) < (n < STAYING) || many < (n < STAYING));
	}
	for (uint32_t cursor = 0; spans_next(&spans, &cursor, &keys[KEYS - 1], NULL);)
		for (uint32_t n = 0; n < STAYING; n++)
			walked += span_equal(&keys[KEYS - 1], &keys[n]) << 4 * n;
	COUNT(wrong, walked != 0x111111 || spans_count(&spans) > KEYS);
}

static void use(struct object *object, uint32_t n)
{
	COUNT(wrong, object->n != n);
	object->uses++;
}

static void *read_until_done(void *unused)
{
	for (; !COUNT(done, 0); COUNT(passes, 1)) {
		read_values();
		for (uint32_t n = 0; n < KEYS; n++) {
			struct object *object;
			struct handle handle;
			struct op key;

			op_number(&key, n);
			if (pointers_find(&pointers, &key, &object))
				use(object, n);
			if (handles_find(&handles, &key, &handle))
				use(handle.object, n);
		}
	}
	return NULL;
}

/* Each object goes into one map, so that the other cannot publish it first. */
static void publish(struct kunit *test, uint32_t i, uint32_t n)
{
	struct handle handle = { &objects[i] };
	struct op key;

	objects[i] = (struct object){ n, 1 };
	op_number(&key, n);
	if (i % 7 == 0)
		KUNIT_EXPECT_NE(test, pointers_remove(&pointers, &key), -KEYMIX_EBUSY);
	if (i / 1000 % 2)
		KUNIT_EXPECT_EQ(test, pointers_set(&pointers, &key, &handle.object), 0);
	else
		KUNIT_EXPECT_LE(test, 0, handles_put(&handles, &key, &handle, NULL, NULL));
}

static void a_reader_never_sees_a_wrong_answer(struct kunit *test)
{
	uint64_t state = 1;
	pthread_t reader;

	KUNIT_ASSERT_TRUE(
		test,
		!spans_init(&spans, &span_storage, sizeof(span_storage), 1) &&
			!pointers_init(&pointers, &pointer_storage, sizeof(pointer_storage), 2) &&
			!handles_init(&handles, &handle_storage, sizeof(handle_storage), 3));
	for (uint32_t n = 0; n < STAYING; n++)
		KUNIT_ASSERT_EQ(test, spans_update(&spans, MODEL_INSERT, n, 1), 0);
	KUNIT_ASSERT_EQ(test, pthread_create(&reader, NULL, read_until_done, NULL), 0);

	for (uint32_t i = 0, seen = 0; i < UPDATES; i++) {
		uint32_t n = random_below(&state, KEYS);
		uint32_t verb = n < STAYING ? MODEL_SET : random_below(&state, MODEL_VERBS);

		KUNIT_EXPECT_NE(test, spans_update(&spans, verb, n, 1 + i % 255), -KEYMIX_ENOSPC);
		publish(test, i, n);
		/* Even on one busy core, the reader runs in each tenth of the updates. */
		if (i % (UPDATES / 10) == 1500)
			for (seen = COUNT(passes, 0); COUNT(passes, 0) < seen + 2;)
				sched_yield();
	}
	COUNT(done, 1);
	pthread_join(reader, NULL);
	KUNIT_EXPECT_EQ(test, wrong, 0);
}

static atomic_uint refusals;

/* Each writer has every second key, and a model of those. A refused write must change nothing. */
static void *write_without_a_lock(void *parity)
{
	uint64_t state = (uintptr_t)parity;
	struct model model = {};

	/* On one busy core, the two meet only when one is preempted inside a write. */
	for (uint32_t i = 0; i < UPDATES || COUNT(refusals, 0) < 5; i++) {
		uint32_t n = random_below(&state, KEYS / 2) * 2 + (uintptr_t)parity;
		uint32_t verb = random_below(&state, MODEL_VERBS);
		int32_t err = spans_update(&spans, verb, n, 1 + i % 255);

		if (err == -KEYMIX_EBUSY)
			COUNT(refusals, 1);
		else
			COUNT(wrong, err != model_update(&model, KEYS, verb, n, 1 + i % 255));
		COUNT(wrong, spans_look(&spans, n) != model.stamps[n]);
	}
	return (void *)(uintptr_t)model.count;
}

static void of_two_writers_with_no_lock_one_is_refused(struct kunit *test)
{
	void *mine, *others;
	pthread_t other;

	KUNIT_ASSERT_EQ(test, spans_init(&spans, &span_storage, sizeof(span_storage), 1), 0);
	KUNIT_ASSERT_EQ(test, pthread_create(&other, NULL, write_without_a_lock, (void *)1), 0);
	mine = write_without_a_lock(NULL);
	pthread_join(other, &others);
	KUNIT_EXPECT_EQ(test, wrong, 0);
	KUNIT_EXPECT_EQ(test, spans_count(&spans), (uintptr_t)mine + (uintptr_t)others);
}

SUITE(threads, KUNIT_CASE(a_reader_never_sees_a_wrong_answer),
      KUNIT_CASE(of_two_writers_with_no_lock_one_is_refused));
