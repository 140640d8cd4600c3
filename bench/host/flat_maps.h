/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The two flat maps that frozen maps race against. */
#ifndef KEYMIX_BENCH_FLAT_MAPS_H
#define KEYMIX_BENCH_FLAT_MAPS_H

#include <absl/container/flat_hash_map.h>
#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <vector>

#include "../finding.h"

static boost::unordered_flat_map<uint64_t, uint64_t> boost_map;
static absl::flat_hash_map<uint64_t, uint64_t> absl_map;

static void fill_flat_maps(uint32_t keys, bool structured)
{
	boost_map = decltype(boost_map)();
	absl_map = decltype(absl_map)();
	for (uint32_t n = 0; n < keys; n++)
		boost_map[nth_key(n, structured)] = absl_map[nth_key(n, structured)] = n + 1;
}

#define FLAT_FINDER(peer)                                                     \
	ALWAYS bool find_##peer(const struct id *key, uint64_t *value)        \
	{                                                                     \
		auto at = peer##_map.find(id_value(key));                     \
		return at != peer##_map.end() && (*value = at->second, true); \
	}                                                                     \
	FIND_LOOPS(find_##peer)
FLAT_FINDER(boost)
FLAT_FINDER(absl)

static std::string describe(uint32_t keys, uint32_t hit_percent, bool structured)
{
	return std::to_string(keys) + (structured ? " structured" : " random") + " keys, " +
	       std::to_string(hit_percent) + "% hits";
}

#endif
