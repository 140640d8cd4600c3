// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define KEYMIX_DEFINING_RECORD_CALLS
#include <keymix/record.h>

#include "wire.h"

#define KEYMIX_W 32
#include "record_family.h"
