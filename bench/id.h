/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The key of the lookup rows. Peers take its value as a uint64_t. */
#ifndef KEYMIX_BENCH_ID_H
#define KEYMIX_BENCH_ID_H

#include <keymix/key.h>

KEYMIX_KEY(id, (uint32_t, device, 32), (uint32_t, object, 32));

#endif
