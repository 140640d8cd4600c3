// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A new entry, and what it knows of its device. */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/of.h>
#include <linux/pci.h>
#include <linux/slab.h>

/* N if @name is @prefix and the decimal number N, or else KEYMIX_NO_PLACE. */
s64 keymix_number_after(const char *name, const char *prefix)
{
	size_t length = strlen(prefix);
	u32 number;

	if (strncmp(name, prefix, length) || !isdigit(name[length]) ||
	    kstrtou32(name + length, 10, &number))
		return KEYMIX_NO_PLACE;
	return number;
}

/*
 * Whether it is known that no removal waits for this device's last reference. The removals
 * of I2C adapters, NTB devices, sound cards and PCMCIA sockets do, among others.
 */
bool keymix_device_can_be_kept(const struct device *dev)
{
	return dev_is_pci(dev) || keymix_has_class(dev, "net");
}

int keymix_entry_name(const struct keymix_entry *entry, char *name, size_t size)
{
	const char *text;
	size_t length;

	rcu_read_lock();
	text = rcu_dereference(keymix_item_of(entry)->name)->text;
	length = strlen(text);
	if (length < size)
		memcpy(name, text, length + 1);
	rcu_read_unlock();
	return length < size ? length : -ENOSPC;
}
EXPORT_SYMBOL_GPL(keymix_entry_name);

/* The caller is the one holder of the new item, until keymix_item_release(). */
struct keymix_item *keymix_item_create(const struct keymix_claim *claim, gfp_t gfp)
{
	struct keymix_item *item = kzalloc(sizeof(*item), gfp);
	struct device *dev = claim->dev;

	if (!item)
		return NULL;
	item->entry.place = (struct keymix_place){ claim->kind, claim->index };
	item->entry.dev = dev;
	item->watcher = claim->watcher;
	item->entry.priority = claim->priority;
	item->entry.keep_device = claim->keep_device;
	INIT_LIST_HEAD(&item->lingering);
	refcount_set(&item->entry.holders, 1);
	if (!keymix_entry_holds_device(&item->entry))
		return item;
	get_device(dev);
#ifdef CONFIG_OF
	while (keymix_parent_of(dev) && !dev->of_node)
		dev = dev->parent;
	item->of_node = of_node_get(dev->of_node);
#endif
	return item;
}

struct device *keymix_entry_get_device(const struct keymix_entry *entry)
{
	struct device *dev;

	rcu_read_lock();
	dev = keymix_entry_is_gone(entry) ? NULL : get_device(entry->dev);
	rcu_read_unlock();
	return dev;
}
EXPORT_SYMBOL_GPL(keymix_entry_get_device);
