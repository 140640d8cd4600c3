// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "maps.h"
#include "suite.h"

/* The tests share their memory, as an AVR has little. */
static union {
	KEYMIX_MAP_STORAGE(words, 48) words;
	KEYMIX_MAP_STORAGE(spans, 12) spans;
} memory;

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
	KUNIT_EXPECT_EQ(test, words_init(&map, &memory, -22, 1), -KEYMIX_EINVAL);
	if (sizeof(void *) < 8) {
		KUNIT_EXPECT_EQ(test, words_init(&map, &memory, 4400000000, 1), -KEYMIX_EINVAL);
		KUNIT_EXPECT_EQ(test, words_init(&map, &memory, (size_t)-22, 1), -KEYMIX_EINVAL);
	}
	KUNIT_EXPECT_EQ(test, fingerprint(), before);
	KUNIT_EXPECT_EQ(test, words_look(&map, 2), 1);
}

static void a_capacity_out_of_range_has_no_size(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, words_bytes(1000000), KEYMIX_MAP_BYTES(words, 1000000));
	KUNIT_EXPECT_EQ(test, words_bytes(0), 0);
	KUNIT_EXPECT_EQ(test, words_bytes(KEYMIX_MAP_MAX_CAPACITY + 1), 0);
	KUNIT_EXPECT_EQ(test, words_bytes(0x100000005), 0);
	KUNIT_EXPECT_EQ(test, words_bytes(-1), 0);
	KUNIT_EXPECT_EQ(test, KEYMIX_MAP_BYTES(words, 0x100000005), 0);
}

static void a_static_map_before_init_misses_and_refuses_writes(struct kunit *test)
{
	static struct words map;
	uint32_t cursor = 0;
	struct words other;
	struct op key;
	bool found;

	op_number(&key, 1);
	KUNIT_EXPECT_FALSE(test, words_find(&map, &key, NULL));
	KUNIT_EXPECT_EQ(test, words_find_many(&map, &key, 1, NULL, &found), 0);
	KUNIT_EXPECT_FALSE(test, found || words_at(&map, &key));
	KUNIT_EXPECT_FALSE(test, words_next(&map, &cursor, NULL, NULL));
	for (uint32_t verb = 0; verb < MODEL_VERBS; verb++)
		KUNIT_EXPECT_EQ(test, words_update(&map, verb, 1, 1), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, words_clear(&map), -KEYMIX_EINVAL);
	fill_words(test, &other, &memory, 1);
	KUNIT_EXPECT_EQ(test, words_copy(&map, &other), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, words_count(&map) + words_capacity(&map), 0);
}

static void an_entry_keeps_its_address_until_it_is_removed(struct kunit *test)
{
	struct odd *value, *again = NULL, initial = { { 0 } };
	struct spans map;
	struct span key;

	KUNIT_ASSERT_EQ(test, spans_init(&map, &memory, spans_bytes(12), 1), 0);
	span_number(&key, 0);
	KUNIT_EXPECT_FALSE(test, spans_at(&map, &key));
	KUNIT_ASSERT_EQ(test, spans_at_or_insert(&map, &key, &initial, &value), 0);
	for (uint32_t n = 1; n < 200; n++) {
		KUNIT_EXPECT_EQ(test, spans_update(&map, MODEL_INSERT, n, 1), 0);
		if (n > 10)
			KUNIT_EXPECT_EQ(test, spans_update(&map, MODEL_REMOVE, n - 10, 0), 0);
		KUNIT_EXPECT_EQ(test, spans_update(&map, MODEL_SET, 0, n), 0);
		KUNIT_EXPECT_EQ(test, model_stamp(value, sizeof(*value), 0), (int32_t)n);
	}
	model_value(value, sizeof(*value), 0, 77);
	KUNIT_EXPECT_EQ(test, spans_at_or_insert(&map, &key, &initial, &again), 0);
	KUNIT_EXPECT_TRUE(test, again == value && spans_at(&map, &key) == value);
	KUNIT_EXPECT_EQ(test, spans_set(&map, &key, value), 0);
	KUNIT_EXPECT_EQ(test, spans_look(&map, 0), 77);
}

/* Keys 0 to 5 stay, and six others come and go between the steps. */
static void a_walk_gives_each_staying_entry_once_under_updates(struct kunit *test)
{
	uint64_t state = 1;
	struct spans map;

	KUNIT_ASSERT_EQ(test, spans_init(&map, &memory, spans_bytes(12), 1), 0);
	for (uint32_t n = 0; n < 12; n++)
		KUNIT_ASSERT_EQ(test, spans_update(&map, MODEL_INSERT, n / 2 + n % 2 * 6, 1), 0);
	for (uint32_t walk = 0; walk < ROUNDS(100); walk++) {
		uint32_t cursor = 0, visits = 0;
		struct span key, staying;
		struct odd value;

		while (spans_next(&map, &cursor, &key, &value)) {
			for (uint32_t n = 0; n < 6; n++) {
				span_number(&staying, n);
				if (span_equal(&key, &staying)) {
					visits += (uint32_t)1 << 4 * n;
					KUNIT_EXPECT_LE(test, 1, model_stamp(&value, 19, n));
				}
				KUNIT_EXPECT_EQ(test, spans_update(&map, MODEL_SET, n, 1 + walk),
						0);
				spans_update(&map, random_below(&state, MODEL_VERBS),
					     6 + random_below(&state, 8), 1);
			}
		}
		KUNIT_EXPECT_EQ(test, visits, 0x111111);
	}
}

