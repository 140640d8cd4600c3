// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "maps.h"
#include "suite.h"

/* The tests share their memory, as an AVR has little. */
static union {
	KEYMIX_MAP_STORAGE(words, 48) words;
	KEYMIX_MAP_STORAGE(spans, 12) spans;
	KEYMIX_MAP_STORAGE(bytes, 42) bytes;
	KEYMIX_MAP_STORAGE(ints, 18) ints;
	KEYMIX_MAP_STORAGE(longs, 24) longs;
} memory;

#define MODEL_TEST(test_name, name, most)                                                          \
	static void test_name(struct kunit *test)                                                  \
	{                                                                                          \
		uint64_t state = most;                                                             \
		struct model model;                                                                \
		struct name map;                                                                   \
		for (uint32_t capacity = most; capacity; capacity /= 3) {                          \
			KUNIT_ASSERT_EQ(test,                                                      \
					name##_init(&map, &memory, name##_bytes(capacity), state), \
					0);                                                        \
			model.count = 0;                                                           \
			for (uint32_t n = 0; n < MODEL_KEYS; n++)                                  \
				model.stamps[n] = 0;                                               \
			for (uint32_t i = 0; i < ROUNDS(4000); i++) {                              \
				uint32_t verb = random_below(&state, MODEL_VERBS);                 \
				uint32_t n = random_below(&state, capacity * 3 / 2 + 1);           \
				uint8_t stamp = 1 + i % 255;                                       \
				int32_t want = model_update(&model, capacity, verb, n, stamp);     \
				KUNIT_ASSERT_EQ(test, name##_update(&map, verb, n, stamp), want);  \
				KUNIT_ASSERT_EQ(test, name##_count(&map), model.count);            \
				for (n = i % 8; n < MODEL_KEYS; n += 8)                            \
					KUNIT_ASSERT_EQ(test, name##_look(&map, n),                \
							model.stamps[n]);                          \
			}                                                                          \
		}                                                                                  \
	}

MODEL_TEST(word_values_follow_the_model, words, 36)
MODEL_TEST(wide_keys_and_odd_values_follow_the_model, spans, 12)
MODEL_TEST(one_byte_keys_follow_the_model, bytes, 42)
MODEL_TEST(all_32_bit_keys_follow_the_model, ints, 18)
MODEL_TEST(all_64_bit_keys_follow_the_model, longs, 24)

static void fill_words(struct kunit *test, struct words *map, void *storage, uint32_t capacity)
{
	KUNIT_ASSERT_EQ(test, words_init(map, storage, words_bytes(capacity), 7), 0);
	for (uint32_t n = 0; n < capacity; n++)
		KUNIT_ASSERT_EQ(test, words_update(map, MODEL_INSERT, n, 1), 0);
}

static uint32_t fingerprint(void)
{
	struct keymix_seed seed;

	keymix_seed_init(&seed, 0);
	return keymix32_hash(&memory, sizeof(memory), &seed);
}

static void full_map_refuses_a_new_key(struct kunit *test)
{
	struct words map;
	uint32_t before;

	fill_words(test, &map, &memory, 48);
	KUNIT_EXPECT_EQ(test, words_capacity(&map), 48);
	before = fingerprint();
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, 48, 2), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_SET, 48, 2), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, 47, 2), -KEYMIX_EEXIST);
	KUNIT_EXPECT_EQ(test, fingerprint(), before);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_SET, 47, 2), 0);
}

static void bad_storage_is_refused_and_changes_nothing(struct kunit *test)
{
	struct words map;
	uint32_t before;

	fill_words(test, &map, &memory, 3);
	before = fingerprint();
	KUNIT_EXPECT_EQ(test, words_init(&map, &memory, KEYMIX_MAP_BYTES(words, 1) - 1, 1),
			-KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, words_init(&map, (uint8_t *)&memory + 4, 400, 1), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, words_init(&map, NULL, 400, 1), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, fingerprint(), before);
	KUNIT_EXPECT_EQ(test, words_look(&map, 2), 1);

	KUNIT_EXPECT_EQ(test, words_bytes(1000000), KEYMIX_MAP_BYTES(words, 1000000));
	KUNIT_EXPECT_EQ(test, words_bytes(0), 0);
	KUNIT_EXPECT_EQ(test, words_bytes(KEYMIX_MAP_MAX_CAPACITY + 1), 0);
}

