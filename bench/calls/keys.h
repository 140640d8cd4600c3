/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The keys that several files of rows share. */
#ifndef KEYMIX_CALLS_KEYS_H
#define KEYMIX_CALLS_KEYS_H

#include "row.h"

KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (uint8_t, dtype, 6));

ALWAYS uint32_t word(const struct op *key)
{
	return op_value(key);
}

/* For the tables: structured keys, one for each @number. */
ALWAYS void make_key(struct op *key, uint32_t number)
{
	MUST(op_pack(key, number % 7, number / 7, number % 2));
}

#endif
