/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the compiler can tell of a field's type and of a value for it, in C and in C++. */
#ifndef KEYMIX_DETAIL_FIELD_TYPE_H
#define KEYMIX_DETAIL_FIELD_TYPE_H

#include <keymix/detail/field.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/*
 * KEYMIX_CHOOSE(condition, a, b)  one of two types
 * KEYMIX_IS_INTEGER(type)         whether it is bool, an enum or an integer with a fixed sign
 * KEYMIX_SAFE_TYPE(type)          that type, or a stand-in so that no more errors follow
 * KEYMIX_TYPE_BITS(type)          the most bits that a field of it can have
 * KEYMIX_TYPE_SIGNED(type, width) whether such a field is signed
 * KEYMIX_IS_WIRE_TYPE(type)       whether it is spelt __be16, __le32 and so on
 *
 * KEYMIX_ARGUMENT(is_signed)      the type of a parameter that takes a field's value
 * KEYMIX_LOW_BITS(value)          the low 64 bits of a value or of such a parameter
 * KEYMIX_NEGATIVE(value)          its sign, read in its own type
 * KEYMIX_OVERFLOWS(parameter, is_signed, was_uint64)
 *                                 whether int64_t or uint64_t cannot hold what was passed
 * KEYMIX_NO_FLOAT(value)          0 as a constant expression, if it is no float
 * KEYMIX_NO_POINTER(value)        the same, if it is no pointer
 * KEYMIX_IS_UINT64(value)         whether it is a uint64_t, which may wrap in an int64_t parameter
 * KEYMIX_REQUIRE(condition, ...)  0 as a constant expression, or a stop of the build
 */

/* clang-format off */
#ifdef __cplusplus

extern "C++" {
template <bool, class Yes, class> struct keymix_choice { typedef Yes type, if_yes; };
template <class Yes, class No> struct keymix_choice<false, Yes, No> { typedef No type; };

/* @number is the underlying integer type. */
template <class Of, bool = __is_enum(Of)> struct keymix_integer {
	enum { valid = 0, plain_int = 0, default_enum_class = 0 };
	typedef uint8_t type, number;
};
#define KEYMIX_INTEGER(Of, is_plain_int)                                                      \
	template <> struct keymix_integer<Of, false> {                                        \
		enum { valid = 1, plain_int = is_plain_int, default_enum_class = 0 };         \
		typedef Of type, number;                                                      \
	};
KEYMIX_INTEGER(bool, 0)
KEYMIX_INTEGER(signed char, 0)
KEYMIX_INTEGER(unsigned char, 0)
KEYMIX_INTEGER(short, 0)
KEYMIX_INTEGER(unsigned short, 0)
KEYMIX_INTEGER(int, 1)
KEYMIX_INTEGER(unsigned int, 0)
KEYMIX_INTEGER(long, 0)
KEYMIX_INTEGER(unsigned long, 0)
KEYMIX_INTEGER(long long, 0)
KEYMIX_INTEGER(unsigned long long, 0)
KEYMIX_INTEGER(char16_t, 0)
KEYMIX_INTEGER(char32_t, 0)
#ifdef __SIZEOF_INT128__
KEYMIX_INTEGER(__int128_t, 0)
KEYMIX_INTEGER(__uint128_t, 0)
#endif
#undef KEYMIX_INTEGER
template <class Of> struct keymix_integer<const Of, false> : keymix_integer<Of> {};
template <class Of> struct keymix_integer<Of, true> : keymix_integer<__underlying_type(Of)> {
	static uint8_t converts(int32_t);
	static uint16_t converts(...);
	enum {
		default_enum_class = keymix_integer<__underlying_type(Of)>::plain_int &&
				     sizeof(converts(Of())) == 2
	};
	typedef Of type;
};

/* An enum as its integer, and anything else as it is. */
template <class Of, bool = __is_enum(Of)> struct keymix_plain { typedef Of type; };
template <class Of> struct keymix_plain<Of, true> { typedef __underlying_type(Of) type; };

/* Any integer or enum, with nothing lost. A float has no operator ~, and is refused. */
struct keymix_argument {
	uint64_t bits;
	bool negative, fits_int64, fits_uint64;

	template <class Of, class Number = decltype(~*(typename keymix_plain<Of>::type *)0),
		  class = typename keymix_choice<!__is_class(Of), void, void>::if_yes>
	__attribute__((__always_inline__)) constexpr keymix_argument(Of value)
		: bits((uint64_t)(Number)value), negative((Number)value < 0),
		  fits_int64((Number)value == (Number)(int64_t)(Number)value &&
			     ((Number)value < 0) == ((int64_t)(Number)value < 0)),
		  fits_uint64((Number)value == (Number)(uint64_t)(Number)value &&
			      (Number)value >= 0)
	{
	}

	/* Such as a std::atomic, which cannot be copied. */
	template <class Of, class Number = decltype(~*(const Of *)0),
		  class = typename keymix_choice<__is_class(Of), void, void>::if_yes>
	__attribute__((__always_inline__)) constexpr keymix_argument(const Of &value)
		: keymix_argument((Number)value)
	{
	}
};

template <class Type, Type *subject, bool holds> struct keymix_require {
	static_assert(holds, "keymix: the constant does not fit the field or key named here");
	enum : uint32_t { zero };
};
}

