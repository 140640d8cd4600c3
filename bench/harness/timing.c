// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Times the two sides of each row, on the host and in the kernel. timed.py reads the lines. */
#include "row.h"

#ifdef __KERNEL__
#include <linux/ktime.h>
#include <linux/printk.h>
#include <linux/string.h>

#define nanoseconds ktime_get_ns
#define print pr_info
#else
#include <stdio.h>
#include <string.h>
#include <time.h>

#define print printf

static uint64_t nanoseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}
#endif

#define ROUNDS 11
#define LEAST_NANOSECONDS 500000

/* The time of some passes over the inputs, after one that warms the caches. */
static uint64_t time_passes(const struct row *row, row_side *side, uint32_t n, uint32_t passes)
{
	struct input *first = row_input(row, 0);
	union output *out = row_output();
	uint64_t start;

	side(first, out, n, row->inputs);
	start = nanoseconds();
	while (passes--)
		side(first, out, n, row->inputs);
	return nanoseconds() - start;
}

/* The sides take turns, so that a slow moment of the machine slows both. Each keeps its best. */
static void time_row(const struct row *row, uint32_t size)
{
	row_side *sides[] = { row->keymix, row->peer };
	uint32_t n = row->workload->sizes[size].n, passes[] = { 1, 1 };
	unsigned long long best[] = { ~0ULL, ~0ULL };

	for (uint32_t i = 0; i < 2; i++)
		while (time_passes(row, sides[i], n, passes[i]) < LEAST_NANOSECONDS)
			passes[i] *= 2;
	for (uint32_t turn = 0; turn < 2 * ROUNDS; turn++) {
		uint32_t i = turn % 2;
		uint64_t time = time_passes(row, sides[i], n, passes[i]);
		uint64_t picoseconds = time * 1000 / (passes[i] * row->inputs);

		if (picoseconds < best[i])
			best[i] = picoseconds;
	}
	print("row\t%s\t%s\t%s\t%llu\t%llu\n", row->work, row->workload->sizes[size].label,
	      row->peer_name, best[0], best[1]);
}

bool row_time_all(const char *file)
{
	for (uint32_t i = 0; row_at(i); i++) {
		const struct row *row = row_at(i);

		if (!strstr(row->file, file))
			continue;
		for (uint32_t size = 0; size < 2 && row->workload->sizes[size].label; size++) {
			const char *fault = row_prepare(row, size);

			if (fault) {
				print("%s, %s: %s\n", row->work, row->workload->sizes[size].label,
				      fault);
				return false;
			}
			time_row(row, size);
		}
	}
	print("all rows are timed\n");
	return true;
}
