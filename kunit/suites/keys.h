/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The keys that the suites and the frozen tables' lists share. */
#ifndef KEYMIX_SUITE_KEYS_H
#define KEYMIX_SUITE_KEYS_H

#include <keymix/key.h>

#include "must.h"

KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (uint8_t, dtype, 6));

/* 131 bits. The stamp spans three 32-bit words, and two 64-bit ones. */
KEYMIX_KEY(span, (int8_t, sign, 3), (uint32_t, tag, 29), (int64_t, stamp, 64), KEYMIX_RESERVED(3),
	   (bool, on, 1), (uint32_t, low, 31));

#endif
