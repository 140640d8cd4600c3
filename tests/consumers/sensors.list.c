// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>
#include <sensor.h>

#include "weather.h"

KEYMIX_FREEZE(sensors, sensor, const char *)
	KEYMIX_ENTRY((1, false, THERMOMETER_CHANNEL), "thermometer")
	KEYMIX_ENTRY((2, true, 100), "barometer")
	KEYMIX_ENTRY((3, false, WEATHER_REPORT_ID), "station")
KEYMIX_FREEZE_END
