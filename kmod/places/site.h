/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where in the machine a place lies, and how far it is from there to another. */
#ifndef KEYMIX_PLACES_SITE_H
#define KEYMIX_PLACES_SITE_H

#include "internal.h"

#include <linux/nodemask.h>
#include <linux/topology.h>

/* A PCI function, a device on no PCI bus, or the CPUs and the memory of one NUMA node. */
struct keymix_hardware {
	/* NULL for CPUs and memory, which have @node instead. */
	struct device *dev;
	int node;
	/* For a PCI function, an ID for its host bridge, each switch on the way, and its card. */
	u32 depth;
	unsigned long *path;
	/* The bridges above it, of which a switch has two. */
	u8 bridges;
	/*
	 * The site has a reference to @dev, as no removal waits for that. If not, @dev is
	 * the device of the site's places, and they hold it until their last reader has left.
	 */
	bool held;
};

/*
 * All places on the same hardware share one site, such as a NIC, its virtual functions
 * and their VLANs. A bond's site has several parts, which never change: when its lower
 * devices do, the bond moves to another site.
 */
struct keymix_site {
	/* For each kind, what nearest.c expects to be the nearest. NULL unless it is on PCI. */
	const struct keymix_entry __rcu **guesses;
	/* Its groups of places, which nearest.c keeps under RCU. The site goes with the last of them. */
	struct list_head groups;
	struct hlist_node by_hardware;
	struct list_head pci_link;
	struct keymix_deferred deferred;
	u32 count;
	struct keymix_hardware parts[];
};

/* The sites that have guesses. All of these need changes_lock. */
extern struct list_head keymix_pci_sites;
struct keymix_site *keymix_site_for(const struct keymix_entry *entry, gfp_t gfp);
void keymix_site_remove(struct keymix_site *site);

/* Under RCU or changes_lock, for an entry that is not gone. NULL if it has no hardware. */
static inline struct keymix_site *keymix_site_of(const struct keymix_entry *entry)
{
	return rcu_dereference_raw(keymix_item_of(entry)->site);
}

/* The kernel announces no change of a device's node, so it is read each time. */
static inline int keymix_hardware_node(const struct keymix_hardware *hardware)
{
	return hardware->dev ? dev_to_node(hardware->dev) : hardware->node;
}

#define KEYMIX_SEVERAL_NODES (NUMA_NO_NODE - 1)

/* A node, NUMA_NO_NODE or KEYMIX_SEVERAL_NODES. */
static inline int keymix_site_node(const struct keymix_site *site)
{
	int node = keymix_hardware_node(&site->parts[0]);

	for (u32 i = 1; i < site->count; i++)
		if (keymix_hardware_node(&site->parts[i]) != node)
			return KEYMIX_SEVERAL_NODES;
	return node;
}

/* Without NUMA tables the devices are on no node, yet they are beside the only one. */
static inline bool keymix_nodes_matter(void)
{
	return num_online_nodes() > 1;
}

#endif
