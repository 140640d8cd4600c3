// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * From a device, its name or its device-tree node back to its place. The tables change
 * under changes_lock, and are read under RCU.
 */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/hashtable.h>
#include <linux/netdevice.h>
#include <linux/of.h>
#include <linux/slab.h>
#include <linux/stringhash.h>

#define PCI_NAME_SIZE sizeof("ffffffff:ff:ff.f")
#define TABLE_BITS (IS_ENABLED(CONFIG_BASE_SMALL) ? 6 : 12)

static DEFINE_HASHTABLE(devices, TABLE_BITS);
static DEFINE_HASHTABLE(names, TABLE_BITS);

static struct keymix_name *name_of(const struct keymix_item *item)
{
	return rcu_dereference_protected(item->name, true);
}

static u32 hash_name(const char *text, size_t length)
{
	return full_name_hash(NULL, text, length);
}

/* A copy of the present name of an item's device. */
struct keymix_name *keymix_devices_copy_name(struct keymix_item *item, gfp_t gfp)
{
	struct device *dev = item->entry.dev;
	const char *text = dev ? dev_name(dev) : "";
	struct keymix_name *name;
	size_t size;

	/* A network device also has its name in an array, which a rename does not free. */
	if (dev && keymix_has_class(dev, "net")) {
		text = to_net_dev(dev)->name;
		size = strnlen(text, IFNAMSIZ - 1) + 1;
	} else {
		size = strlen(text) + 1;
	}
	name = kzalloc(struct_size(name, text, size), gfp);
	if (name) {
		memcpy(name->text, text, size - 1);
		name->length = strlen(name->text);
		name->entry = &item->entry;
	}
	return name;
}

static void link_name(struct keymix_name *name)
{
	hash_add_rcu(names, &name->link, hash_name(name->text, name->length));
}

void keymix_devices_insert(struct keymix_item *item)
{
	if (!item->entry.dev)
		return;
	hash_add_rcu(devices, &item->by_device, (unsigned long)item->entry.dev);
	link_name(name_of(item));
}

void keymix_devices_erase(struct keymix_item *item)
{
	if (!item->entry.dev)
		return;
	hash_del_rcu(&item->by_device);
	hash_del_rcu(&name_of(item)->link);
}

void keymix_devices_rename(struct keymix_item *item)
{
	struct keymix_name *old = name_of(item);
	struct keymix_name *new = keymix_devices_copy_name(item, GFP_WATCHER);

	/* A reader that is past the head of the chain would miss both copies of one name. */
	if (!strcmp(old->text, new->text)) {
		kfree(new);
		return;
	}
	link_name(new);
	rcu_assign_pointer(item->name, new);
	hash_del_rcu(&old->link);
	kfree_rcu(old, rcu);
}

/* The next item of @dev after @item, or with NULL the first. The caller has changes_lock. */
struct keymix_item *keymix_devices_next(const struct device *dev, struct keymix_item *item)
{
	if (!item) {
		hash_for_each_possible(devices, item, by_device, (unsigned long)dev)
			if (item->entry.dev == dev)
				break;
	} else {
		hlist_for_each_entry_continue(item, by_device)
			if (item->entry.dev == dev)
				break;
	}
	return item;
}

/*
 * Whichever of @best and @entry has the lower place. @entry must be of @kind, unless that is 0.
 * It must also be at its place, so that it comes and goes at one moment for every lookup.
 */
static const struct keymix_entry *lower(const struct keymix_entry *best,
					const struct keymix_entry *entry, u32 kind)
{
	if ((kind && entry->place.kind != kind) || keymix_registry_borrow(&entry->place) != entry)
		return best;
	if (best && keymix_position(best->place.kind, best->place.index) <
			    keymix_position(entry->place.kind, entry->place.index))
		return best;
	return entry;
}

