// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Physical values. The forms with floats are in tests/packing/reals.c, as a kernel has none. */
#include "suite.h"

#define MOST ((int64_t)(~0ULL >> 1))

KEYMIX_LAYOUT(drive, 24, KEYMIX_LITTLE_ENDIAN, (int16_t, torque, 10, 0), (uint16_t, speed, 31, 16),
	      (uint8_t, heat, 39, 32), (int8_t, pull, 47, 40), (uint32_t, angle, 95, 64),
	      (uint64_t, clock, 191, 128), (uint32_t, distance, 127, 96));
KEYMIX_SCALE(drive, torque, 10, 5, 0, -5120, 5115);
KEYMIX_SCALE(drive, speed, 10, 1, 0, 0, MOST);
KEYMIX_SCALE(drive, heat, 100, 75, -4800, -MOST, MOST);
KEYMIX_SCALE(drive, pull, 1, -4, 10, -MOST, 200);
KEYMIX_SCALE(drive, angle, 1000000000, 1000000006, -2000000000000000000, -MOST, MOST);
KEYMIX_SCALE(drive, distance, 1000, 250, 0, 0, MOST);
KEYMIX_SCALE(drive, clock, 1, 1, -MOST - 1, -MOST - 1, MOST);

static void a_value_goes_to_the_nearest_step_or_is_refused(struct kunit *test)
{
	uint16_t speed = 9;
	int16_t raw = 9;

	KUNIT_EXPECT_EQ(test, drive_decode_torque(-1024), -5120);
	KUNIT_EXPECT_TRUE(test, drive_encode_torque(&raw, 5116) == -KEYMIX_ERANGE && raw == 9);
	KUNIT_EXPECT_EQ(test, drive_encode_torque(&raw, 0x100000000), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, !drive_encode_torque(&raw, 1234) && raw == 247);
	KUNIT_EXPECT_TRUE(test, !drive_encode_torque(&raw, -1232) && raw == -246);
	KUNIT_EXPECT_EQ(test, drive_encode_speed(&speed, 70000), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, !drive_encode_speed(&speed, 3) && speed == 3);
	KUNIT_EXPECT_EQ(test, KEYMIX_UNITS(drive, heat), 100);
}

/* Each value near the ends too. The model tries every raw value, and one past each end. */
static void small_scales_follow_a_search(struct kunit *test)
{
	for (int32_t value = -4900;
	     value<14400; value += value> - 4700 && value < 14200 ? 997 : 1) {
		int32_t best = -1;
		uint8_t raw = 7;

		while (best < 256 && 2 * value >= 2 * (75 * best - 4800) + 75)
			best++;
		KUNIT_EXPECT_EQ(test, drive_encode_heat(&raw, value),
				best < 0 || best > 255 ? -KEYMIX_ERANGE : 0);
		KUNIT_EXPECT_EQ(test, raw, best < 0 || best > 255 ? 7 : best);
	}
}

static void a_negative_step_counts_down_and_a_tie_leaves_zero(struct kunit *test)
{
	int8_t raw = 0;

	KUNIT_EXPECT_EQ(test, drive_decode_pull(-128), 522);
	KUNIT_EXPECT_TRUE(test, !drive_encode_pull(&raw, 8) && raw == 1);
	KUNIT_EXPECT_TRUE(test, !drive_encode_pull(&raw, 12) && raw == -1);
	KUNIT_EXPECT_TRUE(test, !drive_encode_pull(&raw, -499) && raw == 127);
	KUNIT_EXPECT_EQ(test, drive_encode_pull(&raw, -500), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, drive_encode_pull(&raw, 201), -KEYMIX_ERANGE);
}

static void wide_scales_do_not_overflow(struct kunit *test)
{
	uint64_t state = 1, clock = 0;
	uint32_t raw = 0;

	for (uint32_t round = 0; round < ROUNDS(400); round++) {
		uint32_t wanted = round ? (uint32_t)keymix_splitmix(&state) : 0xfffffffe;
		int64_t value = drive_decode_angle(wanted);

		KUNIT_EXPECT_EQ(test, value, (int64_t)wanted * 1000000006 - 2000000000000000000);
		KUNIT_EXPECT_TRUE(test,
				  !drive_encode_angle(&raw, value + 500000002) && raw == wanted);
		KUNIT_EXPECT_TRUE(test,
				  !drive_encode_angle(&raw, value - 500000003) && raw == wanted);
		KUNIT_EXPECT_TRUE(test,
				  !drive_encode_angle(&raw, value + 500000003) && raw > wanted);
		value = drive_decode_distance(wanted);
		KUNIT_EXPECT_TRUE(test, !drive_encode_distance(&raw, value + 124) && raw == wanted);
		KUNIT_EXPECT_TRUE(test,
				  !drive_encode_distance(&raw, value + 125) && raw == wanted + 1);
	}
	KUNIT_EXPECT_EQ(test, drive_encode_angle(&raw, MOST), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, drive_encode_angle(&raw, -MOST - 1), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, drive_decode_clock(~0ULL), MOST);
	KUNIT_EXPECT_TRUE(test, !drive_encode_clock(&clock, MOST) && clock == ~0ULL);
}

SUITE(scale, KUNIT_CASE(a_value_goes_to_the_nearest_step_or_is_refused),
      KUNIT_CASE(small_scales_follow_a_search),
      KUNIT_CASE(a_negative_step_counts_down_and_a_tie_leaves_zero),
      KUNIT_CASE(wide_scales_do_not_overflow));
