// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define BYTES 8
#define KEY key8

#include "keys.h"
#include "frozen8.inc"
#include "tables.h"
