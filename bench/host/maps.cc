// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <algorithm>
#include <thread>

#include "flat_maps.h"

static std::vector<uint64_t> storage;

static void fill(uint32_t keys, bool structured)
{
	storage.resize(table_bytes(keys) / 8);
	fill_map(storage.data(), keys, structured);
	fill_flat_maps(keys, structured);
}

static void race_finds(const char *row, uint32_t keys, bool structured)
{
	const contender finders[] = { FINDER("keymix", find_keymix), FINDER("Boost", find_boost),
				      FINDER("absl", find_absl) };

	fill(keys, structured);
	for (uint32_t hits : hit_percents) {
		make_queries(keys, hits, structured);
		RACE(row, describe(keys, hits, structured).c_str(), finders, QUERIES, true);
	}
}

LOOP uint64_t many_keymix(void)
{
	uint64_t sum = 0;

	for (uint32_t i = 0; i < QUERIES; i += 256) {
		uint64_t values[256] = {};
		bool found[256];

		table_find_many(&map, &queries[i], 256, values, found);
		for (uint64_t value : values)
			sum += value;
	}
	return sum;
}

/* Abseil has a call to prefetch with; this Boost has none. */
LOOP uint64_t many_absl(void)
{
	uint64_t sum = 0;

	for (uint32_t i = 0; i < QUERIES; i++) {
		uint64_t value = 0;

		absl_map.prefetch(id_value(&queries[(i + 16) % QUERIES]));
		find_absl(&queries[i], &value);
		sum += value;
	}
	return sum;
}

static void race_find_many(bool structured)
{
	const contender finders[] = { { "keymix", { many_keymix } },
				      { "Boost", { find_boost_throughput } },
				      { "absl", { find_absl_throughput } },
				      { "absl, prefetching", { many_absl } } };

	make_queries(1000000, 50, structured);
	RACE("host: find many in a million keys", describe(1000000, 50, structured).c_str(),
	     finders, QUERIES, true);
}

static uint64_t scanned[64];
static uint32_t scan_length;

ALWAYS bool find_scan(const struct id *key, uint64_t *value)
{
	for (uint32_t i = 0; i < scan_length; i++)
		if (scanned[i] == id_value(key))
			return *value = i + 1, true;
	return false;
}
FIND_LOOPS(find_scan)

static void race_scan()
{
	const contender finders[] = { FINDER("keymix", find_keymix), FINDER("scan", find_scan) };

	for (uint32_t keys : { 1, 2, 4, 8, 16 }) {
		fill(keys, false);
		for (scan_length = 0; scan_length < keys; scan_length++)
			scanned[scan_length] = nth_key(scan_length, false);
		for (uint32_t hits : { 100, 0 }) {
			make_queries(keys, hits, false);
			RACE("host: map find, against a scan", describe(keys, hits, false).c_str(),
			     finders, QUERIES, true);
		}
	}
}

#define THREAD_PASSES 64U

template <uint32_t threads> static uint64_t read_in_threads(void)
{
	std::thread readers[threads];

	for (std::thread &reader : readers)
		reader = std::thread([] {
			for (uint32_t i = 0; i < THREAD_PASSES / threads; i++)
				find_keymix_throughput();
		});
	for (std::thread &reader : readers)
		reader.join();
	return 0;
}

static void race_threads()
{
	const contender readers[] = { { "keymix", { read_in_threads<2> } },
				      { "keymix in one thread", { read_in_threads<1> } } };

	fill(1000, false);
	make_queries(1000, 50, false);
	RACE("host: two reading threads, against one", "two threads", readers,
	     THREAD_PASSES * QUERIES, false);
}

/*
 * One seed gives one history, so each insert can be timed in several passes.
 * Its best time is its own work, with no interrupt in it.
 */
static void time_inserts(uint32_t keys)
{
	std::vector<uint64_t> times(1000000, UINT64_MAX);
	uint64_t seed = race_nanoseconds(), clock = UINT64_MAX;
	std::string which = std::to_string(keys) + " keys, full";

	storage.resize(table_bytes(keys) / 8);
	for (uint32_t pass = 0; pass < 5; pass++) {
		table_init(&map, storage.data(), table_bytes(keys), seed);
		for (uint32_t n = 0; n < keys + times.size(); n++) {
			uint64_t value = n, start, idle, end;
			struct id key;

			MUST(id_from_value(&key, nth_key(n - keys, true)));
			table_remove(&map, &key);
			MUST(id_from_value(&key, nth_key(n, true)));
			idle = race_nanoseconds();
			start = race_nanoseconds();
			table_insert(&map, &key, &value);
			end = race_nanoseconds();
			clock = std::min(clock, start - idle);
			if (n >= keys)
				times[n - keys] = std::min(times[n - keys], end - start);
		}
	}
	std::sort(times.begin(), times.end());
	for (auto [name, at] : { std::pair("median", 500000), std::pair("99.9%", 999000),
				 std::pair("slowest of 10^6", 999999) })
		race_print("host: time of one insert", (which + ", " + name).c_str(), "latency",
			   "keymix", 1000 * std::max<uint64_t>(times[at] - clock, 1));
}

int main()
{
	for (bool structured : { false, true }) {
		for (uint32_t keys : map_sizes)
			race_finds("host: map find", keys, structured);
		race_finds("host: single finds in a million keys", 1000000, structured);
		race_find_many(structured);
	}
	race_scan();
	race_threads();
	for (uint32_t keys : { 64, 30000 })
		time_inserts(keys);
}
