/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Tools for the preprocessor: tuples, tests and a loop. */
#ifndef KEYMIX_DETAIL_EACH_H
#define KEYMIX_DETAIL_EACH_H

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_EXPAND(...) __VA_ARGS__ /* before a tuple, this removes its parentheses */
#define KEYMIX_DROP(...)
#define KEYMIX_DROP_NEXT(...) KEYMIX_DROP
#define KEYMIX_CALL(m, ...) m(__VA_ARGS__) /* with arguments that have been expanded */

/*
 * A ~ is a dummy. KEYMIX_SECOND_OF(PROBE, fallback) is a test: it gives x if PROBE is a
 * macro that expands to "~, x", and otherwise the fallback.
 */
#define KEYMIX_FIRST_OF_(first, ...) first
#define KEYMIX_FIRST_OF(...) KEYMIX_FIRST_OF_(__VA_ARGS__, ~)
#define KEYMIX_SECOND_OF_(first, second, ...) second
#define KEYMIX_SECOND_OF(...) KEYMIX_SECOND_OF_(__VA_ARGS__, ~)
#define KEYMIX_THIRD_OF_(first, second, third, ...) third
#define KEYMIX_THIRD_OF(...) KEYMIX_THIRD_OF_(__VA_ARGS__, ~)
#define KEYMIX_FIFTH_OF(a, b, c, d, fifth, ...) fifth
#define KEYMIX_REST_OF_(first, ...) __VA_ARGS__
#define KEYMIX_REST_OF(...) KEYMIX_REST_OF_(__VA_ARGS__)

/*
 * KEYMIX_EACH(m, x, items...) calls m(x, id, item, before) for each of up to 528 items. The ids run
 * from 101 to 116, then from 201, and so on. @before is the id before, and 016 for the first.
 *
 * A step takes 16 items, and gives its results to @group. Pads fill the last step. No ()
 * may follow an item itself, which can end in the name of a macro, as range->min does.
 */
