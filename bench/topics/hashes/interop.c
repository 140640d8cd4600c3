// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Other systems' hashes. Each peer is that system's formula, written out.
 * Runs on: host
 */
#include "harness/row.h"

struct input {
	uint8_t u8[64];
	int32_t s32[64];
	uint32_t u32[64];
	uint64_t u64[64];
};

union output {
	uint32_t unused;
};

static const struct workload many = { NULL, { { "4 elements", 4 }, { "64 elements", 64 } } };

#define COMBINE(seed, element) ((seed) ^ ((element) + 0x9e3779b9U + ((seed) << 6) + ((seed) >> 2)))
#define COMBINE_ALL(type, elements)                                \
	({                                                         \
		type hash = 0;                                     \
		for (uint32_t i = 0; i < n; i++)                   \
			hash = COMBINE(hash, (type)(elements)[i]); \
		fold(hash);                                        \
	})

ROW("`keymix_horovod_tuple`", 0, many, fold(keymix_horovod_tuple(in->u64, n)), "by hand",
    COMBINE_ALL(uint64_t, in->u64));
ROW("`keymix_horovod_vector`", 0, many, fold(keymix_horovod_vector(in->s32, n)), "by hand",
    COMBINE_ALL(uint64_t, in->s32));

#define POLYNOMIAL(start, factor, elements, count)            \
	({                                                    \
		uint32_t sum = start;                         \
		for (uint32_t j = 0; j < (count); j++)        \
			sum = sum * (factor) + (elements)[j]; \
		sum;                                          \
	})

ROW("`keymix_csharp_bytes`", 0, many, keymix_csharp_bytes(in->u8, n), "by hand",
    POLYNOMIAL(23, 31, in->u8, n));
ROW("`keymix_csharp_repeated`", 0, many, keymix_csharp_repeated(in->u32, n), "by hand",
    POLYNOMIAL(0, 31, in->u32, n));
