/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The key that several files of rows share. */
#ifndef KEYMIX_CALLS_KEYS_H
#define KEYMIX_CALLS_KEYS_H

#include "../size/keys.h"
#include "row.h"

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
