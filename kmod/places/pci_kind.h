/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Which PCI functions are GPUs and accelerators. It needs no CONFIG_PCI, so that KUnit can
 * try it.
 */
#ifndef KEYMIX_PCI_KIND_H
#define KEYMIX_PCI_KIND_H

#include <linux/pci.h>

#include <keymix/place.h>

/* Older kernels have no name for it. */
#define KEYMIX_PCI_BASE_CLASS_ACCELERATOR 0x12

/*
 * The screen of a server's BMC or of a virtual machine has the display class too,
 * and usually the lowest address.
 */
static inline bool keymix_pci_is_console(const struct pci_dev *pdev)
{
	u16 device = pdev->device;

	switch (pdev->vendor) {
	case 0x1a03: /* ASPEED */
	case PCI_VENDOR_ID_CIRRUS: /* emulated by QEMU and Xen */
	case PCI_VENDOR_ID_AMAZON: /* EC2 */
	case PCI_VENDOR_ID_VMWARE:
	case 0x80ee: /* VirtualBox */
		return true;
	case PCI_VENDOR_ID_MATROX: /* the G200 cores: SE, and EV to EH5 */
		return device == 0x0522 || device == 0x0524 || (device & 0xfff0) == 0x0530;
	case PCI_VENDOR_ID_HUAWEI: /* iBMC */
		return device == 0x1711;
	case PCI_VENDOR_ID_ATI: /* ES1000 */
		return device == 0x515e;
	case 0x18ca: /* XGI Z7 and Z9 */
		return device == 0x0020;
	case 0x1414: /* Hyper-V; its other display devices are shared GPUs */
		return device == 0x5353;
	case 0x1234: /* QEMU's standard VGA, QXL and virtio, unless they are a second display */
	case PCI_VENDOR_ID_REDHAT:
	case PCI_VENDOR_ID_REDHAT_QUMRANET:
		return pdev->class >> 8 == PCI_CLASS_DISPLAY_VGA;
	default:
		return false;
	}
}

/* Accelerators in a class that other devices share: signal processing, or co-processor. */
static inline bool keymix_pci_is_listed_accelerator(const struct pci_dev *pdev)
{
	u16 device = pdev->device;

	switch (pdev->vendor) {
	case PCI_VENDOR_ID_AMD: /* XDNA */
		return device == 0x1502 || (device >= 0x17f0 && device <= 0x17f3) ||
		       (device >= 0x1b0a && device <= 0x1b0c);
	case PCI_VENDOR_ID_INTEL: /* the NPUs of Meteor, Arrow, Lunar and Panther Lake */
		return device == 0x7d1d || device == 0xad1d || device == 0x643e || device == 0xb03e;
	case 0x1e60: /* Hailo, which makes nothing else */
		return true;
	default:
		return false;
	}
}

/* KEYMIX_GPU, KEYMIX_ACCEL or 0. */
static inline u32 keymix_pci_kind(const struct pci_dev *pdev)
{
	u32 base_class = pdev->class >> 16;

	/* An SR-IOV function is a share of a device that has a place. A guest sees a whole one. */
	if (pdev->is_virtfn)
		return 0;
	if (base_class == PCI_BASE_CLASS_DISPLAY)
		return keymix_pci_is_console(pdev) ? 0 : KEYMIX_GPU;
	/*
	 * AMD's Instinct GPUs have this class, and amdgpu binds to all such devices of the
	 * vendor.
	 */
	if (base_class == KEYMIX_PCI_BASE_CLASS_ACCELERATOR)
		return pdev->vendor == PCI_VENDOR_ID_ATI ? KEYMIX_GPU : KEYMIX_ACCEL;
	return keymix_pci_is_listed_accelerator(pdev) ? KEYMIX_ACCEL : 0;
}

#endif
