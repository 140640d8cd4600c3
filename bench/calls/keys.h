/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The keys that several files of rows share. */
#ifndef KEYMIX_CALLS_KEYS_H
#define KEYMIX_CALLS_KEYS_H

#include <keymix/key.h>

KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (uint8_t, dtype, 6));

#endif
