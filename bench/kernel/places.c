// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The registry as a driver calls it. The peers get one table for the kind, and
 * only the index. Sparse indices are random below a million, as ifindexes are
 * after churn.
 */
#include <keymix/registry.h>
#include <linux/hashtable.h>
#include <linux/idr.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/stringhash.h>
#include <linux/topology.h>
#include <linux/vmstat.h>
#include <linux/xarray.h>

#include "bench.h"
#include "race.h"

#define LOOKUPS 65536U
#define MOST_PLACES 4096

/* What a driver would keep for each device without the registry. */
struct own {
	const struct keymix_entry *entry;
	struct device *dev;
	refcount_t holders;
	struct hlist_node by_name;
	char name[16];
};

static struct own owns[MOST_PLACES];
static DEFINE_XARRAY(entries);
static DEFINE_XARRAY(own_array);
static DEFINE_IDR(numbers);
static DEFINE_HASHTABLE(names, 12);
static DEFINE_MUTEX(names_lock);

static struct keymix_place wanted[4096];
static char wanted_names[ARRAY_SIZE(wanted)][16];

/* Use an answer as a caller does: branch on it, and then go on with the pointer. */
#define PLACE_LOOP(name, count, lookup)                                                         \
	LOOP u64 name(void)                                                                     \
	{                                                                                       \
		u64 found = 0;                                                                  \
		for (u32 left = DIV_ROUND_UP(count, ARRAY_SIZE(wanted)); left; left--) {        \
			for (const struct keymix_place *place = wanted;                         \
			     place < wanted + min_t(u32, count, ARRAY_SIZE(wanted)); place++) { \
				const void *entry = (lookup);                                   \
				if (entry) {                                                    \
					KEEP(entry);                                            \
					found += (uintptr_t)entry;                              \
				}                                                               \
			}                                                                       \
		}                                                                               \
		return found;                                                                   \
	}

PLACE_LOOP(borrow, LOOKUPS, keymix_registry_borrow(place))
PLACE_LOOP(borrow_known_kind, LOOKUPS,
	   keymix_registry_borrow(&(struct keymix_place){ KEYMIX_DMA, place->index }))
PLACE_LOOP(load, LOOKUPS, xa_load(&entries, place->index))
PLACE_LOOP(find, LOOKUPS, idr_find(&numbers, place->index))

ALWAYS const void *get_and_put(const struct keymix_entry *held)
{
	keymix_entry_put(held);
	return held;
}

ALWAYS const void *put_own(struct own *own)
{
	if (!own)
		return NULL;
	WARN_ON(refcount_dec_and_test(&own->holders));
	return own->entry;
}

ALWAYS struct own *get_own(u32 index)
{
	struct own *own;

	rcu_read_lock();
	own = xa_load(&own_array, index);
	if (own && !refcount_inc_not_zero(&own->holders))
		own = NULL;
	rcu_read_unlock();
	return own;
}

ALWAYS struct own *get_own_by_name(const char *name)
{
	struct own *own;

	mutex_lock(&names_lock);
	hash_for_each_possible(names, own, by_name, full_name_hash(NULL, name, strlen(name))) {
		if (!strcmp(own->name, name)) {
			refcount_inc(&own->holders);
			break;
		}
	}
	mutex_unlock(&names_lock);
	return own;
}

PLACE_LOOP(get, LOOKUPS, get_and_put(keymix_registry_get(place)))
PLACE_LOOP(load_and_count, LOOKUPS, put_own(get_own(place->index)))
PLACE_LOOP(by_name, LOOKUPS,
	   get_and_put(keymix_registry_get_by_name(KEYMIX_DMA, wanted_names[place - wanted])))
PLACE_LOOP(by_own_name, LOOKUPS, put_own(get_own_by_name(wanted_names[place - wanted])))

/* No device is on the CPU's node, so neither side can stop early. */
ALWAYS const void *search_nearest(int from)
{
	struct own *own, *best = NULL;
	int least = INT_MAX;
	unsigned long index;

	xa_for_each(&own_array, index, own) {
		int node = dev_to_node(own->dev);
		int distance = node == NUMA_NO_NODE ? INT_MAX - 1 : node_distance(from, node);

		if (distance < least) {
			best = own;
			least = distance;
		}
	}
	return best ? best->entry : NULL;
}

#define SEARCHES 256U
PLACE_LOOP(nearest, SEARCHES,
	   keymix_registry_borrow_nearest(KEYMIX_DMA, &(struct keymix_place){ KEYMIX_CPU, 0 }))
PLACE_LOOP(search, SEARCHES, search_nearest(numa_node_id()))

