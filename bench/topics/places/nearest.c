// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Distances on a server with two host bridges and four switches, each with two GPUs and two
 * NICs. The virtual NICs are places too, on the real ones' functions. The peer walks the
 * devices' parents, and has only the real devices in its arrays.
 * Runs on: kernel
 */
#include <keymix/registry.h>

#include "../../../tests/guest/fake_pci.h"
#include "harness/row.h"

#define CARDS 8

struct input {
	struct keymix_place gpu, nic;
	const struct keymix_entry *gpu_entry, *nic_entry;
	u32 n;
};

union output {
	u32 unused;
};

static struct device *gpus[CARDS], *nics[CARDS];
static struct keymix_entry *gpu_entries[CARDS], *nic_entries[CARDS + 4096];
static u32 nic_kind, virtual_nics;

static struct keymix_entry *add(u32 kind, struct device *dev)
{
	struct keymix_entry *entry = keymix_registry_add(kind, KEYMIX_ANY_INDEX, dev, NULL);

	MUST(PTR_ERR_OR_ZERO(entry));
	return entry;
}

static void make_server(void)
{
	struct device *host = NULL, *fork = NULL;

	nic_kind = keymix_registry_kind("nic");
	for (u32 i = 0; i < CARDS; i++) {
		if (i % 4 == 0)
			host = fake_pci_device(NULL, 0);
		if (i % 2 == 0)
			fork = fake_pci_card(host, PCI_EXP_TYPE_UPSTREAM);
		gpus[i] = fake_pci_card(fork, PCI_EXP_TYPE_ENDPOINT);
		nics[i] = fake_pci_card(fork, PCI_EXP_TYPE_ENDPOINT);
		gpu_entries[i] = add(KEYMIX_GPU, gpus[i]);
		nic_entries[i] = add(nic_kind, nics[i]);
	}
}

static void pick(struct input *in, u32 i, u32 n)
{
	if (!nic_kind)
		make_server();
	for (; virtual_nics < n; virtual_nics++)
		nic_entries[CARDS + virtual_nics] = add(nic_kind, nics[virtual_nics % CARDS]);
	for (; virtual_nics > n; virtual_nics--)
		keymix_registry_remove(nic_entries[CARDS + virtual_nics - 1]);
	in->gpu_entry = gpu_entries[in->gpu.index % CARDS];
	in->nic_entry = nic_entries[in->nic.index % CARDS];
	in->gpu = in->gpu_entry->place;
	in->nic = in->nic_entry->place;
	in->n %= CARDS;
}

static const struct workload server = { pick, { { "8 GPUs, 8 NICs", 0 } } };
static const struct workload crowded = { pick, { { "and 4,096 virtual NICs", 4096 } } };

static u32 depth_of(const struct device *dev)
{
	u32 depth = 0;

	for (; dev; dev = dev->parent)
		depth++;
	return depth;
}

/* The depth of the lowest ancestor that two devices share, or 0. */
static u32 shared_depth(const struct device *a, u32 a_depth, const struct device *b)
{
	u32 b_depth = depth_of(b);

	for (; b_depth > a_depth; b_depth--)
		b = b->parent;
	for (; a_depth > b_depth; a_depth--)
		a = a->parent;
	for (; a != b; a_depth--) {
		a = a->parent;
		b = b->parent;
	}
	return a_depth;
}

static u32 nearest_by_hand(struct device *const *cards, const struct device *from)
{
	u32 depth = depth_of(from), deepest = 0, best = 0;

	for (u32 i = 0; i < CARDS; i++) {
		u32 shared = shared_depth(from, depth, cards[i]);

		if (shared > deepest) {
			deepest = shared;
			best = i;
		}
	}
	return best;
}

/* An insertion sort, which keeps ties in the order of their indices. */
static u32 nth_by_hand(struct device *const *cards, const struct device *from, u32 n)
{
	u32 depth = depth_of(from), shared[CARDS], order[CARDS];

	for (u32 i = 0, at; i < CARDS; i++) {
		shared[i] = shared_depth(from, depth, cards[i]);
		for (at = i; at && shared[order[at - 1]] < shared[i]; at--)
			order[at] = order[at - 1];
		order[at] = i;
	}
	return order[n % CARDS];
}

static u32 distance_by_hand(const struct device *a, const struct device *b)
{
	u32 depth = depth_of(a), shared = shared_depth(a, depth, b);

	if (shared <= 1)
		return shared ? KEYMIX_SAME_HOST_BRIDGE : KEYMIX_SAME_NODE;
	return depth - shared <= 2 ? KEYMIX_SAME_SWITCH : KEYMIX_SAME_ROOT_PORT;
}

#define BORROWED_INDEX(lookup)                                \
	({                                                    \
		const struct keymix_entry *entry;             \
		u32 index;                                    \
		rcu_read_lock();                              \
		entry = lookup;                               \
		index = entry ? entry->place.index : -ENOENT; \
		rcu_read_unlock();                            \
		index;                                        \
	})

ROW("`keymix_registry_borrow_nearest`, a GPU", MANY, server,
    BORROWED_INDEX(keymix_registry_borrow_nearest(KEYMIX_GPU, &in->nic)), "a walk of the parents",
    nearest_by_hand(gpus, nics[in->nic.index]));
ROW("`keymix_registry_borrow_nth_nearest`", MANY, server,
    BORROWED_INDEX(keymix_registry_borrow_nth_nearest(KEYMIX_GPU, &in->nic, in->n)),
    "a walk of the parents", nth_by_hand(gpus, nics[in->nic.index], in->n));
ROW("`keymix_entry_distance`", MANY, server, keymix_entry_distance(in->gpu_entry, in->nic_entry),
    "a walk of the parents", distance_by_hand(gpus[in->gpu.index], nics[in->nic.index]));
ROW("`keymix_registry_borrow_nearest`, a NIC", MANY, server,
    BORROWED_INDEX(keymix_registry_borrow_nearest(nic_kind, &in->gpu)), "a walk of the parents",
    nearest_by_hand(nics, gpus[in->gpu.index]));
ROW("`keymix_registry_borrow_nearest`, a NIC", MANY, crowded,
    BORROWED_INDEX(keymix_registry_borrow_nearest(nic_kind, &in->gpu)), "a walk of the parents",
    nearest_by_hand(nics, gpus[in->gpu.index]));
