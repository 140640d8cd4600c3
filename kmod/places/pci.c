// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* GPUs and accelerators, with or without a driver, and NVMe controllers. */
#include "internal.h"

#include "pci_kind.h"

static s64 index_by_kind(struct keymix_follower *self, struct device *dev)
{
	return keymix_pci_kind(to_pci_dev(dev)) == self->kind ? KEYMIX_ANY_INDEX : KEYMIX_NO_PLACE;
}

/* The nvme class is not exported, but a controller is the child of a PCI function with a driver. */
static s64 nvme_index(struct keymix_follower *self, struct device *child)
{
	if (!keymix_has_class(child, "nvme"))
		return KEYMIX_NO_PLACE;
	return keymix_number_after(dev_name(child), "nvme");
}

static struct keymix_follower followers[] = {
	{ KEYMIX_GPU, &pci_bus_type, .index_of = index_by_kind, .keep_devices = true },
	{ KEYMIX_ACCEL, &pci_bus_type, .index_of = index_by_kind, .keep_devices = true },
	{ KEYMIX_NVME, &pci_bus_type, .index_of = nvme_index, .yields = true,
	  .follows_children = true },
};

static void stop(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(followers); i++)
		keymix_registry_unfollow(&followers[i]);
}

static int start(void)
{
	int err = 0;

	for (size_t i = 0; !err && i < ARRAY_SIZE(followers); i++)
		err = keymix_registry_follow(&followers[i]);
	if (err)
		stop();
	return err;
}

const struct keymix_registry_part keymix_pci_part = { start, stop };
