/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The work of the live map's rows, on the host and in the kernel.
 *
 * There is a ring of distinct keys, and a full table holds the first of them. Key n has
 * the value n + 1. A lap replaces the oldest key with the next one, all round the ring,
 * and so leaves a table with the keys that it had. Each table runs a lap before any race.
 */
#ifndef KEYMIX_BENCH_MAP_WORK_H
#define KEYMIX_BENCH_MAP_WORK_H

#include "race.h"

/* Named by their bytes: an ID, a handle, an IPv4 flow and an IPv6 flow. */
KEYMIX_KEY(key4, (uint32_t, id, 32));
KEYMIX_KEY(key8, (uint32_t, device, 32), (uint32_t, object, 32));
KEYMIX_KEY(key13, (uint32_t, from, 32), (uint32_t, to, 32), (uint32_t, ports, 32),
	   (uint8_t, protocol, 8));
KEYMIX_KEY(key40, (uint64_t, from_net, 64), (uint64_t, from, 64), (uint64_t, to_net, 64),
	   (uint64_t, to, 64), (uint64_t, rest, 64));

KEYMIX_MAP(map4, key4, uint64_t);
KEYMIX_MAP(map8, key8, uint64_t);
KEYMIX_MAP(map13, key13, uint64_t);
KEYMIX_MAP(map40, key40, uint64_t);

/* Too many for a branch predictor to learn. A ring has this many keys, or more. */
#define QUERIES (1U << 16)

static const uint32_t map_sizes[] = { 50, 1000, 30000 };
static const uint32_t hit_percents[] = { 100, 50, 0 };

/* A one-to-one scramble of 32 bits, so that random keys are distinct at every size. */
static inline uint32_t scramble(uint32_t n)
{
	for (uint32_t i = 0; i < 3; i++)
		n = (n ^ n >> 15) * 0x2c1b3c6d + 1;
	return n;
}

/* A key is two numbers: a counter in two digits if it is structured, or else noise. */
#define HIGH(n, structured) ((structured) ? (n) % 8 : scramble(~(n)))
#define LOW(n, structured) ((structured) ? (n) / 8 : scramble(n))

static inline void make_key4(struct key4 *key, uint32_t n, bool structured)
{
	MUST(key4_pack(key, structured ? n % 8 << 24 | n / 8 : scramble(n)));
}

static inline void make_key8(struct key8 *key, uint32_t n, bool structured)
{
	MUST(key8_pack(key, HIGH(n, structured), LOW(n, structured)));
}

static inline void make_key13(struct key13 *key, uint32_t n, bool structured)
{
	MUST(key13_pack(key, 0x0a000000U ^ HIGH(n, structured), 0xc0a80001U, LOW(n, structured),
			6));
}

static inline void make_key40(struct key40 *key, uint32_t n, bool structured)
{
	MUST(key40_pack(key, 0x20010db8ULL << 32, HIGH(n, structured), 0xfd00ULL << 48,
			LOW(n, structured), 443));
}

/* The place in the ring of the next key to look up. */
static inline uint32_t pick_query(uint64_t *state, uint32_t keys, uint32_t hit_percent)
{
	bool hit = keymix_splitmix(state) % 100 < hit_percent;

	return (uint32_t)(keymix_splitmix(state) % keys) + (hit ? 0 : keys);
}

/*
 * The bodies of the timed loops, over bool @find(key, value). The first caller branches on
 * each answer. The second also lets each answer pick the next key.
 */
#define FIND_EACH(find, queries)                           \
	({                                                 \
		uint64_t sum = 0, value;                   \
		for (uint32_t i = 0; i < QUERIES; i++) {   \
			if (find(&(queries)[i], &value)) { \
				sum += value;              \
				KEEP(sum);                 \
			}                                  \
		}                                          \
		sum;                                       \
	})

#define FIND_DEPENDENT(find, queries)                                  \
	({                                                             \
		uint64_t sum = 0, value;                               \
		for (uint32_t i = 0; i < QUERIES; i++) {               \
			if (find(&(queries)[i ^ (sum & 7)], &value)) { \
				sum += value;                          \
				KEEP(sum);                             \
			}                                              \
		}                                                      \
		sum;                                                   \
	})

/* A lap of a ring whose size is a power of two. @add and @drop take a place in it. */
#define LAP(add, drop, keys, ring_size)                                      \
	({                                                                   \
		uint32_t ahead = keys, mask = (ring_size) - 1, failures = 0; \
		for (uint32_t n = 0; n <= mask; n++) {                       \
			failures += !drop(n);                                \
			failures += !add((n + ahead) & mask);                \
		}                                                            \
		failures;                                                    \
	})

#endif
