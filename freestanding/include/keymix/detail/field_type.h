/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the compiler can tell of a field's type and of a value for it, in C and in C++. */
#ifndef KEYMIX_DETAIL_FIELD_TYPE_H
#define KEYMIX_DETAIL_FIELD_TYPE_H

#include <keymix/detail/field.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/*
 * KEYMIX_FACTS { ... }            constants of up to 64 bits, with a sign
 * KEYMIX_WITH_SIGN(f)             one of them, without which C could make them unsigned
 * KEYMIX_CHOOSE(condition, a, b)  one of two types
 * KEYMIX_IS_SAME(a, b)          whether two types are one
 * KEYMIX_IS_INTEGER(type)         whether it is bool, an enum or an integer with a fixed sign
 * KEYMIX_TYPE_BITS(type)          the most bits that a field of it can have
 * KEYMIX_TYPE_SIGNED(type, width) whether such a field is signed
 * KEYMIX_BUFFER(fields, const)    a pointer to a buffer; in C++, not to the struct @fields
 *
 * KEYMIX_ARGUMENT(is_signed)      the type of a parameter that takes a field's value
 * KEYMIX_BITS_IN(parameter)       the low 64 bits of such a parameter
 * KEYMIX_LOW_BITS(value)          those of any value
 * KEYMIX_NEGATIVE(value)          its sign, read in its own type
 * KEYMIX_OVERFLOWS(parameter, is_signed)
 *                                 whether int64_t or uint64_t cannot hold what was passed
 * KEYMIX_NO_FLOAT(value)          0 as a constant expression, if it is no float
 * KEYMIX_REQUIRE(condition, ...)  0 as a constant expression, or a stop of the build
 */

/* clang-format off */
#ifdef __cplusplus

