/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */
#include <keymix/frozen.h>

KEYMIX_FROZEN_KEY(frozen_kernels, KEYMIX_BITS(keymix_op) == 64);
KEYMIX_FROZEN_KEY(frozen_kernels, KEYMIX_FIELD_IS(keymix_op, operation, 40, 23U));
KEYMIX_FROZEN_KEY(frozen_kernels, KEYMIX_FIELD_IS(keymix_op, kind, 24, 15U));
KEYMIX_FROZEN_KEY(frozen_kernels, KEYMIX_FIELD_IS(keymix_op, dtype, 16, 7U));
KEYMIX_FROZEN_KEY(frozen_kernels, KEYMIX_FIELD_IS(keymix_op, layout, 8, 7U));
KEYMIX_FROZEN_KEY(frozen_kernels, KEYMIX_FIELD_IS(keymix_op, library, 0, 7U));

KEYMIX_FROZEN_TABLE(frozen_kernels, keymix_op, int32_t (*)(int32_t), 2, 2, 3) = {
	{
		0, 2,
	},
	{
		{ { 0x10003050000U } },
		{ { 0x20001050100U } },
		{ { 0x10003050000U } },
	},
	{
		{ twice },
		{ negate },
		{ twice },
	},
};

KEYMIX_FROZEN_CALLS(frozen_kernels, keymix_op, 2, 0xa29dccc5U, 0x0000001fU);
