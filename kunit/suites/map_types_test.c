// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Every sort of value that a map admits, and sets, which have none. */
#include "maps.h"
#include "suite.h"

#define KEYS 20U

static KEYMIX_MAP_STORAGE(spans, KEYS) memory;

/* A typedef can make a type's alignment larger than its size, or smaller than is natural. */
struct halves {
	uint16_t a, b;
};

typedef struct halves over_aligned KEYMIX_ATTRIBUTE(__aligned__(8));
typedef uint64_t under_aligned KEYMIX_ATTRIBUTE(__aligned__(1));

struct packed {
	uint8_t a;
	uint32_t b;
} KEYMIX_ATTRIBUTE(__packed__);

/* Insert the even keys, set them again, and look for all. */
#define VALUE_TEST(test_name, declare, name, type)                                              \
	declare(name, byte, type);                                                              \
	static void test_name(struct kunit *test)                                               \
	{                                                                                       \
		name##_value_t value;                                                           \
		struct name map;                                                                \
		struct byte key;                                                                \
		KUNIT_ASSERT_EQ(test, name##_init(&map, &memory, name##_bytes(KEYS), 1), 0);    \
		for (uint8_t i = 0; i < 2 * KEYS; i++) {                                        \
			byte_number(&key, i % KEYS * 2);                                        \
			model_value((void *)&value, sizeof(value), i % KEYS * 2, 1 + i / KEYS); \
			KUNIT_EXPECT_EQ(test, name##_set(&map, &key, &value), 0);               \
			KUNIT_EXPECT_EQ(test,                                                   \
					(uintptr_t)name##_at(&map, &key) %                      \
						KEYMIX_ALIGNOF(name##_value_t),                 \
					0);                                                     \
		}                                                                               \
		for (uint8_t n = 0; n < 2 * KEYS; n++) {                                        \
			byte_number(&key, n);                                                   \
			KUNIT_ASSERT_EQ(test, name##_find(&map, &key, &value), n % 2 == 0);     \
			KUNIT_EXPECT_TRUE(test, n % 2 || model_stamp((void *)&value,            \
								     sizeof(value), n) == 2);   \
		}                                                                               \
	}

VALUE_TEST(a_value_may_be_aligned_beyond_its_size, KEYMIX_MAP, overs, over_aligned)
VALUE_TEST(such_a_value_leaves_room_for_a_caches_stamp, KEYMIX_CACHE, cached, over_aligned)
VALUE_TEST(a_value_may_be_under_aligned, KEYMIX_MAP, unders, under_aligned)
VALUE_TEST(a_value_may_be_packed, KEYMIX_CACHE, packeds, struct packed)
VALUE_TEST(a_value_may_be_volatile, KEYMIX_MAP, volatiles, volatile uint16_t)

/* An extension of C. */
struct nothing {
};

KEYMIX_MAP(nothings, op, struct nothing);

static void a_value_may_have_no_bytes(struct kunit *test)
{
	struct nothing value = {};
	struct nothings map;
	struct op key;

	op_number(&key, 3);
	KUNIT_ASSERT_EQ(test, nothings_init(&map, &memory, nothings_bytes(2), 1), 0);
	KUNIT_EXPECT_EQ(test, nothings_insert(&map, &key, &value), 0);
	KUNIT_EXPECT_EQ(test, nothings_set(&map, &key, &value), 0);
	KUNIT_EXPECT_TRUE(test, nothings_find(&map, &key, &value));
}

KEYMIX_SET(seen, span);
KEYMIX_SET(tiny, byte);

static void a_set_follows_the_model(struct kunit *test)
{
	uint32_t cursor = 0;
	uint64_t state = 1;
	struct model model;
	struct seen set;
	struct span key;

	model_clear(&model);
	KUNIT_ASSERT_EQ(test, seen_init(&set, &memory, seen_bytes(KEYS), 1), 0);
	for (uint32_t i = 0; i < ROUNDS(2000); i++) {
		uint32_t verb = i % 3 ? MODEL_INSERT : MODEL_REMOVE;
		uint32_t n = random_below(&state, 2 * KEYS);
		int32_t want = model_update(&model, KEYS, verb, n, 1);

		span_number(&key, n);
		KUNIT_ASSERT_EQ(test, i % 3 ? seen_add(&set, &key) : seen_remove(&set, &key), want);
		span_number(&key, i % MODEL_KEYS);
		KUNIT_ASSERT_EQ(test, seen_has(&set, &key), model.stamps[i % MODEL_KEYS]);
	}
	KUNIT_EXPECT_EQ(test, seen_count(&set), model.count);
	for (; seen_next(&set, &cursor, &key); model.count--)
		KUNIT_EXPECT_EQ(test, seen_remove(&set, &key), 0);
	KUNIT_EXPECT_EQ(test, model.count, 0);
}

static void a_set_spends_no_byte_on_values(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, sizeof(struct seen_keymix_entry),
			sizeof(struct span) + (KEYMIX_FILTER_BITS ? 0 : sizeof(keymix_link)));
	KUNIT_EXPECT_LE(test, seen_bytes(1000) + 1000 * sizeof(struct odd), spans_bytes(1000));
}

static void a_size_gives_exactly_its_capacity(struct kunit *test)
{
	struct tiny set;

	for (uint32_t n = 1; n <= KEYS; n++) {
		KUNIT_ASSERT_EQ(test, tiny_init(&set, &memory, tiny_bytes(n), 1), 0);
		KUNIT_EXPECT_EQ(test, tiny_capacity(&set), n);
		KUNIT_ASSERT_EQ(test, tiny_init(&set, &memory, tiny_bytes(n + 1) - 1, 1), 0);
		KUNIT_EXPECT_EQ(test, tiny_capacity(&set), n);
	}
}

SUITE(map_types, KUNIT_CASE(a_value_may_be_aligned_beyond_its_size),
      KUNIT_CASE(such_a_value_leaves_room_for_a_caches_stamp),
      KUNIT_CASE(a_value_may_be_under_aligned), KUNIT_CASE(a_value_may_be_packed),
      KUNIT_CASE(a_value_may_be_volatile), KUNIT_CASE(a_value_may_have_no_bytes),
      KUNIT_CASE(a_set_follows_the_model), KUNIT_CASE(a_set_spends_no_byte_on_values),
      KUNIT_CASE(a_size_gives_exactly_its_capacity));
