/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * C converts an argument before the function can see it: 0.25 becomes 0, and a
 * uint64_t loses its top half. So the hash calls are also macros, which pass each
 * number through one of these. All evaluate it once, and cost no instruction.
 *
 * No function here has a floating-point type in its signature until a caller
 * passes one, because kernels and -mgeneral-regs-only forbid those.
 */
#ifndef KEYMIX_DETAIL_ARGUMENTS_H
#define KEYMIX_DETAIL_ARGUMENTS_H

#include <keymix/detail/flash_text.h>
#include <keymix/types.h>

#define KEYMIX_F32_SIGN 0x80000000U
#define KEYMIX_F32_INFINITY 0x7f800000U
#define KEYMIX_F32_UNIT 0x00800000U /* the lowest bit of the exponent */

/* The bits of the double that equals a float, with no floating-point instruction. */
KEYMIX_INLINE uint64_t keymix_f32_widen(uint32_t bits)
{
	uint32_t magnitude = bits & ~KEYMIX_F32_SIGN, rebias = 1023 - 127, high;

	if (magnitude >= KEYMIX_F32_INFINITY) {
		rebias = 2047 - 255;
		if (magnitude > KEYMIX_F32_INFINITY)
			magnitude |= KEYMIX_F32_UNIT >> 1; /* widening makes a NaN quiet */
	} else if (!magnitude) {
		rebias = 0;
	} else {
		/* A subnormal float is a normal double. */
		for (; magnitude < KEYMIX_F32_UNIT; magnitude <<= 1)
			rebias--;
	}
	/* A double has 29 more bits of fraction. */
	high = (bits & KEYMIX_F32_SIGN) | ((magnitude >> 3) + (rebias << 20));
	return (uint64_t)high << 32 | magnitude << 29;
}

/* clang-format off */

#ifdef __cplusplus
extern "C++" {

/* For sizeof. Overloads also take bit-fields, and classes that convert to a number. */
#define KEYMIX_SAME_TYPE(type) type keymix_same_type(type);
KEYMIX_SAME_TYPE(bool) KEYMIX_SAME_TYPE(char) KEYMIX_SAME_TYPE(signed char)
KEYMIX_SAME_TYPE(unsigned char) KEYMIX_SAME_TYPE(short) KEYMIX_SAME_TYPE(unsigned short)
KEYMIX_SAME_TYPE(char16_t) KEYMIX_SAME_TYPE(int) KEYMIX_SAME_TYPE(unsigned int)
KEYMIX_SAME_TYPE(long) KEYMIX_SAME_TYPE(unsigned long) KEYMIX_SAME_TYPE(long long)
KEYMIX_SAME_TYPE(unsigned long long) KEYMIX_SAME_TYPE(float) KEYMIX_SAME_TYPE(double)
KEYMIX_SAME_TYPE(long double)
#undef KEYMIX_SAME_TYPE

template <bool value> struct keymix_constant { enum { is = value }; };

template <class Integer, class Real> KEYMIX_ALWAYS_INLINE Integer keymix_bits_of(Real value)
{
	Integer bits = 0;

	__builtin_memcpy(&bits, &value,
			 sizeof(bits) < sizeof(value) ? sizeof(bits) : sizeof(value));
	return bits;
}

template <class Number> struct keymix_type {
	enum {
		is_real = static_cast<Number>(1) / 2 > 0,
		integer_size = is_real ? 16 : sizeof(Number)
	};
};

/* An integer is a bit pattern already. */
template <bool is_real> struct keymix_bits {
	template <class Number> static constexpr Number f32(Number value) { return value; }
	template <class Number> static constexpr Number f64(Number value) { return value; }
};

template <> struct keymix_bits<true> {
	template <class Number> static uint32_t f32(Number value)
	{
		return keymix_bits_of<uint32_t>(static_cast<float>(value));
	}

	template <class Number> static uint64_t f64(Number value)
	{
		return sizeof(double) == 4 ? keymix_f32_widen(f32(value)) :
					     keymix_bits_of<uint64_t>(static_cast<double>(value));
	}
};

}

#define KEYMIX_SIZE_OF(x) sizeof(keymix_same_type(x))
#define KEYMIX_IS_REAL(x) (keymix_type<decltype(+(x))>::is_real != 0)
#define KEYMIX_INTEGER_SIZE(x) keymix_type<decltype(+(x))>::integer_size
/* A template's argument is decided before optimizing, but an old g++ refuses this one. */
#if __GNUC__ < 9 && !defined(__clang__)
#define KEYMIX_IS_CONSTANT(x) __builtin_constant_p(x)
#else
#define KEYMIX_IS_CONSTANT(x) keymix_constant<__builtin_constant_p(x)>::is
#endif
#define KEYMIX_BITS32_OF(x) keymix_bits<KEYMIX_IS_REAL(x)>::f32(+(x))
#define KEYMIX_BITS64_OF(x) keymix_bits<KEYMIX_IS_REAL(x)>::f64(+(x))

