// SPDX-License-Identifier: GPL-2.0-only OR MIT
// A sketch with the output of both tools, and with each declaration that the example lacks.
#include <keymix.h>

#include "sensor.h"
#include "sensors.h"
#include "weather.h"

KEYMIX_REGISTER(control, uint8_t, (bool, enable, 0, 0));
KEYMIX_DESCRIPTOR(command, 4, KEYMIX_LITTLE_ENDIAN, uint8_t, (uint8_t, code, 7, 0),
		  KEYMIX_OWNER(ready, 31));

struct reading {
	uint8_t level;
};
KEYMIX_LAYOUT_FOR(struct reading, sample, 1, KEYMIX_LITTLE_ENDIAN, (uint8_t, level, 6, 0));
KEYMIX_SCALE(sample, level, 10, 5, 0, 0, 635);

KEYMIX_SET(seen, sensor);
KEYMIX_CACHE(recent, sensor, uint8_t);
KEYMIX_MAP(handlers, keymix_op, uint8_t);
KEYMIX_DISPATCH(handlers);

// Arduino puts its prototypes above the first function that it sees. That must be below this type.
struct line {
	const char *text;
};

void setup()
{
	Serial.begin(115200);
}

void loop()
{
	const uint8_t frame[] = { 0x00, 0x02 };
	weather_report report;
	const char *name;
	sensor key;

	if (!weather_report_unpack(&report, frame, sizeof(frame)) &&
	    !sensor_pack(&key, report.bus, false, THERMOMETER_CHANNEL) &&
	    sensors_find(&sensors, &key, &name))
		show({ name });
}

void show(const line &shown)
{
	Serial.println(shown.text);
}