static void a_miss_leaves_the_value_alone(struct kunit *test)
{
	uint32_t values[70], hits;
	struct op keys[70];
	struct words map;
	bool found[70];

	fill_words(test, &map, &memory, 20);
	for (uint32_t i = 0; i < 70; i++) {
		op_number(&keys[i], i % 35);
		values[i] = 0;
	}
	KUNIT_EXPECT_FALSE(test, words_find(&map, &keys[20], &values[20]));
	KUNIT_EXPECT_TRUE(test, words_find(&map, &keys[19], NULL));
	hits = words_find_many(&map, keys, 70, values, found);
	KUNIT_EXPECT_EQ(test, hits, 40);
	for (uint32_t i = 0; i < 70; i++) {
		KUNIT_EXPECT_EQ(test, found[i], i % 35 < 20);
		KUNIT_EXPECT_TRUE(test,
				  found[i] ? model_stamp(&values[i], 4, i % 35) == 1 : !values[i]);
	}
}

static void a_walk_may_remove_its_entry(struct kunit *test)
{
	uint32_t cursor = 0, visits = 0, value, found = 0;
	struct words map;
	struct op key;

	fill_words(test, &map, &memory, 48);
	while (words_next(&map, &cursor, &key, &value)) {
		KUNIT_EXPECT_TRUE(test, words_find(&map, &key, &found) && found == value);
		if (op_get_kind(&key))
			KUNIT_EXPECT_EQ(test, words_remove(&map, &key), 0);
		visits++;
	}
	KUNIT_EXPECT_EQ(test, visits, 48);
	for (uint32_t n = 0; n < 48; n++)
		KUNIT_EXPECT_EQ(test, words_look(&map, n), n % 4 == 0);
}

static void a_cleared_map_has_all_its_room(struct kunit *test)
{
	uint32_t cursor = 0;
	struct words map;

	fill_words(test, &map, &memory, 48);
	words_clear(&map);
	KUNIT_EXPECT_EQ(test, words_count(&map), 0);
	KUNIT_EXPECT_FALSE(test, words_next(&map, &cursor, NULL, NULL));
	for (uint32_t n = 0; n < 48; n++)
		KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, n, 2), 0);
}

static void a_copy_needs_an_empty_map_with_room(struct kunit *test)
{
	static KEYMIX_MAP_STORAGE(words, 5) small_storage;
	struct words small, large;

	fill_words(test, &small, &small_storage, 5);
	fill_words(test, &large, &memory, 4);
	KUNIT_EXPECT_EQ(test, words_copy(&large, &small), -KEYMIX_EEXIST);
	words_clear(&large);
	KUNIT_EXPECT_EQ(test, words_copy(&large, &small), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, words_count(&large), 0);

	KUNIT_ASSERT_EQ(test, words_init(&large, &memory, sizeof(memory), 8), 0);
	KUNIT_EXPECT_EQ(test, words_copy(&large, &small), 0);
	for (uint32_t n = 0; n < 8; n++)
		KUNIT_EXPECT_EQ(test, words_look(&large, n), n < 5);
}

static void a_crowded_bucket_gets_room_from_its_neighbours(struct kunit *test)
{
	uint32_t numbers[48];
	struct words map;

	for (uint64_t seed = 0; seed < ROUNDS(20); seed++) {
		KUNIT_ASSERT_EQ(test, words_init(&map, &memory, words_bytes(48), seed), 0);
		words_crowd(&map, &numbers[38], 10);
		for (uint32_t n = 0; n < 38; n++)
			numbers[n] = n;
		for (uint32_t n = 0; n < 48; n++)
			KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, numbers[n], 1), 0);
		for (uint32_t n = 0; n < 48; n++)
			KUNIT_EXPECT_EQ(test, words_look(&map, numbers[n]), 1);
	}
}

