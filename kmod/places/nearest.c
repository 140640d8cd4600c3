// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The places of a kind, from near to far.
 *
 * Those at one site are equally far from anything, so a search compares only these
 * groups, and each group's lowest place stands for it. A place with no hardware is in
 * no group.
 *
 * A search cannot be stored, since a device's node may change unannounced. What is stored
 * is a guess: the result of a search that ignores nodes. Nodes only ever add to a
 * distance, so the guess is right whenever it turns out to be on the asker's own node.
 */
#include "distance.h"

#include <linux/rculist.h>
#include <linux/slab.h>
#include <linux/sort.h>

/* The places of one kind at one site. */
struct keymix_group {
	struct hlist_node in_kind;
	struct list_head in_site;
	struct keymix_site *site;
	const struct keymix_entry __rcu *lowest;
	u32 count;
	u32 kind;
	/* In the order of their indices. Readers do not use this list. */
	struct list_head items;
	struct rcu_head rcu;
};

static struct hlist_head groups[KEYMIX_KIND_LIMIT];

/* The guesses of all sites outside the PCIe tree, from which other devices differ only by node. */
static const struct keymix_entry __rcu *lowest_places[KEYMIX_KIND_LIMIT];

/* Under RCU or changes_lock. */
#define for_each_group(group, kind) hlist_for_each_entry_rcu(group, &groups[kind], in_kind, true)

static const struct keymix_entry __rcu **guess_of(const struct keymix_site *site, u32 kind)
{
	return site && site->guesses ? &site->guesses[kind] : &lowest_places[kind];
}

/* By rank, and then by index. */
static u64 order_of(u32 rank, const struct keymix_entry *entry)
{
	return (u64)rank << 32 | entry->place.index;
}

static const struct keymix_entry *search(u32 kind, const struct keymix_site *from, bool with_nodes)
{
	const struct keymix_entry *best = NULL;
	struct keymix_group *group;
	u64 least = U64_MAX;

	for_each_group(group, kind) {
		const struct keymix_entry *entry = rcu_dereference_raw(group->lowest);
		u64 order = order_of(keymix_rank(from, group->site, with_nodes), entry);

		if (order < least) {
			best = entry;
			least = order;
		}
	}
	return best;
}

static const struct keymix_entry *guess_from(const struct keymix_site *from, u32 kind)
{
	struct keymix_group *group;

	/* The guesses that it shares with other sites know nothing of its own device. */
	if (from && !from->guesses && from->count == 1 && from->parts[0].dev)
		list_for_each_entry_rcu(group, &from->groups, in_site, true)
			if (group->kind == kind && rcu_access_pointer(group->lowest))
				return keymix_dereference(group->lowest);
	return keymix_dereference(*guess_of(from, kind));
}

static bool nodes_add_nothing(const struct keymix_site *from, const struct keymix_site *to)
{
	int node;

	if (!keymix_nodes_matter() || !from)
		return true;
	node = keymix_site_node(from);
	/* From an unknown node, all nodes are equally far. */
	return to && node != KEYMIX_SEVERAL_NODES && keymix_site_node(to) == node;
}

const struct keymix_entry *keymix_registry_borrow_nearest(u32 kind, const struct keymix_place *to)
{
	const struct keymix_entry *origin = keymix_registry_borrow(to), *guess;
	const struct keymix_site *from;

	if (!origin || kind >= KEYMIX_KIND_LIMIT)
		return NULL;
	from = keymix_site_of(origin);
	if (from && kind == to->kind)
		return origin;
	guess = guess_from(from, kind);
	if (!guess || nodes_add_nothing(from, keymix_site_of(guess)))
		return guess;
	return search(kind, from, true);
}
EXPORT_SYMBOL_GPL(keymix_registry_borrow_nearest);

static u32 count_places(u32 kind)
{
	struct keymix_group *group;
	u32 count = 0;

	for_each_group(group, kind)
		count += READ_ONCE(group->count);
	return count;
}

/*
 * Raise *@rank to the least that a place of @kind has from @from, and count the places
 * that have it. If there is none, it becomes U32_MAX.
 */
static u32 count_next_ties(u32 kind, const struct keymix_site *from, u32 *rank)
{
	u32 least = U32_MAX, count = 0;
	struct keymix_group *group;

	for_each_group(group, kind) {
		u32 own = keymix_rank(from, group->site, keymix_nodes_matter());

		if (own < *rank || own > least)
			continue;
		count = (own == least ? count : 0) + READ_ONCE(group->count);
		least = own;
	}
	*rank = least;
	return count;
}

