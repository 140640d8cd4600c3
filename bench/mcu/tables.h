/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What count.py calls on tables with the key of BYTES bytes. Key number i has the value i. */
#include "peers.h"

/* uthash, with a seeded hash and a comparison that both take whole words. */
static uint32_t heap[4096], heap_used, uthash_seed;
#define uthash_malloc(size) ((void *)&heap[(heap_used += (size) / 4) - (size) / 4])
#define uthash_free(...)
#define uthash_bzero(...)
#define uthash_fatal(...) __builtin_trap()
#define HASH_FUNCTION(key, length, hash) ((hash) = jhash2(ALIGNED(key), (length) / 4, uthash_seed))
#define HASH_KEYCMP(a, b, length) (keymix_key_difference(a, b, 8 * (length)) != 0)
#include <uthash.h>

#define KEYS 64
#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#define SIZED(name) KEYMIX_PASTE(name, _, BYTES)
#define KEY_CALL(name) KEYMIX_PASTE(KEY, _, name)
#define FIND(name) COUNTED bool SIZED(find_##name)(const struct KEY *key, uint32_t *value)
/* One more macro, to expand KEY. */
#define LIVE_MAP(key) KEYMIX_MAP(live, key, uint32_t)

LIVE_MAP(KEY);
static KEYMIX_MAP_STORAGE(live, KEYS) storage;

struct node {
	struct KEY key;
	uint32_t value;
	UT_hash_handle hh;
};

static struct live map;
static struct node nodes[KEYS], *head;
static struct {
	struct KEY keys[KEYS];
	uint32_t values[KEYS];
	uint32_t count;
} sorted;

int32_t SIZED(pack)(struct KEY *key, uint32_t i)
{
	return KEY_CALL(pack)(key, SIZED(FIELDS)(i));
}

int32_t SIZED(empty)(uint32_t capacity, uint32_t seed)
{
	return live_init(&map, &storage, live_bytes(capacity), seed);
}

/* Put the first @count even keys in each table. Memory starts as zeros. */
int32_t SIZED(fill)(uint32_t count, uint32_t seed)
{
	int32_t err = SIZED(empty)(count, seed);

	uthash_seed = seed;
	for (uint32_t i = 0; i < count; i++) {
		struct node *node = &nodes[i];

		node->value = 2 * i;
		err |= SIZED(pack)(&node->key, node->value);
		err |= live_insert(&map, &node->key, &node->value);
		HASH_ADD(hh, head, key, BYTES, node);
	}
	for (uint32_t i = 0; i < count; i++) {
		struct node *node = &nodes[i];
		uint32_t rank = 0;

		for (uint32_t j = 0; j < count; j++)
			rank += KEY_CALL(compare)(&nodes[j].key, &node->key) < 0;
		sorted.keys[rank] = node->key;
		sorted.values[rank] = node->value;
	}
	sorted.count = count;
	return err;
}

int32_t SIZED(insert)(const struct KEY *key, const uint32_t *value)
{
	return live_insert(&map, key, value);
}

int32_t SIZED(remove)(const struct KEY *key)
{
	return live_remove(&map, key);
}

FIND(map)
{
	return live_find(&map, key, value);
}

FIND(frozen)
{
	return frozen_find(&frozen, key, value);
}

FIND(uthash)
{
	struct node *node;

	HASH_FIND(hh, head, key, BYTES, node);
	if (node)
		*value = node->value;
	return node;
}

/* One word after another from the top, which is the keys' order and mostly ends at the first. */
static inline bool at_most(const struct KEY *a, const struct KEY *b)
{
	uint32_t i = ARRAY_LENGTH(a->packed) - 1;

	while (i && a->packed[i] == b->packed[i])
		i--;
	return a->packed[i] <= b->packed[i];
}

static inline bool deliver(const struct KEY *at, const struct KEY *key, uint32_t *value)
{
	for (uint32_t i = 0; i < ARRAY_LENGTH(key->packed); i++)
		if (at->packed[i] != key->packed[i])
			return false;
	*value = sorted.values[at - sorted.keys];
	return true;
}

/* A table that can change has a count that is known only at run time. */
FIND(binary_search)
{
	const struct KEY *at = sorted.keys;

	for (uint32_t left = sorted.count; left > 1; left -= left / 2)
		if (at_most(&at[left / 2], key))
			at += left / 2;
	return deliver(at, key, value);
}

/* A const one does not, so its search needs no loop. */
FIND(unrolled_binary_search)
{
	const struct KEY *at = sorted.keys;

#pragma GCC unroll 6
	for (uint32_t shift = 1; shift <= 6; shift++)
		if (at_most(&at[KEYS >> shift], key))
			at += KEYS >> shift;
	return deliver(at, key, value);
}

FIND(linear_scan)
{
	const struct KEY *at = sorted.keys, *end = at + sorted.count;

	for (; at != end; at++)
		if (deliver(at, key, value))
			return true;
	return false;
}
