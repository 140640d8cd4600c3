/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the registry's files share. The locks, outermost first:
 *
 *   1. the kernel's: CPU and memory hotplug, RTNL, a bus's notifier chain, a device's lock
 *   2. a watcher's: nodes_lock (cpu.c), scan_lock (bus.c)
 *   3. changes_lock (entry.c): one add, remove or subscribe at a time, with its callbacks
 *   4. whatever a subscriber's callbacks take
 *   5. keymix_table_lock (table.c), or kinds_lock (kinds.c): no foreign code runs under these
 *
 * Those of 2, 3 and 5 are mutexes, so PREEMPT_RT changes nothing. Under none of
 * them does the registry wait for a grace period or release a device.
 */
#ifndef KEYMIX_PLACES_INTERNAL_H
#define KEYMIX_PLACES_INTERNAL_H

#undef pr_fmt
#define pr_fmt(format) "keymix_places: " format

#include <linux/device.h>
#include <linux/llist.h>
#include <linux/mutex.h>
#include <linux/notifier.h>
#include <linux/refcount.h>

#include <keymix/registry.h>

/* Every kind that the registry knows is below this. */
#define KEYMIX_KIND_LIMIT (KEYMIX_USER_KIND + 256)

/* An entry, with what its users do not see. */
struct keymix_item {
	struct keymix_entry entry;
	/* It appeared by itself, and only its watcher removes it. */
	bool watched;
	/* The registry's own is dropped a grace period after the removal. */
	refcount_t holders;
	struct hlist_node by_device;
	struct hlist_node by_name;
	union {
		struct rcu_head rcu;
		struct llist_node retired;
	};
	/* A copy, under keymix_table_lock: a rename frees the device's own. */
	char name[];
};

static inline struct keymix_item *keymix_item_of(const struct keymix_entry *entry)
{
	return container_of((struct keymix_entry *)entry, struct keymix_item, entry);
}

/* kinds.c */
bool keymix_kind_is_known(u32 kind);
void keymix_kinds_stop(void);

/* table.c */
extern struct mutex keymix_table_lock;
int keymix_table_start(void);
void keymix_table_stop(void);
int keymix_table_insert(struct keymix_item *item, bool any_index, gfp_t gfp);
void keymix_table_erase(struct keymix_item *item);
void keymix_table_rename(const struct device *dev, const char *name);
const struct keymix_entry *keymix_table_get_by_name(u32 kind, const char *name, size_t length);

/*
 * For watchers, each of which makes one change at a time. As nobody else
 * removes what a watcher added, it needs no RCU to use what it finds.
 */
const struct keymix_entry *keymix_watched_place(u32 kind, u32 index);
const struct keymix_entry *keymix_watched_device(const struct device *dev);
void keymix_watched_add(u32 kind, s64 index, struct device *dev, int node);
void keymix_watched_remove(const struct keymix_entry *entry);
void keymix_entries_stop(void);

/* bus.c: numbers the devices of a bus. */
struct keymix_bus_watcher {
	/* Only newer kernels make it const. */
	typeof(((struct device *)NULL)->bus) bus;
	/* 0 for a device that gets no place. */
	u32 (*kind_of)(struct device *dev);
	u64 (*address_of)(struct device *dev);
	struct notifier_block notifier;
	bool scanned;
};

int keymix_bus_start(struct keymix_bus_watcher *watcher);
void keymix_bus_stop(struct keymix_bus_watcher *watcher);

/* The parts that main.c starts in turn. */
int keymix_memory_start(void);
void keymix_memory_stop(void);
int keymix_cpu_start(void);
void keymix_cpu_stop(void);
int keymix_net_start(void);
void keymix_net_stop(void);
int keymix_pci_start(void);
void keymix_pci_stop(void);
int keymix_debugfs_start(void);
void keymix_debugfs_stop(void);

/* main.c. KUnit calls these too, for a fresh registry in each test. */
int keymix_places_start(void);
void keymix_places_stop(void);

#endif
