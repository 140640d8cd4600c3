/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The rows of record.h, after hash_rows.h. The peer of a set or a record sums
 * the hashes of its members, and hashes the sum.
 */

static const struct workload members = { NULL, { { "4 members", 4 }, { "64 members", 64 } } };
static const struct workload three = { NULL, { { "3 fields", 3 } } };

ALWAYS void make_member(struct SEQUENCE *member, uint32_t value)
{
	K(begin)(member, &row_seed);
	K(u32)(member, value);
}

/* The given expression, once the set has taken n members. */
#define WITH_SET(...)                                     \
	({                                                \
		struct K(set) set;                        \
		struct SEQUENCE member;                   \
		K(set_begin)(&set, &row_seed);            \
		for (uint32_t i = 0; i < n; i++) {        \
			make_member(&member, in->u32[i]); \
			K(set_add)(&set, &member);        \
		}                                         \
		__VA_ARGS__;                              \
	})

ALWAYS WORD sum_of_members(const struct input *in, uint32_t n)
{
	WORD sum = 0;

	for (uint32_t i = 0; i < n; i++)
		sum += WORDS(row_peer_seed, in->u32[i]);
	return sum;
}

ALWAYS WORD peer_end(WORD sum)
{
	return WORDS(row_peer_seed, AS_WORDS(sum));
}

ROW(CALL(set_begin) " " CALL(set_add) " " CALL(set_end), HOT | HASH, members,
    WITH_SET(fold(K(set_end)(&set))), WORDS_NAME, fold(peer_end(sum_of_members(in, n))));
ROW(CALL(set_remove), HOT | HASH, members,
    WITH_SET(make_member(&member, in->u32[0]), MUST(K(set_remove)(&set, &member)),
	     fold(K(set_end)(&set))),
    WORDS_NAME, fold(peer_end(sum_of_members(in, n) - WORDS(row_peer_seed, in->u32[0]))));
ROW(CALL(nest_set), HOT | HASH, members,
    WITH_SET(SEQUENCE_OF(K(u32)(&h, in->u32[255]), K(nest_set)(&h, &set))), WORDS_NAME,
    peer_nest(in->u32[255], sum_of_members(in, n)));

/* The hash of the record r, after the given statements. */
#define RECORD_OF(...)                          \
	({                                      \
		struct K(record) r;             \
		K(record_begin)(&r, &row_seed); \
		__VA_ARGS__;                    \
		fold(K(record_end)(&r));        \
	})

ALWAYS WORD peer_field32(uint32_t number, uint32_t value)
{
	return value ? WORDS(row_peer_seed, number, value) : 0;
}

ALWAYS WORD peer_field64(uint32_t number, uint64_t value)
{
	return value ? WORDS(row_peer_seed, number, HALVES(value)) : 0;
}

/* A field whose value is an inner hash. */
#define peer_field KEYMIX_PASTE(peer_field, BITS, )

ALWAYS void add_three(struct K(record) * r, const struct input *in)
{
	K(record_uint)(r, 1, in->u32[0], KEYMIX_PLAIN);
	K(record_uint)(r, 2, in->u32[1], KEYMIX_PLAIN);
	K(record_uint)(r, 3, in->u64[1], KEYMIX_PLAIN);
}

ALWAYS WORD sum_of_three(const struct input *in)
{
	return peer_field32(1, in->u32[0]) + peer_field32(2, in->u32[1]) +
	       peer_field64(3, in->u64[1]);
}

ROW(CALL(record_begin) " " CALL(record_uint) " " CALL(record_end), HOT | HASH, three,
    RECORD_OF(add_three(&r, in)), WORDS_NAME, fold(peer_end(sum_of_three(in))));
ROW(CALL(record_int) " " CALL(record_f32) " " CALL(record_f64), HOT | HASH, three,
    RECORD_OF(K(record_int)(&r, 1, (int32_t)in->u32[0], KEYMIX_PLAIN),
	      K(record_f32)(&r, 2, in->u32[1], KEYMIX_PLAIN),
	      K(record_f64)(&r, 3, in->u64[1], KEYMIX_PLAIN)),
    WORDS_NAME,
    fold(peer_end(peer_field32(1, in->u32[0]) + peer_field32(2, plain_f32(in->u32[1])) +
		  peer_field64(3, plain_f64(in->u64[1])))));
