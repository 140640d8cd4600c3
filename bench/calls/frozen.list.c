// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "frozen_entries.h"

#define EXACT(n) KEYMIX_ENTRY((0, ID_OF(n)), n)
#define MASKED(n) KEYMIX_ENTRY((0, KEYMIX_MASKED(ID_OF(n), MASK_OF(n))), n)
#define WORD(text) KEYMIX_ENTRY((text), sizeof(text))

/* clang-format off */
KEYMIX_FREEZE(exact, frame, uint32_t)
	TIMES_64(EXACT)
KEYMIX_FREEZE_END

KEYMIX_FREEZE(filters, frame, uint32_t)
	TIMES_64(MASKED)
KEYMIX_FREEZE_END

KEYMIX_FREEZE_STRINGS(commands, uint32_t)
	WORDS(WORD)
KEYMIX_FREEZE_END
/* clang-format on */
