// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Hashes that take one field at a time. The peer needs a sequence's fields in one buffer. For a
 * set or a record it sums the hashes of the members, and hashes the sum.
 * Runs on: kernel, host, cortex-m4
 */
#include "peers/hashes.h"

struct input {
	uint32_t u32[128];
	uint64_t u64;
	uint16_t u16;
	uint8_t u8;
};

union output {
	uint32_t words[64];
};

static const struct workload two = { NULL, { { "2 hashes", 2 } } };
static const struct workload four = { NULL, { { "4 fields", 4 } } };
static const struct workload values = { NULL, { { "4 values", 4 }, { "64 values", 64 } } };
static const struct workload bytes = { NULL, { { "16 bytes", 16 }, { "512 bytes", 512 } } };

ROW("`" FAMILY_NAME "_combine`", HASH, two, fold(K(combine)(in->u32[0], in->u32[1])), WORDS_PEER,
    WORDS(in->u32[0], in->u32[1]));

/* The hash of the sequence h, or of the record r, after the given statements. */
#define SEQUENCE_OF(...)                 \
	({                               \
		struct FAMILY h;         \
		K(begin)(&h, &row_seed); \
		__VA_ARGS__;             \
		fold(K(end)(&h));        \
	})
#define RECORD_OF(...)                          \
	({                                      \
		struct K(record) r;             \
		K(record_begin)(&r, &row_seed); \
		__VA_ARGS__;                    \
		fold(K(record_end)(&r));        \
	})

/* One zero and one NaN, as keymix has. */
ALWAYS uint32_t plain_f32(uint32_t bits)
{
	return bits << 1 > 0xff000000 ? 0x7fc00000 : bits << 1 ? bits : 0;
}

ROW("a sequence: `_u8`, `_u16`, `_f32`, `_u64`", HASH, four,
    SEQUENCE_OF(K(u8)(&h, in->u8), K(u16)(&h, in->u16), K(f32)(&h, in->u32[0]),
		K(u64)(&h, in->u64)),
    WORDS_PEER, WORDS(in->u8 | (uint32_t)in->u16 << 8, plain_f32(in->u32[0]), HALVES(in->u64)));

/* These values do not lie side by side, so the peer gathers them first. */
ALWAYS void append_each(struct FAMILY *h, const uint32_t *values, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		K(u32)(h, values[2 * i]);
}

ALWAYS uint32_t gather_and_hash(uint32_t *buffer, const uint32_t *values, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		buffer[i] = values[2 * i];
	return fold(peer_bytes(buffer, 4 * count, row_peer_seed));
}

ROW("a sequence: `_u32` in a loop", HASH, values, SEQUENCE_OF(append_each(&h, in->u32, n)),
    BYTES_PEER, gather_and_hash(out->words, in->u32, n));
ROW("a sequence: `_u16`, `_bytes`", HASH, bytes,
    SEQUENCE_OF(K(u16)(&h, in->u16), K(bytes)(&h, in->u32, n)), BYTES_PEER,
    fold(peer_bytes(in->u32, n, WORDS(in->u16))));

ALWAYS void nest_three(struct FAMILY *h, const uint32_t *values)
{
	struct FAMILY child;

	K(begin)(&child, &row_seed);
	K(u32)(&child, values[0]);
	K(u32)(&child, values[1]);
	K(u32)(&child, values[2]);
	K(nest)(h, &child);
}

ALWAYS uint32_t peer_nest(const uint32_t *values)
{
	uint32_t inner = WORDS(values[0], values[1], values[2]);

	return WORDS(values[3], inner);
}

ROW("a sequence: `_u32`, `_nest`", HASH, four,
    SEQUENCE_OF(K(u32)(&h, in->u32[3]), nest_three(&h, in->u32)), WORDS_PEER, peer_nest(in->u32));

ALWAYS void fill_set(struct K(set) * set, const uint32_t *members, uint32_t count)
{
	struct FAMILY member;

	K(set_begin)(set, &row_seed);
	for (uint32_t i = 0; i < count; i++) {
		K(begin)(&member, &row_seed);
		K(u32)(&member, members[i]);
		K(set_add)(set, &member);
	}
}

ALWAYS uint32_t hash_set(const uint32_t *members, uint32_t count)
{
	struct K(set) set;

	fill_set(&set, members, count);
	return fold(K(set_end)(&set));
}

ALWAYS uint32_t peer_set(const uint32_t *members, uint32_t count)
{
	uint32_t sum = 0;

	for (uint32_t i = 0; i < count; i++)
		sum += WORDS(members[i]);
	return WORDS(sum);
}

ROW("a set", HASH, values, hash_set(in->u32, n), WORDS_PEER, peer_set(in->u32, n));

ALWAYS void add_fields(struct K(record) * r, const uint32_t *values, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		K(record_uint)(r, i + 1, values[i], KEYMIX_PLAIN);
}

/* A field of zero counts as absent. */
ALWAYS uint32_t peer_record(const uint32_t *values, uint32_t count)
{
	uint32_t sum = 0;

	for (uint32_t i = 0; i < count; i++)
		sum += values[i] ? WORDS(i + 1, values[i]) : 0;
	return WORDS(sum);
}

ALWAYS uint32_t peer_record_of(uint32_t hash)
{
	return peer_record(&hash, 1);
}

ROW("a record: `_uint`", HASH, values, RECORD_OF(add_fields(&r, in->u32, n)), WORDS_PEER,
    peer_record(in->u32, n));
ROW("a record: `_bytes`", HASH, bytes, RECORD_OF(K(record_bytes)(&r, 1, in->u32, n, KEYMIX_PLAIN)),
    BYTES_PEER, peer_record_of(fold(peer_bytes(in->u32, n, row_peer_seed))));

/* A message, a list and a map of @count values each. */
ALWAYS void add_compounds(struct K(record) * r, const uint32_t *values, uint32_t count)
{
	struct K(record) child;
	struct K(set) set;
	struct FAMILY list;

	K(record_begin)(&child, &row_seed);
	add_fields(&child, values, count);
	K(record_nest)(r, 1, &child);
	K(begin)(&list, &row_seed);
	append_each(&list, values, count);
	K(record_list)(r, 2, &list);
	fill_set(&set, values, count);
	K(record_map)(r, 3, &set);
}

ALWAYS uint32_t peer_compounds(uint32_t *buffer, const uint32_t *values, uint32_t count)
{
	const uint32_t hashes[] = { peer_record(values, count),
				    gather_and_hash(buffer, values, count),
				    peer_set(values, count) };

	return peer_record(hashes, 3);
}

ROW("a record: `_nest`, `_list`, `_map`", HASH, values, RECORD_OF(add_compounds(&r, in->u32, n)),
    WORDS_PEER, peer_compounds(out->words, in->u32, n));
