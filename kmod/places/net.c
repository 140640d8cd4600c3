// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The initial namespace's network devices and CAN interfaces, under RTNL. Their
 * class tells of neither renames nor namespaces, so this uses their own notifier,
 * where a move between namespaces comes as an unregister and a register.
 *
 * An entry holds the struct device, which keeps the net_device's memory. It takes
 * no netdev_hold(), for then any holder could stall unregister_netdev().
 */
#include "internal.h"

#include <linux/ctype.h>
#include <linux/if_arp.h>
#include <linux/netdevice.h>
#include <linux/rtnetlink.h>
#include <linux/workqueue.h>

/* Only their addresses count. */
static char net_watcher, can_watcher;

/* The number at the end of the name is the index. If can0 and vcan0 both exist, can0 has it. */
static void update_can_place(struct net_device *netdev)
{
	const char *digits = netdev->name + strlen(netdev->name);
	struct keymix_claim claim = { KEYMIX_CAN, .dev = &netdev->dev, .watcher = &can_watcher,
				      .keep_device = true };

	while (digits > netdev->name && isdigit(digits[-1]))
		digits--;
	claim.index = keymix_number_after(digits, "");
	claim.priority = keymix_number_after(netdev->name, "can") >= 0 ? KEYMIX_PRIORITY_KERNEL :
									 KEYMIX_PRIORITY_GUESS;
	if (claim.index >= 0)
		keymix_watched_add(&claim);
	else
		keymix_watched_remove(&can_watcher, &netdev->dev);
}

static void update_places(struct net_device *netdev)
{
	keymix_watched_add(&(struct keymix_claim){ KEYMIX_NET, netdev->ifindex, &netdev->dev,
						   &net_watcher, KEYMIX_PRIORITY_FIXED,
						   .keep_device = true });
	if (netdev->type == ARPHRD_CAN)
		update_can_place(netdev);
}

static int on_new_lower_devices(struct net_device *netdev, struct netdev_nested_priv *unused)
{
	keymix_device_moved(&netdev->dev);
	return 0;
}

static int on_event(struct notifier_block *notifier, unsigned long event, void *info)
{
	struct net_device *netdev = netdev_notifier_info_to_dev(info);

	if (event == NETDEV_REGISTER || event == NETDEV_CHANGENAME) {
		/*
		 * In every namespace, as a driver may have added the device. A move may
		 * rename it.
		 */
		keymix_device_renamed(&netdev->dev);
		if (net_eq(dev_net(netdev), &init_net))
			update_places(netdev);
	} else if (event == NETDEV_UNREGISTER) {
		/* By device, as the event may be repeated when another has the ifindex. */
		keymix_watched_remove(&can_watcher, &netdev->dev);
		keymix_watched_remove(&net_watcher, &netdev->dev);
	} else if (event == NETDEV_CHANGEUPPER) {
		netdev = ((struct netdev_notifier_changeupper_info *)info)->upper_dev;
		on_new_lower_devices(netdev, NULL);
		/* Under RTNL this walk needs no RCU, and so its callback may sleep. */
		netdev_walk_all_upper_dev_rcu(netdev, on_new_lower_devices, NULL);
	}
	return NOTIFY_DONE;
}

/* Last in the chain: if a driver refuses a new link, the kernel undoes it with no event. */
static struct notifier_block notifier = { .notifier_call = on_event, .priority = INT_MIN };

static bool is_drivers_netdev(const struct keymix_entry *entry)
{
	return !keymix_item_of(entry)->watcher && keymix_has_class(entry->dev, "net");
}

/* A driver may add a place without RTNL, and so catch a link that is about to be refused. */
static void look_again(struct work_struct *work)
{
	const struct keymix_entry *entry;
	u64 cursor = 0;

	rtnl_lock();
	do {
		const struct device *dev;

		rcu_read_lock();
		entry = keymix_registry_borrow_next(0, &cursor);
		dev = entry && is_drivers_netdev(entry) ? entry->dev : NULL;
		rcu_read_unlock();
		/* It uses only the address, so the device may have gone. */
		if (dev)
			keymix_device_moved(dev);
	} while (entry);
	rtnl_unlock();
}

static DECLARE_WORK(look_again_work, look_again);

static void on_added(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	if (is_drivers_netdev(entry))
		schedule_work(&look_again_work);
}

static struct keymix_subscriber subscriber = { .added = on_added };

static void stop(void)
{
	keymix_registry_unsubscribe(&subscriber);
	cancel_work_sync(&look_again_work);
	unregister_netdevice_notifier(&notifier);
}

static int start(void)
{
	int err = register_netdevice_notifier(&notifier);

	if (err)
		return err;
	err = keymix_registry_subscribe(&subscriber);
	if (err)
		stop();
	return err;
}

const struct keymix_registry_part keymix_net_part = { start, stop };
