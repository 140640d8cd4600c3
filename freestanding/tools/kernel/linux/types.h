/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Stands in for the kernel's header when the host compiles a module's list. */
#ifndef KEYMIX_HOST_LINUX_TYPES_H
#define KEYMIX_HOST_LINUX_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include_next <linux/types.h>

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;
typedef __s8 s8;
typedef __s16 s16;
typedef __s32 s32;
typedef __s64 s64;

#endif
