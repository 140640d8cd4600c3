/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A loop for the preprocessor, over 1 to 128 items. Each call of @m gets @x, the number
 * of items that are left, and those items. The ~ is a dummy that ends the list:
 *
 *	KEYMIX_EACH(m, x, a, b)   is   m(x, 2, a, b, ~) m(x, 1, b, ~)
 */
#ifndef KEYMIX_DETAIL_EACH_H
#define KEYMIX_DETAIL_EACH_H

/* Keeps the loop's steps out of an error message. */
#pragma GCC system_header

/* clang-format off */
#define KEYMIX_EACH(m, x, ...) \
	KEYMIX_PASTE(KEYMIX_EACH, _, KEYMIX_COUNT(__VA_ARGS__))(m, x, __VA_ARGS__, ~)

/* With over 128 items, this gives the 129th. */
#define KEYMIX_COUNT(...) KEYMIX_COUNT_(__VA_ARGS__, \
	128, 127, 126, 125, 124, 123, 122, 121, 120, 119, 118, 117, 116, 115, 114, 113, 112, \
	111, 110, 109, 108, 107, 106, 105, 104, 103, 102, 101, 100, 99, 98, 97, 96, 95, 94, \
	93, 92, 91, 90, 89, 88, 87, 86, 85, 84, 83, 82, 81, 80, 79, 78, 77, 76, 75, 74, 73, \
	72, 71, 70, 69, 68, 67, 66, 65, 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, \
	51, 50, 49, 48, 47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, \
	30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, \
	9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define KEYMIX_COUNT_( \
	_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, \
	_19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, _34, _35, \
	_36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47, _48, _49, _50, _51, _52, \
	_53, _54, _55, _56, _57, _58, _59, _60, _61, _62, _63, _64, _65, _66, _67, _68, _69, \
	_70, _71, _72, _73, _74, _75, _76, _77, _78, _79, _80, _81, _82, _83, _84, _85, _86, \
	_87, _88, _89, _90, _91, _92, _93, _94, _95, _96, _97, _98, _99, _100, _101, _102, \
	_103, _104, _105, _106, _107, _108, _109, _110, _111, _112, _113, _114, _115, _116, \
	_117, _118, _119, _120, _121, _122, _123, _124, _125, _126, _127, _128, count, ...) \
	count

