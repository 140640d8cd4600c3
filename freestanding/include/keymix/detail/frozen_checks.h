/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How a generated table checks that its key and its list mean here what they meant on the host. */
#ifndef KEYMIX_DETAIL_FROZEN_CHECKS_H
#define KEYMIX_DETAIL_FROZEN_CHECKS_H

#include <keymix/key.h>

/* clang-format off */

#define KEYMIX_FROZEN_KEY(name, condition) \
	KEYMIX_ASSERT(condition,                                                              \
		"keymix: the key of frozen map " #name " has changed; generate it again")

#define KEYMIX_FROZEN_ARRAY_IS(key, field, low, width, kind)                                  \
	(KEYMIX_LOW(key, field) == (low) && KEYMIX_WIDTH(key, field) == (width) &&            \
	 KEYMIX_KIND(key, field) == (kind))

/* A list may hold constants that a C assertion cannot evaluate, such as "AT"[0] << 8. */
#define KEYMIX_FROZEN_IF_CONSTANT(condition) (__builtin_constant_p(condition) ? (condition) : 1)

#define KEYMIX_FROZEN_SAME(entry, condition)                                                  \
	__extension__ KEYMIX_ASSERT(condition,                                                \
		"keymix: " entry " has another key on this target than on the host")

#define KEYMIX_FROZEN_SAME_NUMBER(entry, field, on_host) \
	KEYMIX_FROZEN_SAME(entry, KEYMIX_FROZEN_IF_CONSTANT((uint64_t)(field) == (on_host)))

/* What an assertion cannot evaluate, an initializer can, where a division by zero is an error. */
#ifdef __cplusplus
#define KEYMIX_FROZEN_NUMBER_IS(entry, field, on_host) \
	KEYMIX_FROZEN_SAME(entry, (uint64_t)(field) == (on_host))
#else
#define KEYMIX_FROZEN_NUMBER_IS(entry, field, on_host)                                        \
	do {                                                                                  \
		KEYMIX_FROZEN_SAME_NUMBER(entry, field, on_host);                             \
		__extension__ static const char keymix_same KEYMIX_ATTRIBUTE(__unused__) =    \
			1 / ((uint64_t)(field) == (on_host));                                 \
	} while (0)
#endif

/* gcc 5 evaluates strcmp, but not memcmp. */
#define KEYMIX_FROZEN_SAME_STRING(entry, field, on_host)                                      \
	KEYMIX_FROZEN_SAME(entry, sizeof(field) == sizeof(on_host) &&                         \
		KEYMIX_FROZEN_IF_CONSTANT(!__builtin_strcmp(field, on_host)) &&               \
		KEYMIX_FROZEN_IF_CONSTANT(!__builtin_memcmp(field, on_host, sizeof(on_host))))

/* The table defines KEYMIX_FROZEN_COMPARE() for each entry, with a parameter for each item. */
#define KEYMIX_FROZEN_KEY_IS(entry, key) KEYMIX_FROZEN_ITEMS_ARE(entry, KEYMIX_FROZEN_UNWRAP(key))
#define KEYMIX_FROZEN_ITEMS_ARE(...) KEYMIX_FROZEN_COMPARE(__VA_ARGS__)

/* Take off the parentheses of a key, if it has them. */
#define KEYMIX_FROZEN_UNWRAP(...) \
	KEYMIX_SECOND_OF(KEYMIX_FROZEN_WRAPPED __VA_ARGS__, KEYMIX_EXPAND)(__VA_ARGS__)
#define KEYMIX_FROZEN_WRAPPED(...) ~, KEYMIX_FROZEN_STRIP,
#define KEYMIX_FROZEN_STRIP(fields) KEYMIX_EXPAND fields

/*
 * The rest is for the files that 0.2.0 generated.
 *
 * To count the entries that some macros give, KEYMIX_ENTRY() is defined as __COUNTER__,
 * and @condition reads that before and after a KEYMIX_FROZEN_EXPAND() of them.
 */
#define KEYMIX_FROZEN_SAME_COUNT(entries, condition) \
	KEYMIX_ASSERT(condition,                                                              \
		"keymix: " entries " gives other entries on this target than on the host")
#define KEYMIX_FROZEN_EXPAND(...) KEYMIX_FROZEN_DROP(__VA_ARGS__)
#define KEYMIX_FROZEN_DROP(...)

/*
 * To compare those entries, KEYMIX_ENTRY() is defined as KEYMIX_FROZEN_AS_ARGUMENTS(). Each
 * then gives KEYMIX_FROZEN_COMPARE(), which the table defines, three arguments in
 * parentheses: whatever stood before the entry, its key and its value.
 */
#define KEYMIX_FROZEN_REPLAY(...) KEYMIX_FROZEN_COMPARE((__VA_ARGS__))
#define KEYMIX_FROZEN_AS_ARGUMENTS(fields, ...) ), (fields), (__VA_ARGS__), (

#define KEYMIX_FROZEN_SAME_VALUE(entry, condition)                                            \
	__extension__ KEYMIX_ASSERT(KEYMIX_FROZEN_IF_CONSTANT(condition),                     \
		"keymix: " entry " comes from a macro, and the host expanded its value"       \
		" otherwise than this target; give it a KEYMIX_ENTRY() of its own")
#define KEYMIX_FROZEN_SAME_INTEGER(entry, value, on_host) \
	KEYMIX_FROZEN_SAME_VALUE(entry, (uint64_t)value == (uint64_t)on_host)
#define KEYMIX_FROZEN_SAME_TEXT(entry, value, on_host) \
	KEYMIX_FROZEN_SAME_VALUE(entry, KEYMIX_FROZEN_IS_SAME_TEXT(value, on_host))
#define KEYMIX_FROZEN_IS_SAME_TEXT(a, b) (sizeof(#a) == sizeof(#b) && !__builtin_strcmp(#a, #b))

/* clang-format on */

#endif
