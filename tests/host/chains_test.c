// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The hash spreads structured keys as a random one would, so the chance of a chain of 17
 * is the one calculated. SEED_KEYS is the number of keys that each case hashes, over its seeds.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../kunit/suites/suite.h"

KEYMIX_KEY(one, (uint32_t, a, 32));
KEYMIX_KEY(two, (uint64_t, a, 64));
KEYMIX_KEY(station, KEYMIX_BYTES(mac, 6), (uint16_t, vlan, 12));
KEYMIX_KEY(flow, (uint32_t, from, 32), (uint32_t, to, 32), (uint32_t, ports, 32), (uint8_t, p, 8));
KEYMIX_KEY(flow6, KEYMIX_BYTES(from, 16), KEYMIX_BYTES(to, 16), (uint64_t, rest, 64));
KEYMIX_KEY(named, KEYMIX_STRING(name, 16));
KEYMIX_SET(ones, one);
KEYMIX_MAP(twos, two, uint64_t);
KEYMIX_SET(stations, station);
KEYMIX_MAP(names, named, uint32_t);

union any_key {
	struct one one;
	struct two two;
	struct station station;
	struct flow flow;
	struct flow6 flow6;
	struct named named;
};

static const char *const patterns[] = {
	"random",	"counter",	 "stride 4096",	 "stride 65535",    "top bits",
	"/24 prefixes", "64-bit grid",	 "equal halves", "64-bit top bits", "MAC addresses",
	"IPv4 flows",	"IPv6 prefixes", "names",
};

/* Make key @n, below 2^16, of a pattern. Returns the size of the key. */
static uint32_t make_key(union any_key *key, uint32_t pattern, uint32_t n)
{
	static const uint32_t strides[] = { 0, 1, 4096, 65535, 65536 };
	uint8_t mac[6] = { 0x00, 0x1b, 0x21, 0, n >> 10, n >> 2 };
	uint8_t from[16] = { 0x20, 0x01, 0x0d, 0xb8, n >> 8, n }, to[16] = { 0xfd, [15] = 1 };
	char name[] = {
		'e', 't', 'h', 'a' + n % 16, 'a' + n / 16 % 16, 'a' + n / 256 % 16, 'a' + n / 4096
	};
	uint64_t state = n;

	switch (pattern) {
	case 0:
		return MUST(two_pack(&key->two, keymix_splitmix(&state))), 8;
	case 1 ... 4:
		return MUST(one_pack(&key->one, n * strides[pattern])), 4;
	case 5:
		return MUST(one_pack(&key->one, 0x0a000000 | n << 8)), 4;
	case 6:
		return MUST(two_pack(&key->two, (uint64_t)(n % 64) << 32 | n / 64)), 8;
	case 7:
		return MUST(two_pack(&key->two, n * 0x100000001)), 8;
	case 8:
		return MUST(two_pack(&key->two, (uint64_t)n << 48)), 8;
	case 9:
		return MUST(station_pack(&key->station, mac, n % 4)), sizeof(key->station);
	case 10:
		MUST(flow_pack(&key->flow, 0x0a000000 | n % 16, 0xc0a80001, n / 16 << 16 | 443, 6));
		return sizeof(key->flow);
	case 11:
		return MUST(flow6_pack(&key->flow6, from, to, 443)), sizeof(key->flow6);
	default:
		return MUST(named_pack(&key->named, name, sizeof(name))), sizeof(key->named);
	}
}

#define MOST_KEYS 30000U
#define LONG 4U

static union any_key keys[MOST_KEYS];
static KEYMIX_MAP_STORAGE(ones, MOST_KEYS) storage;

struct tally {
	double pairs, expected_pairs; /* of keys that share a bucket */
	double long_chains, expected_long; /* of LONG keys or more */
	double worst_seed; /* its pairs, in standard deviations above the expected */
	uint32_t longest;
};

