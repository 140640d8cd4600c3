// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The indexes. A pool answers borrowers. An xarray for each kind keeps the
 * places in order and knows the lowest free number. Two hash tables, which grow
 * with the pool, lead back from a device and from a name.
 */
#include "internal.h"

#include <linux/export.h>
#include <linux/if.h>
#include <linux/random.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/xarray.h>

/*
 * A pool's array holds the indices below a quarter of its capacity. With that
 * much room for each place, any kind that is numbered from 0 stays in the array.
 */
#define ROOM_PER_PLACE 4
#define FIRST_SIZE 32

struct bucket {
	struct hlist_head by_device, by_name;
};

struct table {
	struct keymix_pool pool;
	struct rcu_head rcu;
	/* The number of buckets, and of places at which the table is replaced. */
	u32 size;
	struct bucket *buckets;
	u64 storage[] __aligned(8);
};

struct keymix_pool __rcu *keymix_registry_pool __read_mostly;
EXPORT_SYMBOL_GPL(keymix_registry_pool);

DEFINE_MUTEX(keymix_table_lock);
static struct table *table;
static struct xarray kinds[KEYMIX_KIND_LIMIT];
static struct keymix_seed seed;

static u32 bucket_of(const void *bytes, size_t length)
{
	lockdep_assert_held(&keymix_table_lock);
	return keymix32_reduce(keymix32_hash(bytes, length, &seed), table->size);
}

static struct hlist_head *device_chain(const struct device *dev)
{
	return &table->buckets[bucket_of(&dev, sizeof(dev))].by_device;
}

static struct hlist_head *name_chain(const char *name, size_t length)
{
	return &table->buckets[bucket_of(name, length)].by_name;
}

static void link_item(struct keymix_item *item)
{
	if (!item->entry.dev)
		return;
	hlist_add_head(&item->by_device, device_chain(item->entry.dev));
	hlist_add_head(&item->by_name, name_chain(item->name, strlen(item->name)));
}

static void unlink_item(struct keymix_item *item)
{
	hlist_del_init(&item->by_device);
	hlist_del_init(&item->by_name);
}

/*
 * A borrower may go on finding removed entries in the old pool, but only one that
 * began before this call, and so before the removal and its grace period.
 */
static int resize(u32 size, gfp_t gfp)
{
	u64 pool_bytes = keymix_pool_bytes(size * ROOM_PER_PLACE);
	struct table *old = table, *new;
	struct keymix_entry *entry;
	struct keymix_place place;

	new = kvzalloc(sizeof(*new) + pool_bytes + size * sizeof(*new->buckets),
		       gfp | __GFP_NOWARN);
	if (!new || keymix_pool_init(&new->pool, new->storage, pool_bytes, get_random_u64()) ||
	    (old && keymix_pool_copy(&new->pool, &old->pool))) {
		kvfree(new);
		return -ENOMEM;
	}
	new->size = size;
	new->buckets = (void *)new->storage + pool_bytes;
	table = new;
	for (u32 cursor = 0; (entry = keymix_pool_next(&new->pool, 0, &cursor, &place));)
		link_item(keymix_item_of(entry));

	rcu_assign_pointer(keymix_registry_pool, &new->pool);
	if (old)
		kvfree_rcu(old, rcu);
	return 0;
}

static int insert(struct keymix_item *item, bool any_index, gfp_t gfp)
{
	struct keymix_place *place = &item->entry.place;
	struct xarray *places = &kinds[place->kind];
	u32 count;
	int err;

	/* Only reserve the number: no reader may see an entry that could still fail. */
	if (any_index)
		err = xa_alloc(places, &place->index, NULL, xa_limit_32b, gfp);
	else
		err = xa_insert(places, place->index, NULL, gfp);
	if (err)
		return err == -EBUSY ? -EEXIST : err;

	/* While the pool has spare room this may fail, and the next insert tries again. */
	count = keymix_pool_count(&table->pool);
	if (count >= table->size)
		resize(2 * table->size,
		       count < keymix_pool_capacity(&table->pool) ? GFP_KERNEL : gfp);
	if (keymix_pool_insert(&table->pool, place, &item->entry)) {
		xa_erase(places, place->index);
		return -ENOMEM;
	}
	xa_store(places, place->index, &item->entry, gfp);
	link_item(item);
	return 0;
}

int keymix_table_insert(struct keymix_item *item, bool any_index, gfp_t gfp)
{
	int err;

	mutex_lock(&keymix_table_lock);
	err = insert(item, any_index, gfp);
	mutex_unlock(&keymix_table_lock);
	return err;
}

void keymix_table_erase(struct keymix_item *item)
{
	const struct keymix_place *place = &item->entry.place;

	mutex_lock(&keymix_table_lock);
	keymix_pool_remove(&table->pool, place);
	xa_erase(&kinds[place->kind], place->index);
	unlink_item(item);
	mutex_unlock(&keymix_table_lock);
}

