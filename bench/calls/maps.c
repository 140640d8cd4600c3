// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of map.h, on full maps of 4-byte keys and values. */
#define SUBJECT "Maps"
#include "chains.h"
#include "keys.h"

KEYMIX_MAP(routes, op, uint32_t);

#define BATCH 16

struct input {
	/* The first is in the map for every second input. The rest alternate too. */
	struct op keys[BATCH];
	struct op present;
	uint32_t value;
};

union output {
	struct {
		uint32_t values[BATCH];
		bool found[BATCH];
	};
};

static struct routes map, other_map;
static KEYMIX_MAP_STORAGE(routes, MOST_ENTRIES) storage, other_storage;
static struct chains chains, other_chains;

/* The keys with an even number below twice the capacity are in the map. */
static void fill(struct input *in, uint32_t i, uint32_t n)
{
	if (!i) {
		MUST(routes_init(&map, &storage, routes_bytes(n), row_peer_seed));
		MUST(chains_init(&chains, n));
		for (uint32_t number = 0; number < 2 * n; number += 2) {
			make_key(&in->present, number);
			MUST(routes_insert(&map, &in->present, &number));
			MUST(chains_insert(&chains, word(&in->present), number));
		}
	}
	in->value = in->value % n * 2;
	make_key(&in->present, in->value);
	for (uint32_t j = 0; j < BATCH; j++)
		make_key(&in->keys[j], (in->value + 5 * j + i) % (2 * n));
}

static const struct workload full = { fill, { { "16 entries", 16 }, { "256 entries", 256 } } };
static const struct workload half_hits = {
	fill, { { "16 entries, half hits", 16 }, { "256 entries, half hits", 256 } }
};

#define PEER "chained table"

ROW("routes_find", HOT, half_hits, FOUND(routes_find(&map, in->keys, &value)), PEER,
    FOUND(chains_find(&chains, word(in->keys), &value)));

ALWAYS uint32_t find_many(const struct op *keys, uint32_t count, union output *out)
{
	uint32_t hits = 0;

	for (uint32_t i = 0; i < count; i++) {
		out->found[i] = chains_find(&chains, word(&keys[i]), &out->values[i]);
		hits += out->found[i];
	}
	return hits;
}

static const struct workload batches = {
	fill, { { "16 keys in 16 entries", 16 }, { "16 keys in 256 entries", 256 } }
};

ROW("routes_find_many", HOT, batches,
    routes_find_many(&map, in->keys, BATCH, out->values, out->found), PEER,
    find_many(in->keys, BATCH, out));

static const struct keymix_override overrides[] = { KEYMIX_OVERRIDE(op, dtype, 0) };
static const uint8_t steps[] = { 0, 1 };
static const struct keymix_fallback order = { overrides, steps, COUNT_OF(steps) };

ALWAYS int32_t find_first(uint32_t key, uint32_t *value)
{
	if (chains_find(&chains, key, value))
		return 0;
	return chains_find(&chains, key & ~63U, value) ? 1 : -KEYMIX_ENOENT;
}

ROW("routes_find_first", HOT, half_hits, routes_find_first(&map, in->keys, &order, out->values),
    PEER, find_first(word(in->keys), out->values));
ROW("routes_remove routes_insert", HOT, full,
    THEN(routes_remove(&map, &in->present), routes_insert(&map, &in->present, &in->value)), PEER,
    THEN(chains_take(&chains, word(&in->present), NULL),
	 chains_insert(&chains, word(&in->present), in->value)));
ROW("routes_take routes_insert", HOT, full,
    THEN(routes_take(&map, &in->present, out->values),
	 routes_insert(&map, &in->present, out->values)),
    PEER,
    THEN(chains_take(&chains, word(&in->present), out->values),
	 chains_insert(&chains, word(&in->present), out->values[0])));

ALWAYS uint32_t *chains_at(uint32_t key)
{
	struct link *link = *chains_seek(&chains, key);

	return link ? &link->value : NULL;
}

ALWAYS uint32_t value_at(const uint32_t *value)
{
	return value ? *value : 0;
}

ROW("routes_at", HOT, half_hits, value_at(routes_at(&map, in->keys)), PEER,
    value_at(chains_at(word(in->keys))));

ALWAYS uint32_t read_or_insert(const struct op *key, const uint32_t *initial)
{
	uint32_t *value;
	int32_t err = routes_at_or_insert(&map, key, initial, &value);

	return THEN(err, *value);
}

ALWAYS uint32_t read_or_append(uint32_t key, uint32_t initial)
{
	struct link **at = chains_seek(&chains, key);

	return THEN(*at ? 0 : chains_append(&chains, at, key, initial), (*at)->value);
}

ROW("routes_at_or_insert", HOT, full, read_or_insert(&in->present, &in->value), PEER,
    read_or_append(word(&in->present), in->value));
ROW("routes_set", HOT, full, routes_set(&map, &in->present, &in->value), PEER,
    chains_set(&chains, word(&in->present), in->value));
ROW("routes_count routes_capacity", HOT, full, routes_count(&map) + routes_capacity(&map), PEER,
    chains.count + chains.capacity);

ALWAYS uint32_t walk_map(const struct routes *map)
{
	uint32_t cursor = 0, sum = 0, value;
	struct op key;

	while (routes_next(map, &cursor, &key, &value))
		sum += word(&key) ^ value;
	return sum;
}

ALWAYS uint32_t walk_chains(const struct chains *t)
{
	uint32_t sum = 0;

	CHAINS_FOR_EACH(t, link, sum += link->key ^ link->value);
	return sum;
}

ROW("routes_next", COLD, full, walk_map(&map), PEER, walk_chains(&chains));

#define INIT_OTHER routes_init(&other_map, &other_storage, routes_bytes(n), row_peer_seed)

ROW("routes_init routes_bytes", COLD, full, THEN(INIT_OTHER, routes_capacity(&other_map)), PEER,
    THEN(chains_init(&other_chains, n), other_chains.capacity));

ALWAYS int32_t copy_chains(struct chains *to, const struct chains *from)
{
	if (to->count)
		return -KEYMIX_EEXIST;
	if (to->capacity < from->count)
		return -KEYMIX_ENOSPC;
	CHAINS_FOR_EACH(from, link, chains_insert(to, link->key, link->value));
	return 0;
}

static void fill_and_make_other(struct input *in, uint32_t i, uint32_t n)
{
	fill(in, i, n);
	MUST(INIT_OTHER);
	MUST(chains_init(&other_chains, n));
}

static const struct workload two_maps = { fill_and_make_other,
					  { { "16 entries", 16 }, { "256 entries", 256 } } };

ROW("routes_clear routes_copy", COLD, two_maps,
    THEN(routes_clear(&other_map) ?: routes_copy(&other_map, &map), routes_count(&other_map)), PEER,
    (chains_clear(&other_chains), THEN(copy_chains(&other_chains, &chains), other_chains.count)));
