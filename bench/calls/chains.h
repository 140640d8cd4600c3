/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The peer of the maps: a chained table of 32-bit keys and values, as one would
 * write it by hand. It allows no reader beside a writer, and its hash is one multiply.
 */
#ifndef KEYMIX_CALLS_CHAINS_H
#define KEYMIX_CALLS_CHAINS_H

#include "row.h"

#define MOST_ENTRIES 256

struct link {
	struct link *next;
	uint32_t key, value;
};

struct chains {
	struct link *unused;
	uint32_t multiplier, shift, count, capacity;
	struct link *buckets[2 * MOST_ENTRIES];
	struct link links[MOST_ENTRIES];
};

ALWAYS void chains_clear(struct chains *t)
{
	t->unused = NULL;
	t->count = 0;
	for (uint32_t i = t->capacity; i--;) {
		t->buckets[2 * i] = NULL;
		t->buckets[2 * i + 1] = NULL;
		t->links[i].next = t->unused;
		t->unused = &t->links[i];
	}
}

/* @capacity is a power of two. */
ALWAYS int32_t chains_init(struct chains *t, uint32_t capacity)
{
	if (!capacity || capacity > MOST_ENTRIES)
		return -KEYMIX_EINVAL;
	t->multiplier = row_peer_seed | 1;
	t->capacity = capacity;
	for (t->shift = 32; capacity; capacity /= 2)
		t->shift--;
	chains_clear(t);
	return 0;
}

/* The pointer to the key's link, or the NULL at the end of its chain. */
ALWAYS struct link **chains_seek(struct chains *t, uint32_t key)
{
	struct link **at = &t->buckets[key * t->multiplier >> t->shift];

	while (*at && (*at)->key != key)
		at = &(*at)->next;
	return at;
}

ALWAYS bool chains_find(struct chains *t, uint32_t key, uint32_t *value)
{
	struct link *link = *chains_seek(t, key);

	if (link && value)
		*value = link->value;
	return link;
}

ALWAYS int32_t chains_append(struct chains *t, struct link **at, uint32_t key, uint32_t value)
{
	struct link *link = t->unused;

	if (!link)
		return -KEYMIX_ENOSPC;
	t->unused = link->next;
	link->next = NULL;
	link->key = key;
	link->value = value;
	*at = link;
	t->count++;
	return 0;
}

ALWAYS int32_t chains_insert(struct chains *t, uint32_t key, uint32_t value)
{
	struct link **at = chains_seek(t, key);

	return *at ? -KEYMIX_EEXIST : chains_append(t, at, key, value);
}

ALWAYS int32_t chains_set(struct chains *t, uint32_t key, uint32_t value)
{
	struct link **at = chains_seek(t, key);

	if (!*at)
		return chains_append(t, at, key, value);
	(*at)->value = value;
	return 0;
}

/* @value may be NULL. */
ALWAYS int32_t chains_take(struct chains *t, uint32_t key, uint32_t *value)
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
