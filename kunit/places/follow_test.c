// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Followers, on a fake bus and a fake class, where hotplug can be timed at will. */
#include "fixture.h"

#include <linux/delay.h>
#include <linux/workqueue.h>

/* Only newer kernels make it const. */
static typeof(*((struct device *)NULL)->bus) bus = { .name = "keymix_fake" };
static struct work_struct *during_scan;

static s64 index_of(struct keymix_follower *self, struct device *dev)
{
	struct work_struct *work = xchg(&during_scan, NULL);

	/* Let it run as far as it can get. */
	if (work) {
		schedule_work(work);
		msleep(30);
	}
	return dev->id % 10 ? KEYMIX_NO_PLACE : KEYMIX_ANY_INDEX;
}

static struct keymix_follower gpus = { KEYMIX_GPU, &bus, .index_of = index_of };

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

/* Expect these addresses at gpu:0 and on, with 0 for none. Then take the bus apart. */
static void end_with(struct kunit *test, u32 first, u32 second, u32 third)
{
	const u32 addresses[] = { first, second, third, 0 };

	for (u32 index = 0; index < ARRAY_SIZE(addresses); index++) {
		const struct keymix_entry *entry = borrowed(KEYMIX_GPU, index);

		KUNIT_EXPECT_EQ(test, entry ? entry->dev->id : 0, addresses[index]);
	}
	bus_for_each_dev(&bus, NULL, NULL, unplug);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_GPU), 0);
	keymix_registry_unfollow(&gpus);
	bus_unregister(&bus);
}

static void scan_numbers_by_name_and_obeys_the_filter(struct kunit *test)
{
	make_bus(test);
	plug(test, 100);
	plug(test, 10);
	plug(test, 15);
	plug(test, 20);
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&gpus), 0);
	end_with(test, 10, 20, 100);
}

static void later_device_takes_the_lowest_free_number(struct kunit *test)
{
	struct device *first;

	make_bus(test);
	first = plug(test, 10);
	plug(test, 20);
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&gpus), 0);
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
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&gpus), 0);
	dev = plug(test, 10);
	entry = add(test, KEYMIX_DMA, 0, dev);
	device_del(dev);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_device(0, dev)), entry);
	keymix_registry_remove(entry);
	end_with(test, 0, 0, 0);
}

static struct device *hotplugged;

static void toggle_hotplugged(struct work_struct *work)
{
	if (device_is_registered(hotplugged))
		device_del(hotplugged);
	else
		WARN_ON(device_add(hotplugged));
}

static DECLARE_WORK(hotplug, toggle_hotplugged);

static void start_during_a_hotplug(struct kunit *test)
{
	during_scan = &hotplug;
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&gpus), 0);
	flush_work(&hotplug);
}

static void device_that_comes_during_the_scan_gets_one_place(struct kunit *test)
{
	make_bus(test);
	plug(test, 20);
	hotplugged = card(test, 10);
	start_during_a_hotplug(test);
	end_with(test, 10, 20, 0);
}

static void device_that_goes_during_the_scan_keeps_none(struct kunit *test)
{
	make_bus(test);
	hotplugged = plug(test, 20);
	plug(test, 10);
	start_during_a_hotplug(test);
	end_with(test, 10, 0, 0);
}

/* The kernel calls it after a removal's first notification, with the device still on the bus. */
static void start_midway(struct device *dev, struct subsys_interface *interface)
{
	if (dev == hotplugged)
		WARN_ON(keymix_registry_follow(&gpus));
}

static void device_that_is_half_removed_at_load_keeps_none(struct kunit *test)
{
	struct subsys_interface hook = { .subsys = &bus, .remove_dev = start_midway };

	make_bus(test);
	plug(test, 10);
	hotplugged = plug(test, 20);
	KUNIT_ASSERT_EQ(test, subsys_interface_register(&hook), 0);
	device_del(hotplugged);
	subsys_interface_unregister(&hook);
	end_with(test, 10, 0, 0);
}

static void holder_keeps_a_removed_device_only_if_the_follower_allows(struct kunit *test)
{
	struct keymix_follower keeper = { KEYMIX_DMA, &bus, .keep_devices = true };
	const struct keymix_entry *gpu, *dma;
	struct device *dev, *taken;

	make_bus(test);
	dev = plug(test, 10);
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&gpus), 0);
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&keeper), 0);
	gpu = keymix_registry_get(PLACE(KEYMIX_GPU, 0));
	dma = keymix_registry_get(PLACE(KEYMIX_DMA, 0));
	KUNIT_ASSERT_TRUE(test, gpu && dma);
	taken = keymix_entry_get_device(gpu);
	KUNIT_EXPECT_PTR_EQ(test, taken, dev);
	put_device(taken);

	device_del(dev);
	KUNIT_EXPECT_PTR_NE(test, gpu->dev, dev);
	KUNIT_EXPECT_STREQ(test, dev_name(gpu->dev), "slot10");
	KUNIT_EXPECT_NULL(test, keymix_entry_get_device(gpu));
	keymix_flush_deferred();
	KUNIT_EXPECT_PTR_EQ(test, dma->dev, dev);
	KUNIT_EXPECT_EQ(test, references(dev), 2);
	keymix_entry_put(gpu);
	keymix_entry_put(dma);
	keymix_registry_unfollow(&keeper);
	end_with(test, 0, 0, 0);
}

static struct class class = { .name = "keymix_fake" };

static struct device *member(struct kunit *test, const char *name, u32 id)
{
	struct device *dev = fake_device(test, "%s", name);

	dev->class = &class;
	dev->id = id;
	KUNIT_ASSERT_EQ(test, device_add(dev), 0);
	return dev;
}

