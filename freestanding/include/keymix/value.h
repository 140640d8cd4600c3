/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Values for the fields of keys, layouts and registers. key.h and layout.h include this. */
#ifndef KEYMIX_VALUE_H
#define KEYMIX_VALUE_H

#include <keymix/detail/declare.h>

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
 * @name: the name of a key, a layout or a register
 * @field: the field's name
 * @target: the setter's first argument
 * @value: an integer or an enum, which is evaluated once; a float stops the build
 *
 * Context: Any. As the setter.
 * Return: 0, or -KEYMIX_ERANGE if the value does not fit.
 */
#define KEYMIX_SET_FIELD(name, field, target, value)                                          \
	keymix_must_check(__extension__({                                                     \
		const KEYMIX_ARGUMENT(KEYMIX_SIGNED(name, field)) keymix_given =              \
			(KEYMIX_ARGUMENT(KEYMIX_SIGNED(name, field)))(value);                 \
		(void)(KEYMIX_NO_FLOAT(value) + KEYMIX_NO_POINTER(value));                    \
		KEYMIX_MISFITS(name, field, keymix_given, KEYMIX_IS_UINT64(value)) ?          \
			-KEYMIX_ERANGE : name##_set_##field(target, keymix_given);            \
	}))

/**
 * KEYMIX_FIELD() - a field's bits as a constant, for a register or a key of up to 64 bits
 * @name: the name of the register or the key
 * @field: the field's name
 * @value: a constant; one that does not fit stops the build
 *
 * OR the fields together for a register's value, for a case label under op_value(),
 * or for KEYMIX_INIT().
 */
#define KEYMIX_FIELD(name, field, value)                                                      \
	(KEYMIX_CONSTANT(name, field, value)                                                  \
	 << (KEYMIX_LOW(name, field) % 64 +                                                   \
	     KEYMIX_REQUIRE(KEYMIX_BITS(name) <= 64, name##_get_##field,                      \
			    "keymix: field " #field " is in a key of over 64 bits, which"     \
			    " has no constant form")))

/* clang-format on */

#endif
