// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Seeded statistics over every route, in TAP. The argument is the number of
 * seeds. A score is a measurement over its limit, and each limit is a tail
 * bound that a random function passes with a chance of 1 - e^-RARITY.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quality.h"

#define RARITY 20.0
#define FLIPS (1U << 18) /* for each route and seed */

enum { AVALANCHE, GRID, SPARSE, LOW_BITS, HIGH_BITS, CHECKS };
static const char *const check_names[CHECKS] = { "avalanche", "grid collisions",
						 "sparse collisions", "spread in the low bits",
						 "spread in the high bits" };

/* One route under one seed, and the hashes of the key set under test. */
static const struct route *route;
static struct keymix_seed seed;
static uint32_t key[MAX_KEY_WORDS], count;
static uint64_t hashes[MAX_KEYS];

/* Each input bit must flip each output bit half of the time, within Hoeffding's bound. */
static double avalanche(uint64_t random)
{
	static uint32_t flipped[32 * MAX_KEY_WORDS][64];
	uint32_t inputs = 32 * route->words, samples = FLIPS / inputs;
	double worst = 0;

	memset(flipped, 0, sizeof(flipped));
	for (uint32_t n = 0; n < samples; n++) {
		uint64_t base;

		for (uint32_t i = 0; i < route->words; i++)
			key[i] = (uint32_t)keymix_splitmix(&random);
		base = route->hash(key, &seed);
		for (uint32_t in = 0; in < inputs; in++) {
			uint64_t change;

			key[in / 32] ^= 1U << in % 32;
			change = route->hash(key, &seed) ^ base;
			key[in / 32] ^= 1U << in % 32;
			for (; change; change &= change - 1)
				flipped[in][__builtin_ctzll(change)]++;
		}
	}
	memset(key, 0, sizeof(key));
	for (uint32_t in = 0; in < inputs; in++)
		for (uint32_t out = 0; out < route->bits; out++)
			worst = fmax(worst, fabs(flipped[in][out] - samples / 2.0));
	return worst / sqrt(samples * (RARITY + log(2.0 * inputs * route->bits)) / 2);
}

static void take_key(void)
{
	hashes[count++] = route->hash(key, &seed);
}

/* Small numbers in every two words, and so every swap between two places. */
static void take_grids(bool at_the_top)
{
	uint32_t pairs = route->words * (route->words - 1) / 2;
	uint32_t side = (pairs ? (uint32_t)sqrt((double)MAX_KEYS / pairs) : MAX_KEYS) - 1;
	int shift = at_the_top ? __builtin_clz(side) : 0;

	count = 0;
	for (uint32_t i = 0; i < route->words; key[i++] = 0) {
		for (uint32_t x = 1; x <= side; x++) {
			key[i] = x << shift;
			if (!pairs)
				take_key();
			for (uint32_t j = 0; j < i; key[j++] = 0) {
				for (uint32_t y = 1; y <= side; y++) {
					key[j] = y << shift;
					take_key();
				}
			}
		}
	}
}

/* Keys with @ones more bits set, all below bit @end, for as long as there is room. */
static void take_ones(uint32_t ones, uint32_t end) /* NOLINT(misc-no-recursion) */
{
	if (!ones)
		take_key();
	for (uint32_t bit = 0; ones && bit < end && count < MAX_KEYS; bit++) {
		key[bit / 32] ^= 1U << bit % 32;
		take_ones(ones - 1, bit);
		key[bit / 32] ^= 1U << bit % 32;
	}
}

static void take_sparse_keys(void)
{
	count = 0;
	for (uint32_t ones = 0; count < MAX_KEYS; ones++)
		take_ones(ones, 32 * route->words);
}

/* The fewest collisions that Chernoff's bound rules out. */
static double collision_limit(uint32_t bits)
{
	double mean = ldexp(count * (count - 1.0) / 2, -(int)bits), limit = ceil(mean);

	while (limit * log(limit / mean) - limit + mean < RARITY)
		limit++;
	return limit;
}

/* A 64-bit hash must have none, and each of its halves is tested as a 32-bit one. */
static double collisions(uint32_t bits)
{
	double worst = bits == 64 ? count - distinct(hashes, count, UINT64_MAX) : 0;

	for (uint32_t shift = 0; shift < bits; shift += 32) {
		uint32_t found = count - distinct(hashes, count, (uint64_t)UINT32_MAX << shift);

		worst = fmax(worst, found / collision_limit(32));
	}
	return worst;
}

/* Chi-squared over 2^@width buckets, within the bound of Laurent and Massart. */
static double spread(uint32_t shift, uint32_t width)
{
	static uint32_t filled[1U << 16];
	uint32_t buckets = 1U << width;
	double mean = (double)count / buckets, freedom = buckets - 1, sum = 0;

	memset(filled, 0, buckets * sizeof(*filled));
	for (uint32_t i = 0; i < count; i++)
		filled[(hashes[i] >> shift) & (buckets - 1)]++;
	for (uint32_t i = 0; i < buckets; i++)
		sum += (filled[i] - mean) * (filled[i] - mean) / mean;
	return (sum - freedom) / (2 * sqrt(freedom * RARITY) + 2 * RARITY);
}

static void judge_keys(double *scores, uint32_t check)
{
	scores[check] = fmax(scores[check], collisions(route->bits));
	for (uint32_t width = 4; width <= 16; width += 6) {
		scores[LOW_BITS] = fmax(scores[LOW_BITS], spread(0, width));
		scores[HIGH_BITS] = fmax(scores[HIGH_BITS], spread(route->bits - width, width));
	}
}

static uint32_t seeds, results;

static void report(double score, bool must_pass, const char *subject, const char *check)
{
	printf("%s - %s %s %s (score %.2f)\n", (score < 1) == must_pass ? "ok" : "not ok", subject,
	       must_pass ? "passes" : "fails", check, score);
	results++;
}

static void test_routes(const char *family, const struct route *routes, bool must_pass)
{
	for (route = routes; route->name; route++) {
		double scores[CHECKS] = { 0 };
		char subject[64];

		for (uint32_t value = 0; value < seeds; value++) {
			keymix_seed_init(&seed, value);
			scores[AVALANCHE] = fmax(scores[AVALANCHE], avalanche(~(uint64_t)value));
			take_grids(false);
			judge_keys(scores, GRID);
			take_grids(true);
			judge_keys(scores, GRID);
			take_sparse_keys();
			judge_keys(scores, SPARSE);
		}
		snprintf(subject, sizeof(subject), "%s%s", family, route->name);
		for (uint32_t check = 0; check < CHECKS; check++)
			report(scores[check], must_pass, subject, check_names[check]);
	}
}

static void test_trees(const char *family, uint32_t bits)
{
	double score = 0;

	for (uint32_t value = 0; value < seeds; value++) {
		keymix_seed_init(&seed, value);
		count = (bits == 32 ? hash_trees32 : hash_trees64)(hashes, &seed);
		score = fmax(score, collisions(bits));
	}
	report(score, true, family, "collisions among all small trees");
}

int main(int argc, char **argv)
{
	seeds = argc == 2 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
	if (!seeds) {
		fprintf(stderr, "usage: %s SEEDS\n", argv[0]);
		return EXIT_FAILURE;
	}
	test_routes("keymix32 ", routes32, true);
	test_routes("keymix64 ", routes64, true);
	test_trees("keymix32", 32);
	test_trees("keymix64", 64);
	test_routes("", horovod_routes, false);
	printf("1..%u\n", results);
	return EXIT_SUCCESS;
}
