// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/dispatch.h>
#include <keymix/freeze.h>

/* clang-format off */
KEYMIX_FREEZE(frozen_kernels, keymix_op, int32_t (*)(int32_t))
	KEYMIX_ENTRY((1, KEYMIX_GPU, 5, KEYMIX_ANY_LAYOUT, KEYMIX_PLAIN_LIBRARY), twice)
	KEYMIX_ENTRY((2, KEYMIX_CPU, 5, 1, KEYMIX_PLAIN_LIBRARY), negate)
KEYMIX_FREEZE_END
