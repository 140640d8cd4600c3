// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "../../../kunit/suites/suite.h"
#include "hash_message.h"
#include "sorts.pb.h"

#define UNTOUCHED 12345

static const struct keymix_seed seed = KEYMIX_SEED_INIT(1);

static uint64_t hash_of(struct kunit *test, const pb_msgdesc_t *fields, const void *message)
{
	uint64_t hash = 0;

	KUNIT_EXPECT_EQ(test, hash_message(&hash, fields, message, NULL, 0, &seed), 0);
	return hash;
}

static bool is_refused(const pb_msgdesc_t *fields, const void *message, int32_t err)
{
	uint64_t hash = UNTOUCHED;

	return hash_message(&hash, fields, message, NULL, 0, &seed) == err && hash == UNTOUCHED;
}

static struct keymix64_record leaf(int64_t value)
{
	struct keymix64_record record;

	keymix64_record_begin(&record, &seed);
	keymix64_record_int(&record, 1, value, KEYMIX_PLAIN);
	return record;
}

static void single_fields_hash_as_the_record_calls_do(struct kunit *test)
{
	const Sorts message = { .small = -1,
				.zigzag = -2,
				.count = UINT32_MAX,
				.wide = INT64_MIN,
				.ratio = -1,
				.precise = 1,
				.name = "abc",
				.blob = { 2, { 0, 7 } },
				.has_address = true,
				.has_flag = true,
				.which_choice = Sorts_nothing_tag,
				.unflagged = { -3 } };
	struct keymix64_record record = leaf(-1), nothing = leaf(0), unflagged = leaf(-3);

	keymix64_record_int(&record, 2, -2, KEYMIX_PLAIN);
	keymix64_record_uint(&record, 3, UINT32_MAX, KEYMIX_PLAIN);
	keymix64_record_int(&record, 4, INT64_MIN, KEYMIX_PLAIN);
	keymix64_record_f32(&record, 5, 0xbf800000, KEYMIX_PLAIN);
	keymix64_record_f64(&record, 6, 0x3ffULL << 52, KEYMIX_PLAIN);
	keymix64_record_bytes(&record, 7, "abc", 3, KEYMIX_PLAIN);
	keymix64_record_bytes(&record, 8, "\0\7", 2, KEYMIX_PLAIN);
	keymix64_record_bytes(&record, 9, "\0", 2, KEYMIX_PRESENT);
	keymix64_record_uint(&record, 10, 0, KEYMIX_PRESENT);
	keymix64_record_nest(&record, 12, &nothing);
	keymix64_record_nest(&record, 17, &unflagged);
	KUNIT_EXPECT_EQ(test, hash_of(test, Sorts_fields, &message), keymix64_record_end(&record));
}

static void repeated_fields_hash_as_lists(struct kunit *test)
{
	const Sorts message = { .numbers_count = 2,
				.numbers = { 0, -5 },
				.names_count = 2,
				.names = { "ab", "" },
				.leaves_count = 2,
				.leaves = { { 0 }, { 9 } } };
	struct keymix64_record record = leaf(0), first = leaf(0), second = leaf(9);
	struct keymix64 list;

	keymix64_begin(&list, &seed);
	keymix64_s64(&list, 0);
	keymix64_s64(&list, -5);
	keymix64_record_list(&record, 13, &list);
	keymix64_begin(&list, &seed);
	keymix64_bytes(&list, "ab", 2);
	keymix64_bytes(&list, "", 0);
	keymix64_record_list(&record, 14, &list);
	keymix64_begin(&list, &seed);
	keymix64_nest_record(&list, &first);
	keymix64_nest_record(&list, &second);
	keymix64_record_list(&record, 15, &list);
	KUNIT_EXPECT_EQ(test, hash_of(test, Sorts_fields, &message), keymix64_record_end(&record));
}

static void what_is_unset_or_left_over_does_not_count(struct kunit *test)
{
	const Sorts stale = { .name = "\0old",
			      .blob = { 0, { 1 } },
			      .address = { 1 },
			      .flag = true,
			      .choice.number = 1,
			      .numbers = { 1 },
			      .leaves = { { 1 } } };
	struct keymix64_record empty = leaf(0);

	KUNIT_EXPECT_EQ(test, hash_of(test, Sorts_fields, &stale), keymix64_record_end(&empty));
}

static void the_descriptors_tell_neither_a_float_nor_a_map(struct kunit *test)
{
	const Sorts zero = { .ratio = 0.0F }, minus_zero = { .ratio = -0.0F };
	const Sorts up = { .table_count = 2, .table = { { 1, 2 }, { 3, 4 } } };
	const Sorts down = { .table_count = 2, .table = { { 3, 4 }, { 1, 2 } } };

	KUNIT_EXPECT_NE(test, hash_of(test, Sorts_fields, &zero),
			hash_of(test, Sorts_fields, &minus_zero));
	KUNIT_EXPECT_NE(test, hash_of(test, Sorts_fields, &up), hash_of(test, Sorts_fields, &down));
}

static void callback_and_pointer_fields_are_refused(struct kunit *test)
{
	const HoldsCallback outer = { .has_inner = true };
	const Pointer indirect = Pointer_init_zero;

	KUNIT_EXPECT_TRUE(test, is_refused(Callback_fields, &outer.inner, -KEYMIX_EINVAL));
	KUNIT_EXPECT_TRUE(test, is_refused(HoldsCallback_fields, &outer, -KEYMIX_EINVAL));
	KUNIT_EXPECT_TRUE(test, is_refused(Pointer_fields, &indirect, -KEYMIX_EINVAL));
}

static void a_damaged_message_is_refused(struct kunit *test)
{
	const Sorts long_list = { .numbers_count = 5 }, long_blob = { .blob.size = 33 };
	Sorts endless = Sorts_init_zero;
	uint64_t hash = UNTOUCHED;

	KUNIT_EXPECT_EQ(test, hash_message(&hash, Sorts_fields, &endless, "\x08", 1, &seed),
			-KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, hash, UNTOUCHED);
	memset(endless.name, 'x', sizeof(endless.name));
	KUNIT_EXPECT_TRUE(test, is_refused(Sorts_fields, &endless, -KEYMIX_EINVAL));
	KUNIT_EXPECT_TRUE(test, is_refused(Sorts_fields, &long_list, -KEYMIX_EINVAL));
	KUNIT_EXPECT_TRUE(test, is_refused(Sorts_fields, &long_blob, -KEYMIX_EINVAL));
}

static void nesting_has_a_bound(struct kunit *test)
{
	Depth7 deep = Depth7_init_zero;
	uint64_t before = hash_of(test, Depth6_fields, &deep.inner);

	deep.inner.inner.inner.inner.inner.inner.value = 1;
	KUNIT_EXPECT_NE(test, hash_of(test, Depth6_fields, &deep.inner), before);
	KUNIT_EXPECT_TRUE(test, is_refused(Depth7_fields, &deep, -KEYMIX_ERANGE));
}

SUITE(nanopb, KUNIT_CASE(single_fields_hash_as_the_record_calls_do),
      KUNIT_CASE(repeated_fields_hash_as_lists),
      KUNIT_CASE(what_is_unset_or_left_over_does_not_count),
      KUNIT_CASE(the_descriptors_tell_neither_a_float_nor_a_map),
      KUNIT_CASE(callback_and_pointer_fields_are_refused), KUNIT_CASE(a_damaged_message_is_refused),
      KUNIT_CASE(nesting_has_a_bound));
