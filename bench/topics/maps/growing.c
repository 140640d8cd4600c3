// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The typed rhashtable, on keys of 13 bytes. The peer is rhashtable with its defaults.
 * Runs on: kernel
 */
#include <keymix/rhashtable.h>

#include "harness/row.h"
#include "keys.h"

#define MOST_OBJECTS 4096

struct session {
	struct flow key;
	struct rhash_head head, peer_head;
	u32 number;
};

KEYMIX_RHASHTABLE(sessions, flow, struct session, key, head);

static const struct rhashtable_params defaults = {
	.key_len = sizeof(struct flow),
	.key_offset = offsetof(struct session, key),
	.head_offset = offsetof(struct session, peer_head),
	.automatic_shrinking = true,
};

struct input {
	struct flow wanted;
	struct session *present;
	u32 random;
};

union output {
	u32 unused;
};

static struct session objects[MOST_OBJECTS];
static struct sessions table;
static struct rhashtable peer_table;

static void fill(struct input *in, u32 i, u32 n)
{
	static bool made;

	if (!i && made) {
		sessions_destroy(&table, NULL, NULL);
		rhashtable_destroy(&peer_table);
	}
	if (!i) {
		MUST(sessions_init(&table));
		MUST(rhashtable_init(&peer_table, &defaults));
		made = true;
	}
	for (u32 j = 0; !i && j < n; j++) {
		objects[j].number = j + 1;
		make_flow(&objects[j].key, 2 * j);
		MUST(sessions_insert(&table, &objects[j]));
		MUST(rhashtable_lookup_insert_fast(&peer_table, &objects[j].peer_head, defaults));
		/* A worker resizes each table. */
		flush_work(&table.table.run_work);
		flush_work(&peer_table.run_work);
	}
	in->present = &objects[in->random % n];
	make_flow(&in->wanted, in->random % n * 2 + (in->random >> 31));
}

static const struct workload half_hits = {
	fill, { { "16 keys, half hits", 16 }, { "4,096 keys, half hits", MOST_OBJECTS } }
};
static const struct workload filled = { fill,
					{ { "16 keys", 16 }, { "4,096 keys", MOST_OBJECTS } } };

#define NUMBER_OF(lookup)                           \
	({                                          \
		const struct session *found;        \
		u32 number;                         \
		rcu_read_lock();                    \
		found = lookup;                     \
		number = found ? found->number : 0; \
		rcu_read_unlock();                  \
		number;                             \
	})

ROW("a typed rhashtable's `_find`", MANY, half_hits, NUMBER_OF(sessions_find(&table, &in->wanted)),
    "rhashtable's defaults", NUMBER_OF(rhashtable_lookup(&peer_table, &in->wanted, defaults)));
ROW("a typed rhashtable's `_remove`, `_insert`", MANY, filled,
    THEN(sessions_remove(&table, in->present), sessions_insert(&table, in->present)),
    "rhashtable's defaults",
    THEN(rhashtable_remove_fast(&peer_table, &in->present->peer_head, defaults),
	 rhashtable_lookup_insert_fast(&peer_table, &in->present->peer_head, defaults)));
