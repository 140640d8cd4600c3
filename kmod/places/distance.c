// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The path from one site to another: through the PCIe tree, and beyond it between nodes. */
#include "site.h"

#include <linux/bitfield.h>

/* 0 on one node, and the greatest where a node is not known. */
static u32 numa_distance(int from, int to)
{
	if ((unsigned int)from >= nr_node_ids || (unsigned int)to >= nr_node_ids)
		return FIELD_MAX(KEYMIX_RANK_NUMA);
	/* Firmware gives a distance in one byte. */
	return from == to ? 0 : node_distance(from, to);
}

static u32 make_rank(enum keymix_distance distance, u32 up, u32 numa, u32 bridges)
{
	return FIELD_PREP(KEYMIX_RANK_DISTANCE, distance) | FIELD_PREP(KEYMIX_RANK_UP, up) |
	       FIELD_PREP(KEYMIX_RANK_NUMA, numa) | FIELD_PREP(KEYMIX_RANK_BRIDGES, bridges);
}

static u32 rank_of_parts(const struct keymix_hardware *from, const struct keymix_hardware *to,
			 bool with_nodes)
{
	u32 shared = 0, numa = 0, up, down;

	if (from->dev && from->dev == to->dev)
		return make_rank(KEYMIX_SAME_DEVICE, 0, 0, 0);
	if (with_nodes)
		numa = numa_distance(keymix_hardware_node(from), keymix_hardware_node(to));
	while (shared < min(from->depth, to->depth) && from->path[shared] == to->path[shared])
		shared++;
	if (!shared)
		return make_rank(numa ? KEYMIX_OTHER_NODE : KEYMIX_SAME_NODE, 0, numa, 0);

	up = from->depth - shared;
	down = to->depth - shared;
	/* Another function of the card comes after the function itself. */
	if (!up && !down)
		return make_rank(KEYMIX_SAME_DEVICE, 0, numa, 1);
	if (shared == 1)
		return make_rank(KEYMIX_SAME_HOST_BRIDGE, up, numa, to->bridges);
	if (up <= 1 && down <= 1)
		return make_rank(KEYMIX_SAME_SWITCH, up, numa, to->bridges);
	return make_rank(KEYMIX_SAME_ROOT_PORT, up, numa, to->bridges);
}

/* The rank of the two parts that are farthest apart. Either site may be NULL. */
u32 keymix_rank(const struct keymix_site *from, const struct keymix_site *to, bool with_nodes)
{
	u32 rank = 0;

	if (!from || !to)
		return make_rank(KEYMIX_NO_PATH, 0, 0, 0);
	for (u32 i = 0; i < from->count; i++)
		for (u32 j = 0; j < to->count; j++)
			rank = max(rank, rank_of_parts(&from->parts[i], &to->parts[j], with_nodes));
	return rank;
}

enum keymix_distance keymix_entry_distance(const struct keymix_entry *a,
					   const struct keymix_entry *b)
{
	enum keymix_distance distance;

	rcu_read_lock();
	if (keymix_entry_is_gone(a) || keymix_entry_is_gone(b))
		distance = KEYMIX_NO_PATH;
	else if (a == b)
		distance = KEYMIX_SAME_DEVICE;
	else
		distance = FIELD_GET(
			KEYMIX_RANK_DISTANCE,
			keymix_rank(keymix_site_of(a), keymix_site_of(b), keymix_nodes_matter()));
	rcu_read_unlock();
	return distance;
}
EXPORT_SYMBOL_GPL(keymix_entry_distance);

int keymix_entry_node(const struct keymix_entry *entry)
{
	const struct keymix_site *site;
	int node;

	rcu_read_lock();
	if (keymix_entry_is_gone(entry)) {
		node = READ_ONCE(entry->node);
	} else {
		site = keymix_site_of(entry);
		node = site ? keymix_site_node(site) : NUMA_NO_NODE;
	}
	rcu_read_unlock();
	return node == KEYMIX_SEVERAL_NODES ? NUMA_NO_NODE : node;
}
EXPORT_SYMBOL_GPL(keymix_entry_node);
