/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The part of KUnit that the portable suites use, for hosts and microcontrollers. */
#ifndef KEYMIX_STANDIN_TEST_H
#define KEYMIX_STANDIN_TEST_H

#include <keymix/types.h>

struct kunit {
	uint32_t failures;
};

struct kunit_case {
	void (*run_case)(struct kunit *test);
	char name[64]; /* inline, so that AVR keeps it in flash with the rest */
};

struct kunit_suite {
	const char *name;
	const struct kunit_case *test_cases;
};

/* A program holds one suite. */
extern const struct kunit_suite *const kunit_only_suite;
#define kunit_test_suite(suite) const struct kunit_suite *const kunit_only_suite = &(suite)

#define KUNIT_CASE(function) { function, #function }

bool kunit_check(struct kunit *test, bool holds, uint16_t line);
bool kunit_same_text(const char *a, const char *b);

#define KUNIT_EXPECT_TRUE(test, condition) kunit_check(test, condition, __LINE__)
#define KUNIT_EXPECT_FALSE(test, condition) KUNIT_EXPECT_TRUE(test, !(condition))
#define KUNIT_EXPECT_EQ(test, a, b) KUNIT_EXPECT_TRUE(test, (a) == (b))
#define KUNIT_EXPECT_NE(test, a, b) KUNIT_EXPECT_TRUE(test, (a) != (b))
#define KUNIT_EXPECT_LE(test, a, b) KUNIT_EXPECT_TRUE(test, (a) <= (b))
#define KUNIT_EXPECT_STREQ(test, a, b) KUNIT_EXPECT_TRUE(test, kunit_same_text(a, b))

/* A failed assertion ends the program, and the runner misses the planned count. */
_Noreturn void kunit_abort(void);
#define KUNIT_ASSERT_TRUE(test, condition)                       \
	((condition) ? (void)kunit_check(test, true, __LINE__) : \
		       (kunit_check(test, false, __LINE__), kunit_abort()))
#define KUNIT_ASSERT_EQ(test, a, b) KUNIT_ASSERT_TRUE(test, (a) == (b))

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

#endif
