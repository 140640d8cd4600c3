// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Every global function of the core, sorted. "make test" compares the two. */
#include <linux/module.h>
#include <linux/stringify.h>

#include <keymix/keymix.h>

#include "exports_hashes.h"
#include "exports_map.h"

EXPORT_SYMBOL(keymix_text_hex);
EXPORT_SYMBOL(keymix_text_quoted);
EXPORT_SYMBOL(keymix_text_signed);
EXPORT_SYMBOL(keymix_text_string);
EXPORT_SYMBOL(keymix_text_unsigned);

#define VERSION_TEXT(major, minor, patch) __stringify(major.minor.patch)

MODULE_DESCRIPTION("Composite keys, hashes and lock-free maps");
MODULE_LICENSE("Dual MIT/GPL");
MODULE_VERSION(VERSION_TEXT(KEYMIX_VERSION_MAJOR, KEYMIX_VERSION_MINOR, KEYMIX_VERSION_PATCH));