static s64 id_unless_0(struct keymix_follower *self, struct device *dev)
{
	return dev->id ? (s64)dev->id : KEYMIX_NO_PLACE;
}

static struct device *device_at(u32 kind, u32 index)
{
	return borrowed(kind, index) ? borrowed(kind, index)->dev : NULL;
}

static void two_followers_of_a_class_start_and_stop_apart(struct kunit *test)
{
	struct keymix_follower by_id = { KEYMIX_PWM, .class = &class, .index_of = id_unless_0 };
	struct keymix_follower all = { KEYMIX_DMA, .class = &class };
	struct device *before, *after, *twin, *filtered;

	KUNIT_ASSERT_EQ(test, class_register(&class), 0);
	before = member(test, "before", 7);
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&by_id), 0);
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&all), 0);
	after = member(test, "after", U32_MAX);
	twin = member(test, "twin", 7);
	filtered = member(test, "filtered", 0);
	KUNIT_EXPECT_PTR_EQ(test, device_at(KEYMIX_PWM, 7), before);
	KUNIT_EXPECT_PTR_EQ(test, device_at(KEYMIX_PWM, U32_MAX), after);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_PWM), 2);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_DMA), 4);

	keymix_registry_unfollow(&all);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_DMA), 0);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_PWM), 2);
	device_del(before);
	KUNIT_EXPECT_PTR_EQ(test, device_at(KEYMIX_PWM, 7), twin);
	device_del(twin);
	device_del(after);
	device_del(filtered);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_PWM), 0);
	keymix_registry_unfollow(&by_id);
	class_unregister(&class);
}

static void kept_device_is_unchanged_and_goes_before_its_class(struct kunit *test)
{
	struct keymix_follower keeper = { KEYMIX_DMA, .class = &class, .keep_devices = true };
	struct device *dev = fake_device(test, "member");
	const struct keymix_entry *held;

	class.dev_release = xchg(&dev->release, NULL);
	dev->class = &class;
	KUNIT_ASSERT_EQ(test, class_register(&class), 0);
	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&keeper), 0);
	KUNIT_ASSERT_EQ(test, device_add(dev), 0);
	held = keymix_registry_get(PLACE(KEYMIX_DMA, 0));
	KUNIT_ASSERT_NOT_NULL(test, held);
	device_del(dev);
	keymix_flush_deferred();
	KUNIT_EXPECT_PTR_EQ(test, held->dev, dev);
	KUNIT_EXPECT_NULL(test, dev->release);

	keymix_registry_unfollow(&keeper);
	KUNIT_EXPECT_EQ(test, references(dev), 1);
	class_unregister(&class);
	keymix_entry_put(held);
}

static void search_for_hardware_ends_at_a_deleted_ancestor(struct kunit *test)
{
	struct device *top = root_device_register("keymix_top");
	struct device *middle = fake_device(test, "middle"), *leaf = fake_device(test, "leaf");

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, top);
	middle->parent = top;
	leaf->parent = middle;
	KUNIT_ASSERT_EQ(test, device_add(middle), 0);
	device_del(middle);
	root_device_unregister(top);
	/* KASAN would report a read of the freed device. */
	watch(KEYMIX_DMA, 0, leaf, KEYMIX_PRIORITY_FIXED);
	KUNIT_EXPECT_EQ(test,
			keymix_entry_distance(borrowed(KEYMIX_DMA, 0), borrowed(KEYMIX_CPU, 0)),
			KEYMIX_SAME_NODE);
}

static void wrong_follower_is_refused(struct kunit *test)
{
	struct keymix_follower wrong = { KEYMIX_DMA };

	KUNIT_EXPECT_EQ(test, keymix_registry_follow(&wrong), -EINVAL);
	wrong.bus = &bus;
	KUNIT_EXPECT_EQ_MSG(test, keymix_registry_follow(&wrong), -EINVAL, "not registered");
	make_bus(test);
	wrong.class = &class;
	KUNIT_EXPECT_EQ(test, keymix_registry_follow(&wrong), -EINVAL);
	wrong = (struct keymix_follower){ KEYMIX_NET, &bus };
	KUNIT_EXPECT_EQ(test, keymix_registry_follow(&wrong), -EPERM);
	wrong.kind = KEYMIX_USER_KIND;
	KUNIT_EXPECT_EQ(test, keymix_registry_follow(&wrong), -EINVAL);
	keymix_registry_unfollow(&wrong);
	KUNIT_EXPECT_EQ(test, keymix_registry_follow(&gpus), 0);
	KUNIT_EXPECT_EQ(test, keymix_registry_follow(&gpus), -EEXIST);
	end_with(test, 0, 0, 0);
}

REGISTRY_SUITE(follow, KUNIT_CASE(scan_numbers_by_name_and_obeys_the_filter),
	       KUNIT_CASE(later_device_takes_the_lowest_free_number),
	       KUNIT_CASE(unplug_leaves_a_drivers_place_to_the_driver),
	       KUNIT_CASE(device_that_comes_during_the_scan_gets_one_place),
	       KUNIT_CASE(device_that_goes_during_the_scan_keeps_none),
	       KUNIT_CASE(device_that_is_half_removed_at_load_keeps_none),
	       KUNIT_CASE(holder_keeps_a_removed_device_only_if_the_follower_allows),
	       KUNIT_CASE(two_followers_of_a_class_start_and_stop_apart),
	       KUNIT_CASE(kept_device_is_unchanged_and_goes_before_its_class),
	       KUNIT_CASE(search_for_hardware_ends_at_a_deleted_ancestor),
	       KUNIT_CASE(wrong_follower_is_refused));
