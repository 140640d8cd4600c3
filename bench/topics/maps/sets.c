// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Sets and caches, which are full.
 * Runs on: kernel, cortex-m4
 */
#include "keys.h"
#include "peers/chains.h"

KEYMIX_SET(seen, op);
KEYMIX_CACHE(peers, op, uint32_t);

struct input {
	/* The first is there for half of the inputs, and the second for all. */
	struct op wanted, present;
	uint32_t value;
};

union output {
	uint32_t unused;
};

static struct seen set;
static KEYMIX_MAP_STORAGE(seen, MOST_ENTRIES) set_storage;
static struct peers cache;
static KEYMIX_CACHE_STORAGE(peers, MOST_ENTRIES) cache_storage;

/* The peer of both. As a cache it evicts by the clock algorithm. */
static struct chains chains;
static bool was_found[MOST_ENTRIES];
static uint32_t hand;

/* The number of the next key that a side has never seen. */
static uint32_t new_key[2];

static void fill(struct input *in, uint32_t i, uint32_t n)
{
	if (!i) {
		MUST(seen_init(&set, &set_storage, seen_bytes(n), row_peer_seed));
		MUST(peers_init(&cache, &cache_storage, peers_bytes(n), row_peer_seed));
		chains_init(&chains, n);
		hand = 0;
		new_key[0] = 1 << 22;
		new_key[1] = 1 << 22;
	}
	for (uint32_t number = 0; !i && number < 2 * n; number += 2) {
		make_op(&in->present, number);
		MUST(seen_add(&set, &in->present));
		MUST(peers_put(&cache, &in->present, &number, NULL, NULL));
		MUST(chains_insert(&chains, &in->present, number));
	}
	make_op(&in->present, in->value % n * 2);
	make_op(&in->wanted, in->value % n * 2 + (in->value >> 31));
}

static const struct workload full = { fill, { { "16 keys", 16 }, { "256 keys", 256 } } };
static const struct workload half_hits = {
	fill, { { "16 keys, half hits", 16 }, { "256 keys, half hits", 256 } }
};

ROW("a set's `_has`", MANY, half_hits, seen_has(&set, &in->wanted), PEER,
    chains_find(&chains, &in->wanted, NULL));
ROW("a set's `_remove`, `_add`", MANY, full,
    THEN(seen_remove(&set, &in->present), seen_add(&set, &in->present)), PEER,
    THEN(chains_take(&chains, &in->present, NULL), chains_insert(&chains, &in->present, 0)));

ALWAYS bool find_and_mark(const struct op *key, uint32_t *value)
{
	struct link *link = *chains_seek(&chains, key);

	if (!link)
		return false;
	was_found[link - chains.links] = true;
	*value = link->value;
	return true;
}

ROW("a cache's `_find`", MANY, half_hits, FOUND(peers_find(&cache, &in->wanted, &value)), PEER,
    FOUND(find_and_mark(&in->wanted, &value)));

ALWAYS int32_t put_in_chains(uint32_t key, uint32_t value)
{
	struct link *victim;
	bool spared;

	if (!chains_set(&chains, &key, value))
		return 0;
	do {
		victim = &chains.links[hand];
		spared = was_found[hand];
		was_found[hand] = false;
		hand = (hand + 1) & (chains.capacity - 1);
	} while (spared);
	chains_take(&chains, victim->key, NULL);
	return chains_insert(&chains, &key, value) ?: 1;
}

ALWAYS int32_t put_new_key(uint32_t *value)
{
	struct op key;

	MUST(op_from_value(&key, new_key[0]++ & 0x7fffff));
	return peers_put(&cache, &key, value, NULL, NULL);
}

static const struct workload evicting = {
	fill, { { "16 keys, evicting", 16 }, { "256 keys, evicting", 256 } }
};

ROW("a cache's `_put`", MANY, evicting, put_new_key(&in->value), PEER,
    put_in_chains(new_key[1]++ & 0x7fffff, in->value));
