/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* One family against the model of docs/formats.md. tests/model/known.py has the same inputs. */
#include "hash_helpers.h"

static const uint64_t extremes[] = { 0, 1, 1ULL << 32, ~0ULL };

static KEYMIX_WORD known(const KEYMIX_WORD *in_flash)
{
	KEYMIX_WORD value;

	keymix_copy_flash(&value, in_flash, sizeof(value), 1);
	return value;
}

static void seeds_give_the_known_values(struct kunit *test)
{
	fill(0, 100);
	for (uint32_t i = 0; i < ARRAY_SIZE(extremes); i++) {
		keymix_seed_init(&seed, extremes[i]);
		KUNIT_EXPECT_EQ(test, hash(data, 100), known(&known_seeds[i]));
	}
}

static void a_constant_seed_is_the_expanded_one(struct kunit *test)
{
	static const struct keymix_seed constant = KEYMIX_SEED_INIT(42);

	use_seed(42);
	for (uint32_t i = 0; i < ARRAY_SIZE(KEYMIX_SECRET(&seed)); i++)
		KUNIT_EXPECT_EQ(test, KEYMIX_SECRET(&constant)[i], KEYMIX_SECRET(&seed)[i]);
}

static void every_length_gives_its_known_value_at_every_alignment(struct kunit *test)
{
	use_seed(42);
	for (uint32_t offset = 0; offset < ROUNDS(8); offset++) {
		fill(offset, 1000);
		for (uint32_t n = 0; n < ARRAY_SIZE(known_bytes); n++)
			KUNIT_EXPECT_EQ(test, hash(data + offset, n), known(&known_bytes[n]));
		KUNIT_EXPECT_EQ(test, hash(data + offset, 1000), KNOWN_LONG);
	}
}

/* The number whose bytes are those of the data at @at, least significant first. */
static uint64_t number_at(uint32_t at, uint32_t size)
{
	uint64_t value = 0;

	while (size--)
		value = value << 8 | data[at + size];
	return value;
}

HELPER void append_byte(struct KEYMIX_HASH *h, uint8_t value)
{
	KEYMIX_F(u8)(h, value);
}

#define ELEMENTS (ARRAY_SIZE(known_arrays) / 4)

static union {
	uint8_t u8[ELEMENTS];
	uint16_t u16[ELEMENTS];
	uint32_t u32[ELEMENTS];
	uint64_t u64[ELEMENTS];
} arrays;

/* The typed calls all expand to these two, which are slow to compile four times over. */
HELPER void expect_every_count(struct kunit *test, uint32_t width, uint32_t column)
{
	struct KEYMIX_HASH h;

	for (uint32_t n = 0; n < ELEMENTS; n++) {
		KEYMIX_F(array)(begin(&h), &arrays, n * width, width);
		KUNIT_EXPECT_EQ(test, end(&h), known(&known_arrays[4 * n + column]));
		KUNIT_EXPECT_EQ(test, KEYMIX_F(hash_array)(&arrays, n * width, width, &seed),
				hash(data, n * width));
	}
}

