// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "fixture.h"

#include <linux/cpu.h>

static void cpu_has_a_device_and_node_has_none(struct kunit *test)
{
	const struct keymix_entry *cpu = borrowed(KEYMIX_CPU, 0), *node = borrowed(KEYMIX_NODE, 0);

	KUNIT_ASSERT_TRUE(test, cpu && node);
	KUNIT_EXPECT_PTR_EQ(test, cpu->dev, get_cpu_device(0));
	KUNIT_EXPECT_EQ(test, cpu->node, 0);
	KUNIT_EXPECT_NULL(test, node->dev);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(0, "cpu0")), cpu);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(0, "")), NULL);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_device(0, NULL)), NULL);
}

static void unknown_places_and_kinds_are_misses(struct kunit *test)
{
	static const u32 kinds[] = { KEYMIX_GPU, 17, KEYMIX_USER_KIND, KEYMIX_KIND_LIMIT, U32_MAX };

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		EXPECT_ENTRY(test, borrowed(kinds[i], 0), NULL);
		EXPECT_ENTRY(test, keymix_registry_get(PLACE(kinds[i], U32_MAX)), NULL);
		KUNIT_EXPECT_EQ(test, count_places(kinds[i]), 0);
	}
	EXPECT_ENTRY(test, borrowed(0, 0), NULL);
}

static void kind_keeps_its_number_however_it_is_typed(struct kunit *test)
{
	int kind = keymix_registry_kind(" Frame-Grabber\r\n");
	char text[KEYMIX_PLACE_TEXT_SIZE];
	struct keymix_place place;

	KUNIT_ASSERT_GE(test, kind, (int)KEYMIX_USER_KIND);
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("frame-grabber"), kind);
	KUNIT_EXPECT_NE(test, keymix_registry_kind("frame"), kind);
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("DMA\n"), (int)KEYMIX_DMA);
	KUNIT_ASSERT_EQ(test, keymix_registry_parse(&place, "/device:FRAME-grabber:7\n"), 0);
	KUNIT_EXPECT_EQ(test, place.kind, (u32)kind);
	KUNIT_EXPECT_EQ(test, keymix_registry_format(&place, text, sizeof(text)), 15);
	KUNIT_EXPECT_STREQ(test, text, "frame-grabber:7");
	KUNIT_EXPECT_EQ(test, keymix_registry_format(&place, text, 15), -ENOSPC);
	KUNIT_EXPECT_EQ(test, keymix_registry_parse(&place, "frame:4294967296"), -ERANGE);
}

static void malformed_kind_is_refused(struct kunit *test)
{
	static const char *const names[] = {
		NULL,	 "",	 " ",
		"gpu:1", "/gpu", "2d",
		"a b",	 "a%n",	 "thirty-two-characters-is-too-many",
	};
	struct keymix_place place;

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		KUNIT_EXPECT_EQ(test, keymix_registry_kind(names[i]), -EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_registry_parse(&place, "fpga:0"), -EINVAL);
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("first"), (int)KEYMIX_USER_KIND);
}

static void there_is_room_for_176_kinds(struct kunit *test)
{
	char name[16];

	for (int i = 0; i < 176; i++) {
		snprintf(name, sizeof(name), "kind%d", i);
		KUNIT_ASSERT_GT(test, keymix_registry_kind(name), 0);
	}
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("another"), -ENOSPC);
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("kind0"), (int)KEYMIX_USER_KIND);
}

