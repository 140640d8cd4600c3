/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What a vendor's SDK puts before every file. Each differs from the kernel's, so a twin is
 * an error.
 */
#define BIT(position) (1ULL << (position))
#define MIN(left, right) ((left) <= (right) ? (left) : (right))
#define MAX(left, right) ((left) >= (right) ? (left) : (right))
#define ARRAY_SIZE(table) (sizeof(table) / sizeof(*(table)))
#define READ_ONCE(object) (object)
#define unlikely(truth) (truth)

typedef char u8;
typedef short u16;
typedef long u32;
typedef long long u64;
