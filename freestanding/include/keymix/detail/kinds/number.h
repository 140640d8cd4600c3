/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An integer in one run of bits. docs/development.md lists the macros that a kind has. */
#ifndef KEYMIX_DETAIL_KINDS_NUMBER_H
#define KEYMIX_DETAIL_KINDS_NUMBER_H

#include <keymix/detail/placement.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_NUMBER(macro) KEYMIX_NUMBER_##macro
#define KEYMIX_NUMBER_MEMBER(f, name, type) type name;
#define KEYMIX_NUMBER_READ(in, o, f, name, type) keymix_self->name = (type)in##_READ(o, f, name);
#define KEYMIX_NUMBER_PUT(in, o, f, name, type, before) \
	in##_PUT(o, f, before, (uint64_t)keymix_self->name)
#define KEYMIX_NUMBER_TEST(f, name, type, answer)                                             \
	if (keymix_self->name < (type)f##_least || keymix_self->name > (type)(uint64_t)f##_most) \
		return answer(#name);
#define KEYMIX_RANGE_FACTS(f) \
	f##_most = (int64_t)((uint64_t)f##_mask >> f##_signed), f##_least = -f##_signed & ~f##_most
#define KEYMIX_NUMBER_PRINT(o, f, name, type, label) \
	keymix_text_number(keymix_out, label, (uint64_t)keymix_self->name, f##_signed);
#define KEYMIX_NUMBER_MATCH KEYMIX_MATCH_INTEGER
#define KEYMIX_NUMBER_GIVEN(f, name, type, wide) wide(f) name;
#define KEYMIX_NUMBER_TAKE(f, name, type)                                                     \
	if (keymix_start)                                                                     \
		keymix_given->name = 0;                                                       \
	else if (keymix_misfits(keymix_given->name, f##_width, f##_signed))                   \
		return true;                                                                  \
	else                                                                                  \
		keymix_self->name = (type)KEYMIX_BITS_IN(keymix_given->name);

/* Each form gives f##_width, f##_low and f##_order. @bits are its bits in the @group of 64. */
#define KEYMIX_NUMBER_FACTS(role, in, o, f, before, type, name, group, bits)                  \
	f##_top = f##_low - 1LL + f##_width, KEYMIX_INTEGER_FACTS(f, type), KEYMIX_RANGE_FACTS(f), \
	in##_PLACE(o, f, before) in##_SUMS(f, before, role, group, bits)                      \
	in##_NAMED(o, name, f, f##_signed + 8 * f##_order)                                    \
	KEYMIX_END_FACTS(f, before, KEYMIX_NUMBER_TEXT(f, name))                              \
	KEYMIX_CHECK_WIDTH(in, o, f, name, type) KEYMIX_CHECK_PLACE(o, f, name)
#define KEYMIX_RUN_BITS(f) (uint64_t)f##_mask << (f##_low & 63)

#define KEYMIX_IN_LAYOUT_4 KEYMIX_NUMBER, KEYMIX_AS_RANGE
#define KEYMIX_IN_REGISTER_4 KEYMIX_NUMBER, KEYMIX_AS_RANGE
#define KEYMIX_AS_RANGE_FACTS(role, in, o, f, before, type, name, a, b)                       \
	KEYMIX_FACTS() { KEYMIX_BETWEEN(o, f, a, b),                                          \
	KEYMIX_NUMBER_FACTS(role, in, o, f, before, type, name, f##_low / 64, KEYMIX_RUN_BITS(f))
#define KEYMIX_AS_RANGE_CLAIM(o, f, order) case f##_low ... f##_top:

/* The signals of a DBC file. A Motorola signal starts at its most significant bit. */
#define KEYMIX_IN_LAYOUT_keymix_intel KEYMIX_NUMBER, KEYMIX_AS_INTEL
#define KEYMIX_AS_INTEL_FACTS(role, in, o, f, before, type, name, start, width, tag)          \
	KEYMIX_FACTS() { f##_width = (width), f##_low = (start), f##_order = 0,               \
	KEYMIX_NUMBER_FACTS(role, in, o, f, before, type, name, f##_low / 64,                 \
			    o##_keymix_order != 0 ? 0 : KEYMIX_RUN_BITS(f))
#define KEYMIX_AS_INTEL_CLAIM(o, f, order) order(KEYMIX_AS_RANGE_CLAIM)(o, f, ~)
#define KEYMIX_IN_LAYOUT_keymix_motorola KEYMIX_NUMBER, KEYMIX_AS_MOTOROLA
#define KEYMIX_AS_MOTOROLA_FACTS(role, in, o, f, before, type, name, start, width, tag)       \
	KEYMIX_FACTS() { f##_width = (width), f##_start = (start), f##_order = KEYMIX_REVERSED, \
	f##_low = +o##_keymix_bits - (f##_start ^ 7) - f##_width,                             \
	KEYMIX_NUMBER_FACTS(role, in, o, f, before, type, name, f##_start / 64,               \
			    o##_keymix_order != 0 ? 0 : __builtin_bswap64(                    \
				(uint64_t)f##_mask << (-f##_width & 63) >> ((f##_start ^ 7) & 63)))
#define KEYMIX_AS_MOTOROLA_CLAIM(o, f, order) order(KEYMIX_CLAIM_MOTOROLA)(o, f, ~)
#define KEYMIX_CLAIM_MOTOROLA(o, f, order)                                                    \
	case f##_span > 1 ? f##_start & ~7 : f##_start - f##_width + 1 ... f##_start:         \
	KEYMIX_CLAIM_IF(f, 1, f##_span > 1, f##_far ^ 7, f##_far | 7)                         \
	KEYMIX_CLAIM_IF(f, 2, f##_span > 2, (f##_start | 7) + 1, (f##_far & ~7) - 1)

/* Those labels are for a little-endian layout. In any other, a signal claims each of its bytes. */
#define KEYMIX_LITTLE_ORDER(claim) claim
#define KEYMIX_ANY_ORDER(claim) KEYMIX_CLAIM_EACH_BYTE
#define KEYMIX_CLAIM_EACH_BYTE(o, f, order)                                                   \
	KEYMIX_CLAIM_BYTE(o, f, 0) KEYMIX_CLAIM_BYTE(o, f, 1) KEYMIX_CLAIM_BYTE(o, f, 2)      \
	KEYMIX_CLAIM_BYTE(o, f, 3) KEYMIX_CLAIM_BYTE(o, f, 4) KEYMIX_CLAIM_BYTE(o, f, 5)      \
	KEYMIX_CLAIM_BYTE(o, f, 6) KEYMIX_CLAIM_BYTE(o, f, 7) KEYMIX_CLAIM_BYTE(o, f, 8)
#define KEYMIX_CLAIM_BYTE(o, f, n)                                                            \
	KEYMIX_CLAIM_IF(f, n, n < f##_span, KEYMIX_BYTE_OF(o, f, n) + (n ? 0 : f##_low % 8),  \
			KEYMIX_BYTE_OF(o, f, n) + (n + 1 < f##_span ? 7 : f##_top % 8))
#define KEYMIX_BYTE_OF(o, f, n) \
	KEYMIX_BIT_0_OF(o, o##_keymix_order, f##_far / 8 + (f##_order != 0 ? -n : n))

#endif
