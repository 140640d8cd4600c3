// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From an entry's removal to its last put, with no holder in the way of an unplug. */
#include "internal.h"

#include <linux/delay.h>
#include <linux/of.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

/* Items that are gone, but still have their devices. */
static DEFINE_MUTEX(lingering_lock);
static LIST_HEAD(lingering);

/* Deferred calls whose grace period has passed, and the number of all that have not ended. */
static LLIST_HEAD(due);
static atomic_t unfinished;

static void call_due(struct work_struct *work)
{
	struct keymix_deferred *deferred, *next;

	llist_for_each_entry_safe(deferred, next, llist_del_all(&due), due) {
		deferred->call(deferred);
		/* Pairs with the acquire in release_lingering(). */
		atomic_dec_return_release(&unfinished);
		cond_resched();
	}
}

static DECLARE_WORK(due_work, call_due);

/* An RCU callback must not release a device, so it hands over to a work item. */
static void become_due(struct rcu_head *rcu)
{
	llist_add(&container_of(rcu, struct keymix_deferred, rcu)->due, &due);
	schedule_work(&due_work);
}

/* Run @call in process context after a grace period, for a caller that must not wait for one. */
void keymix_defer(struct keymix_deferred *deferred, void (*call)(struct keymix_deferred *))
{
	deferred->call = call;
	atomic_inc(&unfinished);
	call_rcu(&deferred->rcu, become_due);
}

/* Wait for every keymix_defer() so far. */
void keymix_flush_deferred(void)
{
	rcu_barrier();
	flush_work(&due_work);
}

/* The last put_device() looks for a release function in the device, its type and its class. */
static struct keymix_needs needs_of(const struct device *dev)
{
	void (*release)(struct device *dev) = dev->release;
	struct keymix_needs needs = { dev };

	if (!release && dev->type) {
		needs.type = dev->type;
		release = dev->type->release;
	}
	if (!release && dev->class) {
		needs.class = dev->class;
		release = dev->class->dev_release;
	}
	needs.release = release;
	return needs;
}

/* The item has just gone. What its device needs must stay until it has let go of the device. */
void keymix_item_linger(struct keymix_item *item)
{
	if (!keymix_entry_holds_device(&item->entry))
		return;
	item->needs = needs_of(item->entry.dev);
	mutex_lock(&lingering_lock);
	list_add(&item->lingering, &lingering);
	mutex_unlock(&lingering_lock);
}

static void put_real_device(struct keymix_item *item, struct device *dev)
{
	put_device(dev);
	mutex_lock(&lingering_lock);
	list_del_init(&item->lingering);
	mutex_unlock(&lingering_lock);
}

void keymix_entry_destroy(const struct keymix_entry *entry)
{
	struct keymix_item *item = keymix_item_of(entry);

	if (keymix_entry_holds_device(entry))
		put_real_device(item, entry->dev);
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

	/* A holder that reads the new pointer finds the device initialized. */
	smp_store_release(&item->entry.dev, blank);
	/* And one that has read the old pointer is done with it. */
	synchronize_rcu();
	put_real_device(item, real);
}

/* End the registry's own hold. Nobody has seen the item, or not for a grace period. */
void keymix_item_release(struct keymix_item *item)
{
#ifdef CONFIG_OF
	of_node_put(item->of_node);
#endif
	if (refcount_read(&item->entry.holders) > 1 && keymix_entry_holds_device(&item->entry)) {
		if (item->entry.keep_device) {
			mutex_lock(&lingering_lock);
			item->entry.only_held = true;
			mutex_unlock(&lingering_lock);
		} else {
			replace_with_blank_device(item);
		}
	}
	keymix_entry_put(&item->entry);
}

static void release_item(struct keymix_deferred *deferred)
{
	keymix_item_release(container_of(deferred, struct keymix_item, deferred));
}

void keymix_item_release_later(struct keymix_item *item)
{
	keymix_defer(&item->deferred, release_item);
}

static bool needs_module(const struct keymix_needs *needs, const void *module)
{
	return within_module((unsigned long)needs->device, module) ||
	       within_module((unsigned long)needs->type, module) ||
	       within_module((unsigned long)needs->class, module) ||
	       within_module((unsigned long)needs->release, module);
}

static bool needs_class(const struct keymix_needs *needs, const void *class)
{
	return needs->class == class;
}

bool keymix_device_needs_module(const struct device *dev, const struct module *module)
{
	const struct keymix_needs needs = needs_of(dev);

	return needs_module(&needs, module);
}

/*
 * An item whose device needs @thing, now held by the caller too; NULL if there is none;
 * or -EBUSY if another thread is yet to deal with the device.
 */
static struct keymix_item *get_lingering(bool (*needs)(const struct keymix_needs *, const void *),
					 const void *thing)
{
	struct keymix_item *item, *found = NULL;

	mutex_lock(&lingering_lock);
	list_for_each_entry(item, &lingering, lingering) {
		if (!needs(&item->needs, thing))
			continue;
		found = ERR_PTR(-EBUSY);
		if (item->entry.only_held && refcount_inc_not_zero(&item->entry.holders)) {
			item->entry.only_held = false;
			found = item;
		}
		break;
	}
	mutex_unlock(&lingering_lock);
	return found;
}

/* Release the removed devices that need @thing, which is about to be freed. */
static void release_lingering(bool (*needs)(const struct keymix_needs *, const void *),
			      const void *thing)
{
	struct keymix_item *item;

	/* Sites hold devices too. The acquire pairs with the release in call_due(). */
	if (atomic_read_acquire(&unfinished))
		keymix_flush_deferred();
	while ((item = get_lingering(needs, thing))) {
		if (IS_ERR(item)) {
			msleep(20);
			continue;
		}
		replace_with_blank_device(item);
		keymix_entry_put(&item->entry);
	}
}

void keymix_items_leave_module(struct module *module)
{
	release_lingering(needs_module, module);
}

void keymix_items_leave_class(const struct class *class)
{
	release_lingering(needs_class, class);
}
