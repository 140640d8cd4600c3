/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Sets, maps and records in one family. */
#include "hash_helpers.h"

#define SET struct KEYMIX_F(set)
#define RECORD struct KEYMIX_F(record)

HELPER SET *new_set(SET *set)
{
	KEYMIX_F(set_begin)(set, &seed);
	return set;
}

HELPER SET *add(SET *set, uint32_t value)
{
	struct KEYMIX_HASH member;

	KEYMIX_F(set_add)(set, append(begin(&member), value));
	return set;
}

HELPER SET *add_entry(SET *map, uint32_t key, uint32_t value)
{
	struct KEYMIX_HASH entry;

	KEYMIX_F(set_add)(map, append(append(begin(&entry), key), value));
	return map;
}

HELPER RECORD *new_record(RECORD *record)
{
	KEYMIX_F(record_begin)(record, &seed);
	return record;
}

HELPER RECORD *plain(RECORD *record, uint32_t number, uint64_t value)
{
	KEYMIX_F(record_uint)(record, number, value, KEYMIX_PLAIN);
	return record;
}

static void a_set_depends_only_on_how_often_it_holds_each_member(struct kunit *test)
{
	uint8_t times[6] = { 0 };
	struct KEYMIX_HASH member;
	uint64_t random = 1;
	SET set, sorted;

	use_seed(1);
	new_set(&set);
	for (uint32_t round = 0; round < ROUNDS(400); round++) {
		uint32_t value = random_below(&random, ARRAY_SIZE(times));
		KEYMIX_WORD before = set_end(&set);

		if (times[value] > random_below(&random, 4)) {
			append(begin(&member), value);
			KUNIT_EXPECT_EQ(test, KEYMIX_F(set_remove)(&set, &member), 0);
			times[value]--;
		} else {
			add(&set, value);
			times[value]++;
		}
		new_set(&sorted);
		for (uint32_t i = 0; i < ARRAY_SIZE(times); i++)
			for (uint32_t n = 0; n < times[i]; n++)
				add(&sorted, i);
		KUNIT_EXPECT_EQ(test, set_end(&set), set_end(&sorted));
		KUNIT_EXPECT_NE(test, set_end(&set), before);
	}
}

static void members_neither_cancel_nor_add_up(struct kunit *test)
{
	KEYMIX_WORD hashes[10], *next = hashes;
	SET set;

	use_seed(2);
	*next++ = set_end(new_set(&set));
	*next++ = set_end(add(&set, 0));
	*next++ = set_end(add(&set, 0));
	*next++ = set_end(add(add(new_set(&set), 1), 1));
	*next++ = set_end(add(add(new_set(&set), 1), 4));
	*next++ = set_end(add(add(new_set(&set), 2), 3));
	*next++ = set_end(add(new_set(&set), 5));
	*next++ = set_end(add_entry(add_entry(new_set(&set), 1, 2), 3, 4));
	*next++ = set_end(add_entry(add_entry(new_set(&set), 1, 4), 3, 2));
	*next++ = set_end(add_entry(add_entry(new_set(&set), 2, 1), 4, 3));
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, ARRAY_SIZE(hashes)));
}

static void an_empty_set_refuses_a_removal(struct kunit *test)
{
	struct KEYMIX_HASH member;
	SET set, empty;

	use_seed(3);
	KUNIT_EXPECT_EQ(test, KEYMIX_F(set_remove)(new_set(&set), begin(&member)), -KEYMIX_ENOENT);
	KUNIT_EXPECT_EQ(test, set_end(&set), set_end(new_set(&empty)));
}

static void fields_neither_swap_nor_cancel(struct kunit *test)
{
	KEYMIX_WORD hashes[7], *next = hashes;
	RECORD r;

	use_seed(4);
	*next++ = record_end(plain(plain(new_record(&r), 1, 1), 2, 2));
	*next++ = record_end(plain(plain(new_record(&r), 1, 2), 2, 1));
	*next++ = record_end(plain(plain(new_record(&r), 1, 1), 2, 1));
	*next++ = record_end(new_record(&r));
	*next++ = record_end(plain(new_record(&r), 1, 2));
	*next++ = record_end(plain(new_record(&r), 2, 1));
	*next++ = record_end(plain(new_record(&r), 1, 2ULL << 32));
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, ARRAY_SIZE(hashes)));
}

