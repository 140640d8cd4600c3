// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of interop.h. Each peer is the other system's formula, written out. */
#define SUBJECT "Other systems' values"
#include "row.h"

struct input {
	union {
		uint8_t u8[512];
		int32_t s32[128];
		uint32_t u32[128];
		uint64_t u64[64];
	};
	struct keymix_csharp_list lists[5];
};

union output {
	uint32_t unused;
};

static void make_lists(struct input *in, uint32_t i, uint32_t n)
{
	for (uint32_t j = 0; j < COUNT_OF(in->lists); j++) {
		in->lists[j].parts = in->u32;
		in->lists[j].count = j == i % 5 ? n : 0;
	}
}

static const struct workload one = { NULL, { { "1 value", 1 } } };
static const struct workload many = { make_lists, { { "4 elements", 4 }, { "64 elements", 64 } } };

#define COMBINE(seed, element) ((seed) ^ ((element) + 0x9e3779b9U + ((seed) << 6) + ((seed) >> 2)))
#define COMBINE_ALL(type, elements)                                \
	({                                                         \
		type hash = 0;                                     \
		for (uint32_t i = 0; i < n; i++)                   \
			hash = COMBINE(hash, (type)(elements)[i]); \
		fold(hash);                                        \
	})

ROW("keymix_horovod_combine", HOT, one, fold(keymix_horovod_combine(in->u64[0], in->u64[1])),
    "by hand", fold(COMBINE(in->u64[0], in->u64[1])));
ROW("keymix_horovod_combine32", HOT, one, keymix_horovod_combine32(in->u32[0], in->u32[1]),
    "by hand", COMBINE(in->u32[0], in->u32[1]));
ROW("keymix_horovod_tuple", HOT, many, fold(keymix_horovod_tuple(in->u64, n)), "by hand",
    COMBINE_ALL(uint64_t, in->u64));
ROW("keymix_horovod_tuple32", HOT, many, keymix_horovod_tuple32(in->u64, n), "by hand",
    COMBINE_ALL(uint32_t, in->u64));
ROW("keymix_horovod_vector", HOT, many, fold(keymix_horovod_vector(in->s32, n)), "by hand",
    COMBINE_ALL(uint64_t, in->s32));
ROW("keymix_horovod_vector32", HOT, many, keymix_horovod_vector32(in->s32, n), "by hand",
    COMBINE_ALL(uint32_t, in->s32));

/* A float's bits as a double's, with no floating point. */
ALWAYS uint64_t widen(uint32_t bits)
{
	uint32_t fraction = bits & 0x7fffff;
	int32_t exponent = bits >> 23 & 0xff;

	if (exponent == 0xff) {
		exponent = 0x7ff - 896;
		fraction |= fraction ? 0x400000 : 0;
	} else if (!exponent && !fraction) {
		exponent = -896;
	} else if (!exponent) {
		for (exponent = 1; !(fraction & 0x800000); fraction <<= 1)
			exponent--;
		fraction &= 0x7fffff;
	}
	return (uint64_t)(bits >> 31) << 63 | (uint64_t)(exponent + 896) << 52 |
	       (uint64_t)fraction << 29;
}

/* -0.0 counts as 0.0, and a NaN as +infinity. */
#define ELEMENT(bits, infinity) \
	((bits) << 1 > (infinity) << 1 ? (infinity) : (bits) << 1 ? (bits) : 0)

#define POLYNOMIAL(start, factor, elements, count)            \
	({                                                    \
		uint32_t sum = start;                         \
		for (uint32_t j = 0; j < (count); j++)        \
			sum = sum * (factor) + (elements)[j]; \
		sum;                                          \
	})

ALWAYS uint32_t unknown(uint32_t number, const struct keymix_csharp_list *lists)
{
	uint32_t hash = 43;

	for (const struct keymix_csharp_list *list = lists; list < lists + 5; list++)
		hash = hash * 47 + (list->count ? POLYNOMIAL(31, 29, list->parts, list->count) : 0);
	return hash ^ number;
}

ROW("keymix_csharp_fold", HOT, one, keymix_csharp_fold(in->u64[0]), "by hand", fold(in->u64[0]));
ROW("keymix_csharp_float", HOT, one, keymix_csharp_float(in->u32[0]), "by hand",
    fold(widen(in->u32[0])));
ROW("keymix_csharp_float_element", HOT, one, keymix_csharp_float_element(in->u32[0]), "by hand",
    ELEMENT(in->u32[0], 0x7f800000U));
ROW("keymix_csharp_double_element", HOT, one, keymix_csharp_double_element(in->u64[0]), "by hand",
    fold(ELEMENT(in->u64[0], 0x7ff0000000000000ULL)));
ROW("keymix_csharp_bytes", HOT, many, keymix_csharp_bytes(in->u8, n), "by hand",
    POLYNOMIAL(23, 31, in->u8, n));
ROW("keymix_csharp_repeated", HOT, many, keymix_csharp_repeated(in->u32, n), "by hand",
    POLYNOMIAL(0, 31, in->u32, n));
ROW("keymix_csharp_entry", HOT, one, keymix_csharp_entry(in->u32[0], in->u32[1]), "by hand",
    in->u32[0] * 31 + in->u32[1]);
ROW("keymix_csharp_oneof", HOT, one, keymix_csharp_oneof(in->u32[0], in->u32[1]), "by hand",
    in->u32[0] ^ in->u32[1]);
ROW("keymix_csharp_unknown", COLD, many, keymix_csharp_unknown(in->u32[0], in->lists), "by hand",
    unknown(in->u32[0], in->lists));
