/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_KEY() writes for each field. */
#ifndef KEYMIX_DETAIL_FIELDS_H
#define KEYMIX_DETAIL_FIELDS_H

#include <keymix/detail/bits.h>
#include <keymix/detail/each.h>

/* clang-format off */

/* A key's layout as data: a byte for each field, and the names with a space after each. */
#define KEYMIX_LAYOUT_WIDTH(byte) (((byte) & 63U) + 1)
#define KEYMIX_LAYOUT_SIGNED 64U
#define KEYMIX_LAYOUT_RESERVED 128U

struct keymix_layout {
	const uint8_t *fields;
	const char *names;
	uint32_t bits;
};

/* A type that depends on a constant: the one thing here that C11 alone cannot say. */
#ifdef __cplusplus
extern "C++" {
template <bool, class Yes, class> struct keymix_choice { typedef Yes type; };
template <class Yes, class No> struct keymix_choice<false, Yes, No> { typedef No type; };
}
#define KEYMIX_CHOOSE(condition, a, b) keymix_choice<(condition), a, b>::type
#else
#define KEYMIX_CHOOSE(condition, a, b) \
	__typeof__(_Generic((char (*)[1 + !(condition)])NULL, char (*)[1]: (a)0, default: (b)0))
#endif

#define KEYMIX_UNIT(bits)                                                                     \
	KEYMIX_CHOOSE((bits) <= 16, KEYMIX_CHOOSE((bits) <= 8, uint8_t, uint16_t),            \
		      KEYMIX_CHOOSE((bits) <= 32 || 64 < (bits), uint32_t, uint64_t))

/* The constants of a key and of its fields, as enumerators. */
#define KEYMIX_BITS(key) ((uint32_t)key##_keymix_bits)
#define KEYMIX_WIDTH(key, field) ((uint32_t)key##_keymix_width_##field)
#define KEYMIX_SIGNED(key, field) ((uint32_t)key##_keymix_signed_##field != 0)
#define KEYMIX_SHIFT(key, field) (KEYMIX_BITS(key) - 1 - (uint32_t)key##_keymix_last_##field)
#define KEYMIX_SPAN(key, field) \
	KEYMIX_BITS(key), KEYMIX_SHIFT(key, field), KEYMIX_WIDTH(key, field)

/* Call PASS_3(key, n, type, field, width) for a field, PASS_1(key, n, width) if reserved. */
#define KEYMIX_PASS(pass, key, ...) KEYMIX_EACH(KEYMIX_PASS_ONE, (pass, key), __VA_ARGS__)
#define KEYMIX_OPEN(...) __VA_ARGS__
#define KEYMIX_PASS_ONE(both, n, item) KEYMIX_PASS_OPEN(KEYMIX_OPEN both, n, KEYMIX_OPEN item)
#define KEYMIX_PASS_OPEN(...) KEYMIX_PASS_CALL(__VA_ARGS__)
#define KEYMIX_PASS_CALL(pass, key, n, ...) \
	KEYMIX_PASTE(pass, _, KEYMIX_COUNT(__VA_ARGS__))(key, n, __VA_ARGS__)

/*
 * An enumerator is one more than the last, so each field starts where the one
 * before it ends. A repeated name is a repeated enumerator.
 */
#define KEYMIX_PLACE_BITS(key, field, width)                                                  \
	key##_keymix_first_##field,                                                           \
	key##_keymix_last_##field = key##_keymix_first_##field + (int32_t)(width) - 1,
#define KEYMIX_OFFSET_3(key, n, type, field, width) KEYMIX_PLACE_BITS(key, field, width)
#define KEYMIX_OFFSET_1(key, n, width) KEYMIX_PLACE_BITS(key, n, width)

/*
 * A field's type as an integer. C++ gives an enum a sign of its own, and C that
 * of the integer beneath it. Plain char has a sign that depends on the target.
 */
