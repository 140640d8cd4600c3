/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The routes of one family; quality.h says what a route is. */

#define ROUTE(name) static uint64_t OWN(name)(const uint32_t *w, const struct keymix_seed *seed)

static struct KEYMIX_HASH OWN(sequence)(const uint32_t *w, uint32_t count,
					const struct keymix_seed *seed)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(begin)(&h, seed);
	while (count--)
		KEYMIX_F(u32)(&h, *w++);
	return h;
}

ROUTE(one_field)
{
	struct KEYMIX_HASH h = OWN(sequence)(w, 1, seed);

	return KEYMIX_F(end)(&h);
}

ROUTE(two_fields)
{
	struct KEYMIX_HASH h = OWN(sequence)(w, 2, seed);

	return KEYMIX_F(end)(&h);
}

ROUTE(mixed_fields)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(begin)(&h, seed);
	KEYMIX_F(u8)(&h, (uint8_t)w[0]);
	KEYMIX_F(u64)(&h, join(w + 1));
	KEYMIX_F(u16)(&h, (uint16_t)(w[0] >> 8));
	KEYMIX_F(u64)(&h, join(w + 3));
	KEYMIX_F(u8)(&h, (uint8_t)(w[0] >> 24));
	return KEYMIX_F(end)(&h);
}

/* (x, (y, (z))): a parent and its children start from the same secrets. */
ROUTE(nested_tuples)
{
	struct KEYMIX_HASH outer = OWN(sequence)(w, 1, seed);
	struct KEYMIX_HASH middle = OWN(sequence)(w + 1, 1, seed);
	struct KEYMIX_HASH inner = OWN(sequence)(w + 2, 1, seed);

	KEYMIX_F(nest)(&middle, &inner);
	KEYMIX_F(nest)(&outer, &middle);
	return KEYMIX_F(end)(&outer);
}

ROUTE(narrow_key)
{
	struct narrow key;

	return narrow_pack(&key, w[0]) ? 0 : OWN(narrow_hash)(&key, seed);
}

ROUTE(pair_key)
{
	struct pair key;

	return pair_pack(&key, w[0], (int32_t)w[1]) ? 0 : OWN(pair_hash)(&key, seed);
}

ROUTE(wide_key)
{
	struct wide key;

	return wide_pack(&key, w[0], join(w + 1), join(w + 3)) ? 0 : OWN(wide_hash)(&key, seed);
}

ROUTE(one_call)
{
	return KEYMIX_F(hash)(w, 3 * sizeof(*w), seed);
}

ROUTE(two_arrays)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(begin)(&h, seed);
	KEYMIX_F(u32_array)(&h, w, 1);
	KEYMIX_F(u32_array)(&h, w + 1, 1);
	return KEYMIX_F(end)(&h);
}

/* Two blocks of keymix64's lanes, and a tail. */
ROUTE(long_array)
{
	struct KEYMIX_HASH h;

	KEYMIX_F(begin)(&h, seed);
	KEYMIX_F(u32_array)(&h, w, MAX_KEY_WORDS);
	return KEYMIX_F(end)(&h);
}

ROUTE(flat_record)
{
	struct KEYMIX_F(record) record;

	KEYMIX_F(record_begin)(&record, seed);
	for (uint32_t i = 0; i < 3; i++)
		KEYMIX_F(record_uint)(&record, i + 1, w[i], KEYMIX_PLAIN);
	return KEYMIX_F(record_end)(&record);
}

/* Parent and child use the same field number. */
ROUTE(nested_record)
{
	struct KEYMIX_F(record) parent, child;

	KEYMIX_F(record_begin)(&child, seed);
	KEYMIX_F(record_uint)(&child, 1, w[0], KEYMIX_PLAIN);
	KEYMIX_F(record_begin)(&parent, seed);
	KEYMIX_F(record_uint)(&parent, 1, w[1], KEYMIX_PLAIN);
	KEYMIX_F(record_nest)(&parent, 2, &child);
	return KEYMIX_F(record_end)(&parent);
}

/* An even and an odd member, so that {2, 9} would equal {4, 7} in a linear sum. */
ROUTE(two_members)
{
	struct KEYMIX_F(set) set;
	struct KEYMIX_HASH member;

	KEYMIX_F(set_begin)(&set, seed);
	for (uint32_t i = 0; i < 2; i++) {
		KEYMIX_F(begin)(&member, seed);
		KEYMIX_F(u64)(&member, 2 * (uint64_t)w[i] + i);
		KEYMIX_F(set_add)(&set, &member);
	}
	return KEYMIX_F(set_end)(&set);
}

/* Bit i says whether i is a member, so a grid is all subsets of a range. */
ROUTE(subsets)
{
	struct KEYMIX_F(set) set;

	KEYMIX_F(set_begin)(&set, seed);
	for (uint32_t left = w[0]; left; left &= left - 1) {
		uint32_t i = (uint32_t)__builtin_ctz(left);
		struct KEYMIX_HASH member = OWN(sequence)(&i, 1, seed);

		KEYMIX_F(set_add)(&set, &member);
	}
	return KEYMIX_F(set_end)(&set);
}

ROUTE(combine)
{
	(void)seed;
	return KEYMIX_F(combine)(w[0], w[1]);
}

/* As a loop over hash_combine would: from 0, and with whole words. */
ROUTE(combine_chain)
{
	KEYMIX_WORD hash = 0;

	(void)seed;
	for (uint32_t i = 0; i < 4; i += KEYMIX_W / 32)
		hash = KEYMIX_F(combine)(hash, KEYMIX_W == 32 ? w[i] : (KEYMIX_WORD)join(w + i));
	return hash;
}

/* clang-format off */
#define ENTRY(name, words) { #name, OWN(name), words, KEYMIX_W }
const struct route OWN(routes)[] = {
	ENTRY(one_field, 1), ENTRY(two_fields, 2), ENTRY(mixed_fields, 5), ENTRY(nested_tuples, 3),
	ENTRY(narrow_key, 1), ENTRY(pair_key, 2), ENTRY(wide_key, 5),
	ENTRY(one_call, 3), ENTRY(two_arrays, 2), ENTRY(long_array, MAX_KEY_WORDS),
	ENTRY(flat_record, 3), ENTRY(nested_record, 2), ENTRY(two_members, 2), ENTRY(subsets, 1),
	ENTRY(combine, 2), ENTRY(combine_chain, 4),
	{ NULL, NULL, 0, 0 },
};
/* clang-format on */