static void race_two(const char *row, const char *which, race_loop *ours, const char *peer,
		     race_loop *theirs, u32 operations)
{
	const struct contender both[] = { BRANCHING_ONLY("keymix", ours),
					  BRANCHING_ONLY(peer, theirs) };

	RACE(row, which, both, operations, true);
}

static void race_borrows(const char *row, u32 count)
{
	for (int constant = 0; constant < 2; constant++) {
		const struct contender all[] = {
			BRANCHING_ONLY("keymix", constant ? borrow_known_kind : borrow),
			BRANCHING_ONLY("xa_load", load),
			BRANCHING_ONLY("idr_find", find),
		};
		char which[48];

		snprintf(which, sizeof(which), "%u places, %s kind", count,
			 constant ? "constant" : "variable");
		rcu_read_lock();
		RACE(row, which, all, LOOKUPS, true);
		rcu_read_unlock();
	}
}

static void race_other_lookups(const char *which)
{
	rcu_read_lock();
	race_two("kernel: nearest place", which, nearest, "xa_for_each", search, SEARCHES);
	rcu_read_unlock();
	race_two("kernel: get and put of a place", which, get, "xa_load, refcount", load_and_count,
		 LOOKUPS);
	race_two("kernel: place by name", which, by_name, "hashtable.h, mutex", by_own_name,
		 LOOKUPS);
}

/* All that kmalloc() and the other slab caches hold, once the deferred frees are done. */
static long slab_bytes(void)
{
	rcu_barrier();
	return PAGE_SIZE * (global_node_page_state_pages(NR_SLAB_UNRECLAIMABLE_B) +
			    global_node_page_state_pages(NR_SLAB_RECLAIMABLE_B));
}

static int add_places(u32 count, bool sparse, u64 *state)
{
	for (u32 i = 0; i < count;) {
		u32 index = sparse ? (u32)keymix_splitmix(state) % 1000000 : i;
		struct keymix_entry *entry =
			keymix_registry_add(KEYMIX_DMA, index, owns[i].dev, NULL);

		if (!IS_ERR(entry))
			owns[i++].entry = entry;
		else if (PTR_ERR(entry) != -EEXIST)
			return PTR_ERR(entry);
	}
	return 0;
}

static int fill_peers(u32 count)
{
	int err = 0;

	for (struct own *own = owns; !err && own < owns + count; own++) {
		u32 index = own->entry->place.index;

		hash_add(names, &own->by_name, full_name_hash(NULL, own->name, strlen(own->name)));
		err = xa_insert(&entries, index, (void *)own->entry, GFP_KERNEL);
		err = err ?: xa_insert(&own_array, index, own, GFP_KERNEL);
		err = err ?: idr_alloc_u32(&numbers, (void *)own->entry, &index, index, GFP_KERNEL);
	}
	return err;
}

static void remove_places(u32 count)
{
	for (u32 i = 0; i < count; i++)
		keymix_registry_remove((struct keymix_entry *)owns[i].entry);
	xa_destroy(&entries);
	xa_destroy(&own_array);
	idr_destroy(&numbers);
	hash_init(names);
}

static int race_places(u32 count, bool sparse, u64 *state)
{
	long before = slab_bytes();
	int err = add_places(count, sparse, state);
	char which[32];

	snprintf(which, sizeof(which), "%u %s places", count, sparse ? "sparse" : "dense");
	/* Slabs are counted in pages, which is too coarse for a few places. */
	if (!err && count == MOST_PLACES)
		race_print("kernel: memory for each place, with sysfs", which, "bytes", "keymix",
			   (slab_bytes() - before) * 1000 / count);
	err = err ?: fill_peers(count);
	if (err)
		return err;
	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
		struct own *own = &owns[(u32)keymix_splitmix(state) % count];

		wanted[i] = own->entry->place;
		strscpy(wanted_names[i], own->name, sizeof(own->name));
	}
	race_borrows(sparse ? "kernel: place lookup, sparse indices" :
			      "kernel: place lookup, dense indices",
		     count);
	race_other_lookups(which);
	remove_places(count);
	return 0;
}

/* The kernel halts afterwards, so the devices stay. */
static int race_all(void)
{
	u64 state = race_nanoseconds();
	int err = 0;

	for (struct own *own = owns; !err && own < owns + MOST_PLACES; own++) {
		snprintf(own->name, sizeof(own->name), "veth%u", (u32)(own - owns));
		refcount_set(&own->holders, 1);
		own->dev = root_device_register(own->name);
		err = PTR_ERR_OR_ZERO(own->dev);
	}
	for (int sparse = 0; !err && sparse < 2; sparse++)
		err = race_places(8, sparse, &state) ?: race_places(MOST_PLACES, sparse, &state);
	return err;
}
KERNEL_RACES(race_all);
