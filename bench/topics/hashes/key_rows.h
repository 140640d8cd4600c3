/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Pack a key from its fields, and hash it. The peer packs by hand, with no checks. The file
 * defines KEY_PEER as its name, and PEER_OP(), PEER_FLOW() and PEER_FLOW6() as its hashes.
 */
#include "keys.h"

KEYMIX_KEY(flow6, (uint64_t, source_net, 64), (uint64_t, source, 64), (uint64_t, target_net, 64),
	   (uint64_t, target, 64), (uint16_t, from, 16), (uint16_t, to, 16),
	   (uint8_t, protocol, 8));

struct input {
	uint64_t wide[4];
	uint32_t source, target;
	uint16_t from, to;
	int16_t index;
	uint8_t protocol, kind, dtype;
};

union output {
	uint32_t unused;
};

static void make_fields(struct input *in, uint32_t i, uint32_t n)
{
	(void)n;
	in->kind = i;
	in->index %= 2048;
	in->dtype %= 64;
}

static const struct workload of_op = { make_fields, { { "3 fields in 23 bits", 0 } } };
static const struct workload of_flow = { make_fields, { { "5 fields in 13 bytes", 0 } } };
static const struct workload of_flow6 = { make_fields, { { "7 fields in 37 bytes", 0 } } };

#define OP_WORD ((uint32_t)in->kind << 18 | (in->index & 0xfff) << 6 | in->dtype)
#define PORTS ((uint32_t)in->from << 16 | in->to)

#define PACK_AND_HASH(name, ...)                                                            \
	({                                                                                  \
		struct name key;                                                            \
		name##_pack(&key, __VA_ARGS__) ? 0 : fold(key_hash(name)(&key, &row_seed)); \
	})

#define KEY_ROWS(work, flags)                                                                      \
	ROW(work, flags, of_op, PACK_AND_HASH(op, in->kind, in->index, in->dtype), KEY_PEER,       \
	    PEER_OP());                                                                            \
	ROW(work, flags, of_flow,                                                                  \
	    PACK_AND_HASH(flow, in->source, in->target, in->from, in->to, in->protocol), KEY_PEER, \
	    PEER_FLOW());                                                                          \
	ROW(work, flags, of_flow6,                                                                 \
	    PACK_AND_HASH(flow6, in->wide[0], in->wide[1], in->wide[2], in->wide[3], in->from,     \
			  in->to, in->protocol),                                                   \
	    KEY_PEER, PEER_FLOW6())

KEY_ROWS("pack and hash a key", HASH);
#ifndef ON_CORE
KEY_ROWS("pack and hash a key, latency", HASH | LATENCY);
#endif
