// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Give places to the devices of a bus or a class, as they come and go. */
#include "internal.h"

#include <linux/list_sort.h>
#include <linux/platform_device.h>
#include <linux/rwsem.h>
#include <linux/slab.h>

/* One follower starts or stops at a time. A change of the list takes both locks. */
static DEFINE_MUTEX(setup_lock);
static DECLARE_RWSEM(followers_lock);
static LIST_HEAD(followers);

static s64 ask_index(struct keymix_follower *follower, struct device *dev)
{
	s64 index = follower->index_of ? follower->index_of(follower, dev) : KEYMIX_ANY_INDEX;

	if (index > U32_MAX)
		dev_warn(dev, "no keymix place, as the index %lld has over 32 bits\n", index);
	return index < KEYMIX_ANY_INDEX || index > U32_MAX ? KEYMIX_NO_PLACE : index;
}

static void add_at(struct keymix_follower *follower, struct device *dev, s64 index)
{
	keymix_watched_add(&(struct keymix_claim){
		.kind = follower->kind,
		.index = index,
		.dev = dev,
		.watcher = follower,
		.priority = follower->yields ? KEYMIX_PRIORITY_KERNEL : KEYMIX_PRIORITY_FIXED,
		.keep_device = follower->keep_devices,
	});
}

static int add_if_wanted(struct device *dev, void *follower)
{
	s64 index = ask_index(follower, dev);

	if (index != KEYMIX_NO_PLACE)
		add_at(follower, dev, index);
	return 0;
}

/*
 * A bus's notifier does not replay the devices that are there. So the notifier is
 * registered first and ignores events until one scan is done, all under scan_lock.
 * The scan sees the result of any earlier event, and a later one waits for it.
 */
static bool wait_for_scan(struct keymix_follower *follower)
{
	bool scanned;

	mutex_lock(&follower->scan_lock);
	scanned = follower->scanned;
	mutex_unlock(&follower->scan_lock);
	return scanned;
}

static void on_device_event(struct keymix_follower *follower, unsigned long event, void *dev)
{
	if (event == BUS_NOTIFY_ADD_DEVICE)
		add_if_wanted(dev, follower);
	/* Hyper-V sets a device's node after adding it, and before a driver binds. */
	else if (event == BUS_NOTIFY_BIND_DRIVER)
		keymix_device_moved(dev);
	/* A device is still on the bus at DEL, so a scan may add it until REMOVED. */
	else if (event == BUS_NOTIFY_DEL_DEVICE || event == BUS_NOTIFY_REMOVED_DEVICE)
		keymix_watched_remove(follower, dev);
}

static void on_driver_event(struct keymix_follower *follower, unsigned long event, void *dev)
{
	if (event == BUS_NOTIFY_BOUND_DRIVER)
		device_for_each_child(dev, follower, add_if_wanted);
	/* The last two undo a scan that ran during the driver's remove() or its failing probe(). */
	else if (event == BUS_NOTIFY_UNBIND_DRIVER || event == BUS_NOTIFY_UNBOUND_DRIVER ||
		 event == BUS_NOTIFY_DRIVER_NOT_BOUND)
		keymix_watched_remove_all(follower, follower->kind, dev);
}

static int on_bus_event(struct notifier_block *notifier, unsigned long event, void *dev)
{
	struct keymix_follower *follower = container_of(notifier, typeof(*follower), notifier);

	if (!wait_for_scan(follower))
		return NOTIFY_DONE;
	if (follower->follows_children)
		on_driver_event(follower, event, dev);
	else
		on_device_event(follower, event, dev);
	return NOTIFY_OK;
}

struct scan {
	struct keymix_follower *follower;
	struct list_head found;
};

struct found {
	struct list_head link;
	struct device *dev;
	s64 index;
};

static int collect(struct device *dev, void *data)
{
	struct scan *scan = data;
	s64 index = ask_index(scan->follower, dev);
	struct found *found;

	if (index != KEYMIX_NO_PLACE) {
		found = kmalloc(sizeof(*found), GFP_KERNEL | __GFP_NOFAIL);
		found->dev = get_device(dev);
		found->index = index;
		list_add_tail(&found->link, &scan->found);
	}
	return 0;
}

static int collect_children(struct device *dev, void *scan)
{
	return device_for_each_child(dev, scan, collect);
}

/* Shorter names first, which puts card2 before card10, and PCI devices in address order. */
static int by_name(void *unused, const struct list_head *a, const struct list_head *b)
{
	const char *first = dev_name(list_entry(a, struct found, link)->dev);
	const char *second = dev_name(list_entry(b, struct found, link)->dev);

	return (int)strlen(first) - (int)strlen(second) ?: strcmp(first, second);
}

/* Older kernels do not take a const bus or class. */
#define WRITABLE(pointer) ((void *)(pointer))

