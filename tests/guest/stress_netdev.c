// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A holder must not stall unregister_netdev(), and may outlast the driver's module. */
#include <linux/etherdevice.h>

#include <keymix/registry.h>

#include "stress.h"

static void release_elsewhere(struct device *dev)
{
	stress_fail("a device's type was used after its driver had gone");
}

int stress_outlast_a_netdev(void)
{
	static const struct net_device_ops ops;
	static const struct device_type loaded, unloaded = { .release = release_elsewhere };
	struct net_device *netdev = alloc_etherdev(0);
	const struct keymix_entry *held;
	int err;

	if (!netdev)
		return -ENOMEM;
	netdev->netdev_ops = &ops;
	SET_NETDEV_DEVTYPE(netdev, &loaded);
	err = register_netdev(netdev);
	held = keymix_registry_get_by_device(KEYMIX_NET, &netdev->dev);
	if (!err)
		unregister_netdev(netdev);
	/* It stands for whatever takes the memory of the driver's module. */
	SET_NETDEV_DEVTYPE(netdev, &unloaded);
	free_netdev(netdev);

	EXPECT(held && keymix_entry_is_gone(held) && !strncmp(dev_name(held->dev), "eth", 3));
	keymix_entry_put(held);
	return err;
}