static void a_miss_leaves_the_value_alone(struct kunit *test)
{
	uint32_t values[70];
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
	KUNIT_EXPECT_EQ(test, words_find_many(&map, keys, 70, values, found), 40);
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
	KUNIT_EXPECT_EQ(test, words_clear(&map), 0);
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
	KUNIT_EXPECT_EQ(test, words_clear(&large), 0);
	KUNIT_EXPECT_EQ(test, words_copy(&large, &small), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, words_count(&large), 0);

	KUNIT_ASSERT_EQ(test, words_init(&large, &memory, sizeof(memory), 8), 0);
	KUNIT_EXPECT_EQ(test, words_copy(&large, &small), 0);
	for (uint32_t n = 0; n < 8; n++)
		KUNIT_EXPECT_EQ(test, words_look(&large, n), n < 5);
}

/* Only someone who knows the seed can fill a chain. */
static void a_chain_takes_16_keys_and_refuses_the_17th(struct kunit *test)
{
	uint32_t numbers[17], before;
	struct words map;

	KUNIT_ASSERT_EQ(test, words_init(&map, &memory, words_bytes(20), 1), 0);
	words_crowd(&map, numbers, 17);
	for (uint32_t i = 0; i < 16; i++)
		KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, numbers[i], 1), 0);
	before = fingerprint();
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, numbers[16], 1), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, numbers[0], 1), -KEYMIX_EEXIST);
	KUNIT_EXPECT_EQ(test, fingerprint(), before);
	for (uint32_t i = 0; i < 17; i++)
		KUNIT_EXPECT_EQ(test, words_look(&map, numbers[i]), i < 16);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_REMOVE, numbers[7], 0), 0);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, numbers[16], 1), 0);
}

static void a_copy_of_the_struct_is_the_same_map(struct kunit *test)
{
	struct words map, twin;

	KUNIT_ASSERT_EQ(test, words_init(&map, &memory, words_bytes(2), 1), 0);
	keymix_copy(&twin, &map, sizeof(map), 1, KEYMIX_TO_SHARED);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, 1, 1), 0);
	KUNIT_EXPECT_EQ(test, words_update(&twin, MODEL_INSERT, 2, 2), 0);
	KUNIT_EXPECT_EQ(test, words_update(&map, MODEL_INSERT, 3, 3), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_TRUE(test, words_look(&twin, 1) == 1 && words_look(&map, 2) == 2);
	KUNIT_EXPECT_TRUE(test, words_count(&map) == 2 && words_count(&twin) == 2);
}

/* A stalled reader is safe for as long as its stripe's version does not come back. */
static void a_version_counts_more_changes_than_16_bits_hold(struct kunit *test)
{
	/* An AVR would take minutes, so it starts near the end. */
	uint32_t skipped = sizeof(int) < 4 ? 65000 : 0;
	struct words map;

	fill_words(test, &map, &memory, 1);
	*keymix_map_version(&map.core, 0) = 2 * skipped;
	for (uint32_t i = skipped; i < 66000; i++)
		KUNIT_ASSERT_TRUE(test, !words_update(&map, MODEL_REMOVE, 0, 0) &&
						!words_update(&map, MODEL_INSERT, 0, 1));
	KUNIT_EXPECT_EQ(test, *keymix_map_version(&map.core, 0), 2 * 66000UL);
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

SUITE(map, KUNIT_CASE(full_map_refuses_a_new_key),
      KUNIT_CASE(bad_storage_is_refused_and_changes_nothing),
      KUNIT_CASE(a_capacity_out_of_range_has_no_size),
      KUNIT_CASE(a_static_map_before_init_misses_and_refuses_writes),
      KUNIT_CASE(an_entry_keeps_its_address_until_it_is_removed),
      KUNIT_CASE(a_walk_gives_each_staying_entry_once_under_updates),
      KUNIT_CASE(a_miss_leaves_the_value_alone), KUNIT_CASE(a_walk_may_remove_its_entry),
      KUNIT_CASE(a_cleared_map_has_all_its_room), KUNIT_CASE(a_copy_needs_an_empty_map_with_room),
      KUNIT_CASE(a_chain_takes_16_keys_and_refuses_the_17th),
      KUNIT_CASE(a_copy_of_the_struct_is_the_same_map),
      KUNIT_CASE(a_version_counts_more_changes_than_16_bits_hold),
      KUNIT_CASE(a_key_with_all_its_spare_bits_set_is_a_miss));
