/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The path from one site to another: through the PCIe tree, and beyond it between nodes. */
#ifndef KEYMIX_PLACES_DISTANCE_H
#define KEYMIX_PLACES_DISTANCE_H

#include "site.h"

#include <linux/bitfield.h>

/*
 * A rank orders paths from near to far. From its highest bits down it has the enum
 * keymix_distance, the steps up the PCIe tree, the NUMA distance, and the target's bridges.
 */
#define KEYMIX_RANK_DISTANCE GENMASK(27, 25)
#define KEYMIX_RANK_UP GENMASK(24, 17)
#define KEYMIX_RANK_NUMA GENMASK(16, 8)
#define KEYMIX_RANK_BRIDGES GENMASK(7, 0)

/* 0 on one node, and the greatest where a node is not known. */
static inline u32 keymix_numa_distance(int from, int to)
{
	if ((unsigned int)from >= nr_node_ids || (unsigned int)to >= nr_node_ids)
		return FIELD_MAX(KEYMIX_RANK_NUMA);
	/* Firmware gives a distance in one byte. */
	return from == to ? 0 : node_distance(from, to);
}

static inline u32 keymix_make_rank(enum keymix_distance distance, u32 up, u32 numa, u32 bridges)
{
	return FIELD_PREP(KEYMIX_RANK_DISTANCE, distance) | FIELD_PREP(KEYMIX_RANK_UP, up) |
	       FIELD_PREP(KEYMIX_RANK_NUMA, numa) | FIELD_PREP(KEYMIX_RANK_BRIDGES, bridges);
}

static __always_inline u32 keymix_rank_of_parts(const struct keymix_hardware *from,
						const struct keymix_hardware *to, bool with_nodes)
{
	u32 shared = 0, numa = 0, up, down;

	if (from->dev && from->dev == to->dev)
		return keymix_make_rank(KEYMIX_SAME_DEVICE, 0, 0, 0);
	if (with_nodes)
		numa = keymix_numa_distance(keymix_hardware_node(from), keymix_hardware_node(to));
	while (shared < min(from->depth, to->depth) && from->path[shared] == to->path[shared])
		shared++;
	if (!shared)
		return keymix_make_rank(numa ? KEYMIX_OTHER_NODE : KEYMIX_SAME_NODE, 0, numa, 0);

	up = from->depth - shared;
	down = to->depth - shared;
	/* Another function of the card comes after the function itself. */
	if (!up && !down)
		return keymix_make_rank(KEYMIX_SAME_DEVICE, 0, numa, 1);
	if (shared == 1)
		return keymix_make_rank(KEYMIX_SAME_HOST_BRIDGE, up, numa, to->bridges);
	if (up <= 1 && down <= 1)
		return keymix_make_rank(KEYMIX_SAME_SWITCH, up, numa, to->bridges);
	return keymix_make_rank(KEYMIX_SAME_ROOT_PORT, up, numa, to->bridges);
}

u32 keymix_rank_of_farthest(const struct keymix_site *from, const struct keymix_site *to,
			    bool with_nodes);

/* Either site may be NULL. It is inline, as a search works one out for each device. */
static __always_inline u32 keymix_rank(const struct keymix_site *from, const struct keymix_site *to,
				       bool with_nodes)
{
	if (!from || !to)
		return keymix_make_rank(KEYMIX_NO_PATH, 0, 0, 0);
	if (from->count > 1 || to->count > 1)
		return keymix_rank_of_farthest(from, to, with_nodes);
	return keymix_rank_of_parts(from->parts, to->parts, with_nodes);
}

#endif
