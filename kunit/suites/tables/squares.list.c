// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "../keys.h"

/* The values are copied as text, so the list needs no SQUARE(). */
#define ROW(kind, index) KEYMIX_ENTRY((kind, index, 0), SQUARE(kind, index))
#define ROWS(kind) ROW(kind, -2048) ROW(kind, -1) ROW(kind, 0) ROW(kind, 1) ROW(kind, 2047)

/* clang-format off */
KEYMIX_FREEZE(squares, op, int32_t)
	ROWS(0) ROWS(1) ROWS(2) ROWS(3) ROWS(31)
KEYMIX_FREEZE_END
