// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Plays back a log of CAN frames, one at each tick of a timer of the MPS2 board. The frames are
 * declared by vehicle.dbc, and the timer's registers by board.svd.
 */
#include <port.h>

/* The build imports these two. */
#include "board.h"
#include "vehicle.h"

#define TIMER_HZ 25000000
#define TIMER(offset) (*(volatile uint32_t *)(BOARD_TIMER1_BASE + (offset)))

struct can_frame {
	uint32_t id;
	bool extended;
	uint8_t length;
	uint8_t data[8];
};

#define FRAMES 6
static const struct can_frame recorded[FRAMES] = {
	{ 0x100, false, 8, { 0x03, 0x00, 0x00, 0x00, 0xc4, 0x03, 0x36, 0xb0 } },
	{ 0x18feef00, true, 4, { 0x00, 0x93, 0x0f, 0x00 } },
	{ 0x18feef00, true, 4, { 0x01, 0x21, 0x00, 0x00 } },
	{ 0x100, false, 8, { 0x01, 0x00, 0x00, 0x00, 0x9c, 0x1f, 0x02, 0xa0 } },
	{ 0x100, false, 2, { 0x03, 0x00 } },
	{ 0x100, true, 8, { 0 } },
};

/* TIMER1 derives from TIMER0, so it has the same declarations. */
static int32_t start_timer(uint32_t milliseconds)
{
	uint32_t ctrl;
	int32_t err = KEYMIX_PACK_REGISTER(board_timer0_ctrl, &ctrl, .enable = true, .inten = true,
					   .clock = BOARD_TIMER0_CTRL_CLOCK_BUS);

	if (err)
		return err;
	TIMER(BOARD_TIMER0_RELOAD_OFFSET) = milliseconds * (TIMER_HZ / 1000);
	TIMER(BOARD_TIMER0_CTRL_OFFSET) = ctrl;
	return 0;
}

static void wait_for_tick(void)
{
	uint32_t status;

	do {
		status = TIMER(BOARD_TIMER0_INTSTATUS_OFFSET);
	} while (!board_timer0_intstatus_get_expired(status));
	TIMER(BOARD_TIMER0_INTSTATUS_OFFSET) = board_timer0_intstatus_clear_expired(status);
}

/* A new factor in the file could change these. */
_Static_assert(KEYMIX_UNITS(car_drive, speed) == 10 && KEYMIX_UNITS(car_drive, torque) == 10 &&
		       KEYMIX_UNITS(car_battery_page_0, voltage) == 10 &&
		       KEYMIX_UNITS(car_battery_page_1, temperature) == 1,
	       "the values are in tenths, but for the temperature");

static void print_tenths(int64_t tenths, const char *unit)
{
	uint32_t size = (uint32_t)(tenths < 0 ? -tenths : tenths);

	port_print(tenths < 0 ? " -" : " ");
	port_print_number(size / 10, 10);
	port_print(".");
	port_print_number(size % 10, 10);
	port_print(unit);
}

static int32_t on_drive(const struct can_frame *frame)
{
	struct car_drive drive;
	int32_t err = car_drive_unpack(&drive, frame->data, frame->length);

	if (err)
		return err;
	port_print(drive.gear == CAR_DRIVE_GEAR_REVERSE ? "reversing" : "driving");
	print_tenths(car_drive_decode_speed(drive.speed), " km/h");
	print_tenths(car_drive_decode_torque(drive.torque), " Nm\n");
	return 0;
}

/* The multiplexer says which layout the rest of the frame has. */
static int32_t on_battery(const struct can_frame *frame)
{
	struct car_battery_page_0 page0;
	struct car_battery_page_1 page1;

	if (!car_battery_page_0_unpack(&page0, frame->data, frame->length) && page0.page == 0) {
		port_print("battery");
		print_tenths(car_battery_page_0_decode_voltage(page0.voltage), " V\n");
		return 0;
	}
	if (!car_battery_page_1_unpack(&page1, frame->data, frame->length) && page1.page == 1) {
		port_print("battery");
		print_tenths(10 * car_battery_page_1_decode_temperature(page1.temperature), " C\n");
		return 0;
	}
	return -KEYMIX_EINVAL;
}

static int32_t receive(const struct can_frame *frame)
{
	if (frame->id == CAR_DRIVE_ID && frame->extended == CAR_DRIVE_EXTENDED)
		return on_drive(frame);
	if (frame->id == CAR_BATTERY_ID && frame->extended == CAR_BATTERY_EXTENDED)
		return on_battery(frame);
	return -KEYMIX_ENOENT;
}

int main(void)
{
	if (start_timer(CAR_DRIVE_CYCLE_MS))
		return 1;
	for (uint32_t i = 0; i < FRAMES; i++) {
		int32_t err;

		wait_for_tick();
		err = receive(&recorded[i]);
		if (err)
			port_print(err == -KEYMIX_ENOENT ? "unknown frame\n" : "malformed frame\n");
	}
	return 0;
}
