/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Tools for the preprocessor: tuples, tests and a loop. */
#ifndef KEYMIX_DETAIL_EACH_H
#define KEYMIX_DETAIL_EACH_H

/* Keeps the loop's steps out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* Before a tuple, this removes its parentheses. */
#define KEYMIX_EXPAND(...) __VA_ARGS__
#define KEYMIX_DROP(...)
#define KEYMIX_FIRST_OF_(first, ...) first
#define KEYMIX_FIRST_OF(...) KEYMIX_FIRST_OF_(__VA_ARGS__, ~)
#define KEYMIX_REST_OF_(first, ...) __VA_ARGS__
#define KEYMIX_REST_OF(...) KEYMIX_REST_OF_(__VA_ARGS__)

/*
 * A ~ is a dummy. KEYMIX_SECOND_OF(PROBE, fallback) is a test: it gives x if PROBE is a
 * macro that expands to "~, x", and otherwise the fallback.
 */
#define KEYMIX_SECOND_OF_(first, second, ...) second
#define KEYMIX_SECOND_OF(...) KEYMIX_SECOND_OF_(__VA_ARGS__, ~)

/*
 * KEYMIX_EACH(m, x, items...) calls m(x, id, item, before) for each of 1 to 513 items. The
 * @id is a number that rises along the list, and is the same in any list of that length. @before
 * is the id of the item before, and 016 for the first.
 * A longer list ends with a tuple that says so.
 *
 * The compiler keeps a copy of each token for each macro that it passes through. So a step
 * takes 16 items at once, and the marks after the list tell it when fewer are left.
 */
#define KEYMIX_EACH(m, x, ...)                                                                \
	KEYMIX_STEP_1(m, x, __VA_ARGS__, KEYMIX_16, KEYMIX_15, KEYMIX_14, KEYMIX_13, KEYMIX_12, \
		      KEYMIX_11, KEYMIX_10, KEYMIX_9, KEYMIX_8, KEYMIX_7, KEYMIX_6, KEYMIX_5, \
		      KEYMIX_4, KEYMIX_3, KEYMIX_2, KEYMIX_1, ~)
