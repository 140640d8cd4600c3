// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Runs on: kernel, cortex-m4
 */
#define KEY flow
#define KEY_TEXT " keys of 13 bytes"
#include "usual_peer.h"

#include "map_rows.h"
