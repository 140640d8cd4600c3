// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/freeze.h>

#include "../keys.h"

/* clang-format off */
KEYMIX_FREEZE(frozen_spans, span, struct pair)
	KEYMIX_ENTRY((0, 1, 0, false, 0), { 'a', 1 })
	KEYMIX_ENTRY((-4, 0x1fffffff, INT64_MIN, true, 0x7fffffff), { 'b', 2 })
	KEYMIX_ENTRY((3, 0, INT64_MAX, false, 1), { 'c', 3 })
	KEYMIX_ENTRY((3, 0, INT64_MAX, false, 2), { '"', 4 })
KEYMIX_FREEZE_END