#define KEYMIX_EACH_1(m, x, a, ...) m(x, 1, a, __VA_ARGS__)
#define KEYMIX_EACH_2(m, x, a, ...) m(x, 2, a, __VA_ARGS__) KEYMIX_EACH_1(m, x, __VA_ARGS__)
#define KEYMIX_EACH_3(m, x, a, ...) m(x, 3, a, __VA_ARGS__) KEYMIX_EACH_2(m, x, __VA_ARGS__)
#define KEYMIX_EACH_4(m, x, a, ...) m(x, 4, a, __VA_ARGS__) KEYMIX_EACH_3(m, x, __VA_ARGS__)
#define KEYMIX_EACH_5(m, x, a, ...) m(x, 5, a, __VA_ARGS__) KEYMIX_EACH_4(m, x, __VA_ARGS__)
#define KEYMIX_EACH_6(m, x, a, ...) m(x, 6, a, __VA_ARGS__) KEYMIX_EACH_5(m, x, __VA_ARGS__)
#define KEYMIX_EACH_7(m, x, a, ...) m(x, 7, a, __VA_ARGS__) KEYMIX_EACH_6(m, x, __VA_ARGS__)
#define KEYMIX_EACH_8(m, x, a, ...) m(x, 8, a, __VA_ARGS__) KEYMIX_EACH_7(m, x, __VA_ARGS__)
#define KEYMIX_EACH_9(m, x, a, ...) m(x, 9, a, __VA_ARGS__) KEYMIX_EACH_8(m, x, __VA_ARGS__)
#define KEYMIX_EACH_10(m, x, a, ...) m(x, 10, a, __VA_ARGS__) KEYMIX_EACH_9(m, x, __VA_ARGS__)
#define KEYMIX_EACH_11(m, x, a, ...) m(x, 11, a, __VA_ARGS__) KEYMIX_EACH_10(m, x, __VA_ARGS__)
#define KEYMIX_EACH_12(m, x, a, ...) m(x, 12, a, __VA_ARGS__) KEYMIX_EACH_11(m, x, __VA_ARGS__)
#define KEYMIX_EACH_13(m, x, a, ...) m(x, 13, a, __VA_ARGS__) KEYMIX_EACH_12(m, x, __VA_ARGS__)
#define KEYMIX_EACH_14(m, x, a, ...) m(x, 14, a, __VA_ARGS__) KEYMIX_EACH_13(m, x, __VA_ARGS__)
#define KEYMIX_EACH_15(m, x, a, ...) m(x, 15, a, __VA_ARGS__) KEYMIX_EACH_14(m, x, __VA_ARGS__)
#define KEYMIX_EACH_16(m, x, a, ...) m(x, 16, a, __VA_ARGS__) KEYMIX_EACH_15(m, x, __VA_ARGS__)
#define KEYMIX_EACH_17(m, x, a, ...) m(x, 17, a, __VA_ARGS__) KEYMIX_EACH_16(m, x, __VA_ARGS__)
#define KEYMIX_EACH_18(m, x, a, ...) m(x, 18, a, __VA_ARGS__) KEYMIX_EACH_17(m, x, __VA_ARGS__)
#define KEYMIX_EACH_19(m, x, a, ...) m(x, 19, a, __VA_ARGS__) KEYMIX_EACH_18(m, x, __VA_ARGS__)
#define KEYMIX_EACH_20(m, x, a, ...) m(x, 20, a, __VA_ARGS__) KEYMIX_EACH_19(m, x, __VA_ARGS__)
#define KEYMIX_EACH_21(m, x, a, ...) m(x, 21, a, __VA_ARGS__) KEYMIX_EACH_20(m, x, __VA_ARGS__)
#define KEYMIX_EACH_22(m, x, a, ...) m(x, 22, a, __VA_ARGS__) KEYMIX_EACH_21(m, x, __VA_ARGS__)
#define KEYMIX_EACH_23(m, x, a, ...) m(x, 23, a, __VA_ARGS__) KEYMIX_EACH_22(m, x, __VA_ARGS__)
#define KEYMIX_EACH_24(m, x, a, ...) m(x, 24, a, __VA_ARGS__) KEYMIX_EACH_23(m, x, __VA_ARGS__)
#define KEYMIX_EACH_25(m, x, a, ...) m(x, 25, a, __VA_ARGS__) KEYMIX_EACH_24(m, x, __VA_ARGS__)
#define KEYMIX_EACH_26(m, x, a, ...) m(x, 26, a, __VA_ARGS__) KEYMIX_EACH_25(m, x, __VA_ARGS__)
#define KEYMIX_EACH_27(m, x, a, ...) m(x, 27, a, __VA_ARGS__) KEYMIX_EACH_26(m, x, __VA_ARGS__)
#define KEYMIX_EACH_28(m, x, a, ...) m(x, 28, a, __VA_ARGS__) KEYMIX_EACH_27(m, x, __VA_ARGS__)
#define KEYMIX_EACH_29(m, x, a, ...) m(x, 29, a, __VA_ARGS__) KEYMIX_EACH_28(m, x, __VA_ARGS__)
#define KEYMIX_EACH_30(m, x, a, ...) m(x, 30, a, __VA_ARGS__) KEYMIX_EACH_29(m, x, __VA_ARGS__)
#define KEYMIX_EACH_31(m, x, a, ...) m(x, 31, a, __VA_ARGS__) KEYMIX_EACH_30(m, x, __VA_ARGS__)
#define KEYMIX_EACH_32(m, x, a, ...) m(x, 32, a, __VA_ARGS__) KEYMIX_EACH_31(m, x, __VA_ARGS__)
#define KEYMIX_EACH_33(m, x, a, ...) m(x, 33, a, __VA_ARGS__) KEYMIX_EACH_32(m, x, __VA_ARGS__)
#define KEYMIX_EACH_34(m, x, a, ...) m(x, 34, a, __VA_ARGS__) KEYMIX_EACH_33(m, x, __VA_ARGS__)
#define KEYMIX_EACH_35(m, x, a, ...) m(x, 35, a, __VA_ARGS__) KEYMIX_EACH_34(m, x, __VA_ARGS__)
#define KEYMIX_EACH_36(m, x, a, ...) m(x, 36, a, __VA_ARGS__) KEYMIX_EACH_35(m, x, __VA_ARGS__)
#define KEYMIX_EACH_37(m, x, a, ...) m(x, 37, a, __VA_ARGS__) KEYMIX_EACH_36(m, x, __VA_ARGS__)
#define KEYMIX_EACH_38(m, x, a, ...) m(x, 38, a, __VA_ARGS__) KEYMIX_EACH_37(m, x, __VA_ARGS__)
#define KEYMIX_EACH_39(m, x, a, ...) m(x, 39, a, __VA_ARGS__) KEYMIX_EACH_38(m, x, __VA_ARGS__)
#define KEYMIX_EACH_40(m, x, a, ...) m(x, 40, a, __VA_ARGS__) KEYMIX_EACH_39(m, x, __VA_ARGS__)
#define KEYMIX_EACH_41(m, x, a, ...) m(x, 41, a, __VA_ARGS__) KEYMIX_EACH_40(m, x, __VA_ARGS__)
#define KEYMIX_EACH_42(m, x, a, ...) m(x, 42, a, __VA_ARGS__) KEYMIX_EACH_41(m, x, __VA_ARGS__)
#define KEYMIX_EACH_43(m, x, a, ...) m(x, 43, a, __VA_ARGS__) KEYMIX_EACH_42(m, x, __VA_ARGS__)
#define KEYMIX_EACH_44(m, x, a, ...) m(x, 44, a, __VA_ARGS__) KEYMIX_EACH_43(m, x, __VA_ARGS__)
#define KEYMIX_EACH_45(m, x, a, ...) m(x, 45, a, __VA_ARGS__) KEYMIX_EACH_44(m, x, __VA_ARGS__)
#define KEYMIX_EACH_46(m, x, a, ...) m(x, 46, a, __VA_ARGS__) KEYMIX_EACH_45(m, x, __VA_ARGS__)
#define KEYMIX_EACH_47(m, x, a, ...) m(x, 47, a, __VA_ARGS__) KEYMIX_EACH_46(m, x, __VA_ARGS__)
#define KEYMIX_EACH_48(m, x, a, ...) m(x, 48, a, __VA_ARGS__) KEYMIX_EACH_47(m, x, __VA_ARGS__)
#define KEYMIX_EACH_49(m, x, a, ...) m(x, 49, a, __VA_ARGS__) KEYMIX_EACH_48(m, x, __VA_ARGS__)
#define KEYMIX_EACH_50(m, x, a, ...) m(x, 50, a, __VA_ARGS__) KEYMIX_EACH_49(m, x, __VA_ARGS__)
#define KEYMIX_EACH_51(m, x, a, ...) m(x, 51, a, __VA_ARGS__) KEYMIX_EACH_50(m, x, __VA_ARGS__)
#define KEYMIX_EACH_52(m, x, a, ...) m(x, 52, a, __VA_ARGS__) KEYMIX_EACH_51(m, x, __VA_ARGS__)
#define KEYMIX_EACH_53(m, x, a, ...) m(x, 53, a, __VA_ARGS__) KEYMIX_EACH_52(m, x, __VA_ARGS__)
#define KEYMIX_EACH_54(m, x, a, ...) m(x, 54, a, __VA_ARGS__) KEYMIX_EACH_53(m, x, __VA_ARGS__)
#define KEYMIX_EACH_55(m, x, a, ...) m(x, 55, a, __VA_ARGS__) KEYMIX_EACH_54(m, x, __VA_ARGS__)
#define KEYMIX_EACH_56(m, x, a, ...) m(x, 56, a, __VA_ARGS__) KEYMIX_EACH_55(m, x, __VA_ARGS__)
#define KEYMIX_EACH_57(m, x, a, ...) m(x, 57, a, __VA_ARGS__) KEYMIX_EACH_56(m, x, __VA_ARGS__)
#define KEYMIX_EACH_58(m, x, a, ...) m(x, 58, a, __VA_ARGS__) KEYMIX_EACH_57(m, x, __VA_ARGS__)
#define KEYMIX_EACH_59(m, x, a, ...) m(x, 59, a, __VA_ARGS__) KEYMIX_EACH_58(m, x, __VA_ARGS__)
#define KEYMIX_EACH_60(m, x, a, ...) m(x, 60, a, __VA_ARGS__) KEYMIX_EACH_59(m, x, __VA_ARGS__)
#define KEYMIX_EACH_61(m, x, a, ...) m(x, 61, a, __VA_ARGS__) KEYMIX_EACH_60(m, x, __VA_ARGS__)
#define KEYMIX_EACH_62(m, x, a, ...) m(x, 62, a, __VA_ARGS__) KEYMIX_EACH_61(m, x, __VA_ARGS__)
#define KEYMIX_EACH_63(m, x, a, ...) m(x, 63, a, __VA_ARGS__) KEYMIX_EACH_62(m, x, __VA_ARGS__)
#define KEYMIX_EACH_64(m, x, a, ...) m(x, 64, a, __VA_ARGS__) KEYMIX_EACH_63(m, x, __VA_ARGS__)
#define KEYMIX_EACH_65(m, x, a, ...) m(x, 65, a, __VA_ARGS__) KEYMIX_EACH_64(m, x, __VA_ARGS__)
#define KEYMIX_EACH_66(m, x, a, ...) m(x, 66, a, __VA_ARGS__) KEYMIX_EACH_65(m, x, __VA_ARGS__)
#define KEYMIX_EACH_67(m, x, a, ...) m(x, 67, a, __VA_ARGS__) KEYMIX_EACH_66(m, x, __VA_ARGS__)
#define KEYMIX_EACH_68(m, x, a, ...) m(x, 68, a, __VA_ARGS__) KEYMIX_EACH_67(m, x, __VA_ARGS__)
#define KEYMIX_EACH_69(m, x, a, ...) m(x, 69, a, __VA_ARGS__) KEYMIX_EACH_68(m, x, __VA_ARGS__)
#define KEYMIX_EACH_70(m, x, a, ...) m(x, 70, a, __VA_ARGS__) KEYMIX_EACH_69(m, x, __VA_ARGS__)
#define KEYMIX_EACH_71(m, x, a, ...) m(x, 71, a, __VA_ARGS__) KEYMIX_EACH_70(m, x, __VA_ARGS__)
#define KEYMIX_EACH_72(m, x, a, ...) m(x, 72, a, __VA_ARGS__) KEYMIX_EACH_71(m, x, __VA_ARGS__)
#define KEYMIX_EACH_73(m, x, a, ...) m(x, 73, a, __VA_ARGS__) KEYMIX_EACH_72(m, x, __VA_ARGS__)
#define KEYMIX_EACH_74(m, x, a, ...) m(x, 74, a, __VA_ARGS__) KEYMIX_EACH_73(m, x, __VA_ARGS__)
#define KEYMIX_EACH_75(m, x, a, ...) m(x, 75, a, __VA_ARGS__) KEYMIX_EACH_74(m, x, __VA_ARGS__)
#define KEYMIX_EACH_76(m, x, a, ...) m(x, 76, a, __VA_ARGS__) KEYMIX_EACH_75(m, x, __VA_ARGS__)
#define KEYMIX_EACH_77(m, x, a, ...) m(x, 77, a, __VA_ARGS__) KEYMIX_EACH_76(m, x, __VA_ARGS__)
#define KEYMIX_EACH_78(m, x, a, ...) m(x, 78, a, __VA_ARGS__) KEYMIX_EACH_77(m, x, __VA_ARGS__)
#define KEYMIX_EACH_79(m, x, a, ...) m(x, 79, a, __VA_ARGS__) KEYMIX_EACH_78(m, x, __VA_ARGS__)
#define KEYMIX_EACH_80(m, x, a, ...) m(x, 80, a, __VA_ARGS__) KEYMIX_EACH_79(m, x, __VA_ARGS__)
#define KEYMIX_EACH_81(m, x, a, ...) m(x, 81, a, __VA_ARGS__) KEYMIX_EACH_80(m, x, __VA_ARGS__)
#define KEYMIX_EACH_82(m, x, a, ...) m(x, 82, a, __VA_ARGS__) KEYMIX_EACH_81(m, x, __VA_ARGS__)
#define KEYMIX_EACH_83(m, x, a, ...) m(x, 83, a, __VA_ARGS__) KEYMIX_EACH_82(m, x, __VA_ARGS__)
#define KEYMIX_EACH_84(m, x, a, ...) m(x, 84, a, __VA_ARGS__) KEYMIX_EACH_83(m, x, __VA_ARGS__)
#define KEYMIX_EACH_85(m, x, a, ...) m(x, 85, a, __VA_ARGS__) KEYMIX_EACH_84(m, x, __VA_ARGS__)
#define KEYMIX_EACH_86(m, x, a, ...) m(x, 86, a, __VA_ARGS__) KEYMIX_EACH_85(m, x, __VA_ARGS__)
#define KEYMIX_EACH_87(m, x, a, ...) m(x, 87, a, __VA_ARGS__) KEYMIX_EACH_86(m, x, __VA_ARGS__)
#define KEYMIX_EACH_88(m, x, a, ...) m(x, 88, a, __VA_ARGS__) KEYMIX_EACH_87(m, x, __VA_ARGS__)
#define KEYMIX_EACH_89(m, x, a, ...) m(x, 89, a, __VA_ARGS__) KEYMIX_EACH_88(m, x, __VA_ARGS__)
#define KEYMIX_EACH_90(m, x, a, ...) m(x, 90, a, __VA_ARGS__) KEYMIX_EACH_89(m, x, __VA_ARGS__)
#define KEYMIX_EACH_91(m, x, a, ...) m(x, 91, a, __VA_ARGS__) KEYMIX_EACH_90(m, x, __VA_ARGS__)
#define KEYMIX_EACH_92(m, x, a, ...) m(x, 92, a, __VA_ARGS__) KEYMIX_EACH_91(m, x, __VA_ARGS__)
#define KEYMIX_EACH_93(m, x, a, ...) m(x, 93, a, __VA_ARGS__) KEYMIX_EACH_92(m, x, __VA_ARGS__)
#define KEYMIX_EACH_94(m, x, a, ...) m(x, 94, a, __VA_ARGS__) KEYMIX_EACH_93(m, x, __VA_ARGS__)
#define KEYMIX_EACH_95(m, x, a, ...) m(x, 95, a, __VA_ARGS__) KEYMIX_EACH_94(m, x, __VA_ARGS__)
#define KEYMIX_EACH_96(m, x, a, ...) m(x, 96, a, __VA_ARGS__) KEYMIX_EACH_95(m, x, __VA_ARGS__)
#define KEYMIX_EACH_97(m, x, a, ...) m(x, 97, a, __VA_ARGS__) KEYMIX_EACH_96(m, x, __VA_ARGS__)
#define KEYMIX_EACH_98(m, x, a, ...) m(x, 98, a, __VA_ARGS__) KEYMIX_EACH_97(m, x, __VA_ARGS__)
#define KEYMIX_EACH_99(m, x, a, ...) m(x, 99, a, __VA_ARGS__) KEYMIX_EACH_98(m, x, __VA_ARGS__)
#define KEYMIX_EACH_100(m, x, a, ...) m(x, 100, a, __VA_ARGS__) KEYMIX_EACH_99(m, x, __VA_ARGS__)
#define KEYMIX_EACH_101(m, x, a, ...) m(x, 101, a, __VA_ARGS__) KEYMIX_EACH_100(m, x, __VA_ARGS__)
#define KEYMIX_EACH_102(m, x, a, ...) m(x, 102, a, __VA_ARGS__) KEYMIX_EACH_101(m, x, __VA_ARGS__)
#define KEYMIX_EACH_103(m, x, a, ...) m(x, 103, a, __VA_ARGS__) KEYMIX_EACH_102(m, x, __VA_ARGS__)
#define KEYMIX_EACH_104(m, x, a, ...) m(x, 104, a, __VA_ARGS__) KEYMIX_EACH_103(m, x, __VA_ARGS__)
#define KEYMIX_EACH_105(m, x, a, ...) m(x, 105, a, __VA_ARGS__) KEYMIX_EACH_104(m, x, __VA_ARGS__)
#define KEYMIX_EACH_106(m, x, a, ...) m(x, 106, a, __VA_ARGS__) KEYMIX_EACH_105(m, x, __VA_ARGS__)
#define KEYMIX_EACH_107(m, x, a, ...) m(x, 107, a, __VA_ARGS__) KEYMIX_EACH_106(m, x, __VA_ARGS__)
#define KEYMIX_EACH_108(m, x, a, ...) m(x, 108, a, __VA_ARGS__) KEYMIX_EACH_107(m, x, __VA_ARGS__)
#define KEYMIX_EACH_109(m, x, a, ...) m(x, 109, a, __VA_ARGS__) KEYMIX_EACH_108(m, x, __VA_ARGS__)
#define KEYMIX_EACH_110(m, x, a, ...) m(x, 110, a, __VA_ARGS__) KEYMIX_EACH_109(m, x, __VA_ARGS__)
#define KEYMIX_EACH_111(m, x, a, ...) m(x, 111, a, __VA_ARGS__) KEYMIX_EACH_110(m, x, __VA_ARGS__)
#define KEYMIX_EACH_112(m, x, a, ...) m(x, 112, a, __VA_ARGS__) KEYMIX_EACH_111(m, x, __VA_ARGS__)
#define KEYMIX_EACH_113(m, x, a, ...) m(x, 113, a, __VA_ARGS__) KEYMIX_EACH_112(m, x, __VA_ARGS__)
#define KEYMIX_EACH_114(m, x, a, ...) m(x, 114, a, __VA_ARGS__) KEYMIX_EACH_113(m, x, __VA_ARGS__)
#define KEYMIX_EACH_115(m, x, a, ...) m(x, 115, a, __VA_ARGS__) KEYMIX_EACH_114(m, x, __VA_ARGS__)
#define KEYMIX_EACH_116(m, x, a, ...) m(x, 116, a, __VA_ARGS__) KEYMIX_EACH_115(m, x, __VA_ARGS__)
#define KEYMIX_EACH_117(m, x, a, ...) m(x, 117, a, __VA_ARGS__) KEYMIX_EACH_116(m, x, __VA_ARGS__)
#define KEYMIX_EACH_118(m, x, a, ...) m(x, 118, a, __VA_ARGS__) KEYMIX_EACH_117(m, x, __VA_ARGS__)
#define KEYMIX_EACH_119(m, x, a, ...) m(x, 119, a, __VA_ARGS__) KEYMIX_EACH_118(m, x, __VA_ARGS__)
#define KEYMIX_EACH_120(m, x, a, ...) m(x, 120, a, __VA_ARGS__) KEYMIX_EACH_119(m, x, __VA_ARGS__)
#define KEYMIX_EACH_121(m, x, a, ...) m(x, 121, a, __VA_ARGS__) KEYMIX_EACH_120(m, x, __VA_ARGS__)
#define KEYMIX_EACH_122(m, x, a, ...) m(x, 122, a, __VA_ARGS__) KEYMIX_EACH_121(m, x, __VA_ARGS__)
#define KEYMIX_EACH_123(m, x, a, ...) m(x, 123, a, __VA_ARGS__) KEYMIX_EACH_122(m, x, __VA_ARGS__)
#define KEYMIX_EACH_124(m, x, a, ...) m(x, 124, a, __VA_ARGS__) KEYMIX_EACH_123(m, x, __VA_ARGS__)
#define KEYMIX_EACH_125(m, x, a, ...) m(x, 125, a, __VA_ARGS__) KEYMIX_EACH_124(m, x, __VA_ARGS__)
#define KEYMIX_EACH_126(m, x, a, ...) m(x, 126, a, __VA_ARGS__) KEYMIX_EACH_125(m, x, __VA_ARGS__)
#define KEYMIX_EACH_127(m, x, a, ...) m(x, 127, a, __VA_ARGS__) KEYMIX_EACH_126(m, x, __VA_ARGS__)
#define KEYMIX_EACH_128(m, x, a, ...) m(x, 128, a, __VA_ARGS__) KEYMIX_EACH_127(m, x, __VA_ARGS__)
/* clang-format on */

#endif
