// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The build turns this list into tables. It need not declare the handlers that it names. */
#include <keymix/freeze.h>

#include "frame.h"

KEYMIX_FREEZE(routes, can_key, can_handler)
	KEYMIX_ENTRY((0, false, 0x0c9), on_engine)
	KEYMIX_ENTRY((0, true, 0x0cf00400), on_engine)
	KEYMIX_ENTRY((0, false, 0x1e5), on_brake)
	KEYMIX_ENTRY((1, false, 0x0c9), on_door)
	KEYMIX_ENTRY((1, false, 0x2a0), on_door)
KEYMIX_FREEZE_END

/* The first entry that matches wins. */
KEYMIX_FREEZE(groups, j1939, can_handler)
	KEYMIX_ENTRY((KEYMIX_ANY, 0xf004, KEYMIX_ANY), on_engine)
	KEYMIX_ENTRY((KEYMIX_ANY, 0xff10, 0x21), on_door)
	KEYMIX_ENTRY((KEYMIX_ANY, KEYMIX_MASKED(0xea00, 0x3ff00), KEYMIX_ANY), on_request)
	KEYMIX_ENTRY((KEYMIX_ANY, KEYMIX_MASKED(0xff00, 0x3ff00), KEYMIX_ANY), on_proprietary)
KEYMIX_FREEZE_END
