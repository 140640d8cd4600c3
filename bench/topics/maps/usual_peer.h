/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The peer for map_rows.h that each machine would use: a chained table, rhashtable or Boost. */
#include "harness/row.h"
#include "keys.h"

#if defined(ON_CORE)
#define KEY_WORDS (sizeof(struct KEY) / 4)
#include "peers/chains.h"

static struct chains chains;

#define peer_init(n) chains_init(&chains, n)
#define peer_find(key, value) chains_find(&chains, key, value)
#define peer_insert(key, number) chains_insert(&chains, key, number)
#define peer_remove(key, number) chains_take(&chains, key, NULL)

#elif defined(__KERNEL__)
#include <linux/slab.h>
#include <linux/rhashtable.h>

#define PEER "rhashtable"

/* An array is kinder to the cache than a slab. */
static struct object {
	struct KEY key;
	u32 value;
	struct rhash_head head;
} objects[MANY_INPUTS];
static struct rhashtable table;

/* Without this, each comparison is a call of memcmp(). */
ALWAYS int differs(struct rhashtable_compare_arg *wanted, const void *object)
{
	return !JOIN(KEY, _equal)(wanted->key, object);
}

static const struct rhashtable_params params = {
	.key_len = sizeof(struct KEY),
	.head_offset = offsetof(struct object, head),
	.obj_cmpfn = differs,
};

/* It starts at the size to which it would grow. */
static void peer_init(u32 n)
{
	struct rhashtable_params sized = params;

	if (rcu_access_pointer(table.tbl))
		rhashtable_destroy(&table);
	sized.nelem_hint = n;
	MUST(rhashtable_init(&table, &sized));
}

ALWAYS bool peer_find(const struct KEY *key, u32 *value)
{
	const struct object *object;

	rcu_read_lock();
	object = rhashtable_lookup(&table, key, params);
	if (object)
		*value = object->value;
	rcu_read_unlock();
	return object;
}

ALWAYS int peer_insert(const struct KEY *key, u32 number)
{
	objects[number].key = *key;
	objects[number].value = number;
	return rhashtable_lookup_insert_fast(&table, &objects[number].head, params);
}

#define peer_remove(key, number) rhashtable_remove_fast(&table, &objects[number].head, params)

#else
#define XXH_INLINE_ALL
#include <boost/unordered/unordered_flat_map.hpp>
#include <xxhash.h>

#define PEER "Boost"

/* Boost's own hash for a key that is an integer, and XXH3 for a wider one. */
struct Hash {
	using is_avalanching = void;

	size_t operator()(const flow &key) const
	{
		return XXH3_64bits(&key, sizeof(key));
	}
};

static inline bool operator==(const flow &a, const flow &b)
{
	return flow_equal(&a, &b);
}

#define op_map boost::unordered_flat_map<uint32_t, uint32_t>
#define flow_map boost::unordered_flat_map<flow, uint32_t, Hash>
#define op_plain(key) ((uint32_t)op_value(key))
#define flow_plain(key) (*(key))

static JOIN(KEY, _map) table;

#define peer_init(n) (table = decltype(table)(), table.reserve(n))
#define peer_insert(key, number) (table.try_emplace(JOIN(KEY, _plain)(key), number).second - 1)
#define peer_remove(key, number) ((int32_t)table.erase(JOIN(KEY, _plain)(key)) - 1)

ALWAYS bool peer_find(const struct KEY *key, uint32_t *value)
{
	auto at = table.find(JOIN(KEY, _plain)(key));

	return at != table.end() && (*value = at->second, true);
}
#endif