#define KEYMIX_EACH(...) KEYMIX_STEP_1(KEYMIX_EXPAND, __VA_ARGS__, KEYMIX_16_OF(KEYMIX_PAD) ~)
#define KEYMIX_INDEX_OF(id) (id / 100 * 16 + id % 100 - 17)
#define KEYMIX_PAD (,,,, KEYMIX_PAD_MARK)
#define KEYMIX_PAD_MARK() ~, KEYMIX_DROP,
#define KEYMIX_IS_PAD(...) KEYMIX_FIFTH_OF(__VA_ARGS__, ~, ~, ~, ~, ~)()
#define KEYMIX_16_OF(a) a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a,
#define KEYMIX_STEP(done, s, next, group, m, x, a, b, c, d, e, f, g, h, i, j, k, l, n, o, p, q, \
		    after, ...)                                                               \
	group(KEYMIX_ITEM(m, x, s##01, a, done##16) KEYMIX_ITEM(m, x, s##02, b, s##01)        \
	      KEYMIX_ITEM(m, x, s##03, c, s##02) KEYMIX_ITEM(m, x, s##04, d, s##03)           \
	      KEYMIX_ITEM(m, x, s##05, e, s##04) KEYMIX_ITEM(m, x, s##06, f, s##05)           \
	      KEYMIX_ITEM(m, x, s##07, g, s##06) KEYMIX_ITEM(m, x, s##08, h, s##07)           \
	      KEYMIX_ITEM(m, x, s##09, i, s##08) KEYMIX_ITEM(m, x, s##10, j, s##09)           \
	      KEYMIX_ITEM(m, x, s##11, k, s##10) KEYMIX_ITEM(m, x, s##12, l, s##11)           \
	      KEYMIX_ITEM(m, x, s##13, n, s##12) KEYMIX_ITEM(m, x, s##14, o, s##13)           \
	      KEYMIX_ITEM(m, x, s##15, p, s##14) KEYMIX_ITEM(m, x, s##16, q, s##15))          \
	KEYMIX_SECOND_OF(KEYMIX_IS_PAD after, KEYMIX_STEP_##next)
#define KEYMIX_ITEM(m, x, id, item, before) \
	KEYMIX_SECOND_OF(KEYMIX_IS_PAD item, m)(x, id, item, before)
#define KEYMIX_SKIP(group, m, x, a, b, c, d, e, f, g, h, i, j, k, l, n, o, p, q, ...) \
	group, m, x, __VA_ARGS__

/* A macro cannot call itself, so each step is a macro of its own. The 34th ends any list. */
#define KEYMIX_STEP_1(...) KEYMIX_STEP(0, 1, 2, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_2(...) KEYMIX_STEP(1, 2, 3, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_3(...) KEYMIX_STEP(2, 3, 4, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_4(...) KEYMIX_STEP(3, 4, 5, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_5(...) KEYMIX_STEP(4, 5, 6, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_6(...) KEYMIX_STEP(5, 6, 7, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_7(...) KEYMIX_STEP(6, 7, 8, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_8(...) KEYMIX_STEP(7, 8, 9, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_9(...) KEYMIX_STEP(8, 9, 10, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_10(...) KEYMIX_STEP(9, 10, 11, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_11(...) KEYMIX_STEP(10, 11, 12, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_12(...) KEYMIX_STEP(11, 12, 13, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_13(...) KEYMIX_STEP(12, 13, 14, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_14(...) KEYMIX_STEP(13, 14, 15, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_15(...) KEYMIX_STEP(14, 15, 16, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_16(...) KEYMIX_STEP(15, 16, 17, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_17(...) KEYMIX_STEP(16, 17, 18, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_18(...) KEYMIX_STEP(17, 18, 19, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_19(...) KEYMIX_STEP(18, 19, 20, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_20(...) KEYMIX_STEP(19, 20, 21, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_21(...) KEYMIX_STEP(20, 21, 22, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_22(...) KEYMIX_STEP(21, 22, 23, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_23(...) KEYMIX_STEP(22, 23, 24, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_24(...) KEYMIX_STEP(23, 24, 25, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_25(...) KEYMIX_STEP(24, 25, 26, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_26(...) KEYMIX_STEP(25, 26, 27, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_27(...) KEYMIX_STEP(26, 27, 28, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_28(...) KEYMIX_STEP(27, 28, 29, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_29(...) KEYMIX_STEP(28, 29, 30, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_30(...) KEYMIX_STEP(29, 30, 31, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_31(...) KEYMIX_STEP(30, 31, 32, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_32(...) KEYMIX_STEP(31, 32, 33, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_33(...) KEYMIX_STEP(32, 33, 34, __VA_ARGS__)(KEYMIX_SKIP(__VA_ARGS__))
#define KEYMIX_STEP_34(...) KEYMIX_CUT_OFF(__VA_ARGS__)
#define KEYMIX_CUT_OFF(group, m, x, ...) group(m(x, 3401, KEYMIX_THE_END, 3316))

/*
 * KEYMIX_ROW(m, x, items...) is for many passes over one list. m makes "(KEYMIX_EXPAND)(tuple)," of
 * each item, and then of KEYMIX_THE_END. A pass is a macro before the row of those, which
 * (KEYMIX_DROP) ends. A macro cannot call itself, so a pass gives each tuple to a second macro,
 * which ends with the pass's name.
 *
 * The compiler's time for that grows with the square of the tuples. So the result is "each, row,
 * parts...", for "each(pass, parts) row". With over 64 tuples the row is empty, and the pass starts
 * again for each 32 of the parts.
 */
#define KEYMIX_ROW(...) KEYMIX_ROW_OF(KEYMIX_STEP_1(KEYMIX_GROUP, __VA_ARGS__, KEYMIX_THE_END, \
						    KEYMIX_16_OF(KEYMIX_PAD) ~),,,,)
#define KEYMIX_GROUP(...) KEYMIX_JOIN_16(__VA_ARGS__,,,,,,,,,,,,,,,,)
#define KEYMIX_JOIN_16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
	a b c d e f g h i j k l m n o p,
#define KEYMIX_ROW_OF(...) KEYMIX_ROW_OF_(__VA_ARGS__)
#define KEYMIX_ROW_OF_(a, b, c, d, e, ...) \
	KEYMIX_SECOND_OF(KEYMIX_HAS_TUPLE e, KEYMIX_SHORT_ROW)(a b c d, e, __VA_ARGS__)
#define KEYMIX_HAS_TUPLE(...) ~, KEYMIX_LONG_ROW,
#define KEYMIX_SHORT_ROW(tuples, ...) KEYMIX_FEW, tuples(KEYMIX_DROP), ~
#define KEYMIX_FEW(pass, parts) pass
#define KEYMIX_LONG_ROW(...) KEYMIX_MANY,, (KEYMIX_DROP), __VA_ARGS__,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
#define KEYMIX_MANY(P, L, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, \
		     y, z, A, B, C, D, E, ...)                                                \
	P a L P b c L P d e L P f g L P h i L P j k L P l m L P n o L P p q L P r s L P t u L \
	P v w L P x y L P z A L P B C L P D E L

#endif
