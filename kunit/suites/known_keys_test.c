// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Keys and frozen tables against the model of docs/formats.md. */
#include "suite.h"

static bool same_as_flash(const uint8_t *bytes, const uint8_t *in_flash, uint32_t length)
{
	while (length && *bytes++ == keymix_flash_byte(in_flash++))
		length--;
	return !length;
}

#define KNOWN_KEY(name, hash32, hash64, ...)                                                       \
	static void name##_has_the_known_bytes_and_hashes(struct kunit *test)                      \
	{                                                                                          \
		uint8_t bytes[KEYMIX_KEY_BYTES(name)];                                             \
		struct keymix_seed seed;                                                           \
		struct name key;                                                                   \
                                                                                                   \
		keymix_seed_init(&seed, 42);                                                       \
		KUNIT_ASSERT_EQ(test, name##_pack(&key, __VA_ARGS__), 0);                          \
		KUNIT_ASSERT_EQ(test, name##_to_bytes(&key, bytes, sizeof(bytes)), 0);             \
		KUNIT_EXPECT_TRUE(test, same_as_flash(bytes, name##_bytes, sizeof(name##_bytes))); \
		KUNIT_EXPECT_EQ(test, name##_hash32(&key, &seed), hash32);                         \
		KUNIT_EXPECT_EQ(test, name##_hash64(&key, &seed), hash64);                         \
	}

#include "known_keys.inc"

/* The model numbered the keys. With its last bit flipped, none is in the table. */
#define STORED_TABLE(name, table)                                                                 \
	static void stored_##table##_is_still_read(struct kunit *test)                            \
	{                                                                                         \
		uint8_t bytes[KEYMIX_KEY_BYTES(name)], value = 0xff;                              \
		struct name key;                                                                  \
                                                                                                  \
		for (uint8_t i = 0; i < table##_count(&table); i++) {                             \
			keymix_copy_flash(bytes, &table##_keys[i * sizeof(bytes)], sizeof(bytes), \
					  1);                                                     \
			MUST(name##_from_bytes(&key, bytes, sizeof(bytes)));                      \
			KUNIT_EXPECT_TRUE(test, table##_find(&table, &key, &value));              \
			KUNIT_EXPECT_EQ(test, value, i);                                          \
			key.packed[0] ^= 1;                                                       \
			KUNIT_EXPECT_FALSE(test, table##_find(&table, &key, NULL));               \
		}                                                                                 \
	}

STORED_TABLE(key23, key23_table)
STORED_TABLE(key23, key23_quick)
STORED_TABLE(key64, key64_table)
STORED_TABLE(key64, key64_quick)
STORED_TABLE(key129, key129_table)
STORED_TABLE(key129, key129_quick)

SUITE(known_keys, KUNIT_CASE(key8_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key9_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key23_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key33_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key64_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key65_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key128_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key129_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key296_has_the_known_bytes_and_hashes),
      KUNIT_CASE(key512_has_the_known_bytes_and_hashes),
      KUNIT_CASE(stored_key23_table_is_still_read), KUNIT_CASE(stored_key23_quick_is_still_read),
      KUNIT_CASE(stored_key64_table_is_still_read), KUNIT_CASE(stored_key64_quick_is_still_read),
      KUNIT_CASE(stored_key129_table_is_still_read), KUNIT_CASE(stored_key129_quick_is_still_read));
