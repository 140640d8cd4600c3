/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_DISPATCH_H
#define KEYMIX_DISPATCH_H

#include <keymix/fallback.h>
#include <keymix/place.h>

/**
 * DOC: Dispatch
 *
 * A handler is registered under a struct keymix_op, in a live or a frozen map.
 * keymix_op_pack(&key, operation, kind, dtype, layout, library) makes one, from
 * 24, 16, 8, 8 and 8 bits. The kind is a place's; the other numbers are the
 * user's, but for KEYMIX_ANY_LAYOUT and KEYMIX_PLAIN_LIBRARY, which are both 0.
 *
 * The search is PaddlePaddle's, and never tries another data type. Its result
 * is the step that matched:
 *
 * * KEYMIX_MATCH_EXACT: the key as given
 * * KEYMIX_MATCH_ANY_LAYOUT: any layout
 * * KEYMIX_MATCH_PLAIN: the plain library
 * * KEYMIX_MATCH_PLAIN_ANY_LAYOUT: the plain library, any layout
 * * KEYMIX_MATCH_CPU: the CPU's plain library
 * * KEYMIX_MATCH_CPU_ANY_LAYOUT: the CPU's plain library, any layout
 */
KEYMIX_KEY(keymix_op, (uint32_t, operation, 24), (uint32_t, kind, 16), (uint8_t, dtype, 8),
	   (uint8_t, layout, 8), (uint8_t, library, 8));

#define KEYMIX_ANY_LAYOUT 0U
#define KEYMIX_PLAIN_LIBRARY 0U

#define KEYMIX_MATCH_EXACT 0
#define KEYMIX_MATCH_ANY_LAYOUT 1
#define KEYMIX_MATCH_PLAIN 2
#define KEYMIX_MATCH_PLAIN_ANY_LAYOUT 3
#define KEYMIX_MATCH_CPU 4
#define KEYMIX_MATCH_CPU_ANY_LAYOUT 5

KEYMIX_ALWAYS_INLINE void keymix_dispatch_order(struct keymix_fallback *order, bool allow_cpu)
{
	KEYMIX_CONST struct keymix_override overrides[] = {
		KEYMIX_OVERRIDE(keymix_op, layout, KEYMIX_ANY_LAYOUT),
		KEYMIX_OVERRIDE(keymix_op, library, KEYMIX_PLAIN_LIBRARY),
		KEYMIX_OVERRIDE(keymix_op, kind, KEYMIX_CPU),
	};
	KEYMIX_CONST uint8_t steps[] = { 0, 1, 2, 2 | 1, 4 | 2, 4 | 2 | 1 };

	order->overrides = overrides;
	order->steps = steps;
	order->count = allow_cpu ? sizeof(steps) : KEYMIX_MATCH_CPU;
}

/* clang-format off */

/**
 * KEYMIX_DISPATCH() - declare name_dispatch() over a map whose key is keymix_op
 * @name: a live or a frozen map
 */
#define KEYMIX_DISPATCH(name)                                                                 \
	KEYMIX_INLINE_FOR_SPEED int32_t name##_dispatch(const struct name *keymix_self,                 \
					      const struct keymix_op *keymix_key,             \
					      bool keymix_allow_cpu, name##_value_t *keymix_out) \
	{                                                                                     \
		struct keymix_fallback keymix_order;                                          \
									                      \
		keymix_dispatch_order(&keymix_order, keymix_allow_cpu);                       \
		return name##_find_first(keymix_self, keymix_key, &keymix_order, keymix_out); \
	}                                                                                     \
	struct name

/* clang-format on */

/* The contract of the call. "make lint" compiles it against a real declaration. */
#ifdef KEYMIX_DOC

#include <keymix/map.h>

typedef void (*handler_fn)(void);
KEYMIX_MAP(handlers, keymix_op, handler_fn);
KEYMIX_DISPATCH(handlers);

/**
 * handlers_dispatch() - find the best handler for an operation
 * @map: the map
 * @key: what is wanted
 * @allow_cpu: whether the last two steps may be taken
 * @handler: receives the handler, and is left alone on a miss
 *
 * Context: Any, NMI included, with no lock. One probe for each step tried.
 * Return: The KEYMIX_MATCH_ step that matched, which is 0 or more, or -KEYMIX_ENOENT.
 */
KEYMIX_INLINE int32_t handlers_dispatch(const struct handlers *map, const struct keymix_op *key,
					bool allow_cpu, handler_fn *handler);

#endif

#endif
