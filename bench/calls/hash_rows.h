/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The rows of hash.h, for the family of BITS bits. */
#include "peer_hash.h"

#define K(name) KEYMIX_PASTE(keymix, BITS, _##name)
#define CALL(name) SUBJECT "_" #name
#define SEQUENCE KEYMIX_PASTE(keymix, BITS, )
#define WORD KEYMIX_PASTE(uint, BITS, _t)

#define XXH(suffix) KEYMIX_PASTE(xxh, BITS, suffix)
#define XXH_NAME (BITS == 32 ? "xxh32" : "xxh64")
#define STATE_OF(bits) XXH_STATE(bits)
#define WORDS_NAME KEYMIX_PASTE(WORDS, BITS, )

/* The peer's hash of a few 32-bit words. */
#define WORDS(seed, ...)                                                        \
	({                                                                      \
		_Alignas(WORD) const uint32_t list[] = { __VA_ARGS__ };         \
		(WORD) KEYMIX_PASTE(words, BITS, )(list, COUNT_OF(list), seed); \
	})
#define HALVES(value) (uint32_t)(value), (uint32_t)((uint64_t)(value) >> 32)
#if BITS == 32
#define AS_WORDS(hash) (hash)
#else
#define AS_WORDS(hash) HALVES(hash)
#endif

struct input {
	union {
		uint8_t u8[1032];
		uint16_t u16[512];
		uint32_t u32[256];
		uint64_t u64[128];
	};
	uint32_t piece;
};

union output {
	uint32_t words[64];
};

static void choose_piece(struct input *in, uint32_t i, uint32_t n)
{
	(void)i;
	in->piece = n == 16 ? 8 : n / 16;
}

static const struct workload bytes = { NULL, { { "16 bytes", 16 }, { "1,024 bytes", 1024 } } };
static const struct workload odd_bytes = {
	NULL, { { "13 bytes, unaligned", 13 }, { "1,023 bytes, unaligned", 1023 } }
};
static const struct workload pieces = {
	choose_piece, { { "16 bytes in 2 pieces", 16 }, { "1,024 bytes in 16 pieces", 1024 } }
};
static const struct workload looped = { NULL, { { "4 in a loop", 4 }, { "64 in a loop", 64 } } };
static const struct workload two = { NULL, { { "2 fields", 2 } } };
static const struct workload four = { NULL, { { "4 fields", 4 } } };

ROW(CALL(hash), HOT | HASH, bytes, fold(K(hash)(in->u8, n, &row_seed)), XXH_NAME,
    fold(XXH()(in->u8, n, row_peer_seed)));
ROW(CALL(hash), HOT | HASH, odd_bytes, fold(K(hash)(in->u8 + 1, n, &row_seed)), XXH_NAME,
    fold(XXH()(in->u8 + 1, n, row_peer_seed)));

