// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A map that is too large for the caches.
 * Runs on: host
 */
#define KEY op
#include "usual_peer.h"

#define MOST_KEYS 1000000
#define SIZES(text)                                                 \
	{                                                           \
		{                                                   \
			"1,000,000 keys of 4 bytes" text, MOST_KEYS \
		}                                                   \
	}
#define ONLY_FINDS
#include "map_rows.h"

#define BATCH 1000

static struct op batches[FEW_INPUTS][BATCH];
static uint32_t values[BATCH];
static bool found[BATCH];

static void pick_batch(struct input *in, uint32_t i, uint32_t n)
{
	if (!i)
		fill(n);
	for (struct op &key : batches[i])
		make_op(&key, random() % (2 * n));
	in->number = i;
}

static const struct workload in_batches = { pick_batch, SIZES(", half hits") };

ALWAYS uint32_t find_each(const struct op *keys)
{
	uint32_t hits = 0;

	for (uint32_t i = 0; i < BATCH; i++)
		hits += found[i] = peer_find(&keys[i], &values[i]);
	return hits;
}

ROW("`_find_many`, of 1,000", 0, in_batches,
    routes_find_many(&map, batches[in->number], BATCH, values, found), PEER,
    find_each(batches[in->number]));
