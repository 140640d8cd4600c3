/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The key, which the host step and the firmware both include. */
#ifndef CAN_FRAME_H
#define CAN_FRAME_H

#include <keymix/key.h>

KEYMIX_KEY(can_key, (uint8_t, bus, 2), (bool, extended, 1), (uint32_t, id, 29));

#endif
