// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The initial namespace's network devices, under RTNL. A move between namespaces
 * comes as an unregister and a register.
 *
 * An entry holds the struct device, which keeps the net_device's memory. It takes
 * no netdev_hold(), for then any holder could stall unregister_netdev().
 */
#include "internal.h"

#include <linux/netdevice.h>

/*
 * The last put_device() looks for a release function in the device's type, which
 * lies in the driver's module. A holder may outlast that module, so name the
 * function that the search would end at.
 */
static void settle_release(struct device *dev)
{
	if (!dev->release && dev->type && !dev->type->release)
		dev->release = dev->class->dev_release;
}

static int on_event(struct notifier_block *notifier, unsigned long event, void *info)
{
	struct net_device *netdev = netdev_notifier_info_to_dev(info);
	struct device *dev = &netdev->dev;

	switch (event) {
	case NETDEV_REGISTER:
		settle_release(dev);
		keymix_watched_add(KEYMIX_NET, netdev->ifindex, dev, dev_to_node(dev));
		break;
	case NETDEV_UNREGISTER:
		/* By device: the event may be repeated when another has the ifindex. */
		keymix_watched_remove(keymix_watched_device(dev));
		break;
	case NETDEV_CHANGENAME:
		keymix_table_rename(dev, netdev->name);
		break;
	}
	return NOTIFY_DONE;
}

static struct notifier_block notifier = { .notifier_call = on_event };

int keymix_net_start(void)
{
	return register_netdevice_notifier_net(&init_net, &notifier);
}

void keymix_net_stop(void)
{
	unregister_netdevice_notifier_net(&init_net, &notifier);
}