/* The @n-th in the order of their indices of the places that have @rank, apart from @origin. */
static const struct keymix_entry *nth_tie(u32 kind, const struct keymix_entry *origin, u32 rank,
					  u32 n)
{
	const struct keymix_site *from = keymix_site_of(origin), *site = NULL;
	XA_STATE(walk, keymix_index_entries(kind), 0);
	const struct keymix_entry *entry;
	bool ties = false;

	if (!walk.xa)
		return NULL;
	xas_for_each_marked(&walk, entry, U32_MAX, KEYMIX_HAS_HARDWARE) {
		if (xas_retry(&walk, entry) || entry == origin)
			continue;
		/* Neighbouring indices often share a site, as the CPUs of a node do. */
		if (keymix_site_of(entry) != site) {
			site = keymix_site_of(entry);
			ties = site && keymix_rank(from, site, keymix_nodes_matter()) == rank;
		}
		if (ties && !n--)
			return entry;
	}
	return NULL;
}

const struct keymix_entry *keymix_registry_borrow_nth_nearest(u32 kind,
							      const struct keymix_place *to, u32 n)
{
	const struct keymix_entry *origin = keymix_registry_borrow(to), *entry = NULL;
	u32 count, rank = 0, own_rank = U32_MAX;
	const struct keymix_site *from;

	if (!origin || kind >= KEYMIX_KIND_LIMIT)
		return NULL;
	count = count_places(kind);
	n = count ? n % count : 0;
	if (!n)
		return keymix_registry_borrow_nearest(kind, to);

	/* The xarray wants this lock, even if the caller has only turned interrupts off. */
	rcu_read_lock();
	from = keymix_site_of(origin);
	/* A place comes first in its own kind, and so not again among its ties. */
	if (from && kind == to->kind) {
		own_rank = keymix_rank(from, from, keymix_nodes_matter());
		n--;
	}
	for (;; rank++) {
		count = count_next_ties(kind, from, &rank);
		if (rank == U32_MAX)
			break;
		if (count && rank == own_rank)
			count--;
		if (n < count) {
			entry = nth_tie(kind, origin, rank, n);
			break;
		}
		n -= count;
	}
	rcu_read_unlock();
	/* The counts were off if a place went or moved meanwhile. */
	return entry ?: keymix_registry_borrow_nearest(kind, to);
}
EXPORT_SYMBOL_GPL(keymix_registry_borrow_nth_nearest);

/* Fill @orders as far as there is @room, and return the room that it would take. */
static int list_orders(u32 kind, const struct keymix_place *to, u64 *orders, int room)
{
	const struct keymix_entry *origin = keymix_registry_borrow(to), *entry;
	XA_STATE(walk, keymix_index_entries(kind), 0);
	const struct keymix_site *from;
	int count = 0;

	if (!origin || !walk.xa)
		return -ENODEV;
	from = keymix_site_of(origin);
	xas_for_each_marked(&walk, entry, U32_MAX, KEYMIX_HAS_HARDWARE) {
		u32 rank = 0;

		if (xas_retry(&walk, entry) || count++ >= room)
			continue;
		if (entry != origin)
			rank = 1 + keymix_rank(from, keymix_site_of(entry), keymix_nodes_matter());
		orders[count - 1] = order_of(rank, entry);
	}
	return count;
}

static int compare_orders(const void *a, const void *b)
{
	return (*(const u64 *)a > *(const u64 *)b) - (*(const u64 *)a < *(const u64 *)b);
}

/*
 * All that keymix_registry_borrow_nth_nearest() would give, for a caller that may sleep.
 * Return an error, or the length of *@orders, whose low halves are the indices and which
 * the caller kvfree()s.
 */
int keymix_nearest_sort(u32 kind, const struct keymix_place *to, u64 **orders)
{
	for (int count = 64, room; count >= 0; kvfree(*orders)) {
		room = 2 * count;
		*orders = kvmalloc_array(room, sizeof(**orders), GFP_KERNEL);
		if (!*orders)
			return -ENOMEM;
		rcu_read_lock();
		count = list_orders(kind, to, *orders, room);
		rcu_read_unlock();
		if (count >= 0 && count <= room) {
			sort(*orders, count, sizeof(**orders), compare_orders, NULL);
			return count;
		}
	}
	return -ENODEV;
}

/* The rest changes the groups, under changes_lock. */

static u64 order_without_nodes(const struct keymix_site *from, const struct keymix_entry *entry)
{
	return order_of(keymix_rank(from, keymix_site_of(entry), false), entry);
}

