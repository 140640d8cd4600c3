/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The version, the errors and the basic types. Only this file asks whether it is in a kernel. */
#ifndef KEYMIX_TYPES_H
#define KEYMIX_TYPES_H

#ifdef __KERNEL__
#define KEYMIX_IN_KERNEL 1
#include <linux/compiler.h>
#include <linux/stddef.h>
#include <linux/types.h>
#include <asm/barrier.h>
#else
#define KEYMIX_IN_KERNEL 0
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif

/**
 * DOC: Version
 *
 * KEYMIX_VERSION is the release as one number, for the preprocessor: 1.2.3 is
 * 10203. Its parts are KEYMIX_VERSION_MAJOR, KEYMIX_VERSION_MINOR and
 * KEYMIX_VERSION_PATCH.
 */
#define KEYMIX_VERSION_MAJOR 0
#define KEYMIX_VERSION_MINOR 3
#define KEYMIX_VERSION_PATCH 0
#define KEYMIX_VERSION \
	(KEYMIX_VERSION_MAJOR * 10000 + KEYMIX_VERSION_MINOR * 100 + KEYMIX_VERSION_PATCH)

/**
 * DOC: Errors
 *
 * A call that fails returns one of these, negated, and leaves its outputs and
 * its object as they were. The numbers are Linux's on every target.
 *
 * * KEYMIX_ENOENT: no such key or place
 * * KEYMIX_EAGAIN: the hardware still owns the descriptor
 * * KEYMIX_EBUSY: another write to the same map is under way
 * * KEYMIX_EEXIST: the key or place is taken
 * * KEYMIX_EINVAL: malformed text, bytes or storage
 * * KEYMIX_ENOSPC: the map, pool or buffer is full
 * * KEYMIX_ERANGE: a number does not fit
 */
#define KEYMIX_ENOENT 2
#define KEYMIX_EAGAIN 11
#define KEYMIX_EBUSY 16
#define KEYMIX_EEXIST 17
#define KEYMIX_EINVAL 22
#define KEYMIX_ENOSPC 28
#define KEYMIX_ERANGE 34

#include <keymix/detail/compiler.h>
#include <keymix/detail/arithmetic.h>
#include <keymix/detail/ordering.h>

#endif
