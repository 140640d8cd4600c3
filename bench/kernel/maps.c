// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <linux/hash.h>
#include <linux/log2.h>
#include <linux/rculist.h>
#include <linux/rhashtable.h>
#include <linux/xarray.h>

#include "bench.h"
#include "finding.h"

#define MOST_KEYS 30000U

/* The peers' objects lie in arrays, which is kinder to the cache than a slab. */
static struct hashed {
	u64 key, value;
	struct rhash_head head;
} hashed[2 * MOST_KEYS];

static struct chained {
	u64 key, value;
	struct hlist_node node;
} chained[MOST_KEYS];

/* Without this, each comparison is a call of memcmp(). */
static inline int differs(struct rhashtable_compare_arg *wanted, const void *object)
{
	return *(const u64 *)wanted->key != ((const struct hashed *)object)->key;
}

#define PARAMS                                                              \
	.key_len = sizeof(u64), .key_offset = offsetof(struct hashed, key), \
	.head_offset = offsetof(struct hashed, head)

static const struct rhashtable_params params = { PARAMS, .obj_cmpfn = differs };
static const struct rhashtable_params default_params = { PARAMS };

static struct rhashtable rhash;
static struct hlist_head chains[2 * 32768];
static u32 keys, chain_bits;
static DEFINE_XARRAY(array);

/* The caller is under RCU already, for all the peers. */
ALWAYS bool value_of(const struct hashed *found, u64 *value)
{
	if (found)
		*value = found->value;
	return found;
}

ALWAYS bool find_rhashtable(const struct id *key, u64 *value)
{
	return value_of(rhashtable_lookup(&rhash, key, params), value);
}

ALWAYS bool find_by_memcmp(const struct id *key, u64 *value)
{
	return value_of(rhashtable_lookup(&rhash, key, default_params), value);
}

/* hash_for_each_possible_rcu(), at a size that suits each case. */
ALWAYS bool find_chain(const struct id *key, u64 *value)
{
	struct chained *at;

	hlist_for_each_entry_rcu(at, &chains[hash_64(id_value(key), chain_bits)], node) {
		if (at->key == id_value(key)) {
			*value = at->value;
			return true;
		}
	}
	return false;
}

ALWAYS bool find_xarray(const struct id *key, u64 *value)
{
	void *found = xa_load(&array, id_value(key));

	if (found)
		*value = xa_to_value(found);
	return found;
}

FIND_LOOPS(find_rhashtable)
FIND_LOOPS(find_by_memcmp)
FIND_LOOPS(find_chain)
FIND_LOOPS(find_xarray)

static int fill_peers(bool structured)
{
	struct rhashtable_params sized = params;
	int err;

	sized.nelem_hint = keys;
	err = rhashtable_init(&rhash, &sized);
	chain_bits = order_base_2(keys) + 1;
	memset(chains, 0, sizeof(chains));
	for (u32 n = 0; n < 2 * keys; n++)
		hashed[n] = (struct hashed){ .key = nth_key(n, structured), .value = n + 1 };
	for (u32 n = 0; n < keys && !err; n++) {
		u64 key = hashed[n].key;

		chained[n] = (struct chained){ .key = key, .value = n + 1 };
		hlist_add_head_rcu(&chained[n].node, &chains[hash_64(key, chain_bits)]);
		err = rhashtable_lookup_insert_fast(&rhash, &hashed[n].head, params) ?:
			      xa_insert(&array, key, xa_mk_value(n + 1), GFP_KERNEL);
	}
	return err;
}

/* Both tables hold keys 0 to keys - 1 before and after each of these loops. */
static u32 passes;

ALWAYS int add_keymix(struct hashed *item)
{
	return table_insert(&map, (struct id *)&item->key, &item->value);
}

ALWAYS int drop_keymix(struct hashed *item)
{
	return table_remove(&map, (struct id *)&item->key);
}

ALWAYS int add_rhashtable(struct hashed *item)
{
	return rhashtable_lookup_insert_fast(&rhash, &item->head, params);
}

ALWAYS int drop_rhashtable(struct hashed *item)
{
	return rhashtable_remove_fast(&rhash, &item->head, params);
}

/* Empty the table and fill it again; or replace each key in turn, always at capacity. */
#define UPDATE_LOOPS(name)                                                               \
	LOOP u64 refill_##name(void)                                                     \
	{                                                                                \
		u64 errors = 0;                                                          \
		for (u32 pass = 0; pass < 2 * passes; pass++) {                          \
			for (u32 n = 0; n < keys; n++)                                   \
				errors += !!drop_##name(&hashed[n + pass % 2 * keys]);   \
			for (u32 n = 0; n < keys; n++)                                   \
				errors += !!add_##name(&hashed[n + !(pass % 2) * keys]); \
		}                                                                        \
		return errors;                                                           \
	}                                                                                \
	LOOP u64 churn_##name(void)                                                      \
	{                                                                                \
		u64 errors = 0;                                                          \
		for (u32 pass = 0; pass < 2 * passes; pass++)                            \
			for (u32 n = 0; n < keys; n++)                                   \
				errors += !!drop_##name(&hashed[n + pass % 2 * keys]) +  \
					  !!add_##name(&hashed[n + !(pass % 2) * keys]); \
		return errors;                                                           \
	}

UPDATE_LOOPS(keymix)
UPDATE_LOOPS(rhashtable)

static void race_filled(const char *sort, bool structured)
{
	static const struct contender finders[] = {
		FINDER("keymix", find_keymix), FINDER("rhashtable", find_rhashtable),
		FINDER("rhashtable with memcmp", find_by_memcmp), FINDER("hashtable.h", find_chain),
		FINDER("xarray", find_xarray)
	};
	static const struct contender refillers[] = { { "keymix", { refill_keymix } },
						      { "rhashtable", { refill_rhashtable } } };
	static const struct contender churners[] = { { "keymix", { churn_keymix } },
						     { "rhashtable", { churn_rhashtable } } };
	char which[64];

	for (int i = 0; i < ARRAY_SIZE(hit_percents); i++) {
		make_queries(keys, hit_percents[i], structured);
		snprintf(which, sizeof(which), "%u %s keys, %u%% hits", keys, sort,
			 hit_percents[i]);
		rcu_read_lock();
		RACE("kernel: map find", which, finders, QUERIES, true);
		rcu_read_unlock();
	}
	passes = MOST_KEYS / keys;
	snprintf(which, sizeof(which), "%u %s keys, emptied and filled", keys, sort);
	RACE("kernel: map insert and remove", which, refillers, 2 * passes * keys, true);
	snprintf(which, sizeof(which), "%u %s keys, churn at capacity", keys, sort);
	RACE("kernel: map insert and remove", which, churners, 2 * passes * keys, true);
}

static int race_all(void)
{
	static KEYMIX_MAP_STORAGE(table, MOST_KEYS) storage;
	int err = 0;

	for (int i = 0; i < 2 * ARRAY_SIZE(map_sizes) && !err; i++) {
		bool structured = i % 2;

		keys = map_sizes[i / 2];
		fill_map(&storage, keys, structured);
		err = fill_peers(structured);
		if (!err)
			race_filled(structured ? "structured" : "random", structured);
		rhashtable_destroy(&rhash);
		xa_destroy(&array);
	}
	return err;
}
KERNEL_RACES(race_all);
