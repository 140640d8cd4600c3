/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How a key, a layout or a register reads its list of fields. The name of any of
 * the three is called the owner.
 *
 * 1. Each field as the user wrote it becomes one tuple of a fixed form. A
 *    malformed one becomes a message and a harmless field, so that the message is
 *    the only error.
 * 2. The owner checks each tuple, and turns it into enumerators that carry the
 *    field's number n, which counts down to 1: op_keymix_width_2 and so on.
 * 3. The owner's functions are then written by passes over the fields.
 *    KEYMIX_PASS(X, ...) calls X_NUMBER(owner, n, name) for an integer field, and
 *    X_BYTES, X_STRING or X_RESERVED for the others.
 */
#ifndef KEYMIX_DETAIL_DECLARE_H
#define KEYMIX_DETAIL_DECLARE_H

#include <keymix/detail/each.h>
#include <keymix/detail/field_type.h>
#include <keymix/detail/text.h>

KEYMIX_BEGIN_DECLS

#define KEYMIX_UNSIGNED_FIELD 0
#define KEYMIX_SIGNED_FIELD 1
#define KEYMIX_BYTES_FIELD 2
#define KEYMIX_STRING_FIELD 3
#define KEYMIX_RESERVED_FIELD 4

KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t keymix_must_check(int32_t result)
{
	return result;
}

/* Never defined: a call that survives stops the build. */
void keymix_array_is_too_small(void) KEYMIX_ATTRIBUTE(__error__(
	"keymix: this array is smaller than the field; text needs one more byte for its NUL"));

KEYMIX_ALWAYS_INLINE void keymix_require_room(const void *array, uintptr_t bytes)
{
	if (__builtin_constant_p(bytes) && __builtin_object_size(array, 1) < bytes)
		keymix_array_is_too_small();
}

KEYMIX_END_DECLS

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/*
 * Preprocessor helpers. A name that ends in _ exists to expand the arguments once more, and
 * ~ is a dummy argument. KEYMIX_SECOND_OF(PROBE, fallback) is a test: it gives x if PROBE is
 * a macro that expands to "~, x", and otherwise the fallback.
 */

/* Before a tuple, this removes its parentheses. */
#define KEYMIX_EXPAND(...) __VA_ARGS__
#define KEYMIX_DROP(...)
#define KEYMIX_FIRST_OF_(first, ...) first
#define KEYMIX_FIRST_OF(...) KEYMIX_FIRST_OF_(__VA_ARGS__, ~)
#define KEYMIX_SECOND_OF_(first, second, ...) second
#define KEYMIX_SECOND_OF(...) KEYMIX_SECOND_OF_(__VA_ARGS__, ~)
#define KEYMIX_REST_OF_(first, ...) __VA_ARGS__
#define KEYMIX_REST_OF(...) KEYMIX_REST_OF_(__VA_ARGS__)
/* @yes if @text starts with a parenthesis, and otherwise @no. */
#define KEYMIX_IF_TUPLE(text, yes, no) KEYMIX_PASTE(KEYMIX_IF, _, KEYMIX_IS_TUPLE(text))(yes, no)
#define KEYMIX_IS_TUPLE(text) KEYMIX_SECOND_OF(KEYMIX_TUPLE_MARK text, 0)
#define KEYMIX_TUPLE_MARK(...) ~, 1,
#define KEYMIX_IF_1(yes, no) yes
#define KEYMIX_IF_0(yes, no) no

/* @macro, or one that stops the build if the user wrote "struct" before @name. */
#define KEYMIX_UNLESS_STRUCT(name, macro) KEYMIX_SECOND_OF(KEYMIX_KEYWORD_##name, macro)
#define KEYMIX_KEYWORD_struct ~, KEYMIX_REFUSE_STRUCT,
#define KEYMIX_REFUSE_STRUCT(...) \
	KEYMIX_ASSERT(0, "keymix: write the name of a key or a layout without the word struct")


/* A field's constants, by its name or by its number. */

