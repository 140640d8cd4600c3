/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the portable suites share. Each is real KUnit, within what
 * ../standin/kunit/test.h offers, and must fit an AVR with 4 KiB of RAM.
 */
#ifndef KEYMIX_SUITE_H
#define KEYMIX_SUITE_H

#include <keymix/keymix.h>
#include <kunit/test.h>

#include "must.h"

/* KUnit writes to its cases; elsewhere they stay in flash. */
#ifdef __KERNEL__
#define CASES_OF(name) static struct kunit_case name##_cases[]
#else
#define CASES_OF(name) static const struct kunit_case name##_cases[] KEYMIX_FLASH
#endif

/* clang-format off */
#define SUITE(suite, ...)                                                    \
	CASES_OF(suite) = { __VA_ARGS__, {} };                               \
	static struct kunit_suite suite##_suite = {                          \
		.name = "keymix_" #suite, .test_cases = suite##_cases        \
	};                                                                   \
	kunit_test_suite(suite##_suite)
/* clang-format on */

/* Fewer rounds of a property test where the emulated core is slow. */
#define ROUNDS(n) (sizeof(int) < 4 ? ((n) + 19) / 20 : (n))

KEYMIX_INLINE bool same(const void *a, const void *b, uint32_t length)
{
	while (length && ((const uint8_t *)a)[length - 1] == ((const uint8_t *)b)[length - 1])
		length--;
	return !length;
}

/* A seeded number below @limit. */
KEYMIX_INLINE uint32_t random_below(uint64_t *state, uint32_t limit)
{
	return keymix32_reduce((uint32_t)keymix_splitmix(state), limit);
}

#endif
