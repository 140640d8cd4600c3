/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the registry's files share. Each file calls only those listed before it.
 * All state is valid from the first instruction, so a built-in driver may call
 * the registry before it has started.
 *
 * The locks, outermost first:
 *
 *   1. CPU and memory hotplug, RTNL, a device's lock, the module notifier chain
 *   2. attach_lock (subsystems.c), the USB notifier chain, then setup_lock (follow.c)
 *   3. a bus's notifier chain, a class's mutex
 *   4. nodes_lock (cpu.c), followers_lock and a follower's scan_lock (follow.c)
 *   5. changes_lock (changes.c): one add, remove or subscribe at a time, with its callbacks
 *   6. whatever a subscriber's callbacks take
 *   7. keymix_devices_lock, kinds_lock and lingering_lock, under which no foreign code runs
 *
 * They all sleep, so PREEMPT_RT changes nothing. Under 5 and 7 the registry
 * neither waits for a grace period nor releases a device.
 */
#ifndef KEYMIX_PLACES_INTERNAL_H
#define KEYMIX_PLACES_INTERNAL_H

#undef pr_fmt
#define pr_fmt(format) "keymix_places: " format

#include <linux/llist.h>
#include <linux/module.h>

#include <keymix/registry.h>

/* Of two devices that want one place, the higher priority has it, or else the earlier. */
enum keymix_priority {
	/* A number read from a name that is not the kernel's usual one: can:0 for vcan0. */
	KEYMIX_PRIORITY_GUESS,
	/* The kernel's own number: i2c:1 for i2c-1. */
	KEYMIX_PRIORITY_KERNEL,
	/* What a driver added, and what no driver may take over. */
	KEYMIX_PRIORITY_FIXED,
};

/* A request for a place. A watcher is any part that adds places without a driver's call. */
struct keymix_claim {
	u32 kind;
	s64 index;
	struct device *dev;
	/* An address that identifies the watcher, or NULL for keymix_registry_add(). */
	const void *watcher;
	enum keymix_priority priority;
	/* A holder may keep the device's memory after the removal. */
	bool keep_device;
};

struct keymix_name {
	struct rcu_head rcu;
	u32 length;
	char text[];
};

/* An entry, with what its users do not see. */
struct keymix_item {
	struct keymix_entry entry;
	const void *watcher;
	/* The device whose NUMA node counts, or NULL if the node is fixed. */
	struct device *node_source;
	/* A copy, because a rename frees the device's own name at once. */
	struct keymix_name __rcu *name;
	/* Once it is gone but still held, the address of its device's release(). */
	unsigned long release;
	struct kobject *sysfs_folder;
	struct hlist_node by_device;
	struct hlist_node by_name;
	union {
		struct list_head link;
		struct rcu_head rcu;
		struct llist_node retired;
	};
#ifdef CONFIG_OF
	/* The device-tree node of the device, or of its nearest ancestor that has one. */
	struct device_node *of_node;
#endif
};

static inline struct keymix_item *keymix_item_of(const struct keymix_entry *entry)
{
	return container_of((struct keymix_entry *)entry, struct keymix_item, entry);
}

/* The caller is under RCU, or holds the item before it is published. */
static inline int keymix_item_node(const struct keymix_item *item)
{
	return item->node_source ? dev_to_node(item->node_source) : item->entry.node;
}

/* Places in the order of a walk: by kind, and then by index. */
static inline u64 keymix_position(u32 kind, u32 index)
{
	return (u64)kind << 32 | index;
}

static inline bool keymix_has_class(const struct device *dev, const char *name)
{
	return dev->class && !strcmp(dev->class->name, name);
}

/* entry.c: an item's memory and its references. */
s64 keymix_number_after(const char *name, const char *prefix);
bool keymix_is_i2c_adapter(const struct device *dev);
struct keymix_name *keymix_name_of(struct device *dev, gfp_t gfp);
struct keymix_item *keymix_item_create(const struct keymix_claim *claim, gfp_t gfp);
void keymix_item_release(struct keymix_item *item);
void keymix_item_release_later(struct keymix_item *item);
void keymix_items_flush(void);
void keymix_items_leave_module(struct module *module);

/* index.c: from a place to its entry. All but the lookups run under changes_lock. */
struct keymix_item *keymix_index_find(u32 kind, u32 index);
int keymix_index_insert(struct keymix_item *item, bool any_index, gfp_t gfp);
void keymix_index_erase(struct keymix_item *item);
void keymix_index_clear(void);

/* nearest.c, under changes_lock. An item is inserted and erased here after index.c. */
int keymix_nearest_reserve(u32 kind, gfp_t gfp);
void keymix_nearest_insert(struct keymix_item *item);
void keymix_nearest_erase(struct keymix_item *item);
void keymix_nearest_move(struct keymix_item *item, int node);
void keymix_nearest_clear(void);

/* devices.c: from a device or its name to its entry. */
extern struct mutex keymix_devices_lock;
void keymix_devices_insert(struct keymix_item *item);
void keymix_devices_erase(struct keymix_item *item);
void keymix_devices_rename(struct device *netdev);
struct keymix_item *keymix_devices_find_watched(const void *watcher, const struct device *dev);
int keymix_devices_find_name(struct keymix_place *place, u32 kind, const char *name);
void keymix_devices_clear(void);

/* kinds.c */
bool keymix_kind_is_known(u32 kind);
int keymix_kind_check_open(u32 kind);
void keymix_kinds_clear(void);

/* changes.c. A watcher may repeat a claim, and may remove what it never added. */
void keymix_watched_add(const struct keymix_claim *claim);
void keymix_watched_remove(const void *watcher, const struct device *dev);
void keymix_watched_remove_place(u32 kind, u32 index);
void keymix_watched_remove_all(const void *watcher, u32 kind, const struct device *parent);
void keymix_watched_update_node(const void *watcher, const struct device *dev);
void keymix_changes_set_node_listener(void (*listener)(const struct keymix_entry *entry));
void keymix_changes_clear(void);

/* follow.c */
void keymix_followers_leave_module(struct module *module);

/* subsystems.c */
void keymix_subsystems_start(void);
void keymix_subsystems_attach(void);
void keymix_subsystems_stop(void);
void keymix_subsystems_leave_module(struct module *module);

/* The parts that main.c starts in turn. A start that fails leaves nothing to stop. */
struct keymix_registry_part {
	int (*start)(void);
	void (*stop)(void);
};

extern const struct keymix_registry_part keymix_memory_part, keymix_cpu_part, keymix_net_part,
	keymix_pci_part, keymix_node_poll_part, keymix_sysfs_part, keymix_debugfs_part;

/* main.c. KUnit calls these too, for a fresh registry in each test. */
int keymix_places_start(void);
void keymix_places_stop(void);

#endif
