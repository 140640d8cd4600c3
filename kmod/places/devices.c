// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From a device, its name or its device-tree node back to its place. */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/of.h>
#include <linux/random.h>
#include <linux/slab.h>

#include <keymix/hash.h>

#define PCI_NAME_SIZE sizeof("ffffffff:ff:ff.f")

/* Two hash tables in one array, which doubles when it has half as many items as buckets. */
struct bucket {
	struct hlist_head by_device, by_name;
};

DEFINE_MUTEX(keymix_devices_lock);
static struct bucket first_buckets[32];
static struct bucket *buckets = first_buckets;
static u32 bucket_count = ARRAY_SIZE(first_buckets), item_count;
/* Users choose the names of network devices, so each larger table gets a random seed. */
static struct keymix_seed seed;

/* Under RCU or keymix_devices_lock. */
static const struct keymix_name *name_of(const struct keymix_item *item)
{
	return rcu_dereference_check(item->name, lockdep_is_held(&keymix_devices_lock));
}

static struct hlist_head *device_chain(const struct device *dev)
{
	return &buckets[hash_ptr(dev, ilog2(bucket_count))].by_device;
}

static struct hlist_head *name_chain(const char *name, size_t length)
{
	return &buckets[keymix64_hash(name, length, &seed) & (bucket_count - 1)].by_name;
}

static void link_name(struct keymix_item *item)
{
	hlist_add_head(&item->by_name, name_chain(name_of(item)->text, name_of(item)->length));
}

static void link_item(struct keymix_item *item)
{
	hlist_add_head(&item->by_device, device_chain(item->entry.dev));
	link_name(item);
}

/* Without memory the chains only get longer, and the next insert tries again. */
static void grow(void)
{
	struct bucket *old = buckets;
	struct bucket *new = kvcalloc(2 * bucket_count, sizeof(*new), GFP_KERNEL | __GFP_NOWARN);
	u32 old_count = bucket_count;
	struct keymix_item *item;
	struct hlist_node *next;

	if (!new)
		return;
	buckets = new;
	bucket_count *= 2;
	keymix_seed_init(&seed, get_random_u64());
	for (u32 i = 0; i < old_count; i++)
		hlist_for_each_entry_safe(item, next, &old[i].by_device, by_device)
			link_item(item);
	if (old != first_buckets)
		kvfree(old);
}

static void update_name(struct keymix_item *item)
{
	struct keymix_name *name = keymix_name_of(item->entry.dev, GFP_KERNEL | __GFP_NOFAIL);

	name = rcu_replace_pointer(item->name, name, lockdep_is_held(&keymix_devices_lock));
	kfree_rcu(name, rcu);
	hlist_del(&item->by_name);
	link_name(item);
}

void keymix_devices_insert(struct keymix_item *item)
{
	lockdep_assert_held(&keymix_devices_lock);
	if (!item->entry.dev)
		return;
	if (++item_count > bucket_count / 2)
		grow();
	link_item(item);
	/* A rename before this insert did not find the item, so read the name again. */
	if (keymix_has_class(item->entry.dev, "net"))
		update_name(item);
}

void keymix_devices_erase(struct keymix_item *item)
{
	if (!item->entry.dev)
		return;
	mutex_lock(&keymix_devices_lock);
	hlist_del(&item->by_device);
	hlist_del(&item->by_name);
	item_count--;
	mutex_unlock(&keymix_devices_lock);
}

void keymix_devices_rename(struct device *netdev)
{
	struct keymix_item *item;

	mutex_lock(&keymix_devices_lock);
	hlist_for_each_entry(item, device_chain(netdev), by_device)
		if (item->entry.dev == netdev)
			update_name(item);
	mutex_unlock(&keymix_devices_lock);
}

/* No item is left. */
void keymix_devices_clear(void)
{
	if (buckets != first_buckets)
		kvfree(buckets);
	memset(first_buckets, 0, sizeof(first_buckets));
	buckets = first_buckets;
	bucket_count = ARRAY_SIZE(first_buckets);
}

/* The caller has changes_lock, which keeps the item in place. */
struct keymix_item *keymix_devices_find_watched(const void *watcher, const struct device *dev)
{
	struct keymix_item *item;

	mutex_lock(&keymix_devices_lock);
	hlist_for_each_entry(item, device_chain(dev), by_device)
		if (item->entry.dev == dev && item->watcher == watcher)
			break;
	mutex_unlock(&keymix_devices_lock);
	return item;
}

/* Whichever of @best and @entry has the lower place. @entry must be of @kind, unless that is 0. */
static const struct keymix_entry *lower(const struct keymix_entry *best,
					const struct keymix_entry *entry, u32 kind)
{
	if (kind && entry->place.kind != kind)
		return best;
	if (best && keymix_position(best->place.kind, best->place.index) <
			    keymix_position(entry->place.kind, entry->place.index))
		return best;
	return entry;
}

