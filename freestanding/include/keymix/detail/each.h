/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_EACH(m, x, a, b) is m(x, 2, a) m(x, 1, b), for 1 to 32 items. */
#ifndef KEYMIX_DETAIL_EACH_H
#define KEYMIX_DETAIL_EACH_H

#include <keymix/types.h>

/* clang-format off */
#define KEYMIX_EACH(m, x, ...) \
	KEYMIX_PASTE(KEYMIX_EACH, _, KEYMIX_COUNT(__VA_ARGS__))(m, x, __VA_ARGS__)

#define KEYMIX_COUNT(...) \
	KEYMIX_COUNT_(__VA_ARGS__, MORE_THAN_32_FIELDS, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, \
		      22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define KEYMIX_COUNT_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, \
		      z, A, B, C, D, E, F, G, count, ...) count

#define KEYMIX_EACH_1(m, x, item) m(x, 1, item)
#define KEYMIX_EACH_2(m, x, item, ...) m(x, 2, item) KEYMIX_EACH_1(m, x, __VA_ARGS__)
#define KEYMIX_EACH_3(m, x, item, ...) m(x, 3, item) KEYMIX_EACH_2(m, x, __VA_ARGS__)
#define KEYMIX_EACH_4(m, x, item, ...) m(x, 4, item) KEYMIX_EACH_3(m, x, __VA_ARGS__)
#define KEYMIX_EACH_5(m, x, item, ...) m(x, 5, item) KEYMIX_EACH_4(m, x, __VA_ARGS__)
#define KEYMIX_EACH_6(m, x, item, ...) m(x, 6, item) KEYMIX_EACH_5(m, x, __VA_ARGS__)
#define KEYMIX_EACH_7(m, x, item, ...) m(x, 7, item) KEYMIX_EACH_6(m, x, __VA_ARGS__)
#define KEYMIX_EACH_8(m, x, item, ...) m(x, 8, item) KEYMIX_EACH_7(m, x, __VA_ARGS__)
#define KEYMIX_EACH_9(m, x, item, ...) m(x, 9, item) KEYMIX_EACH_8(m, x, __VA_ARGS__)
#define KEYMIX_EACH_10(m, x, item, ...) m(x, 10, item) KEYMIX_EACH_9(m, x, __VA_ARGS__)
#define KEYMIX_EACH_11(m, x, item, ...) m(x, 11, item) KEYMIX_EACH_10(m, x, __VA_ARGS__)
#define KEYMIX_EACH_12(m, x, item, ...) m(x, 12, item) KEYMIX_EACH_11(m, x, __VA_ARGS__)
#define KEYMIX_EACH_13(m, x, item, ...) m(x, 13, item) KEYMIX_EACH_12(m, x, __VA_ARGS__)
#define KEYMIX_EACH_14(m, x, item, ...) m(x, 14, item) KEYMIX_EACH_13(m, x, __VA_ARGS__)
#define KEYMIX_EACH_15(m, x, item, ...) m(x, 15, item) KEYMIX_EACH_14(m, x, __VA_ARGS__)
#define KEYMIX_EACH_16(m, x, item, ...) m(x, 16, item) KEYMIX_EACH_15(m, x, __VA_ARGS__)
#define KEYMIX_EACH_17(m, x, item, ...) m(x, 17, item) KEYMIX_EACH_16(m, x, __VA_ARGS__)
#define KEYMIX_EACH_18(m, x, item, ...) m(x, 18, item) KEYMIX_EACH_17(m, x, __VA_ARGS__)
#define KEYMIX_EACH_19(m, x, item, ...) m(x, 19, item) KEYMIX_EACH_18(m, x, __VA_ARGS__)
#define KEYMIX_EACH_20(m, x, item, ...) m(x, 20, item) KEYMIX_EACH_19(m, x, __VA_ARGS__)
#define KEYMIX_EACH_21(m, x, item, ...) m(x, 21, item) KEYMIX_EACH_20(m, x, __VA_ARGS__)
#define KEYMIX_EACH_22(m, x, item, ...) m(x, 22, item) KEYMIX_EACH_21(m, x, __VA_ARGS__)
#define KEYMIX_EACH_23(m, x, item, ...) m(x, 23, item) KEYMIX_EACH_22(m, x, __VA_ARGS__)
#define KEYMIX_EACH_24(m, x, item, ...) m(x, 24, item) KEYMIX_EACH_23(m, x, __VA_ARGS__)
#define KEYMIX_EACH_25(m, x, item, ...) m(x, 25, item) KEYMIX_EACH_24(m, x, __VA_ARGS__)
#define KEYMIX_EACH_26(m, x, item, ...) m(x, 26, item) KEYMIX_EACH_25(m, x, __VA_ARGS__)
#define KEYMIX_EACH_27(m, x, item, ...) m(x, 27, item) KEYMIX_EACH_26(m, x, __VA_ARGS__)
#define KEYMIX_EACH_28(m, x, item, ...) m(x, 28, item) KEYMIX_EACH_27(m, x, __VA_ARGS__)
#define KEYMIX_EACH_29(m, x, item, ...) m(x, 29, item) KEYMIX_EACH_28(m, x, __VA_ARGS__)
#define KEYMIX_EACH_30(m, x, item, ...) m(x, 30, item) KEYMIX_EACH_29(m, x, __VA_ARGS__)
#define KEYMIX_EACH_31(m, x, item, ...) m(x, 31, item) KEYMIX_EACH_30(m, x, __VA_ARGS__)
#define KEYMIX_EACH_32(m, x, item, ...) m(x, 32, item) KEYMIX_EACH_31(m, x, __VA_ARGS__)
/* clang-format on */

#endif
