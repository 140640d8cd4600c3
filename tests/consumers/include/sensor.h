/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef SENSOR_H
#define SENSOR_H

#include <keymix/key.h>

KEYMIX_KEY(sensor, (uint8_t, bus, 3), (bool, remote, 1), KEYMIX_RESERVED(2),
	   (int16_t, channel, 12));

#define THERMOMETER_CHANNEL (-7)

#endif
