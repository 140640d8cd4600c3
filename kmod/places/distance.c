// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An entry's distance from another, and its node. */
#include "distance.h"

/* The rank of the two parts that are farthest apart. */
u32 keymix_rank_of_farthest(const struct keymix_site *from, const struct keymix_site *to,
			    bool with_nodes)
{
	u32 rank = 0;

	for (u32 i = 0; i < from->count; i++)
		for (u32 j = 0; j < to->count; j++)
			rank = max(rank, keymix_rank_of_parts(&from->parts[i], &to->parts[j],
							      with_nodes));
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
