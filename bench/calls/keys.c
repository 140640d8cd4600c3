// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of key.h, on a key of 23 bits and one of 13 bytes. The peers make the same bits. */
#define SUBJECT "Keys"
#include "bytes.h"
#include "keys.h"
#include "peer_hash.h"
#include "text.h"

KEYMIX_KEY(flow, (uint32_t, source, 32), (uint32_t, target, 32), (uint16_t, from, 16),
	   (uint16_t, to, 16), (uint8_t, protocol, 8));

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
	uint32_t kind, dtype, source, target, from, to, protocol, value, size, length;
	int32_t index;
	union both_op op[2];
	union both_flow flow[2];
	uint8_t bytes[13];
};

union output {
	union both_op op;
	union both_flow flow;
	uint8_t bytes[13];
	char text[128];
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
	in->value = in->op[0].word;
	in->op[1] = in->op[0];
	in->op[1].word ^= i % 2;
	in->flow[1] = in->flow[0];
	in->flow[1].words[0] ^= i % 2;
}

static void make_misfits(struct input *in, uint32_t i, uint32_t n)
{
	make_keys(in, i, n);
	in->kind += i % 4 == 1 ? 32 : 0;
	in->index += i % 4 == 2 ? 4096 : 0;
	in->dtype += i % 4 == 3 ? 64 : 0;
}

static const struct workload narrow = { make_keys, { { "3 fields in 23 bits", 3 } } };
static const struct workload wide = { make_keys, { { "5 fields in 13 bytes", 13 } } };
static const struct workload misfits = { make_misfits, { { "3 fields in 23 bits", 3 } } };

ROW("op_pack", HOT, narrow, op_pack(&out->op.key, in->kind, in->index, in->dtype), "by hand",
    pack_op(&out->op.word, in->kind, in->index, in->dtype));
ROW("op_pack", HOT, wide,
    flow_pack(&out->flow.key, in->source, in->target, in->from, in->to, in->protocol), "by hand",
    pack_flow(out->flow.words, in));

ROW("KEYMIX_PACK", HOT, narrow, KEYMIX_PACK(op, &out->op.key, in->kind, in->index, in->dtype),
    "by hand", pack_op(&out->op.word, in->kind, in->index, in->dtype));

ALWAYS const char *misfit(uint32_t kind, int32_t index, uint32_t dtype)
{
	if (kind > 31)
		return "kind";
	if (index < -2048 || index > 2047)
		return "index";
	return dtype > 63 ? "dtype" : NULL;
}

ROW("op_misfit", COLD, misfits, first_letter(op_misfit(in->kind, in->index, in->dtype)), "by hand",
    first_letter(misfit(in->kind, in->index, in->dtype)));

ALWAYS int32_t index_of(uint32_t word)
{
	return (int32_t)(word << 14) >> 20;
}

ALWAYS uint32_t target_of(const uint32_t *words)
{
	return words[2] << 24 | words[1] >> 8;
}

ROW("op_get_index", HOT, narrow, op_get_index(&in->op[0].key), "by hand", index_of(in->op[0].word));
ROW("op_get_index", HOT, wide, flow_get_target(&in->flow[0].key), "by hand",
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

ROW("op_set_index", HOT, narrow, op_set_index(&out->op.key, in->index), "by hand",
    set_index(&out->op.word, in->index));
ROW("op_set_index", HOT, wide, flow_set_from(&out->flow.key, in->from), "by hand",
    set_from(out->flow.words, in->from));

ALWAYS bool flows_equal(const uint32_t *a, const uint32_t *b)
{
	return !((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]));
}

ROW("op_equal", HOT, narrow, op_equal(&in->op[0].key, &in->op[1].key), "by hand",
    in->op[0].word == in->op[1].word);
