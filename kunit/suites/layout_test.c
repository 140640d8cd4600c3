// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Real frames and registers. The layout_*_test.c files beside this one try random layouts. */
#include "suite.h"

KEYMIX_LAYOUT(padded, 8, KEYMIX_NETWORK, (uint32_t, first, 0, 31), (uint8_t, second, 40, 47),
	      (uint16_t, third, 48, 63));

static void a_can_frame_may_have_an_unused_byte(struct kunit *test)
{
	static const uint8_t frame[] = { 0x00, 0x00, 0x73, 0xd9, 0xff, 0x1d, 0x06, 0xc3 };
	struct padded all;

	KUNIT_ASSERT_EQ(test, padded_unpack(&all, frame, sizeof(frame)), 0);
	KUNIT_EXPECT_TRUE(test, all.first == 29657 && all.second == 29 && all.third == 1731);
}

KEYMIX_LAYOUT(setup, 8, KEYMIX_LITTLE_ENDIAN, (bool, to_host, 7, 7), (uint8_t, request, 15, 8),
	      (uint16_t, value, 31, 16), (uint16_t, length, 63, 48));

static void a_usb_setup_packet_is_little_endian(struct kunit *test)
{
	static const uint8_t packet[] = { 0x80, 0x06, 0x00, 0x01, 0x00, 0x00, 0x12, 0x00 };

	KUNIT_EXPECT_EQ(test, setup_get_length(packet), 18);
	KUNIT_EXPECT_EQ(test, setup_get_value(packet), 0x100);
	KUNIT_EXPECT_TRUE(test, setup_get_to_host(packet));
}

KEYMIX_LAYOUT(mixed, 4, KEYMIX_LITTLE_ENDIAN, KEYMIX_MOTOROLA(uint16_t, big, 7, 16),
	      KEYMIX_INTEL(uint16_t, little, 16, 16));

static void one_frame_may_have_both_byte_orders(struct kunit *test)
{
	static const uint8_t frame[] = { 0x12, 0x34, 0x78, 0x56 };

	KUNIT_EXPECT_EQ(test, mixed_get_big(frame), 0x1234);
	KUNIT_EXPECT_EQ(test, mixed_get_little(frame), 0x5678);
}

KEYMIX_LAYOUT(j1939, 8, KEYMIX_LITTLE_ENDIAN, KEYMIX_INTEL(uint8_t, state, 0, 8));

static void an_update_keeps_padding_of_ones_and_a_pack_clears_it(struct kunit *test)
{
	uint8_t frame[] = { 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff };
	struct j1939 all = { 5 };

	KUNIT_ASSERT_EQ(test, j1939_update(frame, sizeof(frame), &all), 0);
	KUNIT_EXPECT_TRUE(test, same(frame, "\x05\xff\xff\xff\xff\xff\xff\xff\xff", 9));
	KUNIT_ASSERT_EQ(test, j1939_pack(frame, sizeof(frame), &all), 0);
	KUNIT_EXPECT_TRUE(test, same(frame, "\x05\0\0\0\0\0\0\0\xff", 9));
}

enum protocol { ICMP = 1, TCP = 6, UDP = 17 };

KEYMIX_LAYOUT(header, 20, KEYMIX_NETWORK, (uint8_t, version, 0, 3), (uint16_t, length, 16, 31),
	      (enum protocol, protocol, 72, 79), KEYMIX_BYTES_AT(source, 12, 4),
	      (int16_t, offset, 51, 63));