ROW(CALL(record_bytes), HOT | HASH, bytes,
    RECORD_OF(K(record_bytes)(&r, 1, in->u8, n, KEYMIX_PLAIN)), XXH_NAME,
    fold(peer_end(peer_field(1, XXH()(in->u8, n, row_peer_seed)))));

/* The given expression, once the record child has taken three fields. */
#define WITH_CHILD(...)                             \
	({                                          \
		struct K(record) child;             \
		K(record_begin)(&child, &row_seed); \
		add_three(&child, in);              \
		__VA_ARGS__;                        \
	})

ROW(CALL(record_nest), HOT | HASH, three, WITH_CHILD(RECORD_OF(K(record_nest)(&r, 1, &child))),
    WORDS_NAME, fold(peer_end(peer_field(1, sum_of_three(in)))));
ROW(CALL(nest_record), HOT | HASH, three,
    WITH_CHILD(SEQUENCE_OF(K(u32)(&h, in->u32[255]), K(nest_record)(&h, &child))), WORDS_NAME,
    peer_nest(in->u32[255], sum_of_three(in)));

ALWAYS void add_list(struct K(record) * r, const uint32_t *values, uint32_t count)
{
	struct SEQUENCE list;

	K(begin)(&list, &row_seed);
	append_each(&list, values, count);
	K(record_list)(r, 1, &list);
}

ROW(CALL(record_list), HOT | HASH, looped, RECORD_OF(add_list(&r, in->u32, n)), XXH_NAME,
    fold(peer_end(peer_field(1, gather_and_hash(out->words, in->u32, n)))));
ROW(CALL(record_map), HOT | HASH, members, WITH_SET(RECORD_OF(K(record_map)(&r, 1, &set))),
    WORDS_NAME, fold(peer_end(peer_field(1, sum_of_members(in, n)))));

/* Fields 1 to 15 on the wire, of 6 bytes each: by turns a varint and a string. */
static void make_wire(struct input *in, uint32_t i, uint32_t n)
{
	(void)i;
	for (uint32_t field = 0; field < n / 6; field++) {
		uint8_t *p = in->u8 + 6 * field;

		p[0] = (field + 1) << 3 | (field % 2 ? 2 : 0);
		if (field % 2) {
			p[1] = 4;
			continue;
		}
		for (uint32_t j = 1; j < 5; j++)
			p[j] |= 0x80;
		p[5] = 1;
	}
}

static const struct workload wire = { make_wire, { { "2 fields", 12 }, { "15 fields", 90 } } };

/* Returns the byte after it, or NULL. */
ALWAYS const uint8_t *read_varint(const uint8_t *p, const uint8_t *end, uint64_t *value)
{
	*value = 0;
	for (uint32_t shift = 0; p != end && shift < 64; shift += 7) {
		*value |= (uint64_t)(*p & 0x7f) << shift;
		if (*p++ < 0x80)
			return p;
	}
	return NULL;
}

/* It knows only the two wire types that occur here, and ignores the order of repeated values. */
ALWAYS WORD sum_of_wire(const uint8_t *p, const uint8_t *end)
{
	WORD sum = 0;

	while (p != end) {
		uint64_t tag, value;

		p = read_varint(p, end, &tag);
		p = p && tag >> 3 && !(tag >> 32) ? read_varint(p, end, &value) : NULL;
		if (!p || (tag & 5) || ((tag & 2) && value > (uintptr_t)(end - p)))
			return 0;
		if (tag & 2) {
			sum += peer_field(tag >> 3, XXH()(p, value, row_peer_seed));
			p += value;
		} else {
			sum += peer_field64(tag >> 3, value);
		}
	}
	return sum;
}

ROW(CALL(record_unknown), COLD | HASH, wire, RECORD_OF(MUST(K(record_unknown)(&r, in->u8, n))),
    XXH_NAME, fold(peer_end(sum_of_wire(in->u8, in->u8 + n))));
