/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* From a place to a live device, across hotplug. keymix_places.ko provides it. */
#ifndef KEYMIX_REGISTRY_H
#define KEYMIX_REGISTRY_H

#include <linux/compiler.h>
#include <linux/list.h>
#include <linux/rcupdate.h>

#include <keymix/pool.h>

struct device;

/**
 * struct keymix_entry - a device at a place, for as long as it stays there
 * @place: the place
 * @dev: the device; NULL for a KEYMIX_NODE, which has none, and for no other kind
 * @payload: what the driver that added the place gave; NULL if it appeared by itself
 * @serial: a number that no other entry has had since the registry was loaded
 * @node: the NUMA node, or NUMA_NO_NODE
 *
 * No field ever changes. A device that comes back gets a new entry, even if it
 * gets its old place. The entry keeps the memory of @dev, and not its driver or
 * its driver's data. A CPU's device is the exception: the kernel wipes it at an
 * eject, so a holder may use it only under cpus_read_lock(), and while the entry
 * is not gone.
 */
struct keymix_entry {
	struct keymix_place place;
	struct device *dev;
	void *payload;
	u64 serial;
	int node;
	/* private: */
	bool gone;
};

extern struct keymix_pool __rcu *keymix_registry_pool;

/**
 * keymix_registry_borrow() - look up a place under RCU
 * @place: the place
 *
 * The entry, its device and its payload stay valid until rcu_read_unlock().
 *
 * Context: Any, NMI included, under rcu_read_lock(). No lock and no write. An
 * array read, or one probe for an index far above the number of places.
 * Return: The entry, or NULL.
 */
static __always_inline const struct keymix_entry *
keymix_registry_borrow(const struct keymix_place *place)
{
	return keymix_pool_find(
		rcu_dereference_check(keymix_registry_pool, rcu_read_lock_any_held()), place);
}

/**
 * keymix_registry_borrow_nearest() - the place of a kind at the least NUMA distance from another
 * @kind: the kind that is wanted
 * @to: the other place, which is its own nearest
 *
 * The lowest index wins a tie. A device on no known node is the farthest.
 *
 * Context: As keymix_registry_borrow(). Linear in the number of places of @kind.
 * Return: The entry, or NULL if @to is not there or nothing is of @kind.
 */
const struct keymix_entry *keymix_registry_borrow_nearest(u32 kind, const struct keymix_place *to);

/**
 * keymix_registry_borrow_next() - step through the places of one kind, or of all
 * @kind: the kind, or 0 for all
 * @cursor: 0 at first, and then left to this call
 *
 * The order is by kind and then by index. A place that is there throughout
 * comes exactly once, even if the caller leaves RCU between steps.
 *
 * Context: As keymix_registry_borrow(). Logarithmic in the index.
 * Return: The next entry, or NULL when none is left.
 */
const struct keymix_entry *keymix_registry_borrow_next(u32 kind, u64 *cursor);

/**
 * keymix_registry_for_each() - a loop over keymix_registry_borrow_next()
 * @entry: a const struct keymix_entry *, which receives each in turn
 * @kind: the kind, or 0 for all
 */
#define keymix_registry_for_each(entry, kind) \
	for (u64 keymix_cursor = 0; ((entry) = keymix_registry_borrow_next(kind, &keymix_cursor));)

/**
 * keymix_registry_get() - look up a place, for a caller that sleeps
 * @place: the place
 *
 * Context: Any, NMI included. As a borrow, and one atomic increment.
 * Return: The entry, held as by keymix_entry_get(), or NULL.
 */
const struct keymix_entry *keymix_registry_get(const struct keymix_place *place);

/**
 * keymix_registry_get_by_device() - find the place of a device
 * @kind: the kind, or 0 for any
 * @dev: the device: &pdev->dev, &netdev->dev, get_cpu_device(), or what a driver added
 *
 * Context: Process; may sleep. One hash bucket.
 * Return: The device's lowest place, held as by keymix_entry_get(), or NULL.
 */
const struct keymix_entry *keymix_registry_get_by_device(u32 kind, const struct device *dev);

/**
 * keymix_registry_get_by_name() - find the place of a device by its name in sysfs
 * @kind: the kind, or 0 for any
 * @name: such as "0000:3b:00.0", "eth0" or "cpu3"; blanks and line ends may stand around it
 *
 * A PCI address may also be in capitals, or have a longer domain, or none for 0.
 *
 * Context: Process; may sleep. One or two hash buckets.
 * Return: The device's lowest place, held as by keymix_entry_get(), or NULL.
 */
const struct keymix_entry *keymix_registry_get_by_name(u32 kind, const char *name);

/**
 * keymix_entry_get() - hold an entry until keymix_entry_put()
 * @entry: one that is borrowed, held, or given to a callback; or NULL
 *
 * A holder never delays a removal. It keeps the entry and the device's memory,
 * but not the payload: see keymix_entry_is_gone().
 *
 * Context: Any, NMI included.
 * Return: @entry.
 */
const struct keymix_entry *keymix_entry_get(const struct keymix_entry *entry);

/**
 * keymix_entry_put() - let go of an entry
 * @entry: one that is held, or NULL
 *
 * Context: Process; may sleep, as it may release the device.
 */
void keymix_entry_put(const struct keymix_entry *entry);

/**
 * keymix_entry_is_gone() - whether the device has left this place
 * @entry: the entry
 *
 * If this is false under rcu_read_lock(), the entry is as good as borrowed, and
 * its payload may be used until rcu_read_unlock().
 *
 * Context: Any, NMI included. One load.
 * Return: True from the removal on, whatever takes the place afterwards.
 */
static inline bool keymix_entry_is_gone(const struct keymix_entry *entry)
{
	return READ_ONCE(entry->gone);
}

