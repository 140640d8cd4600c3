/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The search for a frozen map's seed and pilots. It is part of freeze.c. */
#ifndef KEYMIX_PERFECT_H
#define KEYMIX_PERFECT_H

#include <keymix/frozen.h>
#include <stdlib.h>

#define NO_ENTRY UINT32_MAX

/* A key of any width, in the form that keymix_key_put() gives it. */
struct packed {
	uint64_t room[KEYMIX_KEY_MAX_BITS / 64];
};

/* The most keys, and the most factors, with which a quick table is tried. */
#define QUICK_KEYS 8192
#define QUICK_ATTEMPTS 32

struct table {
	struct keymix_frozen frozen;
	uint32_t key_bits;
	uint16_t *pilots;
	uint32_t *entry_at; /* for each slot */
};

struct member {
	const struct packed *key;
	struct keymix32_state state;
	uint32_t entry, bucket, bucket_size;
};

static void *allocate(size_t count, size_t size);

static int largest_bucket_first(const void *left, const void *right)
{
	const struct member *a = left, *b = right;

	if (a->bucket_size != b->bucket_size)
		return a->bucket_size > b->bucket_size ? -1 : 1;
	return (a->bucket > b->bucket) - (a->bucket < b->bucket);
}

static uint32_t slot_of(const struct table *t, const struct member *m, uint32_t pilot)
{
	return keymix_frozen_slot(&t->frozen, &m->state, m->key, t->key_bits, pilot);
}

static bool place_bucket(struct table *t, const struct member *members)
{
	for (uint32_t pilot = 0; pilot <= UINT16_MAX; pilot++) {
		uint32_t placed = 0;

		for (; placed < members->bucket_size; placed++) {
			uint32_t slot = slot_of(t, &members[placed], pilot);

			if (t->entry_at[slot] != NO_ENTRY)
				break;
			t->entry_at[slot] = members[placed].entry;
		}
		if (placed == members->bucket_size) {
			t->pilots[members->bucket] = (uint16_t)pilot;
			return true;
		}
		while (placed--)
			t->entry_at[slot_of(t, &members[placed], pilot)] = NO_ENTRY;
	}
	return false;
}

/* Large buckets go first, while most slots are free. */
static bool try_secret(struct table *t, const struct packed *keys, uint32_t count)
{
	struct member *members = allocate(count, sizeof(*members));
	uint32_t *sizes = allocate(t->frozen.buckets, sizeof(*sizes));
	uint32_t i;

	for (i = 0; i < t->frozen.buckets; i++)
		t->pilots[i] = 0;
	for (i = 0; i < t->frozen.slot_count; i++)
		t->entry_at[i] = NO_ENTRY;
	for (i = 0; i < count; i++) {
		members[i].key = &keys[i];
		members[i].entry = i;
		members[i].bucket =
			keymix_frozen_bucket(&t->frozen, &members[i].state, &keys[i], t->key_bits);
		sizes[members[i].bucket]++;
	}
	for (i = 0; i < count; i++)
		members[i].bucket_size = sizes[members[i].bucket];
	qsort(members, count, sizeof(*members), largest_bucket_first);

	for (i = 0; i < count && place_bucket(t, &members[i]);)
		i += members[i].bucket_size;
	free(members);
	free(sizes);
	return i == count;
}

/*
 * 17 slots to 16 keys, and two to four keys to a bucket: 1.07 times the entries, and
 * up to a byte a key. The secrets are a fixed sequence, so one list always gives one table.
 */
static bool find_table(struct table *t, const struct packed *keys, uint32_t count, uint32_t bits)
{
	t->key_bits = bits;
	t->frozen.slot_count = count + count / 16 + 1;
	t->pilots = allocate(count / 2 + 2, sizeof(*t->pilots));
	t->entry_at = allocate(t->frozen.slot_count, sizeof(*t->entry_at));

	t->frozen.format = KEYMIX_FROZEN_QUICK;
	t->frozen.secret[1] = 31;
	for (t->frozen.buckets = 2; t->frozen.buckets <= count / 4; t->frozen.buckets *= 2)
		t->frozen.secret[1]--;
	for (uint32_t attempt = 0; count <= QUICK_KEYS && attempt < QUICK_ATTEMPTS; attempt++) {
		t->frozen.secret[0] = keymix32_combine(attempt, 0) | 1;
		if (try_secret(t, keys, count))
			return true;
	}

	t->frozen.format = KEYMIX_FROZEN_GENERAL;
	t->frozen.buckets = (count + 2) / 3;
	for (uint32_t attempt = 0; attempt < 1000; attempt++) {
		t->frozen.secret[0] = keymix32_combine(attempt, 0);
		t->frozen.secret[1] = keymix32_combine(attempt, 1);
		if (try_secret(t, keys, count))
			return true;
	}
	return false;
}

#endif
