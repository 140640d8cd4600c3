/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The keys that all the benchmarks share. */
#ifndef KEYMIX_BENCH_KEYS_H
#define KEYMIX_BENCH_KEYS_H

#include <keymix/key.h>

#include "../kunit/suites/must.h"

KEYMIX_KEY(op, (uint8_t, kind, 5), (int16_t, index, 12), (uint8_t, dtype, 6));
KEYMIX_KEY(can_id, (uint32_t, id, 29));
KEYMIX_KEY(flow, (uint32_t, source, 32), (uint32_t, target, 32), (uint16_t, from, 16),
	   (uint16_t, to, 16), (uint8_t, protocol, 8));

/* For the tables: a key for each @number below 3 million, with a pattern as real keys have. */
static inline void make_op(struct op *key, uint32_t number)
{
	MUST(op_pack(key, number % 31, number / 31 / 50, number / 31 % 50));
}

static inline void make_flow(struct flow *key, uint32_t number)
{
	MUST(flow_pack(key, 0x0a000001 + number % 251, 0xc0a80001, 32768 + number / 251, 443, 6));
}

#endif
