// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A test for each row of the tables in tests/vectors. */
#include "suite.h"
#include "interop_vectors.inc"

/* A container of one element hashes to that element's hash plus a constant. */
#define ELEMENT_OF(hash) ((hash) - 0x9e3779b9U)

KEYMIX_KEY(place, KEYMIX_PADDLE_PLACE);
KEYMIX_KEY(kernel, KEYMIX_PADDLE_KERNEL);
KEYMIX_KEY(op_kernel, KEYMIX_PADDLE_OP_KERNEL);
KEYMIX_KEY(phi_place, KEYMIX_PADDLE_PHI_PLACE);
KEYMIX_KEY(phi_kernel, KEYMIX_PADDLE_PHI_KERNEL);

/* A key's value, or REFUSED if packing gave a range error and left the key alone. */
#define REFUSED (1ULL << 32)
#define UNTOUCHED 0x5a5aU
#define PACKED(name, ...)                                                       \
	({                                                                      \
		struct name key = { { UNTOUCHED } };                            \
		int32_t err = name##_pack(&key, __VA_ARGS__);                   \
		uint64_t packed = name##_value(&key);                           \
		err == -KEYMIX_ERANGE &&packed == UNTOUCHED ? REFUSED : packed; \
	})

/* The kinds of paddle.tsv, with its order of arguments. */
#define place_pr7207(w, d) PACKED(place, w, d)
#define kernel_pr7207(w, t, l, b) PACKED(kernel, b, l, t, w)
#define kernel_bits(w, t, l, b, custom) PACKED(op_kernel, custom, b, l, t, w)
#define phi_place(type, custom, device) PACKED(phi_place, type, custom, device)
#define phi_key(backend, layout, dtype) PACKED(phi_kernel, dtype, layout, backend)
#define kernel_pr6879(w, t, l, b) keymix_horovod_tuple((const uint64_t[]){ w, t, l, b }, 4)
/* These sums are a fault of Paddle's, and so are not in interop.h. */
#define place_pr6932(w, d) (256U + (w) + (d))
#define kernel_pr6932(w, t, l, b) (3840U + (w) + (t) + (l) + (b))

#define DEFINE_ROW(name, expected, ...)                           \
	static void name##_agrees(struct kunit *test)             \
	{                                                         \
		uint64_t value = __VA_ARGS__;                     \
                                                                  \
		KUNIT_EXPECT_EQ(test, value, (uint64_t)expected); \
	}
VECTORS(DEFINE_ROW)

static void combine_goes_on_from_any_result_so_far(struct kunit *test)
{
	static const int32_t devices[] = { 7, -1, 3 };
	uint64_t wide = keymix_horovod_vector(devices, 2);
	uint32_t narrow = keymix_horovod_vector32(devices, 2);

	KUNIT_EXPECT_EQ(test, keymix_horovod_combine(wide, 3), keymix_horovod_vector(devices, 3));
	KUNIT_EXPECT_EQ(test, keymix_horovod_combine32(narrow, 3),
			keymix_horovod_vector32(devices, 3));
}

/* The tables have no such float. Each value is the fold of the double. */
static void subnormal_and_signalling_floats_widen_as_hardware_does(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, keymix_csharp_float(1), 0x36a00000U);
	KUNIT_EXPECT_EQ(test, keymix_csharp_float(0x807fffff), 0xb80fffffU ^ 0xc0000000U);
	KUNIT_EXPECT_EQ(test, keymix_csharp_float(0xff800001), 0xfff80000U ^ 0x20000000U);
}

#define LIST_ROW(name, ...) KUNIT_CASE(name##_agrees),
SUITE(interop, VECTORS(LIST_ROW) KUNIT_CASE(combine_goes_on_from_any_result_so_far),
      KUNIT_CASE(subnormal_and_signalling_floats_widen_as_hardware_does));