#define KEYMIX_CHOOSE(condition, a, b) keymix_choice<(condition), a, b>::type
#define KEYMIX_IS_INTEGER(of) keymix_integer<of>::valid
#define KEYMIX_SAFE_TYPE(of) keymix_integer<of>::type
#define KEYMIX_AS(of, value) ((keymix_integer<of>::number)(value))
/* An enum class is an int unless it says otherwise, but its values start at 0. */
#define KEYMIX_TYPE_SIGNED(of, width)                                                         \
	(KEYMIX_AS(of, -1) < KEYMIX_AS(of, 1) &&                                              \
	 !(keymix_integer<of>::default_enum_class && (width) < 8 * sizeof(of)))
#define KEYMIX_ARGUMENT(is_signed) keymix_argument
#define KEYMIX_LOW_BITS(value) (keymix_argument(value).bits)
#define KEYMIX_NEGATIVE(value) (keymix_argument(value).negative)
#define KEYMIX_OVERFLOWS(parameter, is_signed, was_uint64) \
	!((is_signed) ? (parameter).fits_int64 : (parameter).fits_uint64)
#define KEYMIX_NO_FLOAT(value) 0U
#define KEYMIX_NO_POINTER(value) 0U
#define KEYMIX_IS_UINT64(value) false
#define KEYMIX_REQUIRE(condition, subject, message) \
	((uint32_t)keymix_require<decltype(subject), subject, (condition)>::zero)

#else /* C */

#define KEYMIX_CHOOSE(condition, a, b) __typeof__(__builtin_choose_expr(condition, (a)0, (b)0))
#ifdef __CHECKER__
#define KEYMIX_IS_INTEGER(of) 1 /* sparse cannot tell, and the compiler will */
#else
/* The classes from 1 to 4 are integers, characters, enums and bool. */
#define KEYMIX_IS_INTEGER(of)                                                                 \
	(__builtin_classify_type(*(__typeof__(of) *)0) - 1U < 4 &&                            \
	 !__builtin_types_compatible_p(of, char))
#endif
#define KEYMIX_SAFE_TYPE(of) \
	__typeof__(__builtin_choose_expr(KEYMIX_IS_INTEGER(of), *(__typeof__(of) *)0, (uint8_t)0))
#define KEYMIX_AS(of, value) ((of)(value))
#define KEYMIX_TYPE_SIGNED(of, width) (KEYMIX_AS(of, -1) < KEYMIX_AS(of, 1))
#if defined(__SIZEOF_INT128__) && !defined(__CHECKER__)
#define KEYMIX_ARGUMENT(is_signed) __int128_t
#define KEYMIX_OVERFLOWS(parameter, is_signed, was_uint64) \
	((int64_t)((parameter) >> 64) != ((is_signed) ? (int64_t)(parameter) >> 63 : 0))
#else
#define KEYMIX_ARGUMENT(is_signed) KEYMIX_CHOOSE(is_signed, int64_t, uint64_t)
#define KEYMIX_OVERFLOWS(parameter, is_signed, was_uint64) \
	(!(was_uint64) == !(is_signed) && (int64_t)(parameter) < 0)
#endif
#define KEYMIX_LOW_BITS(value) ((uint64_t)(value))
#define KEYMIX_NEGATIVE(value) ((value) < 0)
#define KEYMIX_NO_FLOAT(value)                                                                \
	KEYMIX_REQUIRE(_Generic(1 ? (value) : (value),                                        \
				float: 0, double: 0, long double: 0, default: 1), ,           \
		       "keymix: a field takes no floating-point value: round " #value " first")
#define KEYMIX_NO_POINTER(value)                                                              \
	KEYMIX_REQUIRE(KEYMIX_IS_INTEGER(__typeof__((value) + 0)), ,                          \
		       "keymix: this field takes a number, and " #value " is none")
#define KEYMIX_IS_UINT64(value) \
	_Generic(1 ? (value) : (value), unsigned long: 1, unsigned long long: 1, default: 0)
#define KEYMIX_REQUIRE(condition, subject, message) \
	(0 * (uint32_t)sizeof(struct { _Static_assert(condition, message); char keymix_unused; }))

#endif

/* Only bool turns 2 into 1. */
#define KEYMIX_TYPE_BITS(of) (KEYMIX_AS(of, 2) == KEYMIX_AS(of, 1) ? 1 : 8 * (int64_t)sizeof(of))

#ifdef __CHECKER__
#define KEYMIX_COMPARE_START(text, start) 1 /* no constant to sparse */
#else
#define KEYMIX_COMPARE_START(text, start) __builtin_strncmp(text, start, sizeof(start) - 1)
#endif
#define KEYMIX_IS_WIRE_TYPE(of)                                                               \
	(KEYMIX_IS_SPELT(#of, "__be") || KEYMIX_IS_SPELT(#of, "__le") ||                      \
	 KEYMIX_IS_SPELT(#of, "__sum") || KEYMIX_IS_SPELT(#of, "__wsum"))
#define KEYMIX_IS_SPELT(text, start)                                                          \
	(!KEYMIX_COMPARE_START(text, start) || !KEYMIX_COMPARE_START(text, "const " start))
/* clang-format on */

#endif
