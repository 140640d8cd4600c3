/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Devices in the shape of a PCIe tree. They are never registered, and never freed. */
#ifndef KEYMIX_FAKE_PCI_H
#define KEYMIX_FAKE_PCI_H

#include <linux/pci.h>
#include <linux/slab.h>

/* With no parent it stands for a host bridge, or for a device that is not on PCI. */
static inline struct device *fake_pci_device(struct device *parent, u32 pcie_type)
{
	struct pci_dev *pdev = kzalloc(sizeof(*pdev), GFP_KERNEL | __GFP_NOFAIL);

	device_initialize(&pdev->dev);
	pdev->dev.init_name = "fake";
	pdev->dev.parent = parent;
	pdev->dev.bus = parent ? &pci_bus_type : NULL;
	pdev->bus = kzalloc(sizeof(*pdev->bus), GFP_KERNEL | __GFP_NOFAIL);
	pdev->pcie_flags_reg = pcie_type << 4;
	if (parent)
		set_dev_node(&pdev->dev, dev_to_node(parent));
	return &pdev->dev;
}

/* A new port of @above, which is a host bridge or a switch, with an endpoint or a switch on it. */
static inline struct device *fake_pci_card(struct device *above, u32 pcie_type)
{
	u32 port = dev_is_pci(above) ? PCI_EXP_TYPE_DOWNSTREAM : PCI_EXP_TYPE_ROOT_PORT;

	return fake_pci_device(fake_pci_device(above, port), pcie_type);
}

#endif
