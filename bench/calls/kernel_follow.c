// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The row of the registry's followers. The peer keeps a bus's devices in an xarray. */
#define SUBJECT "The registry"
#include <keymix/registry.h>
#include <linux/device.h>
#include <linux/xarray.h>

#include "row.h"

#define DEVICES 64

struct input {
	u32 unused;
};

union output {
	u32 unused;
};

static const struct bus_type bus = { .name = "keymix_bench" };
static struct device devices[DEVICES];
static struct keymix_follower follower = { .bus = &bus, .keep_devices = true };
static DEFINE_XARRAY_ALLOC(followed);

/* The kernel halts afterwards, so nothing is taken down. */
static void make_bus(struct input *in, u32 i, u32 n)
{
	if (follower.kind)
		return;
	follower.kind = keymix_registry_kind("followed");
	MUST(bus_register(&bus));
	for (u32 j = 0; j < n; j++) {
		devices[j].bus = &bus;
		MUST(dev_set_name(&devices[j], "followed%u", j));
		MUST(device_register(&devices[j]));
	}
}

static const struct workload full_bus = { make_bus, { { "64 devices", DEVICES } } };

static int keep_device(struct device *dev, void *unused)
{
	u32 index;

	return xa_alloc(&followed, &index, get_device(dev), xa_limit_32b, GFP_KERNEL);
}

static int on_event(struct notifier_block *self, unsigned long event, void *dev)
{
	return event == BUS_NOTIFY_ADD_DEVICE ? notifier_from_errno(keep_device(dev, NULL)) : 0;
}

static u32 follow_by_hand(void)
{
	struct notifier_block notifier = { .notifier_call = on_event };
	unsigned long index;
	struct device *dev;

	MUST(bus_register_notifier(&bus, &notifier));
	MUST(bus_for_each_dev(&bus, NULL, NULL, keep_device));
	bus_unregister_notifier(&bus, &notifier);
	xa_for_each(&followed, index, dev)
		put_device(xa_erase(&followed, index));
	synchronize_rcu();
	return 0;
}

ROW("keymix_registry_follow keymix_registry_unfollow", COLD, full_bus,
    THEN(keymix_registry_follow(&follower), (keymix_registry_unfollow(&follower), 0)), "xarray",
    follow_by_hand());
