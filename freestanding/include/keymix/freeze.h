/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* For the list of a frozen map, which is compiled to be read and is never linked. */
#ifndef KEYMIX_FREEZE_H
#define KEYMIX_FREEZE_H

#include <keymix/detail/freeze_list.h>
#include <keymix/frozen.h>

/* clang-format off */

/**
 * KEYMIX_FREEZE() - open the list of a frozen map
 * @name: the name of the map
 * @key: the name of its KEYMIX_KEY(), from the header that the program uses too
 * @...: the type of its values
 *
 * KEYMIX_ENTRY() lines follow, and then KEYMIX_FREEZE_END. A file may hold several
 * maps, with up to 120,000 entries in all. The build system, or one command by hand, has
 * the target's compiler read it, and writes the tables as C source.
 *
 * Only the keys are evaluated. The value type and the values are copied as text, so they
 * may name functions and types that the list does not declare.
 */
#define KEYMIX_FREEZE(name, key, ...)                                                         \
	KEYMIX_FREEZE_FUNCTION(#name)                                                         \
	KEYMIX_FREEZE_USE_KEY(#name, key)                                                     \
	KEYMIX_FREEZE_CHECK_TYPE(#name, __VA_ARGS__, )                                        \
	KEYMIX_FREEZE_OPEN(KEYMIX_FREEZE_KEYS, #name "\0" #__VA_ARGS__ "\0" #key)

/**
 * KEYMIX_FREEZE_STRINGS() - open the list of a frozen map whose keys are strings
 * @name: the name of the map
 * @...: the type of its values
 *
 * Each entry's key is one string literal, of any length and any bytes.
 */
#define KEYMIX_FREEZE_STRINGS(name, ...)                                                      \
	KEYMIX_FREEZE_FUNCTION(#name)                                                         \
	KEYMIX_FREEZE_CHECK_TYPE(#name, __VA_ARGS__, )                                        \
	KEYMIX_FREEZE_OPEN(KEYMIX_FREEZE_TEXT, #name "\0" #__VA_ARGS__ "\0")

/**
 * KEYMIX_FREEZE_STRINGS_NOCASE() - the same, for strings in which A to Z equal a to z
 * @name: the name of the map
 * @...: the type of its values
 */
#define KEYMIX_FREEZE_STRINGS_NOCASE(name, ...)                                               \
	KEYMIX_FREEZE_FUNCTION(#name)                                                         \
	KEYMIX_FREEZE_CHECK_TYPE(#name, __VA_ARGS__, )                                        \
	KEYMIX_FREEZE_OPEN(KEYMIX_FREEZE_TEXT_NOCASE, #name "\0" #__VA_ARGS__ "\0")

/**
 * KEYMIX_ENTRY() - one entry of a list
 * @fields: the key's fields in parentheses, or the string in parentheses
 * @...: the value, as a constant initializer: on_door, or { 1, 2 } for a struct
 *
 * A field is an integer constant, a string literal for KEYMIX_STRING() or
 * KEYMIX_BYTES(), KEYMIX_MASKED(), or KEYMIX_ANY, which matches every value.
 *
 * A field that does not fit, a repeated key, or an entry that an earlier one hides
 * wholly stops the build and names the entry.
 */
#define KEYMIX_ENTRY(fields, ...) \
	KEYMIX_FREEZE_ENTRY(__COUNTER__, #fields "\0" #__VA_ARGS__, KEYMIX_FROZEN_UNWRAP(fields))

#define KEYMIX_FREEZE_END +0; }

/* clang-format on */

#endif
