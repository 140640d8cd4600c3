// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of size.py that own their storage. features.c may have no writable data. */
#include <keymix/keymix.h>

#include "../keys.h"

KEYMIX_KEY(id, (uint64_t, number, 64));
KEYMIX_MAP(routes, op, uint32_t);
KEYMIX_MAP(ids, id, uint64_t);

struct routes use_rammap4_map;
KEYMIX_MAP_STORAGE(routes, 64) use_rammap4_storage;

struct ids use_rammap8_map;
KEYMIX_MAP_STORAGE(ids, 256) use_rammap8_storage;

struct keymix_pool use_rampool_pool;
KEYMIX_POOL_STORAGE(16) use_rampool_storage;

/* A small program's whole use of keymix, as in an Arduino sketch. */
static struct routes map;
static KEYMIX_MAP_STORAGE(routes, 16) storage;

int32_t use_sketch_setup(uint32_t seed)
{
	return routes_init(&map, &storage, sizeof(storage), seed);
}

/* Take the key out if it is there, and otherwise put it in. */
int32_t use_sketch_loop(uint8_t kind, int16_t index, uint8_t dtype, uint32_t *value)
{
	struct op key;
	int32_t err = op_pack(&key, kind, index, dtype);

	if (err)
		return err;
	if (routes_find(&map, &key, value))
		return routes_remove(&map, &key);
	return routes_insert(&map, &key, value);
}
