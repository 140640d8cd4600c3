/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The lookups for the key of BYTES bytes. Key number i has the value i. */

#define SIZED(name, suffix) KEYMIX_PASTE(name, BYTES, suffix)
#define KEY SIZED(key, )
#define DECLARE_MAP(name, key) KEYMIX_MAP(name, key, uint32_t)
#define DECLARE_STORAGE(name) static KEYMIX_MAP_STORAGE(name, KEYS)
#define FIND(name) COUNTED bool SIZED(find, _##name)(const struct KEY *key, uint32_t *value)

DECLARE_MAP(SIZED(live, ), KEY);
DECLARE_STORAGE(SIZED(live, )) SIZED(storage, );

struct SIZED(node, ) {
	struct KEY key;
	uint32_t value;
	UT_hash_handle hh;
};

static struct SIZED(live, ) SIZED(map, );
static struct SIZED(node, ) SIZED(nodes, )[KEYS], *SIZED(head, );
static struct {
	struct KEY keys[KEYS];
	uint32_t values[KEYS];
	uint32_t count;
} SIZED(sorted, );

int32_t SIZED(pack, )(struct KEY *key, uint32_t i)
{
	return SIZED(key, _pack)(key, SIZED(FIELDS, )(i));
}

/* Put the first @count even keys in each table. Memory starts as zeros. */
int32_t SIZED(fill, )(uint32_t count, uint32_t seed)
{
	int32_t err = SIZED(live, _init)(&SIZED(map, ), &SIZED(storage, ),
					 SIZED(live, _bytes)(count), seed);

	uthash_seed = seed;
	for (uint32_t i = 0; i < count; i++) {
		struct SIZED(node, ) *node = &SIZED(nodes, )[i];

		node->value = 2 * i;
		err |= SIZED(pack, )(&node->key, node->value);
		err |= SIZED(live, _insert)(&SIZED(map, ), &node->key, &node->value);
		HASH_ADD(hh, SIZED(head, ), key, BYTES, node);
	}
	for (uint32_t i = 0; i < count; i++) {
		struct SIZED(node, ) *node = &SIZED(nodes, )[i];
		uint32_t rank = 0;

		for (uint32_t j = 0; j < count; j++)
			rank += SIZED(key, _compare)(&SIZED(nodes, )[j].key, &node->key) < 0;
		SIZED(sorted, ).keys[rank] = node->key;
		SIZED(sorted, ).values[rank] = node->value;
	}
	SIZED(sorted, ).count = count;
	return err;
}

FIND(map)
{
	return SIZED(live, _find)(&SIZED(map, ), key, value);
}

FIND(frozen)
{
	return SIZED(frozen, _find)(&SIZED(frozen, ), key, value);
}

FIND(uthash)
{
	struct SIZED(node, ) * node;

	HASH_FIND(hh, SIZED(head, ), key, BYTES, node);
	if (node)
		*value = node->value;
	return node;
}

/* One word after another from the top, which is the keys' order and mostly ends at the first. */
static inline bool SIZED(at_most, )(const struct KEY *a, const struct KEY *b)
{
	uint32_t i = ARRAY_LENGTH(a->packed) - 1;

	while (i && a->packed[i] == b->packed[i])
		i--;
	return a->packed[i] <= b->packed[i];
}

static inline bool SIZED(deliver, )(const struct KEY *at, const struct KEY *key, uint32_t *value)
{
	for (uint32_t i = 0; i < ARRAY_LENGTH(key->packed); i++)
		if (at->packed[i] != key->packed[i])
			return false;
	*value = SIZED(sorted, ).values[at - SIZED(sorted, ).keys];
	return true;
}

/* A table that can change has a count that is known only at run time. */
FIND(binary_search)
{
	const struct KEY *at = SIZED(sorted, ).keys;

	for (uint32_t left = SIZED(sorted, ).count; left > 1; left -= left / 2)
		if (SIZED(at_most, )(&at[left / 2], key))
			at += left / 2;
	return SIZED(deliver, )(at, key, value);
}

/* A const one does not, so its search needs no loop. */
FIND(unrolled_binary_search)
{
	const struct KEY *at = SIZED(sorted, ).keys;

#pragma GCC unroll 6
	for (uint32_t shift = 1; shift <= 6; shift++)
		if (SIZED(at_most, )(&at[KEYS >> shift], key))
			at += KEYS >> shift;
	return SIZED(deliver, )(at, key, value);
}

FIND(linear_scan)
{
	const struct KEY *at = SIZED(sorted, ).keys, *end = at + SIZED(sorted, ).count;

	for (; at != end; at++)
		if (SIZED(deliver, )(at, key, value))
			return true;
	return false;
}
