/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Which PCI devices get a place. It needs no CONFIG_PCI, so that KUnit can try it under UML. */
#ifndef KEYMIX_PCI_KIND_H
#define KEYMIX_PCI_KIND_H

#include <linux/pci_ids.h>

#include <keymix/place.h>

/* Older kernels have no name for it. */
#define KEYMIX_PCI_BASE_CLASS_ACCELERATOR 0x12

/* A server's console has the display class too, and usually the lowest address. */
static inline bool keymix_pci_is_bmc_display(u16 vendor, u16 device)
{
	switch (vendor) {
	case 0x1a03: /* ASPEED, which makes nothing else */
		return true;
	case PCI_VENDOR_ID_MATROX: /* the G200 cores: SE, and EV to EH5 */
		return device == 0x0522 || device == 0x0524 || (device & 0xfff0) == 0x0530;
	case PCI_VENDOR_ID_HUAWEI: /* iBMC */
		return device == 0x1711;
	case PCI_VENDOR_ID_ATI: /* ES1000 */
		return device == 0x515e;
	case 0x18ca: /* XGI Z7 and Z9 */
		return device == 0x0020;
	default:
		return false;
	}
}

/* The kind of a device, or 0. @class has 24 bits. */
static inline u32 keymix_pci_kind(u32 class, u16 vendor, u16 device)
{
	if (class >> 16 == KEYMIX_PCI_BASE_CLASS_ACCELERATOR)
		return KEYMIX_ACCEL;
	if (class >> 16 == PCI_BASE_CLASS_DISPLAY && !keymix_pci_is_bmc_display(vendor, device))
		return KEYMIX_GPU;
	return 0;
}

#endif
