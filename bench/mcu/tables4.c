// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define BYTES 4
#define KEY key4

#include "keys.h"
#include "frozen4.inc"
#include "tables.h"
