/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */
#include <keymix/frozen.h>

KEYMIX_FROZEN_KEY(frozen_spans, KEYMIX_BITS(span) == 131);
KEYMIX_FROZEN_KEY(frozen_spans, KEYMIX_FIELD_IS(span, sign, 128, 66U));
KEYMIX_FROZEN_KEY(frozen_spans, KEYMIX_FIELD_IS(span, tag, 99, 28U));
KEYMIX_FROZEN_KEY(frozen_spans, KEYMIX_FIELD_IS(span, stamp, 35, 127U));
KEYMIX_FROZEN_KEY(frozen_spans, KEYMIX_FIELD_IS(span, on, 31, 0U));
KEYMIX_FROZEN_KEY(frozen_spans, KEYMIX_FIELD_IS(span, low, 0, 30U));

KEYMIX_FROZEN_TABLE(frozen_spans, span, struct pair, 2, 2, 5) = {
	{
		1, 1,
	},
	{
		{ { 0x2U, 0xfffffff8U, 0xffffffffU, 0x3U, 0x3U, } },
		{ { 0x1U, 0xfffffff8U, 0xffffffffU, 0x3U, 0x3U, } },
		{ { 0x0U, 0x0U, 0x0U, 0x8U, 0x0U, } },
		{ { 0x0U, 0x0U, 0x0U, 0x8U, 0x0U, } },
		{ { 0xffffffffU, 0x0U, 0x0U, 0xfffffffcU, 0x4U, } },
	},
	{
		{ { '"', 4 } },
		{ { 'c', 3 } },
		{ { 'a', 1 } },
		{ { 'a', 1 } },
		{ { 'b', 2 } },
	},
};

KEYMIX_FROZEN_CALLS(frozen_spans, span, 4, 0xa29dccc5U, 0x0000001fU);
