/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* From a place to a live device, across hotplug. keymix_places.ko provides it. */
#ifndef KEYMIX_REGISTRY_H
#define KEYMIX_REGISTRY_H

#include <linux/compiler.h>
#include <linux/device.h>
#include <linux/hash.h>
#include <linux/list.h>
#include <linux/rcupdate.h>
#include <linux/refcount.h>

#include <keymix/follower.h>
#include <keymix/pool.h>

/**
 * struct keymix_entry - a device at a place, for as long as it stays there
 * @place: the place
 * @dev: the device; NULL for a KEYMIX_NODE, which has none, and for no other kind
 * @payload: what the driver that added the place gave; NULL if it appeared by itself
 * @serial: a number that no other entry has had since the registry was loaded
 * @node: what keymix_entry_node() gave at the device's last hotplug event
 *
 * A device that comes back gets a new entry, even if it gets its old place.
 * keymix_entry_get() says what remains of @dev once the device is removed.
 */
struct keymix_entry {
	struct keymix_place place;
	struct device *dev;
	void *payload;
	u64 serial;
	int node;
	/* private: */
	/* The registry's own hold ends a grace period after the removal. */
	refcount_t holders;
	bool gone;
	/* As in the struct keymix_claim that it was made from. */
	u8 priority;
	bool keep_device;
	/* It is gone, and keeps its device only for its holders. */
	bool only_held;
};

/* Every kind that the registry knows is below this. */
#define KEYMIX_KIND_LIMIT (KEYMIX_USER_KIND + 256)

/*
 * Private, and here only so that a borrow is inline. Each kind has one table. An
 * index below direct_size is its own slot. Any other is in the hashed slots, with
 * linear probing, and more than half of those are always NULL.
 */
struct keymix_slots {
	u32 direct_size;
	u32 hashed_bits;
	struct keymix_entry __rcu **hashed;
	struct rcu_head rcu;
	struct keymix_entry __rcu *direct[];
};

extern struct keymix_slots __rcu *keymix_registry_slots[KEYMIX_KIND_LIMIT];

static inline u32 keymix_next_slot(const struct keymix_slots *slots, u32 at)
{
	return (at + 1) & (BIT(slots->hashed_bits) - 1);
}

#define keymix_dereference(pointer) rcu_dereference_check(pointer, rcu_read_lock_any_held())

/**
 * keymix_registry_borrow() - look up a place under RCU
 * @place: the place
 *
 * The entry, its device and its payload stay valid until rcu_read_unlock().
 *
 * Context: Any, NMI included, under rcu_read_lock(). No lock and no write. An
 * array read, or a hash lookup for an index far above the number of places.
 * Return: The entry, or NULL.
 */
static __always_inline const struct keymix_entry *
keymix_registry_borrow(const struct keymix_place *place)
{
	u32 kind = place->kind, index = place->index;
	const struct keymix_slots *slots;
	const struct keymix_entry *entry;

	if (unlikely(kind >= KEYMIX_KIND_LIMIT))
		return NULL;
	slots = keymix_dereference(keymix_registry_slots[kind]);
	if (likely(index < slots->direct_size))
		return keymix_dereference(slots->direct[index]);
	for (u32 at = hash_long(index, slots->hashed_bits);; at = keymix_next_slot(slots, at)) {
		entry = keymix_dereference(slots->hashed[at]);
		if (!entry || likely(entry->place.index == index))
			return entry;
	}
}

/**
 * enum keymix_distance - the path between two places, from near to far
 * @KEYMIX_SAME_DEVICE: one device, or functions of one PCI card
 * @KEYMIX_SAME_SWITCH: through one PCIe switch or PCI bridge; nvidia-smi's PIX
 * @KEYMIX_SAME_ROOT_PORT: through several, but no host bridge; PXB
 * @KEYMIX_SAME_HOST_BRIDGE: through one host bridge; PHB
 * @KEYMIX_SAME_NODE: outside the PCIe tree, within one NUMA node; NODE
 * @KEYMIX_OTHER_NODE: between nodes, or one's node is unknown on a machine with several; SYS
 * @KEYMIX_NO_PATH: one of them is gone or has no hardware, as lo, a dummy or a veth
 */
