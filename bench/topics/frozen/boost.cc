// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Whole keys, against a flat map that is filled at run time.
 * Runs on: host
 */
#include <boost/unordered/unordered_flat_map.hpp>

#include "harness/row.h"
#include "keys.h"

#define PEER "Boost"

struct pair {
	uint32_t key, value;
};

static boost::unordered_flat_map<uint32_t, uint32_t> flat;

static void peer_init(const struct pair *pairs, uint32_t count)
{
	flat = decltype(flat)();
	for (uint32_t i = 0; i < count; i++)
		flat[pairs[i].key] = pairs[i].value;
}

ALWAYS bool peer_find(const struct pair *, uint32_t, uint32_t key, uint32_t *value)
{
	auto at = flat.find(key);

	return at != flat.end() && (*value = at->second, true);
}

#include "key_rows.h"
