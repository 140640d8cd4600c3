/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Packing from named values. They are assigned to a struct whose members are wider than any field,
 * and are checked there. An initializer could call memset().
 *
 * C cannot show their types, so the compiler's own warnings are made errors for a float. Where no
 * integer has over 64 bits, they also refuse a type that could change its sign on the way in. A
 * second struct, the probe, draws that warning only where it matters: its other members are bool.
 */
#ifndef KEYMIX_DETAIL_BY_NAME_H
#define KEYMIX_DETAIL_BY_NAME_H

#include <keymix/detail/declare.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_GIVENS(more) more(KEYMIX_GIVENS_)
#define KEYMIX_GIVENS_(k, form, role, in, o, f, before, type, name, ...) \
	role(k)(GIVEN)(f, name, type, KEYMIX_WIDE) KEYMIX_GIVENS
#define KEYMIX_PROBES(more) more(KEYMIX_PROBES_)
#define KEYMIX_PROBES_(k, form, role, in, o, f, before, type, name, ...) \
	role(k)(GIVEN)(f, name, type, KEYMIX_PROBE) KEYMIX_PROBES
#define KEYMIX_TAKES(more) more(KEYMIX_TAKES_)
#define KEYMIX_TAKES_(k, form, role, in, o, f, before, type, name, ...) \
	role(k)(TAKE)(f, name, type) KEYMIX_TAKES
#define KEYMIX_WIDE(f) KEYMIX_ARGUMENT(f##_signed)
#define KEYMIX_WIDE_STRUCT(o) struct o##_keymix_given
#define KEYMIX_PROBE(f) KEYMIX_CHOOSE(f##_signed || f##_width == 64, KEYMIX_WIDE(f), bool)
#define KEYMIX_PROBE_STRUCT(o) struct o##_keymix_probe
#if defined(__cplusplus) || KEYMIX_NATIVE_BITS == 64 || defined(__CHECKER__)
#define KEYMIX_IF_PROBING(...)
#else
#define KEYMIX_IF_PROBING(...) __VA_ARGS__
#endif

/* _take() checks the values and copies them. At the @keymix_start, it only makes them 0. */
#define KEYMIX_BY_NAME_CALLS(o, each, row, parts...)                                          \
	KEYMIX_WIDE_STRUCT(o) { each(KEYMIX_GIVENS, parts) row char keymix_end; };            \
	KEYMIX_IF_PROBING(                                                                    \
		KEYMIX_PROBE_STRUCT(o) { each(KEYMIX_PROBES, parts) row char keymix_end; };)  \
	KEYMIX_ALWAYS_INLINE bool o##_keymix_take(o##_keymix_fields KEYMIX_SELF,              \
		KEYMIX_WIDE_STRUCT(o) *keymix_given,                                          \
		KEYMIX_ATTRIBUTE(__unused__) bool keymix_start)                               \
	{                                                                                     \
		keymix_given->keymix_end = 0;                                                 \
		each(KEYMIX_TAKES, parts) row                                                 \
		return false;                                                                 \
	}

/* Give @write the checked values as keymix_fields, and be 0; or be -KEYMIX_ERANGE. */
#define KEYMIX_WITH_VALUES(o, write, ...) KEYMIX_RESULT(__extension__({                       \
		o##_keymix_fields keymix_fields;                                              \
		KEYMIX_WIDE_STRUCT(o) keymix_given KEYMIX_NOT_ZEROED;                         \
											      \
		o##_keymix_take(&keymix_fields, &keymix_given, true);                         \
		KEYMIX_GIVE(o, __VA_ARGS__)                                                   \
		keymix_unlikely(o##_keymix_take(&keymix_fields, &keymix_given, false)) ?      \
			-KEYMIX_ERANGE : write;                                               \
	}))
#define KEYMIX_ASSIGN(values, id, assignment, before) values assignment;
#ifdef __cplusplus
#define KEYMIX_GIVE(o, ...) KEYMIX_EACH(KEYMIX_ASSIGN, keymix_given, __VA_ARGS__)
#else
#define KEYMIX_GIVE(o, ...)                                                                   \
	_Pragma("GCC diagnostic push")                                                        \
	_Pragma("GCC diagnostic error \"-Wfloat-conversion\"")                                \
	_Pragma("GCC diagnostic error \"-Wint-conversion\"")                                  \
	_Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")                               \
	KEYMIX_EACH(KEYMIX_ASSIGN, keymix_given, __VA_ARGS__)                                 \
	_Pragma("GCC diagnostic ignored \"-Wpragmas\"")                                       \
	_Pragma("GCC diagnostic ignored \"-Wint-in-bool-context\"")                           \
	_Pragma("GCC diagnostic ignored \"-Wtautological-constant-compare\"")                 \
	_Pragma("GCC diagnostic error \"-Wsign-conversion\"")                                 \
	KEYMIX_IF_PROBING(KEYMIX_TRY_PROBE(o, __VA_ARGS__))                                   \
	_Pragma("GCC diagnostic pop")
#define KEYMIX_TRY_PROBE(o, ...)                                                              \
	while (false) {                                                                       \
		KEYMIX_ATTRIBUTE(__unused__) KEYMIX_PROBE_STRUCT(o) keymix_probe;             \
		KEYMIX_EACH(KEYMIX_ASSIGN, keymix_probe, __VA_ARGS__)                         \
	}
#endif

#endif
