/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The inputs and loops of the frozen maps' lookup rows. */
#ifndef KEYMIX_BENCH_FINDING_H
#define KEYMIX_BENCH_FINDING_H

#include "id.h"
#include "race.h"

/* Too many for a branch predictor to learn. */
#define QUERIES (1U << 17)
static struct id queries[QUERIES];

/* Keys 0 to n - 1 are in a table of n keys, with their number plus 1 as the value. */
static inline uint64_t nth_key(uint32_t n, bool structured)
{
	uint64_t state = n;

	return structured ? (uint64_t)(n % 8) << 32 | n / 8 : keymix_splitmix(&state);
}

static inline void make_queries(uint32_t keys, uint32_t hit_percent, bool structured)
{
	uint64_t state = race_nanoseconds();

	for (uint32_t i = 0; i < QUERIES; i++) {
		bool hit = keymix_splitmix(&state) % 100 < hit_percent;
		uint32_t n = (uint32_t)(keymix_splitmix(&state) % keys) + (hit ? 0 : keys);

		MUST(id_from_value(&queries[i], nth_key(n, structured)));
	}
}

/*
 * Three callers of bool @find(key, value): one takes a default for a miss, one
 * lets each answer pick the next key, and one branches on the answer.
 */
#define FIND_LOOPS(find)                                                  \
	LOOP uint64_t find##_throughput(void)                             \
	{                                                                 \
		uint64_t sum = 0;                                         \
		for (uint32_t i = 0; i < QUERIES; i++) {                  \
			uint64_t value = 0;                               \
			find(&queries[i], &value);                        \
			KEEP(value);                                      \
			sum += value;                                     \
		}                                                         \
		return sum;                                               \
	}                                                                 \
	LOOP uint64_t find##_latency(void)                                \
	{                                                                 \
		uint64_t value = 0;                                       \
		for (uint32_t i = 0; i < QUERIES; i++) {                  \
			const struct id *key = &queries[i ^ (value & 7)]; \
			value = 0;                                        \
			find(key, &value);                                \
			KEEP(value);                                      \
		}                                                         \
		return value;                                             \
	}                                                                 \
	LOOP uint64_t find##_branching(void)                              \
	{                                                                 \
		uint64_t sum = 0, value;                                  \
		for (uint32_t i = 0; i < QUERIES; i++) {                  \
			if (find(&queries[i], &value)) {                  \
				sum += value;                             \
				KEEP(sum);                                \
			}                                                 \
		}                                                         \
		return sum;                                               \
	}

/* clang-format off */
#define FINDER(label, find) { label, { find##_throughput, find##_latency, find##_branching } }
/* clang-format on */

#endif
