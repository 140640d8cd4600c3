// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define BITS 64
#define SUBJECT "keymix64"
#include "hash_rows.h"
#include "record_rows.h"