/* The chance that @least or more of @count keys land in a given one of @buckets. */
static double binomial_tail(double count, double buckets, uint32_t least)
{
	double term = pow(1 - 1 / buckets, count), sum = 0;

	for (uint32_t k = 0; k < least + 30 && k <= count; k++) {
		sum += k >= least ? term : 0;
		term *= (count - k) / (k + 1) / (buckets - 1);
	}
	return sum;
}

static void hash_keys(struct tally *tally, uint32_t count, uint32_t size, uint64_t seed)
{
	static uint8_t lengths[3 * MOST_KEYS];
	double pairs = 0, expected;
	struct ones set;

	MUST(ones_init(&set, &storage, ones_bytes(count), seed));
	memset(lengths, 0, set.core.bucket_count);
	for (uint32_t n = 0; n < count; n++) {
		struct keymix_bucket bucket;
		uint8_t *length;

		keymix_map_bucket(&set.core, &keys[n], size, &bucket);
		length = &lengths[bucket.head - set.core.buckets];
		pairs += (*length)++;
		tally->long_chains += *length == LONG;
		tally->longest = *length > tally->longest ? *length : tally->longest;
	}
	expected = count * (count - 1.0) / 2 / set.core.bucket_count;
	tally->pairs += pairs;
	tally->expected_pairs += expected;
	tally->worst_seed = fmax(tally->worst_seed, (pairs - expected) / sqrt(expected));
	if (!tally->expected_long)
		tally->expected_long = set.core.bucket_count * (double)(SEED_KEYS / count) *
				       binomial_tail(count, set.core.bucket_count, LONG);
}

/* Seeds count up from 0, which is the least random way to pick them. */
static void structured_keys_make_chains_as_short_as_random_ones(struct kunit *test)
{
	static const uint32_t counts[] = { 64, 1000, MOST_KEYS };

	for (uint32_t pattern = 0; pattern < ARRAY_SIZE(patterns); pattern++) {
		uint32_t size = 0;

		for (uint32_t n = 0; n < MOST_KEYS; n++)
			size = make_key(&keys[n], pattern, n);
		for (uint32_t i = 0; i < ARRAY_SIZE(counts); i++) {
			struct tally t = {};

			for (uint32_t seed = 0; seed < SEED_KEYS / counts[i]; seed++)
				hash_keys(&t, counts[i], size, seed);
			printf("# %-16s %5u keys: pairs %.3f and long chains %.2f of the expected,",
			       patterns[pattern], counts[i], t.pairs / t.expected_pairs,
			       t.long_chains / t.expected_long);
			printf(" worst seed %+.1f deviations, longest %u\n", t.worst_seed,
			       t.longest);
			KUNIT_EXPECT_LE(test, t.pairs,
					1.01 * t.expected_pairs + 5 * sqrt(t.expected_pairs));
			KUNIT_EXPECT_LE(test, t.long_chains,
					1.05 * t.expected_long + 5 * sqrt(t.expected_long));
			KUNIT_EXPECT_LE(test, t.worst_seed, 10);
			KUNIT_EXPECT_LE(test, t.longest, 13);
		}
	}
}

/* The real sizes of maps, up to the largest, with the largest that has one bucket a key. */
static void an_early_refusal_has_a_chance_under_2_to_the_minus_40(struct kunit *test)
{
	static const uint32_t capacities[] = { 17, 64, 512, 513, 1000, 32768, 1000000, 1 << 24 };
	void *memory = malloc(ones_bytes(1 << 24));

	for (uint32_t i = 0; i < ARRAY_SIZE(capacities); i++) {
		double n = capacities[i], buckets, insert, fill;
		struct ones set;

		KUNIT_ASSERT_EQ(test, ones_init(&set, memory, ones_bytes(capacities[i]), 1), 0);
		KUNIT_EXPECT_EQ(test, ones_capacity(&set), capacities[i]);
		KUNIT_EXPECT_LE(test, (uint8_t *)(set.core.buckets + set.core.bucket_count),
				(uint8_t *)memory + ones_bytes(capacities[i]));
		buckets = set.core.bucket_count;
		insert = binomial_tail(n - 1, buckets, KEYMIX_MAP_MAX_CHAIN);
		fill = buckets * binomial_tail(n, buckets, KEYMIX_MAP_MAX_CHAIN + 1);
		printf("# %8u keys: the last insert 2^%.1f, the whole fill 2^%.1f\n", capacities[i],
		       log2(insert), log2(fill));
		KUNIT_EXPECT_TRUE(test, insert > 0 && log2(insert) < -40 && log2(fill) < -40);
	}
	free(memory);
}

