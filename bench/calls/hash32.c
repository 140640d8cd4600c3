// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define BITS 32
#define SUBJECT "keymix32"
#include "hash_rows.h"
#include "record_rows.h"
