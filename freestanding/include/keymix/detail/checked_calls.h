/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How KEYMIX_PACK(), KEYMIX_MISFIT() and KEYMIX_SET_FIELD() see each argument in its own type. */
#ifndef KEYMIX_DETAIL_CHECKED_CALLS_H
#define KEYMIX_DETAIL_CHECKED_CALLS_H

#include <keymix/detail/declare.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_CODE_WIDTH(o, id) (o##_keymix_argument_##id % 128)
#define KEYMIX_CODE_SIGNED(o, id) (o##_keymix_argument_##id / 128)

#ifdef __cplusplus
/* A number as it is, and 0 for anything else. */
extern "C++" {
template <class Of, class = typename keymix_choice<!__is_class(Of), void>::if_yes>
constexpr keymix_argument keymix_number(Of value) { return value; }
template <class Of> constexpr keymix_argument keymix_number(Of *) { return 0; }
template <class Of, class = typename keymix_choice<__is_class(Of), void>::if_yes>
constexpr keymix_argument keymix_number(const Of &) { return 0; }
constexpr keymix_argument keymix_number(decltype(nullptr)) { return 0; }
}
#define KEYMIX_IF_CONSTANT(value) \
	(__builtin_constant_p(value) ? keymix_number(value) : keymix_argument())
#define KEYMIX_CHECKED_PACK(o, key, ...) \
	KEYMIX_RESULT(o##_pack(key, __VA_ARGS__) KEYMIX_EACH(KEYMIX_CHECK_ARGUMENT, o, __VA_ARGS__))
#define KEYMIX_CHECK_ARGUMENT(o, id, value, before)                                           \
	+ (int32_t)keymix_require<o##_keymix_refusal_##id *, nullptr, KEYMIX_FITS(            \
		KEYMIX_CODE_WIDTH(o, id), KEYMIX_CODE_SIGNED(o, id),                          \
		KEYMIX_IF_CONSTANT(value))>::zero
#define KEYMIX_CHECKED_MISFIT(o, ...) o##_misfit(__VA_ARGS__)
#else
/*
 * Evaluate @value once, into a variable @held of its own type. held##_constant is its value if
 * it is an integer constant expression, and else 0. Only such an expression makes a null
 * pointer constant, and only that takes the type of the other side of the colon.
 */
#define KEYMIX_HOLD(held, value)                                                              \
	__typeof__(1 ? (value) : (value)) held = (value);                                     \
	_Static_assert(_Generic(held, float: 0, double: 0, long double: 0, default: 1),       \
		       "keymix: a field takes no floating-point value: round " #value " first"); \
	KEYMIX_FACTS() { held##_constant = (int64_t)__builtin_choose_expr(_Generic(           \
		1 ? (void *)(0 * (uintptr_t)KEYMIX_IF_NUMBER(held, value)) : (int *)0,        \
		int *: 1, default: 0), KEYMIX_IF_NUMBER(held, value), 0) };
#ifdef __CHECKER__
#define KEYMIX_IF_NUMBER(held, value) 0
#define KEYMIX_KNOWN_ROOM(array) ~0U
#else
#define KEYMIX_IF_NUMBER(held, value) __builtin_choose_expr(KEYMIX_IS_NUMBER(held), (value), 0)
/* The size of an array of bytes. One of 0 or 1 may be the open end of a struct. */
#define KEYMIX_KNOWN_ROOM(array) sizeof(__builtin_choose_expr(                                \
	KEYMIX_IS_BYTES(array, ) && !KEYMIX_IS_BYTES(array, 0) && !KEYMIX_IS_BYTES(array, 1), \
	array, *(char (*)[4096])0))
