// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Keys that hold bytes and text. */
#include "suite.h"

KEYMIX_KEY(fdb, KEYMIX_BYTES(mac, 6), (uint16_t, vlan, 12), KEYMIX_STRING(name, 16));
KEYMIX_KEY(tag, KEYMIX_STRING(text, 3), (uint8_t, unit, 4));

static const uint8_t mac[] = { 0x02, 0x00, 0x5e, 0x10, 0x00, 0xff };

static void bytes_and_text_come_back_and_print(struct kunit *test)
{
	char name[17], text[80];
	uint8_t back[6];
	struct fdb key;

	KUNIT_ASSERT_EQ(test, fdb_pack(&key, mac, 100, "eth0.100 and more", 8), 0);
	fdb_get_mac(&key, back);
	for (uint32_t i = 0; i < sizeof(mac); i++)
		KUNIT_EXPECT_EQ(test, back[i], mac[i]);
	KUNIT_EXPECT_EQ(test, fdb_get_name(&key, name), 8);
	KUNIT_EXPECT_STREQ(test, (const char *)name, "eth0.100");
	MUST(fdb_format(&key, text, sizeof(text)));
	KUNIT_EXPECT_STREQ(test, text, "mac=02005e1000ff vlan=100 name=\"eth0.100\"");

	KUNIT_EXPECT_EQ(test, fdb_set_name(&key, "a\"\\\n\033[2J\377 567890", 16), 0);
	KUNIT_EXPECT_EQ(test, fdb_get_name(&key, name), 16);
	MUST(fdb_format(&key, text, sizeof(text)));
	KUNIT_EXPECT_STREQ(test, text + 26, "name=\"a\\\"\\\\\\x0a\\x1b[2J\\xff 567890\"");
	KUNIT_EXPECT_EQ(test, fdb_set_name(&key, NULL, 0), 0);
	KUNIT_EXPECT_EQ(test, fdb_get_name(&key, name), 0);
}

