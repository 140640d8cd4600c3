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
 *   7. kinds_lock and lingering_lock, under which no foreign code runs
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
#include <linux/xarray.h>

#include <keymix/registry.h>

/* A watcher can neither refuse a device nor try again later, so it waits for memory. */
#define GFP_WATCHER (GFP_KERNEL | __GFP_NOFAIL)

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
	struct hlist_node link;
	const struct keymix_entry *entry;
	struct rcu_head rcu;
	u32 length;
	char text[];
};

struct keymix_deferred {
	union {
		struct rcu_head rcu;
		struct llist_node due;
	};
	void (*call)(struct keymix_deferred *self);
};

/* What the last put_device() of a device will read or call. Any may be NULL. */
struct keymix_needs {
	const void *device, *type, *class, *release;
};

/* An entry, with what its users do not see. */
struct keymix_item {
	struct keymix_entry entry;
	/* See keymix_site_of(). */
	struct keymix_site __rcu *site;
	struct keymix_group *group;
	struct list_head in_group;
	const void *watcher;
	/* A copy, because a rename frees the device's own name at once. */
	struct keymix_name __rcu *name;
	struct device *sysfs_folder;
	struct hlist_node by_device;
	union {
		struct list_head link;
		struct keymix_deferred deferred;
	};
	/* From its removal until it has let go of its device. */
	struct list_head lingering;
	struct keymix_needs needs;
#ifdef CONFIG_OF
	/* The device-tree node of the device, or of its nearest ancestor that has one. */
	struct device_node *of_node;
#endif
};

static inline struct keymix_item *keymix_item_of(const struct keymix_entry *entry)
{
	return container_of((struct keymix_entry *)entry, struct keymix_item, entry);
}

/*
 * A CPU's device is static, and the kernel wipes it, count and all, when the CPU
 * is plugged in again. So only the other kinds take a reference.
 */
static inline bool keymix_entry_holds_device(const struct keymix_entry *entry)
{
	return entry->dev && entry->place.kind != KEYMIX_CPU;
}

/* Places in the order of a walk: by kind, and then by index. */
static inline u64 keymix_position(u32 kind, u32 index)
{
	return (u64)kind << 32 | index;
}

/* A deleted device still points to its parent, but no longer keeps it from being freed. */
static inline struct device *keymix_parent_of(struct device *dev)
{
	bool was_added = dev->p;

	return was_added && !device_is_registered(dev) ? NULL : dev->parent;
}

static inline bool keymix_has_class(const struct device *dev, const char *name)
{
	return dev->class && !strcmp(dev->class->name, name);
}

/* entry.c */
s64 keymix_number_after(const char *name, const char *prefix);
bool keymix_device_can_be_kept(const struct device *dev);
struct keymix_item *keymix_item_create(const struct keymix_claim *claim, gfp_t gfp);

/* release.c */
void keymix_defer(struct keymix_deferred *deferred, void (*call)(struct keymix_deferred *));
void keymix_flush_deferred(void);
void keymix_item_linger(struct keymix_item *item);
void keymix_item_release(struct keymix_item *item);
void keymix_item_release_later(struct keymix_item *item);
bool keymix_device_needs_module(const struct device *dev, const struct module *module);
void keymix_items_leave_module(struct module *module);
void keymix_items_leave_class(const struct class *class);

/* index.c: from a place to its entry. All but the first run under changes_lock. */
#define KEYMIX_HAS_HARDWARE XA_MARK_1
struct xarray *keymix_index_entries(u32 kind);
struct keymix_item *keymix_index_find(u32 kind, u32 index);
int keymix_index_reserve(struct keymix_item *item, bool any_index, gfp_t gfp);
void keymix_index_insert(struct keymix_item *item);
void keymix_index_mark(struct keymix_item *item, bool has_hardware);
void keymix_index_erase(struct keymix_item *item);
void keymix_index_clear(void);

/* nearest.c, with site.h's files below it. All but the first run under changes_lock. */
int keymix_nearest_sort(u32 kind, const struct keymix_place *to, u64 **orders);
struct keymix_group *keymix_nearest_group_for(const struct keymix_item *item, gfp_t gfp);
void keymix_nearest_drop(struct keymix_group *group);
void keymix_nearest_prepare(struct keymix_item *item, struct keymix_group *group);
void keymix_nearest_move(struct keymix_item *item, struct keymix_group *group);

/* devices.c: from a device or its name to its entry. All but the first run under changes_lock. */
int keymix_devices_find_name(struct keymix_place *place, u32 kind, const char *name);
struct keymix_name *keymix_devices_copy_name(struct keymix_item *item, gfp_t gfp);
void keymix_devices_insert(struct keymix_item *item);
void keymix_devices_erase(struct keymix_item *item);
void keymix_devices_rename(struct keymix_item *item);
struct keymix_item *keymix_devices_next(const struct device *dev, struct keymix_item *item);

#define keymix_for_each_item_of(item, dev) \
	for ((item) = NULL; ((item) = keymix_devices_next(dev, item));)

/* kinds.c */
bool keymix_kind_is_known(u32 kind);
int keymix_kind_check_open(u32 kind);
void keymix_kinds_clear(void);

/* changes.c. A watcher may repeat a claim, and may remove what it never added. */
void keymix_watched_add(const struct keymix_claim *claim);
void keymix_watched_remove(const void *watcher, const struct device *dev);
void keymix_watched_remove_place(u32 kind, u32 index);
void keymix_watched_remove_all(const void *watcher, u32 kind, const struct device *parent);
void keymix_device_renamed(const struct device *dev);
void keymix_device_moved(const struct device *dev);
void keymix_changes_set_node_listener(void (*listener)(const struct keymix_entry *entry));
void keymix_changes_leave_module(struct module *module);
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
	keymix_pci_part, keymix_sysfs_part, keymix_debugfs_part;

/* main.c. KUnit calls these too, for a fresh registry in each test. */
int keymix_places_start(void);
void keymix_places_stop(void);

#endif