enum { UINT, INT, FLOAT, DOUBLE, BYTES, LIST, MAP, NESTED, TYPES };

/* A field of any type: at its default if @value is 0, and then -0.0 if it is a float. */
static RECORD *field(RECORD *r, uint32_t number, uint32_t type, uint32_t value, bool present)
{
	struct KEYMIX_HASH list;
	RECORD child;
	SET map;

	if (type == UINT)
		KEYMIX_F(record_uint)(r, number, value, present);
	else if (type == INT)
		KEYMIX_F(record_int)(r, number, -(int64_t)value, present);
	else if (type == FLOAT)
		KEYMIX_F(record_f32)(r, number, 0x80000000 | value, present);
	else if (type == DOUBLE)
		KEYMIX_F(record_f64)(r, number, 1ULL << 63 | value, present);
	else if (type == BYTES)
		KEYMIX_F(record_bytes)(r, number, "\0\0", value, present);
	else if (type == NESTED)
		KEYMIX_F(record_nest)(r, number, plain(new_record(&child), 1, value));

	begin(&list);
	new_set(&map);
	while (value--) {
		append(&list, 0);
		add_entry(&map, value, 0);
	}
	if (type == LIST)
		KEYMIX_F(record_list)(r, number, &list);
	else if (type == MAP)
		KEYMIX_F(record_map)(r, number, &map);
	return r;
}

static void fields_enter_in_any_order(struct kunit *test)
{
	KEYMIX_WORD first = 0;
	RECORD r;

	use_seed(5);
	for (uint32_t stride = 1; stride < TYPES; stride += 2) {
		new_record(&r);
		for (uint32_t i = 1; i <= TYPES; i++)
			field(&r, i * stride % TYPES + 1, i * stride % TYPES, 2, KEYMIX_PLAIN);
		if (stride == 1)
			first = record_end(&r);
		else
			KUNIT_EXPECT_EQ(test, record_end(&r), first);
	}
}

static void each_type_of_field_counts_its_value_and_number(struct kunit *test)
{
	static KEYMIX_WORD hashes[4 * TYPES + 1];
	RECORD r;

	use_seed(6);
	for (uint32_t i = 0; i < 4 * TYPES; i++)
		hashes[i] = record_end(
			field(new_record(&r), 1 + i % 2, i / 4, 1 + i / 2 % 2, KEYMIX_PLAIN));
	hashes[4 * TYPES] = record_end(new_record(&r));
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, ARRAY_SIZE(hashes)));
}

static void a_new_field_at_its_default_leaves_the_hash_alone(struct kunit *test)
{
	KEYMIX_WORD old;
	RECORD r;

	use_seed(7);
	old = record_end(plain(new_record(&r), 1, 7));
	for (uint32_t type = 0; type < NESTED; type++)
		KUNIT_EXPECT_EQ(test, record_end(field(&r, 2, type, 0, KEYMIX_PLAIN)), old);
}

static void an_optional_or_oneof_field_counts_at_its_default(struct kunit *test)
{
	KEYMIX_WORD hashes[3];
	RECORD r;

	use_seed(8);
	hashes[0] = record_end(new_record(&r));
	for (uint32_t type = 0; type < TYPES; type++) {
		if (type == LIST || type == MAP)
			continue;
		hashes[1] = record_end(field(new_record(&r), 21, type, 0, KEYMIX_PRESENT));
		hashes[2] = record_end(field(new_record(&r), 22, type, 0, KEYMIX_PRESENT));
		KUNIT_EXPECT_TRUE(test, all_differ(hashes, 3));
		hashes[1] = record_end(field(new_record(&r), 21, type, 1, KEYMIX_PRESENT));
		hashes[2] = record_end(field(new_record(&r), 21, type, 1, KEYMIX_PLAIN));
		KUNIT_EXPECT_EQ(test, hashes[1], hashes[2]);
	}
}

