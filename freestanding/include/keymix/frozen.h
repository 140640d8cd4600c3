/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_FROZEN_H
#define KEYMIX_FROZEN_H

#include <keymix/detail/frozen_checks.h>
#include <keymix/detail/frozen_keys.h>
#include <keymix/detail/frozen_rules.h>
#include <keymix/detail/frozen_strings.h>

/**
 * DOC: Frozen maps
 *
 * A frozen map is a const table that the build has made from a list of
 * entries; see KEYMIX_FREEZE() and KEYMIX_FREEZE_STRINGS(). Include the generated
 * file in one source file, after the key's declaration and whatever the values
 * name. In C++, include this header first if that is inside a namespace.
 *
 * The calls below are those of a table of keys called "filters" and of a table of
 * strings called "commands". Each table is a static object of that name. Both also
 * have _count(), and a table of keys has _find_first(), as a live map does.
 *
 * A table needs no start-up and no archive. On AVR it must lie in the first
 * 64 KiB of flash, where the linker puts it. Elsewhere it lies with the other
 * constants, unless you define KEYMIX_FLASH as an attribute that places it.
 */

/* A wildcard reaches the builder as a string that no key would have. */
#define KEYMIX_ANY "\0KEYMIX_ANY"
#define KEYMIX_MASK_FOLLOWS "\0KEYMIX_MASKED"

/**
 * KEYMIX_MASKED() - a field of KEYMIX_ENTRY() that matches whenever (field & @mask) == @value
 * @value: a constant with no bit outside @mask
 * @mask: a constant with 1 in each bit that must match
 */
#define KEYMIX_MASKED(value, mask) KEYMIX_MASK_FOLLOWS, value, mask

/* The contract of the calls. "make lint" compiles it against real tables. */
#ifdef KEYMIX_DOC

KEYMIX_KEY(frame, (uint8_t, bus, 2), (uint32_t, id, 29));
KEYMIX_FROZEN_TABLE(filters, frame, uint32_t, 2, 2, 1) = KEYMIX_FROZEN_EMPTY;
KEYMIX_FROZEN_CALLS(filters, frame, 0, 1, 31);
KEYMIX_FROZEN_STRINGS(commands, uint32_t, 3, 2, 1, uint8_t, uint8_t, 0, 0) = KEYMIX_FROZEN_EMPTY;
KEYMIX_FROZEN_STRING_CALLS(commands, 0, 1, 0, 1, 1, 31);

/**
 * filters_find() - look up a key in a frozen map
 * @table: the table
 * @key: the key
 * @value: receives the value of the first entry in the list that matches, and is
 *	left alone on a miss; may be NULL
 *
 * Context: Any. One probe; with wildcards, at most one for each distinct mask.
 * Return: True if an entry matches.
 */
KEYMIX_INLINE bool filters_find(const struct filters *table, const struct frame *key,
				uint32_t *value);

/**
 * filters_next_masked() - step through the entries of a frozen map, with their masks
 * @table: the table
 * @cursor: 0 at first, and then left to this call
 * @key: receives a key, with 0 in the bits of its wildcards; may be NULL
 * @mask: receives a key with 1 in each bit that must match; may be NULL
 * @value: receives the value; may be NULL
 *
 * A table with wildcards is walked in the order of its list, and one without in no
 * particular order.
 *
 * Context: Any. A whole walk is linear in the number of entries.
 * Return: False when no entry is left.
 */
KEYMIX_INLINE bool filters_next_masked(const struct filters *table, uint32_t *cursor,
				       struct frame *key, struct frame *mask, uint32_t *value);

/**
 * filters_next() - filters_next_masked() without the mask
 * @table: the table
 * @cursor: 0 at first, and then left to this call
 * @key: receives a key; may be NULL
 * @value: receives its value; may be NULL
 *
 * Context: Any. A whole walk is linear in the number of entries.
 * Return: False when no entry is left.
 */
KEYMIX_INLINE bool filters_next(const struct filters *table, uint32_t *cursor, struct frame *key,
				uint32_t *value);

/**
 * commands_find() - look up a string in a frozen map
 * @table: the table
 * @text: any bytes, at any alignment, with no need of a NUL; in RAM on AVR
 * @length: their number; no other byte is read
 * @value: receives the value, and is left alone on a miss; may be NULL
 *
 * Context: Any. One probe and one comparison, linear in @length up to the longest entry.
 * Return: True if the string is in the table.
 */
KEYMIX_INLINE bool commands_find(const struct commands *table, const void *text, uintptr_t length,
				 uint32_t *value);

/**
 * commands_next() - step through the strings of a frozen map, in the order of its list
 * @table: the table
 * @cursor: 0 at first, and then left to this call
 * @string: its member "text" receives the string as the list spells it, and a NUL,
 *	and its member "length" the number of bytes before that; may be NULL
 * @value: receives the value; may be NULL
 *
 * Context: Any. Linear in the string's length.
 * Return: False when no entry is left.
 */
KEYMIX_INLINE bool commands_next(const struct commands *table, uint32_t *cursor,
				 struct commands_string *string, uint32_t *value);

#endif

#endif
