/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Times contenders side by side, on the host and in the kernel. report.py reads the lines. */
#ifndef KEYMIX_RACE_H
#define KEYMIX_RACE_H

#include <keymix/keymix.h>

#include "../kunit/suites/must.h"

/* The program supplies these. A value is in thousandths of its unit. */
uint64_t race_nanoseconds(void);
void race_print(const char *row, const char *which, const char *metric, const char *contender,
		uint64_t value);

#define ALWAYS static inline __attribute__((__always_inline__, __unused__))
/* Flattened, so that a peer in a header is inlined whatever its size. */
#define LOOP static __attribute__((__noinline__, __flatten__, __unused__, __aligned__(64)))
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/* The compiler must make @value here, one at a time, and cannot know it afterwards. */
#define KEEP(value) __asm__ __volatile__("" : "+r"(value))

#define MAX_METRICS 3
#define MAX_CONTENDERS 8
#define RACE_ROUNDS 15

/* Returns a sum of its results. */
typedef uint64_t race_loop(void);

/* A loop for each metric. */
struct contender {
	const char *name;
	race_loop *loops[MAX_METRICS];
};

/* clang-format off */
#define ENTRANT(label, name) { label, { name##_throughput, name##_latency, NULL } }
/* clang-format on */

/*
 * Rounds alternate between the contenders, so that a slow moment of the machine
 * meets them all, and each keeps its best. Each run follows one that warms the
 * caches. With @must_agree, a contender whose sum differs gets the time 0, which
 * the report refuses.
 */
static inline void race(const char *row, const char *which, const struct contender *contenders,
			uint32_t count, uint32_t operations, bool must_agree)
{
	static const char *const metrics[] = { "throughput", "latency", "branching" };

	for (uint32_t m = 0; m < MAX_METRICS && contenders->loops[m]; m++) {
		uint64_t best[MAX_CONTENDERS], sums[MAX_CONTENDERS];

		for (uint32_t round = 0; round < RACE_ROUNDS; round++) {
			for (uint32_t i = 0; i < count; i++) {
				uint64_t time;

				contenders[i].loops[m]();
				time = race_nanoseconds();
				sums[i] = contenders[i].loops[m]();
				time = race_nanoseconds() - time;
				if (!round || time < best[i])
					best[i] = time;
			}
		}
		for (uint32_t i = 0; i < count; i++)
			race_print(row, which, metrics[m], contenders[i].name,
				   must_agree && sums[i] != sums[0] ? 0 :
								      best[i] * 1000 / operations);
	}
}

#define RACE(row, which, contenders, operations, must_agree) \
	race(row, which, contenders, COUNT_OF(contenders), operations, must_agree)

#endif