#define KEYMIX_IS_BYTES(array, count) KEYMIX_IS_SAME(__typeof__(array), uint8_t[count])
#endif
#define KEYMIX_IS_UINT64(held) _Generic(held, unsigned long: 1, unsigned long long: 1, default: 0)
#define KEYMIX_CONSTANT_FITS(held, width, is_signed)                                          \
	(held##_constant < 0 && !KEYMIX_IS_UINT64(held) ?                                     \
		 (is_signed) && (uint64_t)~held##_constant <= KEYMIX_ONES(width) >> 1 :       \
		 (uint64_t)held##_constant <= KEYMIX_ONES(width) >> (is_signed))
/* Whether a parameter of 64 bits would take it for a value of the other sign. */
#define KEYMIX_WRAPS(held, is_signed) (KEYMIX_NATIVE_BITS == 32 && \
	KEYMIX_IS_UINT64(held) == (is_signed) && (int64_t)KEYMIX_IF_NUMBER(held, held) < 0)
/* What has passed that test, in a type that draws no warning at a parameter, a length's too. */
#if KEYMIX_NATIVE_BITS == 64 || defined(__CHECKER__)
#define KEYMIX_PASS(held, is_signed) held
#else
#define KEYMIX_PASS(held, is_signed) __builtin_choose_expr(KEYMIX_IS_NUMBER(held), (KEYMIX_CHOOSE( \
	is_signed, int64_t, KEYMIX_CHOOSE(sizeof(held) > sizeof(uintptr_t), uint64_t, uintptr_t))) \
	KEYMIX_IF_NUMBER(held, held), held)
#endif

#define KEYMIX_CHECKED_PACK(o, key, ...) KEYMIX_RESULT(__extension__({                        \
		KEYMIX_EACH(KEYMIX_HOLD_ARGUMENT, o, __VA_ARGS__)                             \
		(0 KEYMIX_EACH(KEYMIX_WRAPPED, o, __VA_ARGS__)) ? -KEYMIX_ERANGE :            \
			(KEYMIX_EACH(KEYMIX_CHECK_ARGUMENT, o, __VA_ARGS__)                   \
			 o##_pack(key KEYMIX_EACH(KEYMIX_HELD, o, __VA_ARGS__)));             \
	}))
#define KEYMIX_CHECKED_MISFIT(o, ...) __extension__({                                         \
		KEYMIX_EACH(KEYMIX_HOLD_ARGUMENT, o, __VA_ARGS__)                             \
		o##_keymix_misfit(0 KEYMIX_EACH(KEYMIX_WRAPPED, o, __VA_ARGS__)               \
				  KEYMIX_EACH(KEYMIX_HELD, o, __VA_ARGS__));                  \
	})
#define KEYMIX_HOLD_ARGUMENT(o, id, value, before) KEYMIX_HOLD(keymix_##id, value)
#define KEYMIX_HELD(o, id, value, before) , KEYMIX_PASS(keymix_##id, KEYMIX_CODE_SIGNED(o, id))
#define KEYMIX_WRAPPED(o, id, value, before) \
	| (uint64_t)KEYMIX_WRAPS(keymix_##id, KEYMIX_CODE_SIGNED(o, id)) << KEYMIX_INDEX_OF(id)
#define KEYMIX_CHECK_ARGUMENT(o, id, value, before) (void)sizeof(*__builtin_choose_expr(      \
	KEYMIX_CONSTANT_FITS(keymix_##id, KEYMIX_CODE_WIDTH(o, id), KEYMIX_CODE_SIGNED(o, id)), \
	(char *)0, (o##_keymix_refusal_##id *)0)),
#endif

/* The bytes that a buffer needs for a field, from its facts by name. */
#define KEYMIX_END(o, field)                                                                  \
	KEYMIX_END_OF((uint32_t)o##_keymix_size, KEYMIX_FACT(o##_keymix_field_##field, 35, 3), \
		      KEYMIX_LOW(o, field) / 8, (KEYMIX_LOW(o, field) + KEYMIX_WIDTH(o, field) + \
		      KEYMIX_FACT(o##_keymix_field_##field, 37, 0xffff) - 1) / 8)
#define KEYMIX_END_OF(size, order, low, top)                                                  \
	(order & KEYMIX_SWAPPED ? KEYMIX_BYTE_AT(size, order, order & 1 ? low : top) / 4 * 4 + 4 : \
	 order & KEYMIX_REVERSED ? size - low : top + 1)

#endif
