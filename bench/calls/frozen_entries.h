/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What frozen.list.c and the peers in frozen.c both hold. */
#ifndef KEYMIX_BENCH_FROZEN_ENTRIES_H
#define KEYMIX_BENCH_FROZEN_ENTRIES_H

#include <keymix/key.h>

KEYMIX_KEY(frame, (uint8_t, bus, 2), (uint32_t, id, 29));

/* clang-format off */
#define TIMES_4(X, n) X(4 * (n)) X(4 * (n) + 1) X(4 * (n) + 2) X(4 * (n) + 3)
#define TIMES_16(X, n) \
	TIMES_4(X, 4 * (n)) TIMES_4(X, 4 * (n) + 1) TIMES_4(X, 4 * (n) + 2) TIMES_4(X, 4 * (n) + 3)
#define TIMES_64(X) TIMES_16(X, 0) TIMES_16(X, 1) TIMES_16(X, 2) TIMES_16(X, 3)

/* Entry n, on bus 0. The identifiers rise with n, and every other rule ignores their low byte. */
#define ID_OF(n) (0x7300U * (n) + 0x100)
#define MASK_OF(n) ((n) % 2 ? 0x1fffff00U : 0x1fffffffU)

#define WORDS(X)                                                                              \
	X("adc") X("baudrate") X("calibrate") X("date") X("echo") X("erase") X("gpio")        \
	X("help") X("i2cdetect") X("led") X("log") X("ping") X("reboot") X("status")          \
	X("temperature") X("version")
/* clang-format on */

#endif
