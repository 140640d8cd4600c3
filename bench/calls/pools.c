// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of pool.h. The peer is an array by kind and index, or a table for large indices. */
#define SUBJECT "Pools"
#include "chains.h"

#define KINDS 8

struct input {
	struct keymix_place place;
	void *context;
};

union output {
	struct keymix_place place;
};

struct grid {
	uint32_t count, width;
	void *cells[KINDS][MOST_ENTRIES / KINDS];
};

static struct keymix_pool pool, other_pool;
static KEYMIX_POOL_STORAGE(MOST_ENTRIES) storage, other_storage;
static struct grid grid, other_grid;
static struct chains chains;

ALWAYS int32_t grid_init(struct grid *g, uint32_t capacity)
{
	if (!capacity || capacity > MOST_ENTRIES)
		return -KEYMIX_EINVAL;
	g->count = 0;
	g->width = capacity / KINDS;
	for (uint32_t kind = 0; kind < KINDS; kind++)
		for (uint32_t i = 0; i < g->width; i++)
			g->cells[kind][i] = NULL;
	return 0;
}

ALWAYS void **grid_cell(struct grid *g, const struct keymix_place *place)
{
	if (place->kind - 1 >= KINDS || place->index >= g->width)
		return NULL;
	return &g->cells[place->kind - 1][place->index];
}

ALWAYS void *grid_find(struct grid *g, const struct keymix_place *place)
{
	void **cell = grid_cell(g, place);

	return cell ? *cell : NULL;
}

ALWAYS int32_t grid_insert(struct grid *g, const struct keymix_place *place, void *context)
{
	void **cell = grid_cell(g, place);

	if (!cell || !context)
		return -KEYMIX_EINVAL;
	if (*cell)
		return -KEYMIX_EEXIST;
	*cell = context;
	g->count++;
	return 0;
}

ALWAYS int32_t grid_remove(struct grid *g, const struct keymix_place *place)
{
	void **cell = grid_cell(g, place);

	if (!cell || !*cell)
		return -KEYMIX_ENOENT;
	*cell = NULL;
	g->count--;
	return 0;
}

ALWAYS uint32_t word(const struct keymix_place *place)
{
	return place->kind << 24 | place->index;
}

/* The context of place @number is that number plus 1, and is never followed. */
static void make_place(struct input *in, uint32_t number, uint32_t stride)
{
	in->place.kind = 1 + number % KINDS;
	in->place.index = number / KINDS * stride + stride - 1;
	in->context = (void *)(uintptr_t)(number + 1);
}

static void fill(struct input *in, uint32_t i, uint32_t n, uint32_t stride)
{
	uint32_t wanted = in->place.index % n;

	if (!i) {
		MUST(keymix_pool_init(&pool, &storage, keymix_pool_bytes(n), row_peer_seed));
		MUST(grid_init(&grid, n));
		MUST(chains_init(&chains, n));
	}
	for (uint32_t number = 0; !i && number < n; number++) {
		make_place(in, number, stride);
		MUST(keymix_pool_insert(&pool, &in->place, in->context));
		MUST(stride == 1 ? grid_insert(&grid, &in->place, in->context) :
				   chains_insert(&chains, word(&in->place), number + 1));
	}
	make_place(in, wanted, stride);
}

static void fill_densely(struct input *in, uint32_t i, uint32_t n)
{
	fill(in, i, n, 1);
}

static void fill_sparsely(struct input *in, uint32_t i, uint32_t n)
{
	fill(in, i, n, 1000);
}

static const struct workload dense = { fill_densely,
				       { { "16 places", 16 }, { "256 places", 256 } } };
static const struct workload sparse = {
	fill_sparsely, { { "16 places, large indices", 16 }, { "256 places, large indices", 256 } }
};

ROW("keymix_pool_find", HOT, dense, (uintptr_t)keymix_pool_find(&pool, &in->place), "array",
    (uintptr_t)grid_find(&grid, &in->place));
ROW("keymix_pool_find", HOT, sparse, (uintptr_t)keymix_pool_find(&pool, &in->place),
    "chained table", FOUND(chains_find(&chains, word(&in->place), &value)));
ROW("keymix_pool_remove keymix_pool_insert", COLD, dense,
    THEN(keymix_pool_remove(&pool, &in->place), keymix_pool_insert(&pool, &in->place, in->context)),
    "array", THEN(grid_remove(&grid, &in->place), grid_insert(&grid, &in->place, in->context)));
ROW("keymix_pool_count keymix_pool_capacity", COLD, dense,
    keymix_pool_count(&pool) + keymix_pool_capacity(&pool), "array",
    grid.count + KINDS * grid.width);

ALWAYS uint32_t walk_pool(const struct keymix_pool *pool)
{
	uint32_t cursor = 0, sum = 0;
	struct keymix_place place;
	void *context;

	while ((context = keymix_pool_next(pool, 0, &cursor, &place)))
		sum += (uintptr_t)context ^ place.index;
	return sum;
}

ALWAYS uint32_t walk_grid(const struct grid *g)
{
	uint32_t sum = 0;

	for (uint32_t kind = 0; kind < KINDS; kind++)
		for (uint32_t i = 0; i < g->width; i++)
			if (g->cells[kind][i])
				sum += (uintptr_t)g->cells[kind][i] ^ i;
	return sum;
}

ROW("keymix_pool_next", COLD, dense, walk_pool(&pool), "array", walk_grid(&grid));

ALWAYS int32_t copy_grid(struct grid *to, const struct grid *from)
{
	if (to->count)
		return -KEYMIX_EEXIST;
	if (to->width < from->width)
		return -KEYMIX_ENOSPC;
	for (uint32_t kind = 0; kind < KINDS; kind++)
		for (uint32_t i = 0; i < from->width; i++)
			to->cells[kind][i] = from->cells[kind][i];
	to->count = from->count;
	return 0;
}

#define INIT_OTHER \
	keymix_pool_init(&other_pool, &other_storage, keymix_pool_bytes(n), row_peer_seed)

ROW("keymix_pool_init keymix_pool_bytes", COLD, dense,
    THEN(INIT_OTHER, keymix_pool_capacity(&other_pool)), "array",
    THEN(grid_init(&other_grid, n), KINDS *other_grid.width));
ROW("keymix_pool_init keymix_pool_copy", COLD, dense,
    THEN(INIT_OTHER ?: keymix_pool_copy(&other_pool, &pool), keymix_pool_count(&other_pool)),
    "array", THEN(grid_init(&other_grid, n) ?: copy_grid(&other_grid, &grid), other_grid.count));
