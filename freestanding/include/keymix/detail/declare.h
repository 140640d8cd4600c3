/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How a key, a layout, a register or a descriptor reads its list of fields. Any of the
 * four is called the owner.
 *
 * 1. Each field becomes a tuple, and the list a row of them: (...)(...)(...).
 * 2. A pass is a macro before that row. It calls a macro of each field's kind, so
 *    KEYMIX_MEMBERS calls KEYMIX_NUMBER_MEMBER() for a number.
 * 3. One pass gives each field its facts, which are enumerators. The others write C in
 *    terms of those, and the compiler folds it as it parses, even at -O0.
 *
 * A tuple is (m, k, w, in, o, f, type, name, role, form, before, the form's arguments...):
 *
 *	m       KEYMIX_MORE, or KEYMIX_LAST in the last tuple, which only ends the row
 *	k       its kind, which is the sort of member that it is, such as KEYMIX_NUMBER
 *	w       its kind again, or KEYMIX_NOTHING if _pack() does not write it
 *	in      what holds its bits, such as KEYMIX_IN_REGISTER
 *	o       the owner
 *	f       the prefix of its facts, as in f##_width
 *	role    KEYMIX_READ_WRITE, or what else a write does to it
 *	form    how its place was given, such as KEYMIX_AS_RANGE
 *	before  the f of the field before it, so that facts can add up
 *
 * An owner's facts that start with 016 stand for the field before its first. A unary + keeps C++
 * from warning of arithmetic on two enums.
 *
 * Every token that a macro writes for a field costs each file that includes the
 * declaration, and costs again for each macro that takes it as an argument.
 */
#ifndef KEYMIX_DETAIL_DECLARE_H
#define KEYMIX_DETAIL_DECLARE_H

#include <keymix/detail/buffer.h>
#include <keymix/detail/each.h>
#include <keymix/detail/field_type.h>
#include <keymix/detail/text.h>

/* A field's sort, by name. Frozen tables hold the first four numbers. */
#define KEYMIX_UNSIGNED_FIELD 0
#define KEYMIX_SIGNED_FIELD 1
#define KEYMIX_BYTES_FIELD 2
#define KEYMIX_STRING_FIELD 3
#define KEYMIX_SCATTERED_FIELD 4 /* added to the first two, for an array or a split field */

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

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/*
 * Call @declare, unless the owner's name is no name. A tool that is no compiler, such as
 * cppcheck, gives up on the whole file at these macros, so it sees no declaration.
 */
#if (__CHAR_BIT__ + 0)
#define KEYMIX_IF_COMPILER(declare, owner) declare
#define KEYMIX_DECLARATION(declare, written, owner) \
	KEYMIX_SECOND_OF(KEYMIX_IS_TUPLE owner, KEYMIX_CHECK_OWNER)(declare, written, owner)
#else
#define KEYMIX_IF_COMPILER(declare, owner) KEYMIX_NO_DECLARATION
#define KEYMIX_DECLARATION(declare, written, owner) KEYMIX_NO_DECLARATION
#define KEYMIX_NO_DECLARATION(owner, ...) struct owner
#endif
#define KEYMIX_IS_TUPLE(...) ~, KEYMIX_NAME_IS_MACRO,
#define KEYMIX_NAME_IS_MACRO(declare, written, ...) \
	KEYMIX_ASSERT(0, "keymix: the name " written " is also a macro: choose another") KEYMIX_DROP
#define KEYMIX_CHECK_OWNER(declare, written, owner)                                           \
	KEYMIX_ASSERT(KEYMIX_IS_NAME(#owner), "keymix: the name " written " starts with a"    \
		      " digit, or is a macro for a number: choose another");                  \
	KEYMIX_UNLESS_STRUCT(owner, declare)

/* @macro, or one that stops the build if the user wrote "struct" before @name. */
#define KEYMIX_UNLESS_STRUCT(name, macro) KEYMIX_SECOND_OF(KEYMIX_KEYWORD_##name, macro)
#define KEYMIX_KEYWORD_struct ~, KEYMIX_REFUSE_STRUCT,
#define KEYMIX_REFUSE_STRUCT(...) \
	KEYMIX_ASSERT(0, "keymix: write the name of a key or a layout without the word struct")

/*
 * Step 1. A field as the user wrote it is (type, name, ...). Its fifth element is a tag if a
 * macro made it, and otherwise its length stands for one. If @in takes that tag, then
 * in##_##tag is "~, form", and the form's macro makes the tuple.
 */
#define KEYMIX_ROW(read, owner, ...) KEYMIX_EACH(read, owner, __VA_ARGS__, (~, ~, ~, ~, keymix_end))
#define KEYMIX_READ(in, role, owner, id, field, before)                                       \
	KEYMIX_SECOND_OF(KEYMIX_PASTE(in, _, KEYMIX_SECOND_OF(KEYMIX_TAG_OF field, 0)),       \
			 KEYMIX_AS_NO_FIELD)(in, role, owner, owner##_keymix_##id,            \
					     owner##_keymix_##before, field)
#define KEYMIX_TAG_OF(...) ~, KEYMIX_FIFTH_OF(__VA_ARGS__, 4, 3, 2, 1, ~),
#define KEYMIX_FIFTH_OF(a, b, c, d, fifth, ...) fifth

#define KEYMIX_TUPLE(kind, form, in, role, owner, f, before, field) \
	KEYMIX_TUPLE_OF(kind, form, in, role, owner, f, before, KEYMIX_EXPAND field)
#define KEYMIX_TUPLE_OF(...) KEYMIX_CHECKED_TUPLE(__VA_ARGS__)
#define KEYMIX_CHECKED_TUPLE(kind, form, in, role, owner, f, before, type, name, ...)         \
	KEYMIX_SECOND_OF(KEYMIX_STARTS_A_TUPLE name, KEYMIX_GOOD_TUPLE)(                      \
		KEYMIX_MORE, kind, role##_WRITES(kind), in, owner, f, type, name,             \
		role, form, before, __VA_ARGS__)
#define KEYMIX_STARTS_A_TUPLE(...) ~, KEYMIX_MACRO_TUPLE,
#define KEYMIX_GOOD_TUPLE(...) (__VA_ARGS__)

/* What is no field gives its error, and then takes part in no pass. */
#define KEYMIX_EMPTY_TUPLE(more, form, in, owner, f, before, ...)                             \
	(more, KEYMIX_NOTHING, KEYMIX_NOTHING, in, owner, f, ~, ~, KEYMIX_READ_WRITE,         \
	 form, before, __VA_ARGS__)
#define KEYMIX_AS_NO_FIELD(in, role, owner, f, before, ...)                                   \
	KEYMIX_EMPTY_TUPLE(KEYMIX_MORE, KEYMIX_AS_ERROR, in, owner, f, before,                \
			   "[" #__VA_ARGS__ "] is no field: " in##_HELP, )
/* The compiler's own error for the member names the macro. */
#define KEYMIX_MACRO_TUPLE(m, k, w, in, owner, f, type, name, role, form, before, ...)        \
	KEYMIX_EMPTY_TUPLE(KEYMIX_MORE, KEYMIX_AS_ERROR, in, owner, f, before,                \
			   "the name " #name " came from a macro: choose another",            \
			   struct f { char name; };)
#define KEYMIX_AS_ERROR_FACTS(in, owner, f, role, before, type, name, message, ...)           \
	KEYMIX_ASSERT(0, "keymix: in " #owner ", " message); __VA_ARGS__                      \
	KEYMIX_FACTS { f##_low = 0,                                                           \
		       in##_TAKES(owner, f, before, role, 0, 0, 0, 0) in##_PASSES(f, before) };

#define KEYMIX_AS_END(in, role, owner, f, before, field) \
	KEYMIX_EMPTY_TUPLE(KEYMIX_LAST, KEYMIX_AS_END, in, owner, f, before, ~)
#define KEYMIX_AS_END_FACTS(in, owner, f, role, before, ...)                                  \
	KEYMIX_FACTS { KEYMIX_WITH_SIGN(f), owner##_keymix_text = before##_text,              \
		       in##_TOTALS(owner, before) };
#define KEYMIX_AS_TOO_MANY(in, role, owner, f, before, field) \
	KEYMIX_EMPTY_TUPLE(KEYMIX_LAST, KEYMIX_AS_TOO_MANY, in, owner, f, before, ~)
#define KEYMIX_AS_TOO_MANY_FACTS(in, owner, f, role, before, ...)                             \
	KEYMIX_ASSERT(0, "keymix: " #owner " has too many fields: a key takes 32, and a"      \
		      " layout 512");                                                         \
	KEYMIX_AS_END_FACTS(in, owner, f, role, before, ~)

/*
 * Step 2. Each pass is a pair of equal macros, since a macro cannot call itself. Each ends
 * with the other's name, which takes the next tuple as its arguments.
 */
#define KEYMIX_MORE(pass) pass
#define KEYMIX_LAST(pass)
#define KEYMIX_TYPES(m, k, w, in, o, f, type, name, ...) k##_TYPE(o, name, type) m(KEYMIX_TYPES_)
#define KEYMIX_TYPES_(m, k, w, in, o, f, type, name, ...) k##_TYPE(o, name, type) m(KEYMIX_TYPES)
#define KEYMIX_ALL_FACTS(m, k, w, in, o, f, type, name, role, form, before, ...) \
	form##_FACTS(in, o, f, role, before, type, name, __VA_ARGS__) m(KEYMIX_ALL_FACTS_)
#define KEYMIX_ALL_FACTS_(m, k, w, in, o, f, type, name, role, form, before, ...) \
	form##_FACTS(in, o, f, role, before, type, name, __VA_ARGS__) m(KEYMIX_ALL_FACTS)
#define KEYMIX_CALLS(m, k, w, in, o, f, type, name, role, ...) \
	role##_CALLS(k, in, o, f, name, type) m(KEYMIX_CALLS_)
#define KEYMIX_CALLS_(m, k, w, in, o, f, type, name, role, ...) \
	role##_CALLS(k, in, o, f, name, type) m(KEYMIX_CALLS)
#define KEYMIX_PUTS(m, k, w, in, o, f, type, name, role, form, before, ...) \
	w##_PUT(in, o, f, name, type, before) m(KEYMIX_PUTS_)
#define KEYMIX_PUTS_(m, k, w, in, o, f, type, name, role, form, before, ...) \
	w##_PUT(in, o, f, name, type, before) m(KEYMIX_PUTS)
#define KEYMIX_TESTS(m, k, w, in, o, f, type, name, ...) w##_TEST(f, name, type) m(KEYMIX_TESTS_)
#define KEYMIX_TESTS_(m, k, w, in, o, f, type, name, ...) w##_TEST(f, name, type) m(KEYMIX_TESTS)
#define KEYMIX_BLAMES(m, k, w, in, o, f, type, name, ...) w##_BLAME(f, name, type) m(KEYMIX_BLAMES_)
#define KEYMIX_BLAMES_(m, k, w, in, o, f, type, name, ...) w##_BLAME(f, name, type) m(KEYMIX_BLAMES)
#define KEYMIX_PRINTS(m, k, w, in, o, f, type, name, role, form, before, ...) \
	k##_PRINT(o, f, name, type, &" " #name "="[before##_text == 0]) m(KEYMIX_PRINTS_)
#define KEYMIX_PRINTS_(m, k, w, in, o, f, type, name, role, form, before, ...) \
	k##_PRINT(o, f, name, type, &" " #name "="[before##_text == 0]) m(KEYMIX_PRINTS)

#define KEYMIX_NOTHING_TYPE(...)
#define KEYMIX_NOTHING_GETTER(...)
#define KEYMIX_NOTHING_SETTER(...)
#define KEYMIX_NOTHING_PUT(...)
#define KEYMIX_NOTHING_TEST(...)
#define KEYMIX_NOTHING_BLAME(...)
#define KEYMIX_NOTHING_PRINT(...)

/* A plain field is read and written. */
#define KEYMIX_IS_READ 1
#define KEYMIX_IS_WRITTEN 2
#define KEYMIX_READ_WRITE_FLAGS 3
#define KEYMIX_READ_WRITE_WRITES(kind) kind
#define KEYMIX_READ_WRITE_CALLS(kind, ...) kind##_GETTER(__VA_ARGS__) kind##_SETTER(__VA_ARGS__)

/* Step 3. Check the names and types, and then define the facts. */

/* A type in the byte order of a wire is a plain integer to the compiler, so these hide it. */
#ifdef __CHECKER__
#define KEYMIX_HIDE_WIRE_TYPES
#else
#define KEYMIX_HIDE_WIRE_TYPES                                                                \
	KEYMIX_ATTRIBUTE(__unused__) typedef struct keymix_text __be16, __be32, __be64, __le16, \
		__le32, __le64, __sum16, __wsum;
#endif
#define KEYMIX_CHECK_TYPES(owner)                                                             \
	static inline KEYMIX_ATTRIBUTE(__unused__) void owner##_keymix_check_types(void)      \
	{                                                                                     \
		KEYMIX_HIDE_WIRE_TYPES KEYMIX_TYPES

#define KEYMIX_CHECK_NAME(owner, name)                                                        \
	KEYMIX_ASSERT(KEYMIX_IS_NAME(#name), "keymix: field " #name " of " #owner             \
		      " starts with a digit, as written or as a macro expands it");
#define KEYMIX_NUMBER_TYPE(owner, name, type)                                                 \
	KEYMIX_CHECK_NAME(owner, name)                                                        \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type), "keymix: field " #name " of " #owner           \
		      " cannot be a " #type ": write a type such as uint16_t, or declare bytes");

/* The facts of an integer, once f##_width is known. */
#define KEYMIX_INTEGER_FACTS(f, type)                                                         \
	f##_signed = KEYMIX_TYPE_SIGNED(type, f##_width),                                     \
	f##_mask = (int64_t)(~0ULL >> (-f##_width & 63))
#define KEYMIX_CHECK_WIDTH(in, owner, f, name, type)                                          \
	typedef type owner##_keymix_type_##name;                                              \
	KEYMIX_ASSERT(f##_width - 1ULL < 64 && f##_width <= KEYMIX_TYPE_BITS(type),           \
		      "keymix: field " #name " of " #owner                                    \
		      " needs a width that " #type in##_WIDE_HELP);
/* A count that has been refused becomes 1, so that no more errors follow. */
#define KEYMIX_COUNT_FACTS(f, count) \
	f##_wanted = (count), f##_count = f##_wanted > 0 ? +f##_wanted : 1
#define KEYMIX_CHECK_COUNT(owner, f, name)                                                    \
	KEYMIX_ASSERT(f##_wanted > 0,                                                         \
		      "keymix: field " #name " of " #owner " needs a count of 1 or more");
/* The longest " name=value". A bit is under a third of a digit. */
#define KEYMIX_NUMBER_TEXT(f, name) (int)sizeof #name + 3 + f##_width / 3

/*
 * The facts that a program can ask for by a field's name, in one constant: its lowest bit, the
 * width of its value, its sort, its order, and how many more bits it spans than it has.
 */
#define KEYMIX_BY_NAME(owner, name, f, sort) \
	owner##_keymix_field_##name = f##_low + 65536 * (f##_width + 65536LL * (sort))
#define KEYMIX_FACT(owner_field, shift, mask) ((uint32_t)((uint64_t)owner_field >> shift & mask))
#define KEYMIX_LOW(owner, field) KEYMIX_FACT(owner##_keymix_field_##field, 0, 0xffff)
#define KEYMIX_WIDTH(owner, field) KEYMIX_FACT(owner##_keymix_field_##field, 16, 0xffff)
#define KEYMIX_KIND(owner, field) KEYMIX_FACT(owner##_keymix_field_##field, 32, 7)
#define KEYMIX_ORDER(owner, field) KEYMIX_FACT(owner##_keymix_field_##field, 35, 3)
#define KEYMIX_GAPS(owner, field) KEYMIX_FACT(owner##_keymix_field_##field, 37, 0xffff)
#define KEYMIX_SIGNED(owner, field) (KEYMIX_KIND(owner, field) % 4 == KEYMIX_SIGNED_FIELD)
#define KEYMIX_END(owner, field)                                                              \
	KEYMIX_END_OF((uint32_t)owner##_keymix_size, KEYMIX_ORDER(owner, field),              \
		      KEYMIX_LOW(owner, field) / 8, (KEYMIX_LOW(owner, field) +               \
			KEYMIX_WIDTH(owner, field) + KEYMIX_GAPS(owner, field) - 1) / 8)
#define KEYMIX_END_OF(size, order, low, top)                                                  \
	(order & KEYMIX_SWAPPED ? KEYMIX_BYTE_AT(size, order, order & 1 ? low : top) / 4 * 4 + 4 : \
	 order & KEYMIX_REVERSED ? size - low : top + 1)
#define KEYMIX_BITS(owner) ((uint32_t)owner##_keymix_bits)
#define KEYMIX_SCATTERED(f)                                                                   \
	KEYMIX_SCATTERED_FIELD + f##_signed + 8 * f##_order +                                 \
		32LL * (f##_top + 1 - f##_low - f##_width)

/*
 * A field within one word, whose types the owner names. f##_up is 0 unless it has a sign; the
 * mask is all ones where it would do nothing, so that the compiler drops it at once.
 */
#define KEYMIX_WORD_FACTS(owner, f, low)                                                      \
	f##_shift = low & owner##_keymix_top_bit,                                             \
	f##_up = -f##_signed * f##_width & owner##_keymix_top_bit
#define KEYMIX_FROM_WORD(owner, f, word, shift) \
	(owner##_keymix_signed)(word >> shift << f##_up) >> f##_up & (f##_mask | -f##_signed)
#define KEYMIX_OWN_BITS(f, value) (value & (uint64_t)(f##_mask | (f##_signed - 1)))
#define KEYMIX_TO_WORD(owner, f, value) \
	(owner##_keymix_word)((owner##_keymix_word)KEYMIX_OWN_BITS(f, value) << f##_shift)

/* owner_format(), and the part of it that a layout around this one calls. */
#define KEYMIX_FORMAT(owner, fields)                                                          \
	KEYMIX_INLINE KEYMIX_MUST_CHECK int32_t owner##_format(                               \
		const fields *keymix_self, char *keymix_text, uintptr_t keymix_size)          \
	{                                                                                     \
		struct keymix_text keymix_out;                                                \
											      \
		keymix_text_begin(&keymix_out, keymix_text, keymix_size, owner##_keymix_text + 1); \
		do {                                                                          \
			owner##_keymix_print(keymix_self, &keymix_out);                       \
		} while (keymix_text_again(&keymix_out, keymix_text, keymix_size));           \
		return keymix_text_end(&keymix_out);                                          \
	}

/* Constants, for KEYMIX_FIELD() and its like. */

#define KEYMIX_ONES(width) (~(uint64_t)0 >> (64 - (width)) % 64)
#define KEYMIX_FITS(width, is_signed, value)                                                  \
	(((is_signed) || !KEYMIX_NEGATIVE(value)) &&                                          \
	 (KEYMIX_NEGATIVE(value) ? ~KEYMIX_LOW_BITS(value) : KEYMIX_LOW_BITS(value)) <=       \
		 KEYMIX_ONES(width) >> (is_signed))
#define KEYMIX_CHECK_CONSTANT(owner, field, value)                                            \
	KEYMIX_REQUIRE(KEYMIX_WIDTH(owner, field) <= 64 &&                                    \
		       KEYMIX_FITS(KEYMIX_WIDTH(owner, field),                                \
				   KEYMIX_SIGNED(owner, field), value),                       \
		       owner##_keymix_field_##field,                                          \
		       "keymix: the constant does not fit field " #field " of " #owner)
#define KEYMIX_CONSTANT(owner, field, value)                                                  \
	((KEYMIX_LOW_BITS(value) & KEYMIX_ONES(KEYMIX_WIDTH(owner, field))) +                 \
	 KEYMIX_NO_FLOAT(value) + KEYMIX_CHECK_CONSTANT(owner, field, value))

/* clang-format on */

#endif
