/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */
#include <keymix/frozen.h>

KEYMIX_FROZEN_KEY(squares, KEYMIX_BITS(op) == 23);
KEYMIX_FROZEN_KEY(squares, KEYMIX_FIELD_IS(op, kind, 18, 4U));
KEYMIX_FROZEN_KEY(squares, KEYMIX_FIELD_IS(op, index, 6, 75U));
KEYMIX_FROZEN_KEY(squares, KEYMIX_FIELD_IS(op, dtype, 0, 5U));

KEYMIX_FROZEN_TABLE(squares, op, int32_t, 2, 8, 27) = {
	{
		4, 15, 3, 8, 30, 23, 17, 12,
	},
	{
		{ { 0x7dffc0U } },
		{ { 0x7ffc0U } },
		{ { 0x7fffc0U } },
		{ { 0x80000U } },
		{ { 0xe0000U } },
		{ { 0x40000U } },
		{ { 0xfffc0U } },
		{ { 0x5ffc0U } },
		{ { 0x20000U } },
		{ { 0x7e0000U } },
		{ { 0xbffc0U } },
		{ { 0x1ffc0U } },
		{ { 0x60000U } },
		{ { 0xc0000U } },
		{ { 0x20000U } },
		{ { 0xa0000U } },
		{ { 0x0U } },
		{ { 0xc0040U } },
		{ { 0xdffc0U } },
		{ { 0x3ffc0U } },
		{ { 0x9ffc0U } },
		{ { 0x7c0040U } },
		{ { 0x80040U } },
		{ { 0x40U } },
		{ { 0x40040U } },
		{ { 0x7c0000U } },
		{ { 0x20000U } },
	},
	{
		{ SQUARE(31, 2047) },
		{ SQUARE(1, -1) },
		{ SQUARE(31, -1) },
		{ SQUARE(2, 0) },
		{ SQUARE(3, -2048) },
		{ SQUARE(1, 0) },
		{ SQUARE(3, -1) },
		{ SQUARE(1, 2047) },
		{ SQUARE(0, -2048) },
		{ SQUARE(31, -2048) },
		{ SQUARE(2, -1) },
		{ SQUARE(0, 2047) },
		{ SQUARE(1, -2048) },
		{ SQUARE(3, 0) },
		{ SQUARE(0, -2048) },
		{ SQUARE(2, -2048) },
		{ SQUARE(0, 0) },
		{ SQUARE(3, 1) },
		{ SQUARE(3, 2047) },
		{ SQUARE(0, -1) },
		{ SQUARE(2, 2047) },
		{ SQUARE(31, 1) },
		{ SQUARE(2, 1) },
		{ SQUARE(0, 1) },
		{ SQUARE(1, 1) },
		{ SQUARE(31, 0) },
		{ SQUARE(0, -2048) },
	},
};

KEYMIX_FROZEN_CALLS(squares, op, 25, 0xa29dccc5U, 0x0000001dU);
