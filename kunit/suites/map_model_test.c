// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Random updates, beside the naive model. */
#include "maps.h"
#include "suite.h"

/* The tests share their memory, as an AVR has little. */
static union {
	KEYMIX_MAP_STORAGE(words, 48) words;
	KEYMIX_MAP_STORAGE(spans, 12) spans;
	KEYMIX_MAP_STORAGE(bytes, 42) bytes;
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
			model_clear(&model);                                                       \
			for (uint32_t i = 0; i < ROUNDS(2000); i++) {                              \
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
MODEL_TEST(all_64_bit_keys_follow_the_model, longs, 24)

SUITE(map_model, KUNIT_CASE(word_values_follow_the_model),
      KUNIT_CASE(wide_keys_and_odd_values_follow_the_model),
      KUNIT_CASE(one_byte_keys_follow_the_model), KUNIT_CASE(all_64_bit_keys_follow_the_model));