/* A stalled reader is safe for as long as its bucket's word does not come back. */
static void a_bucket_counts_more_changes_than_16_bits_hold(struct kunit *test)
{
	uint32_t bucket, before;
	struct spans map;

	KUNIT_ASSERT_EQ(test, spans_init(&map, &memory, spans_bytes(1), 1), 0);
	KUNIT_ASSERT_EQ(test, spans_update(&map, MODEL_INSERT, 0, 1), 0);
	bucket = spans_bucket(&map, 0);
	before = map.core.words[bucket] >> 10;
	for (uint32_t i = 0; i < 100; i++)
		KUNIT_ASSERT_EQ(test, spans_update(&map, MODEL_SET, 0, 1), 0);
	KUNIT_EXPECT_EQ(test, ((map.core.words[bucket] >> 10) - before) & 0x3fffff, 200);
}

static void a_value_of_one_store_is_replaced_where_it_lies(struct kunit *test)
{
	uint32_t bucket, before;
	struct bytes map;

	KUNIT_ASSERT_EQ(test, bytes_init(&map, &memory, bytes_bytes(1), 1), 0);
	KUNIT_ASSERT_EQ(test, bytes_update(&map, MODEL_INSERT, 0, 1), 0);
	bucket = bytes_bucket(&map, 0);
	before = map.core.words[bucket];
	KUNIT_ASSERT_EQ(test, bytes_update(&map, MODEL_SET, 0, 2), 0);
	KUNIT_EXPECT_EQ(test, bytes_look(&map, 0), 2);
	KUNIT_EXPECT_EQ(test, map.core.words[bucket] == before, KEYMIX_ATOMIC_BYTES >= 2);
}

/* No call makes such a key, but a program may fill one to mean none. */
static void a_key_with_all_its_spare_bits_set_is_a_miss(struct kunit *test)
{
	struct op key = { { 0xffffffff } };
	struct words map;

	fill_words(test, &map, &memory, 3);
	KUNIT_EXPECT_FALSE(test, words_find(&map, &key, NULL));
	KUNIT_EXPECT_EQ(test, words_remove(&map, &key), -KEYMIX_ENOENT);
}

/* An extension of C, with which a map serves as a set. */
struct nothing {
};

KEYMIX_MAP(members, op, struct nothing);

static void a_value_may_have_no_bytes(struct kunit *test)
{
	struct nothing value;
	struct members map;
	struct op key;

	KUNIT_ASSERT_EQ(test, members_init(&map, &memory, members_bytes(20), 1), 0);
	for (uint32_t n = 0; n < 20; n++) {
		op_number(&key, 2 * n);
		KUNIT_EXPECT_EQ(test, members_insert(&map, &key, &value), 0);
		KUNIT_EXPECT_EQ(test, members_set(&map, &key, &value), 0);
	}
	for (uint32_t n = 0; n < 40; n++) {
		op_number(&key, n);
		KUNIT_EXPECT_EQ(test, members_find(&map, &key, NULL), n % 2 == 0);
	}
}

SUITE(map, KUNIT_CASE(a_value_may_have_no_bytes),
      KUNIT_CASE(a_value_of_one_store_is_replaced_where_it_lies),
      KUNIT_CASE(a_bucket_counts_more_changes_than_16_bits_hold),
      KUNIT_CASE(a_key_with_all_its_spare_bits_set_is_a_miss),
      KUNIT_CASE(word_values_follow_the_model),
      KUNIT_CASE(wide_keys_and_odd_values_follow_the_model),
      KUNIT_CASE(one_byte_keys_follow_the_model), KUNIT_CASE(all_32_bit_keys_follow_the_model),
      KUNIT_CASE(all_64_bit_keys_follow_the_model), KUNIT_CASE(full_map_refuses_a_new_key),
      KUNIT_CASE(bad_storage_is_refused_and_changes_nothing),
      KUNIT_CASE(a_miss_leaves_the_value_alone), KUNIT_CASE(a_walk_may_remove_its_entry),
      KUNIT_CASE(a_cleared_map_has_all_its_room), KUNIT_CASE(a_copy_needs_an_empty_map_with_room),
      KUNIT_CASE(a_crowded_bucket_gets_room_from_its_neighbours));
