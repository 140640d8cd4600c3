// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "keys.h"

KEYMIX_FREEZE(frozen, key16, uint32_t)
	ENTRIES64(FIELDS_16)
KEYMIX_FREEZE_END
