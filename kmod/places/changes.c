// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Places come, go and move, one at a time, and subscribers are told. */
#include "internal.h"

#include <linux/err.h>
#include <linux/sched.h>

/* While it is held no entry comes or goes, so a walk needs no RCU. */
static DEFINE_MUTEX(changes_lock);
static LIST_HEAD(subscribers);
static void (*node_listener)(const struct keymix_entry *entry);
static u64 last_serial;

/* Watchers' items whose place is taken, oldest first. Nobody has seen these yet. */
static LIST_HEAD(waiting);
/* Items that the present holder of the lock has taken out, for end_change() to release. */
static LIST_HEAD(removed);

static void begin_change(void)
{
	mutex_lock(&changes_lock);
}

/*
 * A watcher runs in a notifier, and should not wait for a grace period there. It
 * does so only for a device that must be released before its removal goes on.
 */
static void end_change(void)
{
	struct keymix_item *item, *next;
	LIST_HEAD(urgent);

	list_for_each_entry_safe(item, next, &removed, link) {
		list_del(&item->link);
		if (item->watcher && item->entry.keep_device)
			keymix_item_release_later(item);
		else
			list_add_tail(&item->link, &urgent);
	}
	mutex_unlock(&changes_lock);

	if (!list_empty(&urgent))
		synchronize_rcu();
	list_for_each_entry_safe(item, next, &urgent, link)
		keymix_item_release(item);
}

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
	begin_change();
	if (!is_subscribed(subscriber)) {
		list_add_tail(&subscriber->link, &subscribers);
		replay(subscriber, true);
		err = 0;
	}
	end_change();
	return err;
}
EXPORT_SYMBOL_GPL(keymix_registry_subscribe);

void keymix_registry_unsubscribe(struct keymix_subscriber *subscriber)
{
	begin_change();
	if (is_subscribed(subscriber)) {
		list_del(&subscriber->link);
		replay(subscriber, false);
	}
	end_change();
}
EXPORT_SYMBOL_GPL(keymix_registry_unsubscribe);

/* The place is free. This cannot fail with GFP_WATCHER. */
static int publish(struct keymix_item *item, bool any_index, gfp_t gfp)
{
	struct keymix_group *group;
	int err;

	/* Read under the lock, so that no rename and no change of lower devices is missed. */
	RCU_INIT_POINTER(item->name, keymix_devices_copy_name(item, gfp));
	if (!rcu_access_pointer(item->name))
		return -ENOMEM;
	group = keymix_nearest_group_for(item, gfp);
	if (IS_ERR(group))
		return PTR_ERR(group);
	err = keymix_index_reserve(item, any_index, gfp);
	if (err) {
		keymix_nearest_drop(group);
		return err;
	}
	keymix_nearest_prepare(item, group);
	item->entry.serial = ++last_serial;
	item->entry.node = keymix_entry_node(&item->entry);

	keymix_devices_insert(item);
	keymix_index_insert(item);
	keymix_nearest_move(item, group);
	tell_all(&item->entry, true);
	return 0;
}

static void withdraw(struct keymix_item *item)
{
	WRITE_ONCE(item->entry.node, keymix_entry_node(&item->entry));
	/* The grace period waits for any holder that does not see this store. */
	WRITE_ONCE(item->entry.gone, true);
	keymix_index_erase(item);
	keymix_devices_erase(item);
	/* After those, as it starts the grace period of the site, which no new reader may reach. */
	keymix_nearest_move(item, NULL);
	keymix_item_linger(item);
	tell_all(&item->entry, false);
	list_add_tail(&item->link, &removed);
}

/* Give a free place to the waiting item with the highest priority, if there is one. */
static void refill(struct keymix_place place)
{
	struct keymix_item *item, *best = NULL;

	list_for_each_entry(item, &waiting, link)
		if (item->entry.place.kind == place.kind &&
		    item->entry.place.index == place.index &&
		    (!best || item->entry.priority > best->entry.priority))
			best = item;
	if (best) {
		list_del(&best->link);
		publish(best, false, GFP_WATCHER);
	}
}

static void vacate(struct keymix_item *item)
{
	withdraw(item);
	refill(item->entry.place);
}

/* Take an item's place away. Its device waits as a new item, as a removed entry stays removed. */
static void displace(struct keymix_item *item)
{
	const struct keymix_claim again = {
		.kind = item->entry.place.kind,
		.index = item->entry.place.index,
		.dev = item->entry.dev,
		.watcher = item->watcher,
		.priority = item->entry.priority,
		.keep_device = item->entry.keep_device,
	};

	list_add(&keymix_item_create(&again, GFP_WATCHER)->link, &waiting);
	withdraw(item);
}

static int take_place(struct keymix_item *item, bool any_index, gfp_t gfp)
{
	struct keymix_place place = item->entry.place;
	struct keymix_item *occupant =
		any_index ? NULL : keymix_index_find(place.kind, place.index);
	int err;

	if (occupant && occupant->entry.priority >= item->entry.priority)
		return -EEXIST;
	if (occupant)
		displace(occupant);
	err = publish(item, any_index, gfp);
	if (err && occupant)
		refill(place);
	return err;
}

struct keymix_entry *keymix_registry_add(u32 kind, s64 index, struct device *dev, void *payload)
{
	struct keymix_claim claim = { kind, index, dev, .priority = KEYMIX_PRIORITY_FIXED };
	struct keymix_item *item;
	int err = dev && dev_name(dev) ? keymix_kind_check_open(kind) : -EINVAL;

