/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Values for the fields of keys, layouts, registers and descriptors, and their constants. */
#ifndef KEYMIX_VALUE_H
#define KEYMIX_VALUE_H

#include <keymix/detail/checked_calls.h>

/**
 * DOC: A field's value
 *
 * The calls that take a field's value check all of it, so their parameters are
 * wider than any field. They are listed as keymix_unsigned_value and
 * keymix_signed_value. In C++, and in C on a 64-bit target, both take any integer
 * or enum with its sign.
 *
 * In C on other targets they are uint64_t and int64_t, and C converts between those
 * two before a function can look: UINT64_MAX arrives at a signed field as -1, and
 * -1 at an unsigned field of 64 bits as UINT64_MAX. C also drops the fraction of a
 * float on its way into any function. KEYMIX_PACK() and KEYMIX_SET_FIELD() see the
 * argument's type, and refuse all three on every target.
 */
typedef KEYMIX_ARGUMENT(false) keymix_unsigned_value;
typedef KEYMIX_ARGUMENT(true) keymix_signed_value;

/* clang-format off */

/**
 * KEYMIX_SET_FIELD() - call the setter of a number, with its value checked in its own type
 * @name: the name of a key, a layout, a register or a descriptor
 * @field: the field's name
 * @target: the setter's first argument
 * @...: the value, after its index if the field is an array; each is evaluated once
 *
 * A float, or a constant that does not fit, stops the build. So does a layout's struct in
 * place of its buffer, and in C a uint8_t array that ends before the field does.
 *
 * Context: Any. As the setter.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
#define KEYMIX_SET_FIELD(name, field, target, ...)                                            \
	KEYMIX_THIRD_OF(__VA_ARGS__, KEYMIX_SET_ELEMENT, KEYMIX_SET_NUMBER)(name, field, target, \
									    __VA_ARGS__)
#define KEYMIX_SET_NUMBER(name, field, target, value) \
	KEYMIX_CHECKED_SET(name, field, target, value, target)
#define KEYMIX_SET_ELEMENT(name, field, target, index, value) \
	KEYMIX_CHECKED_SET(name, field, target, value, target, index)
#ifdef __cplusplus
#define KEYMIX_CHECKED_SET(name, field, target, value, ...)                                   \
	keymix_must_check(name##_set_##field(__VA_ARGS__, value) +                            \
			  (int32_t)KEYMIX_CHECK_CONSTANT(name, field, KEYMIX_IF_CONSTANT(value)))
#else
#define KEYMIX_CHECKED_SET(name, field, target, value, ...)                                   \
	keymix_must_check(__extension__({                                                     \
		KEYMIX_HOLD(keymix_given, value)                                              \
		_Static_assert(KEYMIX_IS_INTEGER(__typeof__(keymix_given)),                   \
			       "keymix: this field takes a number, and " #value " is none");  \
		_Static_assert(KEYMIX_CONSTANT_FITS(keymix_given, KEYMIX_WIDTH(name, field),  \
						    KEYMIX_SIGNED(name, field)),              \
			       "keymix: the constant does not fit field " #field " of " #name); \
		_Static_assert(_Generic(target, name##_keymix_not_a_target *: 0, default: 1), \
			       "keymix: a setter of " #name " takes the packed bits, and "    \
			       #target " is the struct: assign to its member");               \
		_Static_assert(KEYMIX_KNOWN_ROOM(target) >= KEYMIX_END(name, field),          \
			       "keymix: " #target " ends before field " #field " of " #name   \
				" does");                                                     \
		KEYMIX_WRAPS(keymix_given, KEYMIX_SIGNED(name, field)) ?                      \
			-KEYMIX_ERANGE : name##_set_##field(__VA_ARGS__,                      \
				(KEYMIX_ARGUMENT(KEYMIX_SIGNED(name, field)))keymix_given);   \
	}))
#endif

/**
 * KEYMIX_FIELD() - a field's bits as a constant, for a register or a key of up to 64 bits
 * @name: the name of the register or the key
 * @field: the field's name; not an array or a split field
 * @value: a constant; one that does not fit stops the build
 *
 * It is a uint64_t with no other bit set. OR the fields together for a case label under
 * op_value(), for KEYMIX_INIT(), or for a register's value. Only KEYMIX_PACK_REGISTER() adds a
 * register's fixed bits, and the ones that keep a KEYMIX_WRITE_0_CLEARS() flag.
 */
#define KEYMIX_FIELD(name, field, value)                                                      \
	(KEYMIX_CONSTANT(name, field, value)                                                  \
	 << (KEYMIX_LOW(name, field) % 64 + KEYMIX_IN_ONE_WORD(name, field) +                 \
	     KEYMIX_REQUIRE(KEYMIX_KIND(name, field) < KEYMIX_SCATTERED_FIELD,                \
			    name##_keymix_field_##field, "keymix: field " #field " of " #name \
			    " is an array or is split: use KEYMIX_PACK_REGISTER()")))

/**
 * KEYMIX_MASK() - a constant with a 1 in each bit of a field
 * @name: the name of a register, or of a key of up to 64 bits
 * @field: the field's name; an array gives the bits of all its elements
 *
 * It has the register's type, and suits regmap_update_bits().
 */
#define KEYMIX_MASK(name, field)                                                              \
	((name##_keymix_word)((uint64_t)name##_keymix_mask_##field + KEYMIX_IN_ONE_WORD(name, \
		field)))

#define KEYMIX_IN_ONE_WORD(name, field)                                                       \
	KEYMIX_REQUIRE(KEYMIX_BITS(name) <= 64 && name##_keymix_has_a_value != 0,             \
		name##_keymix_field_##field,                                                  \
		       "keymix: field " #field " is in a key of over 64 bits,"                \
		       " and has no constant form")

/* clang-format on */

#endif
