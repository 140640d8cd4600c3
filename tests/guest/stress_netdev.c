// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A network device that is held, that lies on another, or that a driver adds from another namespace. */
#include <linux/delay.h>
#include <linux/etherdevice.h>
#include <linux/nsproxy.h>
#include <linux/rtnetlink.h>

#include <keymix/registry.h>

#include "stress.h"

static const struct net_device_ops ops;

/* A holder must not stall unregister_netdev(). */
int stress_outlast_a_netdev(void)
{
	struct net_device *netdev = alloc_etherdev(0);
	const struct keymix_entry *held;
	int err;

	if (!netdev)
		return -ENOMEM;
	netdev->netdev_ops = &ops;
	err = register_netdev(netdev);
	held = keymix_registry_get_by_device(KEYMIX_NET, &netdev->dev);
	if (!err)
		unregister_netdev(netdev);
	EXPECT(!netdev->dev.release);
	free_netdev(netdev);

	EXPECT(held && keymix_entry_is_gone(held) && !strncmp(dev_name(held->dev), "eth", 3));
	keymix_entry_put(held);
	return err;
}

/*
 * A write here puts one device on another's hardware, and takes it off again. It makes
 * the link that a VLAN or a bond would, in a kernel that has neither.
 */
static int stack(const char *unused, const struct kernel_param *param)
{
	const struct keymix_entry *gpu =
		keymix_registry_get(&(struct keymix_place){ KEYMIX_GPU, 0 });
	struct net_device *lower = alloc_etherdev(0), *upper = alloc_etherdev(0);
	const struct keymix_entry *held;

	lower->netdev_ops = upper->netdev_ops = &ops;
	SET_NETDEV_DEV(lower, gpu->dev);
	rtnl_lock();
	EXPECT(!register_netdevice(lower) && !register_netdevice(upper));
	held = keymix_registry_get_by_device(KEYMIX_NET, &upper->dev);
	EXPECT(keymix_entry_distance(held, gpu) == KEYMIX_NO_PATH);
	EXPECT(!netdev_upper_dev_link(lower, upper, NULL));
	EXPECT(keymix_entry_distance(held, gpu) == KEYMIX_SAME_DEVICE);
	usleep_range(5000, 10000);
	netdev_upper_dev_unlink(lower, upper);
	EXPECT(keymix_entry_distance(held, gpu) == KEYMIX_NO_PATH);
	unregister_netdevice(upper);
	unregister_netdevice(lower);
	rtnl_unlock();
	free_netdev(upper);
	free_netdev(lower);
	keymix_entry_put(held);
	keymix_entry_put(gpu);
	return 0;
}

static const struct kernel_param_ops stack_ops = { .set = stack };
module_param_cb(stack, &stack_ops, NULL, 0200);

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