/**
 * keymix_entry_name() - copy the device's name; unlike dev_name(), safe against a rename
 * @entry: one that is held, or given to a callback
 * @name: receives the name and a NUL; a node's is empty
 * @size: the room at @name
 *
 * Context: Process; may sleep.
 * Return: The length of the name, or -ENOSPC if it does not fit.
 */
int keymix_entry_name(const struct keymix_entry *entry, char *name, size_t size);

/**
 * keymix_registry_kind() - the number of a kind, which is made if it is new
 * @name: as for keymix_place_parse_named(), or that of a built-in kind
 *
 * A name keeps its number until the registry is unloaded, so a provider and its
 * consumers may load in any order. There is room for 176 names.
 *
 * Context: Process; may sleep. Linear in the number of kinds.
 * Return: The kind, -EINVAL for a malformed name, -ENOSPC or -ENOMEM.
 */
int keymix_registry_kind(const char *name);

/**
 * keymix_registry_parse() - keymix_place_parse() that knows the drivers' kinds too
 * @place: receives the place, which need not be in the registry
 * @text: the text and a NUL
 *
 * Context: Any, NMI included. Linear in the text and in the number of kinds.
 * Return: 0, -EINVAL or -ERANGE.
 */
int keymix_registry_parse(struct keymix_place *place, const char *text);

/**
 * keymix_registry_format() - keymix_place_format() that knows the drivers' kinds too
 * @place: the place
 * @text: receives the text and a NUL
 * @size: the room at @text; KEYMIX_PLACE_TEXT_SIZE is always enough
 *
 * Context: Any, NMI included. Linear in the number of kinds.
 * Return: The length of the text, -EINVAL for an unknown kind, or -ENOSPC.
 */
int keymix_registry_format(const struct keymix_place *place, char *text, u32 size);

/* In place of an index: the lowest that is free. */
#define KEYMIX_ANY_INDEX (-1LL)

/**
 * keymix_registry_add() - put a device at a place
 * @kind: a built-in kind, or one from keymix_registry_kind()
 * @index: from 0 to U32_MAX, or KEYMIX_ANY_INDEX
 * @dev: the device, which gives the entry its name and its node, and may have several places
 * @payload: anything; a borrower sees what was written to it before
 *
 * The name is copied, so @dev must not be renamed during the call: hold RTNL for
 * a network device. Only a network device's later renames are followed.
 *
 * A holder may outlast the caller's module, so the release() of @dev must not lie in it.
 *
 * Context: Process; may sleep. Not from a subscriber's callback, nor under a lock that one takes.
 * Return: The entry, or an ERR_PTR(): -EEXIST if the place is taken, -EINVAL for
 * an unknown kind or a missing or nameless device, -EPERM for cpu, node and net,
 * which the kernel numbers, -ERANGE for another @index, or -ENOMEM.
 */
struct keymix_entry *keymix_registry_add(u32 kind, s64 index, struct device *dev, void *payload);

/**
 * keymix_registry_remove() - take a place out again
 * @entry: what keymix_registry_add() returned; NULL and errors are ignored
 *
 * On return every subscriber has been told and no borrower can see the entry,
 * so the payload may be freed.
 *
 * Context: As keymix_registry_add(). Waits for an RCU grace period.
 */
void keymix_registry_remove(struct keymix_entry *entry);

/**
 * devm_keymix_registry_add() - keymix_registry_add(), undone when the driver leaves @dev
 * @kind: the kind
 * @index: the index, or KEYMIX_ANY_INDEX
 * @dev: the device
 * @payload: anything
 *
 * That is after the driver's remove(). If remove() itself takes the payload
 * apart, it must first call devm_keymix_registry_remove().
 *
 * Context: As keymix_registry_add().
 * Return: As keymix_registry_add().
 */
struct keymix_entry *devm_keymix_registry_add(u32 kind, s64 index, struct device *dev,
					      void *payload);

/**
 * devm_keymix_registry_remove() - take a managed place out early
 * @entry: what devm_keymix_registry_add() returned; NULL and errors are ignored
 *
 * Context: As keymix_registry_remove().
 */
void devm_keymix_registry_remove(struct keymix_entry *entry);

/**
 * struct keymix_subscriber - someone who follows the places of a kind
 * @kind: the kind, or 0 for all
 * @added: called once a place can be looked up; may be NULL
 * @removed: called once it no longer can, before its number is used again; may be NULL
 *
 * Each entry gets one @added and then one @removed, and its payload is valid in
 * both. No two callbacks run at once. They may sleep, allocate, take locks of
 * their own and make any lookup. They may be under RTNL, the CPU or memory
 * hotplug lock or a device's lock, so they must not take those, wait for a grace
 * period, add, remove or subscribe. Hand such work and a held entry to a workqueue.
 */
struct keymix_subscriber {
	u32 kind;
	void (*added)(struct keymix_subscriber *self, const struct keymix_entry *entry);
	void (*removed)(struct keymix_subscriber *self, const struct keymix_entry *entry);
	/* private: */
	struct list_head link;
};

/**
 * keymix_registry_subscribe() - call @subscriber for each place there is, and at each change
 * @subscriber: the subscriber, which must stay until keymix_registry_unsubscribe()
 *
 * Context: As keymix_registry_add(). Linear in the number of places.
 * Return: 0, -EINVAL for an unknown kind, or -EEXIST if it is subscribed already.
 */
int keymix_registry_subscribe(struct keymix_subscriber *subscriber);

/**
 * keymix_registry_unsubscribe() - call its removed() for each place there is, and then no more
 * @subscriber: the subscriber; one that is not subscribed is ignored
 *
 * Context: As keymix_registry_subscribe().
 */
void keymix_registry_unsubscribe(struct keymix_subscriber *subscriber);

#endif