#ifdef __cplusplus
extern "C++" {
template <class Of, bool = __is_enum(Of)> struct keymix_number { typedef Of type; };
template <class Of> struct keymix_number<Of, true> { typedef __underlying_type(Of) type; };
template <class> struct keymix_is_char { enum { holds = 0 }; };
template <> struct keymix_is_char<char> { enum { holds = 1 }; };
}
#define KEYMIX_AS(field_type, number) ((keymix_number<field_type>::type)(number))
#define KEYMIX_IS_UNFIT(field_type) \
	(keymix_is_char<keymix_number<field_type>::type>::holds || KEYMIX_AS(field_type, 1) / 2 > 0)
#else
#define KEYMIX_AS(field_type, number) ((field_type)(number))
#ifdef __CHECKER__
#define KEYMIX_IS_UNFIT(field_type) 0 /* sparse takes a uint8_t for the kernel's plain char */
#else
#define KEYMIX_IS_UNFIT(field_type) \
	_Generic((field_type *)NULL, char *: 1, float *: 1, double *: 1, default: 0)
#endif
#endif

/* Only bool turns 2 into 1. */
#define KEYMIX_TYPE_BITS(type) \
	(KEYMIX_AS(type, 2) == KEYMIX_AS(type, 1) ? 1 : 8 * (int64_t)sizeof(type))
