/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */
#include <keymix/frozen.h>

KEYMIX_FROZEN_STRINGS(format6, uint16_t, 6, 2, 6, uint8_t, uint8_t, 5, 33) = {
	{
		3, 4,
	},
	{
		0, 0, 4, 4, 10, 12, 33,
	},
	{
		4, 3, 5, 1, 2,
	},
#if KEYMIX_FROZEN_AVOIDS_BRANCHES
	{
		0, 207, 30, 50, 63, 182,
	},
#else
	{ 0 },
#endif
	{
		'h', 'e', 'l', 'p',
		's', 't', 'a', 't', 'u', 's',
		'o', 'n',
		'a', ' ', 'r', 'a', 't', 'h', 'e', 'r', ' ', 'l', 'o', 'n', 'g', ' ', 'c', 'o',
		'm', 'm', 'a', 'n', 'd',
	},
	{
		{ 0 },
		{ 3 },
		{ 4 },
		{ 1 },
		{ 0 },
		{ 2 },
	},
};

KEYMIX_FROZEN_STRING_CALLS(format6, 5, 0, 21, 3, 0xa29dccc5U, 31);

KEYMIX_FROZEN_STRINGS(format7, uint16_t, 7, 2, 6, uint8_t, uint8_t, 5, 33) = {
	{
		3, 4,
	},
	{
		0, 0, 4, 4, 10, 12, 33,
	},
	{
		4, 3, 5, 1, 2,
	},
#if KEYMIX_FROZEN_AVOIDS_BRANCHES
	{
		0, 207, 30, 50, 63, 182,
	},
#else
	{ 0 },
#endif
	{
		'h', 'e', 'l', 'p',
		'S', 't', 'a', 't', 'u', 's',
		'O', 'N',
		'A', ' ', 'R', 'A', 'T', 'H', 'E', 'R', ' ', 'L', 'O', 'N', 'G', ' ', 'C', 'O',
		'M', 'M', 'A', 'N', 'D',
	},
	{
		{ 0 },
		{ 3 },
		{ 4 },
		{ 1 },
		{ 0 },
		{ 2 },
	},
};

KEYMIX_FROZEN_STRING_CALLS(format7, 5, 0, 21, 3, 0xa29dccc5U, 31);

KEYMIX_FROZEN_KEY(format8, KEYMIX_BITS(op) == 23);
KEYMIX_FROZEN_KEY(format8, KEYMIX_FIELD_IS(op, kind, 18, 4U));
KEYMIX_FROZEN_KEY(format8, KEYMIX_FIELD_IS(op, index, 6, 75U));
KEYMIX_FROZEN_KEY(format8, KEYMIX_FIELD_IS(op, dtype, 0, 5U));

KEYMIX_FROZEN_RULES(format8, op, uint16_t, 8, 2, 6, uint8_t, 5, 2) = {
	{
		3, 7,
	},
	{
		0, 3, 4, 1, 0, 2,
	},
	{
		0, 0x7c003fU,
		3, 0x7c0000U,
		5,
	},
	{
		0x0U, 0x7c003fU,
		0x40001U, 0x7c003fU,
		0x80002U, 0x7c003fU,
		0xc0000U, 0x7c0000U,
		0x100000U, 0x7c0000U,
	},
	{
		{ 0 },
		{ 1 },
		{ 2 },
		{ 3 },
		{ 4 },
	},
};

KEYMIX_FROZEN_RULE_CALLS(format8, op, 5, 0xa29dccc5U, 31);