#define KEYMIX_BITS(owner) ((uint32_t)owner##_keymix_bits)
#define KEYMIX_LOW(owner, field) ((uint32_t)owner##_keymix_low_##field)
#define KEYMIX_WIDTH(owner, field) ((uint32_t)owner##_keymix_width_##field)
#define KEYMIX_KIND(owner, field) ((uint32_t)owner##_keymix_kind_##field)
#define KEYMIX_SIGNED(owner, field) (KEYMIX_KIND(owner, field) == KEYMIX_SIGNED_FIELD)
#define KEYMIX_BYTE_COUNT(owner, field) (KEYMIX_WIDTH(owner, field) / 8)
#define KEYMIX_TYPE(owner, n) owner##_keymix_type_##n

/* The constants again, by name. The first is the error's text if a name is repeated. */
#define KEYMIX_BY_NAME_NUMBER(owner, n, name)                                                 \
	owner##_keymix_needs_another_name_for_its_second_##name,                              \
	owner##_keymix_low_##name = KEYMIX_LOW(owner, n),                                     \
	owner##_keymix_width_##name = KEYMIX_WIDTH(owner, n),                                 \
	owner##_keymix_kind_##name = KEYMIX_KIND(owner, n),
#define KEYMIX_BY_NAME_BYTES KEYMIX_BY_NAME_NUMBER
#define KEYMIX_BY_NAME_STRING KEYMIX_BY_NAME_NUMBER
#define KEYMIX_BY_NAME_RESERVED KEYMIX_DROP

/*
 * Step 1. Call @define(owner, tuples...). A tuple is (error, pick, name, type,
 * written, width, order, low). A key leaves the last two at 0. @error is () or a
 * message, and @pick is KEYMIX_PICK_NUMBER or its like.
 *
 * @forms is the prefix of the owner's macros for each form of field. The form is the
 * number of the field's elements, or the tag in KEYMIX_BYTES() and its like.
 * @written is the list as the user wrote it, before any macro in it was expanded.
 */
#define KEYMIX_READ_FIELDS(define, forms, owner, written, ...)                                    \
	KEYMIX_READ_FIELDS_(define, forms, owner KEYMIX_IF_TUPLE(KEYMIX_COUNT(__VA_ARGS__),       \
		KEYMIX_TOO_MANY, KEYMIX_EACH)(KEYMIX_READ, (forms, owner, written), __VA_ARGS__))
#define KEYMIX_READ_FIELDS_(...) KEYMIX_READ_FIELDS_TUPLES(__VA_ARGS__)
#define KEYMIX_READ_FIELDS_TUPLES(define, forms, owner, ...)                                      \
	KEYMIX_REPORT(owner, KEYMIX_FIRST_OF(KEYMIX_EACH(KEYMIX_ERROR_OF, ~, __VA_ARGS__) "")) \
	define(owner, __VA_ARGS__)