static void device_and_name_lead_to_the_lowest_place(struct kunit *test)
{
	struct device *dev = fake_device(test, "engine"), *other = fake_device(test, "engine2");
	struct keymix_entry *low = add(test, KEYMIX_DMA, 3, dev);
	struct keymix_entry *uart = add(test, KEYMIX_UART, 0, dev);
	struct keymix_entry *high = add(test, KEYMIX_DMA, 9, dev);

	EXPECT_ENTRY(test, peek(keymix_registry_get_by_device(0, dev)), low);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_device(KEYMIX_UART, dev)), uart);
	EXPECT_ENTRY(test, keymix_registry_get_by_device(KEYMIX_GPU, dev), NULL);
	EXPECT_ENTRY(test, keymix_registry_get_by_device(0, other), NULL);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(0, "\tengine \r\n")), low);
	EXPECT_ENTRY(test, keymix_registry_get_by_name(0, "engin"), NULL);
	EXPECT_ENTRY(test, keymix_registry_get_by_name(0, "engine2"), NULL);
	keymix_registry_remove(low);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(KEYMIX_DMA, "engine")), high);
	keymix_registry_remove(high);
	keymix_registry_remove(uart);
	EXPECT_ENTRY(test, keymix_registry_get_by_device(0, dev), NULL);
}

static void pci_address_is_found_as_tools_write_it(struct kunit *test)
{
	static const char *const good[] = { "0000:3b:00.0", "00000000:3B:00.0", "3b:00.0\n" };
	static const char *const bad[] = {
		"0001:3b:00.0", "3b:00.1", "3b:00", "3b:00.0x", "3b:00.00", "100000000:3b:00.0",
	};
	struct keymix_entry *gpu = add(test, KEYMIX_GPU, 0, fake_device(test, "0000:3b:00.0"));
	struct keymix_entry *far = add(test, KEYMIX_GPU, 1, fake_device(test, "10000:e1:00.0"));

	for (size_t i = 0; i < ARRAY_SIZE(good); i++)
		EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(KEYMIX_GPU, good[i])), gpu);
	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(KEYMIX_GPU, bad[i])), NULL);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(0, "00010000:E1:00.0")), far);
	keymix_registry_remove(gpu);
	keymix_registry_remove(far);
}

static void rename_changes_only_the_name(struct kunit *test)
{
	const struct keymix_entry *entry;
	struct keymix_entry *second;
	char name[16] = "untouched";

	keymix_watched_add(KEYMIX_NET, 2, fake_device(test, "e0"), NUMA_NO_NODE);
	entry = borrowed(KEYMIX_NET, 2);
	KUNIT_ASSERT_NOT_NULL(test, entry);
	second = keymix_registry_add(KEYMIX_DMA, 0, entry->dev, NULL);
	keymix_table_rename(entry->dev, "fifteen-letters");
	EXPECT_ENTRY(test, keymix_registry_get_by_name(0, "e0"), NULL);
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(0, "fifteen-letters")), entry);
	KUNIT_EXPECT_EQ(test, keymix_entry_name(entry, name, 15), -ENOSPC);
	KUNIT_EXPECT_STREQ(test, name, "untouched");
	KUNIT_EXPECT_EQ(test, keymix_entry_name(entry, name, 16), 15);
	KUNIT_EXPECT_STREQ(test, name, "fifteen-letters");
	EXPECT_ENTRY(test, peek(keymix_registry_get_by_name(KEYMIX_DMA, name)), second);
	keymix_registry_remove(second);
}

static s64 nearest(u32 kind, u32 to_kind, u32 to_index)
{
	const struct keymix_entry *entry;
	s64 index;

	rcu_read_lock();
	entry = keymix_registry_borrow_nearest(kind, PLACE(to_kind, to_index));
	index = entry ? (s64)entry->place.index : -1;
	rcu_read_unlock();
	return index;
}

static void nearest_prefers_own_node_then_any_node_then_lowest_index(struct kunit *test)
{
	static const int gpu_nodes[] = { NUMA_NO_NODE, 2, 1, 1 };
	struct device *dev = fake_device(test, "card");

	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_CPU, 0), -1);
	keymix_watched_add(KEYMIX_NET, 1, dev, 1);
	keymix_watched_add(KEYMIX_NET, 2, dev, NUMA_NO_NODE);
	for (u32 i = 0; i < ARRAY_SIZE(gpu_nodes); i++) {
		keymix_watched_add(KEYMIX_GPU, i, dev, gpu_nodes[i]);
		KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_NET, 1), (s64)min(i, 2U));
	}
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_CPU, 0), 1);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_NET, 2), 0);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_GPU, 3), 3);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_NET, 3), -1);
	KUNIT_EXPECT_EQ(test, nearest(0, KEYMIX_NET, 1), -1);
}