/* For all places of a network device: every item has room for such a name. */
void keymix_table_rename(const struct device *dev, const char *name)
{
	struct keymix_item *item;

	mutex_lock(&keymix_table_lock);
	hlist_for_each_entry(item, device_chain(dev), by_device) {
		if (item->entry.dev != dev)
			continue;
		hlist_del(&item->by_name);
		strscpy(item->name, name, IFNAMSIZ);
		hlist_add_head(&item->by_name, name_chain(item->name, strlen(item->name)));
	}
	mutex_unlock(&keymix_table_lock);
}

int keymix_entry_name(const struct keymix_entry *entry, char *name, size_t size)
{
	const char *own = keymix_item_of(entry)->name;
	int length;

	mutex_lock(&keymix_table_lock);
	length = strlen(own) < size ? strscpy(name, own, size) : -ENOSPC;
	mutex_unlock(&keymix_table_lock);
	return length;
}
EXPORT_SYMBOL_GPL(keymix_entry_name);

/* A cursor is the least place that may come next. */
static u64 rank(u32 kind, u32 index)
{
	return (u64)kind << 32 | index;
}

static u64 rank_of(const struct keymix_entry *entry)
{
	return entry ? rank(entry->place.kind, entry->place.index) : U64_MAX;
}

const struct keymix_entry *keymix_registry_borrow_next(u32 kind, u64 *cursor)
{
	u32 last = kind ?: KEYMIX_KIND_LIMIT - 1;

	if (last >= KEYMIX_KIND_LIMIT)
		return NULL;
	for (u64 at = max(*cursor, rank(kind, 0)); at >> 32 <= last; at = (at | U32_MAX) + 1) {
		unsigned long index = (u32)at;
		struct keymix_entry *entry = xa_find(&kinds[at >> 32], &index, U32_MAX, XA_PRESENT);

		if (entry) {
			*cursor = rank_of(entry) + 1;
			return entry;
		}
	}
	return NULL;
}
EXPORT_SYMBOL_GPL(keymix_registry_borrow_next);

static bool is_better(const struct keymix_entry *entry, const struct keymix_entry *best, u32 kind)
{
	return (!kind || entry->place.kind == kind) && rank_of(entry) < rank_of(best);
}

const struct keymix_entry *keymix_registry_get_by_device(u32 kind, const struct device *dev)
{
	const struct keymix_entry *best = NULL;
	struct keymix_item *item;

	mutex_lock(&keymix_table_lock);
	hlist_for_each_entry(item, device_chain(dev), by_device)
		if (item->entry.dev == dev && is_better(&item->entry, best, kind))
			best = &item->entry;
	keymix_entry_get(best);
	mutex_unlock(&keymix_table_lock);
	return best;
}
EXPORT_SYMBOL_GPL(keymix_registry_get_by_device);

const struct keymix_entry *keymix_table_get_by_name(u32 kind, const char *name, size_t length)
{
	const struct keymix_entry *best = NULL;
	struct keymix_item *item;

	mutex_lock(&keymix_table_lock);
	hlist_for_each_entry(item, name_chain(name, length), by_name)
		if (!strncmp(item->name, name, length) && !item->name[length] &&
		    is_better(&item->entry, best, kind))
			best = &item->entry;
	keymix_entry_get(best);
	mutex_unlock(&keymix_table_lock);
	return best;
}

const struct keymix_entry *keymix_watched_place(u32 kind, u32 index)
{
	return xa_load(&kinds[kind], index);
}

const struct keymix_entry *keymix_watched_device(const struct device *dev)
{
	const struct keymix_entry *found = NULL;
	struct keymix_item *item;

	mutex_lock(&keymix_table_lock);
	hlist_for_each_entry(item, device_chain(dev), by_device)
		if (item->entry.dev == dev && item->watched)
			found = &item->entry;
	mutex_unlock(&keymix_table_lock);
	return found;
}

int keymix_table_start(void)
{
	keymix_seed_init(&seed, get_random_u64());
	for (u32 kind = 0; kind < KEYMIX_KIND_LIMIT; kind++)
		xa_init_flags(&kinds[kind], XA_FLAGS_ALLOC);
	return resize(FIRST_SIZE, GFP_KERNEL);
}

void keymix_table_stop(void)
{
	/* An insert that ran out of memory half way leaves empty nodes behind. */
	for (u32 kind = 0; kind < KEYMIX_KIND_LIMIT; kind++)
		xa_destroy(&kinds[kind]);
	RCU_INIT_POINTER(keymix_registry_pool, NULL);
	kvfree(table);
	table = NULL;
}
