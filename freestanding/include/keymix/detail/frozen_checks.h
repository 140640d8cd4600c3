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

/* gcc 5 evaluates strcmp, but not memcmp. */
#define KEYMIX_FROZEN_SAME_STRING(entry, field, on_host)                                      \
	KEYMIX_FROZEN_SAME(entry, sizeof(field) == sizeof(on_host) &&                         \
		KEYMIX_FROZEN_IF_CONSTANT(!__builtin_strcmp(field, on_host)) &&               \
		KEYMIX_FROZEN_IF_CONSTANT(!__builtin_memcmp(field, on_host, sizeof(on_host))))

/*
 * To count the entries that some macros give, KEYMIX_ENTRY() is defined as __COUNTER__,
 * and @condition reads that before and after a KEYMIX_FROZEN_EXPAND() of them.
 */
#define KEYMIX_FROZEN_SAME_COUNT(entries, condition) \
	KEYMIX_ASSERT(condition,                                                              \
		"keymix: " entries " gives other entries on this target than on the host")
#define KEYMIX_FROZEN_EXPAND(...) KEYMIX_FROZEN_DROP(__VA_ARGS__)
#define KEYMIX_FROZEN_DROP(...)

/* For a key whose parentheses are in a macro. */
#define KEYMIX_FROZEN_UNWRAP(fields) KEYMIX_EXPAND fields

/* clang-format on */

#endif