static RECORD *unknown(struct kunit *test, RECORD *r, const char *wire, uint32_t length)
{
	KUNIT_EXPECT_EQ(test, KEYMIX_F(record_unknown)(r, wire, length), 0);
	return r;
}

#define WIRE(text) text, sizeof(text) - 1

static void an_older_reader_gets_the_newer_readers_hash(struct kunit *test)
{
	RECORD older, newer;

	use_seed(9);
	plain(new_record(&older), 1, 5);
	plain(new_record(&newer), 1, 5);
	KUNIT_EXPECT_EQ(test, record_end(unknown(test, &older, NULL, 0)), record_end(&newer));

	unknown(test, &older, WIRE("\xa0\x06\x96\x01\x10\x81\x80\x00")); /* the second is padded */
	plain(plain(&newer, 2, 1), 100, 150);
	KUNIT_EXPECT_EQ(test, record_end(&older), record_end(&newer));

	unknown(test, &older, WIRE("\xf8\xff\xff\xff\x0f\xfe\xff\xff\xff\xff\xff\xff\xff\xff\x01"));
	KEYMIX_F(record_int)(&newer, 0x1fffffff, -2, KEYMIX_PLAIN);
	KUNIT_EXPECT_EQ(test, record_end(&older), record_end(&newer));

	unknown(test, &older, WIRE("\x1a\x02hi\x25\x00\x00\x80\xbf\x28\x00\x32\x00"));
	KEYMIX_F(record_bytes)(&newer, 3, "hi", 2, KEYMIX_PLAIN);
	KEYMIX_F(record_f32)(&newer, 4, 0xbf800000, KEYMIX_PLAIN);
	KEYMIX_F(record_uint)(&newer, 5, 0, KEYMIX_PRESENT);
	KEYMIX_F(record_bytes)(&newer, 6, NULL, 0, KEYMIX_PRESENT);
	KUNIT_EXPECT_EQ(test, record_end(&older), record_end(&newer));
}

static void unknown_values_keep_their_order_only_within_a_field(struct kunit *test)
{
	KEYMIX_WORD hashes[5], *next = hashes;
	RECORD r;

	use_seed(10);
	*next++ = record_end(unknown(test, new_record(&r), WIRE("\x08\x01\x08\x02\x10\x03")));
	*next++ = record_end(unknown(test, new_record(&r), WIRE("\x08\x02\x08\x01\x10\x03")));
	*next++ = record_end(unknown(test, new_record(&r), WIRE("\x08\x01\x08\x01\x10\x03")));
	*next++ = record_end(unknown(test, new_record(&r), WIRE("\x0b\x13\x14\x0c")));
	*next++ = record_end(unknown(test, new_record(&r), WIRE("\x0b\x0c\x13\x14")));
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, ARRAY_SIZE(hashes)));
	unknown(test, new_record(&r), WIRE("\x10\x03\x08\x01\x08\x02"));
	KUNIT_EXPECT_EQ(test, record_end(&r), hashes[0]);
}

static void interleaved_values_of_a_field_keep_their_order(struct kunit *test)
{
	RECORD r, swapped, adjacent;

	use_seed(14);
	unknown(test, new_record(&r), WIRE("\x28\x01\x30\x09\x28\x02"));
	unknown(test, new_record(&swapped), WIRE("\x28\x02\x30\x09\x28\x01"));
	unknown(test, new_record(&adjacent), WIRE("\x28\x01\x28\x02\x30\x09"));
	KUNIT_EXPECT_NE(test, record_end(&r), record_end(&swapped));
	KUNIT_EXPECT_EQ(test, record_end(&r), record_end(&adjacent));

	/* The changelog's way to the hash that 0.1.2 gave: a call for each run of one number. */
	unknown(test, new_record(&r), WIRE("\x28\x01"));
	unknown(test, &r, WIRE("\x30\x09"));
	unknown(test, &r, WIRE("\x28\x02"));
	KUNIT_EXPECT_EQ(test, record_end(&r), KEYMIX_W == 32 ? 0x20a0a891 : 0x39356ad9d5e2d237);
}

