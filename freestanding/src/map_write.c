// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The writer for keys behind a header: on a small core, all of them. */
#define BARE_BYTES 0
#define VERB(name) keymix_map_##name
#include "map_verbs.h"
