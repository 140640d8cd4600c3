// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The nearest place of a kind, from a short list of candidates.
 *
 * Only the lowest place on each NUMA node can be the nearest, so those are
 * candidates. But the kernel tells nobody when a device's node changes, and
 * changes.c finds out only within a second. So a kind's first places, which are
 * all the GPUs of most machines, are always candidates too, and a lookup reads
 * each candidate's node from its device.
 */
#include "internal.h"

#include <linux/slab.h>
#include <linux/topology.h>

#define FIRST_PLACES 8

/* For each kind: its first places, the lowest on no node, and the lowest on each node. */
static const struct keymix_entry __rcu **candidates[KEYMIX_KIND_LIMIT];

static u32 candidate_count(void)
{
	return FIRST_PLACES + 1 + nr_node_ids;
}

static bool is_node(int node)
{
	return (unsigned int)node < nr_node_ids;
}

static const struct keymix_entry __rcu **lowest_on(u32 kind, int node)
{
	return &candidates[kind][FIRST_PLACES + (is_node(node) ? node + 1 : 0)];
}

int keymix_nearest_reserve(u32 kind, gfp_t gfp)
{
	if (candidates[kind])
		return 0;
	/* Pairs with the acquire in keymix_registry_borrow_nearest(). */
	smp_store_release(&candidates[kind], kcalloc(candidate_count(), sizeof(void *), gfp));
	return candidates[kind] ? 0 : -ENOMEM;
}

void keymix_nearest_clear(void)
{
	for (u32 kind = 0; kind < KEYMIX_KIND_LIMIT; kind++) {
		kfree(candidates[kind]);
		candidates[kind] = NULL;
	}
}

static void list_first_places(u32 kind)
{
	u64 cursor = 0;

	for (u32 i = 0; i < FIRST_PLACES; i++)
		rcu_assign_pointer(candidates[kind][i], keymix_registry_borrow_next(kind, &cursor));
}

static void join_node(const struct keymix_entry *entry, int node)
{
	const struct keymix_entry __rcu **slot = lowest_on(entry->place.kind, node);
	const struct keymix_entry *lowest = rcu_dereference_protected(*slot, true);

	if (!lowest || entry->place.index < lowest->place.index)
		rcu_assign_pointer(*slot, entry);
}

static void leave_node(const struct keymix_entry *entry, int node)
{
	u32 kind = entry->place.kind;
	const struct keymix_entry __rcu **slot = lowest_on(kind, node);
	u64 cursor = keymix_position(kind, entry->place.index) + 1;
	const struct keymix_entry *next;

	if (rcu_access_pointer(*slot) != entry)
		return;
	do {
		next = keymix_registry_borrow_next(kind, &cursor);
	} while (next && lowest_on(kind, next->node) != slot);
	rcu_assign_pointer(*slot, next);
}

void keymix_nearest_insert(struct keymix_item *item)
{
	join_node(&item->entry, item->entry.node);
	list_first_places(item->entry.place.kind);
}

void keymix_nearest_erase(struct keymix_item *item)
{
	leave_node(&item->entry, item->entry.node);
	list_first_places(item->entry.place.kind);
}

void keymix_nearest_move(struct keymix_item *item, int node)
{
	leave_node(&item->entry, item->entry.node);
	WRITE_ONCE(item->entry.node, node);
	join_node(&item->entry, node);
}

static u32 distance(int from, int to)
{
	return is_node(from) && is_node(to) ? node_distance(from, to) : U32_MAX - 1;
}

const struct keymix_entry *keymix_registry_borrow_nearest(u32 kind, const struct keymix_place *to)
{
	const struct keymix_entry *origin = keymix_registry_borrow(to), *best = NULL;
	const struct keymix_entry __rcu **list;
	u64 best_rank = U64_MAX;
	int from;

	if (!origin || kind >= KEYMIX_KIND_LIMIT)
		return NULL;
	if (kind == to->kind)
		return origin;
	/* Pairs with the release in keymix_nearest_reserve(). */
	list = smp_load_acquire(&candidates[kind]);
	from = keymix_item_node(keymix_item_of(origin));
	for (u32 i = 0; list && i < candidate_count(); i++) {
		const struct keymix_entry *entry = keymix_dereference(list[i]);
		u64 rank;

		if (!entry)
			continue;
		/* By distance, and then by index. */
		rank = (u64)distance(from, keymix_item_node(keymix_item_of(entry))) << 32 |
		       entry->place.index;
		if (rank < best_rank) {
			best = entry;
			best_rank = rank;
		}
	}
	return best;
}
EXPORT_SYMBOL_GPL(keymix_registry_borrow_nearest);
