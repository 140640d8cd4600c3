// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "keys.h"

KEYMIX_FREEZE(frozen4, key4, uint32_t)
	ENTRIES64(FIELDS4)
KEYMIX_FREEZE_END
