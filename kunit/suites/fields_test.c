// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Arrays, split fields, fixed bits and nested layouts, as real hardware has them. */
#include "suite.h"

KEYMIX_REGISTER(store, uint32_t, KEYMIX_SPLIT(int16_t, offset, (31, 25), (11, 7)),
		KEYMIX_BY_MASK(uint8_t, source, 0x01f00000), KEYMIX_FIXED(6, 0, 0x23));
KEYMIX_REGISTER(branch, uint32_t, KEYMIX_SPLIT(int16_t, by, (31, 31), (7, 7), (30, 25), (11, 8)));

static void a_split_field_joins_its_ranges_with_one_sign(struct kunit *test)
{
	uint32_t value = 0;
	struct store all;

	KUNIT_EXPECT_EQ(test, store_get_offset(0xfea42623), -20);
	KUNIT_EXPECT_EQ(test, store_get_source(0xfea42623), 10);
	KUNIT_EXPECT_EQ(test, branch_get_by(0xfe000ee3), -2);
	KUNIT_EXPECT_EQ(test, store_set_offset(&value, 2048), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, value, 0);
	KUNIT_EXPECT_EQ(test, store_set_offset(&value, -20), 0);
	KUNIT_EXPECT_EQ(test, value, 0xfe000623);
	store_unpack(&all, 0xfea426ff);
	KUNIT_EXPECT_EQ(test, store_pack(&value, &all), 0);
	KUNIT_EXPECT_EQ(test, value, 0xfea006a3);
	KUNIT_EXPECT_EQ(test, KEYMIX_MASK(store, offset), 0xfe000f80);
}

KEYMIX_REGISTER(pins, uint32_t, KEYMIX_ARRAY(uint8_t, mode, 1, 0, 8, 4),
		KEYMIX_ARRAY(int8_t, trim, 31, 30, 8, -4));

static void an_array_checks_its_index_and_names_an_element(struct kunit *test)
{
	uint32_t value = 0;
	struct pins all;
	uint8_t mode = 9;
	char text[56];

	KUNIT_EXPECT_EQ(test, pins_set_mode(&value, 7, 3), 0);
	KUNIT_EXPECT_EQ(test, KEYMIX_SET_FIELD(pins, trim, &value, 7, -2), 0);
	KUNIT_EXPECT_EQ(test, pins_set_mode(&value, 8, 1), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, pins_set_mode(&value, -1, 1), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, pins_set_mode(&value, 0x100000000, 1), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, pins_set_mode(&value, 0, 4), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, value, 0x30000008);
	KUNIT_EXPECT_TRUE(test, pins_get_mode(value, 8, &mode) == -KEYMIX_ERANGE && mode == 9);
	KUNIT_EXPECT_TRUE(test, pins_get_mode(value, 7, &mode) == 0 && mode == 3);
	KUNIT_EXPECT_EQ(test, KEYMIX_MASK(pins, trim), 0xcccccccc);

	pins_unpack(&all, value);
	KUNIT_EXPECT_EQ(test, pins_format(&all, text, sizeof(text)), 46);
	KUNIT_EXPECT_STREQ(test, text, "mode=[0 0 0 0 0 0 0 3] trim=[0 0 0 0 0 0 0 -2]");
	all.trim[5] = 2;
	KUNIT_EXPECT_EQ(test, pins_pack(&value, &all), -KEYMIX_ERANGE);
	KUNIT_EXPECT_STREQ(test, pins_misfit(&all), "trim[5]");
}

KEYMIX_LAYOUT(address, 3, KEYMIX_NETWORK, (uint8_t, host, 0, 3), (uint16_t, port, 8, 23));
KEYMIX_LAYOUT(frame, 11, KEYMIX_LITTLE_ENDIAN, KEYMIX_FIXED(7, 4, 0xa), (uint8_t, kind, 3, 0),
	      KEYMIX_NESTED(address, source, 1), KEYMIX_NESTED(address, hops, 4, 2));

static void a_nested_layout_keeps_its_own_numbering_and_spare_bits(struct kunit *test)
{
	uint8_t bytes[11] = { 0x01, 0x2f, 0x01, 0xbb, 0x3f, 0, 1, 0x4f, 0, 2, 0xff };
	struct frame all;
	char text[80];

	KUNIT_EXPECT_EQ(test, address_get_port(frame_at_source(bytes)), 443);
	KUNIT_EXPECT_EQ(test, address_set_port(frame_at_hops(bytes, 1), 80), 0);
	KUNIT_EXPECT_TRUE(test, !frame_at_hops(bytes, 2));
	KUNIT_ASSERT_EQ(test, frame_unpack(&all, bytes, sizeof(bytes)), 0);
	KUNIT_EXPECT_EQ(test, frame_format(&all, text, sizeof(text)), 71);
	KUNIT_EXPECT_STREQ(
		test, text,
		"kind=1 source={host=2 port=443} hops=[{host=3 port=1} {host=4 port=80}]");

	all.hops[1].host = 16;
	KUNIT_EXPECT_EQ(test, frame_update(bytes, sizeof(bytes), &all), -KEYMIX_ERANGE);
	KUNIT_EXPECT_STREQ(test, frame_misfit(&all), "hops[1]");
	all.hops[1].host = 9;
	KUNIT_EXPECT_EQ(test, frame_update(bytes, sizeof(bytes), &all), 0);
	KUNIT_EXPECT_TRUE(test, same(bytes, "\xa1\x2f\x01\xbb\x3f\0\1\x9f\0\x50\xff", 11));
	KUNIT_EXPECT_EQ(test, frame_pack(bytes, sizeof(bytes), &all), 0);
	KUNIT_EXPECT_TRUE(test, same(bytes, "\xa1\x20\x01\xbb\x30\0\1\x90\0\x50\0", 11));
}

