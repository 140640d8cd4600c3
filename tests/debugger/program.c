// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Fills one of everything that has a printer, for gdb to look at. It is C, and also C++. */
#include <keymix/keymix.h>

struct peer {
	uint16_t port;
	int16_t signal;
};

#ifdef __cplusplus
inline namespace board
{
#endif
KEYMIX_KEY(tiny, (bool, up, 1), (int8_t, step, 3));
KEYMIX_KEY(op, (uint8_t, kind, 5), KEYMIX_RESERVED(3), (int16_t, index, 12));
KEYMIX_KEY(limits, (uint64_t, most, 64), (int64_t, least, 64), (uint8_t, last, 1));
KEYMIX_KEY(fdb, KEYMIX_BYTES(mac, 6), (uint16_t, vlan, 12), KEYMIX_STRING(name, 8));
#ifdef __cplusplus
}
#endif
KEYMIX_LAYOUT(hop, 1, KEYMIX_NETWORK, KEYMIX_SPLIT(int8_t, cost, (0, 1), (6, 7)));
KEYMIX_LAYOUT(path, 3, KEYMIX_NETWORK, KEYMIX_ARRAY(uint16_t, lane, 0, 3, 2, 4),
	      KEYMIX_NESTED(hop, hops, 1, 2));
/* other.c has a different key of this name. */
KEYMIX_KEY(twin, (uint8_t, left, 4), (uint8_t, right, 4));
KEYMIX_MAP(routes, op, uint32_t);
KEYMIX_SET(seen, fdb);
KEYMIX_CACHE(peers, tiny, struct peer);

struct tiny tiny_key;
struct op op_key;
struct limits limits_key;
struct fdb fdb_key;
struct twin twin_key;
struct path a_path;
struct routes a_map, empty_map, unset_map;
struct seen a_set;
struct peers a_cache;
struct keymix_pool a_pool;

/* Leaves the keys 0 and 2, with a free entry between them. */
static bool fill_map(void)
{
	static KEYMIX_MAP_STORAGE(routes, 8) storage, more_storage;

	if (routes_init(&a_map, &storage, sizeof(storage), 1) ||
	    routes_init(&empty_map, &more_storage, sizeof(more_storage), 1))
		return false;
	for (uint32_t i = 0, value = 100; i < 3; i++, value++) {
		if (op_pack(&op_key, i, -1) || routes_insert(&a_map, &op_key, &value))
			return false;
	}
	return !op_pack(&op_key, 1, -1) && !routes_remove(&a_map, &op_key);
}

static bool fill_the_rest(void)
{
	static const uint8_t mac[] = { 0x02, 0x00, 0x5e, 0x10, 0x00, 0xff };
	static KEYMIX_MAP_STORAGE(seen, 4) set_storage;
	static KEYMIX_CACHE_STORAGE(peers, 4) cache_storage;
	static KEYMIX_POOL_STORAGE(4) pool_storage;
	struct keymix_place place = { KEYMIX_GPU, 70000 };
	struct peer one = { 443, -60 };

	return !tiny_pack(&tiny_key, true, -4) && !twin_pack(&twin_key, 1, 2) &&
	       !limits_pack(&limits_key, UINT64_MAX, INT64_MIN, 1) &&
	       !fdb_pack(&fdb_key, mac, 100, "e\"\n\xe9", 4) &&
	       !seen_init(&a_set, &set_storage, sizeof(set_storage), 1) &&
	       !seen_add(&a_set, &fdb_key) &&
	       !peers_init(&a_cache, &cache_storage, sizeof(cache_storage), 1) &&
	       !peers_put(&a_cache, &tiny_key, &one, NULL, NULL) &&
	       !keymix_pool_init(&a_pool, &pool_storage, sizeof(pool_storage), 1) &&
	       !keymix_pool_insert(&a_pool, &place, (void *)0x70001234);
}

KEYMIX_BEGIN_DECLS

int main(void)
{
	return !fill_map() || !fill_the_rest() || path_unpack(&a_path, "\x12\xc2\x01", 3);
}

KEYMIX_END_DECLS
