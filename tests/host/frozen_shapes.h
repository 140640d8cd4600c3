/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The keys of the lists that frozen_shapes.py writes. */
#include <keymix/key.h>

KEYMIX_KEY(word, (uint32_t, all, 32));
KEYMIX_KEY(pair, (uint32_t, source, 32), (uint32_t, target, 32));
KEYMIX_KEY(flow, (uint32_t, source, 32), (uint32_t, target, 32), (uint16_t, from, 16),
	   (uint16_t, to, 16));
KEYMIX_KEY(pair6, (uint64_t, source_net, 64), (uint64_t, source_host, 64),
	   (uint64_t, target_net, 64), (uint64_t, target_host, 64));
