// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "maps.h"
#include "suite.h"

KEYMIX_CACHE(peers, full32, struct odd);
MODEL_CALLS(peers, full32, full32_number)

static KEYMIX_CACHE_STORAGE(peers, 20) storage;
static struct peers cache;

/* Gives put's result, and the evicted key's number. The key and value serve as the outputs too. */
static int32_t put(struct kunit *test, uint32_t n, uint8_t stamp, uint32_t *evicted)
{
	struct full32 key;
	struct odd value;
	int32_t result;

	full32_number(&key, n);
	model_value(&value, sizeof(value), n, stamp);
	result = peers_put(&cache, &key, &value, &key, &value);
	*evicted = full32_get_all(&key) + 1;
	KUNIT_EXPECT_EQ(test, *evicted != n, result == 1);
	KUNIT_EXPECT_LE(test, 1, model_stamp(&value, sizeof(value), *evicted));
	return result;
}

static void follow_the_model(struct kunit *test, uint32_t capacity)
{
	uint32_t found = 0, present = 0, evicted; /* one bit for each key */
	uint64_t state = capacity;
	struct model model;

	model_clear(&model);
	KUNIT_ASSERT_EQ(test, peers_init(&cache, &storage, peers_bytes(capacity), state), 0);
	for (uint32_t i = 0; i < ROUNDS(6000); i++) {
		uint32_t n = random_below(&state, 2 * capacity + 1), bit = (uint32_t)1 << n;
		uint32_t choice = random_below(&state, 4 * capacity + 4);
		bool must_evict = !model.stamps[n] && model.count == capacity;
		uint8_t stamp = 1 + i % 255;

		if (choice > 2) {
			KUNIT_ASSERT_EQ(test, peers_look(&cache, n), model.stamps[n]);
			found |= bit & present;
		} else if (choice == 2) {
			KUNIT_ASSERT_EQ(test, peers_update(&cache, MODEL_REMOVE, n, 0),
					model_update(&model, capacity, MODEL_REMOVE, n, 0));
			present &= ~bit;
			found &= ~bit;
		} else {
			KUNIT_ASSERT_EQ(test, put(test, n, stamp, &evicted), must_evict);
			if (must_evict) {
				KUNIT_EXPECT_TRUE(test,
						  !(found >> evicted & 1) || found == present);
				KUNIT_ASSERT_EQ(
					test,
					model_update(&model, capacity, MODEL_REMOVE, evicted, 0),
					0);
				present &= ~((uint32_t)1 << evicted);
			}
			model_update(&model, capacity, MODEL_SET, n, stamp);
			present |= bit;
			found = 0;
		}
		KUNIT_ASSERT_EQ(test, peers_count(&cache), model.count);
	}
}

static void a_put_evicts_only_when_full_and_spares_found_keys(struct kunit *test)
{
	for (uint32_t capacity = 1; capacity <= 8; capacity *= 2)
		follow_the_model(test, capacity);
}

static void keys_in_steady_use_outlive_a_scan(struct kunit *test)
{
	uint32_t evicted;

	KUNIT_ASSERT_EQ(test, peers_init(&cache, &storage, sizeof(storage), 1), 0);
	for (uint32_t n = 0; n < 300; n++) {
		KUNIT_EXPECT_EQ(test, put(test, n, 1, &evicted), n >= 20);
		/* Each of four keys is found only at every fourth put. */
		KUNIT_EXPECT_EQ(test, peers_look(&cache, n % 4), 1);
	}
}

/* Wherever the hand and the hole are, and whether or not the older keys were ever found. */
static void a_key_that_fills_a_hole_outlives_older_keys(struct kunit *test)
{
	for (uint32_t i = 0; i < 2 * 3 * 20; i += sizeof(int) < 4 ? 7 : 1) {
		uint32_t oldest = i / 20 % 3 * 7, end = oldest + 20, evicted;

		KUNIT_ASSERT_EQ(test, peers_init(&cache, &storage, sizeof(storage), 1), 0);
		for (uint32_t n = 0; n < end; n++)
			KUNIT_EXPECT_EQ(test, put(test, n, 1, &evicted), n >= 20);
		for (uint32_t n = oldest; i >= 3 * 20 && n < end; n++)
			KUNIT_EXPECT_EQ(test, peers_look(&cache, n), 1);
		KUNIT_ASSERT_EQ(test, peers_update(&cache, MODEL_REMOVE, oldest + i % 20, 0), 0);
		KUNIT_EXPECT_EQ(test, put(test, end, 1, &evicted), 0);
		for (uint32_t n = end + 1; n <= end + 10; n++)
			KUNIT_EXPECT_TRUE(test, put(test, n, 1, &evicted) == 1 && evicted < end);
	}
}

static void only_a_put_evicts(struct kunit *test)
{
	struct odd value = { { 0 } };
	struct full32 key;

	KUNIT_ASSERT_EQ(test, peers_init(&cache, &storage, peers_bytes(1), 1), 0);
	KUNIT_EXPECT_EQ(test, peers_update(&cache, MODEL_INSERT, 1, 1), 0);
	KUNIT_EXPECT_EQ(test, peers_update(&cache, MODEL_SET, 2, 1), -KEYMIX_ENOSPC);
	full32_number(&key, 2);
	KUNIT_EXPECT_EQ(test, peers_put(&cache, &key, &value, NULL, NULL), 1);
	KUNIT_EXPECT_EQ(test, peers_look(&cache, 1), 0);
}

static void a_refused_put_evicts_nothing(struct kunit *test)
{
	static struct peers unset;
	struct odd value = { { 0 } };
	uint32_t numbers[17], evicted;
	struct full32 key;

	KUNIT_ASSERT_EQ(test, peers_init(&cache, &storage, peers_bytes(16), 1), 0);
	peers_crowd(&cache, numbers, 17);
	for (uint32_t i = 0; i < 17; i++)
		KUNIT_EXPECT_EQ(test, put(test, numbers[i], 1, &evicted),
				i < 16 ? 0 : -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, peers_count(&cache), 16);
	full32_number(&key, 2);
	KUNIT_EXPECT_EQ(test, peers_put(&unset, &key, &value, NULL, NULL), -KEYMIX_EINVAL);
}

SUITE(cache, KUNIT_CASE(a_put_evicts_only_when_full_and_spares_found_keys),
      KUNIT_CASE(keys_in_steady_use_outlive_a_scan), KUNIT_CASE(only_a_put_evicts),
      KUNIT_CASE(a_key_that_fills_a_hole_outlives_older_keys),
      KUNIT_CASE(a_refused_put_evicts_nothing));
