/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_SCALE() writes. A physical value is raw * step + offset. */
#ifndef KEYMIX_DETAIL_SCALE_MACROS_H
#define KEYMIX_DETAIL_SCALE_MACROS_H

#include <keymix/value.h>

/* The low 64 bits of a product. Without this, a Cortex-M0 would call the compiler's helper. */
#if defined(__thumb__) && !defined(__thumb2__)
#define keymix_scale_up keymix64_multiply_low
#else
#define keymix_scale_up(raw, step) ((raw) * (step))
#endif

/*
 * @n / @step to the nearest, with no division. @inverse is all ones over @step. One more than that
 * gives the exact quotient if @n is at @most small enough. Otherwise half a step is taken off, and
 * not added, so that the sum cannot overflow, and the quotient may be 1 short.
 */
KEYMIX_ALWAYS_INLINE uint64_t keymix64_nearest(uint64_t n, uint64_t most, uint64_t step,
					       uint64_t inverse)
{
	uint64_t quotient;

	if (most <= inverse / 2 && step <= inverse) {
		keymix64_multiply(n + step / 2, inverse + 1, &quotient);
		return quotient;
	}
	if (n < (step + 1) / 2)
		return 0;
	n -= (step + 1) / 2;
	keymix64_multiply(n, inverse, &quotient);
	return 1 + quotient + (n - keymix_scale_up(quotient, step) >= step);
}

#if (defined(__arm__) && !defined(__ARM_FEATURE_IDIV)) || \
	(defined(__riscv) && !defined(__riscv_div)) || defined(__AVR__)
KEYMIX_INLINE_FOR_SPEED uint32_t keymix32_divide(uint32_t n, uint32_t step, uint32_t inverse)
{
	uint32_t quotient;

	keymix32_multiply(n, inverse, &quotient);
	return quotient + (n - quotient * step >= step);
}
#else
#define keymix32_divide(n, step, inverse) ((n) / (step))
#endif

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/*
 * The facts have the prefix @s. Raw values run from -s##_below to s##_above. Rounding takes a
 * value up to s##_slack further out to those ends, so s##_from and s##_to, the values that are
 * accepted, need the only check. It is all done in 32 bits if that is enough.
 */
