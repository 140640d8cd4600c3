// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The build turns this list into devices.inc. */
#include <linux/pci_ids.h>

#include <keymix/freeze.h>

#include "device.h"

KEYMIX_FREEZE(quirks, chip, const char *)
	KEYMIX_ENTRY((PCI_VENDOR_ID_INTEL, 0x100e, KEYMIX_MASKED(0, MAJOR_REVISION)), "slow reset")
#if IS_ENABLED(CONFIG_PCI)
	KEYMIX_ENTRY((PCI_VENDOR_ID_INTEL, KEYMIX_ANY, KEYMIX_ANY), "no MSI")
#endif
KEYMIX_FREEZE_END