#else

/* After a comma, sizeof also takes a bit-field. */
#define KEYMIX_SIZE_OF(x) sizeof((void)0, (x)) /* NOLINT(bugprone-sizeof-expression) */
#define KEYMIX_REAL_TYPE_CLASS 8
#define KEYMIX_IS_REAL(x) (__builtin_classify_type(x) == KEYMIX_REAL_TYPE_CLASS)
#define KEYMIX_INTEGER_SIZE(x)                                                                \
	_Generic((x), float: 16, double: 16, long long: 8, unsigned long long: 8,             \
		 long: sizeof(long), unsigned long: sizeof(long), default: 4)
#define KEYMIX_IS_CONSTANT(x) __builtin_choose_expr(__builtin_constant_p(x), 1, 0)

#define KEYMIX_BITS_OF(real, integer, x) (((union { real r; integer i; }){ (real)(x) }).i)
#define KEYMIX_BITS32_OF(x) \
	__builtin_choose_expr(KEYMIX_IS_REAL(x), KEYMIX_BITS_OF(float, uint32_t, x), x)
#if __SIZEOF_DOUBLE__ == 4 /* AVR */
#define KEYMIX_DOUBLE_BITS(x) keymix_f32_widen(KEYMIX_BITS_OF(float, uint32_t, x))
#else
#define KEYMIX_DOUBLE_BITS(x) KEYMIX_BITS_OF(double, uint64_t, x)
#endif
#define KEYMIX_BITS64_OF(x) __builtin_choose_expr(KEYMIX_IS_REAL(x), KEYMIX_DOUBLE_BITS(x), x)

#endif

/*
 * KEYMIX_WARN_UNLESS() raises a warning that is on by default, even from a header
 * in a system directory. That takes another kind of warning in each compiler.
 */
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
KEYMIX_ALWAYS_INLINE void keymix_check_argument(bool fits)
	KEYMIX_ATTRIBUTE(__diagnose_if__(!fits,
		"keymix: this argument may lose bits; use the call for its type, or cast it",
		"warning"))
{
	(void)fits;
}

#pragma clang diagnostic pop

#define KEYMIX_WARN_UNLESS(fits) keymix_check_argument(fits)
#define KEYMIX_FITS_BYTES(bytes, x)                                                            \
	(!KEYMIX_IS_CONSTANT(x) ? KEYMIX_SIZE_OF(x) <= (bytes) :                               \
	 (bytes) == 8 || KEYMIX_IS_REAL(x) ||                                                  \
	 ((uint64_t)(x) + (1ULL << (8 * (bytes) - 1))) >> (8 * (bytes) - 1) < 3)
#else
/* gcc warns of an overflow, and names this type. */
typedef uint8_t keymix_argument_may_lose_bits_so_use_a_wider_call_or_a_cast;

KEYMIX_ALWAYS_INLINE void
keymix_check_argument(keymix_argument_may_lose_bits_so_use_a_wider_call_or_a_cast overflow)
{
	(void)overflow;
}

#define KEYMIX_WARN_UNLESS(fits) keymix_check_argument((fits) ? 0 : 256)
/* gcc has its own warning for a constant that does not fit. */
#define KEYMIX_FITS_BYTES(bytes, x) (KEYMIX_IS_CONSTANT(x) || KEYMIX_SIZE_OF(x) <= (bytes))
#endif

/* clang-format on */

#ifdef __CHECKER__ /* sparse cannot classify a type */
#define KEYMIX_INTEGER_ARG(bytes, x) (x)
#define KEYMIX_HASH_ARG(bytes, x) (x)
#define KEYMIX_F32_ARG(x) (x)
#define KEYMIX_F64_ARG(x) (x)
#else
/* @x, with a warning unless it is an integer that fits @bytes. */
#define KEYMIX_INTEGER_ARG(bytes, x) \
	(KEYMIX_WARN_UNLESS(!KEYMIX_IS_REAL(x) && KEYMIX_FITS_BYTES(bytes, x)), x)

/*
 * The same by type alone, for 4 or 8 @bytes. It repeats @x only once, as calls
 * that combine hashes are nested, and each level multiplies the text.
 */
#define KEYMIX_HASH_ARG(bytes, x) (KEYMIX_WARN_UNLESS(KEYMIX_INTEGER_SIZE(x) <= (bytes)), x)

/* The bits of @x as a float or a double, or @x itself if it is an integer. */
#define KEYMIX_F32_ARG(x) (KEYMIX_WARN_UNLESS(KEYMIX_FITS_BYTES(4, x)), KEYMIX_BITS32_OF(x))
#define KEYMIX_F64_ARG(x) (KEYMIX_WARN_UNLESS(KEYMIX_FITS_BYTES(8, x)), KEYMIX_BITS64_OF(x))
#endif

#endif
