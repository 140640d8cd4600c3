// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From a place to the hardware below it. All of this runs under changes_lock. */
#include "site.h"

#include <linux/hashtable.h>
#include <linux/netdevice.h>
#include <linux/pci.h>
#include <linux/slab.h>

static DEFINE_HASHTABLE(sites, 8);
LIST_HEAD(keymix_pci_sites);

/* The physical PCI function that @dev is or lies below, or else @dev. NULL if it is virtual. */
static struct device *hardware_of(struct device *dev)
{
	struct device *top = dev;

	while (!dev_is_pci(top) && keymix_parent_of(top))
		top = top->parent;
	if (dev_is_pci(top))
		return &pci_physfn(to_pci_dev(top))->dev;
	/* The driver core puts such a device in /sys/devices/virtual. */
	if (top->class && !top->bus && dev_to_node(dev) == NUMA_NO_NODE)
		return NULL;
	return dev;
}

struct search {
	const struct device *after;
	struct device *next;
};

static int search_lower(struct net_device *netdev, struct netdev_nested_priv *priv)
{
	struct search *search = priv->data;
	struct device *dev = list_empty(&netdev->adj_list.lower) ? hardware_of(&netdev->dev) : NULL;

	if (dev > search->after && (!search->next || dev < search->next))
		search->next = dev;
	return 0;
}

/*
 * Step through the hardware of @dev in the order of its addresses in memory, which gives
 * equal sites equal lists. A stack of network devices has that of its lowest ones. None
 * of those can go meanwhile, as net.c waits for changes_lock when one is unregistered.
 */
static struct device *next_hardware(struct device *dev, const struct device *after)
{
	struct search search = { after };
	struct netdev_nested_priv priv = { .data = &search };

	if (!IS_ENABLED(CONFIG_NET) || !keymix_has_class(dev, "net"))
		return after ? NULL : hardware_of(dev);
	rcu_read_lock();
	search_lower(to_net_dev(dev), &priv);
	netdev_walk_all_lower_dev_rcu(to_net_dev(dev), search_lower, &priv);
	rcu_read_unlock();
	return search.next;
}

/* A port has one link, so all the functions on its bus are one card, or one switch. */
static bool is_port(struct device *dev)
{
	return dev_is_pci(dev) && (pci_pcie_type(to_pci_dev(dev)) == PCI_EXP_TYPE_ROOT_PORT ||
				   pci_pcie_type(to_pci_dev(dev)) == PCI_EXP_TYPE_DOWNSTREAM);
}

/*
 * Write the IDs on the way to a PCI function, backwards from @end unless that is NULL, and
 * count them. They are addresses, which stay in use for as long as the function is held.
 */
static u32 trace_path(struct device *function, unsigned long *end)
{
	struct pci_dev *pdev = to_pci_dev(function);
	struct device *dev = function;
	u32 depth = 0;

	for (; dev; dev = dev->parent) {
		unsigned long id = (unsigned long)dev;

		/* A port stands for the card or the switch at the other end of its link. */
		if (dev_is_pci(dev) && dev->parent && is_port(dev->parent)) {
			dev = dev->parent;
			id = (unsigned long)dev;
		} else if (dev == function) {
			id = (unsigned long)pdev->bus + PCI_SLOT(pdev->devfn);
		}
		depth++;
		if (end)
			*--end = id;
		if (!dev_is_pci(dev))
			break;
	}
	return depth;
}

static void free_site(struct keymix_site *site)
{
	for (u32 i = 0; i < site->count; i++)
		kfree(site->parts[i].path);
	kfree(site->guesses);
	kfree(site);
}

/* A site that has only the devices of its parts so far; NULL if it has none; or -ENOMEM. */
static struct keymix_site *list_hardware(const struct keymix_entry *entry, gfp_t gfp)
{
	struct keymix_site *site = NULL, *larger;
	struct keymix_hardware part = {};
	u32 count = 0;

	if (entry->place.kind == KEYMIX_CPU)
		part.node = cpu_to_node(entry->place.index);
	else if (entry->place.kind == KEYMIX_NODE)
		part.node = entry->place.index;
	else
		part.dev = next_hardware(entry->dev, NULL);
	if (!part.dev && keymix_entry_holds_device(entry))
		return NULL;
	do {
		larger = krealloc(site, struct_size(site, parts, count + 1), gfp);
		if (!larger) {
			kfree(site);
			return ERR_PTR(-ENOMEM);
		}
		site = larger;
		site->parts[count++] = part;
		part.dev = part.dev ? next_hardware(entry->dev, part.dev) : NULL;
	} while (part.dev);
	site->guesses = NULL;
	site->count = count;
	return site;
}

static bool same_hardware(const struct keymix_site *a, const struct keymix_site *b)
{
	if (a->count != b->count)
		return false;
	for (u32 i = 0; i < a->count; i++)
		if (a->parts[i].dev != b->parts[i].dev || a->parts[i].node != b->parts[i].node)
			return false;
	return true;
}

static int trace_paths(struct keymix_site *site, gfp_t gfp)
{
	for (struct keymix_hardware *part = site->parts; part < site->parts + site->count; part++) {
		if (!part->dev || !dev_is_pci(part->dev))
			continue;
		part->depth = trace_path(part->dev, NULL);
		part->path = kcalloc(part->depth, sizeof(*part->path), gfp);
		if (!site->guesses)
			site->guesses = kcalloc(KEYMIX_KIND_LIMIT, sizeof(*site->guesses), gfp);
		if (!part->path || !site->guesses)
			return -ENOMEM;
		trace_path(part->dev, part->path + part->depth);
		for (struct device *up = part->dev->parent; up && dev_is_pci(up); up = up->parent)
			part->bridges++;
	}
	return 0;
}

/* Where @entry lies now: a site, which has no groups if it is new; NULL; or -ENOMEM. */
struct keymix_site *keymix_site_for(const struct keymix_entry *entry, gfp_t gfp)
{
	struct keymix_site *site = list_hardware(entry, gfp), *known;
	unsigned long key;

	if (IS_ERR_OR_NULL(site))
		return site;
	key = (unsigned long)site->parts[0].dev + site->parts[0].node;
	hash_for_each_possible(sites, known, by_hardware, key) {
		if (same_hardware(known, site)) {
			free_site(site);
			return known;
		}
	}
	if (trace_paths(site, gfp)) {
		free_site(site);
		return ERR_PTR(-ENOMEM);
	}
	for (u32 i = 0; i < site->count; i++) {
		struct keymix_hardware *part = &site->parts[i];

		part->held = part->dev && keymix_device_can_be_kept(part->dev);
		if (part->held)
			get_device(part->dev);
	}
	INIT_LIST_HEAD(&site->groups);
	hash_add(sites, &site->by_hardware, key);
	if (site->guesses)
		list_add_tail(&site->pci_link, &keymix_pci_sites);
	return site;
}

static void release_site(struct keymix_deferred *deferred)
{
	struct keymix_site *site = container_of(deferred, struct keymix_site, deferred);

	for (u32 i = 0; i < site->count; i++)
		if (site->parts[i].held)
			put_device(site->parts[i].dev);
	free_site(site);
}

/* No new reader can reach the site. */
void keymix_site_remove(struct keymix_site *site)
{
	hash_del(&site->by_hardware);
	if (site->guesses)
		list_del(&site->pci_link);
	keymix_defer(&site->deferred, release_site);
}
