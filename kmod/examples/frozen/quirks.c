// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Looks up a chip's quirk in a frozen map that kbuild generates. */
#include <linux/module.h>

#include "device.h"
#include "devices.inc"

static int __init quirks_init(void)
{
	const char *quirk;
	struct chip key;

	if (chip_pack(&key, 0x8086, 0x100e, 3) || !quirks_find(&quirks, &key, &quirk))
		return -ENODEV;
	pr_info("quirks: %s\n", quirk);
	return 0;
}
module_init(quirks_init);

MODULE_DESCRIPTION("A frozen map in a driver");
MODULE_LICENSE("Dual MIT/GPL");
