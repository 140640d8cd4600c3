// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A network device that is held, or that a driver adds from another namespace. */
#include <linux/etherdevice.h>
#include <linux/nsproxy.h>

#include <keymix/registry.h>

#include "stress.h"

static void release_elsewhere(struct device *dev)
{
	stress_fail("a device's type was used after its driver had gone");
}

static const struct net_device_ops ops;

/* A holder must not stall unregister_netdev(), and may outlast the driver's module. */
int stress_outlast_a_netdev(void)
{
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

/*
 * Writing a name here adds that device of the writer's namespace as dma:0. Any other name
 * removes it.
 */
static int adopt(const char *name, const struct kernel_param *param)
{
	static struct keymix_entry *entry;
	struct net_device *netdev = dev_get_by_name(current->nsproxy->net_ns, name);

	keymix_registry_remove(entry);
	entry = netdev ? keymix_registry_add(KEYMIX_DMA, 0, &netdev->dev, NULL) : NULL;
	dev_put(netdev);
	return PTR_ERR_OR_ZERO(entry);
}

static const struct kernel_param_ops adopt_ops = { .set = adopt };
module_param_cb(adopt, &adopt_ops, NULL, 0200);
