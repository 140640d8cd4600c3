// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The host's side of race.h. Each of the other files here links with it into one program. */
#include <cstdio>
#include <ctime>

#include "../race.h"

uint64_t race_nanoseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

void race_print(const char *row, const char *which, const char *metric, const char *contender,
		uint64_t value)
{
	printf("%s\t%s\t%s\t%s\t%.3f\n", row, which, metric, contender, value / 1000.0);
}
