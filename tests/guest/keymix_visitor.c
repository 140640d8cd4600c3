// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A driver that unloads with its follower running, and with a device whose release() it has.
 * keymix_stress holds that device's first place, and removes its second one much later.
 */
#define pr_fmt(format) KBUILD_MODNAME ": " format

#include <linux/module.h>
#include <linux/pci.h>

#include <keymix/registry.h>

static void release(struct device *dev)
{
	pr_info("released\n");
}

static struct device own = { .init_name = KBUILD_MODNAME, .release = release };
static struct keymix_entry *entry;

static s64 only_nics(struct keymix_follower *self, struct device *dev)
{
	return to_pci_dev(dev)->class >> 16 == PCI_BASE_CLASS_NETWORK ? KEYMIX_ANY_INDEX :
									KEYMIX_NO_PLACE;
}

static struct keymix_follower follower = { .bus = &pci_bus_type, .index_of = only_nics };

static int __init visitor_init(void)
{
	int err;

	follower.kind = keymix_registry_kind("function");
	err = keymix_registry_follow(&follower);
	if (err)
		return err;
	err = device_register(&own);
	if (err) {
		put_device(&own);
		return err;
	}
	entry = keymix_registry_add(keymix_registry_kind("visitor"), 0, &own, NULL);
	if (IS_ERR(entry))
		device_unregister(&own);
	else
		WARN_ON(IS_ERR(keymix_registry_add(entry->place.kind, 1, &own, NULL)));
	return PTR_ERR_OR_ZERO(entry);
}

static void __exit visitor_exit(void)
{
	keymix_registry_remove(entry);
	device_unregister(&own);
}

module_init(visitor_init);
module_exit(visitor_exit);

MODULE_DESCRIPTION("A driver for keymix's hotplug test");
MODULE_LICENSE("Dual MIT/GPL");
