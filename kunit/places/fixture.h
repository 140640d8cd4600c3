/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Each test of the registry starts with only cpu:0 and node:0. It fails unless
 * every fake device is released by its end.
 */
#ifndef KEYMIX_FIXTURE_H
#define KEYMIX_FIXTURE_H

#include "../../kmod/places/internal.h"

#include <kunit/test.h>

#define FIRST_PLACES 2U
#define PLACE(kind, index) (&(struct keymix_place){ kind, index })

int fixture_init(struct kunit *test);
void fixture_exit(struct kunit *test);

/* clang-format off */
#define REGISTRY_SUITE(suite, ...)                                           \
	static struct kunit_case suite##_cases[] = { __VA_ARGS__, {} };      \
	static struct kunit_suite suite##_suite = {                          \
		.name = "keymix_registry_" #suite,                           \
		.init = fixture_init, .exit = fixture_exit,                  \
		.test_cases = suite##_cases                                  \
	};                                                                   \
	kunit_test_suite(suite##_suite)
/* clang-format on */

/* It is not added to the system, and the fixture drops the first reference. */
__printf(2, 3) struct device *fake_device(struct kunit *test, const char *format, ...);

static inline u32 references(const struct device *dev)
{
	return kref_read(&dev->kobj.kref);
}

/* keymix_registry_add() that must succeed. */
struct keymix_entry *add(struct kunit *test, u32 kind, s64 index, struct device *dev);

/* Add a place as a built-in watcher does. The fixture removes it. */
void watch(u32 kind, s64 index, struct device *dev, enum keymix_priority priority);
void unwatch(struct device *dev);

/* These return an entry with no RCU and no hold, so the test itself must keep it in place. */
const struct keymix_entry *borrowed(u32 kind, u32 index);
const struct keymix_entry *unheld(const struct keymix_entry *held);
u32 count_places(u32 kind);

#define EXPECT_ENTRY(test, found, wanted) \
	KUNIT_EXPECT_PTR_EQ(test, (const void *)(found), (const void *)(wanted))
#define EXPECT_ERROR(test, entry, error) KUNIT_EXPECT_EQ(test, PTR_ERR(entry), (long)(error))

#endif
