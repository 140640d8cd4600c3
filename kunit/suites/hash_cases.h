/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Bytes, streams and sequences in one family. */
#include "hash_helpers.h"

#define STREAM struct KEYMIX_F(stream)
#define LONGEST (3 * KEYMIX_BLOCK_BYTES + 5)

static void a_stream_hashes_as_one_call_at_every_split(struct kunit *test)
{
	/* AVR is slow, and takes one length in each block. */
	uint32_t stride = sizeof(int) < 4 ? KEYMIX_BLOCK_BYTES + 1 : 1;
	STREAM stream;

	use_seed(1);
	fill(0, LONGEST);
	for (uint32_t length = 0; length <= LONGEST; length += stride) {
		KEYMIX_WORD whole = hash(data, length);

		for (uint32_t split = 0; split <= length; split++) {
			KEYMIX_F(stream_begin)(&stream, &seed);
			KEYMIX_F(stream_add)(&stream, data, split);
			KEYMIX_F(stream_add)(&stream, data + split, length - split);
			KUNIT_EXPECT_EQ(test, KEYMIX_F(stream_end)(&stream), whole);
		}
	}
}

static void a_stream_can_be_ended_or_nested_after_any_piece(struct kunit *test)
{
	struct KEYMIX_HASH pieces, whole;
	uint64_t random = 2;
	STREAM stream;

	use_seed(2);
	fill(0, 1000);
	for (uint32_t round = 0; round < ROUNDS(40); round++) {
		uint32_t longest = 2 + random_below(&random, LONGEST), length = 0;

		KEYMIX_F(stream_begin)(&stream, &seed);
		for (uint32_t i = 0; i < 20 && length + longest <= 1000; i++) {
			uint32_t piece = random_below(&random, longest);

			KEYMIX_F(stream_add)(&stream, data + length, piece);
			length += piece;
			KUNIT_EXPECT_EQ(test, KEYMIX_F(stream_end)(&stream), hash(data, length));
			KEYMIX_F(nest_stream)(append(begin(&pieces), i), &stream);
			append_bytes(append(begin(&whole), i), data, length);
			KUNIT_EXPECT_EQ(test, end(&pieces), end(&whole));
		}
	}
}

/* A sanitizer watches the two ends of the array. */
static void no_byte_beside_the_input_counts(struct kunit *test)
{
	use_seed(3);
	for (uint32_t length = 0; length <= LONGEST; length++) {
		uint8_t *last = data + sizeof(data) - length;

		fill(0, length);
		fill(sizeof(data) - length, length);
		KUNIT_EXPECT_EQ(test, hash(data, length), hash(last, length));
	}
}

static void a_null_pointer_is_an_empty_input(struct kunit *test)
{
	struct KEYMIX_HASH null, empty;
	STREAM stream;

	use_seed(4);
	KUNIT_EXPECT_EQ(test, hash(NULL, 0), hash("", 0));
	KEYMIX_F(stream_begin)(&stream, &seed);
	KEYMIX_F(stream_add)(&stream, NULL, 0);
	KEYMIX_F(stream_add)(&stream, "a", 1);
	KEYMIX_F(stream_add)(&stream, NULL, 0);
	KUNIT_EXPECT_EQ(test, KEYMIX_F(stream_end)(&stream), hash("a", 1));
	append_bytes(begin(&null), NULL, 0);
	KUNIT_EXPECT_EQ(test, end(&null), end(append_text(begin(&empty), "")));
}

static void structure_counts(struct kunit *test)
{
	struct KEYMIX_HASH h, child, inner;
	KEYMIX_WORD hashes[13], *next = hashes;

	use_seed(5);
	*next++ = end(begin(&h)); /* [] */
	*next++ = end(append(&h, 0)); /* [0] */
	*next++ = end(append(&h, 0)); /* [0, 0] */
	*next++ = end(nest(begin(&h), begin(&child))); /* [[]] */
	*next++ = end(nest(&h, &child)); /* [[], []] */
	*next++ = end(nest(begin(&h), nest(begin(&child), begin(&inner)))); /* [[[]]] */
	*next++ = end(nest(begin(&h), append(begin(&child), 0))); /* [[0]] */
	*next++ = end(append(nest(begin(&h), append(append(begin(&child), 1), 2)), 3));
	*next++ = end(nest(append(begin(&h), 1), append(append(begin(&child), 2), 3)));
	*next++ = end(append_text(append_text(begin(&h), "ab"), "c"));
	*next++ = end(append_text(append_text(begin(&h), "a"), "bc"));
	*next++ = end(append_text(begin(&h), "abc"));
	*next++ = end(append_text(&h, ""));
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, ARRAY_SIZE(hashes)));
}

