// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Against liburcu's table, which also allows readers beside a writer. It has the quickest
 * flavour of RCU, whose readers do nothing.
 * Runs on: host
 * Links with: -lurcu-cds -lurcu-qsbr
 */
#define _LGPL_SOURCE
#include <urcu/urcu-qsbr.h>
#include <urcu/rculfhash.h>

#include "keys.h"
#include "peers/hashes.h"

#define KEY op
#define KEY_TEXT " keys of 4 bytes"
#define PEER "liburcu"

static struct object {
	struct cds_lfht_node node;
	struct op key;
	uint32_t value;
} objects[MANY_INPUTS];
static struct cds_lfht *table;

static int matches(struct cds_lfht_node *node, const void *key)
{
	return op_equal(&((struct object *)node)->key, key);
}

static void peer_init(uint32_t n)
{
	unsigned long buckets = 4UL << (31 - __builtin_clz(n));

	table = cds_lfht_new_flavor(buckets, buckets, buckets, 0, &urcu_qsbr_flavor, NULL);
}

ALWAYS bool peer_find(const struct op *key, uint32_t *value)
{
	struct cds_lfht_iter at;

	cds_lfht_lookup(table, WORDS(op_value(key)), matches, key, &at);
	if (at.node)
		*value = ((struct object *)at.node)->value;
	return at.node;
}

/* With no other thread, an object can be used again without a grace period. */
ALWAYS int32_t peer_insert(const struct op *key, uint32_t number)
{
	struct cds_lfht_node *node = &objects[number].node;

	objects[number].key = *key;
	objects[number].value = number;
	if (cds_lfht_add_unique(table, WORDS(op_value(key)), matches, key, node) != node)
		return -KEYMIX_EEXIST;
	return 0;
}

#define peer_remove(key, number) cds_lfht_del(table, &objects[number].node)

#include "map_rows.h"