static void a_header_is_read_from_a_longer_packet_and_prints(struct kunit *test)
{
	static const uint8_t packet[28] = { 0x45, 0,  0, 28, 0,	  0,   0x5f, 0xff,
					    64,	  17, 0, 0,  192, 168, 0,    1 };
	struct header all;
	char text[64];

	KUNIT_EXPECT_EQ(test, KEYMIX_LAYOUT_BYTES(header), 20);
	KUNIT_EXPECT_EQ(test, header_unpack(&all, packet, 19), -KEYMIX_EINVAL);
	/* As after a read() that failed. */
	KUNIT_EXPECT_EQ(test, header_unpack(&all, packet, -1), -KEYMIX_EINVAL);
	KUNIT_ASSERT_EQ(test, header_unpack(&all, packet, sizeof(packet)), 0);
	KUNIT_EXPECT_EQ(test, header_format(&all, text, -1), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_TRUE(test, all.protocol == UDP);
	KUNIT_EXPECT_EQ(test, header_format(&all, text, 58), 57);
	KUNIT_EXPECT_STREQ(test, text, "version=4 length=28 protocol=17 source=c0a80001 offset=-1");
	KUNIT_EXPECT_EQ(test, header_format(&all, text, 57), -KEYMIX_ENOSPC);
}

static void a_misfit_is_named_and_changes_no_byte(struct kunit *test)
{
	struct header all = { 4, 20, TCP, { 10, 0, 0, 1 }, 4096 };
	uint8_t packet[20] = { 0xee };
	uint64_t largest = ~0ULL;

	KUNIT_EXPECT_EQ(test, header_pack(packet, sizeof(packet), &all), -KEYMIX_ERANGE);
	KUNIT_EXPECT_STREQ(test, header_misfit(&all), "offset");
	KUNIT_EXPECT_EQ(test, header_set_version(packet, 16), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, header_set_version(packet, 0x100000004), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, header_set_length(packet, -1), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_SET_FIELD(header, offset, packet, largest), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, same(packet, "\xee\0\0\0\0\0\0\0\0\0\0\0\0", 13));
	all.offset = -4096;
	KUNIT_EXPECT_TRUE(test, !header_misfit(&all));
}

KEYMIX_REGISTER(route, uint32_t, (uint8_t, port, 23, 16), (uint16_t, queue, 0, 11));
KEYMIX_REGISTER(doorbell, uint64_t, (bool, armed, 63, 63), (int64_t, tail, 59, 20),
		(int8_t, bias, 7, 4));
KEYMIX_REGISTER(flags, uint8_t, (bool, ready, 0, 0), (uint8_t, mode, 6, 5));
KEYMIX_REGISTER(phy, uint16_t, (uint8_t, speed, 9, 6));

static void a_register_keeps_the_bits_that_it_does_not_declare(struct kunit *test)
{
	uint32_t value = 0x80051007;
	struct route all;

	KUNIT_EXPECT_TRUE(test, route_get_port(value) == 5 && route_get_queue(value) == 7);
	KUNIT_EXPECT_EQ(test, route_set_queue(&value, 4096), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, route_set_queue(&value, 4095), 0);
	KUNIT_EXPECT_EQ(test, value, 0x80051fff);
	route_unpack(&all, value);
	all.port++;
	KUNIT_EXPECT_EQ(test, route_update(&value, &all), 0);
	KUNIT_EXPECT_EQ(test, value, 0x80061fff);
	KUNIT_EXPECT_EQ(test, route_pack(&value, &all), 0);
	KUNIT_EXPECT_EQ(test, value,
			KEYMIX_FIELD(route, port, 6) | KEYMIX_FIELD(route, queue, 4095));
	all.queue++;
	KUNIT_EXPECT_EQ(test, route_pack(&value, &all), -KEYMIX_ERANGE);
	KUNIT_EXPECT_STREQ(test, route_misfit(&all), "queue");
	KUNIT_EXPECT_EQ(test, value, 0x00060fff);
}

static void registers_of_every_width_have_bit_0_lowest(struct kunit *test)
{
	uint64_t wide = 0x700000000000000f;
	uint16_t half = 0xfc3f;
	struct doorbell all;
	uint8_t byte = 0x80;
	char text[40];

	KUNIT_EXPECT_EQ(test, doorbell_set_tail(&wide, -2), 0);
	KUNIT_EXPECT_EQ(test, KEYMIX_SET_FIELD(doorbell, bias, &wide, -8), 0);
	KUNIT_EXPECT_EQ(test, wide, 0x7fffffffffe0008f);
	doorbell_unpack(&all, wide);
	KUNIT_EXPECT_EQ(test, doorbell_format(&all, text, sizeof(text)), 23);
	KUNIT_EXPECT_STREQ(test, text, "armed=0 tail=-2 bias=-8");

	KUNIT_EXPECT_EQ(test, phy_set_speed(&half, 9), 0);
	KUNIT_EXPECT_TRUE(test, half == 0xfe7f && phy_get_speed(half) == 9);
	KUNIT_EXPECT_EQ(test, flags_set_mode(&byte, 2), 0);
	KUNIT_EXPECT_EQ(test, flags_set_ready(&byte, 2), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, byte == 0xc0 && !flags_get_ready(byte));
}

SUITE(layout, KUNIT_CASE(a_can_frame_may_have_an_unused_byte),
      KUNIT_CASE(a_usb_setup_packet_is_little_endian),
      KUNIT_CASE(one_frame_may_have_both_byte_orders),
      KUNIT_CASE(an_update_keeps_padding_of_ones_and_a_pack_clears_it),
      KUNIT_CASE(a_header_is_read_from_a_longer_packet_and_prints),
      KUNIT_CASE(a_misfit_is_named_and_changes_no_byte),
      KUNIT_CASE(a_register_keeps_the_bits_that_it_does_not_declare),
      KUNIT_CASE(registers_of_every_width_have_bit_0_lowest));
