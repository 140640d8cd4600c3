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
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_name(0, "cpu0")), cpu);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_name(0, "")), NULL);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_device(0, NULL)), NULL);
}

static void unknown_places_and_kinds_are_misses(struct kunit *test)
{
	static const u32 kinds[] = { KEYMIX_GPU, KEYMIX_LAST_BUILT_IN + 1, KEYMIX_USER_KIND,
				     KEYMIX_KIND_LIMIT, U32_MAX };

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
	/* Its low 32 bits are 0 where a size has 64. */
	KUNIT_EXPECT_EQ(test, keymix_registry_format(&place, text, SIZE_MAX / 4 + 1), 15);
}

static void kind_that_reads_like_a_place_is_a_new_kind(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("can0"), (int)KEYMIX_USER_KIND);
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("spi-2"), (int)KEYMIX_USER_KIND + 1);
}

/* The place as text, or the error's number. */
static const char *parsed(const char *text)
{
	static char result[KEYMIX_PLACE_TEXT_SIZE];
	struct keymix_place place;
	int err = keymix_registry_parse(&place, text);

	if (err || keymix_registry_format(&place, result, sizeof(result)) < 0)
		snprintf(result, sizeof(result), "%d", err);
	return result;
}

static void cudas_numbers_are_refused_unless_a_driver_has_that_kind(struct kunit *test)
{
	KUNIT_EXPECT_STREQ(test, parsed("cuda:0"), "-22");
	KUNIT_EXPECT_STREQ(test, parsed("CUDAPlace(0)"), "-22");
	KUNIT_EXPECT_STREQ(test, parsed("GPU 1"), "gpu:1");
	KUNIT_EXPECT_STREQ(test, parsed("i2c-1"), "i2c:1");
	KUNIT_ASSERT_EQ(test, keymix_registry_kind("cuda"), (int)KEYMIX_USER_KIND);
	KUNIT_EXPECT_STREQ(test, parsed("cuda:0"), "cuda:0");
}

static void kind_and_device_name_parse_to_the_place(struct kunit *test)
{
	watch(KEYMIX_NET, 7, fake_device(test, "eth0"), KEYMIX_PRIORITY_FIXED);
	watch(KEYMIX_NET, 8, fake_device(test, "5"), KEYMIX_PRIORITY_FIXED);
	watch(KEYMIX_GPU, 1, fake_device(test, "0000:81:0a.0"), KEYMIX_PRIORITY_FIXED);
	KUNIT_EXPECT_STREQ(test, parsed("net:eth0"), "net:7");
	KUNIT_EXPECT_STREQ(test, parsed(" NET : eth0\r\n"), "net:7");
	KUNIT_EXPECT_STREQ(test, parsed("gpu:0000:81:0a.0"), "gpu:1");
	KUNIT_EXPECT_STREQ(test, parsed("gpu:81:0A.0"), "gpu:1");
	KUNIT_EXPECT_STREQ(test, parsed("net:5"), "net:5");
	KUNIT_EXPECT_STREQ(test, parsed("gpu:eth0"), "-22");
	KUNIT_EXPECT_STREQ(test, parsed("net:eth"), "-22");
	KUNIT_EXPECT_STREQ(test, parsed("node:"), "-22");
	KUNIT_EXPECT_STREQ(test, parsed(":eth0"), "-22");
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

static void there_is_room_for_256_kinds(struct kunit *test)
{
	char name[16];

	for (int i = 0; i < 256; i++) {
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

	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_device(0, dev)), low);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_device(KEYMIX_UART, dev)), uart);
	EXPECT_ENTRY(test, keymix_registry_get_by_device(KEYMIX_GPU, dev), NULL);
	EXPECT_ENTRY(test, keymix_registry_get_by_device(0, other), NULL);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_name(0, "\tengine \r\n")), low);
	EXPECT_ENTRY(test, keymix_registry_get_by_name(0, "engin"), NULL);
	EXPECT_ENTRY(test, keymix_registry_get_by_name(0, "engine2"), NULL);
	keymix_registry_remove(low);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_name(KEYMIX_DMA, "engine")), high);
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
		EXPECT_ENTRY(test, unheld(keymix_registry_get_by_name(KEYMIX_GPU, good[i])), gpu);
	for (size_t i = 0; i < ARRAY_SIZE(bad); i++)
		EXPECT_ENTRY(test, unheld(keymix_registry_get_by_name(KEYMIX_GPU, bad[i])), NULL);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_name(0, "00010000:E1:00.0")), far);
	keymix_registry_remove(gpu);
	keymix_registry_remove(far);
}

