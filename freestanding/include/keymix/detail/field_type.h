/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the compiler can tell of a field's type, in C and in C++.
 *
 * KEYMIX_FACTS(tag) { ... }       constants of up to 64 bits; one must be negative to have signs
 * KEYMIX_CHOOSE(condition, a, b)  one of two types
 * KEYMIX_IS_SAME(a, b)            whether two types are one
 * KEYMIX_IS_INTEGER(type)         whether it is bool, an enum or an integer with a fixed sign
 * KEYMIX_TYPE_BITS(type)          the most bits that a field of it can have
 * KEYMIX_TYPE_SIGNED(type, width) whether such a field is signed
 * KEYMIX_BUFFER(fields, const)    a pointer to a buffer; in C++, not to the struct @fields
 */
#ifndef KEYMIX_DETAIL_FIELD_TYPE_H
#define KEYMIX_DETAIL_FIELD_TYPE_H

#include <keymix/types.h>

#pragma GCC system_header
/* clang-format off */

#ifdef __cplusplus
extern "C++" {
template <bool, class Yes, class No = void> struct keymix_choice { typedef Yes type, if_yes; };
template <class Yes, class No> struct keymix_choice<false, Yes, No> { typedef No type; };
template <class, class> struct keymix_same { static const bool is{}; };
template <class Both> struct keymix_same<Both, Both> { static const bool is = true; };

/* An enum as its integer, and anything else as it is. Only integers and classes have a %. */
template <class Of, bool = __is_enum(Of)> struct keymix_plain { typedef Of type; };
template <class Of> struct keymix_plain<Of, true> { typedef __underlying_type(Of) type; };
template <class Of> using keymix_widened = decltype(*(typename keymix_plain<Of>::type *)0 % 1LL);

/* An enum class is an int unless it says otherwise, but in a narrower field it starts at 0. */
template <class Of, class = void> struct keymix_integer {
	static const int64_t valid{}, bits = 64, signed_from{};
};
template <class Of> struct keymix_integer<
	Of, typename keymix_choice<!__is_class(Of), void, keymix_widened<Of>>::if_yes> {
	typedef const typename keymix_plain<Of>::type number;
	static uint8_t converts(int32_t);
	static uint16_t converts(...);
	static const bool valid =
		!keymix_same<number, const char>::is && !keymix_same<number, const wchar_t>::is;
	static const int64_t bits = keymix_same<number, const bool>::is ? 1 : 8 * sizeof(Of);
	static const int64_t signed_from = (number)-1 > 0 ? 1000 :
		keymix_same<number, const int>::is && sizeof(converts(Of())) == 2 ? bits : 0;
};

template <class Fields, class Void, class Byte> struct keymix_buffer {
	Void *start;

	__attribute__((__always_inline__)) keymix_buffer(Void *bytes) : start(bytes) {}
	keymix_buffer(Fields *keymix_takes_the_buffer_here_and_not_the_struct) = delete;
	__attribute__((__always_inline__)) operator Byte *() const { return (Byte *)start; }
};
}

#define KEYMIX_FACTS(tag) enum tag : int64_t
#define KEYMIX_CHOOSE(condition, a, b) keymix_choice<(condition), a, b>::type
#define KEYMIX_IS_SAME(a, b) (keymix_same<a, b>::is)
#define KEYMIX_IS_INTEGER(of) keymix_integer<of>::valid
#define KEYMIX_TYPE_BITS(of) keymix_integer<of>::bits
#define KEYMIX_TYPE_SIGNED(of, width) (keymix_integer<of>::signed_from <= width)
#define KEYMIX_BUFFER(fields, access) keymix_buffer<access fields, access void, access uint8_t>
#else
#define KEYMIX_FACTS(tag) __extension__ enum tag
#define KEYMIX_CHOOSE(condition, a, b) __typeof__(__builtin_choose_expr(condition, (a)0, (b)0))
#define KEYMIX_IS_SAME __builtin_types_compatible_p
#define KEYMIX_IS_INTEGER(of) (KEYMIX_IS_NUMBER(*(__typeof__(of) *)0) && !KEYMIX_IS_PLAIN_CHAR(of))
#define KEYMIX_TYPE_BITS(of) ((of)2 == 1 ? 1 : 8 * (int)sizeof(of)) /* only bool makes 2 a 1 */
#define KEYMIX_TYPE_SIGNED(of, width) ((of)-1 < (of)1)
#define KEYMIX_BUFFER(fields, access) access void *
#endif

/* The unsigned or the signed integer of 1, 2, 4 or 8 bytes: @sign is uint or int. */
#define KEYMIX_SIZED(sign, bytes)                                                             \
	KEYMIX_CHOOSE((bytes) <= 2, KEYMIX_CHOOSE((bytes) == 1, sign##8_t, sign##16_t),       \
		      KEYMIX_CHOOSE((bytes) == 4, sign##32_t, sign##64_t))

/*
 * The classes from 1 to 4 are integers, characters, enums and bool. A type in the byte order of a
 * wire is a plain integer to the compiler, so it is hidden. sparse leaves these to the compiler:
 * under -funsigned-char, it takes uint8_t for char.
 */
#ifdef __CHECKER__
#define KEYMIX_IS_NUMBER(value) 1
#define KEYMIX_IS_PLAIN_CHAR(of) 0
#define KEYMIX_STARTS_AS_A_NAME(text) 1
#define KEYMIX_HIDE_WIRE_TYPES
#else
#define KEYMIX_IS_NUMBER(value) (__builtin_classify_type(value) - 1U < 4)
#define KEYMIX_IS_PLAIN_CHAR(of) KEYMIX_IS_SAME(of, char)
#define KEYMIX_STARTS_AS_A_NAME(text) (__builtin_strncmp(text, "@", 1) > 0)
#define KEYMIX_HIDE_WIRE_TYPES                                                                \
	KEYMIX_ATTRIBUTE(__unused__) typedef struct keymix_text __be16, __be32, __be64, __le16, \
		__le32, __le64, __sum16, __wsum;
#endif

#endif