ROW("op_equal", HOT, wide, flow_equal(&in->flow[0].key, &in->flow[1].key), "by hand",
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
ROW("op_compare", HOT, narrow, op_compare(&in->op[0].key, &in->op[1].key) + 1, "by hand",
    compare_ops(in->op[0].word, in->op[1].word) + 1);
ROW("op_compare", HOT, wide, flow_compare(&in->flow[0].key, &in->flow[1].key) + 1, "by hand",
    compare_flows(in->flow[0].words, in->flow[1].words) + 1);

ROW("op_hash32", HOT | HASH, narrow, op_hash32(&in->op[0].key, &row_seed), WORDS32,
    words32(&in->op[0].word, 1, row_peer_seed));
ROW("op_hash32", HOT | HASH, wide, flow_hash32(&in->flow[0].key, &row_seed), WORDS32,
    words32(in->flow[0].words, 4, row_peer_seed));
ROW("op_hash64", HOT | HASH, narrow, fold(op_hash64(&in->op[0].key, &row_seed)), WORDS64,
    fold(words64(&in->op[0].word, 1, row_peer_seed)));
ROW("op_hash64", HOT | HASH, wide, fold(flow_hash64(&in->flow[0].key, &row_seed)), WORDS64,
    fold(words64(in->flow[0].words, 4, row_peer_seed)));

ALWAYS int32_t from_value(uint32_t *word, uint32_t value)
{
	if (value >> 23)
		return -KEYMIX_ERANGE;
	*word = value;
	return 0;
}

ROW("op_value", HOT, narrow, op_value(&in->op[0].key), "by hand", in->op[0].word);
ROW("op_from_value", HOT, narrow, op_from_value(&out->op.key, in->value), "by hand",
    from_value(&out->op.word, in->value));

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

ROW("op_to_bytes", HOT, narrow, op_to_bytes(&in->op[0].key, anywhere(out->bytes), in->size),
    "by hand", write_op(in->op[0].word, anywhere(out->bytes), in->size));
ROW("op_to_bytes", HOT, wide, flow_to_bytes(&in->flow[0].key, anywhere(out->bytes), in->size),
    "by hand", write_flow(in->flow[0].words, anywhere(out->bytes), in->size));
ROW("op_from_bytes", HOT, narrow, op_from_bytes(&out->op.key, anywhere(in->bytes), in->length),
    "by hand", read_op(&out->op.word, anywhere(in->bytes), in->length));
ROW("op_from_bytes", HOT, wide, flow_from_bytes(&out->flow.key, anywhere(in->bytes), in->length),
    "by hand", read_flow(out->flow.words, anywhere(in->bytes), in->length));

ALWAYS int32_t format_op(uint32_t word, char *text, uint32_t size)
{
	char draft[32], *end = draft;

	end = put_unsigned(put_text(end, "kind="), word >> 18);
	end = put_signed(put_text(end, " index="), index_of(word));
	end = put_unsigned(put_text(end, " dtype="), word & 63);
	return deliver(text, size, draft, end);
}

ALWAYS int32_t format_flow(const uint32_t *words, char *text, uint32_t size)
{
	char draft[80], *end = draft;

	end = put_unsigned(put_text(end, "source="), words[3] << 24 | words[2] >> 8);
	end = put_unsigned(put_text(end, " target="), target_of(words));
	end = put_unsigned(put_text(end, " from="), (uint16_t)(words[1] << 8 | words[0] >> 24));
	end = put_unsigned(put_text(end, " to="), (uint16_t)(words[0] >> 8));
	end = put_unsigned(put_text(end, " protocol="), (uint8_t)words[0]);
	return deliver(text, size, draft, end);
}

ROW("op_format", COLD, narrow, op_format(&in->op[0].key, out->text, in->size), "by hand",
    format_op(in->op[0].word, out->text, in->size));
ROW("op_format", COLD, wide, flow_format(&in->flow[0].key, out->text, in->size), "by hand",
    format_flow(in->flow[0].words, out->text, in->size));
