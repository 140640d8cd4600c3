/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Places for the devices of any bus or class. registry.h includes this. */
#ifndef KEYMIX_FOLLOWER_H
#define KEYMIX_FOLLOWER_H

#include <linux/device.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/notifier.h>

/* From a follower's index_of(): the device gets no place. So does any other negative errno. */
#define KEYMIX_NO_PLACE (-ENODEV)

/**
 * struct keymix_follower - gives places of one kind to the devices of a bus or a class
 * @kind: a built-in kind, or one from keymix_registry_kind()
 * @bus: the bus, or NULL
 * @class: the class, if @bus is NULL
 * @index_of: the filter; it returns a device's index, KEYMIX_ANY_INDEX or KEYMIX_NO_PLACE.
 *	NULL gives every device the lowest free index
 * @keep_devices: let holders keep a removed device's memory, until its module or its class
 *	goes. Set it only if no removal waits for the device's last reference. Without it,
 *	each removal waits for an RCU grace period
 *
 * @index_of may be called more than once for a device. On a bus it may come before
 * the device has a driver. It is bound by the rules for a subscriber's callbacks.
 * A device whose index is taken gets its place when that becomes free.
 */
struct keymix_follower {
	u32 kind;
	const struct bus_type *bus;
	const struct class *class;
	s64 (*index_of)(struct keymix_follower *self, struct device *dev);
	bool keep_devices;
	/* private: */
	/* A driver may take these places over. */
	bool yields;
	/* The places go to the children that drivers make for the bus's devices. */
	bool follows_children;
	bool scanned;
	struct mutex scan_lock;
	struct list_head link;
	struct notifier_block notifier;
	struct class_interface interface;
};

/**
 * keymix_registry_follow() - give places to a bus's or a class's devices, now and across hotplug
 * @follower: the follower, which must stay until it is stopped
 *
 * The devices that a bus already has are taken in the order of their names, shorter
 * names first, and a class's in the order of their registration.
 *
 * It lasts until keymix_registry_unfollow(), or until the module is unloaded that
 * holds @follower, its index_of() or its bus. Stop it before you destroy its class.
 *
 * Context: As keymix_registry_add(), and not from a notifier of a bus or a class.
 * Return: 0, -EINVAL for an unknown kind or unless exactly one of bus and class is
 * set and registered, -EPERM for cpu, node and net, or -EEXIST if it is following already.
 */
__must_check int keymix_registry_follow(struct keymix_follower *follower);

/**
 * keymix_registry_unfollow() - stop a follower, and remove its places
 * @follower: the follower; one that is not following is ignored
 *
 * Context: As keymix_registry_follow(). May wait for RCU grace periods.
 */
void keymix_registry_unfollow(struct keymix_follower *follower);

#endif
