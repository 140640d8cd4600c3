/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* For the list of a frozen map, which only the build host compiles. */
#ifndef KEYMIX_FREEZE_H
#define KEYMIX_FREEZE_H

#include <keymix/key.h>

/* Holds every int64_t and every uint64_t, so that no conversion hides a misfit. */
#if KEYMIX_NATIVE_BITS == 64
typedef __int128_t keymix_exact;
#else
typedef void keymix_exact; /* the host step needs a 64-bit host */
#endif

struct keymix_freeze_entry {
	const keymix_exact *fields;
	const char *key_text;
	const char *value_text;
	const char *file;
	uint32_t line;
	uint32_t field_count;
};

struct keymix_freeze_list {
	const char *name;
	const char *key;
	const char *value_type;
	void (*layout)(struct keymix_layout *layout);
	const struct keymix_freeze_entry *entries; /* up to one with no fields */
};

extern const struct keymix_freeze_list keymix_freeze_list;

/* clang-format off */

/**
 * KEYMIX_FREEZE() - open the list of a frozen map
 * @name: the name of the map
 * @key: the name of its KEYMIX_KEY(), from the header that the target uses too
 * @value_type: the type of its values
 *
 * KEYMIX_ENTRY() lines follow, with no comma between them, and then
 * KEYMIX_FREEZE_END. Compile the file for a 64-bit host together with
 * tools/freeze.c, and run the result: it writes the table as C source.
 *
 * The host evaluates only the keys. The value type and the values are copied as
 * text, so they may name functions and types that only the target has.
 */
#define KEYMIX_FREEZE(name, key, value_type)                                                  \
	const struct keymix_freeze_list keymix_freeze_list = {                                \
		#name, #key, #value_type, key##_keymix_layout,                                \
		(const struct keymix_freeze_entry[]){

/**
 * KEYMIX_ENTRY() - one entry of that list
 * @fields: the key's fields in parentheses, as for its _pack()
 * @...: the value, as a constant initializer: on_door, or { 1, 2 } for a struct
 *
 * A repeated key, or a field that does not fit, stops the build and names the entry.
 */
#define KEYMIX_ENTRY(fields, ...)                                                             \
	{ (const keymix_exact[]){ KEYMIX_OPEN fields }, #fields, #__VA_ARGS__, __FILE__,      \
	  __LINE__, KEYMIX_COUNT fields },

#define KEYMIX_FREEZE_END { NULL, NULL, NULL, NULL, 0, 0 } } };

/* clang-format on */

#endif