/* Write field @index of the data: a tag padded to two bytes, and a varint of one. */
static void write_field(uint32_t index, uint32_t number, uint32_t value)
{
	data[3 * index] = (uint8_t)(number << 3 | 0x80);
	data[3 * index + 1] = (uint8_t)(number >> 4);
	data[3 * index + 2] = (uint8_t)value;
}

static void unknown_fields_hash_as_they_do_after_a_stable_sort(struct kunit *test)
{
	uint64_t random = 15;
	uint8_t numbers[40];
	RECORD mixed, sorted;

	use_seed(15);
	for (uint32_t round = 0; round < ROUNDS(60); round++) {
		uint32_t highest = 2 + random_below(&random, 70), written = 0;

		for (uint32_t i = 0; i < sizeof(numbers); i++) {
			numbers[i] = (uint8_t)(1 + random_below(&random, highest));
			write_field(i, numbers[i], i);
		}
		unknown(test, new_record(&mixed), (const char *)data, 3 * sizeof(numbers));
		for (uint32_t number = 1; number <= highest; number++)
			for (uint32_t i = 0; i < sizeof(numbers); i++)
				if (numbers[i] == number)
					write_field(written++, number, i);
		unknown(test, new_record(&sorted), (const char *)data, 3 * sizeof(numbers));
		KUNIT_EXPECT_EQ(test, record_end(&mixed), record_end(&sorted));
	}
}

static void only_unsorted_fields_have_a_limit_of_64_ranges(struct kunit *test)
{
	RECORD r, known;

	use_seed(16);
	new_record(&known);
	for (uint32_t i = 0; i < 65; i++)
		write_field(i, 16 * (65 - i), 1);
	for (uint32_t i = 1; i <= 64; i++)
		plain(&known, 16 * i, 1);
	unknown(test, new_record(&r), (const char *)data + 3, 3 * 64);
	KUNIT_EXPECT_EQ(test, record_end(&r), record_end(&known));
	KUNIT_EXPECT_EQ(test, KEYMIX_F(record_unknown)(&r, data, 3 * 65), -KEYMIX_ERANGE);
	KUNIT_EXPECT_EQ(test, record_end(&r), record_end(&known));

	for (uint32_t i = 0; i < 65; i++)
		write_field(i, 16 * (i + 1), 1);
	unknown(test, new_record(&r), (const char *)data, 3 * 65);
	KUNIT_EXPECT_EQ(test, record_end(&r), record_end(plain(&known, 16 * 65, 1)));
}

/* The counts are set by hand, as if nearly 2^32 bytes or members had gone before. */
static void a_list_or_map_counts_when_its_length_wraps_to_zero(struct kunit *test)
{
	struct KEYMIX_HASH list;
	RECORD r, empty;
	SET map;

	use_seed(17);
	new_record(&empty);
	begin(&list)->length -= KEYMIX_PAIR_BYTES;
	while (list.length)
		append(&list, 0);
	KEYMIX_F(record_list)(new_record(&r), 1, &list);
	KUNIT_EXPECT_NE(test, record_end(&r), record_end(&empty));

	new_set(&map)->count--;
	KEYMIX_F(record_map)(new_record(&r), 1, add(&map, 0));
	KUNIT_EXPECT_NE(test, record_end(&r), record_end(&empty));
	KUNIT_EXPECT_EQ(test, KEYMIX_F(set_remove)(&map, append(begin(&list), 0)), 0);
}

static void a_negative_length_or_a_record_of_zeros_is_refused(struct kunit *test)
{
	static RECORD zeros;
	RECORD r;

	use_seed(18);
	KUNIT_EXPECT_EQ(test, KEYMIX_F(record_unknown)(&zeros, WIRE("\x08\x01")), -KEYMIX_EINVAL);
	KUNIT_EXPECT_EQ(test, KEYMIX_F(record_unknown)(new_record(&r), "\x08\x01", -22),
			-KEYMIX_EINVAL);
}

/* After a good field, and at the end of the array, where a sanitizer watches. */
static bool is_refused(const void *wire, uint32_t length)
{
	uint8_t *at = data + sizeof(data) - length - 2;
	RECORD r, empty;

	at[0] = 0x78;
	at[1] = 0x01;
	for (uint32_t i = 0; i < length; i++)
		at[2 + i] = ((const uint8_t *)wire)[i];
	return KEYMIX_F(record_unknown)(new_record(&r), at, length + 2) == -KEYMIX_EINVAL &&
	       record_end(&r) == record_end(new_record(&empty));
}

