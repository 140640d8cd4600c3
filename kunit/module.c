// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The portable suites know nothing of modules. */
#include <linux/module.h>

MODULE_DESCRIPTION("KUnit suites of keymix");
MODULE_LICENSE("Dual MIT/GPL");
