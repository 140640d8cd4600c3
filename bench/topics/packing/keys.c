// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The calls of a key, on one of 23 bits and one of 13 bytes. The peers make the same bits.
 * Runs on: kernel, cortex-m4
 */
#include "keys.h"
#include "peers/bytes.h"

/* Each key, and the words in it, least significant first. */
union both_op {
	struct op key;
	uint32_t word;
};

union both_flow {
	struct flow key;
	_Alignas(8) uint32_t words[4];
};

struct input {
	uint32_t kind, dtype, source, target, from, to, protocol, size, length;
	int32_t index;
	union both_op op[2];
	union both_flow flow[2];
	uint8_t bytes[13];
};

union output {
	union both_op op;
	union both_flow flow;
	uint8_t bytes[13];
};

ALWAYS int32_t pack_op(uint32_t *word, uint32_t kind, int32_t index, uint32_t dtype)
{
	if (kind > 31 || index < -2048 || index > 2047 || dtype > 63)
		return -KEYMIX_ERANGE;
	*word = kind << 18 | (index & 0xfff) << 6 | dtype;
	return 0;
}

ALWAYS int32_t pack_flow(uint32_t *words, const struct input *in)
{
	uint32_t source = in->source, target = in->target, from = in->from, to = in->to;

	if ((from | to) > 0xffff || in->protocol > 0xff)
		return -KEYMIX_ERANGE;
	words[0] = from << 24 | to << 8 | in->protocol;
	words[1] = target << 8 | from >> 8;
	words[2] = source << 8 | target >> 24;
	words[3] = source >> 24;
	return 0;
}

/* The second key of each pair is equal to the first, or differs in its last field. */
static void make_keys(struct input *in, uint32_t i, uint32_t n)
{
	in->kind %= 32;
	in->index %= 2048;
	in->dtype %= 64;
	in->from %= 65536;
	in->to %= 65536;
	in->protocol %= 256;
	in->bytes[0] %= 128;
	in->length = n;
	in->size = sizeof(union output);
	MUST(pack_op(&in->op[0].word, in->kind, in->index, in->dtype));
	MUST(pack_flow(in->flow[0].words, in));
	in->op[1] = in->op[0];
	in->op[1].word ^= i % 2;
	in->flow[1] = in->flow[0];
	in->flow[1].words[0] ^= i % 2;
}

static const struct workload narrow = { make_keys, { { "3 fields in 23 bits", 3 } } };
static const struct workload wide = { make_keys, { { "5 fields in 13 bytes", 13 } } };

ROW("a key's `_pack`", FLASH, narrow, op_pack(&out->op.key, in->kind, in->index, in->dtype),
    "by hand", pack_op(&out->op.word, in->kind, in->index, in->dtype));
ROW("a key's `_pack`", FLASH, wide,
    flow_pack(&out->flow.key, in->source, in->target, in->from, in->to, in->protocol), "by hand",
    pack_flow(out->flow.words, in));

ROW("`KEYMIX_PACK`", FLASH, narrow, KEYMIX_PACK(op, &out->op.key, in->kind, in->index, in->dtype),
    "by hand", pack_op(&out->op.word, in->kind, in->index, in->dtype));

ALWAYS int32_t index_of(uint32_t word)
{
	return (int32_t)(word << 14) >> 20;
}

ALWAYS uint32_t target_of(const uint32_t *words)
{
	return words[2] << 24 | words[1] >> 8;
}

ROW("a key's `_get_FIELD`", FLASH, narrow, op_get_index(&in->op[0].key), "by hand",
    index_of(in->op[0].word));
ROW("a key's `_get_FIELD`", FLASH, wide, flow_get_target(&in->flow[0].key), "by hand",
    target_of(in->flow[0].words));

ALWAYS int32_t set_index(uint32_t *word, int32_t index)
{
	if (index < -2048 || index > 2047)
		return -KEYMIX_ERANGE;
	*word = (*word & 0x7c003f) | (index & 0xfff) << 6;
	return 0;
}

ALWAYS int32_t set_from(uint32_t *words, uint32_t from)
{
	if (from > 0xffff)
		return -KEYMIX_ERANGE;
	words[0] = (words[0] & 0xffffff) | from << 24;
	words[1] = (words[1] & ~0xffU) | from >> 8;
	return 0;
}

