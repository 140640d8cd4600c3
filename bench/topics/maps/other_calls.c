// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The rest of a map's calls, on full maps of 4-byte keys and values.
 * Runs on: kernel, cortex-m4
 */
#include "keys.h"
#include "peers/chains.h"

KEYMIX_MAP(routes, op, uint32_t);

#define BATCH 16

struct input {
	/* Half of these are in the map. */
	struct op keys[BATCH];
	struct op present;
	uint32_t value, random;
};

union output {
	struct {
		uint32_t values[BATCH];
		bool found[BATCH];
	};
};

static struct routes map;
static KEYMIX_MAP_STORAGE(routes, MOST_ENTRIES) storage;
static struct chains chains;

/* The keys with an even number below twice the capacity are in the map. */
static void fill(struct input *in, uint32_t i, uint32_t n)
{
	if (!i) {
		MUST(routes_init(&map, &storage, routes_bytes(n), row_peer_seed));
		chains_init(&chains, n);
		for (uint32_t number = 0; number < 2 * n; number += 2) {
			make_op(&in->present, number);
			MUST(routes_insert(&map, &in->present, &number));
			MUST(chains_insert(&chains, &in->present, number));
		}
	}
	in->value = in->value % n * 2;
	make_op(&in->present, in->value);
	for (uint32_t j = 0; j < BATCH; j++)
		make_op(&in->keys[j], (in->value + 10 * j + (in->random >> j & 1)) % (2 * n));
}

static const struct workload full = { fill, { { "16 keys", 16 }, { "256 keys", 256 } } };
static const struct workload half_hits = {
	fill, { { "16 keys, half hits", 16 }, { "256 keys, half hits", 256 } }
};

ALWAYS uint32_t find_many(const struct op *keys, uint32_t count, union output *out)
{
	uint32_t hits = 0;

	for (uint32_t i = 0; i < count; i++) {
		out->found[i] = chains_find(&chains, &keys[i], &out->values[i]);
		hits += out->found[i];
	}
	return hits;
}

static const struct workload batches = {
	fill, { { "16 finds in 16 keys", 16 }, { "16 finds in 256 keys", 256 } }
};

ROW("`_find_many`", MANY, batches, routes_find_many(&map, in->keys, BATCH, out->values, out->found),
    PEER, find_many(in->keys, BATCH, out));

static const struct keymix_override overrides[] = { KEYMIX_OVERRIDE(op, dtype, 0) };
static const uint8_t steps[] = { 0, 1 };
static const struct keymix_fallback order = { overrides, steps, COUNT_OF(steps) };

ALWAYS int32_t find_first(uint32_t key, uint32_t *value)
{
	if (chains_find(&chains, &key, value))
		return 0;
	return chains_find(&chains, &(uint32_t){ key & ~63U }, value) ? 1 : -KEYMIX_ENOENT;
}

ROW("`_find_first`", MANY, half_hits, routes_find_first(&map, in->keys, &order, out->values), PEER,
    find_first(op_value(in->keys), out->values));
ROW("`_take`, `_insert`", MANY, full,
    THEN(routes_take(&map, &in->present, out->values),
	 routes_insert(&map, &in->present, out->values)),
    PEER,
    THEN(chains_take(&chains, &in->present, out->values),
	 chains_insert(&chains, &in->present, out->values[0])));

ALWAYS uint32_t *chains_at(const struct op *key)
{
	struct link *link = *chains_seek(&chains, key);

	return link ? &link->value : NULL;
}

ALWAYS uint32_t value_at(const uint32_t *value)
{
	return value ? *value : 0;
}

ROW("`_at`", MANY, half_hits, value_at(routes_at(&map, in->keys)), PEER,
    value_at(chains_at(in->keys)));

ALWAYS uint32_t read_or_insert(const struct op *key, const uint32_t *initial)
{
	uint32_t *value;
	int32_t err = routes_at_or_insert(&map, key, initial, &value);

	return THEN(err, *value);
}

ALWAYS uint32_t read_or_append(const struct op *key, uint32_t initial)
{
	struct link **at = chains_seek(&chains, key);

	return THEN(*at ? 0 : chains_append(&chains, at, key, initial), (*at)->value);
}

ROW("`_at_or_insert`", MANY, full, read_or_insert(&in->present, &in->value), PEER,
    read_or_append(&in->present, in->value));
ROW("`_set`", MANY, full, routes_set(&map, &in->present, &in->value), PEER,
    chains_set(&chains, &in->present, in->value));

ALWAYS uint32_t walk_map(const struct routes *map)
{
	uint32_t cursor = 0, sum = 0, value;
	struct op key;

	while (routes_next(map, &cursor, &key, &value))
		sum += op_value(&key) ^ value;
	return sum;
}

ALWAYS uint32_t walk_chains(const struct chains *t)
{
	uint32_t sum = 0;

	CHAINS_FOR_EACH(t, link, sum += link->key[0] ^ link->value);
	return sum;
}

ROW("a walk with `_next`", 0, full, walk_map(&map), PEER, walk_chains(&chains));