enum keymix_distance {
	KEYMIX_SAME_DEVICE,
	KEYMIX_SAME_SWITCH,
	KEYMIX_SAME_ROOT_PORT,
	KEYMIX_SAME_HOST_BRIDGE,
	KEYMIX_SAME_NODE,
	KEYMIX_OTHER_NODE,
	KEYMIX_NO_PATH,
};

/**
 * keymix_entry_distance() - how far apart two places are now
 * @a: an entry that is borrowed, held, or given to a callback
 * @b: another; the order does not count
 *
 * A virtual function, and any device below a PCI function, lies where the physical
 * function does. A VLAN, a bond or a bridge is as far as the farthest of its lower
 * devices that have hardware.
 *
 * Context: Any, NMI included. Linear in the depth of the PCIe tree.
 * Return: The distance.
 */
enum keymix_distance keymix_entry_distance(const struct keymix_entry *a,
					   const struct keymix_entry *b);

/**
 * keymix_registry_borrow_nearest() - the place of a kind that is nearest to another
 * @kind: the kind that is wanted
 * @to: the other place, which is the nearest of its own kind
 *
 * The least keymix_entry_distance() wins. After that come the lowest common switch, the
 * least NUMA distance, the fewest bridges on the way, and last the lowest index.
 *
 * A place with no hardware is nobody's nearest, not even its own. Seen from such a
 * place, all others tie.
 *
 * Context: As keymix_registry_borrow(). A few loads if the machine has one node, or
 * if the nodes do not change the answer. Otherwise linear in the number of physical
 * devices of @kind, where the CPUs of a node count as one.
 * Return: The entry, or NULL if @to is not there or no place of @kind has hardware.
 */
const struct keymix_entry *keymix_registry_borrow_nearest(u32 kind, const struct keymix_place *to);

/**
 * keymix_registry_borrow_nth_nearest() - the places of a kind, from near to far
 * @kind: the kind that is wanted
 * @to: the other place
 * @n: 0 for the nearest, 1 for the next and so on; after the farthest it starts again
 *
 * The order is that of keymix_registry_borrow_nearest(). While places of @kind come, go
 * or move, a series of calls may skip or repeat one.
 *
 * Context: As keymix_registry_borrow(). Linear in the number of places of @kind that have
 * hardware, and in that of their physical devices for each distance that it passes.
 * Return: As keymix_registry_borrow_nearest().
 */
const struct keymix_entry *keymix_registry_borrow_nth_nearest(u32 kind,
							      const struct keymix_place *to, u32 n);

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
__must_check const struct keymix_entry *keymix_registry_get(const struct keymix_place *place);

/**
 * keymix_registry_get_by_device() - find the place of a device
 * @kind: the kind, or 0 for any
 * @dev: the device: &pdev->dev, &netdev->dev, get_cpu_device(), or what a driver added
 *
 * Context: Any, NMI included. One hash bucket.
 * Return: The device's lowest place, held as by keymix_entry_get(), or NULL.
 */
__must_check const struct keymix_entry *keymix_registry_get_by_device(u32 kind,
								      const struct device *dev);

/**
 * keymix_registry_get_by_ancestor() - find the place of a device, or else of its nearest ancestor
 * @kind: the kind, or 0 for any
 * @dev: a registered device, such as a GPU's render node or a sensor on an I2C bus
 *
 * Context: Any, NMI included. One hash bucket for each ancestor.
 * Return: The lowest place of the first device that has one, from @dev upwards,
 * held as by keymix_entry_get(); or NULL.
 */
__must_check const struct keymix_entry *keymix_registry_get_by_ancestor(u32 kind,
									const struct device *dev);

