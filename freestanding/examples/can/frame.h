/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The keys, which the list and the firmware both include. */
#ifndef CAN_FRAME_H
#define CAN_FRAME_H

#include <keymix/key.h>

KEYMIX_KEY(can_key, (uint8_t, bus, 2), (bool, extended, 1), (uint32_t, id, 29));

/* The 29 bits of a J1939 identifier. Below 0xf000, a PGN's low byte is the destination. */
KEYMIX_KEY(j1939, (uint8_t, priority, 3), (uint32_t, pgn, 18), (uint8_t, source, 8));

#endif
