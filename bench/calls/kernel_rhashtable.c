// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of rhashtable.h, on keys of 13 bytes. The peer is rhashtable with its defaults. */
#define SUBJECT "Tables that grow"
#include <keymix/rhashtable.h>

#include "row.h"

#define MOST_OBJECTS 1024

KEYMIX_KEY(flow, (u32, source, 32), (u32, target, 32), (u16, from, 16), (u16, to, 16),
	   (u8, protocol, 8));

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

static void make_key(struct flow *key, u32 number)
{
	MUST(flow_pack(key, 0x0a000001 + number % 7, 0xc0a80001, 49152 + number, 443, 6));
}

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
		make_key(&objects[j].key, 2 * j);
		MUST(sessions_insert(&table, &objects[j]));
		MUST(rhashtable_lookup_insert_fast(&peer_table, &objects[j].peer_head, defaults));
		/* A worker resizes each table. */
		flush_work(&table.table.run_work);
		flush_work(&peer_table.run_work);
	}
	in->present = &objects[in->random % n];
	make_key(&in->wanted, in->random % n * 2 + i % 2);
}

static const struct workload half_hits = {
	fill, { { "16 objects, half hits", 16 }, { "1,024 objects, half hits", MOST_OBJECTS } }
};
static const struct workload filled = {
	fill, { { "16 objects", 16 }, { "1,024 objects", MOST_OBJECTS } }
};
static const struct workload empty = { NULL, { { "no objects", 0 } } };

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

ROW("sessions_find", HOT, half_hits, NUMBER_OF(sessions_find(&table, &in->wanted)), "rhashtable",
    NUMBER_OF(rhashtable_lookup(&peer_table, &in->wanted, defaults)));
ROW("sessions_remove sessions_insert", HOT, filled,
    THEN(sessions_remove(&table, in->present), sessions_insert(&table, in->present)), "rhashtable",
    THEN(rhashtable_remove_fast(&peer_table, &in->present->peer_head, defaults),
	 rhashtable_lookup_insert_fast(&peer_table, &in->present->peer_head, defaults)));

static struct sessions spare;

ROW("sessions_init sessions_destroy", COLD, empty,
    THEN(sessions_init(&spare), (sessions_destroy(&spare, NULL, NULL), 0)), "rhashtable",
    THEN(rhashtable_init(&spare.table, &defaults), (rhashtable_destroy(&spare.table), 0)));
