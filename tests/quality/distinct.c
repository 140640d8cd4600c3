// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <string.h>

#include "quality.h"

#define SLOTS (2 * MAX_KEYS)

/* Counts distinct values without sorting them, which would take most of the time. */
uint32_t distinct(const uint64_t *values, uint32_t count, uint64_t mask)
{
	static uint64_t seen[SLOTS];
	static bool taken[SLOTS];
	uint32_t found = 0;

	memset(taken, 0, sizeof(taken));
	for (uint32_t i = 0; i < count; i++) {
		uint64_t value = values[i] & mask, state = value;
		uint32_t slot = keymix_splitmix(&state) % SLOTS;

		while (taken[slot] && seen[slot] != value)
			slot = (slot + 1) % SLOTS;
		found += !taken[slot];
		taken[slot] = true;
		seen[slot] = value;
	}
	return found;
}