struct config {
	const char *label;
	int32_t speed;
	uint8_t mac[2];
};

KEYMIX_LAYOUT_FOR(struct config, v1, 1, KEYMIX_BIG_ENDIAN, (uint8_t, speed, 3, 2));
KEYMIX_LAYOUT_FOR(struct config, v2, 4, KEYMIX_BIG_ENDIAN, (uint8_t, speed, 7, 0),
		  KEYMIX_BYTES_AT(mac, 0, 2));

static void layouts_share_a_struct_and_check_its_members_in_their_own_types(struct kunit *test)
{
	struct config config = { "port", 3, { 1, 2 } };
	uint8_t bytes[4];

	KUNIT_EXPECT_TRUE(test, !v1_pack(bytes, 1, &config) && bytes[0] == 0x0c);
	KUNIT_EXPECT_TRUE(test, !v2_pack(bytes, 4, &config) && same(bytes, "\1\2\0\3", 4));
	config.speed = 259;
	KUNIT_EXPECT_EQ(test, v2_pack(bytes, 4, &config), -KEYMIX_ERANGE);
	config.speed = -1;
	KUNIT_EXPECT_EQ(test, v2_pack(bytes, 4, &config), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, !v2_unpack(&config, bytes, 4) && config.speed == 3);
	KUNIT_EXPECT_STREQ(test, config.label, "port");
}

KEYMIX_LAYOUT(job, 12, KEYMIX_LITTLE_ENDIAN, (uint16_t, length, 15, 0), (bool, last, 16, 16),
	      (int8_t, bias, 23, 20), KEYMIX_BYTES_AT(tag, 3, 2),
	      KEYMIX_ARRAY(uint8_t, lane, 43, 40, 2, 4), KEYMIX_NESTED(address, to, 6));

static void named_values_are_checked_before_any_is_cut(struct kunit *test)
{
	uint8_t bytes[12] = { 0xee };
	uint32_t n = 70000, value = 1;
	int32_t minus = -3;

	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_FIELDS(job, bytes, 12, .length = n), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_FIELDS(job, bytes, 12, .length = minus), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_FIELDS(job, bytes, 12, .last = n), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_FIELDS(job, bytes, 12, .lane[1] = n), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_FIELDS(job, bytes, 12, .to.port = n), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_FIELDS(job, bytes, 11, .last = true), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, bytes[0], 0xee);
	KUNIT_EXPECT_EQ(test,
			KEYMIX_PACK_FIELDS(job, bytes, 12, .bias = minus++, .length = n / 2,
					   .tag = "xy", .lane[1] = 5, .to.port = 80),
			0);
	KUNIT_EXPECT_TRUE(test, same(bytes, "\xb8\x88\xd0xy\x50\0\0\x50\0\0\0", 12));
	KUNIT_EXPECT_EQ(test, minus, -2);

	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_REGISTER(store, &value, .source = n), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, value, 1);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_REGISTER(store, &value, .offset = minus), 0);
	KUNIT_EXPECT_EQ(test, value, 0xfe000f23);
}

KEYMIX_LAYOUT(three, 3, KEYMIX_LITTLE_ENDIAN, KEYMIX_INTEL(uint8_t, first, 0, 8),
	      KEYMIX_MOTOROLA(uint8_t, second, 15, 8), KEYMIX_INTEL(uint8_t, third, 16, 8));
KEYMIX_LAYOUT(tagged, 16, KEYMIX_NETWORK, KEYMIX_BYTES_AT(source, 6, 6));

static void a_short_frame_gives_the_fields_that_it_has(struct kunit *test)
{
	static const uint8_t bytes[] = { 0x01, 0x02 };

	KUNIT_EXPECT_TRUE(test, KEYMIX_FIELD_END(three, first) == 1 && three_get_first(bytes) == 1);
	KUNIT_EXPECT_EQ(test, KEYMIX_FIELD_END(three, second), 2);
	KUNIT_EXPECT_EQ(test, three_get_second(bytes), 2);
	KUNIT_EXPECT_EQ(test, KEYMIX_FIELD_END(three, third), 3);
	KUNIT_EXPECT_EQ(test, KEYMIX_FIELD_END(frame, hops), 10);
	KUNIT_EXPECT_EQ(test, KEYMIX_FIELD_END(tagged, source), 12);
}

static void bytes_may_move_within_their_buffer(struct kunit *test)
{
	uint8_t b[20];

	for (uint8_t i = 0; i < sizeof(b); i++)
		b[i] = i;
	tagged_set_source(b + 4, b + 6);
	KUNIT_EXPECT_TRUE(test, same(b + 10, "\x06\x07\x08\x09\x0a\x0b", 6));
	tagged_get_source(b + 4, b + 12);
	KUNIT_EXPECT_TRUE(test, same(b + 12, "\x06\x07\x08\x09\x0a\x0b", 6));
	tagged_get_source(b + 6, b + 11);
	KUNIT_EXPECT_TRUE(test, same(b + 11, "\x06\x07\x08\x09\x0a\x0b", 6));
}

SUITE(fields, KUNIT_CASE(a_split_field_joins_its_ranges_with_one_sign),
      KUNIT_CASE(an_array_checks_its_index_and_names_an_element),
      KUNIT_CASE(a_nested_layout_keeps_its_own_numbering_and_spare_bits),
      KUNIT_CASE(layouts_share_a_struct_and_check_its_members_in_their_own_types),
      KUNIT_CASE(named_values_are_checked_before_any_is_cut),
      KUNIT_CASE(a_short_frame_gives_the_fields_that_it_has),
      KUNIT_CASE(bytes_may_move_within_their_buffer));
