/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A call before each load and store that touches the watched memory. With
 * -fsanitize=thread the compiler reports every access of the unchanged
 * core, and leaves it to the program what to do with them.
 */
#ifndef KEYMIX_ACCESSES_H
#define KEYMIX_ACCESSES_H

#include <keymix/types.h>

/* Accesses that @hook itself makes are not reported. */
void watch(const void *memory, uint64_t size, void (*hook)(bool is_store));

#endif
