// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The writer for bare keys of 4 bytes. */
#include <keymix/map.h>

#if KEYMIX_NATIVE_BITS == 64
#define BARE_BYTES 4
#define VERB(name) keymix_map4_##name
#include "map_verbs.h"
#endif
