/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Copies of keys and values that never call memcpy, in pieces as wide as their alignment. */
#ifndef KEYMIX_DETAIL_COPY_H
#define KEYMIX_DETAIL_COPY_H

#include <keymix/types.h>

/*
 * The bytes that one access to a type moves: the largest power of two that divides
 * its alignment, its size and KEYMIX_ATOMIC_BYTES. The size counts because a
 * typedef can raise the alignment above it.
 */
#define KEYMIX_PIECE(type) \
	KEYMIX_LOWEST_BIT((uint32_t)(KEYMIX_ALIGNOF(type) | sizeof(type) | KEYMIX_ATOMIC_BYTES))
#define KEYMIX_LOWEST_BIT(x) ((x) & (0U - (x)))

/* Who else touches the memory during a copy. */
#define KEYMIX_PRIVATE 0U /* nobody */
#define KEYMIX_FROM_SHARED 1U /* a writer may be changing the source */
#define KEYMIX_TO_SHARED 2U /* readers may be loading the destination */
#define KEYMIX_ACQUIRING 3U /* as KEYMIX_FROM_SHARED, and each load is an acquire */
#define KEYMIX_RELEASING 4U /* as KEYMIX_TO_SHARED, and each store is a release */

#define KEYMIX_COPY_PIECE(any)                             \
	do {                                               \
		const any *source = (const any *)from + i; \
		any *target = (any *)to + i;               \
		if (sharing == KEYMIX_FROM_SHARED)         \
			*target = KEYMIX_LOAD(source);     \
		else if (sharing == KEYMIX_TO_SHARED)      \
			KEYMIX_STORE(target, *source);     \
		else if (sharing == KEYMIX_ACQUIRING)      \
			KEYMIX_ACQUIRE(*target, source);   \
		else if (sharing == KEYMIX_RELEASING)      \
			KEYMIX_RELEASE(target, *source);   \
		else                                       \
			*target = *source;                 \
	} while (0)

KEYMIX_ALWAYS_INLINE void keymix_copy(void *to, const void *from, uintptr_t size, uintptr_t piece,
				      uint32_t sharing)
{
	KEYMIX_UNROLL_FOR_SPEED
	for (uintptr_t i = 0; i * piece < size; i++) {
#if KEYMIX_NATIVE_BITS == 64
		if (piece == 8) {
			KEYMIX_COPY_PIECE(keymix_any64);
			continue;
		}
#endif
		if (KEYMIX_ATOMIC_BYTES > 1 && piece == 4)
			/* The analyzer cannot follow a word that was half of a wider store. */
			/* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign) */
			KEYMIX_COPY_PIECE(keymix_any32);
		else if (KEYMIX_ATOMIC_BYTES > 1 && piece == 2)
			KEYMIX_COPY_PIECE(keymix_any16);
		else
			KEYMIX_COPY_PIECE(keymix_any8);
	}
}

/*
 * A 64-bit target loads as if shared, so that the compiler cannot move the loads behind a
 * branch.
 */
KEYMIX_ALWAYS_INLINE void keymix_copy_flash(void *to, const void *from, uintptr_t size,
					    uintptr_t piece)
{
	if (KEYMIX_ATOMIC_BYTES > 1) {
		keymix_copy(to, from, size, piece,
			    KEYMIX_NATIVE_BITS == 64 ? KEYMIX_FROM_SHARED : KEYMIX_PRIVATE);
		return;
	}
	for (uintptr_t i = 0; i < size; i++)
		((uint8_t *)to)[i] = keymix_flash_byte((const uint8_t *)from + i);
}

#endif
