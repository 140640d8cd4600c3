// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An entry's memory, and its references to devices, from its creation to the last put. */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/delay.h>
#include <linux/netdevice.h>
#include <linux/of.h>
#include <linux/pci.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

/* Items that are gone but still held. */
static DEFINE_MUTEX(lingering_lock);
static LIST_HEAD(lingering);

/* Items whose grace period has passed, and the number of those still to be released. */
static LLIST_HEAD(retired);
static atomic_t unreleased;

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

/* By name, so that the registry does not need the I2C core. */
bool keymix_is_i2c_adapter(const struct device *dev)
{
	return dev->bus && !strcmp(dev->bus->name, "i2c") &&
	       keymix_number_after(dev_name(dev), "i2c-") >= 0;
}

struct keymix_name *keymix_name_of(struct device *dev, gfp_t gfp)
{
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
	}
	return name;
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

/*
 * A device copies its parent's node once, when it is added. Hyper-V and sysfs set
 * a PCI function's node later, so the devices below it use the function's own.
 */
static struct device *find_node_source(struct device *dev)
{
	struct device *pci = dev;

	while (pci && !dev_is_pci(pci))
		pci = pci->parent;
	if (!pci || (dev_to_node(pci) == NUMA_NO_NODE && dev_to_node(dev) != NUMA_NO_NODE))
		return dev;
	return pci;
}

int keymix_entry_node(const struct keymix_entry *entry)
{
	int node;

	rcu_read_lock();
	node = keymix_entry_is_gone(entry) ? entry->node : keymix_item_node(keymix_item_of(entry));
	rcu_read_unlock();
	return node;
}
EXPORT_SYMBOL_GPL(keymix_entry_node);

/*
 * The last put_device() looks for a release function in the device, its type and
 * its class. The last two may lie in a module that a holder outlasts, so store
 * the result of that search in the device itself.
 */
static void store_release_function(struct device *dev)
{
	if (!dev->release && dev->type)
		dev->release = dev->type->release;
	if (!dev->release && dev->class)
		dev->release = dev->class->dev_release;
}

static void take_device(struct keymix_item *item, struct device *dev)
{
	get_device(dev);
	if (item->entry.keep_device)
		store_release_function(dev);
	item->node_source = find_node_source(dev);
	if (item->node_source != dev)
		get_device(item->node_source);
#ifdef CONFIG_OF
	while (dev->parent && !dev->of_node)
		dev = dev->parent;
	item->of_node = of_node_get(dev->of_node);
#endif
}

static void drop_device(struct keymix_item *item)
{
	if (item->node_source != item->entry.dev)
		put_device(item->node_source);
	put_device(item->entry.dev);
#ifdef CONFIG_OF
	of_node_put(item->of_node);
#endif
}

/*
 * A CPU's device is static, and the kernel wipes it, count and all, when the CPU
 * is plugged in again. So only the other kinds take a reference.
 */
static bool holds_device_reference(const struct keymix_entry *entry)
{
	return entry->dev && entry->place.kind != KEYMIX_CPU;
}

/* The caller is the one holder of the new item. */
struct keymix_item *keymix_item_create(const struct keymix_claim *claim, gfp_t gfp)
{
	struct keymix_item *item = kzalloc(sizeof(*item), gfp);
	struct keymix_name *name = keymix_name_of(claim->dev, gfp);

	if (!item || !name) {
		kfree(item);
		kfree(name);
		return NULL;
	}
	item->entry.place = (struct keymix_place){ claim->kind, claim->index };
	item->entry.dev = claim->dev;
	item->watcher = claim->watcher;
	item->entry.priority = claim->priority;
	item->entry.keep_device = claim->keep_device;
	refcount_set(&item->entry.holders, 1);
	RCU_INIT_POINTER(item->name, name);
	if (holds_device_reference(&item->entry))
		take_device(item, claim->dev);
	else if (claim->kind == KEYMIX_CPU)
		item->entry.node = cpu_to_node(claim->index);
	else
		item->entry.node = claim->index;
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

void keymix_entry_destroy(const struct keymix_entry *entry)
{
	struct keymix_item *item = keymix_item_of(entry);

	if (holds_device_reference(&item->entry))
		drop_device(item);
	/* Only now, as the module with the device's release() waits while the item is listed. */
	if (item->entry.lingering) {
		mutex_lock(&lingering_lock);
		list_del(&item->link);
		mutex_unlock(&lingering_lock);
	}
	kfree(rcu_dereference_protected(item->name, true));
	kfree(item);
}
EXPORT_SYMBOL_GPL(keymix_entry_destroy);

struct blank_device {
	struct device dev;
	char name[];
};

static void release_blank_device(struct device *dev)
{
	kfree(container_of(dev, struct blank_device, dev));
}

static struct device *make_blank_device(const char *name)
{
	size_t size = strlen(name) + 1;
	struct blank_device *blank =
		kzalloc(struct_size(blank, name, size), GFP_KERNEL | __GFP_NOFAIL);

