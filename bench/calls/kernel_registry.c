// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The rows of registry.h, which run only in the kernel. The peer is what a driver
 * would keep for one kind: an xarray by index, and hash tables by device and name.
 */
#define SUBJECT "The registry"
#include <keymix/registry.h>
#include <linux/device.h>
#include <linux/hashtable.h>
#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/stringhash.h>
#include <linux/topology.h>
#include <linux/xarray.h>

#include "row.h"

#define MOST_PLACES 1024
#define KIND_NAME "widget"

struct item {
	u32 index;
	int node;
	bool gone;
	struct kref holders;
	struct device *dev;
	struct hlist_node by_device, by_name;
	char name[32];
};

struct input {
	struct keymix_place place;
	struct device *dev;
	const struct keymix_entry *entry;
	struct item *item;
	char text[KEYMIX_PLACE_TEXT_SIZE];
};

union output {
	struct keymix_place place;
	char text[KEYMIX_PLACE_TEXT_SIZE];
};

static DEFINE_MUTEX(lock);
static DEFINE_XARRAY(items);
static DEFINE_HASHTABLE(by_device, 10);
static DEFINE_HASHTABLE(by_name, 10);

static u32 name_hash(const char *name)
{
	return full_name_hash(NULL, name, strlen(name));
}

static struct item *add_item(u32 index, struct device *dev)
{
	struct item *item = kzalloc(sizeof(*item), GFP_KERNEL);

	MUST(item ? 0 : -ENOMEM);
	item->index = index;
	item->node = dev_to_node(dev);
	item->dev = get_device(dev);
	kref_init(&item->holders);
	strscpy(item->name, dev_name(dev), sizeof(item->name));
	mutex_lock(&lock);
	MUST(xa_insert(&items, index, item, GFP_KERNEL));
	hash_add(by_device, &item->by_device, (uintptr_t)dev);
	hash_add(by_name, &item->by_name, name_hash(item->name));
	mutex_unlock(&lock);
	return item;
}

static void free_item(struct kref *holders)
{
	struct item *item = container_of(holders, struct item, holders);

	put_device(item->dev);
	kfree(item);
}

static void remove_item(void *pointer)
{
	struct item *item = pointer;

	mutex_lock(&lock);
	WRITE_ONCE(item->gone, true);
	xa_erase(&items, item->index);
	hash_del(&item->by_device);
	hash_del(&item->by_name);
	mutex_unlock(&lock);
	synchronize_rcu();
	kref_put(&item->holders, free_item);
}

/* The last device has no place, until a row gives it one. */
static struct device *devices[MOST_PLACES + 1];
static struct keymix_entry *entries[MOST_PLACES];
static u32 kind, count;

/* The kernel halts afterwards, so nothing is taken down. */
static void make_devices(void)
{
	kind = keymix_registry_kind(KIND_NAME);
	for (u32 i = 0; i < ARRAY_SIZE(devices); i++) {
		char name[16];

		snprintf(name, sizeof(name), "dev%u", i);
		devices[i] = root_device_register(name);
		MUST(PTR_ERR_OR_ZERO(devices[i]));
	}
}

static void fill(struct input *in, u32 i, u32 n)
{
	u32 index = in->place.index % n;

	if (!kind)
		make_devices();
	for (; count < n; count++) {
		entries[count] = keymix_registry_add(kind, count, devices[count], NULL);
		MUST(PTR_ERR_OR_ZERO(entries[count]));
		add_item(count, devices[count]);
	}
	for (; count > n; count--) {
		keymix_registry_remove(entries[count - 1]);
		remove_item(xa_load(&items, count - 1));
	}
	in->place = (struct keymix_place){ kind, index };
	in->dev = devices[index];
	in->entry = entries[index];
	in->item = xa_load(&items, index);
	snprintf(in->text, sizeof(in->text), KIND_NAME ":%u", index);
}

static const struct workload places = { fill,
					{ { "8 places", 8 }, { "1,024 places", MOST_PLACES } } };
static const struct workload one = { fill, { { "1 place", 8 } } };

#define UNDER_RCU(expression)        \
	({                           \
		u32 result;          \
		rcu_read_lock();     \
		result = expression; \
		rcu_read_unlock();   \
		result;              \
	})

static u32 entry_index(const struct keymix_entry *entry)
{
	return entry ? entry->place.index : -ENOENT;
}

static u32 item_index(const struct item *item)
{
	return item ? item->index : -ENOENT;
}

