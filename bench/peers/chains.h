/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A chained table as one would write it by hand, with keys of KEY_WORDS 32-bit words. It allows
 * no reader beside a writer, and its hash is one multiply for each word.
 */
#ifndef KEYMIX_BENCH_CHAINS_H
#define KEYMIX_BENCH_CHAINS_H

#include "harness/row.h"

#define PEER "chained table"
#define MOST_ENTRIES 256
#ifndef KEY_WORDS
#define KEY_WORDS 1
#endif

/* clang-format off */
#define FOR_EACH_WORD(i) _Pragma("GCC unroll 4") for (uint32_t i = 0; i < KEY_WORDS; i++)
/* clang-format on */
#define WORD(key, i) (((const key_word *)(key))[i])
typedef uint32_t __attribute__((__may_alias__)) key_word;

struct link {
	struct link *next;
	uint32_t key[KEY_WORDS], value;
};

struct chains {
	struct link *unused;
	uint32_t multiplier, shift, count, capacity;
	struct link *buckets[2 * MOST_ENTRIES];
	struct link links[MOST_ENTRIES];
};

/* @capacity is a power of two. */
static inline void chains_init(struct chains *t, uint32_t capacity)
{
	t->multiplier = row_peer_seed | 1;
	t->capacity = capacity;
	t->shift = __builtin_clz(capacity);
	t->unused = NULL;
	t->count = 0;
	for (uint32_t i = capacity; i--;) {
		t->buckets[2 * i] = NULL;
		t->buckets[2 * i + 1] = NULL;
		t->links[i].next = t->unused;
		t->unused = &t->links[i];
	}
}

ALWAYS bool link_has(const struct link *link, const void *key)
{
	FOR_EACH_WORD(i)
	{
		if (link->key[i] != WORD(key, i))
			return false;
	}
	return true;
}

/* The pointer to the key's link, or the NULL at the end of its chain. */
ALWAYS struct link **chains_seek(struct chains *t, const void *key)
{
	struct link **at;
	uint32_t hash = 0;

	FOR_EACH_WORD(i)
	{
		hash = (hash + WORD(key, i)) * t->multiplier;
	}
	for (at = &t->buckets[hash >> t->shift]; *at && !link_has(*at, key);)
		at = &(*at)->next;
	return at;
}

ALWAYS bool chains_find(struct chains *t, const void *key, uint32_t *value)
{
	struct link *link = *chains_seek(t, key);

	if (link && value)
		*value = link->value;
	return link;
}

ALWAYS int32_t chains_append(struct chains *t, struct link **at, const void *key, uint32_t value)
{
	struct link *link = t->unused;

	if (!link)
		return -KEYMIX_ENOSPC;
	t->unused = link->next;
	link->next = NULL;
	FOR_EACH_WORD(i)
	{
		link->key[i] = WORD(key, i);
	}
	link->value = value;
	*at = link;
	t->count++;
	return 0;
}

ALWAYS int32_t chains_insert(struct chains *t, const void *key, uint32_t value)
{
	struct link **at = chains_seek(t, key);

	return *at ? -KEYMIX_EEXIST : chains_append(t, at, key, value);
}

ALWAYS int32_t chains_set(struct chains *t, const void *key, uint32_t value)
{
	struct link **at = chains_seek(t, key);

	if (!*at)
		return chains_append(t, at, key, value);
	(*at)->value = value;
	return 0;
}

/* @value may be NULL. */
ALWAYS int32_t chains_take(struct chains *t, const void *key, uint32_t *value)
{
	struct link **at = chains_seek(t, key), *link = *at;

	if (!link)
		return -KEYMIX_ENOENT;
	if (value)
		*value = link->value;
	*at = link->next;
	link->next = t->unused;
	t->unused = link;
	t->count--;
	return 0;
}

#define CHAINS_FOR_EACH(t, link, statement)                                             \
	for (uint32_t bucket = 0; bucket < 2 * (t)->capacity; bucket++) {               \
		for (struct link *link = (t)->buckets[bucket]; link; link = link->next) \
			statement;                                                      \
	}

#endif
