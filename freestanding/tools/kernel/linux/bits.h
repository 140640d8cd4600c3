/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Stands in for the kernel's header when the host compiles a module's list. */
#ifndef KEYMIX_HOST_LINUX_BITS_H
#define KEYMIX_HOST_LINUX_BITS_H

#define BIT_ULL(n) (1ULL << (n))
#define GENMASK_ULL(high, low) ((~0ULL >> (63 - (high))) & (~0ULL << (low)))
#define BIT(n) BIT_ULL(n)
#define GENMASK(high, low) GENMASK_ULL(high, low)

#endif
