// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "keys.h"
#include "suite.h"

#ifndef __KERNEL__
typedef uint8_t u8;
typedef int16_t s16;
#endif

KEYMIX_KEY(tiny, (bool, on, 1), KEYMIX_RESERVED(2), (u8, level, 4));
KEYMIX_KEY(half, (s16, delta, 16));
KEYMIX_KEY(whole, (uint64_t, all, 64));

static void fill(void *memory, uint8_t byte, uint32_t size)
{
	for (uint32_t i = 0; i < size; i++)
		((uint8_t *)memory)[i] = byte;
}

static void a_key_takes_the_least_room(struct kunit *test)
{
	KUNIT_EXPECT_TRUE(test, sizeof(struct tiny) == 1 && sizeof(struct half) == 2);
	KUNIT_EXPECT_TRUE(test, sizeof(struct op) == 4 && sizeof(struct whole) == 8);
	KUNIT_EXPECT_TRUE(test, sizeof(struct span) == 20 && KEYMIX_KEY_BYTES(span) == 17);
}

static void the_first_field_is_the_most_significant(struct kunit *test)
{
	struct op key;

	KUNIT_ASSERT_EQ(test, op_pack(&key, 3, -1, 5), 0);
	KUNIT_EXPECT_EQ(test, op_value(&key), 0x0fffc5);
	KUNIT_EXPECT_EQ(test, op_get_kind(&key), 3);
	KUNIT_EXPECT_EQ(test, op_get_index(&key), -1);
	KUNIT_EXPECT_EQ(test, op_get_dtype(&key), 5);
}

