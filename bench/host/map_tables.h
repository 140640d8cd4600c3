/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the host's races of the live map share. A table is a class with the static calls
 * reset(), add(n), drop(n) and find(key, value), where n is a place in the ring of keys.
 */
#ifndef KEYMIX_BENCH_MAP_TABLES_H
#define KEYMIX_BENCH_MAP_TABLES_H

#define XXH_INLINE_ALL
#include <cstring>
#include <string>
#include <vector>
#include <xxhash.h>

#include "../map_work.h"

static uint32_t keys, ring_size;
template <class Key> static std::vector<Key> ring;
template <class Key> static Key queries[QUERIES];
template <class Key> struct Keymix;

/* clang-format off */
#define KEYMIX_TABLE(size)                                                                         \
	template <> struct Keymix<key##size> {                                                     \
		using Key = key##size;                                                             \
		static constexpr uint32_t bytes = size;                                            \
		static constexpr auto make_key = make_key##size;                                   \
		static inline map##size map;                                                       \
		static inline std::vector<uint64_t> storage;                                       \
		static void reset()                                                                \
		{                                                                                  \
			storage.resize(map##size##_bytes(keys) / 8);                               \
			MUST(map##size##_init(&map, storage.data(), map##size##_bytes(keys),       \
					      race_nanoseconds()));                                \
		}                                                                                  \
		static bool add(uint32_t n)                                                        \
		{                                                                                  \
			uint64_t value = n + 1;                                                    \
			return !map##size##_insert(&map, &ring<Key>[n], &value);                   \
		}                                                                                  \
		static bool drop(uint32_t n) { return !map##size##_remove(&map, &ring<Key>[n]); }  \
		static bool find(const Key *key, uint64_t *value)                                  \
		{                                                                                  \
			return map##size##_find(&map, key, value);                                 \
		}                                                                                  \
	};
KEYMIX_TABLE(4)
KEYMIX_TABLE(8)
KEYMIX_TABLE(13)
KEYMIX_TABLE(40)
/* clang-format on */

/* For a peer that has no hash of its own for a struct. */
struct Xxh3 {
	using is_avalanching = void;

	template <class Key> size_t operator()(const Key &key) const
	{
		return XXH3_64bits(&key, sizeof(key));
	}
};

struct SameBytes {
	template <class Key> bool operator()(const Key &a, const Key &b) const
	{
		return !memcmp(&a, &b, sizeof(a));
	}
};

template <class Table> LOOP uint64_t finds()
{
	return FIND_EACH(Table::find, queries<typename Table::Key>);
}

template <class Table> LOOP uint64_t lap()
{
	return LAP(Table::add, Table::drop, keys, ring_size);
}

template <class Table> static void fill()
{
	Table::reset();
	for (uint32_t n = 0; n < keys; n++)
		MUST(Table::add(n) - 1);
	MUST(lap<Table>() ? -1 : 0);
}

/* Returns the name of the case. */
template <class Key> static std::string make_ring(uint32_t count, bool structured)
{
	keys = count;
	for (ring_size = QUERIES; ring_size < 2 * keys;)
		ring_size *= 2;
	ring<Key>.resize(ring_size);
	for (uint32_t n = 0; n < ring_size; n++)
		Keymix<Key>::make_key(&ring<Key>[n], n, structured);
	return std::to_string(keys) + (structured ? " structured " : " random ") +
	       std::to_string(Keymix<Key>::bytes) + "-byte keys";
}

/* Returns the end of the case's name. */
template <class Key> static std::string make_queries(uint32_t hit_percent)
{
	uint64_t state = race_nanoseconds();

	for (Key &query : queries<Key>)
		query = ring<Key>[pick_query(&state, keys, hit_percent)];
	return ", " + std::to_string(hit_percent) + "% hits";
}

#endif
