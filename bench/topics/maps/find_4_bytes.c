// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Runs on: kernel, cortex-m0, cortex-m4, rv32imc
 */
#define KEY op
#define KEY_TEXT " keys of 4 bytes"
#include "usual_peer.h"

#include "map_rows.h"
