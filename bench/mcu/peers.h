/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The peers' own sources, on a core with no C library. count.py supplies empty headers. */
#ifndef KEYMIX_MCU_PEERS_H
#define KEYMIX_MCU_PEERS_H

#include <keymix/keymix.h>

#define memcpy __builtin_memcpy
#define memset __builtin_memset
#define malloc __builtin_malloc
#define free __builtin_free

#define u8 uint8_t
#define u32 uint32_t
#define rol32(word, count) ((word) << (count) | (word) >> (32 - (count)))
#define __get_unaligned_cpu32 keymix32_load
#define fallthrough __attribute__((__fallthrough__))
#include <linux/jhash.h>
#undef fallthrough

#define XXH_INLINE_ALL
#define XXH_NO_LONG_LONG
#define XXH_FORCE_ALIGN_CHECK 1
#include <xxhash.h>

#define ALIGNED(key) __builtin_assume_aligned(key, 4)

/* A function whose instructions are counted, with all that it calls inlined. */
#define COUNTED __attribute__((__flatten__, __no_icf__))

#endif