static void walk_goes_by_kind_and_index_up_to_the_last(struct kunit *test)
{
	static const struct keymix_place order[] = {
		{ KEYMIX_CPU, 0 },	 { KEYMIX_NODE, 0 },  { KEYMIX_GPU, 5 },
		{ KEYMIX_GPU, U32_MAX }, { KEYMIX_ACCEL, 0 },
	};
	struct device *dev = fake_device(test, "card");
	const struct keymix_entry *entry;
	u64 cursor = 0;

	for (size_t i = ARRAY_SIZE(order) - 1; i >= 2; i--)
		keymix_watched_add(order[i].kind, order[i].index, dev, 0);
	for (size_t i = 0; i < ARRAY_SIZE(order); i++) {
		rcu_read_lock();
		entry = keymix_registry_borrow_next(0, &cursor);
		rcu_read_unlock();
		KUNIT_ASSERT_NOT_NULL(test, entry);
		EXPECT_ENTRY(test, entry, borrowed(order[i].kind, order[i].index));
	}
	KUNIT_EXPECT_EQ(test, count_places(0), 5);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_GPU), 2);
}

static bool is_in_the_array(u32 kind, u32 index)
{
	return keymix_pool_is_direct(rcu_dereference_protected(keymix_registry_pool, true),
				     PLACE(kind, index));
}

static void room_for_8192_cpus_and_10000_network_devices(struct kunit *test)
{
	for (u32 i = 1; i < 8192; i++)
		keymix_watched_add(KEYMIX_CPU, i, fake_device(test, "cpu%u", i), 0);
	KUNIT_EXPECT_TRUE(test, is_in_the_array(KEYMIX_CPU, 8191));
	for (u32 i = 0; i < 10000; i++)
		keymix_watched_add(KEYMIX_NET, S32_MAX - i, fake_device(test, "veth%u", i), 0);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_CPU), 8192);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_NET), 10000);

	for (u32 i = 0; i < 10000; i++) {
		const struct keymix_entry *entry = borrowed(KEYMIX_NET, S32_MAX - i);

		KUNIT_ASSERT_NOT_NULL(test, entry);
		KUNIT_ASSERT_TRUE(test, keymix_watched_device(entry->dev) == entry);
		KUNIT_ASSERT_TRUE(
			test, peek(keymix_registry_get_by_name(0, dev_name(entry->dev))) == entry);
		keymix_watched_remove(entry);
	}
	KUNIT_EXPECT_EQ(test, count_places(0), 8193);
}

static void drivers_kinds_leave_the_gpus_in_the_array(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");
	char name[] = "a";

	for (; name[0] <= 'z'; name[0]++)
		keymix_watched_add(keymix_registry_kind(name), 0, dev, 0);
	keymix_watched_add(KEYMIX_GPU, 0, dev, 0);
	KUNIT_EXPECT_TRUE(test, is_in_the_array(KEYMIX_GPU, 0));
}

REGISTRY_SUITE(lookup, KUNIT_CASE(cpu_has_a_device_and_node_has_none),
	       KUNIT_CASE(unknown_places_and_kinds_are_misses),
	       KUNIT_CASE(kind_keeps_its_number_however_it_is_typed),
	       KUNIT_CASE(malformed_kind_is_refused), KUNIT_CASE(there_is_room_for_176_kinds),
	       KUNIT_CASE(device_and_name_lead_to_the_lowest_place),
	       KUNIT_CASE(pci_address_is_found_as_tools_write_it),
	       KUNIT_CASE(rename_changes_only_the_name),
	       KUNIT_CASE(nearest_prefers_own_node_then_any_node_then_lowest_index),
	       KUNIT_CASE(walk_goes_by_kind_and_index_up_to_the_last),
	       KUNIT_CASE(room_for_8192_cpus_and_10000_network_devices),
	       KUNIT_CASE(drivers_kinds_leave_the_gpus_in_the_array));
