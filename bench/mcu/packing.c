// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Each packing job as two functions for count_packing.py, and the size that it passes them. */
#include "../packing/jobs.h"

/* clang-format off */
#define FUNCTION(name, shape, result)                                                         \
	__attribute__((__no_icf__)) int32_t name(uint8_t *bytes, struct shape *all, uintptr_t n) \
	{                                                                                     \
		(void)bytes, (void)all, (void)n;                                              \
		return result;                                                                \
	}
#define JOB(shape, verb, ours, by_hand)                                                       \
	FUNCTION(keymix__##shape##__##verb, shape, ours)                                      \
	FUNCTION(hand__##shape##__##verb, shape, by_hand)                                     \
	uint32_t size__##shape##__##verb(void) { return KEYMIX_LAYOUT_BYTES(shape); }

ALL_JOBS
