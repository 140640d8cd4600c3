/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How a list reaches the builder. The target's compiler turns each table, each entry and each
 * constant of a key into a record: a const object that starts with a mark and holds no
 * pointer. The builder looks for the marks in the object file, so it needs to know neither C
 * nor the file's format. It checks the entries too, as it gives better errors than a compiler.
 *
 * The compiler's time goes with the number of tokens in a record, so keep them few.
 */
#ifndef KEYMIX_DETAIL_FREEZE_LIST_H
#define KEYMIX_DETAIL_FREEZE_LIST_H

#include <keymix/detail/frozen_checks.h>

/* What follows causes these warnings on purpose, mostly in the list that uses it. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Woverflow"
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunused-value"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wgnu"
#pragma GCC diagnostic ignored "-Wstring-plus-int"
#endif

/* An arbitrary number. Its bytes also show the target's byte order. */
#define KEYMIX_FREEZE_MARK 0x9d3b71e4c6058af2U

enum keymix_freeze_type {
	/* A table. The text is its file, its name, its value type and its key's name. */
	KEYMIX_FREEZE_KEYS,
	KEYMIX_FREEZE_TEXT,
	KEYMIX_FREEZE_TEXT_NOCASE,
	/* An entry. The text is its file, and its key and its value as the list has them. */
	KEYMIX_FREEZE_LISTED,
	/* An item: one constant of that key. KEYMIX_MASKED() gives three. */
	KEYMIX_FREEZE_SIGNED,
	KEYMIX_FREEZE_UNSIGNED,
	KEYMIX_FREEZE_STRING,
	KEYMIX_FREEZE_OTHER,
	KEYMIX_FREEZE_EMPTY,
};

struct keymix_freeze_record {
	uint64_t mark;
	uint64_t position; /* in the list, as a compiler may emit objects in any order */
	uint64_t type;
	uint64_t number; /* a line, an integer's value, or a string's size with its NUL */
	char text[]; /* each part with its NUL */
};

/* Each table's function shadows this with a 1. */
enum { keymix_freeze_in_table = 0 };

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

#define KEYMIX_FREEZE_RECORDS __attribute__((__used__)) static const struct keymix_freeze_record

/*
 * A table is a function that nothing calls. The ";", the assertion and the function's
 * name make a missing end easy to diagnose.
 */
