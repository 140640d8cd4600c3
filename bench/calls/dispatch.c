// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The row of dispatch.h. The peer packs the same five fields into 32 bits, which these fit. */
#define SUBJECT "Maps"
#include "chains.h"

KEYMIX_MAP(handlers, keymix_op, uint32_t);
KEYMIX_DISPATCH(handlers);

struct input {
	struct keymix_op key;
	uint32_t word;
};

union output {
	uint32_t handler;
};

static struct handlers map;
static KEYMIX_MAP_STORAGE(handlers, INPUTS) storage;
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
		MUST(chains_init(&chains, INPUTS));
	}
	make_key(in, i, step < 4 ? KEYMIX_GPU : KEYMIX_CPU, !(step & 1), step < 2);
	MUST(handlers_insert(&map, &in->key, &i));
	MUST(chains_insert(&chains, in->word, i));
	make_key(in, i, KEYMIX_GPU, 1, 1);
}

static const struct workload steps = { add_handler, { { "first step", 0 }, { "sixth step", 5 } } };

ALWAYS int32_t dispatch(uint32_t key, uint32_t *handler)
{
	uint32_t plain = key & ~0xfU, cpu = (plain & ~0xff000U) | KEYMIX_CPU << 12;

	return chains_find(&chains, key, handler)	     ? 0 :
	       chains_find(&chains, key & ~0xf0U, handler)   ? 1 :
	       chains_find(&chains, plain, handler)	     ? 2 :
	       chains_find(&chains, plain & ~0xf0U, handler) ? 3 :
	       chains_find(&chains, cpu, handler)	     ? 4 :
	       chains_find(&chains, cpu & ~0xf0U, handler)   ? 5 :
							       -KEYMIX_ENOENT;
}

ROW("handlers_dispatch", HOT, steps, handlers_dispatch(&map, &in->key, true, &out->handler),
    "chained table", dispatch(in->word, &out->handler));
