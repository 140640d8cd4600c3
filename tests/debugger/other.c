// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A key that has the name and the size of one in program.c, but other fields. */
#include <keymix/key.h>

KEYMIX_KEY(twin, (uint8_t, whole, 8));

uint8_t whole_of(const struct twin *key)
{
	return twin_get_whole(key);
}
