/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Finding whole keys. The file defines PEER, peer_init(pairs, n) and peer_find(). */
#include "frozen_keys.h"

struct input {
	struct can_id key;
	uint32_t random;
};

union output {
	uint32_t unused;
};

static void pick(struct input *in, uint32_t i, uint32_t n)
{
	const struct pair *pairs =
		n == COUNT_OF(keys_small_sorted) ? keys_small_sorted : keys_large_sorted;

	if (!i)
		peer_init(pairs, n);
	MUST(can_id_pack(&in->key, in->random >> 31 ? pairs[in->random % n].key : in->random >> 2));
}

#define KEY_ROW(table)                                                                        \
	static const struct workload table##_work = {                                         \
		pick, { { table##_text " keys, half hits", COUNT_OF(table##_sorted) } }       \
	};                                                                                    \
	ROW("`_find` of a key", MANY | FLASH, table##_work,                                   \
	    FOUND(table##_find(&table, &in->key, &value)), PEER,                              \
	    FOUND(peer_find(table##_sorted, COUNT_OF(table##_sorted), can_id_value(&in->key), \
			    &value)))

KEY_ROW(keys_small);
KEY_ROW(keys_large);
