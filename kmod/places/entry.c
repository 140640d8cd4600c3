// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An entry's life: it is added, announced, held, removed and freed. */
#include "internal.h"

#include <linux/err.h>
#include <linux/export.h>
#include <linux/if.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/workqueue.h>

/* While it is held no entry comes or goes, so a walk needs no RCU. */
static DEFINE_MUTEX(changes_lock);
static LIST_HEAD(subscribers);
static u64 last_serial;

/*
 * A CPU's device is static, and the kernel wipes it, count and all, when the
 * CPU is plugged in again. A reference would be of no use, and would be lost.
 */
static struct device *counted_device(const struct keymix_entry *entry)
{
	return entry->place.kind == KEYMIX_CPU ? NULL : entry->dev;
}

const struct keymix_entry *keymix_entry_get(const struct keymix_entry *entry)
{
	if (entry)
		refcount_inc(&keymix_item_of(entry)->holders);
	return entry;
}
EXPORT_SYMBOL_GPL(keymix_entry_get);

void keymix_entry_put(const struct keymix_entry *entry)
{
	might_sleep();
	if (!entry || !refcount_dec_and_test(&keymix_item_of(entry)->holders))
		return;
	put_device(counted_device(entry));
	kfree(keymix_item_of(entry));
}
EXPORT_SYMBOL_GPL(keymix_entry_put);

static void tell(struct keymix_subscriber *subscriber, const struct keymix_entry *entry, bool added)
{
	typeof(subscriber->added) callback = added ? subscriber->added : subscriber->removed;

	if (callback && (!subscriber->kind || subscriber->kind == entry->place.kind))
		callback(subscriber, entry);
}

static void tell_all(const struct keymix_entry *entry, bool added)
{
	struct keymix_subscriber *subscriber;

	list_for_each_entry(subscriber, &subscribers, link)
		tell(subscriber, entry, added);
}

static void replay(struct keymix_subscriber *subscriber, bool added)
{
	const struct keymix_entry *entry;

	keymix_registry_for_each(entry, subscriber->kind) {
		tell(subscriber, entry, added);
		cond_resched();
	}
}

static bool is_subscribed(const struct keymix_subscriber *subscriber)
{
	struct keymix_subscriber *other;

	list_for_each_entry(other, &subscribers, link)
		if (other == subscriber)
			return true;
	return false;
}

int keymix_registry_subscribe(struct keymix_subscriber *subscriber)
{
	int err = -EEXIST;

	if (subscriber->kind && !keymix_kind_is_known(subscriber->kind))
		return -EINVAL;
	mutex_lock(&changes_lock);
	if (!is_subscribed(subscriber)) {
		list_add_tail(&subscriber->link, &subscribers);
		replay(subscriber, true);
		err = 0;
	}
	mutex_unlock(&changes_lock);
	return err;
}
EXPORT_SYMBOL_GPL(keymix_registry_subscribe);

void keymix_registry_unsubscribe(struct keymix_subscriber *subscriber)
{
	mutex_lock(&changes_lock);
	if (is_subscribed(subscriber)) {
		list_del(&subscriber->link);
		replay(subscriber, false);
	}
	mutex_unlock(&changes_lock);
}
EXPORT_SYMBOL_GPL(keymix_registry_unsubscribe);

/* A watcher can neither refuse a device nor try again later, so it waits for memory. */
static struct keymix_entry *publish(const struct keymix_entry *model, s64 index, bool watched)
{
	gfp_t gfp = GFP_KERNEL | (watched ? __GFP_NOFAIL : 0);
	const char *name = model->dev ? dev_name(model->dev) : "";
	size_t room = max_t(size_t, strlen(name) + 1, IFNAMSIZ);
	struct keymix_item *item = kzalloc(struct_size(item, name, room), gfp);
	int err;

	if (!item)
		return ERR_PTR(-ENOMEM);
	item->entry = *model;
	item->entry.place.index = index;
	item->watched = watched;
	refcount_set(&item->holders, 1);
	strscpy(item->name, name, room);
	get_device(counted_device(model));

