/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How a list reaches the builder. Each table is a constructor that registers its entries
 * before main(). The builder checks them, as it can give better errors than a compiler.
 */
#ifndef KEYMIX_DETAIL_FREEZE_LIST_H
#define KEYMIX_DETAIL_FREEZE_LIST_H

#include <keymix/detail/frozen_checks.h>

enum keymix_freeze_kind { KEYMIX_FREEZE_KEYS, KEYMIX_FREEZE_TEXT, KEYMIX_FREEZE_TEXT_NOCASE };

struct keymix_freeze_table {
	const char *file;
	uint32_t line;
	enum keymix_freeze_kind kind;
	const char *name, *key, *value_type;
	uint32_t key_bits;
	void (*describe)(struct keymix_fields *fields);
};

enum keymix_freeze_type {
	KEYMIX_FREEZE_SIGNED,
	KEYMIX_FREEZE_UNSIGNED,
	KEYMIX_FREEZE_STRING,
	KEYMIX_FREEZE_MARKER,
	KEYMIX_FREEZE_OTHER,
};

/* One constant of a key. KEYMIX_MASKED() gives three: a marker, the value and the mask. */
struct keymix_freeze_item {
	uint64_t bits; /* the number, or the address of a string or a marker */
	uint32_t size; /* of a string, with its NUL */
	enum keymix_freeze_type type;
};

struct keymix_freeze_entry {
	const char *file;
	uint32_t line;
	const char *written, *value; /* the key and the value, as the list has them */
	const char *expanded; /* the text of the items, with commas between them */
	const struct keymix_freeze_item *items;
};

/* Only their addresses count. */
struct keymix_freeze_marker {
	char unused;
};
extern const struct keymix_freeze_marker KEYMIX_ANY[1], keymix_freeze_masked[1];

void keymix_freeze_open(const struct keymix_freeze_table *table);
void keymix_freeze_add(const struct keymix_freeze_entry *entry);

/* Each table's function shadows this with a 1. */
enum { keymix_freeze_in_table = 0 };

/* The macros below cause these warnings on purpose, in the list that expands them. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunused-value"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wnull-pointer-arithmetic"
#pragma GCC diagnostic ignored "-Wstring-plus-int"
#endif

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* The ";", the assertion and the function's name make a missing end easy to diagnose. */
#define KEYMIX_FREEZE_FUNCTION(name)                                                          \
	;                                                                                     \
	_Static_assert(!keymix_freeze_in_table,                                               \
		      "keymix: the table before " #name " needs a KEYMIX_FREEZE_END");        \
	KEYMIX_ATTRIBUTE(__constructor__)                                                     \
	static void KEYMIX_PASTE(keymix_table_, __COUNTER__, _up_to_its_KEYMIX_FREEZE_END)(void) \
	{                                                                                     \
		enum { keymix_freeze_in_table = 1 };

/* Test whether a struct is declared: if not, two blocks that name it get different types. */
#define KEYMIX_FREEZE_STRUCT(key) __typeof__(__extension__({ (struct key *)NULL; }))
#define KEYMIX_FREEZE_KEY_struct ~, keymix_freeze_no_such_key,
#define KEYMIX_FREEZE_CHECK_KEY(name, key) \
	KEYMIX_FREEZE_CHECK_TAG(#name, #key, KEYMIX_SECOND_OF(KEYMIX_FREEZE_KEY_##key, key))
#define KEYMIX_FREEZE_CHECK_TAG(name, key, tag)                                               \
	_Static_assert(__builtin_types_compatible_p(KEYMIX_FREEZE_STRUCT(tag),                 \
						   KEYMIX_FREEZE_STRUCT(tag)),                \
		      "keymix: the key of " name " must be the name of a KEYMIX_KEY(), and "  \
		      key " is not: include its header, or use KEYMIX_FREEZE_STRINGS()");

/*
 * The opening and each entry end with "0"; each entry and KEYMIX_FREEZE_END start with
 * "+0;". So a list may have a comma, a semicolon or nothing between them.
 */
#define KEYMIX_FREEZE_OPEN(...)                                                               \
	static const struct keymix_freeze_table keymix_table =                                \
		{ __FILE__, __LINE__, __VA_ARGS__ };                                          \
	keymix_freeze_open(&keymix_table);                                                    \
	0

#define KEYMIX_FREEZE_ENTRY(written, value, ...) KEYMIX_FREEZE_ENTRY_(written, value, __VA_ARGS__)
#define KEYMIX_FREEZE_ENTRY_(written, value, ...)                                             \
	+0;                                                                                   \
	{                                                                                     \
		static const struct keymix_freeze_item keymix_items[] = {                     \
			KEYMIX_EACH(KEYMIX_FREEZE_ITEM, ~, __VA_ARGS__)                       \
		};                                                                            \
		static const struct keymix_freeze_entry keymix_entry = {                      \
			__FILE__, __LINE__, written, value, #__VA_ARGS__, keymix_items        \
		};                                                                            \
		keymix_freeze_add(&keymix_entry);                                             \
	}                                                                                     \
	0

/* "+ 0" lets an empty field compile, and __extension__ lets sizeof take a cast. */
#define KEYMIX_FREEZE_ITEM(unused, n, item, ...)                                              \
	{ (uint64_t)(item + 0), (uint32_t)(sizeof __extension__ item + 0),                   \
	  _Generic((item + 0) + 0LL, long long: KEYMIX_FREEZE_SIGNED,                         \
		   unsigned long long: KEYMIX_FREEZE_UNSIGNED, char *: KEYMIX_FREEZE_STRING,  \
		   const char *: KEYMIX_FREEZE_STRING,                                        \
		   const struct keymix_freeze_marker *: KEYMIX_FREEZE_MARKER, default:        \
		   KEYMIX_FREEZE_OTHER) },

/* The builder knows these spellings, and writes the names again in a value. */
#undef NULL
#define NULL ((void *)0)
#ifdef true
#undef true
#undef false
#define true (!!1)
#define false (!!0)
#endif

/* clang-format on */

#endif