#define KEYMIX_REPORT(owner, error) \
	KEYMIX_ASSERT(sizeof(error) == 1, "keymix: in " #owner ", " error);
#define KEYMIX_ERROR_OF(unused, n, tuple, ...) KEYMIX_ERROR_OF_ tuple
#define KEYMIX_ERROR_OF_(error, ...) KEYMIX_EXPAND error

/* The low bit of a harmless field, which overlaps no other. */
#define KEYMIX_NOWHERE 0x7fffffff
#define KEYMIX_GOOD_FIELD(...) , ((), __VA_ARGS__)
#define KEYMIX_BAD_FIELD(n, message) \
	, ((message,), KEYMIX_PICK_NUMBER, keymix_##n, bool, "", 1, 0, KEYMIX_NOWHERE)
#define KEYMIX_TOO_MANY(...) \
	KEYMIX_BAD_FIELD(0, "there are too many fields: a key takes 32, and a layout 128")

#define KEYMIX_READ(context, n, field, ...)                                                   \
	KEYMIX_READ_(KEYMIX_IF_TUPLE(field,                                                   \
		KEYMIX_IF_TUPLE(KEYMIX_DROP field, KEYMIX_READ_NO_COMMA, KEYMIX_READ_TUPLE),  \
		KEYMIX_IF_TUPLE(field(), KEYMIX_READ_EMPTY, KEYMIX_READ_UNKNOWN)),            \
		KEYMIX_EXPAND context, n, field)
#define KEYMIX_READ_(reader, ...) reader(__VA_ARGS__)
#define KEYMIX_READ_NO_COMMA(forms, owner, written, n, ...) \
	KEYMIX_BAD_FIELD(n, "put a comma between these fields: " #__VA_ARGS__)
#define KEYMIX_READ_EMPTY(forms, owner, written, n, ...) \
	KEYMIX_BAD_FIELD(n, "a field is empty: write no comma after the last field")
#define KEYMIX_READ_UNKNOWN(forms, owner, written, n, ...) \
	KEYMIX_BAD_FIELD(n, #__VA_ARGS__ " is no field: write " forms##_HELP)
#define KEYMIX_READ_TUPLE(forms, owner, written, n, field)                                    \
	KEYMIX_READ_FORM(KEYMIX_SECOND_OF(KEYMIX_PASTE(forms, _, KEYMIX_FORM_OF field),          \
				       KEYMIX_READ_UNKNOWN), forms, owner, written, n, field)
#define KEYMIX_READ_FORM(reader, ...) reader(__VA_ARGS__)
#define KEYMIX_FORM_OF(...)                                                                   \
	KEYMIX_IF_TUPLE(KEYMIX_FIRST_OF(__VA_ARGS__), KEYMIX_TAG_OF, KEYMIX_COUNT)(__VA_ARGS__)
#define KEYMIX_TAG_OF(tag, ...) KEYMIX_EXPAND tag

/*
 * Make a field's tuple, or an error if its name is a macro. This catches the commonest:
 * errno expands to a parenthesis, linux to 1 and current to get_current().
 */
#define KEYMIX_TUPLE(written, n, pick, name, ...)                                             \
	KEYMIX_IF_TUPLE(name, KEYMIX_NAME_IS_MACRO, KEYMIX_PROBE_NAME)(written, n, pick, name, \
									__VA_ARGS__)
#define KEYMIX_NAME_IS_MACRO(written, n, ...) KEYMIX_BAD_FIELD(n, KEYMIX_MACRO_HELP written)
#define KEYMIX_PROBE_NAME(written, n, pick, name, ...) \
	KEYMIX_SECOND_OF(KEYMIX_IS_NO_NAME_##name, KEYMIX_NAME_IS_OK)(written, n, pick, name, \
		__VA_ARGS__)
#define KEYMIX_NAME_IS_OK(written, n, ...) KEYMIX_GOOD_FIELD(__VA_ARGS__)
#define KEYMIX_IS_NO_NAME_1 ~, KEYMIX_NAME_IS_MACRO
#define KEYMIX_IS_NO_NAME_get_current() ~, KEYMIX_NAME_IS_MACRO
#define KEYMIX_MACRO_HELP "a field's name is also a macro, as errno and linux are: rename it in "

/* Step 2. Call X(owner, n, pick, name, type, written, width, order, low) for each tuple. */

#define KEYMIX_EACH_TUPLE(call, owner, ...) \
	KEYMIX_EACH(KEYMIX_ONE_TUPLE, (call, owner), __VA_ARGS__)
#define KEYMIX_ONE_TUPLE(both, n, tuple, ...) \
	KEYMIX_ONE_TUPLE_(KEYMIX_EXPAND both, n, KEYMIX_REST_OF tuple)
#define KEYMIX_ONE_TUPLE_(...) KEYMIX_CALL_TUPLE(__VA_ARGS__)
#define KEYMIX_CALL_TUPLE(call, ...) call(__VA_ARGS__)

/* Each picks the variant of a pass for one kind of field. */
#define KEYMIX_PICK_NUMBER(pass) pass##_NUMBER
#define KEYMIX_PICK_BYTES(pass) pass##_BYTES
#define KEYMIX_PICK_STRING(pass) pass##_STRING
#define KEYMIX_PICK_RESERVED(pass) pass##_RESERVED

#define KEYMIX_FIELD_ASSERT(owner, name, condition, message) \
	KEYMIX_ASSERT(condition, "keymix: field " #name " of " #owner " " message);

/* Check a field's name, type and width, and define the constants of its width and kind. */
#define KEYMIX_NAME_FACTS(owner, n, name, written)                                            \
	KEYMIX_ASSERT(KEYMIX_COMPARE_START(#name, ":") > 0, /* no digit */                    \
		      "keymix: in " #owner ", " KEYMIX_MACRO_HELP written);

#define KEYMIX_FACTS_NUMBER(owner, n, name, type, width)                                      \
	typedef KEYMIX_SAFE_TYPE(type) KEYMIX_TYPE(owner, n);                                 \
	struct owner##_keymix_name_##n { char name; };                                        \
	KEYMIX_FIELD_ASSERT(owner, name, sizeof(struct owner##_keymix_name_##n) == 1,         \
		"is an array: write KEYMIX_BYTES(name, count), or KEYMIX_BYTES_AT() in a layout") \
	KEYMIX_FIELD_ASSERT(owner, name, KEYMIX_IS_INTEGER(type),                             \
		"needs an integer type with a fixed sign, such as uint8_t, and not " #type    \
		"; for an address or text, write KEYMIX_BYTES(), KEYMIX_STRING() or, in a"    \
		" layout, KEYMIX_BYTES_AT(); for a float, an integer for its bits")           \
	KEYMIX_FIELD_ASSERT(owner, name, !KEYMIX_IS_WIRE_TYPE(type),                          \
		"cannot be a " #type ": write u16, u32 or u64 and convert with be16_to_cpu()" \
		" and its like, or write KEYMIX_BYTES() to keep the order of the wire")       \
	KEYMIX_FIELD_ASSERT(owner, name, (int64_t)(width) >= 1, "needs a width of 1 or more") \
	KEYMIX_FIELD_ASSERT(owner, name, (int64_t)(width) <= 64 || !KEYMIX_IS_INTEGER(type),  \
		"has over 64 bits: split it, or write KEYMIX_BYTES(name, count)")             \
	KEYMIX_FIELD_ASSERT(owner, name, !KEYMIX_IS_INTEGER(type) || (int64_t)(width) > 64 || \
		(int64_t)(width) <= KEYMIX_TYPE_BITS(KEYMIX_TYPE(owner, n)),                  \
		"is wider than its type, " #type ": write a wider type or fewer bits")        \
	KEYMIX_FACTS(owner, n, KEYMIX_TYPE_SIGNED(KEYMIX_TYPE(owner, n), width), width, 64)

#define KEYMIX_FACTS_ARRAY(owner, n, name, kind, width)                                       \
	KEYMIX_FIELD_ASSERT(owner, name, (int64_t)(width) >= 8, "needs a count of 1 or more") \
	KEYMIX_FACTS(owner, n, kind, width, 32768)
#define KEYMIX_FACTS_BYTES(owner, n, name, type, width) \
	KEYMIX_FACTS_ARRAY(owner, n, name, KEYMIX_BYTES_FIELD, width)
#define KEYMIX_FACTS_STRING(owner, n, name, type, width) \
	KEYMIX_FACTS_ARRAY(owner, n, name, KEYMIX_STRING_FIELD, width)

#define KEYMIX_FACTS_RESERVED(owner, n, name, type, width)                                    \
	KEYMIX_ASSERT((int64_t)(width) >= 1 && (int64_t)(width) <= 64,                        \
		      "keymix: a reserved field of " #owner " needs a width of 1 to 64");     \
	KEYMIX_FACTS(owner, n, KEYMIX_RESERVED_FIELD, width, 64)

/* A width that has been refused becomes 8, so that no more errors follow. */
#define KEYMIX_FACTS(owner, n, kind, width, most)                                             \
	__extension__ enum {                                                                  \
		owner##_keymix_kind_##n = (kind),                                             \
		owner##_keymix_width_##n = (uint64_t)(width) - 1 < (most) ? (width) : 8       \
	};

/* Step 3. The passes take short items, (pick, name), which KEYMIX_ITEM makes of the tuples. */

#define KEYMIX_ITEM(owner, n, pick, name, ...) , (pick, name)
#define KEYMIX_PASS(pass, owner, ...) KEYMIX_EACH(KEYMIX_PASS_ONE, (pass, owner), __VA_ARGS__)
#define KEYMIX_PASS_ONE(both, n, item, ...) \
	KEYMIX_PASS_ONE_(KEYMIX_EXPAND both, n, KEYMIX_EXPAND item)
#define KEYMIX_PASS_ONE_(...) KEYMIX_PASS_CALL(__VA_ARGS__)
#define KEYMIX_PASS_CALL(pass, owner, n, pick, name) pick(pass)(owner, n, name)

/* Whether a parameter of type KEYMIX_ARGUMENT() is out of a field's range. */
#define KEYMIX_MISFITS(owner, n, parameter, was_uint64)                                       \
	(keymix_misfits(KEYMIX_LOW_BITS(parameter), KEYMIX_WIDTH(owner, n),                   \
			KEYMIX_SIGNED(owner, n)) ||                                           \
	 ((KEYMIX_SIGNED(owner, n) || KEYMIX_WIDTH(owner, n) == 64 || KEYMIX_NATIVE_BITS == 64) && \
	  KEYMIX_OVERFLOWS(parameter, KEYMIX_SIGNED(owner, n), was_uint64)))

/* A field's bits as a value of its type. */
#define KEYMIX_VALUE_OF(owner, n, bits) \
	((KEYMIX_TYPE(owner, n))keymix_sign_extend(bits, KEYMIX_WIDTH(owner, n),              \
		KEYMIX_SIGNED(owner, n)))

/* owner_format(). The pass @print writes each field of keymix_key to keymix_out. */
#define KEYMIX_FORMAT(owner, print, ...)                                                      \
	KEYMIX_INLINE KEYMIX_MUST_CHECK int32_t owner##_format(                               \
		const struct owner *keymix_key, char *keymix_text, uintptr_t keymix_size)     \
	{                                                                                     \
		struct keymix_text keymix_out;                                                \
											      \
		keymix_text_begin(&keymix_out, keymix_text, keymix_size,                      \
				  1 KEYMIX_PASS(KEYMIX_TEXT, owner, __VA_ARGS__));            \
		do {                                                                          \
			bool keymix_first = true;                                             \
											      \
			KEYMIX_PASS(print, owner, __VA_ARGS__)                                \
		} while (keymix_text_again(&keymix_out, keymix_text, keymix_size));           \
		return keymix_text_end(&keymix_out);                                          \
	}

#define KEYMIX_PRINT(how, name, ...)                                                          \
	how(&keymix_out, keymix_first ? #name "=" : " " #name "=", __VA_ARGS__);              \
	keymix_first = false;
#define KEYMIX_PRINT_VALUE(owner, n, name, value)                                             \
	if (KEYMIX_SIGNED(owner, n)) {                                                        \
		KEYMIX_PRINT(keymix_text_signed, name, (int64_t)(value))                      \
	} else {                                                                              \
		KEYMIX_PRINT(keymix_text_unsigned, name, (uint64_t)(value))                   \
	}

/* The longest "name=value ". A bit is 0.302 decimal digits, and an escaped byte takes 4. */
#define KEYMIX_TEXT_NUMBER(owner, n, name) \
	+ sizeof(#name "=") + KEYMIX_WIDTH(owner, n) * 302 / 1000 + 1 + KEYMIX_SIGNED(owner, n)
#define KEYMIX_TEXT_BYTES(owner, n, name) + sizeof(#name "=") + 2 * KEYMIX_BYTE_COUNT(owner, n)
#define KEYMIX_TEXT_STRING(owner, n, name) + sizeof(#name "=''") + 4 * KEYMIX_BYTE_COUNT(owner, n)
#define KEYMIX_TEXT_RESERVED KEYMIX_DROP

/* Constants, for KEYMIX_FIELD() and its like. */

#define KEYMIX_ONES(width) ((width) >= 64 ? ~(uint64_t)0 : ((uint64_t)1 << (width) % 64) - 1)
#define KEYMIX_FITS(owner, field, value)                                                      \
	(KEYMIX_WIDTH(owner, field) <= 64 &&                                                  \
	 (KEYMIX_SIGNED(owner, field) || !KEYMIX_NEGATIVE(value)) &&                          \
	 !((KEYMIX_NEGATIVE(value) ? ~KEYMIX_LOW_BITS(value) : KEYMIX_LOW_BITS(value)) &      \
	   ~KEYMIX_ONES(KEYMIX_WIDTH(owner, field) - KEYMIX_SIGNED(owner, field))))
#define KEYMIX_CONSTANT(owner, field, value)                                                  \
	((KEYMIX_LOW_BITS(value) & KEYMIX_ONES(KEYMIX_WIDTH(owner, field))) +                 \
	 KEYMIX_NO_FLOAT(value) +                                                             \
	 KEYMIX_REQUIRE(KEYMIX_FITS(owner, field, value), owner##_get_##field,                \
			"keymix: the constant does not fit field " #field " of " #owner))

/* clang-format on */

#endif
