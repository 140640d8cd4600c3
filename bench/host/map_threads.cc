// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The live map beside a second thread, against Debian's concurrent tables. It needs two cores. */
#define _LGPL_SOURCE
#include <atomic>
#include <libcuckoo/cuckoohash_map.hh>
#include <thread>
#include <urcu/urcu-qsbr.h>
#include <urcu/rculfhash.h>

extern "C" {
#include <ck_hs.h>
}

#include "map_tables.h"

/* liburcu's and Concurrency Kit's tables hold pointers to objects, one for each key of the ring. */
template <class Key> struct Object {
	Key key;
	uint64_t value;
	cds_lfht_node node;
};

template <class Key> static std::vector<Object<Key>> make_objects()
{
	std::vector<Object<Key>> objects(ring_size);

	for (uint32_t n = 0; n < ring_size; n++)
		objects[n] = { ring<Key>[n], n + 1, {} };
	return objects;
}

/* With the quickest flavour of RCU, whose readers do nothing. */
template <class K> struct Urcu {
	using Key = K;
	static inline cds_lfht *table;
	static inline std::vector<Object<Key>> objects;

	static Object<Key> *object_of(cds_lfht_node *node)
	{
		return (Object<Key> *)((char *)node - offsetof(Object<Key>, node));
	}
	static int matches(cds_lfht_node *node, const void *key)
	{
		return SameBytes()(object_of(node)->key, *(const Key *)key);
	}
	static void reset()
	{
		unsigned long buckets = 4UL << (31 - __builtin_clz(keys));

		objects = make_objects<Key>();
		table = cds_lfht_new_flavor(buckets, buckets, buckets, 0, &urcu_qsbr_flavor, NULL);
	}
	static bool add(uint32_t n)
	{
		Object<Key> &object = objects[n];

		return cds_lfht_add_unique(table, Xxh3()(object.key), matches, &object.key,
					   &object.node) == &object.node;
	}
	static bool drop(uint32_t n)
	{
		/* A grace period twice a lap, before any object is used again. */
		if (n % (ring_size / 2) == 0)
			urcu_qsbr_synchronize_rcu();
		return !cds_lfht_del(table, &objects[n].node);
	}
	static bool find(const Key *key, uint64_t *value)
	{
		cds_lfht_iter at;

		cds_lfht_lookup(table, Xxh3()(*key), matches, key, &at);
		return at.node && (*value = object_of(at.node)->value, true);
	}
};

/* One writer and many readers, as keymix has. It rebuilds itself to shed tombstones. */
template <class K> struct Ck {
	using Key = K;
	static inline ck_hs_t set;
	static inline std::vector<Object<Key>> objects;

	static void release(void *memory, size_t size, bool readers_may_hold_it)
	{
		if (readers_may_hold_it)
			urcu_qsbr_synchronize_rcu();
		free(memory);
	}
	static unsigned long hash(const void *key, unsigned long seed)
	{
		return Xxh3()(*(const Key *)key);
	}
	static bool same(const void *a, const void *b)
	{
		return SameBytes()(*(const Key *)a, *(const Key *)b);
	}
	static void reset()
	{
		static ck_malloc allocator = { malloc, NULL, release };

		objects = make_objects<Key>();
		MUST(ck_hs_init(&set, CK_HS_MODE_SPMC | CK_HS_MODE_OBJECT | CK_HS_MODE_DELETE, hash,
				same, &allocator, 2 * keys, 0) -
		     1);
	}
	static bool add(uint32_t n)
	{
		return ck_hs_put(&set, hash(&objects[n], 0), &objects[n]);
	}
	static bool drop(uint32_t n)
	{
		return ck_hs_remove(&set, hash(&objects[n], 0), &objects[n]);
	}
	static bool find(const Key *key, uint64_t *value)
	{
		auto *object = (const Object<Key> *)ck_hs_get(&set, hash(key, 0), key);

		return object && (*value = object->value, true);
	}
};

template <class K> struct Cuckoo {
	using Key = K;
	using Map = libcuckoo::cuckoohash_map<Key, uint64_t, Xxh3, SameBytes>;
	static inline std::unique_ptr<Map> map;

	static void reset()
	{
		map.reset(new Map(2 * keys));
	}
	static bool add(uint32_t n)
	{
		return map->insert(ring<Key>[n], n + 1);
	}
	static bool drop(uint32_t n)
	{
		return map->erase(ring<Key>[n]);
	}
	static bool find(const Key *key, uint64_t *value)
	{
		return map->find(*key, *value);
	}
};

/* The second thread does a short piece of work again and again, on the table that is being timed. */
static std::atomic<race_loop *> wanted_work, running_work;

template <class Table> LOOP uint64_t some_finds()
{
	static uint32_t first;
	uint64_t sum = 0, value;

	first = (first + 256) % QUERIES;
	for (uint32_t i = first; i < first + 256; i++)
		if (Table::find(&queries<typename Table::Key>[i], &value))
			sum += value;
	return sum;
}

static void second_thread()
{
	urcu_qsbr_register_thread();
	while (race_loop *work = wanted_work) {
		if (running_work != work)
			running_work = work;
		work();
		urcu_qsbr_quiescent_state();
	}
	urcu_qsbr_unregister_thread();
}

/* Each timed run follows an untimed one, so the wait for the other thread is not counted. */
template <race_loop *timed, race_loop *other> static uint64_t beside()
{
	for (wanted_work = other; running_work != other;)
		std::this_thread::yield();
	return timed();
}

static uint64_t idle()
{
	return 0;
}

template <class Table> static contender finder(const char *name)
{
	return BRANCHING_ONLY(name, (beside<finds<Table>, some_finds<Table>>));
}

template <class Table> static contender replacer(const char *name)
{
	return THROUGHPUT_ONLY(name, (beside<lap<Table>, some_finds<Table>>));
}

#define ALL_TABLES(as)                                                                         \
	{ as<Keymix<Key>>("keymix"), as<Urcu<Key>>("liburcu"), as<Ck<Key>>("Concurrency Kit"), \
	  as<Cuckoo<Key>>("libcuckoo") }

template <class Key> static void race_size(uint32_t count)
{
	const contender finders[] = ALL_TABLES(finder), replacers[] = ALL_TABLES(replacer);
	std::string which = make_ring<Key>(count, false);

	fill<Keymix<Key>>();
	fill<Urcu<Key>>();
	fill<Ck<Key>>();
	fill<Cuckoo<Key>>();
	for (uint32_t hits : hit_percents) {
		std::string with_hits = which + make_queries<Key>(hits);

		RACE("host: map find, beside a reading thread", with_hits.c_str(), finders, QUERIES,
		     true);
		if (hits == 50)
			RACE("host: replace a key, beside a reading thread", which.c_str(),
			     replacers, ring_size, true);
		beside<idle, idle>();
	}
}

int main()
{
	wanted_work = idle;
	std::thread second(second_thread);

	race_size<key4>(1000);
	race_size<key8>(1000);
	race_size<key13>(1000);
	race_size<key40>(1000);
	race_size<key8>(30000);
	wanted_work = NULL;
	second.join();
}
