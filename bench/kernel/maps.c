// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The live map and the typed rhashtable, against the kernel's own tables. */
#include <linux/hash.h>
#include <linux/jhash.h>
#include <linux/log2.h>
#include <linux/rculist.h>

#include "../../kmod/include/keymix/rhashtable.h"

#include "bench.h"
#include "map_work.h"

#define MOST_KEYS 30000U

static u32 keys, chain_bits;
static struct hlist_head chains[2 * 32768];
static struct rhashtable rhash, default_rhash;
static KEYMIX_MAP_STORAGE(map40, MOST_KEYS) storage;

/* For hashtable.h: hash_min() for an integer, as hash_add() does, and jhash2() otherwise. */
ALWAYS struct hlist_head *chain_of(const void *key, u32 size)
{
	return &chains[size == 4 ? hash_32(*(const u32 *)key, chain_bits) :
		       size == 8 ? hash_64(*(const u64 *)key, chain_bits) :
				   jhash2(key, size / 4, 0) & (BIT(chain_bits) - 1)];
}

#define BYTES 4
#include "map_races.h"
#define BYTES 8
#include "map_races.h"
#define BYTES 13
#include "map_races.h"
#define BYTES 40
#include "map_races.h"

static int race_all(void)
{
	int err = 0;

	for (int i = 0; i < 2 * ARRAY_SIZE(map_sizes) && !err; i++) {
		keys = map_sizes[i / 2];
		err = race_keys4(i % 2)		 ?:
			      race_keys8(i % 2)	 ?:
			      race_keys13(i % 2) ?:
						   race_keys40(i % 2);
	}
	return err;
}
KERNEL_RACES(race_all);