static void device_leads_to_its_nearest_ancestors_place(struct kunit *test)
{
	struct device *bridge = fake_device(test, "bridge"), *card = fake_device(test, "card");
	struct device *render = fake_device(test, "renderD128");

	card->parent = bridge;
	render->parent = card;
	watch(KEYMIX_DMA, 0, bridge, KEYMIX_PRIORITY_FIXED);
	watch(KEYMIX_GPU, 0, card, KEYMIX_PRIORITY_FIXED);
	EXPECT_ENTRY(test, keymix_registry_get_by_device(0, render), NULL);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_ancestor(0, render)),
		     borrowed(KEYMIX_GPU, 0));
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_ancestor(0, card)),
		     borrowed(KEYMIX_GPU, 0));
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_ancestor(KEYMIX_DMA, render)),
		     borrowed(KEYMIX_DMA, 0));
	EXPECT_ENTRY(test, keymix_registry_get_by_ancestor(KEYMIX_GPU, bridge), NULL);
	EXPECT_ENTRY(test, keymix_registry_get_by_ancestor(0, NULL), NULL);
}

static void name_is_copied_whole_or_not_at_all(struct kunit *test)
{
	char name[16] = "untouched";

	KUNIT_EXPECT_EQ(test, keymix_entry_name(borrowed(KEYMIX_CPU, 0), name, 4), -ENOSPC);
	KUNIT_EXPECT_STREQ(test, name, "untouched");
	KUNIT_EXPECT_EQ(test, keymix_entry_name(borrowed(KEYMIX_CPU, 0), name, 5), 4);
	KUNIT_EXPECT_STREQ(test, name, "cpu0");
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

/* User-Mode Linux has no NUMA nodes. tests/guest/ranking_test.c has the distances. */
static void nearest_needs_both_places_and_breaks_ties_by_index(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_CPU, 0), -1);
	for (u32 index = 20; index; index--) {
		watch(KEYMIX_GPU, index, fake_device(test, "card"), KEYMIX_PRIORITY_FIXED);
		KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_CPU, 0), (s64)index);
	}
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_GPU, 3), 3);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_GPU, KEYMIX_NET, 3), -1);
	KUNIT_EXPECT_EQ(test, nearest(0, KEYMIX_CPU, 0), -1);
	KUNIT_EXPECT_EQ(test, nearest(U32_MAX, KEYMIX_CPU, 0), -1);
}

static s64 nth_nearest(u32 kind, u32 to_kind, u32 to_index, u32 n)
{
	const struct keymix_entry *entry;

	rcu_read_lock();
	entry = keymix_registry_borrow_nth_nearest(kind, PLACE(to_kind, to_index), n);
	rcu_read_unlock();
	return entry ? (s64)entry->place.index : -1;
}

static void nth_nearest_starts_with_the_place_itself_and_wraps(struct kunit *test)
{
	static const u32 order[] = { 2, 3, 0, 1 };
	struct device *shared = fake_device(test, "engine"), *other = fake_device(test, "other");
	struct keymix_entry *entries[ARRAY_SIZE(order)];

	KUNIT_EXPECT_EQ(test, nth_nearest(KEYMIX_DMA, KEYMIX_CPU, 0, 1), -1);
	for (u32 i = 0; i < ARRAY_SIZE(order); i++)
		entries[i] = add(test, KEYMIX_DMA, i, i < 2 ? other : shared);
	for (u32 n = 0; n < 9; n++)
		KUNIT_EXPECT_EQ(test, nth_nearest(KEYMIX_DMA, KEYMIX_DMA, 2, n), order[n % 4]);
	KUNIT_EXPECT_EQ(test, nth_nearest(KEYMIX_DMA, KEYMIX_CPU, 0, U32_MAX), 3);
	watch(KEYMIX_UART, 0, shared, KEYMIX_PRIORITY_FIXED);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_DMA, KEYMIX_UART, 0), 2);
	KUNIT_EXPECT_EQ(test, nth_nearest(KEYMIX_DMA, KEYMIX_CPU, 9, 1), -1);
	KUNIT_EXPECT_EQ(test, nth_nearest(U32_MAX, KEYMIX_CPU, 0, 1), -1);
	for (u32 i = 0; i < ARRAY_SIZE(order); i++)
		keymix_registry_remove(entries[i]);
}