#define EXPECT_ARRAYS(bits, column)                                                                \
	do {                                                                                       \
		for (uint32_t n = 0; n < ELEMENTS; n++)                                            \
			arrays.u##bits[n] = (uint##bits##_t)number_at((bits) / 8 * n, (bits) / 8); \
		expect_every_count(test, (bits) / 8, column);                                      \
		KEYMIX_F(u##bits##_array)(begin(&h), arrays.u##bits, ELEMENTS - 1);                \
		KUNIT_EXPECT_EQ(test, end(&h),                                                     \
				known(&known_arrays[4 * (ELEMENTS - 1) + (column)]));              \
		KUNIT_EXPECT_EQ(test,                                                              \
				KEYMIX_F(hash_u##bits##_array)(arrays.u##bits, ELEMENTS, &seed),   \
				hash(data, (bits) / 8 * ELEMENTS));                                \
	} while (0)

static void arrays_give_the_known_values_in_any_byte_order(struct kunit *test)
{
	struct KEYMIX_HASH h;

	use_seed(42);
	fill(0, sizeof(arrays));
	EXPECT_ARRAYS(8, 0);
	EXPECT_ARRAYS(16, 1);
	EXPECT_ARRAYS(32, 2);
	EXPECT_ARRAYS(64, 3);
}

static struct KEYMIX_HASH *begin_with_bytes(struct KEYMIX_HASH *h, uint32_t count)
{
	begin(h);
	for (uint32_t i = 0; i < count; i++)
		append_byte(h, data[i]);
	return h;
}

static void each_field_gives_its_known_value_at_every_offset(struct kunit *test)
{
	struct KEYMIX_HASH h, child;

	use_seed(42);
	fill(0, 28);
	for (uint32_t i = 0; i < ARRAY_SIZE(known_sequences); i++) {
		begin_with_bytes(&h, i / 5);
		if (i % 5 == 1)
			KEYMIX_F(u16)(&h, (uint16_t)number_at(20, 2));
		else if (i % 5 == 2)
			append(&h, (uint32_t)number_at(20, 4));
		else if (i % 5 == 3)
			KEYMIX_F(u64)(&h, number_at(20, 8));
		else if (i % 5 == 4)
			nest(&h, begin_with_bytes(&child, i / 5));
		if (i % 5)
			append_byte(&h, 0x80);
		KUNIT_EXPECT_EQ(test, end(&h), known(&known_sequences[i]));
	}
}

HELPER struct KEYMIX_HASH *begin_with_signed(struct KEYMIX_HASH *h)
{
	KEYMIX_F(s8)(begin(h), -1);
	KEYMIX_F(s16)(h, -2);
	KEYMIX_F(s32)(h, -4);
	KEYMIX_F(s64)(h, -8);
	return h;
}

static void signed_and_float_fields_give_the_known_values(struct kunit *test)
{
	static const uint32_t floats[] = { 0xbf800000, 0x80000000, 0xffc00001, 0xff800000 };
	static const uint64_t doubles[] = { 0xbff0ULL << 48, 1ULL << 63, 0xfff0ULL << 48 | 1,
					    0xfff0ULL << 48 };
	struct KEYMIX_HASH h;

	use_seed(42);
	KUNIT_EXPECT_EQ(test, end(begin_with_signed(&h)), KNOWN_SIGNED);
	begin(&h);
	for (uint32_t i = 0; i < ARRAY_SIZE(floats); i++)
		KEYMIX_F(f32)(&h, floats[i]);
	for (uint32_t i = 0; i < ARRAY_SIZE(doubles); i++)
		KEYMIX_F(f64)(&h, doubles[i]);
	KUNIT_EXPECT_EQ(test, end(&h), KNOWN_FLOATS);
}

static void sets_and_records_give_the_known_values(struct kunit *test)
{
	struct KEYMIX_F(record) record, inner;
	struct KEYMIX_F(set) set;
	struct KEYMIX_HASH h;

	use_seed(42);
	KEYMIX_F(set_begin)(&set, &seed);
	KUNIT_EXPECT_EQ(test, set_end(&set), KNOWN_EMPTY_SET);
	for (uint32_t i = 0; i < 3; i++) {
		KEYMIX_F(u16)(begin(&h), (uint16_t)(i ? 2 : 1));
		KEYMIX_F(set_add)(&set, &h);
	}
	KUNIT_EXPECT_EQ(test, set_end(&set), KNOWN_SET);

	KEYMIX_F(record_begin)(&record, &seed);
	KUNIT_EXPECT_EQ(test, record_end(&record), KNOWN_EMPTY_RECORD);
	KEYMIX_F(record_uint)(&record, 1, ~1ULL, KEYMIX_PLAIN);
	KEYMIX_F(record_int)(&record, 2, -3, KEYMIX_PLAIN);
	KEYMIX_F(record_f32)(&record, 3, 0xbf800000, KEYMIX_PLAIN);
	KEYMIX_F(record_f64)(&record, 4, ~0ULL, KEYMIX_PLAIN);
	KEYMIX_F(record_bytes)(&record, 5, "abc", 3, KEYMIX_PLAIN);
	KEYMIX_F(record_begin)(&inner, &seed);
	KEYMIX_F(record_uint)(&inner, 1, 7, KEYMIX_PLAIN);
	KEYMIX_F(record_nest)(&record, 6, &inner);
	KEYMIX_F(record_list)(&record, 7, begin_with_signed(&h));
	KEYMIX_F(record_map)(&record, 8, &set);
	KEYMIX_F(record_uint)(&record, 9, 0, KEYMIX_PRESENT);
	KEYMIX_F(record_bytes)(&record, 0x1fffffff, NULL, 0, KEYMIX_PRESENT);
	KUNIT_EXPECT_EQ(test, record_end(&record), KNOWN_RECORD);

	append_byte(begin(&h), 1);
	KEYMIX_F(nest_set)(&h, &set);
	KEYMIX_F(nest_record)(&h, &record);
	KUNIT_EXPECT_EQ(test, end(&h), KNOWN_NESTED);
}

static void unknown_fields_give_the_known_value(struct kunit *test)
{
	static const char wire[] = "\x08\x96\x01\x08\x02\x0d\xfe\xff\xff\xff" /* field 1, thrice */
				   "\x11\x01\x02\x03\x04\x05\x06\x07\x88" /* a fixed64 */
				   "\x1a\x02hi\x23\x08\x01\x24\x08\x00"; /* bytes, group, 1 */
	struct KEYMIX_F(record) record;

	use_seed(42);
	KEYMIX_F(record_begin)(&record, &seed);
	KUNIT_EXPECT_EQ(test, KEYMIX_F(record_unknown)(&record, wire, sizeof(wire) - 3), 0);
	KUNIT_EXPECT_EQ(test, record_end(&record), KNOWN_UNKNOWN);
	KEYMIX_F(record_begin)(&record, &seed);
	KUNIT_EXPECT_EQ(test, KEYMIX_F(record_unknown)(&record, wire, sizeof(wire) - 1), 0);
	KUNIT_EXPECT_EQ(test, record_end(&record), KNOWN_INTERLEAVED);
}

static void combine_gives_the_known_values(struct kunit *test)
{
	for (uint32_t i = 0; i < ARRAY_SIZE(known_combines); i++) {
		KEYMIX_WORD first = (KEYMIX_WORD)extremes[i / 4];
		KEYMIX_WORD second = (KEYMIX_WORD)extremes[i % 4];

		KUNIT_EXPECT_EQ(test, KEYMIX_F(combine)(first, second), known(&known_combines[i]));
	}
}

#define CASES                                                                                     \
	KUNIT_CASE(seeds_give_the_known_values), KUNIT_CASE(a_constant_seed_is_the_expanded_one), \
		KUNIT_CASE(every_length_gives_its_known_value_at_every_alignment),                \
		KUNIT_CASE(arrays_give_the_known_values_in_any_byte_order),                       \
		KUNIT_CASE(each_field_gives_its_known_value_at_every_offset),                     \
		KUNIT_CASE(signed_and_float_fields_give_the_known_values),                        \
		KUNIT_CASE(sets_and_records_give_the_known_values),                               \
		KUNIT_CASE(unknown_fields_give_the_known_value),                                  \
		KUNIT_CASE(combine_gives_the_known_values)