#define ARRAY_ROW(type)                                                                         \
	ROW(CALL(hash_##type##_array), HOT | HASH, bytes,                                       \
	    fold(K(hash_##type##_array)(in->type, n / sizeof(*in->type), &row_seed)), XXH_NAME, \
	    fold(XXH()(in->type, n, row_peer_seed)))
ARRAY_ROW(u16);
ARRAY_ROW(u32);
ARRAY_ROW(u64);

ROW(CALL(combine), HOT | HASH, two, fold(K(combine)((WORD)in->u64[0], (WORD)in->u64[1])),
    WORDS_NAME, fold(WORDS(0, AS_WORDS(in->u64[0]), AS_WORDS(in->u64[1]))));

/* The hash of the sequence h, after the given statements. */
#define SEQUENCE_OF(...)                 \
	({                               \
		struct SEQUENCE h;       \
		K(begin)(&h, &row_seed); \
		__VA_ARGS__;             \
		fold(K(end)(&h));        \
	})

ALWAYS void append_four(struct SEQUENCE *h, const uint32_t *values)
{
	K(u32)(h, values[0]);
	K(u32)(h, values[1]);
	K(u32)(h, values[2]);
	K(u32)(h, values[3]);
}

ROW(CALL(begin) " " CALL(u32) " " CALL(end), HOT | HASH, four,
    SEQUENCE_OF(append_four(&h, in->u32)), WORDS_NAME,
    fold(WORDS(row_peer_seed, in->u32[0], in->u32[1], in->u32[2], in->u32[3])));

ALWAYS void append_each(struct SEQUENCE *h, const uint32_t *values, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		K(u32)(h, values[2 * i]);
}

/* The values do not lie side by side, so the peer gathers them first. */
ALWAYS WORD gather_and_hash(uint32_t *buffer, const uint32_t *values, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		buffer[i] = values[2 * i];
	return XXH()(buffer, 4 * count, row_peer_seed);
}

ROW(CALL(u32), HOT | HASH, looped, SEQUENCE_OF(append_each(&h, in->u32, n)), XXH_NAME,
    fold(gather_and_hash(out->words, in->u32, n)));

ROW(CALL(u8) " " CALL(u16) " " CALL(s16) " " CALL(u64), HOT | HASH, four,
    SEQUENCE_OF(K(u8)(&h, in->u8[0]), K(u16)(&h, in->u16[1]), K(s16)(&h, (int16_t)in->u16[3]),
		K(u64)(&h, in->u64[1])),
    WORDS_NAME,
    fold(WORDS(row_peer_seed, in->u8[0] | (uint32_t)in->u16[1] << 8, in->u16[3],
	       HALVES(in->u64[1]))));

/* One zero and one NaN, as keymix has. */
ALWAYS uint32_t plain_f32(uint32_t bits)
{
	return bits << 1 > 0xff000000 ? 0x7fc00000 : bits << 1 ? bits : 0;
}

ALWAYS uint64_t plain_f64(uint64_t bits)
{
	return bits << 1 > 0xffe0000000000000 ? 0x7ff8000000000000 : bits << 1 ? bits : 0;
}

ROW(CALL(f32) " " CALL(f64), HOT | HASH, two,
    SEQUENCE_OF(K(f32)(&h, in->u32[0]), K(f64)(&h, in->u64[1])), WORDS_NAME,
    fold(WORDS(row_peer_seed, plain_f32(in->u32[0]), HALVES(plain_f64(in->u64[1])))));

/* An integer and then bytes. The peer's hash of the first seeds that of the second. */
#define THEN_BYTES fold(XXH()(in->u8, n, WORDS(row_peer_seed, in->u32[255])))

ROW(CALL(bytes), HOT | HASH, bytes, SEQUENCE_OF(K(u32)(&h, in->u32[255]), K(bytes)(&h, in->u8, n)),
    XXH_NAME, THEN_BYTES);
ROW(CALL(u32_array), HOT | HASH, bytes,
    SEQUENCE_OF(K(u32)(&h, in->u32[255]), K(u32_array)(&h, in->u32, n / 4)), XXH_NAME, THEN_BYTES);

ALWAYS void nest_two(struct SEQUENCE *h, const uint32_t *values)
{
	struct SEQUENCE child;

	K(begin)(&child, &row_seed);
	K(u32)(&child, values[0]);
	K(u32)(&child, values[1]);
	K(nest)(h, &child);
}

ALWAYS WORD peer_two(const uint32_t *values)
{
	return WORDS(row_peer_seed, values[0], values[1]);
}

/* The peer's sequence of an integer and an inner hash. */
ALWAYS uint32_t peer_nest(uint32_t value, WORD inner)
{
	return fold(WORDS(row_peer_seed, value, AS_WORDS(inner)));
}

ROW(CALL(nest), HOT | HASH, two, SEQUENCE_OF(K(u32)(&h, in->u32[2]), nest_two(&h, in->u32)),
    WORDS_NAME, peer_nest(in->u32[2], peer_two(in->u32)));

/* The given expression, once the stream has taken the input in pieces. */
#define WITH_STREAM(...)                                                \
	({                                                              \
		struct K(stream) stream;                                \
		K(stream_begin)(&stream, &row_seed);                    \
		for (uint32_t at = 0; at < n; at += in->piece)          \
			K(stream_add)(&stream, in->u8 + at, in->piece); \
		__VA_ARGS__;                                            \
	})

ALWAYS WORD peer_stream(const struct input *in, uint32_t n)
{
	STATE_OF(BITS) state;

	XXH(_reset)(&state, row_peer_seed);
	for (uint32_t at = 0; at < n; at += in->piece)
		XXH(_update)(&state, in->u8 + at, in->piece);
	return XXH(_digest)(&state);
}

ROW(CALL(stream_begin) " " CALL(stream_add) " " CALL(stream_end), HOT | HASH, pieces,
    WITH_STREAM(fold(K(stream_end)(&stream))), XXH_NAME, fold(peer_stream(in, n)));
ROW(CALL(nest_stream), HOT | HASH, pieces,
    WITH_STREAM(SEQUENCE_OF(K(u32)(&h, in->u32[255]), K(nest_stream)(&h, &stream))), XXH_NAME,
    peer_nest(in->u32[255], peer_stream(in, n)));
