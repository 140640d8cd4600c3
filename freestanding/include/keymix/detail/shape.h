/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#include <keymix/detail/copy.h>
#include <keymix/key.h>
