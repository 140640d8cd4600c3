// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "suite.h"

static int32_t twice(int32_t x)
{
	return 2 * x;
}

static int32_t negate(int32_t x)
{
	return -x;
}

#include "tables/kernels.inc"
KEYMIX_DISPATCH(frozen_kernels);

KEYMIX_MAP(kernels, keymix_op, uint8_t);
KEYMIX_DISPATCH(kernels);

#define FLOAT 5
#define NCHW 1
#define CUDNN 2

/* What a request for (GPU, FLOAT, NCHW, CUDNN) tries, in order, and then what it must not. */
static const struct {
	uint8_t kind, dtype, layout, library;
} candidates[] = {
	{ KEYMIX_GPU, FLOAT, NCHW, CUDNN },
	{ KEYMIX_GPU, FLOAT, KEYMIX_ANY_LAYOUT, CUDNN },
	{ KEYMIX_GPU, FLOAT, NCHW, KEYMIX_PLAIN_LIBRARY },
	{ KEYMIX_GPU, FLOAT, KEYMIX_ANY_LAYOUT, KEYMIX_PLAIN_LIBRARY },
	{ KEYMIX_CPU, FLOAT, NCHW, KEYMIX_PLAIN_LIBRARY },
	{ KEYMIX_CPU, FLOAT, KEYMIX_ANY_LAYOUT, KEYMIX_PLAIN_LIBRARY },
	{ KEYMIX_GPU, FLOAT + 1, NCHW, CUDNN },
	{ KEYMIX_CPU, 0, KEYMIX_ANY_LAYOUT, KEYMIX_PLAIN_LIBRARY },
	{ KEYMIX_CPU, FLOAT, NCHW, CUDNN },
};

static void candidate(struct keymix_op *key, uint8_t i)
{
	MUST(keymix_op_pack(key, 9, candidates[i].kind, candidates[i].dtype, candidates[i].layout,
			    candidates[i].library));
}

static void the_first_registered_step_wins(struct kunit *test)
{
	static KEYMIX_MAP_STORAGE(kernels, ARRAY_SIZE(candidates)) storage;
	struct keymix_op key;
	struct kernels map;

	/* Every subset of the six steps, always beside the three that never match. */
	for (uint32_t registered = 0; registered < 64; registered++) {
		int32_t first = -KEYMIX_ENOENT;
		uint8_t handler = 99;

		KUNIT_ASSERT_EQ(test, kernels_init(&map, &storage, sizeof(storage), registered), 0);
		for (uint8_t i = ARRAY_SIZE(candidates); i--;) {
			if (i < 6 && !(registered >> i & 1))
				continue;
			candidate(&key, i);
			KUNIT_ASSERT_EQ(test, kernels_insert(&map, &key, &i), 0);
			if (i < 6)
				first = i;
		}
		candidate(&key, 0);
		KUNIT_EXPECT_EQ(test, kernels_dispatch(&map, &key, true, &handler), first);
		KUNIT_EXPECT_EQ(test, handler, first < 0 ? 99 : first);
		KUNIT_EXPECT_EQ(test, kernels_dispatch(&map, &key, false, &handler),
				first < KEYMIX_MATCH_CPU ? first : -KEYMIX_ENOENT);
	}
}

static void a_frozen_map_dispatches_to_functions(struct kunit *test)
{
	int32_t (*handler)(int32_t) = NULL;
	struct keymix_op key;

	MUST(keymix_op_pack(&key, 1, KEYMIX_GPU, FLOAT, NCHW, CUDNN));
	KUNIT_ASSERT_EQ(test, frozen_kernels_dispatch(&frozen_kernels, &key, false, &handler),
			KEYMIX_MATCH_PLAIN_ANY_LAYOUT);
	KUNIT_EXPECT_EQ(test, handler(21), 42);
	MUST(keymix_op_set_operation(&key, 2));
	KUNIT_ASSERT_EQ(test, frozen_kernels_dispatch(&frozen_kernels, &key, true, &handler),
			KEYMIX_MATCH_CPU);
	KUNIT_EXPECT_EQ(test, handler(21), -21);
}

SUITE(dispatch, KUNIT_CASE(the_first_registered_step_wins),
      KUNIT_CASE(a_frozen_map_dispatches_to_functions));
