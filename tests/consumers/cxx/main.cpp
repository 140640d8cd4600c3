// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Takes a name from a frozen map, through a live one in a namespace, and prints it. */
#include <cstdio>
#include <keymix/keymix.h>
#include <sensor.h>

#include "sensors.inc"

namespace board {
KEYMIX_MAP(names, sensor, const char *);
}

int main()
{
	static KEYMIX_MAP_STORAGE(board::names, 4) storage;
	const char *name, *found;
	board::names map;
	sensor key;

	if (sensor_pack(&key, 1, false, THERMOMETER_CHANNEL) ||
	    !sensors_find(&sensors, &key, &name))
		return 1;
	if (names_init(&map, &storage, sizeof(storage), 1) || names_insert(&map, &key, &name) ||
	    !names_find(&map, &key, &found))
		return 2;
	std::puts(found);
	return 0;
}