ROW("keymix_registry_borrow", HOT, places,
    UNDER_RCU(entry_index(keymix_registry_borrow(&in->place))), "xarray",
    UNDER_RCU(item_index(xa_load(&items, in->place.index))));

static const struct item *nearest_item(int node)
{
	struct item *item, *best = NULL;
	unsigned long index;
	int least = INT_MAX;

	xa_for_each(&items, index, item) {
		int distance = item->node < 0 ? INT_MAX : node_distance(node, item->node);

		if (node == NUMA_NO_NODE || item->node == node)
			return item;
		if (!best || distance < least) {
			best = item;
			least = distance;
		}
	}
	return best;
}

/* No device is on the node of this CPU, so the peer looks at them all. */
static struct keymix_place origin = { KEYMIX_CPU, 0 };

ROW("keymix_registry_borrow_nearest", HOT, places,
    UNDER_RCU(entry_index(keymix_registry_borrow_nearest(kind, &origin))), "xarray",
    UNDER_RCU(item_index(nearest_item(cpu_to_node(origin.index)))));

static u32 walk_entries(void)
{
	const struct keymix_entry *entry;
	u32 sum = 0;

	keymix_registry_for_each(entry, kind)
		sum += entry->place.index;
	return sum;
}

static u32 walk_items(void)
{
	unsigned long index;
	struct item *item;
	u32 sum = 0;

	xa_for_each(&items, index, item)
		sum += item->index;
	return sum;
}

ROW("keymix_registry_for_each keymix_registry_borrow_next", COLD, places, UNDER_RCU(walk_entries()),
    "xarray", UNDER_RCU(walk_items()));

static u32 put_entry(const struct keymix_entry *entry)
{
	u32 index = entry_index(entry);

	keymix_entry_put(entry);
	return index;
}

static struct item *hold_item(struct item *item)
{
	if (item)
		kref_get(&item->holders);
	return item;
}

static u32 put_item(struct item *item)
{
	u32 index = item_index(item);

	if (item)
		kref_put(&item->holders, free_item);
	return index;
}

static struct item *get_item(u32 index)
{
	struct item *item;

	rcu_read_lock();
	item = hold_item(xa_load(&items, index));
	rcu_read_unlock();
	return item;
}

ROW("keymix_registry_get keymix_entry_put", HOT, places, put_entry(keymix_registry_get(&in->place)),
    "xarray, kref", put_item(get_item(in->place.index)));
ROW("keymix_entry_get keymix_entry_put", HOT, one, put_entry(keymix_entry_get(in->entry)), "kref",
    put_item(hold_item(in->item)));
ROW("keymix_entry_is_gone", HOT, one, keymix_entry_is_gone(in->entry), "a flag",
    READ_ONCE(in->item->gone));

ROW("keymix_entry_node", HOT, one, keymix_entry_node(in->entry) == NUMA_NO_NODE, "dev_to_node",
    dev_to_node(in->item->dev) == NUMA_NO_NODE);

static u32 put_found_device(struct device *dev)
{
	put_device(dev);
	return !dev;
}

ROW("keymix_entry_get_device", COLD, one, put_found_device(keymix_entry_get_device(in->entry)),
    "get_device", put_found_device(READ_ONCE(in->item->gone) ? NULL : get_device(in->item->dev)));

static struct item *get_item_by_device(const struct device *dev)
{
	struct item *item;

	mutex_lock(&lock);
	hlist_for_each_entry(item, &by_device[hash_min((uintptr_t)dev, HASH_BITS(by_device))],
			     by_device)
		if (item->dev == dev)
			break;
	hold_item(item);
	mutex_unlock(&lock);
	return item;
}

static struct item *get_item_by_name(const char *name)
{
	u32 hash = name_hash(name);
	struct item *item;

	mutex_lock(&lock);
	hlist_for_each_entry(item, &by_name[hash_min(hash, HASH_BITS(by_name))], by_name)
		if (!strcmp(item->name, name))
			break;
	hold_item(item);
	mutex_unlock(&lock);
	return item;
}

ROW("keymix_registry_get_by_device", COLD, places,
    put_entry(keymix_registry_get_by_device(kind, in->dev)), "hashtable.h",
    put_item(get_item_by_device(in->dev)));
ROW("keymix_registry_get_by_name", COLD, places,
    put_entry(keymix_registry_get_by_name(kind, dev_name(in->dev))), "hashtable.h",
    put_item(get_item_by_name(dev_name(in->dev))));

/* A device that has no place, below @parent. Only its parent is ever read. */
static struct device *child_of(struct device *parent)
{
	static struct device child;