	if (err)
		return ERR_PTR(err);
	if (index < KEYMIX_ANY_INDEX || index > U32_MAX)
		return ERR_PTR(-ERANGE);
	claim.keep_device = keymix_device_can_be_kept(dev);
	item = keymix_item_create(&claim, GFP_KERNEL);
	if (!item)
		return ERR_PTR(-ENOMEM);
	item->entry.payload = payload;

	begin_change();
	err = take_place(item, index == KEYMIX_ANY_INDEX, GFP_KERNEL);
	end_change();
	if (err)
		keymix_item_release(item);
	return err ? ERR_PTR(err) : &item->entry;
}
EXPORT_SYMBOL_GPL(keymix_registry_add);

void keymix_registry_remove(struct keymix_entry *entry)
{
	bool went_early;

	if (IS_ERR_OR_NULL(entry))
		return;
	begin_change();
	went_early = keymix_entry_is_gone(entry);
	if (!went_early)
		vacate(keymix_item_of(entry));
	end_change();
	if (went_early) {
		synchronize_rcu();
		keymix_entry_put(entry);
	}
}
EXPORT_SYMBOL_GPL(keymix_registry_remove);

/*
 * One driver's place may outlast another's device, which cannot be released without
 * @module. Such a place goes now, and its entry is held until its driver removes it.
 */
void keymix_changes_leave_module(struct module *module)
{
	const struct keymix_entry *entry;

	begin_change();
	keymix_registry_for_each(entry, 0) {
		if (!keymix_item_of(entry)->watcher &&
		    keymix_device_needs_module(entry->dev, module))
			vacate(keymix_item_of(keymix_entry_get(entry)));
		cond_resched();
	}
	end_change();
}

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

static struct keymix_item *find_watched(const void *watcher, const struct device *dev)
{
	struct keymix_item *item;

	list_for_each_entry(item, &waiting, link)
		if (item->watcher == watcher && item->entry.dev == dev)
			return item;
	keymix_for_each_item_of(item, dev)
		if (item->watcher == watcher)
			break;
	return item;
}

static bool is_published(const struct keymix_item *item)
{
	return item->entry.serial;
}

static void remove_watched(struct keymix_item *item)
{
	if (item && is_published(item))
		vacate(item);
	else if (item)
		list_move_tail(&item->link, &removed);
}

static bool satisfies(const struct keymix_item *item, const struct keymix_claim *claim)
{
	return item->entry.priority == claim->priority &&
	       (claim->index == KEYMIX_ANY_INDEX || claim->index == item->entry.place.index);
}

/* A watcher gives a device one place, so a different claim replaces the earlier one. */
void keymix_watched_add(const struct keymix_claim *claim)
{
	struct keymix_item *item;

	begin_change();
	item = claim->dev ? find_watched(claim->watcher, claim->dev) :
			    keymix_index_find(claim->kind, claim->index);
	if (!item || !satisfies(item, claim)) {
		remove_watched(item);
		item = keymix_item_create(claim, GFP_WATCHER);
		if (take_place(item, claim->index == KEYMIX_ANY_INDEX, GFP_WATCHER))
			list_add_tail(&item->link, &waiting);
	}
	end_change();
}

void keymix_watched_remove(const void *watcher, const struct device *dev)
{
	begin_change();
	remove_watched(find_watched(watcher, dev));
	end_change();
}

/* For the kinds that are closed to drivers. */
void keymix_watched_remove_place(u32 kind, u32 index)
{
	begin_change();
	remove_watched(keymix_index_find(kind, index));
	end_change();
}

static bool belongs_to(const struct keymix_item *item, const void *watcher,
		       const struct device *parent)
{
	return item->watcher == watcher && (!parent || item->entry.dev->parent == parent);
}

/* Remove a watcher's places of @kind: all of them, or those of @parent's children. */
void keymix_watched_remove_all(const void *watcher, u32 kind, const struct device *parent)
{
	const struct keymix_entry *entry;
	struct keymix_item *item, *next;

	begin_change();
	list_for_each_entry_safe(item, next, &waiting, link)
		if (belongs_to(item, watcher, parent))
			remove_watched(item);
	keymix_registry_for_each(entry, kind) {
		if (belongs_to(keymix_item_of(entry), watcher, parent))
			vacate(keymix_item_of(entry));
		cond_resched();
	}
	end_change();
}

/* The watchers have stopped, and every module that could add or hold an entry has left. */
void keymix_changes_clear(void)
{
	const struct keymix_entry *entry;

	begin_change();
	keymix_registry_for_each(entry, 0) {
		WARN_ONCE(!keymix_item_of(entry)->watcher, "a driver left its place behind\n");
		withdraw(keymix_item_of(entry));
	}
	end_change();
	keymix_flush_deferred();
}

void keymix_changes_set_node_listener(void (*listener)(const struct keymix_entry *entry))
{
	begin_change();
	node_listener = listener;
	end_change();
}

/* A network device has, or may have, a new name. */
void keymix_device_renamed(const struct device *dev)
{
	struct keymix_item *item;

	begin_change();
	keymix_for_each_item_of(item, dev)
		keymix_devices_rename(item);
	end_change();
}

/* A device has, or may have, other lower devices or another node. */
void keymix_device_moved(const struct device *dev)
{
	struct keymix_item *item;

	begin_change();
	keymix_for_each_item_of(item, dev) {
		int node;

		keymix_nearest_move(item, keymix_nearest_group_for(item, GFP_WATCHER));
		node = keymix_entry_node(&item->entry);
		if (node == item->entry.node)
			continue;
		WRITE_ONCE(item->entry.node, node);
		if (node_listener)
			node_listener(&item->entry);
	}
	end_change();
}