#define KEYMIX_FACTS_3(key, n, type, field, width)                                            \
	enum {                                                                                \
		key##_keymix_width_##field = (width),                                         \
		key##_keymix_signed_##field = KEYMIX_AS(type, -1) < KEYMIX_AS(type, 1)        \
	};                                                                                    \
	KEYMIX_ASSERT(!KEYMIX_IS_UNFIT(type),                                                 \
		      "keymix: field " #field " of key " #key                                 \
		      " needs an integer type with a fixed sign, such as uint8_t");           \
	KEYMIX_ASSERT((int64_t)(width) >= 1,                                                  \
		      "keymix: field " #field " of key " #key " needs a width of 1 or more"); \
	KEYMIX_ASSERT((int64_t)(width) <= KEYMIX_TYPE_BITS(type) && (int64_t)(width) <= 64,   \
		      "keymix: field " #field " of key " #key " is wider than its type");
#define KEYMIX_FACTS_1(key, n, width)                                                         \
	enum { key##_keymix_width_##n = (width) };                                            \
	KEYMIX_ASSERT((int64_t)(width) >= 1 && (int64_t)(width) <= 64,                        \
		      "keymix: a reserved field of key " #key " needs a width of 1 to 64");

#define KEYMIX_WIDE(key, field) KEYMIX_CHOOSE(KEYMIX_SIGNED(key, field), int64_t, uint64_t)
#define KEYMIX_MISFITS(key, field, value) \
	keymix_misfits((uint64_t)(value), KEYMIX_WIDTH(key, field), KEYMIX_SIGNED(key, field))

#define KEYMIX_PARAMETER_3(key, n, type, field, width) , KEYMIX_WIDE(key, field) field##_value
#define KEYMIX_PARAMETER_1(key, n, width)
#define KEYMIX_DROP_FIRST_(first, ...) __VA_ARGS__
#define KEYMIX_DROP_FIRST(...) KEYMIX_DROP_FIRST_(__VA_ARGS__)

#define KEYMIX_CHECK_3(key, n, type, field, width) || KEYMIX_MISFITS(key, field, field##_value)
#define KEYMIX_CHECK_1(key, n, width)

#define KEYMIX_BLAME_3(key, n, type, field, width) \
	KEYMIX_MISFITS(key, field, field##_value) ? #field :
#define KEYMIX_BLAME_1(key, n, width)

#define KEYMIX_LAY(key, field, value) \
	keymix_key_put(keymix_key, KEYMIX_SPAN(key, field), value, KEYMIX_IN_ORDER);
#define KEYMIX_VALUES_3(key, n, type, field, width) KEYMIX_LAY(key, field, (uint64_t)field##_value)
#define KEYMIX_VALUES_1(key, n, width) KEYMIX_LAY(key, n, 0)
#define KEYMIX_USED_3(key, n, type, field, width) KEYMIX_LAY(key, field, ~(uint64_t)0)
#define KEYMIX_USED_1 KEYMIX_VALUES_1
#define KEYMIX_SIGNS_3(key, n, type, field, width) \
	KEYMIX_LAY(key, field, (uint64_t)KEYMIX_SIGNED(key, field) << (((width) - 1) & 63))
#define KEYMIX_SIGNS_1 KEYMIX_VALUES_1

#define KEYMIX_BYTE_3(key, n, type, field, width) \
	(uint8_t)((KEYMIX_WIDTH(key, field) - 1) | KEYMIX_SIGNED(key, field) * KEYMIX_LAYOUT_SIGNED),
#define KEYMIX_BYTE_1(key, n, width) (uint8_t)((KEYMIX_WIDTH(key, n) - 1) | KEYMIX_LAYOUT_RESERVED),
#define KEYMIX_NAME_3(key, n, type, field, width) #field " "
#define KEYMIX_NAME_1(key, n, width)

/* Whether a field's layout byte and shift are these. A frozen table checks its key so. */
#define KEYMIX_FIELD_IS(key, field, shift, byte)                                              \
	(KEYMIX_SHIFT(key, field) == (shift) &&                                               \
	 KEYMIX_WIDTH(key, field) == KEYMIX_LAYOUT_WIDTH(byte) &&                             \
	 KEYMIX_SIGNED(key, field) == (((byte) & KEYMIX_LAYOUT_SIGNED) != 0))

#define KEYMIX_ACCESS_3(key, n, type, field, width)                                           \
	KEYMIX_ALWAYS_INLINE type key##_get_##field(const struct key *keymix_key)                      \
	{                                                                                     \
		uint64_t keymix_raw = keymix_key_get(keymix_key, KEYMIX_SPAN(key, field));    \
									                      \
		if (KEYMIX_SIGNED(key, field))                                                \
			keymix_raw = keymix_sign_extend(keymix_raw, KEYMIX_WIDTH(key, field)); \
		return (type)keymix_raw;                                                      \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t key##_set_##field(struct key *keymix_key,                       \
						KEYMIX_WIDE(key, field) field##_value)        \
	{                                                                                     \
		if (keymix_unlikely(KEYMIX_MISFITS(key, field, field##_value)))               \
			return -KEYMIX_ERANGE;                                                \
		keymix_key_put(keymix_key, KEYMIX_SPAN(key, field), (uint64_t)field##_value,  \
			       KEYMIX_REPLACE);                                               \
		return 0;                                                                     \
	}
#define KEYMIX_ACCESS_1(key, n, width)

/* 0, as a constant expression, or a stop of the build with @message. */
#ifdef __cplusplus
extern "C++" {
template <class Type, Type *subject, bool holds> struct keymix_require {
	static_assert(holds, "keymix: the constant does not fit the field or key named beside this");
	enum : uint32_t { zero };
};
}
#define KEYMIX_REQUIRE(condition, subject, message) \
	((uint32_t)keymix_require<decltype(subject), subject, (condition)>::zero)
#else
#define KEYMIX_REQUIRE(condition, subject, message) \
	(0 * (uint32_t)sizeof(struct { _Static_assert(condition, message); char keymix_unused; }))
#endif

/* The sign is read in the constant's own type, so UINT64_MAX does not pass for -1. */
#define KEYMIX_NEGATIVE(value) (((value) + 0LL) < 1 && ((value) + 0LL) != 0)
#define KEYMIX_ONES(width) (~(uint64_t)0 >> (64 - (width)))
#define KEYMIX_FITS(key, field, value)                                                        \
	((KEYMIX_SIGNED(key, field) || !KEYMIX_NEGATIVE(value)) &&                            \
	 !((KEYMIX_NEGATIVE(value) ? ~(uint64_t)(value) : (uint64_t)(value)) &                \
	   ~(KEYMIX_ONES(KEYMIX_WIDTH(key, field)) >> KEYMIX_SIGNED(key, field))))
#define KEYMIX_CONSTANT(key, field, value)                                                    \
	(((uint64_t)(value) & KEYMIX_ONES(KEYMIX_WIDTH(key, field))) +                        \
	 KEYMIX_REQUIRE(KEYMIX_FITS(key, field, value), key##_get_##field,                    \
			"keymix: the constant does not fit field " #field " of key " #key))

/* clang-format on */

#endif
