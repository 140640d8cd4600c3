// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* GPUs and accelerators, whether or not a driver is bound to them. */
#include "internal.h"

#include <linux/pci.h>

#include "pci_kind.h"

static u32 kind_of(struct device *dev)
{
	struct pci_dev *pdev = to_pci_dev(dev);

	return keymix_pci_kind(pdev->class, pdev->vendor, pdev->device);
}

/* Domains pass 16 bits. */
static u64 address_of(struct device *dev)
{
	struct pci_dev *pdev = to_pci_dev(dev);

	return (u64)pci_domain_nr(pdev->bus) << 16 | pci_dev_id(pdev);
}

static struct keymix_bus_watcher watcher = {
	.bus = &pci_bus_type,
	.kind_of = kind_of,
	.address_of = address_of,
};

int keymix_pci_start(void)
{
	return keymix_bus_start(&watcher);
}

void keymix_pci_stop(void)
{
	keymix_bus_stop(&watcher);
}