static void a_misfit_is_refused_named_and_changes_nothing(struct kunit *test)
{
	struct tiny small;
	struct op key;

	KUNIT_ASSERT_EQ(test, op_pack(&key, 31, -2048, 63), 0);
	KUNIT_EXPECT_EQ(test, op_pack(&key, 32, 0, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, op_pack(&key, 0, 2048, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, op_pack(&key, 0, -2049, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, op_pack(&key, 0, 0, -1), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, op_pack(&key, 1ULL << 32, 0, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, op_set_index(&key, 1LL << 40), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, op_value(&key), 0x7e003f);
	KUNIT_EXPECT_STREQ(test, op_misfit(1, 2048, 64), "index");
	KUNIT_EXPECT_TRUE(test, !op_misfit(1, 2047, 63));

	KUNIT_EXPECT_EQ(test, tiny_pack(&small, 2, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, tiny_pack(&small, true, 16), -KEYMIX_ERANGE);
	KUNIT_EXPECT_STREQ(test, tiny_misfit(true, 16), "level");
}

static void constants_serve_as_labels_and_initializers(struct kunit *test)
{
	static const struct op fixed =
		KEYMIX_INIT(op, KEYMIX_FIELD(op, kind, 3) | KEYMIX_FIELD(op, index, -2048));
	static const struct whole ones = KEYMIX_INIT(whole, KEYMIX_FIELD(whole, all, ~0ULL));
	bool matched = false;
	struct op key;

	KUNIT_ASSERT_EQ(test, op_pack(&key, 3, -2048, 0), 0);
	switch (op_value(&key)) {
	case KEYMIX_FIELD(op, kind, 3) | KEYMIX_FIELD(op, index, 2047):
		break;
	case KEYMIX_FIELD(op, kind, 3) | KEYMIX_FIELD(op, index, -2048):
		matched = true;
	}
	KUNIT_EXPECT_TRUE(test, matched && op_equal(&key, &fixed));
	KUNIT_EXPECT_EQ(test, whole_get_all(&ones), ~0ULL);
}

static void a_raw_value_must_be_a_key(struct kunit *test)
{
	struct whole all;
	struct tiny key;

	KUNIT_ASSERT_EQ(test, tiny_from_value(&key, 0x4f), 0);
	KUNIT_EXPECT_EQ(test, tiny_from_value(&key, 0x10), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, tiny_from_value(&key, 0x80), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, tiny_get_on(&key) && tiny_get_level(&key) == 15);
	KUNIT_EXPECT_EQ(test, whole_from_value(&all, ~0ULL), 0);
}

static void bytes_are_big_endian_with_no_stray_bit(struct kunit *test)
{
	uint8_t bytes[18];
	struct span wide;
	struct op key;

	fill(bytes, 0xee, sizeof(bytes));
	KUNIT_ASSERT_EQ(test, op_pack(&key, 3, -1, 5), 0);
	KUNIT_EXPECT_EQ(test, op_to_bytes(&key, bytes, 2), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, bytes[0], 0xee);
	KUNIT_EXPECT_EQ(test, op_to_bytes(&key, bytes, sizeof(bytes)), 0);
	KUNIT_EXPECT_TRUE(test, bytes[0] == 0x0f && bytes[1] == 0xff && bytes[2] == 0xc5);
	KUNIT_EXPECT_EQ(test, bytes[3], 0xee);
	KUNIT_EXPECT_EQ(test, op_from_bytes(&key, bytes, 2), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, op_from_bytes(&key, bytes, 4), -KEYMIX_EINVAL);
	bytes[0] = 0x80;
	KUNIT_EXPECT_EQ(test, op_from_bytes(&key, bytes, 3), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, op_value(&key), 0x0fffc5);

	for (uint32_t bit = 0; bit < 136; bit++) {
		bool stray = bit >= 131 || (bit >= 32 && bit < 35);

		fill(bytes, 0, sizeof(bytes));
		bytes[16 - bit / 8] = 1 << bit % 8;
		KUNIT_EXPECT_EQ(test, span_from_bytes(&wide, bytes, 17),
				stray ? -KEYMIX_EINVAL : 0);
	}
}

static void old_memory_leaves_no_trace_in_a_key(struct kunit *test)
{
	struct keymix_seed seed;
	struct span a, b;

	keymix_seed_init(&seed, 1);
	fill(&a, 0x00, sizeof(a));
	fill(&b, 0xff, sizeof(b));
	KUNIT_ASSERT_EQ(test, span_pack(&a, 1, 2, 3, true, 4), 0);
	KUNIT_ASSERT_EQ(test, span_pack(&b, 1, 2, 3, true, 4), 0);
	KUNIT_EXPECT_TRUE(test, span_equal(&a, &b));
	KUNIT_EXPECT_EQ(test, span_hash32(&a, &seed), span_hash32(&b, &seed));
}

static void a_key_built_by_setters_over_leftovers_is_whole(struct kunit *test)
{
	struct span packed, set;
	struct tiny small;

	fill(&set, 0xaa, sizeof(set));
	MUST(span_pack(&packed, -1, 2, 3, true, 4));
	MUST(span_set_low(&set, 4) | span_set_sign(&set, -1) | span_set_on(&set, true) |
	     span_set_tag(&set, 2) | span_set_stamp(&set, 3));
	KUNIT_EXPECT_TRUE(test, span_equal(&set, &packed));

	fill(&small, 0xff, sizeof(small));
	MUST(tiny_set_on(&small, false) | tiny_set_level(&small, 5));
	KUNIT_EXPECT_EQ(test, tiny_value(&small), 5);
}

static void no_value_changes_sign_on_its_way_in(struct kunit *test)
{
	const uint64_t largest = ~0ULL;
	int32_t negative = -5;
	struct whole all;
	struct span wide;
	struct op key;

	KUNIT_EXPECT_EQ(test, KEYMIX_PACK(op, &key, 1, largest, 1), -KEYMIX_ERANGE);
	KUNIT_EXPECT_STREQ(test, KEYMIX_MISFIT(op, 1, largest, 1), "index");
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK(span, &wide, 0, 0, largest << 63, 0, 0), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, KEYMIX_PACK(whole, &all, negative), -KEYMIX_ERANGE);
	KUNIT_ASSERT_EQ(test, KEYMIX_PACK(whole, &all, largest), 0);
	KUNIT_EXPECT_EQ(test, KEYMIX_SET_FIELD(whole, all, &all, negative++), -KEYMIX_ERANGE);
	KUNIT_ASSERT_EQ(test, KEYMIX_PACK(op, &key, 1, negative++, 1ULL), 0);
	KUNIT_EXPECT_EQ(test, KEYMIX_SET_FIELD(op, index, &key, largest), -KEYMIX_ERANGE);
	KUNIT_EXPECT_TRUE(test, op_get_index(&key) == -4 && negative == -3);

	/* The functions see a size on any target, and every sign where C has the type for it. */
	KUNIT_EXPECT_EQ(test, op_set_index(&key, ~(uintptr_t)0), -KEYMIX_ERANGE);
#if KEYMIX_NATIVE_BITS == 64
	KUNIT_EXPECT_EQ(test, whole_pack(&all, negative), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, whole_set_all(&all, (__int128_t)1 << 64), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, op_from_bytes(&key, &all, 0x100000003), -KEYMIX_EINVAL);
#endif
	KUNIT_EXPECT_EQ(test, whole_get_all(&all), largest);
}

static void text_fits_or_leaves_the_buffer_alone(struct kunit *test)
{
	struct whole all;
	struct span wide;
	struct op key;
	char text[72];

	KUNIT_ASSERT_EQ(test, op_pack(&key, 3, -1, 5), 0);
	text[0] = '?';
	KUNIT_EXPECT_EQ(test, op_format(&key, text, 23), -KEYMIX_ENOSPC);
	KUNIT_EXPECT_EQ(test, text[0], '?');
	KUNIT_EXPECT_EQ(test, op_format(&key, text, 24), 23);
	KUNIT_EXPECT_STREQ(test, text, "kind=3 index=-1 dtype=5");

	KUNIT_ASSERT_EQ(test, span_pack(&wide, -4, 0, -0x7fffffffffffffffLL - 1, true, 10), 0);
	MUST(span_format(&wide, text, sizeof(text)));
	KUNIT_EXPECT_STREQ(test, text, "sign=-4 tag=0 stamp=-9223372036854775808 on=1 low=10");
	KUNIT_ASSERT_EQ(test, whole_pack(&all, ~0ULL), 0);
	MUST(whole_format(&all, text, sizeof(text)));
	KUNIT_EXPECT_STREQ(test, text, "all=18446744073709551615");
}

SUITE(key, KUNIT_CASE(a_key_takes_the_least_room),
      KUNIT_CASE(the_first_field_is_the_most_significant),
      KUNIT_CASE(a_misfit_is_refused_named_and_changes_nothing),
      KUNIT_CASE(constants_serve_as_labels_and_initializers), KUNIT_CASE(a_raw_value_must_be_a_key),
      KUNIT_CASE(bytes_are_big_endian_with_no_stray_bit),
      KUNIT_CASE(old_memory_leaves_no_trace_in_a_key),
      KUNIT_CASE(a_key_built_by_setters_over_leftovers_is_whole),
      KUNIT_CASE(no_value_changes_sign_on_its_way_in),
      KUNIT_CASE(text_fits_or_leaves_the_buffer_alone));