static void an_array_counts_its_width_but_not_its_sign(struct kunit *test)
{
	static const union {
		uint64_t u64[1];
		int64_t s64[1];
		uint32_t u32[2];
		int32_t s32[2];
		uint16_t u16[4];
		int16_t s16[4];
		uint8_t u8[8];
		int8_t s8[8];
	} ones = { { ~0ULL } };
	KEYMIX_WORD hashes[4];
	struct KEYMIX_HASH h;

#define HASH_OF(type) (KEYMIX_F(type##_array)(begin(&h), ones.type, ARRAY_SIZE(ones.type)), end(&h))
	use_seed(6);
	hashes[0] = HASH_OF(u8);
	hashes[1] = HASH_OF(u16);
	hashes[2] = HASH_OF(u32);
	hashes[3] = HASH_OF(u64);
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, 4));
	KUNIT_EXPECT_EQ(test, HASH_OF(s8), hashes[0]);
	KUNIT_EXPECT_EQ(test, HASH_OF(s16), hashes[1]);
	KUNIT_EXPECT_EQ(test, HASH_OF(s32), hashes[2]);
	KUNIT_EXPECT_EQ(test, HASH_OF(s64), hashes[3]);
}

static void an_integer_hashes_as_its_bytes_with_no_sign_extension(struct kunit *test)
{
	struct KEYMIX_HASH whole, bytes;

	use_seed(7);
	KEYMIX_F(u16)(begin(&whole), 2);
	KEYMIX_F(s16)(&whole, -0x7fff - 1);
	begin(&bytes);
	for (uint32_t i = 0; i < 4; i++)
		KEYMIX_F(s8)(&bytes, (int8_t)"\x02\x00\x00\x80"[i]);
	KUNIT_EXPECT_EQ(test, end(&whole), end(&bytes));
	KUNIT_EXPECT_EQ(test, end(&whole), end(append(begin(&bytes), 0x80000002)));
	/* Extended, the second byte would cover the third. */
	KUNIT_EXPECT_NE(test, hash("\x00\x80\x01", 3), hash("\x00\x80\x02", 3));
}

HELPER KEYMIX_WORD of_float(uint32_t bits)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(f32)(begin(&h), bits);
	return end(&h);
}

HELPER KEYMIX_WORD of_double(uint64_t bits)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(f64)(begin(&h), bits);
	return end(&h);
}

static void the_zeros_are_one_float_and_so_are_the_nans(struct kunit *test)
{
	use_seed(8);
	KUNIT_EXPECT_EQ(test, of_float(0), of_float(0x80000000));
	KUNIT_EXPECT_EQ(test, of_float(0x7fc00000), of_float(0xffc00001));
	KUNIT_EXPECT_EQ(test, of_float(0x7fc00000), of_float(0x7f800001));
	KUNIT_EXPECT_EQ(test, of_double(0), of_double(1ULL << 63));
	KUNIT_EXPECT_EQ(test, of_double(0x7ff8ULL << 48), of_double(~0ULL));
	KUNIT_EXPECT_EQ(test, of_double(0x7ff8ULL << 48), of_double(0x7ffULL << 52 | 1));
}

#if KEYMIX_IN_KERNEL /* which may not use floats */
#define FLOAT_CASES
#else
#define FLOAT_CASES KUNIT_CASE(a_real_float_hashes_as_its_bits),

static void a_real_float_hashes_as_its_bits(struct kunit *test)
{
	volatile float quarter = 0.25F;
	struct KEYMIX_HASH h;

	use_seed(14);
	KEYMIX_F(f32)(begin(&h), quarter);
	KUNIT_EXPECT_EQ(test, end(&h), of_float(0x3e800000));
	/* Even where a double has 32 bits. */
	KEYMIX_F(f64)(begin(&h), -3.0 * quarter);
	KUNIT_EXPECT_EQ(test, end(&h), of_double(0xbfe8ULL << 48));
}
#endif

static void all_other_floats_differ(struct kunit *test)
{
	KEYMIX_WORD floats[6], doubles[6];

	use_seed(9);
	floats[0] = of_float(0);
	doubles[0] = of_double(0);
	floats[1] = of_float(0x7fc00000);
	doubles[1] = of_double(0x7ff8ULL << 48);
	for (uint32_t sign = 0; sign < 2; sign++) {
		uint64_t wide_sign = sign ? 1ULL << 63 : 0;

		floats[2 + sign] = of_float(sign << 31 | 1);
		doubles[2 + sign] = of_double(wide_sign | 1);
		floats[4 + sign] = of_float(sign << 31 | 0x7f800000);
		doubles[4 + sign] = of_double(wide_sign | 0x7ffULL << 52);
	}
	KUNIT_EXPECT_TRUE(test, all_differ(floats, 6));
	KUNIT_EXPECT_TRUE(test, all_differ(doubles, 6));
}

/* Horovod's formula gives (0, 61) and (1, 0) one hash. */
static void a_small_grid_has_no_collision(struct kunit *test)
{
	static KEYMIX_WORD hashes[128];
	struct KEYMIX_HASH h;

	use_seed(10);
	for (uint32_t i = 0; i < ARRAY_SIZE(hashes); i++)
		hashes[i] = end(append(append(begin(&h), i / 64), i % 64));
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, ARRAY_SIZE(hashes)));
	for (uint32_t i = 0; i < ARRAY_SIZE(hashes); i++)
		hashes[i] = KEYMIX_F(combine)(i / 64, i % 64);
	KUNIT_EXPECT_TRUE(test, all_differ(hashes, ARRAY_SIZE(hashes)));
}

