// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Follow a bus, whose notifier has no replay. The notifier comes first and is
 * deaf until one scan has been made, wholly under scan_lock. An event from before
 * the scan is already a part of what it sees, and a later one waits for it.
 */
#include "internal.h"

#include <linux/list_sort.h>
#include <linux/slab.h>

static DEFINE_MUTEX(scan_lock);

struct scan {
	struct keymix_bus_watcher *watcher;
	struct list_head found;
};

struct found {
	struct list_head link;
	struct device *dev;
	u64 address;
};

/* A device is on the bus before it is announced, so the scan may have had it. */
static void add_once(struct keymix_bus_watcher *watcher, struct device *dev)
{
	u32 kind = watcher->kind_of(dev);

	if (kind && !keymix_watched_device(dev))
		keymix_watched_add(kind, KEYMIX_ANY_INDEX, dev, dev_to_node(dev));
}

static int on_event(struct notifier_block *notifier, unsigned long event, void *dev)
{
	struct keymix_bus_watcher *watcher = container_of(notifier, typeof(*watcher), notifier);

	/* A device is still on the bus at DEL, so the scan may add it until REMOVED. */
	if (event != BUS_NOTIFY_ADD_DEVICE && event != BUS_NOTIFY_DEL_DEVICE &&
	    event != BUS_NOTIFY_REMOVED_DEVICE)
		return NOTIFY_DONE;
	mutex_lock(&scan_lock);
	if (event != BUS_NOTIFY_ADD_DEVICE)
		keymix_watched_remove(keymix_watched_device(dev));
	else if (watcher->scanned)
		add_once(watcher, dev);
	mutex_unlock(&scan_lock);
	return NOTIFY_OK;
}

static int collect(struct device *dev, void *data)
{
	struct scan *scan = data;
	struct found *found;

	if (scan->watcher->kind_of(dev)) {
		found = kmalloc(sizeof(*found), GFP_KERNEL | __GFP_NOFAIL);
		found->dev = get_device(dev);
		found->address = scan->watcher->address_of(dev);
		list_add_tail(&found->link, &scan->found);
	}
	return 0;
}

static int by_address(void *unused, const struct list_head *a, const struct list_head *b)
{
	return list_entry(a, struct found, link)->address >
	       list_entry(b, struct found, link)->address;
}

int keymix_bus_start(struct keymix_bus_watcher *watcher)
{
	struct scan scan = { watcher, LIST_HEAD_INIT(scan.found) };
	struct found *found, *next;
	int err;

	watcher->notifier.notifier_call = on_event;
	watcher->scanned = false;
	err = bus_register_notifier(watcher->bus, &watcher->notifier);
	if (err)
		return err;

	mutex_lock(&scan_lock);
	bus_for_each_dev(watcher->bus, NULL, &scan, collect);
	list_sort(NULL, &scan.found, by_address);
	list_for_each_entry(found, &scan.found, link)
		add_once(watcher, found->dev);
	watcher->scanned = true;
	mutex_unlock(&scan_lock);

	list_for_each_entry_safe(found, next, &scan.found, link) {
		put_device(found->dev);
		kfree(found);
	}
	return 0;
}

void keymix_bus_stop(struct keymix_bus_watcher *watcher)
{
	bus_unregister_notifier(watcher->bus, &watcher->notifier);
}
