// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* C++ that passes floats in the FPU's registers, and keeps them in a map. */
#include <keymix/keymix.h>
#include <port.h>
#include <sensor.h>

KEYMIX_MAP(readings, sensor, float);

float __attribute__((__noipa__)) celsius(float fahrenheit)
{
	return (fahrenheit - 32) * 5 / 9;
}

extern "C" int main()
{
	static KEYMIX_MAP_STORAGE(readings, 4) storage;
	float boiling = celsius(212), found;
	readings map;
	sensor key;

	if (readings_init(&map, &storage, sizeof(storage), 1) || sensor_pack(&key, 1, false, 2) ||
	    readings_insert(&map, &key, &boiling) || !readings_find(&map, &key, &found))
		return 1;
	port_print_number(static_cast<uint32_t>(found), 10);
	return 0;
}
