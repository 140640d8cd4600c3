// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The watcher behind the PCI places, on a fake bus where hotplug can be timed at will. */
#include "fixture.h"

#include <linux/delay.h>
#include <linux/workqueue.h>

#include "../../kmod/places/pci_kind.h"

/* Only newer kernels make it const. */
static typeof(*((struct device *)NULL)->bus) bus = { .name = "keymix_fake" };
static struct work_struct *during_scan;

static u32 kind_of(struct device *dev)
{
	struct work_struct *work = xchg(&during_scan, NULL);

	/* Let it run as far as it can get. */
	if (work) {
		schedule_work(work);
		msleep(30);
	}
	return dev->id % 10 ? 0 : KEYMIX_GPU;
}

static u64 address_of(struct device *dev)
{
	return (u64)dev->id << 32;
}

static struct keymix_bus_watcher watcher = { &bus, kind_of, address_of };

static void make_bus(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, bus_register(&bus), 0);
}

static struct device *card(struct kunit *test, u32 address)
{
	struct device *dev = fake_device(test, "slot%u", address);

	dev->bus = &bus;
	dev->id = address;
	return dev;
}

static struct device *plug(struct kunit *test, u32 address)
{
	struct device *dev = card(test, address);

	KUNIT_ASSERT_EQ(test, device_add(dev), 0);
	return dev;
}

static int unplug(struct device *dev, void *unused)
{
	device_del(dev);
	return 0;
}

/* The addresses of gpu:0 and on, with 0 for none. Then all is taken apart. */
static void end_with(struct kunit *test, u32 first, u32 second, u32 third)
{
	const u32 addresses[] = { first, second, third, 0 };

	for (u32 index = 0; index < ARRAY_SIZE(addresses); index++) {
		const struct keymix_entry *entry = borrowed(KEYMIX_GPU, index);

		KUNIT_EXPECT_EQ(test, entry ? entry->dev->id : 0, addresses[index]);
	}
	bus_for_each_dev(&bus, NULL, NULL, unplug);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_GPU), 0);
	keymix_bus_stop(&watcher);
	bus_unregister(&bus);
}

static void scan_numbers_by_address_and_skips_other_classes(struct kunit *test)
{
	make_bus(test);
	plug(test, 30);
	plug(test, 10);
	plug(test, 15);
	plug(test, 20);
	KUNIT_ASSERT_EQ(test, keymix_bus_start(&watcher), 0);
	end_with(test, 10, 20, 30);
}

static void later_device_takes_the_lowest_free_number(struct kunit *test)
{
	struct device *first;

	make_bus(test);
	first = plug(test, 10);
	plug(test, 20);
	KUNIT_ASSERT_EQ(test, keymix_bus_start(&watcher), 0);
	device_del(first);
	plug(test, 55);
	plug(test, 50);
	plug(test, 40);
	end_with(test, 50, 20, 40);
}

static void unplug_leaves_a_drivers_place_to_the_driver(struct kunit *test)
{
	struct keymix_entry *entry;
	struct device *dev;

	make_bus(test);
	KUNIT_ASSERT_EQ(test, keymix_bus_start(&watcher), 0);
	dev = plug(test, 10);
	entry = add(test, KEYMIX_DMA, 0, dev);
	device_del(dev);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_device(0, dev)), entry);
	keymix_registry_remove(entry);
	end_with(test, 0, 0, 0);
}

static struct device *mover;

static void toggle_mover(struct work_struct *work)
{
	if (device_is_registered(mover))
		device_del(mover);
	else
		WARN_ON(device_add(mover));
}

static DECLARE_WORK(move, toggle_mover);

static void start_during_a_move(struct kunit *test)
{
	during_scan = &move;
	KUNIT_ASSERT_EQ(test, keymix_bus_start(&watcher), 0);
	flush_work(&move);
}

static void device_that_comes_during_the_scan_gets_one_place(struct kunit *test)
{
	make_bus(test);
	plug(test, 20);
	mover = card(test, 10);
	start_during_a_move(test);
	end_with(test, 10, 20, 0);
}

static void device_that_goes_during_the_scan_keeps_none(struct kunit *test)
{
	make_bus(test);
	mover = plug(test, 20);
	plug(test, 10);
	start_during_a_move(test);
	end_with(test, 10, 0, 0);
}

/* The kernel calls it after a removal's first notification, with the device still on the bus. */
static void start_midway(struct device *dev, struct subsys_interface *interface)
{
	if (dev == mover)
		WARN_ON(keymix_bus_start(&watcher));
}

static void device_that_is_half_removed_at_load_keeps_none(struct kunit *test)
{
	struct subsys_interface hook = { .subsys = &bus, .remove_dev = start_midway };

	make_bus(test);
	plug(test, 10);
	mover = plug(test, 20);
	KUNIT_ASSERT_EQ(test, subsys_interface_register(&hook), 0);
	device_del(mover);
	subsys_interface_unregister(&hook);
	end_with(test, 10, 0, 0);
}

static void bmc_display_is_no_gpu(struct kunit *test)
{
	static const struct {
		u32 class;
		u16 vendor, device;
		u32 kind;
	} devices[] = {
		{ 0x030000, 0x1a03, 0x2000, 0 }, /* ASPEED */
		{ 0x030000, 0x102b, 0x0522, 0 }, /* Matrox G200 SE */
		{ 0x030000, 0x102b, 0x0536, 0 }, /* Matrox G200 EW3 */
		{ 0x030000, 0x19e5, 0x1711, 0 }, /* Huawei iBMC */
		{ 0x030000, 0x1002, 0x515e, 0 }, /* ATI ES1000 */
		{ 0x030000, 0x18ca, 0x0020, 0 }, /* XGI Z7 */
		{ 0x030000, 0x102b, 0x0525, KEYMIX_GPU }, /* Matrox G400, a card */
		{ 0x030200, 0x10de, 0x20b0, KEYMIX_GPU }, /* a 3D controller */
		{ 0x038000, 0x1002, 0x740f, KEYMIX_GPU }, /* another display controller */
		{ 0x120000, 0x19e5, 0xd801, KEYMIX_ACCEL },
		{ 0x020000, 0x8086, 0x100e, 0 }, /* Ethernet */
	};

	for (size_t i = 0; i < ARRAY_SIZE(devices); i++)
		KUNIT_EXPECT_EQ(
			test,
			keymix_pci_kind(devices[i].class, devices[i].vendor, devices[i].device),
			devices[i].kind);
}

REGISTRY_SUITE(bus, KUNIT_CASE(scan_numbers_by_address_and_skips_other_classes),
	       KUNIT_CASE(later_device_takes_the_lowest_free_number),
	       KUNIT_CASE(unplug_leaves_a_drivers_place_to_the_driver),
	       KUNIT_CASE(device_that_comes_during_the_scan_gets_one_place),
	       KUNIT_CASE(device_that_goes_during_the_scan_keeps_none),
	       KUNIT_CASE(device_that_is_half_removed_at_load_keeps_none),
	       KUNIT_CASE(bmc_display_is_no_gpu));
