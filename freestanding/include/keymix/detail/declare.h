/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How a key, a layout, a register or a descriptor reads its list of fields. Any of the
 * four is called the owner.
 *
 * 1. Each field becomes a tuple, and the list a row of them; see each.h.
 * 2. A pass over that row calls a macro of each field's kind, so KEYMIX_PUTS
 *    calls KEYMIX_NUMBER_PUT() for a number.
 * 3. One pass gives each field its facts, which are enumerators. The others write C in
 *    terms of those, and the compiler folds it as it parses, even at -O0.
 *
 * A tuple is (k, form, role, in, o, f, before, type, name, the form's arguments...):
 *
 *	k       its kind, which is the sort of member that it is; k(PUT) names its macro _PUT
 *	form    how its place was given, such as KEYMIX_AS_RANGE
 *	role    KEYMIX_READ_WRITE, or what else a write does to it; role(k) is the kind to write
 *	in      what holds its bits, such as KEYMIX_IN_REGISTER
 *	o       the owner
 *	f       the prefix of its facts, as in f##_width
 *	before  the f of the field before it, so that facts can add up; o##_keymix has the totals
 *
 * A unary + keeps C++ from warning of arithmetic on two enums. Each token that is written for a
 * field costs every file that includes the declaration. These files are system headers, to keep
 * their macros' expansions out of an error message.
 */
#ifndef KEYMIX_DETAIL_DECLARE_H
#define KEYMIX_DETAIL_DECLARE_H

#include <keymix/detail/buffer.h>
#include <keymix/detail/each.h>
#include <keymix/detail/field_value.h>
#include <keymix/detail/text.h>

#pragma GCC system_header
/* clang-format off */

/*
 * Call @declare, unless the owner's name is no name. A tool that is no compiler, such as
 * cppcheck, gives up on the whole file at these macros, so it sees no declaration.
 */
#if (__CHAR_BIT__ + 0)
#define KEYMIX_DECLARATION(declare, written, o, ...)                                          \
	KEYMIX_ASSERT(KEYMIX_STARTS_AS_A_NAME(#o), "keymix: the name " written " is also a macro," \
		      " or starts with a digit: choose another");                             \
	KEYMIX_SECOND_OF(KEYMIX_IS_TUPLE o, KEYMIX_UNLESS_STRUCT)(o, declare)(o, __VA_ARGS__)
#else
#define KEYMIX_DECLARATION(declare, written, o, ...) struct o
#endif
#define KEYMIX_IS_TUPLE(...) ~, KEYMIX_DROP_NEXT,
#define KEYMIX_UNLESS_STRUCT(name, macro) KEYMIX_SECOND_OF(KEYMIX_KEYWORD_##name, macro)
#define KEYMIX_KEYWORD_struct ~, KEYMIX_REFUSE_STRUCT,
#define KEYMIX_REFUSE_STRUCT(...) \
	KEYMIX_ASSERT(0, "keymix: write the name of a key or a layout without the word struct")

/*
 * Step 1. A field as the user wrote it is (type, name, ...). Its fifth element is a tag if a macro
 * made it, and otherwise its length stands for one. If the owner takes it, then tags##_##tag is the
 * field's kind and form.
 */
#define KEYMIX_PARSE(tags, in, o, id, field, before) KEYMIX_PARSE_AS( \
	KEYMIX_LOOK_UP(tags, field), field, in, o, o##_keymix_##id, o##_keymix_##before)
#define KEYMIX_LOOK_UP(tags, field) KEYMIX_PASTE(tags, _, KEYMIX_SECOND_OF(KEYMIX_TAG_OF field, 0))
#define KEYMIX_TAG_OF(...) ~, KEYMIX_FIFTH_OF(__VA_ARGS__, 4, 3, 2, 1, ~),
#define KEYMIX_PARSE_AS(found, field, in, ...) KEYMIX_THIRD_OF(found, KEYMIX_KNOWN, KEYMIX_OTHER)( \
	field, in)(field, found, KEYMIX_READ_WRITE, in, __VA_ARGS__)
#define KEYMIX_KNOWN(field, in) KEYMIX_SECOND_OF(KEYMIX_NAME_OF field, KEYMIX_GOOD_FIELD)
#define KEYMIX_OTHER(field, in) KEYMIX_SECOND_OF(KEYMIX_LOOK_UP(KEYMIX_ALL_HAVE, field), \
	KEYMIX_SECOND_OF(KEYMIX_LOOK_UP(in##_HAS, field), KEYMIX_NO_SUCH))
#define KEYMIX_GOOD_FIELD(field, ...) (KEYMIX_EXPAND)(__VA_ARGS__, KEYMIX_EXPAND field),
#define KEYMIX_NAME_OF(type, name, ...) KEYMIX_TUPLE_AS_NAME name KEYMIX_NEXT_FIELD
#define KEYMIX_TUPLE_AS_NAME(...) ~, KEYMIX_MACRO_AS_NAME,
#define KEYMIX_NEXT_FIELD(...) ~, KEYMIX_NO_COMMA,

/* The list's end and a mistake have the kind KEYMIX_NOTHING, and name a macro for their facts. */
#define KEYMIX_NOTHING(macro) KEYMIX_DROP
#define KEYMIX_NOTHING_FACTS(role, in, o, f, before, what, ...) what(in, o, f, before, __VA_ARGS__)
#define KEYMIX_NO_FIELD(...) (KEYMIX_EXPAND)(KEYMIX_NOTHING, KEYMIX_NOTHING, __VA_ARGS__),
#define KEYMIX_THE_END (~, ~, ~, ~, keymix_end)
#define KEYMIX_ALL_HAVE_keymix_end ~, KEYMIX_END_FIELD
#define KEYMIX_END_FIELD(field, tag, ...) KEYMIX_NO_FIELD(__VA_ARGS__, KEYMIX_TOTALS, ~, ~)
#define KEYMIX_TOTALS(in, o, f, before, ...)                                                  \
	KEYMIX_ASSERT(before##_nth <= 512, "keymix: " #o " has too many fields: a key takes 32," \
		      " and a layout 512");                                                   \
	KEYMIX_NO_BITS(in, o, o##_keymix, before)

#define KEYMIX_NO_SUCH(field, tag, role, in, ...) KEYMIX_NO_FIELD( \
	role, in, __VA_ARGS__, KEYMIX_MISTAKE, "[" #field "] is no field: " in##_HELP,)
#define KEYMIX_NO_COMMA(field, k, form, ...) \
	KEYMIX_NO_FIELD(__VA_ARGS__, KEYMIX_MISTAKE, "a comma is missing in " #field,)
/* The compiler's own error for the member names the macro. */
#define KEYMIX_MACRO_AS_NAME(field, k, form, ...)                                             \
	KEYMIX_NO_FIELD(__VA_ARGS__, KEYMIX_MISTAKE, "the name in " #field " came from a macro:" \
			" choose another", typedef struct { char KEYMIX_SECOND_OF field; })
#define KEYMIX_MISTAKE(in, o, f, before, message, ...)                                        \
	KEYMIX_ASSERT(0, "keymix: in " #o ", " message); __VA_ARGS__;                         \
	KEYMIX_NO_BITS(in, o, f, before)

/* Step 2. The passes that every owner has. */
#define KEYMIX_TYPES(more) more(KEYMIX_TYPES_)
#define KEYMIX_TYPES_(k, form, role, in, o, f, before, type, name, ...) \
	k(TYPE)(o, name, type) KEYMIX_TYPES
#define KEYMIX_ALL_FACTS(more) more(KEYMIX_ALL_FACTS_)
#define KEYMIX_ALL_FACTS_(k, form, ...) form##_FACTS(__VA_ARGS__) KEYMIX_ALL_FACTS
#define KEYMIX_CALLS(more) more(KEYMIX_CALLS_)
#define KEYMIX_CALLS_(k, form, role, in, o, f, before, type, name, ...) \
	role##_CALLS(k, in, o, f, name, type) KEYMIX_CALLS
#define KEYMIX_PUTS(more) more(KEYMIX_PUTS_)
#define KEYMIX_PUTS_(k, form, role, in, o, f, before, type, name, ...) \
	role(k)(PUT)(in, o, f, name, type, before) KEYMIX_PUTS
#define KEYMIX_TESTS(more) more(KEYMIX_TESTS_)
#define KEYMIX_TESTS_(k, form, role, in, o, f, before, type, name, ...) \
	role(k)(TEST)(f, name, type, KEYMIX_REFUSE) KEYMIX_TESTS
#define KEYMIX_BLAMES(more) more(KEYMIX_BLAMES_)
#define KEYMIX_BLAMES_(k, form, role, in, o, f, before, type, name, ...) \
	role(k)(TEST)(f, name, type, KEYMIX_BLAME) KEYMIX_BLAMES
#define KEYMIX_PRINTS(more) more(KEYMIX_PRINTS_)
#define KEYMIX_PRINTS_(k, form, role, in, o, f, before, type, name, ...) \
	k(PRINT)(o, f, name, type, &" " #name "="[before##_text == 0]) KEYMIX_PRINTS

/* What a field's test answers for a misfit. */
#define KEYMIX_REFUSE(name) true
#define KEYMIX_BLAME(name) name

/* A plain field is read and written. */
#define KEYMIX_READ_WRITE(k) k
#define KEYMIX_READ_WRITE_CALLS(k, ...) k(GETTER)(__VA_ARGS__) k(SETTER)(__VA_ARGS__)

/* Step 3. Check the names and types, and then define the facts. Id 016 is for before the first. */
#define KEYMIX_DEFINE_FACTS(o, more_checks, each, row, parts...)                              \
	static inline KEYMIX_ATTRIBUTE(__unused__) void o##_keymix_check_types(void)          \
	{                                                                                     \
		KEYMIX_HIDE_WIRE_TYPES more_checks each(KEYMIX_TYPES, parts) row              \
	}                                                                                     \
	KEYMIX_FACTS() { o##_keymix_016_nth = 0, o##_keymix_016_text = 0 };                   \
	each(KEYMIX_ALL_FACTS, parts) row
#define KEYMIX_CHECK(o, name, condition, message) \
	KEYMIX_ASSERT(condition, "keymix: field " #name " of " #o message);
#define KEYMIX_CHECK_NAME(o, name, type)                                                      \
	KEYMIX_ASSERT(KEYMIX_STARTS_AS_A_NAME(#name), "keymix: field " #name " of " #o        \
		      " starts with a digit, as written or as a macro expands it");

/* Each field's facts end with this. @text is the length of its longest " name=value". */
#define KEYMIX_END_FACTS(f, before, text) \
	f##_minus = -1, f##_nth = before##_nth + 1, f##_text = before##_text + text };
#define KEYMIX_NO_BITS(in, o, f, before)                                                      \
	KEYMIX_FACTS() { f##_low = 0, in##_NO_PLACE(f, before)                                \
		in##_SUMS(f, before, KEYMIX_READ_WRITE, 0, 0) KEYMIX_END_FACTS(f, before, 0)
/* A count that has been refused becomes 1, so that no more errors follow. */
#define KEYMIX_COUNT_FACTS(f, count) \
	f##_wanted = (count), f##_count = f##_wanted > 0 ? +f##_wanted : 1
#define KEYMIX_CHECK_COUNT(o, f, name) \
	KEYMIX_CHECK(o, name, f##_wanted > 0, " needs a count of 1 or more")

/*
 * What a program can ask for by a field's name, in one constant: its lowest bit, the width of its
 * value, its sort, its order, and how many more bits it spans. Frozen tables hold sorts 0 to 3.
 */
#define KEYMIX_UNSIGNED_FIELD 0
#define KEYMIX_SIGNED_FIELD 1
#define KEYMIX_BYTES_FIELD 2
#define KEYMIX_STRING_FIELD 3
#define KEYMIX_SCATTERED_FIELD 4 /* added to the first two, for an array or a split field */
#define KEYMIX_BY_NAME(o, name, f, sort) \
	o##_keymix_field_##name = f##_low + 65536 * (f##_width + 65536LL * (sort)),
#define KEYMIX_FACT(o_field, shift, mask) ((uint32_t)((uint64_t)o_field >> shift & mask))
#define KEYMIX_LOW(o, field) KEYMIX_FACT(o##_keymix_field_##field, 0, 0xffff)
#define KEYMIX_WIDTH(o, field) KEYMIX_FACT(o##_keymix_field_##field, 16, 0xffff)
#define KEYMIX_KIND(o, field) KEYMIX_FACT(o##_keymix_field_##field, 32, 7)
#define KEYMIX_SIGNED(o, field) (KEYMIX_KIND(o, field) % 4 == KEYMIX_SIGNED_FIELD)
#define KEYMIX_BITS(o) ((uint32_t)o##_keymix_bits)

/* What all integers share, once f##_width is known. Three bits need under one digit. */
#define KEYMIX_NUMBER_TYPE(o, name, type)                                                     \
	KEYMIX_CHECK_NAME(o, name, type)                                                      \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type), "keymix: field " #name " of " #o " cannot be a " \
		      #type ": write a type such as uint16_t, or declare bytes");
#define KEYMIX_INTEGER_FACTS(f, type)                                                         \
	f##_signed = KEYMIX_TYPE_SIGNED(type, f##_width),                                     \
	f##_mask = (int64_t)(~0ULL >> (-f##_width & 63))
#define KEYMIX_NUMBER_TEXT(f, name) (int)sizeof #name + 3 + f##_width / 3
/* The variable only holds the type. gcc's time grows with the square of a type's typedefs. */
#define KEYMIX_CHECK_WIDTH(in, o, f, name, type)                                              \
	extern type o##_keymix_type_##name KEYMIX_ATTRIBUTE(__unused__);                      \
	KEYMIX_ASSERT(f##_width - 1ULL < 64 && f##_width <= KEYMIX_TYPE_BITS(type),           \
		      "keymix: field " #name " of " #o " needs a width that " #type           \
		      " holds, of 1 to 64 bits; for more, write " in##_WIDER);
#define KEYMIX_NUMBER_GETTER(in, o, f, name, type)                                            \
	KEYMIX_ALWAYS_INLINE type o##_get_##name(in##_SOURCE(o))                              \
	{                                                                                     \
		return (type)in##_GET(o, f);                                                  \
	}
#define KEYMIX_CHECKED KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t
#define KEYMIX_NUMBER_SETTER(in, o, f, name, type)                                            \
	KEYMIX_CHECKED o##_set_##name(in##_TARGET(o), KEYMIX_ARGUMENT(f##_signed) keymix_in)  \
	{                                                                                     \
		if (KEYMIX_MISFITS(f, keymix_in))                                             \
			return -KEYMIX_ERANGE;                                                \
		in##_SET(o, f, KEYMIX_BITS_IN(keymix_in))                                     \
		return 0;                                                                     \
	}

/*
 * A field within one word, whose types the owner names. f##_up is 0 unless it has a sign; the
 * mask is all ones where it would do nothing, so that the compiler drops it at once.
 */
#define KEYMIX_WORD_SIZE(o, type) \
	o##_keymix_word_bits = 8 * sizeof(type), o##_keymix_top_bit = o##_keymix_word_bits - 1
#define KEYMIX_WORD_FACTS(o, f, low) \
	f##_shift = low & o##_keymix_top_bit, f##_up = -f##_signed * f##_width & o##_keymix_top_bit,
#define KEYMIX_FROM_WORD(o, f, word, shift) \
	(o##_keymix_signed)(word >> shift << f##_up) >> f##_up & (f##_mask | -f##_signed)
#define KEYMIX_OWN_BITS(f, bits) (bits & (uint64_t)(f##_mask | (f##_signed - 1)))
#define KEYMIX_TO_WORD(o, f, bits) \
	(o##_keymix_word)((o##_keymix_word)KEYMIX_OWN_BITS(f, bits) << f##_shift)

/* o_format(), and the part of it that a layout around this one calls. */
#define KEYMIX_FORMAT(o, fields, each, row, parts...)                                         \
	KEYMIX_INLINE void o##_keymix_print(const void *keymix_any,                           \
					    struct keymix_text *keymix_out)                   \
	{                                                                                     \
		const fields *const keymix_self = (const fields *)keymix_any;                 \
		each(KEYMIX_PRINTS, parts) row                                                \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_MUST_CHECK int32_t o##_format(const fields *keymix_self,         \
		char *keymix_text, uintptr_t keymix_size)                                     \
	{                                                                                     \
		return keymix_format(o##_keymix_print, keymix_self, keymix_text, keymix_size, \
				     o##_keymix_text + 1);                                    \
	}

#endif
