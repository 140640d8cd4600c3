// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes a name from a frozen map, through a live one, and prints it. */
#include <keymix/keymix.h>
#include <port.h>
#include <sensor.h>

#include "sensors.inc"

KEYMIX_MAP(names, keymix_op, const char *);
KEYMIX_DISPATCH(names);

int main(void)
{
	static KEYMIX_MAP_STORAGE(names, 4) storage;
	const char *name, *found;
	struct keymix_op op;
	struct sensor key;
	struct names map;

	if (sensor_pack(&key, 1, false, THERMOMETER_CHANNEL) ||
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
