// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A pool's lookup. The peer is an array by kind and index, or a table for large indices.
 * Runs on: kernel, cortex-m4
 */
#include "peers/chains.h"

#define KINDS 8

struct input {
	struct keymix_place place;
};

union output {
	uint32_t unused;
};

static struct keymix_pool pool;
static KEYMIX_POOL_STORAGE(MOST_ENTRIES) storage;
static uint32_t grid[KINDS][MOST_ENTRIES / KINDS];
static struct chains chains;

ALWAYS uint32_t grid_find(const struct keymix_place *place)
{
	if (place->kind - 1 >= KINDS || place->index >= COUNT_OF(*grid))
		return 0;
	return grid[place->kind - 1][place->index];
}

#define AS_KEY(place) (&(uint32_t){ (place).kind << 24 | (place).index })

static struct keymix_place nth_place(uint32_t number, uint32_t stride)
{
	return (struct keymix_place){ 1 + number % KINDS, number / KINDS * stride + stride - 1 };
}

/* The context of a place is its number plus 1, and is never followed. */
static void fill(uint32_t n, uint32_t stride)
{
	MUST(keymix_pool_init(&pool, &storage, keymix_pool_bytes(n), row_peer_seed));
	chains_init(&chains, n);
	for (uint32_t number = 0; number < n; number++) {
		struct keymix_place place = nth_place(number, stride);

		MUST(keymix_pool_insert(&pool, &place, (void *)(uintptr_t)(number + 1)));
		MUST(chains_insert(&chains, AS_KEY(place), number + 1));
		grid[number % KINDS][number / KINDS] = number + 1;
	}
}

static void pick_dense(struct input *in, uint32_t i, uint32_t n)
{
	if (!i)
		fill(n, 1);
	in->place = nth_place(in->place.index % n, 1);
}

static void pick_sparse(struct input *in, uint32_t i, uint32_t n)
{
	if (!i)
		fill(n, 1000);
	in->place = nth_place(in->place.index % n, 1000);
}

static const struct workload dense = { pick_dense, { { "16 places", 16 }, { "256 places", 256 } } };
static const struct workload sparse = {
	pick_sparse, { { "16 places, large indices", 16 }, { "256 places, large indices", 256 } }
};

ROW("`keymix_pool_find`", MANY, dense, (uintptr_t)keymix_pool_find(&pool, &in->place), "array",
    grid_find(&in->place));
ROW("`keymix_pool_find`", MANY, sparse, (uintptr_t)keymix_pool_find(&pool, &in->place), PEER,
    FOUND(chains_find(&chains, AS_KEY(in->place), &value)));