#define KEYMIX_FREEZE_FUNCTION(name)                                                          \
	;                                                                                     \
	_Static_assert(!keymix_freeze_in_table,                                               \
		      "keymix: the table before " name " needs a KEYMIX_FREEZE_END");         \
	KEYMIX_ATTRIBUTE(__used__)                                                            \
	static void KEYMIX_PASTE(keymix_table_, __COUNTER__, _up_to_its_KEYMIX_FREEZE_END)(void) \
	{                                                                                     \
		enum { keymix_freeze_in_table = 1 };

#define KEYMIX_FREEZE_CHECK_TYPE(name, value_type, ...)                                       \
	_Static_assert(sizeof(#value_type) > 1 && sizeof(#__VA_ARGS__) == 1,                  \
		      "keymix: " name " needs one value type; give one with a comma a typedef");

/*
 * Refer to the key's description, so that the compiler emits it. To test whether a struct is
 * declared: if it is not, two blocks that name it get different types.
 */
#define KEYMIX_FREEZE_STRUCT(key) __typeof__(__extension__({ (struct key *)NULL; }))
#define KEYMIX_FREEZE_KEY_struct ~, keymix_freeze_no_such_key,
#define KEYMIX_FREEZE_USE_KEY(name, key) \
	KEYMIX_FREEZE_USE_TAG(name, #key, KEYMIX_SECOND_OF(KEYMIX_FREEZE_KEY_##key, key))
#define KEYMIX_FREEZE_USE_TAG(name, key, tag)                                                 \
	_Static_assert(__builtin_types_compatible_p(KEYMIX_FREEZE_STRUCT(tag),                 \
						   KEYMIX_FREEZE_STRUCT(tag)),                \
		      "keymix: the key of " name " must be the name of a KEYMIX_KEY(), and "  \
		      key " is not: include its header, or use KEYMIX_FREEZE_STRINGS()");     \
	static const void *(*const keymix_key)(void) KEYMIX_ATTRIBUTE(__used__) =             \
		KEYMIX_FREEZE_DESCRIPTION(tag);
#define KEYMIX_FREEZE_DESCRIPTION(tag) tag##_keymix_description

/*
 * The opening and each entry end with "0"; each entry and KEYMIX_FREEZE_END start with
 * "+0;". So a list may have a comma, a semicolon or nothing between them. A position is
 * a value of __COUNTER__ and three more digits, which put an entry's items in order.
 */
#define KEYMIX_FREEZE_OPEN(type, text)                                                        \
	KEYMIX_FREEZE_RECORDS keymix_table =                                                  \
		{ KEYMIX_FREEZE_MARK, __COUNTER__ * 1000L, type, __LINE__, __FILE__ "\0" text }; \
	0

#define KEYMIX_FREEZE_ENTRY(...) KEYMIX_FREEZE_ENTRY_(__VA_ARGS__)
#define KEYMIX_FREEZE_ENTRY_(counter, text, ...)                                              \
	+0;                                                                                   \
	{                                                                                     \
		KEYMIX_SECOND_OF(KEYMIX_FREEZE_STOP_AT_##counter, )                           \
		KEYMIX_FREEZE_RECORDS keymix_entry = { KEYMIX_FREEZE_MARK, counter##000,      \
			KEYMIX_FREEZE_LISTED, __LINE__, __FILE__ "\0" text }                  \
		KEYMIX_FREEZE_PICK(10, __VA_ARGS__)(counter, 10, __VA_ARGS__);                \
	}                                                                                     \
	0

/*
 * The builder refuses a longer list. One far longer would keep the compiler busy for minutes
 * first, and only a missing file makes it stop at once. Headers may use __COUNTER__ too, so
 * that happens a little later.
 */
#define KEYMIX_FREEZE_MAX_ENTRIES 120000
#define KEYMIX_FREEZE_STOP_AT_130000 \
	~, _Pragma("GCC dependency \"keymix: a list holds at most 120000 entries\"")

/*
 * "+ 0" lets an empty item compile, and __extension__ lets sizeof take a cast. Class 1 is the
 * integers. In braces, a string initializes the whole text, and a number only its first byte.
 */
#define KEYMIX_FREEZE_ITEM(position, item)                                                    \
	, keymix_item_##position = { KEYMIX_FREEZE_MARK, position,                            \
		sizeof #item == 1 ? KEYMIX_FREEZE_EMPTY : _Generic((item + 0) + 0LL,          \
			long long: KEYMIX_FREEZE_SIGNED,                                      \
			unsigned long long: KEYMIX_FREEZE_UNSIGNED,                           \
			char *: KEYMIX_FREEZE_STRING, default: KEYMIX_FREEZE_OTHER,           \
			const char *: KEYMIX_FREEZE_STRING),                                  \
		__builtin_choose_expr(__builtin_classify_type(item + 0) == 1, item + 0,       \
				      sizeof __extension__ item + 0),                         \
		{ item } }

/*
 * A loop over the items, 8 at a step. KEYMIX_EACH() is built for long lists, and would add a
 * quarter to the time of an entry with one item. @n is the counter, and @s the step, from 10 up.
 */
#define KEYMIX_FREEZE_PICK(s, ...)                                                            \
	KEYMIX_SECOND_OF(KEYMIX_FREEZE_NINTH(__VA_ARGS__, KEYMIX_HAS_8, KEYMIX_HAS_7,         \
		KEYMIX_HAS_6, KEYMIX_HAS_5, KEYMIX_HAS_4, KEYMIX_HAS_3, KEYMIX_HAS_2,         \
		KEYMIX_HAS_1, ~)(), KEYMIX_FREEZE_STEP_##s)
#define KEYMIX_FREEZE_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define KEYMIX_HAS_1() ~, KEYMIX_FREEZE_1
#define KEYMIX_HAS_2() ~, KEYMIX_FREEZE_2
#define KEYMIX_HAS_3() ~, KEYMIX_FREEZE_3
#define KEYMIX_HAS_4() ~, KEYMIX_FREEZE_4
#define KEYMIX_HAS_5() ~, KEYMIX_FREEZE_5
#define KEYMIX_HAS_6() ~, KEYMIX_FREEZE_6
#define KEYMIX_HAS_7() ~, KEYMIX_FREEZE_7
#define KEYMIX_HAS_8() ~, KEYMIX_FREEZE_8

#define KEYMIX_FREEZE_1(n, s, a) KEYMIX_FREEZE_ITEM(n##s##1, a)
#define KEYMIX_FREEZE_2(n, s, a, b) KEYMIX_FREEZE_1(n, s, a) KEYMIX_FREEZE_ITEM(n##s##2, b)
#define KEYMIX_FREEZE_3(n, s, a, b, c) KEYMIX_FREEZE_2(n, s, a, b) KEYMIX_FREEZE_ITEM(n##s##3, c)
#define KEYMIX_FREEZE_4(n, s, a, b, c, d) \
	KEYMIX_FREEZE_3(n, s, a, b, c) KEYMIX_FREEZE_ITEM(n##s##4, d)
#define KEYMIX_FREEZE_5(n, s, a, b, c, d, e) \
	KEYMIX_FREEZE_4(n, s, a, b, c, d) KEYMIX_FREEZE_ITEM(n##s##5, e)
#define KEYMIX_FREEZE_6(n, s, a, b, c, d, e, f) \
	KEYMIX_FREEZE_5(n, s, a, b, c, d, e) KEYMIX_FREEZE_ITEM(n##s##6, f)
#define KEYMIX_FREEZE_7(n, s, a, b, c, d, e, f, g) \
	KEYMIX_FREEZE_6(n, s, a, b, c, d, e, f) KEYMIX_FREEZE_ITEM(n##s##7, g)
#define KEYMIX_FREEZE_8(n, s, a, b, c, d, e, f, g, h) \
	KEYMIX_FREEZE_7(n, s, a, b, c, d, e, f, g) KEYMIX_FREEZE_ITEM(n##s##8, h)

/* A macro cannot call itself. These are enough for 32 fields of three items. */
#define KEYMIX_FREEZE_STEP_10(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(11, __VA_ARGS__)(n, 11, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_11(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(12, __VA_ARGS__)(n, 12, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_12(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(13, __VA_ARGS__)(n, 13, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_13(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(14, __VA_ARGS__)(n, 14, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_14(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(15, __VA_ARGS__)(n, 15, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_15(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(16, __VA_ARGS__)(n, 16, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_16(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(17, __VA_ARGS__)(n, 17, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_17(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(18, __VA_ARGS__)(n, 18, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_18(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(19, __VA_ARGS__)(n, 19, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_19(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(20, __VA_ARGS__)(n, 20, __VA_ARGS__)
#define KEYMIX_FREEZE_STEP_20(n, s, a, b, c, d, e, f, g, h, ...) KEYMIX_FREEZE_8(n, s, a, b, c, \
	d, e, f, g, h) KEYMIX_FREEZE_PICK(21, __VA_ARGS__)(n, 21, __VA_ARGS__)

/* clang-format on */

#endif
