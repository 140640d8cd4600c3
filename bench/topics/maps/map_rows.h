/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Finding and replacing keys in a full map that has been churned. Key number i has the value i.
 *
 * The file defines KEY and KEY_TEXT, and a peer: its name PEER, and the calls peer_init(n),
 * peer_find(key, value), peer_insert(key, number) and peer_remove(key, number).
 */
#ifndef SIZES
#ifdef ON_CORE
#define MOST_KEYS 256
#define SIZES(text)                                    \
	{                                              \
		{ "16" KEY_TEXT text, 16 },            \
		{                                      \
			"256" KEY_TEXT text, MOST_KEYS \
		}                                      \
	}
#else
#define MOST_KEYS 30000
#define SIZES(text)                                       \
	{                                                 \
		{ "50" KEY_TEXT text, 50 },               \
		{                                         \
			"30,000" KEY_TEXT text, MOST_KEYS \
		}                                         \
	}
#endif
#endif

#define DECLARE_MAP(key) KEYMIX_MAP(routes, key, uint32_t)
DECLARE_MAP(KEY);

static struct routes map;
static KEYMIX_MAP_STORAGE(routes, MOST_KEYS) storage;

struct input {
	struct KEY key, next;
	uint32_t number, next_number;
};

union output {
	uint32_t unused;
};

/* Both tables end up with the keys below @n. */
static void fill(uint32_t n)
{
	struct KEY key;

	MUST(routes_init(&map, &storage, routes_bytes(n), row_peer_seed));
	peer_init(n);
	for (uint32_t number = 2 * n; number--;) {
		if (number < n) {
			JOIN(make_, KEY)(&key, number + n);
			MUST(routes_remove(&map, &key));
			MUST(peer_remove(&key, number + n));
		}
		JOIN(make_, KEY)(&key, number);
		MUST(routes_insert(&map, &key, &number));
		MUST(peer_insert(&key, number));
	}
}

static void pick(struct input *in, uint32_t i, uint32_t n, uint32_t first, uint32_t count)
{
	if (!i)
		fill(n);
	JOIN(make_, KEY)(&in->key, first + in->number % count);
}

static void pick_hit(struct input *in, uint32_t i, uint32_t n)
{
	pick(in, i, n, 0, n);
}

/* On a core, a mix would cost just the mean of a hit and a miss. Elsewhere it costs the most. */
#ifdef ON_CORE
#define WITH_MISSES ", no hits"
#define FIRST_ASKED(n) (n)
#else
#define WITH_MISSES ", half hits"
#define FIRST_ASKED(n) 0
#endif

static void pick_with_misses(struct input *in, uint32_t i, uint32_t n)
{
	pick(in, i, n, FIRST_ASKED(n), 2 * n - FIRST_ASKED(n));
}

static const struct workload hits = { pick_hit, SIZES(", all hits") };
static const struct workload misses = { pick_with_misses, SIZES(WITH_MISSES) };

ROW("`_find`", MANY, hits, FOUND(routes_find(&map, &in->key, &value)), PEER,
    FOUND(peer_find(&in->key, &value)));
ROW("`_find`", MANY, misses, FOUND(routes_find(&map, &in->key, &value)), PEER,
    FOUND(peer_find(&in->key, &value)));

#ifndef ONLY_FINDS
/* Each input replaces the oldest key, all round a ring, so that a pass ends where it began. */
static void pick_oldest(struct input *in, uint32_t i, uint32_t n)
{
	if (!i)
		fill(n);
	in->number = i;
	in->next_number = (i + n) % MANY_INPUTS;
	JOIN(make_, KEY)(&in->key, in->number);
	JOIN(make_, KEY)(&in->next, in->next_number);
}

static const struct workload ring = { pick_oldest, SIZES("") };

ROW("`_remove`, `_insert`", MANY, ring,
    THEN(routes_remove(&map, &in->key), routes_insert(&map, &in->next, &in->next_number)), PEER,
    THEN(peer_remove(&in->key, in->number), peer_insert(&in->next, in->next_number)));
#endif