KEYMIX_KEY(two_words, (KEYMIX_WORD, second, KEYMIX_W), (KEYMIX_WORD, first, KEYMIX_W));
KEYMIX_KEY(odd, (uint16_t, low, 13), KEYMIX_RESERVED(2), (int16_t, high, 14));

#define KEY_HASH(name, key) KEYMIX_PASTE(name, _hash, KEYMIX_W)(key, &seed)

HELPER void store_word(uint8_t *to, KEYMIX_WORD word)
{
	for (uint32_t i = 0; i < KEYMIX_WORD_BYTES; i++, word >>= 8)
		to[i] = (uint8_t)word;
}

HELPER struct KEYMIX_HASH *append_word(struct KEYMIX_HASH *h, KEYMIX_WORD word)
{
	KEYMIX_PASTE(KEYMIX_HASH, _u, KEYMIX_W)(h, word);
	return h;
}

/* Hash the words (@x, @y) with each call. As bytes they fill every lane, and a tail follows. */
static void hash_words(KEYMIX_WORD *hashes, KEYMIX_WORD x, KEYMIX_WORD y)
{
	struct two_words key = { { 0 } };
	struct KEYMIX_HASH h;

	for (uint32_t at = 0; at < KEYMIX_BLOCK_BYTES; at += KEYMIX_PAIR_BYTES) {
		store_word(data + at, x);
		store_word(data + at + KEYMIX_WORD_BYTES, y);
	}
	MUST(two_words_pack(&key, y, x));
	hashes[0] = end(append_word(append_word(begin(&h), x), y));
	hashes[1] = hash(data, KEYMIX_PAIR_BYTES);
	hashes[2] = hash(data, KEYMIX_BLOCK_BYTES + 1);
	hashes[3] = KEY_HASH(two_words, &key);
	hashes[4] = KEYMIX_F(combine)(x, y);
}

static void expect_no_erasure(struct kunit *test, KEYMIX_WORD constant)
{
	KEYMIX_WORD one[10], two[10];

	hash_words(one, 1, constant);
	hash_words(two, 2, constant);
	hash_words(one + 5, constant, 1);
	hash_words(two + 5, constant, 2);
	for (uint32_t i = 0; i < ARRAY_SIZE(one); i++)
		KUNIT_EXPECT_NE(test, one[i], two[i]);
}

static void no_secret_or_constant_erases_the_field_beside_it(struct kunit *test)
{
	uint64_t state = 0;

	use_seed(11);
	expect_no_erasure(test, 0);
	expect_no_erasure(test, KEYMIX_TOP(KEYMIX_GOLDEN));
	for (uint32_t i = 0; i < ARRAY_SIZE(KEYMIX_SECRET(&seed)); i++) {
		expect_no_erasure(test, KEYMIX_SECRET(&seed)[i]);
		expect_no_erasure(test, ~KEYMIX_SECRET(&seed)[i]);
		expect_no_erasure(test, KEYMIX_TOP(keymix_splitmix(&state)));
	}
}

static void a_key_hashes_alike_over_any_old_memory(struct kunit *test)
{
	struct odd zeros = { { 0 } }, ones = { { 0xffffffff } };

	use_seed(12);
	KUNIT_ASSERT_EQ(test, odd_pack(&zeros, 5, -5), 0);
	KUNIT_ASSERT_EQ(test, odd_pack(&ones, 5, -5), 0);
	KUNIT_EXPECT_TRUE(test, odd_equal(&zeros, &ones));
	KUNIT_EXPECT_EQ(test, KEY_HASH(odd, &zeros), KEY_HASH(odd, &ones));
}

#define CASES                                                                               \
	KUNIT_CASE(a_stream_hashes_as_one_call_at_every_split),                             \
		KUNIT_CASE(a_stream_can_be_ended_or_nested_after_any_piece),                \
		KUNIT_CASE(no_byte_beside_the_input_counts),                                \
		KUNIT_CASE(a_null_pointer_is_an_empty_input), KUNIT_CASE(structure_counts), \
		KUNIT_CASE(an_array_counts_its_width_but_not_its_sign),                     \
		KUNIT_CASE(an_integer_hashes_as_its_bytes_with_no_sign_extension),          \
		KUNIT_CASE(the_zeros_are_one_float_and_so_are_the_nans),                    \
		FLOAT_CASES KUNIT_CASE(all_other_floats_differ),                            \
		KUNIT_CASE(a_small_grid_has_no_collision),                                  \
		KUNIT_CASE(no_secret_or_constant_erases_the_field_beside_it),               \
		KUNIT_CASE(a_key_hashes_alike_over_any_old_memory)