/**
 * keymix_registry_get_by_name() - find a place by its device's name in sysfs or the device tree
 * @kind: the kind, or 0 for any
 * @name: such as "0000:3b:00.0", "eth0" or "cpu3"; blanks and line ends may stand around it
 *
 * A PCI address may also be in capitals, or have a longer domain, or none for 0.
 *
 * A name that no place has is tried as a device-tree alias or path, such as
 * "serial0" or "/soc/i2c@7e804000". That finds the node's own device, or else one
 * that the node's driver made, such as its serial port or its I2C adapter.
 *
 * Context: Process; may sleep. One or two hash buckets. A device-tree name is linear
 * in the number of places of @kind.
 * Return: The device's lowest place, held as by keymix_entry_get(), or NULL.
 */
__must_check const struct keymix_entry *keymix_registry_get_by_name(u32 kind, const char *name);

/**
 * keymix_entry_get() - hold an entry until keymix_entry_put()
 * @entry: one that is borrowed, held, or given to a callback; or NULL
 *
 * A holder never delays a removal. It keeps the entry, but not the device's driver,
 * nor the payload: see keymix_entry_is_gone().
 *
 * It keeps a PCI function's memory too. Any other device may be released once the
 * entry is gone, and dev then becomes a blank device of the same name. So use such a
 * dev only under rcu_read_lock(), or take it with keymix_entry_get_device().
 *
 * The kernel wipes a CPU's device at an eject. Use it only under
 * cpus_read_lock(), and while the entry is not gone.
 *
 * Context: Any, NMI included.
 * Return: @entry.
 */
static inline const struct keymix_entry *keymix_entry_get(const struct keymix_entry *entry)
{
	if (entry)
		refcount_inc((refcount_t *)&entry->holders);
	return entry;
}

/* Private: the rest of the last put. */
void keymix_entry_destroy(const struct keymix_entry *entry);

/**
 * keymix_entry_put() - let go of an entry
 * @entry: one that is held, or NULL
 *
 * Context: Process; may sleep, as it may release the device.
 */
static inline void keymix_entry_put(const struct keymix_entry *entry)
{
	might_sleep();
	if (entry && refcount_dec_and_test((refcount_t *)&entry->holders))
		keymix_entry_destroy(entry);
}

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
 * keymix_entry_get_device() - take a reference to the device, if it is still at its place
 * @entry: one that is borrowed, held, or given to a callback
 *
 * Unlike a held entry, the reference makes some removals wait, such as an I2C adapter's.
 *
 * Context: Any.
 * Return: The device, for put_device(); or NULL if the entry is gone or has no device.
 */
__must_check struct device *keymix_entry_get_device(const struct keymix_entry *entry);

/**
 * keymix_entry_node() - the NUMA node that the device is on now
 * @entry: one that is borrowed, held, or given to a callback
 *
 * A device below a PCI function, such as a network interface, is on that function's node.
 * A VLAN, a bond or a bridge is on the node of its lower devices, if they agree.
 *
 * Context: Any, NMI included.
 * Return: The node, or NUMA_NO_NODE. An entry that is gone keeps its last node.
 */
int keymix_entry_node(const struct keymix_entry *entry);

/**
 * keymix_entry_name() - copy the device's name; unlike dev_name(), safe against a rename
 * @entry: one that is borrowed, held, or given to a callback
 * @name: receives the name and a NUL; a node's is empty
 * @size: the room at @name
 *
 * Context: Any, NMI included.
 * Return: The length of the name, or -ENOSPC if it does not fit.
 */
__must_check int keymix_entry_name(const struct keymix_entry *entry, char *name, size_t size);

/**
 * keymix_registry_kind() - the number of a kind, which is made if it is new
 * @name: as for keymix_place_parse_named(), or that of a built-in kind
 *
 * A name keeps its number until the registry is unloaded, so a provider and its
 * consumers may load in any order. There is room for 256 names.
 *
 * Context: Process; may sleep. Linear in the number of kinds.
 * Return: The kind, -EINVAL for a malformed name, -ENOSPC or -ENOMEM.
 */
__must_check int keymix_registry_kind(const char *name);

