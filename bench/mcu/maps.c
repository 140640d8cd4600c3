// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A live map and a hand-written chained table, at each size of key, for count_maps.py. */
#include "../map_work.h"

#define CAPACITY 64
#define BUCKET_BITS 7
#define RING 512

/*
 * The peer has two buckets for each key and one multiply for each word. It allows no
 * interrupt during a call. Like the map, it takes a pointer to the table and to the key.
 */
#define TABLES(size)                                                                               \
	KEYMIX_MAP(live##size, key##size, uint32_t);                                               \
	static KEYMIX_MAP_STORAGE(live##size, CAPACITY) storage##size;                             \
	static struct live##size live##size;                                                       \
	static struct key##size ring##size[RING];                                                  \
	static struct chains##size {                                                               \
		struct node##size {                                                                \
			struct node##size *next;                                                   \
			struct key##size key;                                                      \
			uint32_t value;                                                            \
		} *buckets[1 << BUCKET_BITS], *unused, nodes[CAPACITY];                            \
		uint32_t multiplier;                                                               \
	} chains##size;                                                                            \
	ALWAYS struct node##size **seek##size(struct chains##size *t, const struct key##size *key) \
	{                                                                                          \
		const keymix_any32 *words = (const keymix_any32 *)key;                             \
		struct node##size **at;                                                            \
		uint32_t hash = 0;                                                                 \
		for (uint32_t i = 0; i < sizeof(*key) / 4; i++)                                    \
			hash = (hash + words[i]) * t->multiplier;                                  \
		at = &t->buckets[hash >> (32 - BUCKET_BITS)];                                      \
		while (*at && !same_words(&(*at)->key, key, sizeof(*key) / 4))                     \
			at = &(*at)->next;                                                         \
		return at;                                                                         \
	}                                                                                          \
	CALLED bool chains##size##_find(struct chains##size *t, const struct key##size *key,       \
					uint32_t *value)                                           \
	{                                                                                          \
		struct node##size *node = *seek##size(t, key);                                     \
		return node && (*value = node->value, true);                                       \
	}                                                                                          \
	CALLED int32_t chains##size##_insert(struct chains##size *t, const struct key##size *key,  \
					     const uint32_t *value)                                \
	{                                                                                          \
		struct node##size **at = seek##size(t, key), *node = t->unused;                    \
		if (*at || !node)                                                                  \
			return *at ? -KEYMIX_EEXIST : -KEYMIX_ENOSPC;                              \
		t->unused = node->next;                                                            \
		node->next = NULL;                                                                 \
		node->key = *key;                                                                  \
		node->value = *value;                                                              \
		*at = node;                                                                        \
		return 0;                                                                          \
	}                                                                                          \
	CALLED int32_t chains##size##_remove(struct chains##size *t, const struct key##size *key)  \
	{                                                                                          \
		struct node##size **at = seek##size(t, key), *node = *at;                          \
		if (!node)                                                                         \
			return -KEYMIX_ENOENT;                                                     \
		*at = node->next;                                                                  \
		node->next = t->unused;                                                            \
		t->unused = node;                                                                  \
		return 0;                                                                          \
	}                                                                                          \
	CALLED bool keymix##size##_find(struct live##size *map, const struct key##size *key,       \
					uint32_t *value)                                           \
	{                                                                                          \
		return live##size##_find(map, key, value);                                         \
	}                                                                                          \
	CALLED int32_t keymix##size##_insert(struct live##size *map, const struct key##size *key,  \
					     const uint32_t *value)                                \
	{                                                                                          \
		return live##size##_insert(map, key, value);                                       \
	}                                                                                          \
	CALLED int32_t keymix##size##_remove(struct live##size *map, const struct key##size *key)  \
	{                                                                                          \
		return live##size##_remove(map, key);                                              \
	}                                                                                          \
	LOOPS(keymix##size, live##size, ring##size)                                                \
	LOOPS(chains##size, chains##size, ring##size)                                              \
	int32_t fill##size(uint32_t seed)                                                          \
	{                                                                                          \
		int32_t err = live##size##_init(&live##size, &storage##size,                       \
						sizeof(storage##size), seed);                      \
		chains##size.multiplier = scramble(seed) | 1;                                      \
		for (uint32_t n = 0; n < RING; n++)                                                \
			make_key##size(&ring##size[n], seed *RING + n, false);                     \
		for (uint32_t n = 0; n < CAPACITY; n++) {                                          \
			chains##size.nodes[n].next = chains##size.unused;                          \
			chains##size.unused = &chains##size.nodes[n];                              \
			err |= keymix##size##_insert(&live##size, &ring##size[n], &n) |            \
			       chains##size##_insert(&chains##size, &ring##size[n], &n);           \
		}                                                                                  \
		return err;                                                                        \
	}

/* The callers, whose instructions count too. Each returns how many of its calls succeeded. */
#define LOOPS(name, table, ring)                                       \
	uint32_t finds_##name(uint32_t first)                          \
	{                                                              \
		uint32_t right = 0, value;                             \
		for (uint32_t n = first; n < first + CAPACITY; n++)    \
			if (name##_find(&table, &ring[n], &value))     \
				right += value == n;                   \
		return right;                                          \
	}                                                              \
	uint32_t lap_##name(void)                                      \
	{                                                              \
		uint32_t n;                                            \
		for (n = 0; n < RING; n++) {                           \
			uint32_t next = (n + CAPACITY) % RING;         \
			if (name##_remove(&table, &ring[n]) ||         \
			    name##_insert(&table, &ring[next], &next)) \
				break;                                 \
		}                                                      \
		return n;                                              \
	}

/* Firmware calls these from several places, so neither side is inlined or specialized. */
#define CALLED KEYMIX_ATTRIBUTE(__noipa__, __flatten__)

ALWAYS bool same_words(const void *a, const void *b, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		if (((const keymix_any32 *)a)[i] != ((const keymix_any32 *)b)[i])
			return false;
	return true;
}

TABLES(4)
TABLES(8)
TABLES(13)
TABLES(40)

uint32_t bytes_of_64_entries(void)
{
	return sizeof(storage4) + sizeof(live4);
}

uint32_t bytes_of_16_places(void)
{
	return sizeof(KEYMIX_POOL_STORAGE(16)) + sizeof(struct keymix_pool);
}