#define KEYMIX_STEP(m, x, done, step, next, a, b, c, d, e, f, g, h, i, j, k, l, n, o, p, q,   \
		    mark, ...)                                                                \
	KEYMIX_SECOND_OF(mark(), KEYMIX_DO_16)(m, x, step, done##16, a, b, c, d, e, f, g, h,  \
					       i, j, k, l, n, o, p, q, ~)                     \
	KEYMIX_THIRD_OF(mark(), KEYMIX_DROP, KEYMIX_STEP_##next)
#define KEYMIX_AFTER_16(a, b, c, d, e, f, g, h, i, j, k, l, n, o, p, q, ...) __VA_ARGS__
#define KEYMIX_THIRD_OF_(first, second, third, ...) third
#define KEYMIX_THIRD_OF(...) KEYMIX_THIRD_OF_(__VA_ARGS__, ~)

#define KEYMIX_1() ~, KEYMIX_DO_1
#define KEYMIX_2() ~, KEYMIX_DO_2
#define KEYMIX_3() ~, KEYMIX_DO_3
#define KEYMIX_4() ~, KEYMIX_DO_4
#define KEYMIX_5() ~, KEYMIX_DO_5
#define KEYMIX_6() ~, KEYMIX_DO_6
#define KEYMIX_7() ~, KEYMIX_DO_7
#define KEYMIX_8() ~, KEYMIX_DO_8
#define KEYMIX_9() ~, KEYMIX_DO_9
#define KEYMIX_10() ~, KEYMIX_DO_10
#define KEYMIX_11() ~, KEYMIX_DO_11
#define KEYMIX_12() ~, KEYMIX_DO_12
#define KEYMIX_13() ~, KEYMIX_DO_13
#define KEYMIX_14() ~, KEYMIX_DO_14
#define KEYMIX_15() ~, KEYMIX_DO_15
#define KEYMIX_16() ~, KEYMIX_DO_16

#define KEYMIX_DO_1(m, x, s, p, a, ...) m(x, s##16, a, p)
#define KEYMIX_DO_2(m, x, s, p, a, b, ...) m(x, s##15, a, p) m(x, s##16, b, s##15)
#define KEYMIX_DO_3(m, x, s, p, a, b, c, ...) m(x, s##14, a, p) m(x, s##15, b, s##14) \
	m(x, s##16, c, s##15)
#define KEYMIX_DO_4(m, x, s, p, a, b, c, d, ...) m(x, s##13, a, p) m(x, s##14, b, s##13) \
	m(x, s##15, c, s##14) m(x, s##16, d, s##15)
#define KEYMIX_DO_5(m, x, s, p, a, ...) m(x, s##12, a, p) \
	KEYMIX_DO_4(m, x, s, s##12, __VA_ARGS__)
#define KEYMIX_DO_6(m, x, s, p, a, b, ...) m(x, s##11, a, p) m(x, s##12, b, s##11) \
	KEYMIX_DO_4(m, x, s, s##12, __VA_ARGS__)
#define KEYMIX_DO_7(m, x, s, p, a, b, c, ...) m(x, s##10, a, p) m(x, s##11, b, s##10) \
	m(x, s##12, c, s##11) KEYMIX_DO_4(m, x, s, s##12, __VA_ARGS__)
#define KEYMIX_DO_8(m, x, s, p, a, b, c, d, ...) m(x, s##09, a, p) m(x, s##10, b, s##09) \
	m(x, s##11, c, s##10) m(x, s##12, d, s##11) KEYMIX_DO_4(m, x, s, s##12, __VA_ARGS__)
#define KEYMIX_DO_9(m, x, s, p, a, ...) m(x, s##08, a, p) \
	KEYMIX_DO_8(m, x, s, s##08, __VA_ARGS__)
#define KEYMIX_DO_10(m, x, s, p, a, b, ...) m(x, s##07, a, p) m(x, s##08, b, s##07) \
	KEYMIX_DO_8(m, x, s, s##08, __VA_ARGS__)
#define KEYMIX_DO_11(m, x, s, p, a, b, c, ...) m(x, s##06, a, p) m(x, s##07, b, s##06) \
	m(x, s##08, c, s##07) KEYMIX_DO_8(m, x, s, s##08, __VA_ARGS__)
#define KEYMIX_DO_12(m, x, s, p, a, b, c, d, ...) m(x, s##05, a, p) m(x, s##06, b, s##05) \
	m(x, s##07, c, s##06) m(x, s##08, d, s##07) KEYMIX_DO_8(m, x, s, s##08, __VA_ARGS__)
#define KEYMIX_DO_13(m, x, s, p, a, ...) m(x, s##04, a, p) \
	KEYMIX_DO_12(m, x, s, s##04, __VA_ARGS__)
#define KEYMIX_DO_14(m, x, s, p, a, b, ...) m(x, s##03, a, p) m(x, s##04, b, s##03) \
	KEYMIX_DO_12(m, x, s, s##04, __VA_ARGS__)
#define KEYMIX_DO_15(m, x, s, p, a, b, c, ...) m(x, s##02, a, p) m(x, s##03, b, s##02) \
	m(x, s##04, c, s##03) KEYMIX_DO_12(m, x, s, s##04, __VA_ARGS__)
#define KEYMIX_DO_16(m, x, s, p, a, b, c, d, ...) m(x, s##01, a, p) m(x, s##02, b, s##01) \
	m(x, s##03, c, s##02) m(x, s##04, d, s##03) KEYMIX_DO_12(m, x, s, s##04, __VA_ARGS__)

/* A macro cannot call itself, so each step is a macro of its own. */
#define KEYMIX_STEP_1(m, x, ...) \
	KEYMIX_STEP(m, x, 0, 1, 2, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_2(m, x, ...) \
	KEYMIX_STEP(m, x, 1, 2, 3, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_3(m, x, ...) \
	KEYMIX_STEP(m, x, 2, 3, 4, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_4(m, x, ...) \
	KEYMIX_STEP(m, x, 3, 4, 5, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_5(m, x, ...) \
	KEYMIX_STEP(m, x, 4, 5, 6, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_6(m, x, ...) \
	KEYMIX_STEP(m, x, 5, 6, 7, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_7(m, x, ...) \
	KEYMIX_STEP(m, x, 6, 7, 8, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_8(m, x, ...) \
	KEYMIX_STEP(m, x, 7, 8, 9, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_9(m, x, ...) \
	KEYMIX_STEP(m, x, 8, 9, 10, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_10(m, x, ...) \
	KEYMIX_STEP(m, x, 9, 10, 11, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_11(m, x, ...) \
	KEYMIX_STEP(m, x, 10, 11, 12, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_12(m, x, ...) \
	KEYMIX_STEP(m, x, 11, 12, 13, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_13(m, x, ...) \
	KEYMIX_STEP(m, x, 12, 13, 14, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_14(m, x, ...) \
	KEYMIX_STEP(m, x, 13, 14, 15, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_15(m, x, ...) \
	KEYMIX_STEP(m, x, 14, 15, 16, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_16(m, x, ...) \
	KEYMIX_STEP(m, x, 15, 16, 17, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_17(m, x, ...) \
	KEYMIX_STEP(m, x, 16, 17, 18, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_18(m, x, ...) \
	KEYMIX_STEP(m, x, 17, 18, 19, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_19(m, x, ...) \
	KEYMIX_STEP(m, x, 18, 19, 20, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_20(m, x, ...) \
	KEYMIX_STEP(m, x, 19, 20, 21, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_21(m, x, ...) \
	KEYMIX_STEP(m, x, 20, 21, 22, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_22(m, x, ...) \
	KEYMIX_STEP(m, x, 21, 22, 23, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_23(m, x, ...) \
	KEYMIX_STEP(m, x, 22, 23, 24, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_24(m, x, ...) \
	KEYMIX_STEP(m, x, 23, 24, 25, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_25(m, x, ...) \
	KEYMIX_STEP(m, x, 24, 25, 26, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_26(m, x, ...) \
	KEYMIX_STEP(m, x, 25, 26, 27, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_27(m, x, ...) \
	KEYMIX_STEP(m, x, 26, 27, 28, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_28(m, x, ...) \
	KEYMIX_STEP(m, x, 27, 28, 29, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_29(m, x, ...) \
	KEYMIX_STEP(m, x, 28, 29, 30, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_30(m, x, ...) \
	KEYMIX_STEP(m, x, 29, 30, 31, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_31(m, x, ...) \
	KEYMIX_STEP(m, x, 30, 31, 32, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_32(m, x, ...) \
	KEYMIX_STEP(m, x, 31, 32, 33, __VA_ARGS__)(m, x, KEYMIX_AFTER_16(__VA_ARGS__))
#define KEYMIX_STEP_33(m, x, ...) KEYMIX_LAST_STEP(m, x, __VA_ARGS__)
#define KEYMIX_LAST_STEP(m, x, last, mark, ...) \
	m(x, 3301, KEYMIX_THIRD_OF(mark(), last, (~, ~, ~, ~, keymix_too_many)), 3216)

/* clang-format on */

#endif
