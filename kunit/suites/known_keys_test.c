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
#define STORED_TABLE(name)                                                                       \
	static void a_stored_table_of_##name##_is_still_read(struct kunit *test)                 \
	{                                                                                        \
		uint8_t bytes[KEYMIX_KEY_BYTES(name)], value = 0xff;                             \
		struct name key;                                                                 \
                                                                                                 \
		for (uint8_t i = 0; i < name##_table_count(&name##_table); i++) {                \
			keymix_copy_flash(bytes, &name##_table_keys[i * sizeof(bytes)],          \
					  sizeof(bytes), 1);                                     \
			KUNIT_ASSERT_EQ(test, name##_from_bytes(&key, bytes, sizeof(bytes)), 0); \
			KUNIT_EXPECT_TRUE(test, name##_table_find(&name##_table, &key, &value)); \
			KUNIT_EXPECT_EQ(test, value, i);                                         \
			key.packed[0] ^= 1;                                                      \
			KUNIT_EXPECT_FALSE(test, name##_table_find(&name##_table, &key, NULL));  \
		}                                                                                \
	}

STORED_TABLE(key23)
STORED_TABLE(key64)
STORED_TABLE(key129)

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
      KUNIT_CASE(a_stored_table_of_key23_is_still_read),
      KUNIT_CASE(a_stored_table_of_key64_is_still_read),
      KUNIT_CASE(a_stored_table_of_key129_is_still_read));
