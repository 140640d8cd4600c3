// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "../keys.h"

KEYMIX_FREEZE(table, op, uint32_t)
	KEYMIX_ENTRY((1, 0, 5), 10)
	KEYMIX_ENTRY((3, -1, 5), 20)
	KEYMIX_ENTRY((3, 0, 5), 30)
	KEYMIX_ENTRY((3, 1, 2), 40)
KEYMIX_FREEZE_END

KEYMIX_FREEZE(filters, op, uint32_t)
	KEYMIX_ENTRY((1, 0, 5), 10)
	KEYMIX_ENTRY((3, -1, 5), 20)
	KEYMIX_ENTRY((3, KEYMIX_ANY, 5), 30)
	KEYMIX_ENTRY((3, KEYMIX_ANY, 2), 40)
KEYMIX_FREEZE_END

KEYMIX_FREEZE_STRINGS(commands, uint32_t)
	KEYMIX_ENTRY(("help"), 10)
	KEYMIX_ENTRY(("led"), 20)
	KEYMIX_ENTRY(("status"), 30)
	KEYMIX_ENTRY(("temperature"), 40)
KEYMIX_FREEZE_END