#define KEYMIX_NEW_SCALE(owner, field, s, units, step, offset, least, most)                   \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(__typeof__((units) + (step) + (offset) + (least) +    \
		(most))),                                                                     \
		      "keymix: the scale of field " #field " of " #owner " needs integers:"   \
		      " count in smaller units");                                             \
	KEYMIX_FACTS() {                                                                      \
		s##_minus = -1, s##_units = (int64_t)(units), s##_step = (int64_t)(step),     \
		s##_offset = (int64_t)(offset), s##_least = (int64_t)(least),                 \
		s##_most = (int64_t)(most), s##_size = s##_step < 0 ? -s##_step : s##_step +  \
			(s##_step == 0),                                                      \
		s##_above = (int64_t)(KEYMIX_ONES(KEYMIX_WIDTH(owner,                         \
			field)) >> KEYMIX_SIGNED(owner, field)),                              \
		s##_below = (int64_t)(KEYMIX_SIGNED(owner, field) ? (uint64_t)s##_above + 1 : 0), \
		s##_down = s##_step < 0 ? s##_above : s##_below,                              \
		s##_up = s##_step < 0 ? s##_below : s##_above, s##_slack = (s##_size - 1) / 2, \
		s##_room_down = (int64_t)((uint64_t)s##_offset + (1ULL << 63)),               \
		s##_from = KEYMIX_SCALE_END(s, -, s##_down, (uint64_t)s##_room_down),         \
		s##_to = KEYMIX_SCALE_END(s, +, s##_up, ~(uint64_t)s##_room_down),            \
		s##_first = s##_from > s##_least ? s##_from : s##_least,                      \
		s##_last = s##_to < s##_most ? s##_to : s##_most,                             \
		s##_is_small = s##_from > -(1L << 30) && s##_to < 1L << 30,                   \
		s##_step32 = s##_is_small ? s##_step : 1, s##_size32 = s##_is_small ? s##_size : \
			1,                                                                    \
		s##_offset32 = s##_is_small ? s##_offset : 0                                  \
	};                                                                                    \
	KEYMIX_ASSERT((uint64_t)s##_down <= (uint64_t)s##_room_down / s##_size &&             \
		      (uint64_t)s##_up <= ~(uint64_t)s##_room_down / s##_size,                \
		      "keymix: the scale of field " #field " of " #owner " gives values beyond" \
		      " int64_t: count in larger units");                                     \
	KEYMIX_ASSERT(s##_units > 0 && s##_step != 0 && s##_first <= s##_last,                \
		      "keymix: the scale of field " #field " of " #owner " needs units above 0," \
		      " a step that is not 0, and a range that the field reaches");           \
	typedef __typeof__(owner##_keymix_type_##field) s##_raw;                              \
	KEYMIX_SCALE_CALLS(s##_raw, owner##_decode_##field, owner##_encode_##field, s)

/* The offset, moved by @count steps and the slack, but by no more than @room. */
#define KEYMIX_SCALE_END(s, direction, count, room)                                           \
	(int64_t)((uint64_t)s##_offset direction                                              \
		  (room - (uint64_t)count * s##_size < (uint64_t)s##_slack ?                  \
			   room : (uint64_t)count * s##_size + s##_slack))

/* A tie goes to the raw value that is further from 0. */
#define KEYMIX_SCALE_CALLS(type, decode, encode, s)                                           \
	KEYMIX_ALWAYS_INLINE int64_t decode(type keymix_raw)                                  \
	{                                                                                     \
		if (sizeof(type) <= 2 && s##_size < 1L << 14 && s##_is_small)                 \
			return (int32_t)keymix_raw * (int32_t)s##_step32 + (int32_t)s##_offset32; \
		return (int64_t)(keymix_scale_up((uint64_t)keymix_raw, (uint64_t)s##_step) +  \
				 (uint64_t)s##_offset);                                       \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t encode(type *keymix_raw,               \
							      keymix_signed_value keymix_in)  \
	{                                                                                     \
		typedef KEYMIX_CHOOSE(s##_is_small, uint32_t, uint64_t) keymix_unsigned;      \
		typedef KEYMIX_CHOOSE(s##_is_small, int32_t, int64_t) keymix_signed;          \
		const keymix_signed keymix_value = (keymix_signed)KEYMIX_LOW_BITS(keymix_in); \
		const bool keymix_under = s##_first < s##_offset && keymix_value < s##_offset; \
		keymix_unsigned keymix_n =                                                    \
			(keymix_unsigned)keymix_value - (keymix_unsigned)s##_offset;          \
											      \
		if (keymix_unlikely(keymix_value < s##_first || keymix_value > s##_last ||    \
				    keymix_value != (int64_t)KEYMIX_LOW_BITS(keymix_in) ||    \
				    KEYMIX_OVERFLOWS(keymix_in, true)))                       \
			return -KEYMIX_ERANGE;                                                \
		keymix_n = keymix_under ? -keymix_n : keymix_n;                               \
		if (s##_size32 > 1)                                                           \
			keymix_n = keymix32_divide((uint32_t)keymix_n + (uint32_t)s##_size32 / 2, \
				(uint32_t)s##_size32, ~(uint32_t)0 / (uint32_t)s##_size32);   \
		else if (s##_size > 1)                                                        \
			keymix_n = (keymix_unsigned)keymix64_nearest(keymix_n,                \
				(uint64_t)s##_to - (uint64_t)s##_from, (uint64_t)s##_size,    \
				~(uint64_t)0 / (uint64_t)s##_size);                           \
		*keymix_raw = (type)(keymix_under != (s##_step < 0) ? -(uint64_t)keymix_n :   \
			keymix_n);                                                            \
		return 0;                                                                     \
	}                                                                                     \
	struct s

/* @n in steps, if the units and the offset are whole steps: most real numbers need no division. */
#define KEYMIX_REDUCED(s, n) \
	(+s##_##n / (s##_units % s##_size == 0 && s##_offset % s##_size == 0 ? +s##_size : 1))
#define KEYMIX_REAL_OF(type, s, raw)                                                          \
	((double)(KEYMIX_CHOOSE(s##_is_small, int32_t, int64_t))(                             \
		keymix_scale_up((uint64_t)(type)(raw), (uint64_t)KEYMIX_REDUCED(s, step)) +   \
		(uint64_t)KEYMIX_REDUCED(s, offset)) / (double)KEYMIX_REDUCED(s, units))

/* Whether the range is in the field, and a float's error at its ends is far below a step. */
#define KEYMIX_RANGE_IS_ENOUGH(type, s)                                                       \
	(sizeof(type) <= 4 && s##_least >= 0LL + s##_from + s##_slack &&                      \
	 s##_most <= 0LL + s##_to - s##_slack && s##_least / s##_size > -(1L << 20) &&        \
	 s##_most / s##_size < 1L << 20)

/*
 * A float is compared with the ends as floats, so that the end of a range, written as one, is
 * inside. The quotient is rounded once, and must then be in the field. A NaN fails each test.
 */
#define KEYMIX_SCALE_REAL(type, s, raw, real)                                                 \
	KEYMIX_RESULT(__extension__({                                                         \
		typedef KEYMIX_CHOOSE(KEYMIX_IS_SAME(__typeof__((real) + 0), float), float,   \
				      double) keymix_end;                                     \
		typedef KEYMIX_CHOOSE(sizeof(type) <= 4, uint32_t, uint64_t) keymix_whole;    \
		const __typeof__((real) + 0) keymix_real = (real);                            \
		const bool keymix_is_sure = KEYMIX_RANGE_IS_ENOUGH(type, s);                  \
		const double keymix_steps =                                                   \
			((double)keymix_real * (double)KEYMIX_REDUCED(s, units) -             \
			 (double)KEYMIX_REDUCED(s, offset)) / (double)KEYMIX_REDUCED(s, step); \
		const bool keymix_under = (!keymix_is_sure || s##_below != 0) && keymix_steps < 0; \
		const double keymix_far = (keymix_under ? -keymix_steps : keymix_steps) + 0.5; \
		const bool keymix_fits =                                                      \
			(keymix_end)keymix_real >= KEYMIX_AS_REAL(s, s##_least) &&            \
			(keymix_end)keymix_real <= KEYMIX_AS_REAL(s, s##_most) &&             \
			(keymix_is_sure ||                                                    \
			 keymix_far < (keymix_under ? (double)(uint64_t)s##_below + 1 :       \
						      (double)(uint64_t)s##_above + 1));      \
		KEYMIX_ASSERT(KEYMIX_IS_SAME(__typeof__(*(raw)), type),                       \
			      "keymix: " #raw " must point to the type of the field");        \
											      \
		if (keymix_fits)                                                              \
			*(raw) = (type)(keymix_under ? -(keymix_whole)keymix_far :            \
						       (keymix_whole)keymix_far);             \
		keymix_fits ? 0 : -KEYMIX_ERANGE;                                             \
	}))
#define KEYMIX_AS_REAL(s, value) (keymix_end)((double)value / (double)s##_units)

/* clang-format on */

#endif
