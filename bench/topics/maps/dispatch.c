// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Dispatch. The peer packs the same five fields into 32 bits, which these fit.
 * Runs on: kernel, cortex-m4
 */
#include "peers/chains.h"

#define OPERATIONS 64

KEYMIX_MAP(handlers, keymix_op, uint32_t);
KEYMIX_DISPATCH(handlers);

struct input {
	struct keymix_op key;
	uint32_t word, random;
};

union output {
	uint32_t handler;
};

static struct handlers map;
static KEYMIX_MAP_STORAGE(handlers, OPERATIONS) storage;
static struct chains chains;

static void make_key(struct input *key, uint32_t op, uint32_t kind, uint32_t layout,
		     uint32_t library)
{
	MUST(keymix_op_pack(&key->key, op, kind, 5, layout, library));
	key->word = op << 20 | kind << 12 | 5 << 8 | layout << 4 | library;
}

/* Each operation has one handler, at the given step. */
static void add_handler(struct input *in, uint32_t i, uint32_t step)
{
	if (!i) {
		MUST(handlers_init(&map, &storage, sizeof(storage), row_peer_seed));
		chains_init(&chains, OPERATIONS);
	}
	if (i < OPERATIONS) {
		make_key(in, i, step < 4 ? KEYMIX_GPU : KEYMIX_CPU, !(step & 1), step < 2);
		MUST(handlers_insert(&map, &in->key, &i));
		MUST(chains_insert(&chains, &in->word, i));
	}
	make_key(in, in->random % OPERATIONS, KEYMIX_GPU, 1, 1);
}

static const struct workload steps = { add_handler, { { "first step", 0 }, { "sixth step", 5 } } };

ALWAYS int32_t dispatch(uint32_t key, uint32_t *handler)
{
	uint32_t plain = key & ~0xfU, cpu = (plain & ~0xff000U) | KEYMIX_CPU << 12;
	const uint32_t steps[] = { key, key & ~0xf0U, plain, plain & ~0xf0U, cpu, cpu & ~0xf0U };

#pragma GCC unroll 6
	for (uint32_t i = 0; i < COUNT_OF(steps); i++)
		if (chains_find(&chains, &steps[i], handler))
			return i;
	return -KEYMIX_ENOENT;
}

ROW("`_dispatch`", MANY, steps, handlers_dispatch(&map, &in->key, true, &out->handler), PEER,
    dispatch(in->word, &out->handler));
