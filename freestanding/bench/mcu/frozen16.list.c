// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "keys.h"

KEYMIX_FREEZE(frozen16, key16, uint32_t)
	ENTRIES64(FIELDS16)
KEYMIX_FREEZE_END
