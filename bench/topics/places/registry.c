// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The registry. The peer is what a driver would keep for one kind: an IDR by
 * index, and hash tables by device and by name.
 * Runs on: kernel
 */
#include <keymix/registry.h>
#include <linux/device.h>
#include <linux/hashtable.h>
#include <linux/idr.h>
#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/stringhash.h>

#include "harness/row.h"

#define MOST_PLACES 1024
#define KIND_NAME "widget"

struct item {
	u32 index;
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
};

union output {
	char text[KEYMIX_PLACE_TEXT_SIZE];
};

static DEFINE_MUTEX(lock);
static DEFINE_IDR(items);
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
	item->dev = get_device(dev);
	kref_init(&item->holders);
	strscpy(item->name, dev_name(dev), sizeof(item->name));
	mutex_lock(&lock);
	MUST(idr_alloc_u32(&items, item, &index, index, GFP_KERNEL));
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

static void remove_item(struct item *item)
{
	mutex_lock(&lock);
	WRITE_ONCE(item->gone, true);
	idr_remove(&items, item->index);
	hash_del(&item->by_device);
	hash_del(&item->by_name);
	mutex_unlock(&lock);
	synchronize_rcu();
	kref_put(&item->holders, free_item);
}

static struct device *devices[MOST_PLACES];
static struct keymix_entry *entries[MOST_PLACES];
static struct item *all_items[MOST_PLACES];
static u32 kind, count, stride;

static void resize(u32 n)
{
	for (; count < n; count++) {
		char name[16];

		snprintf(name, sizeof(name), "dev%u", count);
		devices[count] = devices[count] ?: root_device_register(name);
		MUST(PTR_ERR_OR_ZERO(devices[count]));
		entries[count] = keymix_registry_add(kind, count * stride, devices[count], NULL);
		MUST(PTR_ERR_OR_ZERO(entries[count]));
		all_items[count] = add_item(count * stride, devices[count]);
	}
	for (; count > n; count--) {
		keymix_registry_remove(entries[count - 1]);
		remove_item(all_items[count - 1]);
	}
}

/* @n places, whose indices are @step apart. */
static void fill(struct input *in, u32 n, u32 step)
{
	u32 wanted = in->place.index % n;

	if (step != stride) {
		resize(0);
		kind = keymix_registry_kind(KIND_NAME);
		stride = step;
	}
	resize(n);
	in->place = (struct keymix_place){ kind, wanted * stride };
	in->dev = devices[wanted];
	in->entry = entries[wanted];
	in->item = all_items[wanted];
}

static void fill_densely(struct input *in, u32 i, u32 n)
{
	fill(in, n, 1);
}

/* As ifindexes are after churn. */
static void fill_sparsely(struct input *in, u32 i, u32 n)
{
	fill(in, n, 977);
}

static const struct workload places = { fill_densely,
					{ { "8 places", 8 }, { "1,024 places", MOST_PLACES } } };
static const struct workload sparse = { fill_sparsely,
					{ { "8 places, large indices", 8 },
					  { "1,024 places, large indices", MOST_PLACES } } };
static const struct workload few = { fill_densely, { { "8 places", 8 } } };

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

ROW("`keymix_registry_borrow`", MANY, places,
    UNDER_RCU(entry_index(keymix_registry_borrow(&in->place))), "IDR",
    UNDER_RCU(item_index(idr_find(&items, in->place.index))));
ROW("`keymix_registry_borrow`", MANY, sparse,
    UNDER_RCU(entry_index(keymix_registry_borrow(&in->place))), "IDR",
    UNDER_RCU(item_index(idr_find(&items, in->place.index))));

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
	struct item *item;
	u32 sum = 0;

	for (int index = 0; (item = idr_get_next(&items, &index)); index++)
		sum += item->index;
	return sum;
}

ROW("`keymix_registry_for_each`", 0, places, UNDER_RCU(walk_entries()), "IDR",
    UNDER_RCU(walk_items()));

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
	item = hold_item(idr_find(&items, index));
	rcu_read_unlock();
	return item;
}

ROW("`keymix_registry_get`, `keymix_entry_put`", MANY, places,
    put_entry(keymix_registry_get(&in->place)), "IDR, kref", put_item(get_item(in->place.index)));
ROW("`keymix_entry_get`, `keymix_entry_put`", 0, few, put_entry(keymix_entry_get(in->entry)),
    "kref", put_item(hold_item(in->item)));

ROW("`keymix_entry_is_gone`, `keymix_entry_node`", 0, few,
    keymix_entry_is_gone(in->entry) || keymix_entry_node(in->entry) == NUMA_NO_NODE, "dev_to_node",
    READ_ONCE(in->item->gone) || dev_to_node(in->item->dev) == NUMA_NO_NODE);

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

ROW("`keymix_registry_get_by_device`", MANY, places,
    put_entry(keymix_registry_get_by_device(kind, in->dev)), "hashtable.h",
    put_item(get_item_by_device(in->dev)));
ROW("`keymix_registry_get_by_name`", MANY, places,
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

ROW("`keymix_registry_get_by_ancestor`", MANY, places,
    put_entry(keymix_registry_get_by_ancestor(kind, child_of(in->dev))), "hashtable.h",
    put_item(get_item_by_ancestor(child_of(in->dev))));

ROW("`keymix_registry_format`", 0, few,
    keymix_registry_format(&in->place, out->text, sizeof(out->text)), "snprintf",
    snprintf(out->text, sizeof(out->text), "%s:%u", KIND_NAME, in->place.index));
