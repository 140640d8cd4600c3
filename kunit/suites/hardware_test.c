// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Registers that know what a write does, and descriptors. */
#include "suite.h"

KEYMIX_REGISTER(status, uint32_t, (bool, enable, 1, 1), KEYMIX_READ_ONLY((bool, ready, 0, 0)),
		KEYMIX_WRITE_ONLY((bool, reset, 2, 2)), KEYMIX_WRITE_1_CLEARS((bool, error, 7, 7)),
		KEYMIX_WRITE_0_CLEARS((bool, overrun, 8, 8)),
		KEYMIX_WRITE_1_CLEARS(KEYMIX_ARRAY(bool, pending, 16, 16, 4, 1)),
		KEYMIX_ARRAY(uint8_t, level, 25, 24, 2, 2));
KEYMIX_REGISTER(irq, uint8_t, (bool, enable, 1, 1), KEYMIX_WRITE_1_CLEARS((bool, raised, 7, 7)));
KEYMIX_REGISTER(portsc, uint32_t, KEYMIX_READ_ONLY((bool, connected, 0, 0)),
		KEYMIX_WRITE_1_CLEARS((bool, enabled, 1, 1)), (bool, power, 9, 9),
		(uint8_t, indicator, 15, 14), KEYMIX_WRITE_1_CLEARS((bool, changed, 17, 17)));

static void a_setter_clears_no_flag(struct kunit *test)
{
	uint32_t port = 0x20203, value = 0x000f0080;
	uint8_t byte = 0x81;

	KUNIT_EXPECT_TRUE(test, !irq_set_enable(&byte, true) && byte == 0x03);
	KUNIT_EXPECT_TRUE(test, !portsc_set_indicator(&port, 2) && port == 0x8201);
	KUNIT_EXPECT_TRUE(test, !status_set_level(&value, 1, 2) && value == 0x08000100);
}

static void a_flag_is_cleared_alone(struct kunit *test)
{
	uint32_t value = 0x000f0183;

	KUNIT_EXPECT_EQ(test, status_clear_error(value), 0x00000183);
	KUNIT_EXPECT_EQ(test, status_clear_overrun(value), 0x00000003);
	KUNIT_EXPECT_EQ(test, status_clear_pending(&value, 4), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, !status_clear_pending(&value, 2) && value == 0x00040103);
}

static void pack_and_update_clear_no_flag_whatever_the_struct_holds(struct kunit *test)
{
	uint32_t value = 0x800f0087;
	struct status all;

	status_unpack(&all, value);
	KUNIT_EXPECT_TRUE(test, all.ready && all.error && all.pending[3] && !all.reset);
	KUNIT_EXPECT_TRUE(test, !status_update(&value, &all) && value == 0x80000103);
	KUNIT_EXPECT_TRUE(test, !status_pack(&value, &all) && value == 0x00000102);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK_REGISTER(status, &value, .reset = true), 0);
	KUNIT_EXPECT_EQ(test, value, 0x00000104);
}

KEYMIX_REGISTER(fifo, uint32_t, KEYMIX_READ_ONLY((uint32_t, received, 31, 0)),
		KEYMIX_WRITE_ONLY((uint8_t, sent, 7, 0)));

static void a_read_and_a_write_may_mean_different_fields(struct kunit *test)
{
	uint32_t value = 0;
	struct fifo all;

	fifo_unpack(&all, 0x12345678);
	KUNIT_EXPECT_TRUE(test, all.received == 0x12345678 && all.sent == 0);
	KUNIT_EXPECT_TRUE(test, !fifo_set_sent(&value, 0xab) && value == 0xab);
	KUNIT_EXPECT_TRUE(test, !fifo_pack(&value, &all) && value == 0);
}

KEYMIX_DESCRIPTOR(trb, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint64_t, address, 63, 0),
		  (uint32_t, length, 80, 64), KEYMIX_OWNER(cycle, 96), (uint8_t, type, 111, 106));

static void a_descriptor_is_consumed_only_on_its_lap(struct kunit *test)
{
	struct trb in = { 0x1122334455667788, 0x10000, true, 33 }, out = { 0 };
	struct trb_slot slot;

	KUNIT_EXPECT_EQ(test, sizeof(slot), 16);
	KUNIT_ASSERT_EQ(test, trb_publish(&slot, &in), 0);
	KUNIT_EXPECT_TRUE(test,
			  same(&slot, "\x88\x77\x66\x55\x44\x33\x22\x11\0\0\1\0\1\x84\0\0", 16));
	KUNIT_EXPECT_TRUE(test, trb_consume(&out, &slot, false) == -KEYMIX_EAGAIN && !out.type);
	KUNIT_EXPECT_EQ(test, trb_consume(&out, &slot, true), 0);
	KUNIT_EXPECT_TRUE(test, out.address == in.address && out.length == in.length);
	KUNIT_EXPECT_TRUE(test, out.cycle && out.type == 33);

	in.length = 0x20000;
	in.cycle = false;
	KUNIT_EXPECT_TRUE(test, trb_publish(&slot, &in) == -KEYMIX_ERANGE && trb_get_cycle(&slot));
	KUNIT_EXPECT_EQ(test, KEYMIX_WRITE_FIELDS(trb, &slot, .type = in.length), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_WRITE_FIELDS(trb, &slot, .type = 6), 0);
	KUNIT_EXPECT_EQ(test, trb_set_cycle(&slot, true), 0);
	KUNIT_EXPECT_TRUE(test, same(&slot, "\0\0\0\0\0\0\0\0\0\0\0\0\1\x18\0\0", 16));
}

KEYMIX_LAYOUT(stamp, 2, KEYMIX_NETWORK, (uint16_t, ticks, 0, 15));
KEYMIX_DESCRIPTOR(mailbox, 16, KEYMIX_LITTLE_ENDIAN, uint32_t, (uint32_t, id, 28, 0),
		  KEYMIX_NESTED(stamp, at, 4), KEYMIX_BYTES_AT(data, 7, 8));

static void a_descriptor_with_no_owner_is_read_and_written(struct kunit *test)
{
	struct mailbox in = { 0x123, { 0x0102 }, "abcdefgh" }, out;
	struct mailbox_slot slot;
	uint8_t data[8];

	KUNIT_ASSERT_EQ(test, mailbox_write(&slot, &in), 0);
	KUNIT_EXPECT_TRUE(test, same(&slot, "\x23\1\0\0\1\2\0abcdefgh\0", 16));
	mailbox_set_data(&slot, "ijklmnop");
	mailbox_get_data(&slot, data);
	mailbox_read(&out, &slot);
	KUNIT_EXPECT_TRUE(test, same(data, "ijklmnop", 8) && same(out.data, data, 8));
	KUNIT_EXPECT_TRUE(test, out.id == 0x123 && out.at.ticks == 0x0102);
}

SUITE(hardware, KUNIT_CASE(a_setter_clears_no_flag), KUNIT_CASE(a_flag_is_cleared_alone),
      KUNIT_CASE(pack_and_update_clear_no_flag_whatever_the_struct_holds),
      KUNIT_CASE(a_read_and_a_write_may_mean_different_fields),
      KUNIT_CASE(a_descriptor_is_consumed_only_on_its_lap),
      KUNIT_CASE(a_descriptor_with_no_owner_is_read_and_written));
