/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The shapes of key, named for their bytes. */
#ifndef KEYMIX_MCU_KEYS_H
#define KEYMIX_MCU_KEYS_H

#include <keymix/key.h>

KEYMIX_KEY(key4, (uint8_t, bus, 3), (uint32_t, id, 29));
KEYMIX_KEY(key8, (uint16_t, network, 16), (uint32_t, node, 32), (uint16_t, endpoint, 16));
KEYMIX_KEY(key12, (uint32_t, source, 32), (uint32_t, target, 32), (uint16_t, from, 16),
	   (uint16_t, to, 16));
KEYMIX_KEY(key16, (uint32_t, source, 32), (uint32_t, target, 32), (uint16_t, from, 16),
	   (uint16_t, to, 16), (uint8_t, protocol, 8));
KEYMIX_KEY(key24, (uint64_t, object, 64), (uint64_t, offset, 64), (uint32_t, length, 32),
	   (uint16_t, device, 16), (uint8_t, queue, 8), (uint8_t, flags, 8));
KEYMIX_KEY(key40, (uint64_t, source_high, 64), (uint64_t, source_low, 64),
	   (uint64_t, target_high, 64), (uint64_t, target_low, 64), (uint32_t, label, 20),
	   (uint16_t, from, 16), (uint16_t, to, 16), (uint8_t, protocol, 8));

/* The fields of key number i. The even numbers below 128 are in the tables. */
#define FIELDS_4(i) (i) % 3, 0x18fe0000 + 37 * (i)
#define FIELDS_8(i) 0x1a62 + (i) % 3, 0x5000 + 1021 * (i), (i) % 5
#define FIELDS_16(i) 0x0a000001 + (i) % 7, 0xc0a80001 + (i) % 5, 49152 + 3 * (i), 443, 6

/* The entries of a frozen map. */
#define ENTRY(fields, i) KEYMIX_ENTRY((fields(2 * (i))), 2 * (i))
#define ENTRIES4(f, i) ENTRY(f, i) ENTRY(f, i + 1) ENTRY(f, i + 2) ENTRY(f, i + 3)
#define ENTRIES16(f, i) ENTRIES4(f, i) ENTRIES4(f, i + 4) ENTRIES4(f, i + 8) ENTRIES4(f, i + 12)
#define ENTRIES64(f) ENTRIES16(f, 0) ENTRIES16(f, 16) ENTRIES16(f, 32) ENTRIES16(f, 48)

#endif