/* @entry has become the lowest of its group, or has left it, or both by a move. */
static void update_guess(const struct keymix_site *from, const struct keymix_entry *entry,
			 bool is_lowest)
{
	const struct keymix_entry __rcu **slot = guess_of(from, entry->place.kind);
	const struct keymix_entry *guess = rcu_dereference_protected(*slot, true);

	if (guess == entry)
		rcu_assign_pointer(*slot, search(entry->place.kind, from, false));
	else if (is_lowest &&
		 (!guess || order_without_nodes(from, entry) < order_without_nodes(from, guess)))
		rcu_assign_pointer(*slot, entry);
}

static void update_guesses(const struct keymix_item *item)
{
	bool is_lowest = item->group && rcu_access_pointer(item->group->lowest) == &item->entry;
	struct keymix_site *site;

	update_guess(NULL, &item->entry, is_lowest);
	list_for_each_entry(site, &keymix_pci_sites, pci_link)
		update_guess(site, &item->entry, is_lowest);
}

/*
 * The group that @item belongs in now; NULL if it has no hardware; or -ENOMEM. A new
 * group is empty, and must go to keymix_nearest_move() or keymix_nearest_drop().
 */
struct keymix_group *keymix_nearest_group_for(const struct keymix_item *item, gfp_t gfp)
{
	struct keymix_site *site = keymix_site_for(&item->entry, gfp);
	struct keymix_group *group;

	if (IS_ERR_OR_NULL(site))
		return ERR_CAST(site);
	list_for_each_entry(group, &site->groups, in_site)
		if (group->kind == item->entry.place.kind)
			return group;

	group = kzalloc(sizeof(*group), gfp);
	if (!group) {
		if (list_empty(&site->groups))
			keymix_site_remove(site);
		return ERR_PTR(-ENOMEM);
	}
	if (list_empty(&site->groups) && site->guesses)
		for (u32 kind = 0; kind < KEYMIX_KIND_LIMIT; kind++)
			RCU_INIT_POINTER(site->guesses[kind], search(kind, site, false));
	group->site = site;
	group->kind = item->entry.place.kind;
	INIT_LIST_HEAD(&group->items);
	list_add_rcu(&group->in_site, &site->groups);
	return group;
}

/* Free a group if it is empty, and its site with the last one. */
void keymix_nearest_drop(struct keymix_group *group)
{
	if (!group || group->count)
		return;
	list_del_rcu(&group->in_site);
	if (list_empty(&group->site->groups))
		keymix_site_remove(group->site);
	kfree_rcu(group, rcu);
}

/* Show readers a group's list of items as it is now. One in its kind's list has a lowest. */
static void publish_group(struct keymix_group *group, int more)
{
	struct keymix_item *first =
		list_first_entry_or_null(&group->items, struct keymix_item, in_group);

	WRITE_ONCE(group->count, group->count + more);
	if (!first) {
		hlist_del_rcu(&group->in_kind);
		return;
	}
	rcu_assign_pointer(group->lowest, &first->entry);
	if (hlist_unhashed(&group->in_kind))
		hlist_add_tail_rcu(&group->in_kind, &groups[group->kind]);
}

/* From the end, as a new index is most often the highest. */
static void link_in_order(struct keymix_item *item, struct keymix_group *group)
{
	struct keymix_item *before;

	list_for_each_entry_reverse(before, &group->items, in_group)
		if (before->entry.place.index < item->entry.place.index)
			break;
	list_add(&item->in_group, &before->in_group);
}

/* Give an item that readers cannot see yet the site of its future group. */
void keymix_nearest_prepare(struct keymix_item *item, struct keymix_group *group)
{
	RCU_INIT_POINTER(item->site, group ? group->site : NULL);
}

/* Move an item from its group, if it has one, to @group, which may be NULL too. */
void keymix_nearest_move(struct keymix_item *item, struct keymix_group *group)
{
	struct keymix_group *old = item->group;

	if (group == old)
		return;
	if (old)
		list_del(&item->in_group);
	item->group = group;
	/* Whoever still borrows a removed entry gets the answers from where it was. */
	if (!keymix_entry_is_gone(&item->entry)) {
		rcu_assign_pointer(item->site, group ? group->site : NULL);
		keymix_index_mark(item, group);
	}
	/* The new group first, and at the end of the list, so that no search misses both. */
	if (group) {
		link_in_order(item, group);
		publish_group(group, 1);
	}
	if (old)
		publish_group(old, -1);
	update_guesses(item);
	keymix_nearest_drop(old);
}
