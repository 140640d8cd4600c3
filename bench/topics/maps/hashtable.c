// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Against hashtable.h's lookup under RCU, at under half load. Its hash is one multiply.
 * Runs on: kernel
 */
#include <linux/hash.h>
#include <linux/log2.h>
#include <linux/rculist.h>

#include "harness/row.h"
#include "keys.h"

#define KEY op
#define KEY_TEXT " keys of 4 bytes"
#define PEER "hashtable.h"

static struct object {
	u32 key, value;
	struct hlist_node node;
} objects[MANY_INPUTS];
static struct hlist_head chains[MANY_INPUTS];
static u32 bits;

static void peer_init(u32 n)
{
	bits = order_base_2(n) + 1;
	memset(chains, 0, sizeof(chains));
}

ALWAYS bool peer_find(const struct op *key, u32 *value)
{
	struct object *at;

	rcu_read_lock();
	hlist_for_each_entry_rcu(at, &chains[hash_32(op_value(key), bits)], node) {
		if (at->key == op_value(key)) {
			*value = at->value;
			break;
		}
	}
	rcu_read_unlock();
	return at;
}

static int peer_insert(const struct op *key, u32 number)
{
	objects[number] = (struct object){ op_value(key), number };
	hlist_add_head_rcu(&objects[number].node, &chains[hash_32(op_value(key), bits)]);
	return 0;
}

#define peer_remove(key, number) (hlist_del_rcu(&objects[number].node), 0)

#define ONLY_FINDS
#include "map_rows.h"
