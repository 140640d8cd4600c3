// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The built-in registry on QEMU's arm64 virt board, as checks/cross_linux.sh and
 * board.dtsi make it.
 */
#include <kunit/test.h>
#include <linux/i2c.h>
#include <linux/platform_device.h>

#include <keymix/registry.h>

#define NODES 4
#define PLACE(kind, index) (&(struct keymix_place){ kind, index })

/* Put a held entry, and return its place and its name as text. */
static const char *described(const struct keymix_entry *held)
{
	static char text[128];
	int length = held ? keymix_registry_format(&held->place, text, sizeof(text)) : -ENODEV;

	if (length >= 0) {
		text[length++] = ' ';
		length = keymix_entry_name(held, text + length, sizeof(text) - length);
	}
	keymix_entry_put(held);
	return length < 0 ? "none" : text;
}

#define EXPECT_FOUND(test, held, text) KUNIT_EXPECT_STREQ(test, described(held), text)

static struct keymix_entry *early_entry;
static bool early_miss;
static int cpus_heard;

static void count_cpu(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	cpus_heard++;
}

/* This runs before the registry has started. */
static int __init early_driver(void)
{
	static struct keymix_subscriber cpus = { KEYMIX_CPU, count_cpu };

	early_miss = !keymix_registry_get(PLACE(KEYMIX_CPU, 0)) &&
		     !keymix_registry_get_by_name(0, "cpu0");
	early_entry = keymix_registry_add(keymix_registry_kind("early"), 1, &platform_bus, NULL);
	return keymix_registry_subscribe(&cpus);
}
subsys_initcall(early_driver);

static void driver_may_come_before_the_registry(struct kunit *test)
{
	KUNIT_EXPECT_TRUE(test, early_miss);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, early_entry);
	EXPECT_FOUND(test, keymix_registry_get(&early_entry->place), "early:1 platform");
	KUNIT_EXPECT_EQ(test, cpus_heard, NODES);
}

static void buses_and_ports_have_the_kernels_numbers(struct kunit *test)
{
	EXPECT_FOUND(test, keymix_registry_get(PLACE(KEYMIX_UART, 0)), "uart:0 ttyAMA0");
	EXPECT_FOUND(test, keymix_registry_get(PLACE(KEYMIX_I2C, 5)), "i2c:5 i2c-5");
	EXPECT_FOUND(test, keymix_registry_get(PLACE(KEYMIX_SPI, 2)), "spi:2 spi2");
	EXPECT_FOUND(test, keymix_registry_get(PLACE(KEYMIX_GPU, 0)), "gpu:0 0000:00:01.0");
}

static void alias_or_path_finds_what_a_nodes_driver_made(struct kunit *test)
{
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, "serial0\r\n"), "uart:0 ttyAMA0");
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, "/pl011@9000000"), "uart:0 ttyAMA0");
	EXPECT_FOUND(test, keymix_registry_get_by_name(KEYMIX_I2C, "i2c5"), "i2c:5 i2c-5");
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, "/display"), "spi:2 spi2");
	EXPECT_FOUND(test, keymix_registry_get_by_name(KEYMIX_SPI, "serial0"), "none");
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, "serial0:9600"), "none");
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, "/nowhere"), "none");
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, ""), "none");
}

static s64 only_two(struct keymix_follower *self, struct device *dev)
{
	if (!strcmp(dev_name(dev), "sensors"))
		return 0;
	return strcmp(dev_name(dev), "9020000.fw-cfg") ? KEYMIX_NO_PLACE : 1;
}

static void alias_or_path_finds_a_followed_platform_device(struct kunit *test)
{
	struct keymix_follower board = { keymix_registry_kind("board"), &platform_bus_type,
					 .index_of = only_two };

	KUNIT_ASSERT_EQ(test, keymix_registry_follow(&board), 0);
	EXPECT_FOUND(test, keymix_registry_get_by_name(board.kind, "i2c5"), "board:0 sensors");
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, "/fw-cfg@9020000"),
		     "board:1 9020000.fw-cfg");
	keymix_registry_unfollow(&board);
	EXPECT_FOUND(test, keymix_registry_get_by_name(0, "/fw-cfg@9020000"), "none");
}

static void i2c_client_leads_to_its_adapter(struct kunit *test)
{
	struct device *eeprom = bus_find_device_by_name(&i2c_bus_type, NULL, "5-0050");

	KUNIT_ASSERT_NOT_NULL(test, eeprom);
	EXPECT_FOUND(test, keymix_registry_get_by_ancestor(0, eeprom), "i2c:5 i2c-5");
	put_device(eeprom);
}

/* If a holder kept the adapter's device, the unbind would never return. */
static void held_i2c_adapter_is_removed_at_once(struct kunit *test)
{
	const struct keymix_entry *watched = keymix_registry_get(PLACE(KEYMIX_I2C, 5)), *added;
	struct device *controller;

	KUNIT_ASSERT_NOT_NULL(test, watched);
	controller = watched->dev->parent;
	added = devm_keymix_registry_add(KEYMIX_DMA, 0, watched->dev, NULL);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, added);
	keymix_entry_get(added);

	device_release_driver(controller);
	KUNIT_EXPECT_TRUE(test, keymix_entry_is_gone(watched) && keymix_entry_is_gone(added));
	KUNIT_EXPECT_STREQ(test, dev_name(watched->dev), "i2c-5");
	KUNIT_EXPECT_STREQ(test, dev_name(added->dev), "i2c-5");
	keymix_entry_put(watched);
	keymix_entry_put(added);
	KUNIT_EXPECT_EQ(test, device_attach(controller), 1);
	EXPECT_FOUND(test, keymix_registry_get(PLACE(KEYMIX_I2C, 5)), "i2c:5 i2c-5");
}

static struct kunit_case cases[] = { KUNIT_CASE(driver_may_come_before_the_registry),
				     KUNIT_CASE(buses_and_ports_have_the_kernels_numbers),
				     KUNIT_CASE(alias_or_path_finds_what_a_nodes_driver_made),
				     KUNIT_CASE(alias_or_path_finds_a_followed_platform_device),
				     KUNIT_CASE(i2c_client_leads_to_its_adapter),
				     KUNIT_CASE(held_i2c_adapter_is_removed_at_once),
				     {} };

static struct kunit_suite suite = { .name = "keymix_board", .test_cases = cases };
kunit_test_suite(suite);
