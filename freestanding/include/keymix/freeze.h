/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* For the list of a frozen map, which only the build host compiles. */
#ifndef KEYMIX_FREEZE_H
#define KEYMIX_FREEZE_H

#include <keymix/detail/freeze_list.h>
#include <keymix/frozen.h>

/* clang-format off */

/**
 * KEYMIX_FREEZE() - open the list of a frozen map
 * @name: the name of the map
 * @key: the name of its KEYMIX_KEY(), from the header that the target uses too
 * @...: the type of its values
 *
 * KEYMIX_ENTRY() lines follow, and then KEYMIX_FREEZE_END. A file may hold several
 * maps. Compile it for a 64-bit host together with tools/freeze.c, and run the
 * result in the same directory: it writes the tables as C source.
 *
 * The host evaluates only the keys. The value type and the values are copied as
 * text, so they may name functions and types that only the target has. If a key or
 * an #if of the list comes out otherwise on the target, the target's build stops.
 */
#define KEYMIX_FREEZE(name, key, ...)                                                         \
	KEYMIX_FREEZE_FUNCTION(name)                                                          \
	KEYMIX_FREEZE_CHECK_KEY(name, key)                                                    \
	KEYMIX_FREEZE_OPEN(KEYMIX_FREEZE_KEYS, #name, #key, #__VA_ARGS__, key##_keymix_bits,  \
			   key##_keymix_describe)

/**
 * KEYMIX_FREEZE_STRINGS() - open the list of a frozen map whose keys are strings
 * @name: the name of the map
 * @...: the type of its values
 *
 * Each entry's key is one string literal, of any length and any bytes.
 */
#define KEYMIX_FREEZE_STRINGS(name, ...)                                                      \
	KEYMIX_FREEZE_FUNCTION(name)                                                          \
	KEYMIX_FREEZE_OPEN(KEYMIX_FREEZE_TEXT, #name, NULL, #__VA_ARGS__, 0, NULL)

/**
 * KEYMIX_FREEZE_STRINGS_NOCASE() - the same, for strings in which A to Z equal a to z
 * @name: the name of the map
 * @...: the type of its values
 */
#define KEYMIX_FREEZE_STRINGS_NOCASE(name, ...)                                               \
	KEYMIX_FREEZE_FUNCTION(name)                                                          \
	KEYMIX_FREEZE_OPEN(KEYMIX_FREEZE_TEXT_NOCASE, #name, NULL, #__VA_ARGS__, 0, NULL)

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
	KEYMIX_FREEZE_ENTRY(#fields, #__VA_ARGS__, KEYMIX_FROZEN_UNWRAP(fields))

#define KEYMIX_FREEZE_END +0; }

/* clang-format on */

#endif