	mutex_lock(&changes_lock);
	item->entry.serial = ++last_serial;
	err = keymix_table_insert(item, index == KEYMIX_ANY_INDEX, gfp);
	if (!err)
		tell_all(&item->entry, true);
	mutex_unlock(&changes_lock);

	if (err)
		keymix_entry_put(&item->entry);
	return err ? ERR_PTR(err) : &item->entry;
}

/* The registry's hold is the caller's to drop, once a grace period has passed. */
static void withdraw(struct keymix_item *item)
{
	mutex_lock(&changes_lock);
	/* A holder that misses this store is one that the grace period waits for. */
	WRITE_ONCE(item->entry.gone, true);
	keymix_table_erase(item);
	tell_all(&item->entry, false);
	mutex_unlock(&changes_lock);
}

struct keymix_entry *keymix_registry_add(u32 kind, s64 index, struct device *dev, void *payload)
{
	struct keymix_entry model = { .place.kind = kind, .dev = dev, .payload = payload };

	if (!keymix_kind_is_known(kind) || !dev || !dev_name(dev))
		return ERR_PTR(-EINVAL);
	if (kind == KEYMIX_CPU || kind == KEYMIX_NODE || kind == KEYMIX_NET)
		return ERR_PTR(-EPERM);
	if (index < KEYMIX_ANY_INDEX || index > U32_MAX)
		return ERR_PTR(-ERANGE);
	model.node = dev_to_node(dev);
	return publish(&model, index, false);
}
EXPORT_SYMBOL_GPL(keymix_registry_add);

void keymix_registry_remove(struct keymix_entry *entry)
{
	if (IS_ERR_OR_NULL(entry))
		return;
	withdraw(keymix_item_of(entry));
	synchronize_rcu();
	keymix_entry_put(entry);
}
EXPORT_SYMBOL_GPL(keymix_registry_remove);

static void remove_managed(void *entry)
{
	keymix_registry_remove(entry);
}

struct keymix_entry *devm_keymix_registry_add(u32 kind, s64 index, struct device *dev,
					      void *payload)
{
	struct keymix_entry *entry = keymix_registry_add(kind, index, dev, payload);

	if (!IS_ERR(entry) && devm_add_action_or_reset(dev, remove_managed, entry))
		return ERR_PTR(-ENOMEM);
	return entry;
}
EXPORT_SYMBOL_GPL(devm_keymix_registry_add);

void devm_keymix_registry_remove(struct keymix_entry *entry)
{
	if (!IS_ERR_OR_NULL(entry))
		devm_release_action(entry->dev, remove_managed, entry);
}
EXPORT_SYMBOL_GPL(devm_keymix_registry_remove);

void keymix_watched_add(u32 kind, s64 index, struct device *dev, int node)
{
	struct keymix_entry model = { .place.kind = kind, .dev = dev, .node = node };
	struct keymix_entry *entry = publish(&model, index, true);

	if (IS_ERR(entry))
		pr_err("no place for a device of kind %u: %pe\n", kind, entry);
}

/*
 * A notifier must not wait for a grace period, and an RCU callback must not
 * release a device. So a watched entry goes through the one and then a work item.
 */
static LLIST_HEAD(retired);

static void put_retired(struct work_struct *work)
{
	struct keymix_item *item, *next;

	llist_for_each_entry_safe(item, next, llist_del_all(&retired), retired) {
		keymix_entry_put(&item->entry);
		cond_resched();
	}
}

static DECLARE_WORK(retire_work, put_retired);

static void retire(struct rcu_head *rcu)
{
	llist_add(&container_of(rcu, struct keymix_item, rcu)->retired, &retired);
	schedule_work(&retire_work);
}

void keymix_watched_remove(const struct keymix_entry *entry)
{
	if (!entry)
		return;
	withdraw(keymix_item_of(entry));
	call_rcu(&keymix_item_of(entry)->rcu, retire);
}

/* The watchers have stopped, and every module that could add or hold an entry has left. */
void keymix_entries_stop(void)
{
	const struct keymix_entry *entry;

	keymix_registry_for_each(entry, 0) {
		WARN_ONCE(!keymix_item_of(entry)->watched, "a driver left its place behind\n");
		keymix_watched_remove(entry);
		cond_resched();
	}
	rcu_barrier();
	flush_work(&retire_work);
}