/**
 * keymix_registry_parse() - keymix_place_parse() that knows the drivers' kinds and devices' names
 * @place: receives the place, which need not be in the registry if it is given by number
 * @text: the text and a NUL: "gpu:1" and the like, or "net:eth0" or "gpu:0000:81:01.0"
 *
 * "cuda:0" and "CUDAPlace(0)" are refused, because CUDA numbers its GPUs in another order.
 *
 * Context: Any, NMI included. Linear in the text and in the number of kinds.
 * Return: 0, -ERANGE for an index over U32_MAX, or -EINVAL, also for a name that no device has.
 */
__must_check int keymix_registry_parse(struct keymix_place *place, const char *text);

/**
 * keymix_registry_format() - keymix_place_format() that knows the drivers' kinds too
 * @place: the place
 * @text: receives the text and a NUL
 * @size: the room at @text; KEYMIX_PLACE_TEXT_SIZE is always enough
 *
 * Context: Any, NMI included. Linear in the number of kinds.
 * Return: The length of the text, -EINVAL for an unknown kind, or -ENOSPC.
 */
__must_check int keymix_registry_format(const struct keymix_place *place, char *text, size_t size);

/* In place of an index: the lowest that is free. */
#define KEYMIX_ANY_INDEX (-1LL)

/**
 * keymix_registry_add() - put a device at a place
 * @kind: a built-in kind, or one from keymix_registry_kind()
 * @index: from 0 to U32_MAX, or KEYMIX_ANY_INDEX
 * @dev: the device, which gives the entry its name and its distances; it may have several places
 * @payload: anything; a borrower sees what was written to it before
 *
 * The name is copied. A network device's renames are followed, in any namespace.
 *
 * If the place is a uart, spi, i2c, can, usb or nvme that appeared by itself, @dev
 * takes it over until keymix_registry_remove().
 *
 * The place goes early if the module that implements @dev is unloaded. The entry is
 * then gone, and still needs keymix_registry_remove(). As with any reference to a
 * device, remove the place before class_destroy() frees the device's class.
 *
 * Context: Process; may sleep. Not from a subscriber's callback, nor under a lock that one takes.
 * Return: The entry, or an ERR_PTR(): -EEXIST if the place is taken, -EINVAL for
 * an unknown kind or a missing or nameless device, -EPERM for cpu, node and net,
 * which the kernel numbers, -ERANGE for another @index, or -ENOMEM.
 */
__must_check struct keymix_entry *keymix_registry_add(u32 kind, s64 index, struct device *dev,
						      void *payload);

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
__must_check struct keymix_entry *devm_keymix_registry_add(u32 kind, s64 index, struct device *dev,
							   void *payload);

/**
 * devm_keymix_registry_remove() - take a managed place out early
 * @entry: what devm_keymix_registry_add() returned; NULL and errors are ignored
 *
 * Context: As keymix_registry_remove().
 */
void devm_keymix_registry_remove(struct keymix_entry *entry);

/**
 * struct keymix_subscriber - callbacks for the places of a kind
 * @kind: the kind, or 0 for all
 * @added: called once a place can be looked up; may be NULL
 * @removed: called once it no longer can, before its number is used again; may be NULL
 *
 * Each entry gets one @added and then one @removed, and its payload is valid in
 * both. No two callbacks run at once. They may sleep, allocate, take locks of
 * their own and make any lookup. They may be under RTNL, the CPU or memory
 * hotplug lock or a device's lock, so they must not take those, wait for a grace
 * period, load a module, add, remove, follow or subscribe. Hand such work and a held
 * entry to a workqueue.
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
__must_check int keymix_registry_subscribe(struct keymix_subscriber *subscriber);

/**
 * keymix_registry_unsubscribe() - call its removed() for each place there is, and then no more
 * @subscriber: the subscriber; one that is not subscribed is ignored
 *
 * Context: As keymix_registry_subscribe().
 */
void keymix_registry_unsubscribe(struct keymix_subscriber *subscriber);

#endif
