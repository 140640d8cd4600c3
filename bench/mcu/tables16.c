// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define BYTES 16
#define KEY key16

#include "keys.h"
#include "frozen16.inc"
#include "tables.h"
