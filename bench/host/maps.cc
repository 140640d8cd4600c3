// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The live map in one thread, against two flat maps that allow no reader beside a writer. */
#include <absl/container/flat_hash_map.h>
#include <boost/unordered/unordered_flat_map.hpp>

#include "map_tables.h"

/* The peers take a key of up to 8 bytes as an integer, with their own hash. */
template <class Key> static auto plain(const Key &key)
{
	if constexpr (sizeof(key) <= 8)
		return key.packed[0];
	else
		return key;
}

template <class K, template <class...> class Map> struct Flat {
	using Key = K;
	static inline std::conditional_t<sizeof(Key) <= 8, Map<decltype(plain(Key())), uint64_t>,
					 Map<Key, uint64_t, Xxh3, SameBytes>>
		map;

	static void reset()
	{
		map = decltype(map)();
		map.reserve(keys);
	}
	static bool add(uint32_t n)
	{
		return map.try_emplace(plain(ring<Key>[n]), n + 1).second;
	}
	static bool drop(uint32_t n)
	{
		return map.erase(plain(ring<Key>[n]));
	}
	static bool find(const Key *key, uint64_t *value)
	{
		auto at = map.find(plain(*key));

		return at != map.end() && (*value = at->second, true);
	}
};

template <class Key> using Boost = Flat<Key, boost::unordered_flat_map>;
template <class Key> using Abseil = Flat<Key, absl::flat_hash_map>;

template <class Key> static std::string fill_all(uint32_t count, bool structured)
{
	std::string which = make_ring<Key>(count, structured);

	fill<Keymix<Key>>();
	fill<Boost<Key>>();
	fill<Abseil<Key>>();
	return which;
}

template <class Key> static void race_finds(const char *row, const std::string &which)
{
	const contender finders[] = { BRANCHING_ONLY("keymix", finds<Keymix<Key>>),
				      BRANCHING_ONLY("Boost", finds<Boost<Key>>),
				      BRANCHING_ONLY("Abseil", finds<Abseil<Key>>) };

	for (uint32_t hits : hit_percents)
		RACE(row, (which + make_queries<Key>(hits)).c_str(), finders, QUERIES, true);
}

template <class Key> static void race_size(uint32_t count, bool structured)
{
	const contender laps[] = { THROUGHPUT_ONLY("keymix", lap<Keymix<Key>>),
				   THROUGHPUT_ONLY("Boost", lap<Boost<Key>>),
				   THROUGHPUT_ONLY("Abseil", lap<Abseil<Key>>) };
	std::string which = fill_all<Key>(count, structured);

	race_finds<Key>("host: map find", which);
	RACE("host: replace a key in a map", which.c_str(), laps, ring_size, true);
}

LOOP uint64_t batches_keymix(void)
{
	uint64_t sum = 0;

	for (uint32_t i = 0; i < QUERIES; i += 256) {
		uint64_t values[256] = {};
		bool found[256];

		map8_find_many(&Keymix<key8>::map, &queries<key8>[i], 256, values, found);
		for (uint64_t value : values)
			sum += value;
	}
	return sum;
}

/* Abseil has a call to prefetch with. Debian 12's Boost has none. */
LOOP uint64_t batches_abseil(void)
{
	uint64_t sum = 0;

	for (uint32_t i = 0; i < QUERIES; i++) {
		uint64_t value = 0;

		Abseil<key8>::map.prefetch(plain(queries<key8>[(i + 16) % QUERIES]));
		Abseil<key8>::find(&queries<key8>[i], &value);
		sum += value;
	}
	return sum;
}

static void race_a_million()
{
	const contender batches[] = { THROUGHPUT_ONLY("keymix", batches_keymix),
				      THROUGHPUT_ONLY("Boost", finds<Boost<key8>>),
				      THROUGHPUT_ONLY("Abseil, prefetching", batches_abseil) };
	std::string which = fill_all<key8>(1000000, false);

	race_finds<key8>("host: single finds in a million keys", which);
	for (uint32_t hits : hit_percents)
		RACE("host: batches of finds in a million keys",
		     (which + make_queries<key8>(hits)).c_str(), batches, QUERIES, true);
}

static void report_memory()
{
	for (uint32_t count : { 256, 1000, 30000, 1000000 })
		race_print("host: memory of a map of 8-byte keys and values",
			   (std::to_string(count) + " keys").c_str(), "bytes per entry", "keymix",
			   1000 * (map8_bytes(count) + sizeof(map8)) / count);
}

int main()
{
	for (bool structured : { false, true }) {
		for (uint32_t count : map_sizes) {
			race_size<key4>(count, structured);
			race_size<key8>(count, structured);
			race_size<key13>(count, structured);
			race_size<key40>(count, structured);
		}
	}
	race_a_million();
	report_memory();
}
