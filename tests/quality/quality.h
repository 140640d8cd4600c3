/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the statistics and the comparison share. */
#ifndef KEYMIX_QUALITY_H
#define KEYMIX_QUALITY_H

#include <keymix/keymix.h>

#define MAX_KEY_WORDS 40U
#define MAX_KEYS (1U << 18)

/* A route is one way to hash words, such as a set. No two lists of words may be one input. */
struct route {
	const char *name;
	uint64_t (*hash)(const uint32_t *words, const struct keymix_seed *seed);
	uint32_t words;
	uint32_t bits; /* of the hash */
};

/* Each list ends with a route that has no name. */
extern const struct route routes32[], routes64[], horovod_routes[];

/* Hash every small tree of tuples, sets, records and arrays, and return their number. */
uint32_t hash_trees32(uint64_t *hashes, const struct keymix_seed *seed);
uint32_t hash_trees64(uint64_t *hashes, const struct keymix_seed *seed);

/* The number of different values among @count, in the bits of @mask. */
uint32_t distinct(const uint64_t *values, uint32_t count, uint64_t mask);

#endif