static void churn(struct kunit *test, uint32_t capacity, uint64_t stride)
{
	void *memory = malloc(twos_bytes(capacity));
	struct twos map;
	struct two key;
	uint64_t value;

	KUNIT_ASSERT_EQ(test, twos_init(&map, memory, twos_bytes(capacity), stride), 0);
	KUNIT_ASSERT_EQ(test, twos_capacity(&map), capacity);
	for (uint64_t n = 0; n < capacity + SEED_KEYS / 4; n++) {
		MUST(two_pack(&key, (n - capacity) * stride));
		if (n >= capacity)
			KUNIT_ASSERT_TRUE(test, twos_find(&map, &key, NULL) &&
							!twos_take(&map, &key, &value) &&
							value == n - capacity);
		MUST(two_pack(&key, n * stride));
		KUNIT_ASSERT_EQ(test, twos_insert(&map, &key, &n), 0);
	}
	free(memory);
}

static void a_full_map_under_churn_refuses_no_insert(struct kunit *test)
{
	static const uint32_t capacities[] = { 1, 2, 17, 64, 512, 513, 32768, 100000 };

	for (uint32_t i = 0; i < ARRAY_SIZE(capacities); i++)
		churn(test, capacities[i], i % 2 ? 1 : 0x100000001);
}

static void eight_byte_keys_and_values_take_32_bytes_from_256_up(struct kunit *test)
{
	/* With the code of a 32-bit target, this machine's links still have 8 bytes. */
	const uint64_t most = KEYMIX_NATIVE_BITS == 64 ? 32 : 41;

	for (uint32_t n = 256; n <= KEYMIX_MAP_MAX_CAPACITY; n += 1 + n / 1000)
		KUNIT_EXPECT_LE(test, twos_bytes(n) + sizeof(struct twos), most * n);
}

static void bytes_and_text_serve_as_keys(struct kunit *test)
{
	struct stations stations;
	struct names names;
	uint32_t value = 0;

	KUNIT_ASSERT_EQ(test, stations_init(&stations, &storage, stations_bytes(500), 1), 0);
	for (uint32_t n = 0; n < 1000; n++) {
		make_key(keys, 9, n % 500);
		KUNIT_EXPECT_EQ(test, stations_add(&stations, &keys->station),
				n < 500 ? 0 : -KEYMIX_EEXIST);
	}
	KUNIT_ASSERT_EQ(test, names_init(&names, &storage, names_bytes(2), 1), 0);
	KUNIT_ASSERT_TRUE(test, !named_pack(&keys->named, "eth0", 4) &&
					!names_insert(&names, &keys->named, &(uint32_t){ 7 }));
	memset(keys, 0xaa, sizeof(*keys));
	KUNIT_ASSERT_EQ(test, named_pack(&keys->named, "eth01", 5), 0);
	KUNIT_EXPECT_FALSE(test, names_find(&names, &keys->named, &value));
	KUNIT_ASSERT_EQ(test, named_pack(&keys->named, "eth01", 4), 0);
	KUNIT_EXPECT_TRUE(test, names_find(&names, &keys->named, &value) && value == 7);
}

SUITE(chains, KUNIT_CASE(structured_keys_make_chains_as_short_as_random_ones),
      KUNIT_CASE(an_early_refusal_has_a_chance_under_2_to_the_minus_40),
      KUNIT_CASE(a_full_map_under_churn_refuses_no_insert),
      KUNIT_CASE(eight_byte_keys_and_values_take_32_bytes_from_256_up),
      KUNIT_CASE(bytes_and_text_serve_as_keys));