const struct keymix_entry *keymix_registry_get_by_device(u32 kind, const struct device *dev)
{
	const struct keymix_entry *best = NULL;
	struct keymix_item *item;

	mutex_lock(&keymix_devices_lock);
	hlist_for_each_entry(item, device_chain(dev), by_device)
		if (item->entry.dev == dev)
			best = lower(best, &item->entry, kind);
	keymix_entry_get(best);
	mutex_unlock(&keymix_devices_lock);
	return best;
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_device);

const struct keymix_entry *keymix_registry_get_by_ancestor(u32 kind, const struct device *dev)
{
	const struct keymix_entry *entry = NULL;

	for (; dev && !entry; dev = dev->parent)
		entry = keymix_registry_get_by_device(kind, dev);
	return entry;
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_ancestor);

/* Step over the blanks at the start of *@text, and return its length without those at the end. */
static size_t trim(const char **text)
{
	size_t length;

	*text = skip_spaces(*text);
	for (length = strlen(*text); length && isspace((*text)[length - 1]);)
		length--;
	return length;
}

/*
 * Write a PCI address as sysfs does, and return its length, or 0 for other text.
 * lspci leaves out domain 0, and nvidia-smi writes eight digits and capitals.
 */
static size_t to_pci_name(char name[PCI_NAME_SIZE], const char *text, size_t length)
{
	u32 domain, bus, slot, function;
	int end = 0;

	if (sscanf(text, "%8x:%2x:%2x.%1x%n", &domain, &bus, &slot, &function, &end) != 4) {
		domain = 0;
		if (sscanf(text, "%2x:%2x.%1x%n", &bus, &slot, &function, &end) != 3)
			return 0;
	}
	if (end != length)
		return 0;
	return scnprintf(name, PCI_NAME_SIZE, "%04x:%02x:%02x.%x", domain, bus, slot, function);
}

static bool has_name(const struct keymix_item *item, const char *name, size_t length)
{
	const struct keymix_name *own = name_of(item);

	return length && own->length == length && !memcmp(own->text, name, length);
}

static const struct keymix_entry *get_by_exact_name(u32 kind, const char *name, size_t length)
{
	const struct keymix_entry *best = NULL;
	struct keymix_item *item;

	mutex_lock(&keymix_devices_lock);
	hlist_for_each_entry(item, name_chain(name, length), by_name)
		if (has_name(item, name, length))
			best = lower(best, &item->entry, kind);
	keymix_entry_get(best);
	mutex_unlock(&keymix_devices_lock);
	return best;
}

static const struct keymix_entry *get_by_device_tree(u32 kind, const char *name, size_t length)
{
	const struct keymix_entry *best = NULL;
#ifdef CONFIG_OF
	char *path = kmemdup_nul(name, length, GFP_KERNEL);
	/* The kernel would treat a colon and what follows as options, and ignore them. */
	struct device_node *node = path && !strchr(path, ':') ? of_find_node_by_path(path) : NULL;
	const struct keymix_entry *entry;

	kfree(path);
	if (!node)
		return NULL;
	rcu_read_lock();
	keymix_registry_for_each(entry, kind)
		if (keymix_item_of(entry)->of_node == node &&
		    (!best || (best->dev->of_node != node && entry->dev->of_node == node)))
			best = entry;
	keymix_entry_get(best);
	rcu_read_unlock();
	of_node_put(node);
#endif
	return best;
}

const struct keymix_entry *keymix_registry_get_by_name(u32 kind, const char *name)
{
	size_t length = trim(&name);
	const struct keymix_entry *entry = get_by_exact_name(kind, name, length);
	char pci_name[PCI_NAME_SIZE];

	if (entry)
		return entry;
	if (to_pci_name(pci_name, name, length))
		return get_by_exact_name(kind, pci_name, strlen(pci_name));
	return get_by_device_tree(kind, name, length);
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_name);

/* Find a name by a walk, which unlike the hash table takes no lock and so works in any context. */
int keymix_devices_find_name(struct keymix_place *place, u32 kind, const char *name)
{
	char pci_name[PCI_NAME_SIZE];
	size_t length = trim(&name), pci_length = to_pci_name(pci_name, name, length);
	const struct keymix_entry *entry;

	rcu_read_lock();
	keymix_registry_for_each(entry, kind) {
		if (has_name(keymix_item_of(entry), name, length) ||
		    has_name(keymix_item_of(entry), pci_name, pci_length)) {
			*place = entry->place;
			break;
		}
	}
	rcu_read_unlock();
	return entry ? 0 : -EINVAL;
}