static void text_that_is_too_long_or_holds_a_nul_is_refused(struct kunit *test)
{
	uint8_t bytes[KEYMIX_KEY_BYTES(tag)] = { 0x06, 0x10, 0x06, 0x20 };
	struct tag key;

	MUST(KEYMIX_PACK(tag, &key, "abc", 3, 9));
	KUNIT_EXPECT_EQ(test, tag_pack(&key, "abcd", 4, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, tag_pack(&key, "a", ~(uintptr_t)0, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, tag_set_text(&key, "a\0b", 3), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, tag_set_text(&key, "ab", 3), -KEYMIX_ERANGE);
	KUNIT_EXPECT_STREQ(test, tag_misfit("abcd", 4, 0), "text");
	KUNIT_EXPECT_EQ(test, tag_from_bytes(&key, bytes, sizeof(bytes)), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, tag_from_value(&key, 0x0061620), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, tag_value(&key), 0x6162639);
	KUNIT_EXPECT_EQ(test, tag_from_value(&key, 0x6162000), 0);
}

/* The expected bytes of a key, made one bit at a time. */
static void append(uint8_t *bytes, uint32_t *at, const uint8_t *field, uint32_t skip, uint32_t bits)
{
	for (uint32_t i = skip; i < skip + bits; i++, ++*at)
		bytes[*at / 8] |= (uint8_t)((field[i / 8] >> (7 - i % 8) & 1) << (7 - *at % 8));
}

/* A key of bytes, text and a last field of @rest bits, which shifts the other two. */
#define OFFSET_TEST(name, count, room, rest)                                               \
	KEYMIX_KEY(name, KEYMIX_BYTES(raw, count), KEYMIX_STRING(text, room),              \
		   (uint8_t, last, rest));                                                 \
	static void name##_follows_the_model(struct kunit *test)                           \
	{                                                                                  \
		uint64_t state = rest;                                                     \
		for (uint32_t length = 0; length <= (room); length++) {                    \
			uint8_t raw[count], text[room + 1] = { 0 }, last = length & 1;     \
			uint8_t want[KEYMIX_KEY_BYTES(name)] = { 0 }, got[sizeof(want)];   \
			uint32_t at = 8 - (rest);                                          \
			struct name key, other;                                            \
			for (uint32_t i = 0; i < (count); i++)                             \
				raw[i] = (uint8_t)random_below(&state, 256);               \
			for (uint32_t i = 0; i < length; i++)                              \
				text[i] = (uint8_t)(1 + random_below(&state, 255));        \
			append(want, &at, raw, 0, 8 * (count));                            \
			append(want, &at, text, 0, 8 * (room));                            \
			append(want, &at, &last, 8 - (rest), rest);                        \
			MUST(name##_pack(&key, raw, (char *)text, length, last));          \
			MUST(name##_to_bytes(&key, got, sizeof(got)));                     \
			for (uint32_t i = 0; i < sizeof(got); i++)                         \
				KUNIT_EXPECT_EQ(test, got[i], want[i]);                    \
			MUST(name##_from_bytes(&other, want, sizeof(want)));               \
			KUNIT_EXPECT_TRUE(test, name##_equal(&key, &other));               \
			KUNIT_EXPECT_EQ(test, name##_get_text(&key, (char *)got), length); \
			KUNIT_EXPECT_STREQ(test, (const char *)got, (const char *)text);   \
			name##_get_raw(&key, got);                                         \
			for (uint32_t i = 0; i < (count); i++)                             \
				KUNIT_EXPECT_EQ(test, got[i], raw[i]);                     \
		}                                                                          \
	}

OFFSET_TEST(a_small_key, 1, 2, 1)
OFFSET_TEST(a_key_of_one_word, 4, 3, 7)
OFFSET_TEST(a_key_on_byte_bounds, 16, 9, 8)
OFFSET_TEST(the_largest_key, 42, 21, 3)

static void text_sorts_as_strcmp_does(struct kunit *test)
{
	static const char *const sorted[] = { "", "a", "aa", "ab", "b", "\xe9" };
	static const uint8_t lengths[] = { 0, 1, 2, 2, 1, 1 };
	struct fdb low, high;

	for (uint32_t i = 1; i < ARRAY_SIZE(sorted); i++) {
		MUST(fdb_pack(&low, mac, 1, sorted[i - 1], lengths[i - 1]));
		MUST(fdb_pack(&high, mac, 1, sorted[i], lengths[i]));
		KUNIT_EXPECT_EQ(test, fdb_compare(&low, &high), -1);
	}
}

KEYMIX_KEY(tunnel, (uint64_t, id, 64), (uint32_t, peer, 32), (uint8_t, hops, 7));

static void a_key_and_its_bytes_may_be_in_one_place(struct kunit *test)
{
	struct tunnel key, copy;

	KUNIT_ASSERT_EQ(test, tunnel_pack(&key, 0x0102030405060708, 0x0a0b0c0d, 99), 0);
	KUNIT_ASSERT_EQ(test, tunnel_pack(&copy, 0x0102030405060708, 0x0a0b0c0d, 99), 0);
	KUNIT_ASSERT_EQ(test, tunnel_to_bytes(&copy, &copy, sizeof(copy)), 0);
	KUNIT_ASSERT_EQ(test, tunnel_from_bytes(&copy, &copy, KEYMIX_KEY_BYTES(tunnel)), 0);
	KUNIT_EXPECT_TRUE(test, tunnel_equal(&key, &copy));
}

SUITE(key_bytes, KUNIT_CASE(a_key_and_its_bytes_may_be_in_one_place),
      KUNIT_CASE(bytes_and_text_come_back_and_print),
      KUNIT_CASE(text_that_is_too_long_or_holds_a_nul_is_refused),
      KUNIT_CASE(a_small_key_follows_the_model), KUNIT_CASE(a_key_of_one_word_follows_the_model),
      KUNIT_CASE(a_key_on_byte_bounds_follows_the_model),
      KUNIT_CASE(the_largest_key_follows_the_model), KUNIT_CASE(text_sorts_as_strcmp_does));
