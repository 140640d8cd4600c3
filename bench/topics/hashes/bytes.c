// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Hashes of bytes, at a length that is known only at run time.
 * Runs on: kernel, host, cortex-m0, cortex-m4, rv32imc
 */
#include "peers/hashes.h"

struct input {
	union {
		uint8_t bytes[1024];
		uint32_t words[256];
	};
	uint32_t piece;
};

union output {
	uint32_t unused;
};

static void choose_piece(struct input *in, uint32_t i, uint32_t n)
{
	(void)i;
	in->piece = n == 16 ? 8 : n / 16;
}

static const struct workload aligned = { NULL, { { "16 bytes", 16 }, { "1,024 bytes", 1024 } } };
static const struct workload odd = {
	NULL, { { "13 bytes, unaligned", 13 }, { "1,023 bytes, unaligned", 1023 } }
};
static const struct workload pieces = {
	choose_piece, { { "16 bytes in 2 pieces", 16 }, { "1,024 bytes in 16 pieces", 1024 } }
};

#define BYTES_ROW(work, flags, workload, at)                                                 \
	ROW("`" FAMILY_NAME "_hash`" work, flags, workload, fold(K(hash)(at, n, &row_seed)), \
	    BYTES_PEER, fold(peer_bytes(at, n, row_peer_seed)))

BYTES_ROW("", HASH, aligned, in->bytes);
BYTES_ROW("", HASH, odd, in->bytes + 1);
#ifndef ON_CORE
BYTES_ROW(", latency", HASH | LATENCY, aligned, in->bytes);
#endif
ROW("`" FAMILY_NAME "_hash_u32_array`", HASH, aligned,
    fold(K(hash_u32_array)(in->words, n / 4, &row_seed)), BYTES_PEER,
    fold(peer_bytes(in->words, n, row_peer_seed)));

ALWAYS uint32_t in_pieces(const struct input *in, uint32_t n)
{
	struct K(stream) stream;

	K(stream_begin)(&stream, &row_seed);
	for (uint32_t at = 0; at < n; at += in->piece)
		K(stream_add)(&stream, in->bytes + at, in->piece);
	return fold(K(stream_end)(&stream));
}

ALWAYS uint32_t peer_in_pieces(const struct input *in, uint32_t n)
{
	static peer_stream stream;

	peer_stream_begin(&stream, row_peer_seed);
	for (uint32_t at = 0; at < n; at += in->piece)
		peer_stream_add(&stream, in->bytes + at, in->piece);
	return fold(peer_stream_end(&stream));
}

ROW("a stream", HASH, pieces, in_pieces(in, n), STREAM_PEER, peer_in_pieces(in, n));