static void virtual_device_is_nobodys_nearest(struct kunit *test)
{
	static struct class class = { .name = "virtual" };
	struct device *loop = fake_device(test, "loop"), *part = fake_device(test, "loop1");

	loop->class = &class;
	part->parent = loop;
	watch(KEYMIX_DMA, 0, loop, KEYMIX_PRIORITY_FIXED);
	watch(KEYMIX_DMA, 1, part, KEYMIX_PRIORITY_FIXED);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_DMA, KEYMIX_CPU, 0), -1);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_CPU, KEYMIX_DMA, 0), 0);
	watch(KEYMIX_DMA, 2, fake_device(test, "engine"), KEYMIX_PRIORITY_FIXED);
	KUNIT_EXPECT_EQ(test, nearest(KEYMIX_DMA, KEYMIX_DMA, 0), 2);
	KUNIT_EXPECT_EQ(test, nth_nearest(KEYMIX_DMA, KEYMIX_CPU, 0, 1), 2);
	KUNIT_EXPECT_EQ(test,
			keymix_entry_distance(borrowed(KEYMIX_DMA, 1), borrowed(KEYMIX_CPU, 0)),
			KEYMIX_NO_PATH);
}

static void walk_goes_by_kind_and_index_up_to_the_last(struct kunit *test)
{
	static const struct keymix_place order[] = {
		{ KEYMIX_CPU, 0 },	 { KEYMIX_NODE, 0 },  { KEYMIX_GPU, 5 },
		{ KEYMIX_GPU, U32_MAX }, { KEYMIX_ACCEL, 0 },
	};
	const struct keymix_entry *entry;
	u64 cursor = 0;

	for (size_t i = ARRAY_SIZE(order) - 1; i >= 2; i--)
		watch(order[i].kind, order[i].index, fake_device(test, "card"),
		      KEYMIX_PRIORITY_FIXED);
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

static bool is_direct(u32 kind, u32 index)
{
	return index < rcu_dereference_protected(keymix_registry_slots[kind], true)->direct_size;
}

static void thousands_of_dense_and_sparse_places_are_found(struct kunit *test)
{
	for (u32 i = 0; i < 2000; i++) {
		watch(KEYMIX_DMA, i, fake_device(test, "dma%u", i), KEYMIX_PRIORITY_FIXED);
		watch(KEYMIX_NET, S32_MAX - i, fake_device(test, "veth%u", i),
		      KEYMIX_PRIORITY_FIXED);
		KUNIT_ASSERT_TRUE(test, is_direct(KEYMIX_DMA, i));
	}
	for (u32 i = 0; i < 2000; i++) {
		const struct keymix_entry *entry = borrowed(KEYMIX_NET, S32_MAX - i);

		KUNIT_ASSERT_NOT_NULL(test, entry);
		KUNIT_ASSERT_TRUE(test, unheld(keymix_registry_get_by_name(
						0, dev_name(entry->dev))) == entry);
		unwatch(entry->dev);
	}
	KUNIT_EXPECT_EQ(test, count_places(0), FIRST_PLACES + 2000);
}

REGISTRY_SUITE(lookup, KUNIT_CASE(cpu_has_a_device_and_node_has_none),
	       KUNIT_CASE(unknown_places_and_kinds_are_misses),
	       KUNIT_CASE(kind_keeps_its_number_however_it_is_typed),
	       KUNIT_CASE(kind_that_reads_like_a_place_is_a_new_kind),
	       KUNIT_CASE(cudas_numbers_are_refused_unless_a_driver_has_that_kind),
	       KUNIT_CASE(kind_and_device_name_parse_to_the_place),
	       KUNIT_CASE(malformed_kind_is_refused), KUNIT_CASE(there_is_room_for_256_kinds),
	       KUNIT_CASE(device_and_name_lead_to_the_lowest_place),
	       KUNIT_CASE(pci_address_is_found_as_tools_write_it),
	       KUNIT_CASE(device_leads_to_its_nearest_ancestors_place),
	       KUNIT_CASE(name_is_copied_whole_or_not_at_all),
	       KUNIT_CASE(nearest_needs_both_places_and_breaks_ties_by_index),
	       KUNIT_CASE(nth_nearest_starts_with_the_place_itself_and_wraps),
	       KUNIT_CASE(virtual_device_is_nobodys_nearest),
	       KUNIT_CASE(walk_goes_by_kind_and_index_up_to_the_last),
	       KUNIT_CASE(thousands_of_dense_and_sparse_places_are_found));