/* Older kernels crash on a bus that is not registered, so look for its folder in /sys/bus. */
static bool bus_exists(const struct bus_type *bus)
{
	struct kobject *folder =
		kset_find_obj(bus_get_kset(&platform_bus_type)->kobj.kset, bus->name);

	kobject_put(folder);
	return folder;
}

static int start_bus(struct keymix_follower *follower)
{
	struct scan scan = { follower, LIST_HEAD_INIT(scan.found) };
	struct found *found, *next;
	int err;

	if (!bus_exists(follower->bus))
		return -EINVAL;
	mutex_init(&follower->scan_lock);
	follower->scanned = false;
	follower->notifier.notifier_call = on_bus_event;
	err = bus_register_notifier(WRITABLE(follower->bus), &follower->notifier);
	if (err)
		return err;

	mutex_lock(&follower->scan_lock);
	bus_for_each_dev(WRITABLE(follower->bus), NULL, &scan,
			 follower->follows_children ? collect_children : collect);
	list_sort(NULL, &scan.found, by_name);
	list_for_each_entry_safe(found, next, &scan.found, link) {
		add_at(follower, found->dev, found->index);
		put_device(found->dev);
		kfree(found);
	}
	follower->scanned = true;
	mutex_unlock(&follower->scan_lock);
	return 0;
}

#ifdef CLASS_CALLBACKS_GET_INTERFACE
#define CLASS_CALLBACK(name) name(struct device *dev, struct class_interface *unused)
#else
#define CLASS_CALLBACK(name) name(struct device *dev)
#endif

/* A class callback is not told its class_interface, so it serves all the class's followers. */
static void on_class_event(struct device *dev, unsigned long event)
{
	struct keymix_follower *follower;

	down_read(&followers_lock);
	list_for_each_entry(follower, &followers, link)
		if (follower->class == dev->class)
			on_device_event(follower, event, dev);
	up_read(&followers_lock);
}

static int CLASS_CALLBACK(on_class_add)
{
	on_class_event(dev, BUS_NOTIFY_ADD_DEVICE);
	return 0;
}

static void CLASS_CALLBACK(on_class_remove)
{
	on_class_event(dev, BUS_NOTIFY_DEL_DEVICE);
}

static void CLASS_CALLBACK(ignore_class_remove)
{
}

static int start_class(struct keymix_follower *follower)
{
	follower->interface = (struct class_interface){
		.class = WRITABLE(follower->class),
		.add_dev = on_class_add,
		.remove_dev = on_class_remove,
	};
	return class_interface_register(&follower->interface);
}

static bool is_following(const struct keymix_follower *follower)
{
	struct keymix_follower *other;

	list_for_each_entry(other, &followers, link)
		if (other == follower)
			return true;
	return false;
}

static void set_listed(struct keymix_follower *follower, bool listed)
{
	down_write(&followers_lock);
	if (listed)
		list_add_tail(&follower->link, &followers);
	else
		list_del(&follower->link);
	up_write(&followers_lock);
}

int keymix_registry_follow(struct keymix_follower *follower)
{
	int err = keymix_kind_check_open(follower->kind);

	if (err)
		return err;
	if (!follower->bus == !follower->class)
		return -EINVAL;
	mutex_lock(&setup_lock);
	if (is_following(follower)) {
		err = -EEXIST;
	} else {
		set_listed(follower, true);
		err = follower->bus ? start_bus(follower) : start_class(follower);
		if (err)
			set_listed(follower, false);
	}
	mutex_unlock(&setup_lock);
	return err;
}
EXPORT_SYMBOL_GPL(keymix_registry_follow);

static void stop(struct keymix_follower *follower)
{
	set_listed(follower, false);
	if (follower->class) {
		/*
		 * The class is about to report every device as removed; the other
		 * followers keep them.
		 */
		WRITE_ONCE(follower->interface.remove_dev, ignore_class_remove);
		class_interface_unregister(&follower->interface);
	} else if (bus_exists(follower->bus)) {
		bus_unregister_notifier(WRITABLE(follower->bus), &follower->notifier);
	}
	keymix_watched_remove_all(follower, follower->kind, NULL);
	/* Its owner may destroy the class next. */
	if (follower->class && follower->keep_devices)
		keymix_items_leave_class(follower->class);
}

void keymix_registry_unfollow(struct keymix_follower *follower)
{
	mutex_lock(&setup_lock);
	if (is_following(follower))
		stop(follower);
	mutex_unlock(&setup_lock);
}
EXPORT_SYMBOL_GPL(keymix_registry_unfollow);

/* Stop the followers that need @module, which is about to be freed. */
void keymix_followers_leave_module(struct module *module)
{
	struct keymix_follower *follower, *next;

	mutex_lock(&setup_lock);
	list_for_each_entry_safe(follower, next, &followers, link)
		if (within_module((unsigned long)follower, module) ||
		    within_module((unsigned long)follower->index_of, module) ||
		    within_module((unsigned long)follower->bus, module))
			stop(follower);
	mutex_unlock(&setup_lock);
}
