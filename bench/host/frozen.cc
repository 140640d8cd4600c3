// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <algorithm>
#include <cmph.h>

#include "flat_maps.h"

#include "frozen16.inc"
#include "frozen300.inc"
#include "frozen5000.inc"
#include "frozen100000.inc"

#define FROZEN_FINDER(name)                                            \
	ALWAYS bool find_##name(const struct id *key, uint64_t *value) \
	{                                                              \
		return name##_find(&name, key, value);                 \
	}                                                              \
	FIND_LOOPS(find_##name)
FROZEN_FINDER(frozen16)
FROZEN_FINDER(frozen300)
FROZEN_FINDER(frozen5000)
FROZEN_FINDER(frozen100000)

typedef std::pair<uint64_t, uint64_t> entry;
static std::vector<entry> sorted, by_cmph;
static std::vector<char> packed_cmph;

/* Without a branch, which is faster here than std::lower_bound. */
ALWAYS bool find_sorted(const struct id *key, uint64_t *value)
{
	const entry *at = sorted.data();

	for (size_t n = sorted.size(); n > 1; n -= n / 2)
		at = at[n / 2].first <= id_value(key) ? at + n / 2 : at;
	return at->first == id_value(key) && (*value = at->second, true);
}
FIND_LOOPS(find_sorted)

ALWAYS entry *cmph_slot(uint64_t key)
{
	return &by_cmph[cmph_search_packed(packed_cmph.data(), (const char *)&key, sizeof(key))];
}

ALWAYS bool find_cmph(const struct id *key, uint64_t *value)
{
	const entry *at = cmph_slot(id_value(key));

	return at->first == id_value(key) && (*value = at->second, true);
}
FIND_LOOPS(find_cmph)

/* BDZ_PH leaves out the ranking step, and is cmph's fastest lookup. */
static void fill_cmph()
{
	cmph_io_adapter_t *source = cmph_io_struct_vector_adapter(sorted.data(), sizeof(entry), 0,
								  sizeof(uint64_t), sorted.size());
	cmph_config_t *config = cmph_config_new(source);
	cmph_t *hash;

	cmph_config_set_algo(config, CMPH_BDZ_PH);
	hash = cmph_new(config);
	packed_cmph.resize(cmph_packed_size(hash));
	cmph_pack(hash, packed_cmph.data());
	by_cmph.assign(cmph_size(hash), entry());
	for (const entry &e : sorted)
		*cmph_slot(e.first) = e;
	cmph_destroy(hash);
	cmph_config_destroy(config);
	cmph_io_struct_vector_adapter_destroy(source);
}

static void race_frozen(uint32_t keys, const contender &ours)
{
	const contender finders[] = { ours, FINDER("Boost", find_boost), FINDER("absl", find_absl),
				      FINDER("sorted array", find_sorted),
				      FINDER("cmph", find_cmph) };

	fill_flat_maps(keys, false);
	sorted.assign(boost_map.begin(), boost_map.end());
	std::sort(sorted.begin(), sorted.end());
	fill_cmph();
	make_queries(keys, 50, false);
	RACE("host: frozen find", describe(keys, 50, false).c_str(), finders, QUERIES, true);
}

int main()
{
	race_frozen(16, FINDER("keymix", find_frozen16));
	race_frozen(300, FINDER("keymix", find_frozen300));
	race_frozen(5000, FINDER("keymix", find_frozen5000));
	race_frozen(100000, FINDER("keymix", find_frozen100000));
}
