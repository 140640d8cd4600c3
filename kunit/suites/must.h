/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_MUST_H
#define KEYMIX_MUST_H

/* For a call that cannot fail, in a helper that has no test to report to. */
#define MUST(call) ((call) < 0 ? __builtin_trap() : (void)0)

#endif
