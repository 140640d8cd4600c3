// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Routes CAN frames from an interrupt, through tables in flash: one of exact
 * identifiers, and one of J1939 parameter groups with wildcards. The emulated
 * boards have no CAN controller, so a timer interrupt plays its part.
 */
#include <port.h>

#include "frame.h"

struct can_frame {
	uint8_t bus;
	bool extended;
	uint32_t id;
};

typedef void (*can_handler)(const struct can_frame *frame);

static void report(const char *route, const struct can_frame *frame)
{
	port_print("can");
	port_print_number(frame->bus, 10);
	port_print(" 0x");
	port_print_number(frame->id, 16);
	port_print(" -> ");
	port_print(route);
	port_print("\n");
}

static void on_engine(const struct can_frame *frame)
{
	report("engine", frame);
}

static void on_brake(const struct can_frame *frame)
{
	report("brake", frame);
}

static void on_door(const struct can_frame *frame)
{
	report("door", frame);
}

static void on_request(const struct can_frame *frame)
{
	report("request", frame);
}

static void on_proprietary(const struct can_frame *frame)
{
	report("proprietary", frame);
}

/* The build generates this from routes.list.c. */
#include "routes.inc"

static bool find_j1939(const struct can_frame *frame, can_handler *handler)
{
	struct j1939 key;

	return frame->extended && !j1939_from_value(&key, frame->id) &&
	       groups_find(&groups, &key, handler);
}

/* A controller's acceptance filters take the same identifiers and masks. */
static void set_filters(void)
{
	struct j1939 key, mask;

	for (uint32_t cursor = 0; groups_next_masked(&groups, &cursor, &key, &mask, NULL);) {
		port_print("filter 0x");
		port_print_number((uint32_t)j1939_value(&key), 16);
		port_print(" mask 0x");
		port_print_number((uint32_t)j1939_value(&mask), 16);
		port_print("\n");
	}
}

static void can_receive(const struct can_frame *frame)
{
	can_handler handler;
	struct can_key key;

	if (can_key_pack(&key, frame->bus, frame->extended, frame->id))
		report("malformed", frame);
	else if (routes_find(&routes, &key, &handler) || find_j1939(frame, &handler))
		handler(frame);
	else
		report("dropped", frame);
}

#define FRAMES 10
static const struct can_frame traffic[FRAMES] = {
	{ 0, false, 0x0c9 },	 { 1, false, 0x0c9 },	  { 0, true, 0x0c9 },
	{ 0, true, 0x0cf00400 }, { 0, false, 0x1e5 },	  { 4, false, 0x1e5 },
	{ 1, true, 0x18f00417 }, { 0, true, 0x18ea2af9 }, { 0, true, 0x18ff1021 },
	{ 0, true, 0x18ff1022 },
};

static uint8_t received;

void port_tick(void)
{
	can_receive(&traffic[received]);
	KEYMIX_STORE(&received, received + 1);
	if (received < FRAMES)
		port_timer_arm(1000);
}

int main(void)
{
	set_filters();
	port_timer_arm(1000);
	while (KEYMIX_LOAD(&received) < FRAMES)
		;
	return 0;
}