static void malformed_wire_bytes_are_refused_and_change_nothing(struct kunit *test)
{
	use_seed(11);
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x00\x01"))); /* field 0 */
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x80\x80\x80\x80\x10\x01"))); /* field 2^29 */
	/* As in protoc, a tag or a length may be padded to five bytes, but not to six. */
	KUNIT_EXPECT_FALSE(test, is_refused(WIRE("\x8a\x80\x80\x80\x00\x81\x80\x80\x80\x00x")));
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x88\x80\x80\x80\x80\x00\x01")));
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0b\x88\x80\x80\x80\x80\x00\x01\x0c")));
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0a\x81\x80\x80\x80\x80\x00x")));
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0e\x01"))); /* wire types 6 and 7 */
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0f\x01")));
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02")));
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0a\x81\x80\x80\x80\x10x"))); /* 2^32 + 1 bytes */
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0a\x81\x80\x04x"))); /* 2^16 + 1 */
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0c"))); /* the end of no group */
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0b\x14"))); /* of another group */
	KUNIT_EXPECT_TRUE(test, is_refused(WIRE("\x0b\x13\x1c\x0c"))); /* the same, inside */
}

static void a_field_that_is_cut_short_is_refused(struct kunit *test)
{
	static const char *const fields[] = { "\xa0\x06\x96\x01", "\x09----====", "\x0d----",
					      "\x0a\x03xyz", "\x0b\x13\x08\x01\x14\x0c" };

	use_seed(12);
	for (uint32_t i = 0; i < ARRAY_SIZE(fields); i++) {
		for (uint32_t length = 1; fields[i][length - 1]; length++) {
			bool is_cut = fields[i][length];

			KUNIT_EXPECT_EQ(test, is_refused(fields[i], length), is_cut);
		}
	}
}

static void groups_nest_as_deep_as_protobuf_allows(struct kunit *test)
{
	use_seed(13);
	for (uint32_t depth = 100; depth <= 101; depth++) {
		for (uint32_t i = 0; i < 2 * depth; i++)
			data[i] = i < depth ? 0x0b : 0x0c;
		KUNIT_EXPECT_EQ(test, is_refused(data, 2 * depth), (bool)(depth > 100));
	}
}

#define CASES                                                                                      \
	KUNIT_CASE(a_set_depends_only_on_how_often_it_holds_each_member),                          \
		KUNIT_CASE(members_neither_cancel_nor_add_up),                                     \
		KUNIT_CASE(an_empty_set_refuses_a_removal),                                        \
		KUNIT_CASE(fields_neither_swap_nor_cancel), KUNIT_CASE(fields_enter_in_any_order), \
		KUNIT_CASE(each_type_of_field_counts_its_value_and_number),                        \
		KUNIT_CASE(a_new_field_at_its_default_leaves_the_hash_alone),                      \
		KUNIT_CASE(an_optional_or_oneof_field_counts_at_its_default),                      \
		KUNIT_CASE(an_older_reader_gets_the_newer_readers_hash),                           \
		KUNIT_CASE(unknown_values_keep_their_order_only_within_a_field),                   \
		KUNIT_CASE(interleaved_values_of_a_field_keep_their_order),                        \
		KUNIT_CASE(unknown_fields_hash_as_they_do_after_a_stable_sort),                    \
		KUNIT_CASE(only_unsorted_fields_have_a_limit_of_64_ranges),                        \
		KUNIT_CASE(a_list_or_map_counts_when_its_length_wraps_to_zero),                    \
		KUNIT_CASE(a_negative_length_or_a_record_of_zeros_is_refused),                     \
		KUNIT_CASE(malformed_wire_bytes_are_refused_and_change_nothing),                   \
		KUNIT_CASE(a_field_that_is_cut_short_is_refused),                                  \
		KUNIT_CASE(groups_nest_as_deep_as_protobuf_allows)
