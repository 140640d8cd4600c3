// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Decodes an imported frame, finds its name in a frozen map, and prints that from a live one. */
#include <keymix/keymix.h>
#include <port.h>
#include <sensor.h>

#include "sensors.inc"
#include "weather.h"

KEYMIX_MAP(names, keymix_op, const char *);
KEYMIX_DISPATCH(names);

int main(void)
{
	static KEYMIX_MAP_STORAGE(names, 4) storage;
	static const uint8_t frame[] = { 0x00, 0x02 };
	struct weather_report report;
	const char *name, *found;
	struct keymix_op op;
	struct sensor key;
	struct names map;

	if (weather_report_unpack(&report, frame, sizeof(frame)) ||
	    sensor_pack(&key, report.bus, false, THERMOMETER_CHANNEL) ||
	    !sensors_find(&sensors, &key, &name))
		return 1;
	if (names_init(&map, &storage, sizeof(storage), 1) ||
	    keymix_op_pack(&op, 1, KEYMIX_CPU, 0, 0, 0) || names_insert(&map, &op, &name) ||
	    keymix_op_set_kind(&op, KEYMIX_ADC) ||
	    names_dispatch(&map, &op, true, &found) != KEYMIX_MATCH_CPU)
		return 2;
	port_print(found);
	return 0;
}
