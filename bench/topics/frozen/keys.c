// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Whole keys, against a binary search of a const array, which needs no loop.
 * Runs on: cortex-m0, cortex-m4, rv32imc
 */
#include "harness/row.h"
#include "keys.h"

#define PEER "binary search"
#define peer_init(pairs, n) (void)0

struct pair {
	uint32_t key, value;
};

/* @count is a power of two. */
ALWAYS bool peer_find(const struct pair *at, uint32_t count, uint32_t key, uint32_t *value)
{
#pragma GCC unroll 8
	for (int32_t shift = __builtin_ctz(count) - 1; shift >= 0; shift--)
		if (at[1 << shift].key <= key)
			at += 1 << shift;
	*value = at->value;
	return at->key == key;
}

#include "key_rows.h"