	device_initialize(&blank->dev);
	blank->dev.release = release_blank_device;
	blank->dev.init_name = memcpy(blank->name, name, size);
	return &blank->dev;
}

/* Give up the device of an item that is gone, and leave its holders something to read. */
static void replace_with_blank_device(struct keymix_item *item)
{
	struct device *real = item->entry.dev;
	struct device *blank = make_blank_device(rcu_dereference_protected(item->name, true)->text);

	if (item->node_source == real)
		item->node_source = blank;
	/* A holder that reads the new pointer finds the device initialized. */
	smp_store_release(&item->entry.dev, blank);
	/* And one that has read the old pointer is done with it. */
	synchronize_rcu();
	put_device(real);
}

/* End the registry's own hold. The item was removed at least a grace period ago. */
void keymix_item_release(struct keymix_item *item)
{
	if (refcount_read(&item->entry.holders) > 1 && holds_device_reference(&item->entry)) {
		if (item->entry.keep_device) {
			item->release = (unsigned long)item->entry.dev->release;
			mutex_lock(&lingering_lock);
			list_add(&item->link, &lingering);
			item->entry.lingering = true;
			mutex_unlock(&lingering_lock);
		} else {
			replace_with_blank_device(item);
		}
	}
	keymix_entry_put(&item->entry);
}

static void release_retired(struct work_struct *work)
{
	struct keymix_item *item, *next;

	llist_for_each_entry_safe(item, next, llist_del_all(&retired), retired) {
		keymix_item_release(item);
		atomic_dec(&unreleased);
		cond_resched();
	}
}

static DECLARE_WORK(release_work, release_retired);

/* An RCU callback must not release a device, so it hands the item to a work item. */
static void retire(struct rcu_head *rcu)
{
	llist_add(&container_of(rcu, struct keymix_item, rcu)->retired, &retired);
	schedule_work(&release_work);
}

/* keymix_item_release() after a grace period, for a caller that must not wait for one. */
void keymix_item_release_later(struct keymix_item *item)
{
	atomic_inc(&unreleased);
	call_rcu(&item->rcu, retire);
}

/* Wait for every keymix_item_release_later() so far. */
void keymix_items_flush(void)
{
	rcu_barrier();
	flush_work(&release_work);
}

/* A held item whose device needs @module; NULL if there is none; or -EBUSY during its last put. */
static struct keymix_item *get_lingering_in(struct module *module)
{
	struct keymix_item *item, *found = NULL;

	mutex_lock(&lingering_lock);
	list_for_each_entry(item, &lingering, link) {
		if (!within_module((unsigned long)item->entry.dev, module) &&
		    !within_module(item->release, module))
			continue;
		found = refcount_inc_not_zero(&item->entry.holders) ? item : ERR_PTR(-EBUSY);
		if (!IS_ERR(found))
			list_del_init(&item->link);
		break;
	}
	mutex_unlock(&lingering_lock);
	return found;
}

/* Release the removed devices that need @module, which is about to be freed. */
void keymix_items_leave_module(struct module *module)
{
	struct keymix_item *item;

	if (atomic_read(&unreleased))
		keymix_items_flush();
	while ((item = get_lingering_in(module))) {
		if (IS_ERR(item)) {
			msleep(20);
			continue;
		}
		replace_with_blank_device(item);
		keymix_entry_put(&item->entry);
	}
}
