// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "keys.h"

KEYMIX_FREEZE(frozen, key4, uint32_t)
	ENTRIES64(FIELDS_4)
KEYMIX_FREEZE_END
