/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where a field lies, and the checks of that which all kinds of field share. */
#ifndef KEYMIX_DETAIL_PLACEMENT_H
#define KEYMIX_DETAIL_PLACEMENT_H

#include <keymix/detail/in_memory.h>
#include <keymix/detail/in_register.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* The bits from @a to @b in the owner's numbering, as f##_width bits from f##_low up. */
#define KEYMIX_BETWEEN(o, f, a, b)                                                            \
	f##_a = (a), f##_b = (b), f##_order = o##_keymix_order,                               \
	f##_min = f##_a < f##_b ? f##_a : f##_b,                                              \
	f##_width = f##_a + 1LL + f##_b - f##_min - f##_min,                                  \
	f##_low = o##_keymix_msb_0 ? o##_keymix_bits - f##_min - f##_width : f##_min

/* Each form gives f##_low and f##_top, its lowest and its highest bit, and ends with this. */
#define KEYMIX_CHECK_PLACE(o, f, name)                                                        \
	KEYMIX_ASSERT(f##_low >= 0 && +f##_top < o##_keymix_bits, "keymix: field " #name " of " #o \
		      " lies past the end: bits and bytes count from 0");                     \
	KEYMIX_ASSERT(!(f##_earlier & f##_bits),                                              \
		      "keymix: field " #name " of " #o " overlaps a field before it");

/*
 * In a layout, each field claims its bits as case labels of one switch, so the compiler finds
 * any overlap without comparing each pair. The labels count in the layout's own order. A
 * label that a field may not need stands for a negative number that is its own.
 */
#define KEYMIX_CLAIMS(m, k, w, in, o, f, type, name, role, form, ...) \
	form##_CLAIM(o, f, KEYMIX_ANY_ORDER) m(KEYMIX_CLAIMS_)
#define KEYMIX_CLAIMS_(m, k, w, in, o, f, type, name, role, form, ...) \
	form##_CLAIM(o, f, KEYMIX_ANY_ORDER) m(KEYMIX_CLAIMS)
#define KEYMIX_AS_END_CLAIM(...)
#define KEYMIX_AS_TOO_MANY_CLAIM(...)
#define KEYMIX_AS_ERROR_CLAIM(...)
#define KEYMIX_CLAIM_IF(f, n, needed, low, top) \
	case needed ? low : -64LL * f##_text - n ... needed ? top : -64LL * f##_text - n:

/* A signal has its own order, so it claims each of its bytes. */
#define KEYMIX_ANY_ORDER_INTEL(o, f)                                                          \
	KEYMIX_CLAIM_BYTE(o, f, 0) KEYMIX_CLAIM_BYTE(o, f, 1) KEYMIX_CLAIM_BYTE(o, f, 2)      \
	KEYMIX_CLAIM_BYTE(o, f, 3) KEYMIX_CLAIM_BYTE(o, f, 4) KEYMIX_CLAIM_BYTE(o, f, 5)      \
	KEYMIX_CLAIM_BYTE(o, f, 6) KEYMIX_CLAIM_BYTE(o, f, 7) KEYMIX_CLAIM_BYTE(o, f, 8)
#define KEYMIX_ANY_ORDER_MOTOROLA KEYMIX_ANY_ORDER_INTEL
#define KEYMIX_CLAIM_BYTE(o, f, n)                                                            \
	KEYMIX_CLAIM_IF(f, n, n < f##_span, KEYMIX_BIT_0_OF(o, f, n) + (n ? 0 : f##_low % 8), \
			KEYMIX_BIT_0_OF(o, f, n) + (n + 1 < f##_span ? 7 : f##_top % 8))
#define KEYMIX_BIT_0_OF(o, f, n)                                                              \
	8 * KEYMIX_BYTE_AT(+o##_keymix_size, o##_keymix_order,                                \
			   f##_far / 8 + (f##_order != 0 ? -n : n))

/* A vehicle's thousands of signals are in little-endian layouts, where fewer labels do. */
#define KEYMIX_LITTLE_CLAIMS(m, k, w, in, o, f, type, name, role, form, ...) \
	form##_CLAIM(o, f, KEYMIX_LITTLE_ORDER) m(KEYMIX_LITTLE_CLAIMS_)
#define KEYMIX_LITTLE_CLAIMS_(m, k, w, in, o, f, type, name, role, form, ...) \
	form##_CLAIM(o, f, KEYMIX_LITTLE_ORDER) m(KEYMIX_LITTLE_CLAIMS)
#define KEYMIX_LITTLE_ORDER_INTEL(o, f) case f##_low ... f##_top:
#define KEYMIX_LITTLE_ORDER_MOTOROLA(o, f)                                                    \
	case f##_span > 1 ? f##_start & ~7 : f##_start - f##_width + 1 ... f##_start:         \
	KEYMIX_CLAIM_IF(f, 1, f##_span > 1, f##_far ^ 7, f##_far | 7)                         \
	KEYMIX_CLAIM_IF(f, 2, f##_span > 2, (f##_start | 7) + 1, (f##_far & ~7) - 1)

/* Whole bytes from f##_from to before f##_to. Swapped words make three runs of them. */
#define KEYMIX_BYTES_FACTS(in, o, f, before, name, first, count, text)                        \
	f##_low = 8 * (int64_t)(first), f##_width = 8 * (int64_t)(count), f##_order = 0,      \
	f##_top = f##_low - 1LL + f##_width, f##_from = f##_low / 8, f##_to = f##_top / 8 + 1, \
	f##_words = (f##_from + 3) / 4 * 4 < f##_to ? (f##_from + 3) / 4 * 4 : f##_to,        \
	f##_rest = f##_to / 4 * 4 > f##_words ? f##_to / 4 * 4 : f##_words,                   \
	f##_lowest = o##_keymix_order & 1 ? o##_keymix_bits - 1 - f##_top : +f##_low,         \
	f##_near = 64 * before##_group - f##_lowest,                                          \
	f##_start = f##_near > 0 && f##_near < f##_width ? f##_lowest + f##_near : f##_lowest, \
	f##_left = f##_lowest + f##_width - f##_start,                                        \
	in##_TAKES(o, f, before, KEYMIX_READ_WRITE, f##_start / 64,                           \
		   o##_keymix_order & KEYMIX_SWAPPED || f##_left < 1 ? 0 :                    \
		   KEYMIX_ONES(f##_left < 64 ? +f##_left : 64) << (f##_start & 63), 0, text), \
	KEYMIX_BY_NAME(o, name, f, KEYMIX_BYTES_FIELD) in##_PASSES(f, before)
#define KEYMIX_CLAIM_BYTES(o, f, signals)                                                     \
	KEYMIX_CLAIM_RUN(o, f, 0, o##_keymix_order, f##_from, f##_words)                      \
	KEYMIX_CLAIM_RUN(o, f, 1, o##_keymix_order & KEYMIX_REVERSED, f##_words, f##_rest)    \
	KEYMIX_CLAIM_RUN(o, f, 2, o##_keymix_order, f##_rest, f##_to)
#define KEYMIX_CLAIM_RUN(o, f, n, order, from, to)                                            \
	KEYMIX_CLAIM_IF(f, n, from < to, 8LL * KEYMIX_BYTE_AT(+o##_keymix_size, order,        \
				KEYMIX_WORDS_ARE_BE(order) ? to - 1 : +from),                 \
			8LL * KEYMIX_BYTE_AT(+o##_keymix_size, order,                         \
				KEYMIX_WORDS_ARE_BE(order) ? +from : to - 1) + 7)

/* What the kinds share beside their places. */

#define KEYMIX_SETTER KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK
#define KEYMIX_RANGE_FACTS(f) \
	f##_most = (int64_t)((uint64_t)f##_mask >> f##_signed), f##_least = -f##_signed & ~f##_most
#define KEYMIX_OUT_OF_RANGE(f, type, member) \
	member < (type)f##_least || member > (type)(uint64_t)f##_most

/* In a struct that the user wrote, @member must hold each value of the field. */
#define KEYMIX_MATCH_INTEGER(o, f, name, member)                                              \
	{                                                                                     \
		typedef __typeof__(member) keymix_has;                                        \
		KEYMIX_MATCH(o, name, KEYMIX_IS_INTEGER(keymix_has) && sizeof(member))        \
		KEYMIX_FACTS { keymix_sign = KEYMIX_TYPE_SIGNED(keymix_has, f##_width) };     \
		KEYMIX_MATCH(o, name,                                                         \
			     +keymix_sign >= +f##_signed &&                                   \
			     KEYMIX_TYPE_BITS(keymix_has) - keymix_sign >= f##_width - f##_signed) \
	}
#define KEYMIX_MATCH(o, name, condition) \
	KEYMIX_ASSERT(condition, "keymix: field " #name " of " #o " does not fit its member");

/* In a list of named values, only a change of sign at 64 bits can hide; see layout_macros.h. */
#define KEYMIX_PROBE_TYPE(f) \
	KEYMIX_CHOOSE(f##_signed || f##_width == 64, KEYMIX_ARGUMENT(f##_signed), bool)

/* Call m(x, id, n, before) for n from 0 to 63. */
#define KEYMIX_EACH_INDEX(m, x)                                                               \
	KEYMIX_EACH(m, x, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, \
		    20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, \
		    39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, \
		    58, 59, 60, 61, 62, 63)
#define KEYMIX_ELEMENT(name) keymix_self->name[keymix_index]
#define KEYMIX_EACH_ELEMENT(f) \
	for (uint32_t keymix_index = 0; keymix_index < f##_count; keymix_index++)

/* Return "name[i]" for the first element that is @bad. Past the 64th, there is only the name. */
#define KEYMIX_BLAME_ELEMENT(f, name, bad)                                                    \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		if (bad) {                                                                    \
			enum { keymix_count = f##_count };                                    \
											      \
			return KEYMIX_EACH_INDEX(KEYMIX_ELEMENT_NAME, name) #name;            \
		}
#define KEYMIX_ELEMENT_NAME(name, id, n, before) \
	n < keymix_count && keymix_index == n ? #name "[" #n "]" :

/* clang-format on */

#endif
