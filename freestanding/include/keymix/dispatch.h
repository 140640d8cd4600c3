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

#define KEYMIX_OP_MASK(field) \
	(KEYMIX_ONES(KEYMIX_WIDTH(keymix_op, field)) << KEYMIX_LOW(keymix_op, field))

/* The key that a step tries in place of @wanted. Any layout and the plain library are 0. */
KEYMIX_ALWAYS_INLINE void keymix_dispatch_key(struct keymix_op *key, uint64_t wanted, int32_t step)
{
	if (step & KEYMIX_MATCH_ANY_LAYOUT)
		wanted &= ~KEYMIX_OP_MASK(layout);
	if (step >= KEYMIX_MATCH_PLAIN)
		wanted &= ~KEYMIX_OP_MASK(library);
	if (step >= KEYMIX_MATCH_CPU)
		wanted = (wanted & ~KEYMIX_OP_MASK(kind)) |
			 KEYMIX_FIELD(keymix_op, kind, KEYMIX_CPU);
	key->packed[0] = wanted;
}

/* clang-format off */

/**
 * KEYMIX_DISPATCH() - declare name_dispatch() over a map whose key is keymix_op
 * @name: a live or a frozen map
 */
#define KEYMIX_DISPATCH(name)                                                                 \
	KEYMIX_INLINE_FOR_SPEED int32_t name##_dispatch(const struct name *keymix_self,       \
					      const struct keymix_op *keymix_key,             \
					      bool keymix_allow_cpu, name##_value_t *keymix_out) \
	{                                                                                     \
		const int32_t keymix_steps = KEYMIX_MATCH_CPU + (keymix_allow_cpu ? 2 : 0);   \
		const uint64_t keymix_wanted = keymix_op_value(keymix_key);                   \
		struct keymix_op keymix_try;                                                  \
											      \
		for (int32_t keymix_step = 0; keymix_step < keymix_steps; keymix_step++) {    \
			keymix_dispatch_key(&keymix_try, keymix_wanted, keymix_step);         \
			if (name##_find(keymix_self, &keymix_try, keymix_out))                \
				return keymix_step;                                           \
		}                                                                             \
		return -KEYMIX_ENOENT;                                                        \
	}                                                                                     \
	struct name

/* clang-format on */

/* The contract of the call. The tests compile it against a real declaration. */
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
 * Context: Any, NMI included, with no lock. One lookup for each step tried.
 * Return: The KEYMIX_MATCH_ step that matched, which is 0 or more, or -KEYMIX_ENOENT.
 */
KEYMIX_INLINE int32_t handlers_dispatch(const struct handlers *map, const struct keymix_op *key,
					bool allow_cpu, handler_fn *handler);

#endif

#endif