ROW("a key's `_set_FIELD`", FLASH, narrow, op_set_index(&out->op.key, in->index), "by hand",
    set_index(&out->op.word, in->index));
ROW("a key's `_set_FIELD`", FLASH, wide, flow_set_from(&out->flow.key, in->from), "by hand",
    set_from(out->flow.words, in->from));

ALWAYS bool flows_equal(const uint32_t *a, const uint32_t *b)
{
	return !((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]));
}

ROW("a key's `_equal`", FLASH, narrow, op_equal(&in->op[0].key, &in->op[1].key), "by hand",
    in->op[0].word == in->op[1].word);
ROW("a key's `_equal`", FLASH, wide, flow_equal(&in->flow[0].key, &in->flow[1].key), "by hand",
    flows_equal(in->flow[0].words, in->flow[1].words));

/* With its sign bit flipped, the signed field orders as an unsigned one. */
ALWAYS int32_t compare_ops(uint32_t a, uint32_t b)
{
	a ^= 1 << 17;
	b ^= 1 << 17;
	return a < b ? -1 : a > b;
}

ALWAYS int32_t compare_flows(const uint32_t *a, const uint32_t *b)
{
	for (uint32_t i = 4; i--;)
		if (a[i] != b[i])
			return a[i] < b[i] ? -1 : 1;
	return 0;
}

/* Plus 1, as -1 would count as an error. */
ROW("a key's `_compare`", FLASH, narrow, op_compare(&in->op[0].key, &in->op[1].key) + 1, "by hand",
    compare_ops(in->op[0].word, in->op[1].word) + 1);
ROW("a key's `_compare`", FLASH, wide, flow_compare(&in->flow[0].key, &in->flow[1].key) + 1,
    "by hand", compare_flows(in->flow[0].words, in->flow[1].words) + 1);

ALWAYS int32_t from_value(uint32_t *word, uint32_t value)
{
	if (value >> 23)
		return -KEYMIX_ERANGE;
	*word = value;
	return 0;
}

ROW("a key's `_value`, `_from_value`", FLASH, narrow,
    op_from_value(&out->op.key, op_value(&in->op[0].key)), "by hand",
    from_value(&out->op.word, in->op[0].word));

ALWAYS int32_t write_op(uint32_t word, uint8_t *bytes, uint32_t size)
{
	if (size < 3)
		return -KEYMIX_ENOSPC;
	bytes[0] = word >> 16;
	bytes[1] = word >> 8;
	bytes[2] = word;
	return 0;
}

ALWAYS int32_t read_op(uint32_t *word, const uint8_t *bytes, uint32_t length)
{
	if (length != 3 || bytes[0] > 127)
		return -KEYMIX_EINVAL;
	*word = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
	return 0;
}

ALWAYS int32_t write_flow(const uint32_t *words, uint8_t *bytes, uint32_t size)
{
	if (size < 13)
		return -KEYMIX_ENOSPC;
	bytes[0] = words[3];
	store_be32(bytes + 1, words[2]);
	store_be32(bytes + 5, words[1]);
	store_be32(bytes + 9, words[0]);
	return 0;
}

ALWAYS int32_t read_flow(uint32_t *words, const uint8_t *bytes, uint32_t length)
{
	if (length != 13)
		return -KEYMIX_EINVAL;
	words[3] = bytes[0];
	words[2] = load_be32(bytes + 1);
	words[1] = load_be32(bytes + 5);
	words[0] = load_be32(bytes + 9);
	return 0;
}

ROW("a key's `_to_bytes`", FLASH, narrow,
    op_to_bytes(&in->op[0].key, anywhere(out->bytes), in->size), "by hand",
    write_op(in->op[0].word, anywhere(out->bytes), in->size));
ROW("a key's `_to_bytes`", FLASH, wide,
    flow_to_bytes(&in->flow[0].key, anywhere(out->bytes), in->size), "by hand",
    write_flow(in->flow[0].words, anywhere(out->bytes), in->size));
ROW("a key's `_from_bytes`", FLASH, narrow,
    op_from_bytes(&out->op.key, anywhere(in->bytes), in->length), "by hand",
    read_op(&out->op.word, anywhere(in->bytes), in->length));
ROW("a key's `_from_bytes`", FLASH, wide,
    flow_from_bytes(&out->flow.key, anywhere(in->bytes), in->length), "by hand",
    read_flow(out->flow.words, anywhere(in->bytes), in->length));
