/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A value for a field, with nothing lost on its way in, in C and in C++.
 *
 * KEYMIX_ARGUMENT(is_signed)      the type of a parameter that takes one
 * KEYMIX_BITS_IN(parameter)       the low 64 bits of such a parameter
 * KEYMIX_OVERFLOWS(parameter, is_signed)  whether int64_t or uint64_t cannot hold it
 * KEYMIX_MISFITS(f, parameter)    whether the field @f cannot
 * KEYMIX_LOW_BITS(value)          the low 64 bits of any value
 * KEYMIX_NEGATIVE(value)          its sign, read in its own type
 * KEYMIX_NO_FLOAT(value)          0 as a constant expression, if it is no float
 * KEYMIX_REQUIRE(condition, ...)  0 as a constant expression, or a stop of the build
 */
#ifndef KEYMIX_DETAIL_FIELD_VALUE_H
#define KEYMIX_DETAIL_FIELD_VALUE_H

#include <keymix/detail/field.h>
#include <keymix/detail/field_type.h>

KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR KEYMIX_MUST_CHECK int32_t keymix_must_check(int32_t result)
{
	return result;
}

/* Here, and not in a system header, the call draws its warning. */
#ifdef __cplusplus
#define KEYMIX_RESULT(...) keymix_must_check(__VA_ARGS__)
#else
#define KEYMIX_RESULT keymix_must_check /* a pragma would not survive as a macro's argument */
#endif

#pragma GCC system_header
/* clang-format off */

#ifdef __cplusplus
extern "C++" {
/* Any integer or enum, or a class that converts to one and may not be copied, as std::atomic. */
struct keymix_argument {
	uint64_t bits;
	int32_t high_bits; /* 0 or -1 if the bits above those are all alike */

	template <class Wide> __attribute__((__always_inline__))
	constexpr keymix_argument(Wide value, Wide high) : bits((uint64_t)value),
		high_bits(value < 0 ? -1 - (high != (Wide)-1) : high != 0) {}
	template <class Of, class Wide = typename keymix_choice<!__is_class(Of),
								 keymix_widened<Of>>::if_yes>
	__attribute__((__always_inline__)) constexpr keymix_argument(Of value)
		: keymix_argument((Wide)value, (Wide)value >> 32 >> 32) {}
	template <class Of, class Wide = typename keymix_choice<__is_class(Of),
								 keymix_widened<const Of>>::if_yes>
	__attribute__((__always_inline__)) constexpr keymix_argument(const Of &value)
		: keymix_argument((Wide)value) {}
	constexpr keymix_argument() : bits(0), high_bits(0) {}
};

template <class Type, Type subject, bool holds> struct keymix_require {
	static_assert(holds, "keymix: the constant does not fit the field or key named here");
	enum : uint32_t { zero };
};
}

#define KEYMIX_ARGUMENT(is_signed) keymix_argument
#define KEYMIX_BITS_IN(parameter) parameter.bits
#define KEYMIX_ABOVE(parameter) parameter.high_bits
#define KEYMIX_LOW_BITS(value) keymix_argument(value).bits
#define KEYMIX_NEGATIVE(value) (keymix_argument(value).high_bits < 0)
#define KEYMIX_NO_FLOAT(value) 0U
#define KEYMIX_REQUIRE(condition, subject, message) \
	((uint32_t)keymix_require<decltype(subject), subject, (condition)>::zero)
#else
#if KEYMIX_NATIVE_BITS == 64 && !defined(__CHECKER__)
#define KEYMIX_ARGUMENT(is_signed) __int128_t
#define KEYMIX_ABOVE(parameter) (int64_t)(parameter >> 64)
#endif
#define KEYMIX_BITS_IN(parameter) (uint64_t)parameter
#define KEYMIX_LOW_BITS(value) ((uint64_t)(value))
#define KEYMIX_NEGATIVE(value) ((value) < 0)
#define KEYMIX_NO_FLOAT(value)                                                                \
	KEYMIX_REQUIRE(_Generic(1 ? (value) : (value),                                        \
				float: 0, double: 0, long double: 0, default: 1), ,           \
		       "keymix: a field takes no floating-point value: round " #value " first")
#define KEYMIX_REQUIRE(condition, subject, message) \
	(0 * (uint32_t)sizeof(struct { _Static_assert(condition, message); char keymix_unused; }))
#endif

#ifdef KEYMIX_ABOVE
#define KEYMIX_OVERFLOWS(parameter, is_signed) \
	(KEYMIX_ABOVE(parameter) != (is_signed ? (int64_t)KEYMIX_BITS_IN(parameter) >> 63 : 0))
#define KEYMIX_MISFITS(f, parameter) keymix_misfits(parameter, f##_width, f##_signed)
KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool keymix_misfits(KEYMIX_ARGUMENT(true) value,
							  uint32_t width, bool is_signed)
{
	return keymix_bits_misfit(KEYMIX_BITS_IN(value), width, is_signed) ||
	       KEYMIX_OVERFLOWS(value, is_signed);
}
#else
#define KEYMIX_ARGUMENT(is_signed) KEYMIX_CHOOSE(is_signed, int64_t, uint64_t)
#define KEYMIX_OVERFLOWS(parameter, is_signed) 0
#define keymix_misfits(parameter, ...) keymix_bits_misfit((uint64_t)parameter, __VA_ARGS__)
/* In line, this is also short in firmware that is built with -O0. */
#define KEYMIX_MISFITS(f, parameter) \
	KEYMIX_HALVES_MISFIT((uint64_t)parameter, f##_width, f##_signed)
#endif

/* Constants, for KEYMIX_FIELD() and its like. */
#define KEYMIX_ONES(width) (~(uint64_t)0 >> (64 - (width)) % 64)
#define KEYMIX_FITS(width, is_signed, value)                                                  \
	(((is_signed) || !KEYMIX_NEGATIVE(value)) &&                                          \
	 (KEYMIX_NEGATIVE(value) ? ~KEYMIX_LOW_BITS(value) : KEYMIX_LOW_BITS(value)) <=       \
		 KEYMIX_ONES(width) >> (is_signed))
#define KEYMIX_CHECK_CONSTANT(o, field, value)                                                \
	KEYMIX_REQUIRE(KEYMIX_WIDTH(o, field) <= 64 &&                                        \
		       KEYMIX_FITS(KEYMIX_WIDTH(o, field), KEYMIX_SIGNED(o, field), value),   \
		       o##_keymix_field_##field,                                              \
		       "keymix: the constant does not fit field " #field " of " #o)
#define KEYMIX_CONSTANT(o, field, value)                                                      \
	((KEYMIX_LOW_BITS(value) & KEYMIX_ONES(KEYMIX_WIDTH(o, field))) +                     \
	 KEYMIX_NO_FLOAT(value) + KEYMIX_CHECK_CONSTANT(o, field, value))

#endif
