/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Times contenders side by side, on the host and in the kernel. report.py reads the lines. */
#ifndef KEYMIX_RACE_H
#define KEYMIX_RACE_H

#include <keymix/keymix.h>

#include "../kunit/suites/must.h"

/* The program supplies these. A value is in thousandths of a nanosecond, a byte and so on. */
uint64_t race_nanoseconds(void);
void race_print(const char *row, const char *which, const char *metric, const char *contender,
		uint64_t value);

/* For the operation that a loop times. */
#define ALWAYS static inline __attribute__((__always_inline__, __unused__))
/* For a timed loop. It is flattened, so that a peer in a header is inlined whatever its size. */
#define LOOP static __attribute__((__noinline__, __flatten__, __unused__, __aligned__(64)))
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/* Makes the compiler compute @value here and then forget it, so no work is skipped or merged. */
#define KEEP(value) __asm__ __volatile__("" : "+r"(value))

#define MAX_METRICS 3
#define MAX_CONTENDERS 12
#define RACE_ROUNDS 15

/* Returns a sum of its results. */
typedef uint64_t race_loop(void);

/* A loop for each of throughput, latency and a caller that branches. Any may be NULL. */
struct contender {
	const char *name;
	race_loop *loops[MAX_METRICS];
};

/* clang-format off */
#define ENTRANT(label, name) { label, { name##_throughput, name##_latency, NULL } }
#define THROUGHPUT_ONLY(label, loop) { label, { loop, NULL, NULL } }
#define BRANCHING_ONLY(label, loop) { label, { NULL, NULL, loop } }
/* clang-format on */

/* The time of one run of @loop, after another that warms the caches. */
static inline uint64_t time_loop(race_loop *loop, uint64_t *sum)
{
	uint64_t start;

	loop();
	start = race_nanoseconds();
	*sum = loop();
	return race_nanoseconds() - start;
}

/*
 * Race in each metric for which the first contender has a loop. The contenders
 * take turns, so that a slow moment of the machine slows them all, and each
 * keeps its best time. With @must_agree, a sum that differs from the first
 * contender's is printed as a "wrong answer", which fails the run.
 */
static inline void race(const char *row, const char *which, const struct contender *contenders,
			uint32_t count, uint32_t operations, bool must_agree)
{
	static const char *const metrics[] = { "throughput", "latency", "branching" };

	for (uint32_t m = 0; m < MAX_METRICS; m++) {
		uint64_t best[MAX_CONTENDERS] = { 0 }, sums[MAX_CONTENDERS] = { 0 };

		if (!contenders->loops[m])
			continue;
		for (uint32_t round = 0; round < RACE_ROUNDS; round++) {
			for (uint32_t i = 0; i < count; i++) {
				race_loop *loop = contenders[i].loops[m];
				uint64_t time = loop ? time_loop(loop, &sums[i]) : 0;

				if (!round || time < best[i])
					best[i] = time;
			}
		}
		for (uint32_t i = 0; i < count; i++) {
			bool wrong = must_agree && sums[i] != sums[0];

			if (contenders[i].loops[m])
				race_print(row, which, wrong ? "wrong answer" : metrics[m],
					   contenders[i].name, best[i] * 1000 / operations);
		}
	}
}

#define RACE(row, which, contenders, operations, must_agree) \
	race(row, which, contenders, COUNT_OF(contenders), operations, must_agree)

#endif
