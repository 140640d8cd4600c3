// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The kernel's own packing() agrees on the four numberings that it shares with keymix. */
#include <kunit/test.h>
#include <linux/packing.h>

#include <keymix/hash.h>
#include <keymix/layout.h>

/* clang-format off */
#define FIELDS(F)                                                                       \
	F(a, 0, 0) F(b, 7, 3) F(c, 19, 8) F(d, 40, 21) F(e, 63, 48) F(f, 127, 64)       \
	F(g, 134, 129) F(h, 198, 137) F(i, 223, 216)
#define DECLARE(name, high, low) , (u64, name, high, low)
#define DECLARE_LAYOUT(...) KEYMIX_LAYOUT(__VA_ARGS__)

/* Read a field of the random bytes with packing(), and write it to a buffer of zeros. */
#define COMPARE(name, high, low)                                                        \
	KUNIT_ASSERT_EQ(test, packing(bytes, &value, high, low, 28, UNPACK, quirks), 0); \
	KUNIT_EXPECT_EQ(test, all.name, value);                                         \
	KUNIT_ASSERT_EQ(test, packing(theirs, &value, high, low, 28, PACK, quirks), 0);

#define AGREEMENT(layout, numbering, their_quirks)                                      \
	DECLARE_LAYOUT(layout, 28, numbering FIELDS(DECLARE));                          \
	static void packing_agrees_on_##layout(struct kunit *test)                      \
	{                                                                               \
		const u8 quirks = their_quirks;                                         \
		u64 state = 1, value;                                                   \
		for (int round = 0; round < 100; round++) {                             \
			u8 bytes[28], ours[28], theirs[28] = {};                        \
			struct layout all;                                              \
			for (int i = 0; i < 28; i++)                                    \
				bytes[i] = keymix_splitmix(&state);                     \
			KUNIT_ASSERT_EQ(test, layout##_unpack(&all, bytes, 28), 0);     \
			KUNIT_ASSERT_EQ(test, layout##_pack(ours, 28, &all), 0);        \
			FIELDS(COMPARE)                                                 \
			KUNIT_EXPECT_EQ(test, memcmp(ours, theirs, 28), 0);             \
		}                                                                       \
	}

AGREEMENT(big_endian, KEYMIX_BIG_ENDIAN, 0)
AGREEMENT(little_endian, KEYMIX_LITTLE_ENDIAN, QUIRK_LITTLE_ENDIAN | QUIRK_LSW32_IS_FIRST)
AGREEMENT(be32_low_first, KEYMIX_BE32_LOW_FIRST, QUIRK_LSW32_IS_FIRST)
AGREEMENT(le32_high_first, KEYMIX_LE32_HIGH_FIRST, QUIRK_LITTLE_ENDIAN)
/* clang-format on */

static struct kunit_case cases[] = { KUNIT_CASE(packing_agrees_on_big_endian),
				     KUNIT_CASE(packing_agrees_on_little_endian),
				     KUNIT_CASE(packing_agrees_on_be32_low_first),
				     KUNIT_CASE(packing_agrees_on_le32_high_first),
				     {} };
static struct kunit_suite suite = { .name = "keymix_packing", .test_cases = cases };
kunit_test_suite(suite);
