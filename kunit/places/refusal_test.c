// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The errors that are not a lack of memory. refusals.h sends the registry's calls here. */
#include "fixture.h"
#include "refusals.h"

#define REFUSED (-EBUSY)

int keymix_test_unregistered;
static const char *refused_call;
static bool listening;
static char complaint[80];

int keymix_test_refusal(const char *call)
{
	return refused_call && !strcmp(call, refused_call) ? REFUSED : 0;
}

void keymix_test_complaint(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(complaint, sizeof(complaint), format, args);
	va_end(args);
	WARN(!xchg(&listening, false), "%s", complaint);
}

static void expect_complaint(struct kunit *test, const char *start)
{
	KUNIT_EXPECT_FALSE(test, xchg(&listening, false));
	KUNIT_EXPECT_TRUE_MSG(test, str_has_prefix(complaint, start), "%s", complaint);
}

static void refused_load_leaves_nothing_and_can_be_repeated(struct kunit *test)
{
	static const struct {
		const char *call;
		int error, unregistered;
	} steps[] = {
		{ "keymix_pool_init", -ENOMEM },
		{ "register_memory_notifier", REFUSED },
		{ "cpuhp_setup_state", REFUSED, 1 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(steps); i++) {
		keymix_places_stop();
		keymix_test_unregistered = 0;
		refused_call = steps[i].call;
		KUNIT_EXPECT_EQ_MSG(test, keymix_places_start(), steps[i].error, "%s",
				    refused_call);
		refused_call = NULL;
		KUNIT_EXPECT_EQ(test, keymix_test_unregistered, steps[i].unregistered);
		KUNIT_EXPECT_NULL(test, rcu_access_pointer(keymix_registry_pool));
		KUNIT_EXPECT_EQ(test, count_places(0), 0);
		KUNIT_ASSERT_EQ(test, keymix_places_start(), 0);
		KUNIT_EXPECT_EQ(test, count_places(0), FIRST_PLACES);
	}
}

static void bus_that_refuses_the_notifier_is_not_scanned(struct kunit *test)
{
	/* A scan would fault on the missing bus. */
	struct keymix_bus_watcher watcher = {};

	refused_call = "bus_register_notifier";
	KUNIT_EXPECT_EQ(test, keymix_bus_start(&watcher), REFUSED);
	refused_call = NULL;
	KUNIT_EXPECT_FALSE(test, watcher.scanned);
}

static void refused_copy_keeps_the_old_pool_and_is_tried_again(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");
	u32 room = pool_capacity(), spare = room - FIRST_PLACES;

	refused_call = "keymix_pool_copy";
	for (u32 i = 0; i < spare; i++)
		keymix_watched_add(KEYMIX_DMA, KEYMIX_ANY_INDEX, dev, 0);
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_DMA, spare, dev, NULL), -ENOMEM);
	refused_call = NULL;
	KUNIT_EXPECT_EQ(test, pool_capacity(), room);

	keymix_registry_remove(add(test, KEYMIX_DMA, spare, dev));
	KUNIT_EXPECT_GT(test, pool_capacity(), room);
	for (u32 i = 0; i < spare; i++)
		KUNIT_EXPECT_NOT_NULL(test, borrowed(KEYMIX_DMA, i));
}

static void watcher_reports_a_device_that_gets_no_place(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");

	listening = true;
	refused_call = "keymix_pool_insert";
	keymix_watched_add(KEYMIX_GPU, KEYMIX_ANY_INDEX, dev, 0);
	refused_call = NULL;
	expect_complaint(test, "no place for a device of kind 3: ");
	KUNIT_EXPECT_EQ(test, references(dev), 1);

	/* Its number is free again. */
	keymix_watched_add(KEYMIX_GPU, KEYMIX_ANY_INDEX, dev, 0);
	KUNIT_EXPECT_NOT_NULL(test, borrowed(KEYMIX_GPU, 0));
}

static void unload_reports_and_frees_a_place_that_a_driver_left(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");

	add(test, KEYMIX_DMA, 0, dev);
	listening = true;
	keymix_places_stop();
	expect_complaint(test, "a driver left its place behind");
	KUNIT_EXPECT_EQ(test, references(dev), 1);
	KUNIT_ASSERT_EQ(test, keymix_places_start(), 0);
}

REGISTRY_SUITE(refusal, KUNIT_CASE(refused_load_leaves_nothing_and_can_be_repeated),
	       KUNIT_CASE(bus_that_refuses_the_notifier_is_not_scanned),
	       KUNIT_CASE(refused_copy_keeps_the_old_pool_and_is_tried_again),
	       KUNIT_CASE(watcher_reports_a_device_that_gets_no_place),
	       KUNIT_CASE(unload_reports_and_frees_a_place_that_a_driver_left));
