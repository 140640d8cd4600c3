// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/hash.h>

#define KEYMIX_W 64
#include "bytes_family.h"