	child.parent = parent;
	return &child;
}

static struct item *get_item_by_ancestor(const struct device *dev)
{
	struct item *item = NULL;

	for (; dev && !item; dev = dev->parent)
		item = get_item_by_device(dev);
	return item;
}

ROW("keymix_registry_get_by_ancestor", COLD, places,
    put_entry(keymix_registry_get_by_ancestor(kind, child_of(in->dev))), "hashtable.h",
    put_item(get_item_by_ancestor(child_of(in->dev))));

static int copy_name(const struct item *item, char *name, size_t size)
{
	int length;

	mutex_lock(&lock);
	length = snprintf(name, size, "%s", item->name);
	mutex_unlock(&lock);
	return length;
}

ROW("keymix_entry_name", COLD, one, keymix_entry_name(in->entry, out->text, sizeof(out->text)),
    "snprintf", copy_name(in->item, out->text, sizeof(out->text)));

static const char *const kinds[] = { "cpu",  "node", "gpu",   "accel", "net",  "dma",
				     "uart", "spi",  "i2c",   "can",   "gpio", "adc",
				     "dac",  "pwm",  "timer", "usb",   "nvme", KIND_NAME };

static int find_kind(const char *name, size_t length)
{
	for (u32 i = 0; i < ARRAY_SIZE(kinds); i++)
		if (!strncasecmp(name, kinds[i], length) && !kinds[i][length])
			return i + 1 < ARRAY_SIZE(kinds) ? i + 1 : kind;
	return -EINVAL;
}

static int parse(struct keymix_place *place, const char *text)
{
	const char *colon = strchr(text, ':');
	int found = colon ? find_kind(text, colon - text) : -EINVAL;
	int err = found < 0 ? found : kstrtou32(colon + 1, 10, &place->index);

	if (!err)
		place->kind = found;
	return err;
}

ROW("keymix_registry_kind", COLD, one, keymix_registry_kind(KIND_NAME), "strncasecmp",
    find_kind(KIND_NAME, strlen(KIND_NAME)));
ROW("keymix_registry_parse", COLD, one, keymix_registry_parse(&out->place, in->text),
    "strncasecmp, kstrtou32", parse(&out->place, in->text));
ROW("keymix_registry_format", COLD, one,
    keymix_registry_format(&in->place, out->text, sizeof(out->text)), "snprintf",
    snprintf(out->text, sizeof(out->text), "%s:%u", KIND_NAME, in->place.index));

static u32 add_and_remove_entry(u32 index, bool managed)
{
	struct device *dev = devices[MOST_PLACES];
	struct keymix_entry *entry = managed ? devm_keymix_registry_add(kind, index, dev, NULL) :
					       keymix_registry_add(kind, index, dev, NULL);

	if (managed)
		devm_keymix_registry_remove(entry);
	else
		keymix_registry_remove(entry);
	return PTR_ERR_OR_ZERO(entry);
}

static u32 add_and_remove_item(u32 index, bool managed)
{
	struct device *dev = devices[MOST_PLACES];
	struct item *item = add_item(index, dev);

	if (managed) {
		MUST(devm_add_action(dev, remove_item, item));
		devm_release_action(dev, remove_item, item);
	} else {
		remove_item(item);
	}
	return 0;
}

ROW("keymix_registry_add keymix_registry_remove", COLD, places, add_and_remove_entry(n, false),
    "xarray, hashtable.h", add_and_remove_item(n, false));
ROW("devm_keymix_registry_add devm_keymix_registry_remove", COLD, places,
    add_and_remove_entry(n, true), "xarray, hashtable.h", add_and_remove_item(n, true));

static u32 told;

static noinline void tell_of_entry(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	told += entry->place.index;
}

static noinline void tell_of_item(const struct item *item)
{
	told += item->index;
}

static u32 follow_entries(void)
{
	struct keymix_subscriber subscriber = { .kind = kind,
						.added = tell_of_entry,
						.removed = tell_of_entry };

	told = 0;
	MUST(keymix_registry_subscribe(&subscriber));
	keymix_registry_unsubscribe(&subscriber);
	return told;
}

static u32 follow_items(void)
{
	unsigned long index;
	struct item *item;

	told = 0;
	for (int pass = 0; pass < 2; pass++) {
		mutex_lock(&lock);
		xa_for_each(&items, index, item)
			tell_of_item(item);
		mutex_unlock(&lock);
	}
	return told;
}

ROW("keymix_registry_subscribe keymix_registry_unsubscribe", COLD, places, follow_entries(),
    "xarray", follow_items());
