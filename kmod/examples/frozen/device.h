/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The key, which the list and the module both include. */
#ifndef QUIRKS_DEVICE_H
#define QUIRKS_DEVICE_H

#include <linux/bits.h>
#include <linux/types.h>

#include <keymix/key.h>

KEYMIX_KEY(chip, (u16, vendor, 16), (u16, device, 16), (u8, revision, 8));

#define MAJOR_REVISION GENMASK(7, 4)

#endif