extern "C++" {
template <bool, class Yes, class> struct keymix_choice { typedef Yes type, if_yes; };
template <class Yes, class No> struct keymix_choice<false, Yes, No> { typedef No type; };
template <class, class> struct keymix_same { enum { is = 0 }; };
template <class Both> struct keymix_same<Both, Both> { enum { is = 1 }; };

/* @number is the underlying integer type. */
template <class Of, bool = __is_enum(Of)> struct keymix_integer {
	static const bool valid{}, plain_int{}, default_enum_class{};
	typedef uint8_t number;
};
#define KEYMIX_INTEGER(Of)                                                                    \
	template <> struct keymix_integer<Of, false> {                                        \
		static const bool valid = true, plain_int = keymix_same<Of, int>::is,         \
				  default_enum_class = false;                                 \
		typedef Of number;                                                            \
	};
KEYMIX_INTEGER(bool)
KEYMIX_INTEGER(signed char)
KEYMIX_INTEGER(unsigned char)
KEYMIX_INTEGER(short)
KEYMIX_INTEGER(unsigned short)
KEYMIX_INTEGER(int)
KEYMIX_INTEGER(unsigned int)
KEYMIX_INTEGER(long)
KEYMIX_INTEGER(unsigned long)
KEYMIX_INTEGER(long long)
KEYMIX_INTEGER(unsigned long long)
KEYMIX_INTEGER(char16_t)
KEYMIX_INTEGER(char32_t)
#ifdef __SIZEOF_INT128__
KEYMIX_INTEGER(__int128_t)
KEYMIX_INTEGER(__uint128_t)
#endif
#undef KEYMIX_INTEGER
template <class Of> struct keymix_integer<const Of, false> : keymix_integer<Of> {};
template <class Of> struct keymix_integer<Of, true> : keymix_integer<__underlying_type(Of)> {
	static uint8_t converts(int32_t);
	static uint16_t converts(...);
	static const bool default_enum_class =
		keymix_integer<__underlying_type(Of)>::plain_int && sizeof(converts(Of())) == 2;
};

/* An enum class is an int unless it says otherwise, but in a narrower field it starts at 0. */
template <class Of, class Number = typename keymix_integer<Of>::number> struct keymix_facts_of {
	static const int64_t bits = keymix_same<Number, bool>::is ? 1 : 8 * sizeof(Of);
	static const int64_t signed_from = (Number)-1 > 0 ? 1000 :
					   keymix_integer<Of>::default_enum_class ? bits : 0;
};

/* An enum as its integer, and anything else as it is. */
template <class Of, bool = __is_enum(Of)> struct keymix_plain { typedef Of type; };
template <class Of> struct keymix_plain<Of, true> { typedef __underlying_type(Of) type; };

/* Any integer or enum, with nothing lost. A float has no operator ~, and is refused. */
struct keymix_argument {
	uint64_t bits;
	bool negative, fits_int64, fits_uint64;

	constexpr keymix_argument() : bits(0), negative(false), fits_int64(true), fits_uint64(true)
	{
	}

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

template <class Fields, class Void, class Byte> struct keymix_buffer {
	Void *start;

	__attribute__((__always_inline__)) keymix_buffer(Void *bytes) : start(bytes) {}
	keymix_buffer(Fields *keymix_takes_the_buffer_here_and_not_the_struct) = delete;
	__attribute__((__always_inline__)) operator Byte *() const { return (Byte *)start; }
};

/* A number as it is, and 0 for anything else. */
template <class Of, class = typename keymix_choice<!__is_class(Of), void, void>::if_yes>
constexpr keymix_argument keymix_number(Of value) { return value; }
template <class Of> constexpr keymix_argument keymix_number(Of *) { return 0; }
template <class Of, class = typename keymix_choice<__is_class(Of), void, void>::if_yes>
constexpr keymix_argument keymix_number(const Of &) { return 0; }
constexpr keymix_argument keymix_number(decltype(nullptr)) { return 0; }

template <class Type, Type subject, bool holds> struct keymix_require {
	static_assert(holds, "keymix: the constant does not fit the field or key named here");
	enum : uint32_t { zero };
};
}

#define KEYMIX_FACTS enum : int64_t
#define KEYMIX_NAMED_FACTS(tag) enum tag : int64_t
#define KEYMIX_CHOOSE(condition, a, b) keymix_choice<(condition), a, b>::type
#define KEYMIX_IS_SAME(a, b) (keymix_same<a, b>::is != 0)
#define KEYMIX_IS_INTEGER(of) keymix_integer<of>::valid
#define KEYMIX_AS(of, value) (keymix_integer<of>::number)value
#define KEYMIX_TYPE_SIGNED(of, width) (keymix_facts_of<of>::signed_from <= width)
#define KEYMIX_TYPE_BITS(of) keymix_facts_of<of>::bits
#define KEYMIX_BUFFER(fields, qualifier) \
	keymix_buffer<qualifier fields, qualifier void, qualifier uint8_t>
#define KEYMIX_ARGUMENT(is_signed) keymix_argument
#define KEYMIX_BITS_IN(parameter) parameter.bits
#define KEYMIX_LOW_BITS(value) keymix_argument(value).bits
#define KEYMIX_NEGATIVE(value) keymix_argument(value).negative
#define KEYMIX_OVERFLOWS(parameter, is_signed) \
	!((is_signed) ? (parameter).fits_int64 : (parameter).fits_uint64)
#define KEYMIX_NO_FLOAT(value) 0U
#define KEYMIX_IF_CONSTANT(value) \
	(__builtin_constant_p(value) ? keymix_number(value) : keymix_argument())
#define KEYMIX_REQUIRE(condition, subject, message) \
	((uint32_t)keymix_require<decltype(subject), subject, (condition)>::zero)

#else /* C */

#define KEYMIX_FACTS __extension__ enum
#define KEYMIX_NAMED_FACTS(tag) __extension__ enum tag
#define KEYMIX_CHOOSE(condition, a, b) __typeof__(__builtin_choose_expr(condition, (a)0, (b)0))
#define KEYMIX_IS_SAME(a, b) __builtin_types_compatible_p(a, b)
#ifdef __CHECKER__
#define KEYMIX_IS_INTEGER(of) 1 /* sparse cannot tell, and the compiler will */
#else
/* The classes from 1 to 4 are integers, characters, enums and bool. */
#define KEYMIX_IS_NUMBER(value) (__builtin_classify_type(value) - 1U < 4)
#define KEYMIX_IS_INTEGER(of) \
	(KEYMIX_IS_NUMBER(*(__typeof__(of) *)0) && !__builtin_types_compatible_p(of, char))
#endif
#define KEYMIX_AS(of, value) (of)value
#define KEYMIX_TYPE_SIGNED(of, width) ((of)-1 < (of)1)
#define KEYMIX_TYPE_BITS(of) ((of)2 == 1 ? 1 : 8 * (int)sizeof(of)) /* only bool makes 2 a 1 */
#define KEYMIX_BUFFER(fields, qualifier) qualifier void *
#if defined(__SIZEOF_INT128__) && !defined(__CHECKER__)
#define KEYMIX_ARGUMENT(is_signed) __int128_t
#define KEYMIX_OVERFLOWS(parameter, is_signed) \
	((int64_t)((parameter) >> 64) != ((is_signed) ? (int64_t)(parameter) >> 63 : 0))
#else
#define KEYMIX_ARGUMENT(is_signed) KEYMIX_CHOOSE(is_signed, int64_t, uint64_t)
#define KEYMIX_OVERFLOWS(parameter, is_signed) 0
#endif
#define KEYMIX_BITS_IN(parameter) (uint64_t)parameter
#define KEYMIX_LOW_BITS(value) ((uint64_t)(value))
#define KEYMIX_NEGATIVE(value) ((value) < 0)
#define KEYMIX_NO_FLOAT(value)                                                                \
	KEYMIX_REQUIRE(_Generic(1 ? (value) : (value),                                        \
				float: 0, double: 0, long double: 0, default: 1), ,           \
		       "keymix: a field takes no floating-point value: round " #value " first")

/*
 * Evaluate @value once, into a variable @held of its own type. held##_constant is its value if
 * it is an integer constant expression, and else 0. Only such an expression makes a null
 * pointer constant, and only that takes the type of the other side of the colon.
 */
#define KEYMIX_HOLD(held, value)                                                              \
	__typeof__(1 ? (value) : (value)) held = (value);                                     \
	_Static_assert(_Generic(held, float: 0, double: 0, long double: 0, default: 1),       \
		       "keymix: a field takes no floating-point value: round " #value " first"); \
	KEYMIX_FACTS { held##_constant = (int64_t)__builtin_choose_expr(_Generic(             \
		1 ? (void *)(0 * (uintptr_t)KEYMIX_IF_NUMBER(held, value)) : (int *)0,        \
		int *: 1, default: 0), KEYMIX_IF_NUMBER(held, value), 0) };
#ifdef __CHECKER__
#define KEYMIX_IF_NUMBER(held, value) 0
#define KEYMIX_KNOWN_ROOM(array) ~0U
#else
/* The size of an array of bytes. One of 0 or 1 may be the open end of a struct. */
#define KEYMIX_KNOWN_ROOM(array)                                                              \
	sizeof(__builtin_choose_expr(KEYMIX_IS_SAME(__typeof__(array), uint8_t[]) &&          \
				     !KEYMIX_IS_SAME(__typeof__(array), uint8_t[0]) &&        \
				     !KEYMIX_IS_SAME(__typeof__(array), uint8_t[1]),          \
				     array, *(char (*)[4096])0))
#define KEYMIX_IF_NUMBER(held, value) __builtin_choose_expr(KEYMIX_IS_NUMBER(held), (value), 0)
#endif
#define KEYMIX_IS_UINT64(held) _Generic(held, unsigned long: 1, unsigned long long: 1, default: 0)
#define KEYMIX_CONSTANT_FITS(held, width, is_signed)                                          \
	(held##_constant < 0 && !KEYMIX_IS_UINT64(held) ?                                     \
		 (is_signed) && (uint64_t)~held##_constant <= KEYMIX_ONES(width) >> 1 :       \
		 (uint64_t)held##_constant <= KEYMIX_ONES(width) >> (is_signed))
/* Whether a parameter of 64 bits would take it for a value of the other sign. */
#define KEYMIX_WRAPS(held, is_signed)                                                         \
	(KEYMIX_NATIVE_BITS == 32 && KEYMIX_IS_UINT64(held) == (is_signed) &&                 \
	 (int64_t)KEYMIX_IF_NUMBER(held, held) < 0)
/* What has passed that test, in a type that draws no warning at a parameter, a length's too. */
#if KEYMIX_NATIVE_BITS == 64 || defined(__CHECKER__)
#define KEYMIX_PASS(held, is_signed) held
#else
#define KEYMIX_PASS(held, is_signed)                                                          \
	__builtin_choose_expr(KEYMIX_IS_NUMBER(held), (KEYMIX_CHOOSE(is_signed,               \
		int64_t, KEYMIX_CHOOSE(sizeof(held) > sizeof(uintptr_t), uint64_t, uintptr_t))) \
		KEYMIX_IF_NUMBER(held, held), held)
#endif
#define KEYMIX_REQUIRE(condition, subject, message) \
	(0 * (uint32_t)sizeof(struct { _Static_assert(condition, message); char keymix_unused; }))

#endif

#define KEYMIX_WITH_SIGN(f) f##_minus = -1

/* The unsigned and the signed integer of 1, 2, 4 or 8 bytes. */
#define KEYMIX_UINT(bytes)                                                                    \
	KEYMIX_CHOOSE((bytes) <= 2, KEYMIX_CHOOSE((bytes) == 1, uint8_t, uint16_t),           \
		      KEYMIX_CHOOSE((bytes) == 4, uint32_t, uint64_t))
#define KEYMIX_INT(bytes)                                                                     \
	KEYMIX_CHOOSE((bytes) <= 2, KEYMIX_CHOOSE((bytes) == 1, int8_t, int16_t),             \
		      KEYMIX_CHOOSE((bytes) == 4, int32_t, int64_t))

/* Whether text starts with a letter or an underscore. sparse takes the call for no constant. */
#ifdef __CHECKER__
#define KEYMIX_IS_NAME(text) 1
#else
#define KEYMIX_IS_NAME(text) (__builtin_strncmp(text, "@", 1) > 0)
#endif
/* clang-format on */

/*
 * Whether 64 bits are out of the range of a field with the same sign. Taken apart for a small
 * core, the test shrinks to one comparison if the argument has 32 bits.
 */
#define KEYMIX_HALVES_MISFIT(bits, width, is_signed)                   \
	((uint32_t)(width > 32 ? bits >> 32 : bits) +                  \
			 ((uint32_t)is_signed << ((width - 1) & 31)) > \
		 ~(uint32_t)0 >> (-width & 31) ||                      \
	 (width <= 32 && (is_signed ? (int64_t)bits != (int32_t)bits : bits >> 32 != 0)))

KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool keymix_bits_misfit(uint64_t bits, uint32_t width,
							      bool is_signed)
{
	if (KEYMIX_NATIVE_BITS == 32)
		return KEYMIX_HALVES_MISFIT(bits, width, is_signed);
	return bits + ((uint64_t)is_signed << (width - 1)) > ~(uint64_t)0 >> (64 - width);
}

/* The same for a parameter. One of 64 bits has been made that type already. */
#if defined(__cplusplus) || (defined(__SIZEOF_INT128__) && !defined(__CHECKER__))
KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool keymix_misfits(KEYMIX_ARGUMENT(true) value,
							  uint32_t width, bool is_signed)
{
	return keymix_bits_misfit(KEYMIX_BITS_IN(value), width, is_signed) ||
	       KEYMIX_OVERFLOWS(value, is_signed);
}

#define KEYMIX_MISFITS(f, value) keymix_misfits(value, f##_width, f##_signed)
#else
#define keymix_misfits(value, ...) keymix_bits_misfit((uint64_t)value, __VA_ARGS__)
/* In line, this is also short in firmware that is built with -O0. */
#define KEYMIX_MISFITS(f, value) KEYMIX_HALVES_MISFIT((uint64_t)value, f##_width, f##_signed)
#endif

#endif