const struct keymix_entry *keymix_registry_get_by_device(u32 kind, const struct device *dev)
{
	const struct keymix_entry *best = NULL;
	struct keymix_item *item;

	rcu_read_lock();
	hash_for_each_possible_rcu(devices, item, by_device, (unsigned long)dev)
		if (item->entry.dev == dev)
			best = lower(best, &item->entry, kind);
	keymix_entry_get(best);
	rcu_read_unlock();
	return best;
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_device);

const struct keymix_entry *keymix_registry_get_by_ancestor(u32 kind, const struct device *dev)
{
	const struct keymix_entry *entry = NULL;

	for (; dev && !entry; dev = dev->parent)
		entry = keymix_registry_get_by_device(kind, dev);
	return entry;
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_ancestor);

/* Step over the blanks at the start of *@text, and return its length without those at the end. */
static size_t trim(const char **text)
{
	size_t length;

	while (isspace(**text))
		++*text;
	for (length = strlen(*text); length && isspace((*text)[length - 1]);)
		length--;
	return length;
}

/*
 * Write a PCI address as sysfs does, and return its length, or 0 for other text.
 * lspci leaves out domain 0, and nvidia-smi writes eight digits and capitals.
 */
static size_t to_pci_name(char name[PCI_NAME_SIZE], const char *text, size_t length)
{
	u32 domain, bus, slot, function;
	int end = 0;

	if (sscanf(text, "%8x:%2x:%2x.%1x%n", &domain, &bus, &slot, &function, &end) != 4) {
		domain = 0;
		if (sscanf(text, "%2x:%2x.%1x%n", &bus, &slot, &function, &end) != 3)
			return 0;
	}
	if (end != length)
		return 0;
	return scnprintf(name, PCI_NAME_SIZE, "%04x:%02x:%02x.%x", domain, bus, slot, function);
}

static const struct keymix_entry *borrow_by_exact_name(u32 kind, const char *text, size_t length)
{
	const struct keymix_entry *best = NULL;
	struct keymix_name *name;

	hash_for_each_possible_rcu(names, name, link, hash_name(text, length))
		if (name->length == length && !memcmp(name->text, text, length))
			best = lower(best, name->entry, kind);
	return best;
}

static inline const struct keymix_entry *borrow_by_name(u32 kind, const char *text, size_t length)
{
	const struct keymix_entry *entry = borrow_by_exact_name(kind, text, length);
	char pci_name[PCI_NAME_SIZE];

	if (entry || !to_pci_name(pci_name, text, length))
		return entry;
	return borrow_by_exact_name(kind, pci_name, strlen(pci_name));
}

static const struct keymix_entry *get_by_device_tree(u32 kind, const char *name, size_t length)
{
	const struct keymix_entry *best = NULL;
#ifdef CONFIG_OF
	char *path = kmemdup_nul(name, length, GFP_KERNEL);
	/* The kernel would treat a colon and what follows as options, and ignore them. */
	struct device_node *node = path && !strchr(path, ':') ? of_find_node_by_path(path) : NULL;
	const struct keymix_entry *entry;

	kfree(path);
	if (!node)
		return NULL;
	rcu_read_lock();
	keymix_registry_for_each(entry, kind)
		if (keymix_item_of(entry)->of_node == node &&
		    (!best || (best->dev->of_node != node && entry->dev->of_node == node)))
			best = entry;
	keymix_entry_get(best);
	rcu_read_unlock();
	of_node_put(node);
#endif
	return best;
}

const struct keymix_entry *keymix_registry_get_by_name(u32 kind, const char *name)
{
	size_t length = trim(&name);
	const struct keymix_entry *entry;

	rcu_read_lock();
	entry = keymix_entry_get(borrow_by_name(kind, name, length));
	rcu_read_unlock();
	return entry ?: get_by_device_tree(kind, name, length);
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_name);

/* Without the device tree, so that it works in any context. */
int keymix_devices_find_name(struct keymix_place *place, u32 kind, const char *name)
{
	size_t length = trim(&name);
	const struct keymix_entry *entry;

	rcu_read_lock();
	entry = borrow_by_name(kind, name, length);
	if (entry)
		*place = entry->place;
	rcu_read_unlock();
	return entry ? 0 : -EINVAL;
}
