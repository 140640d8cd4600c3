// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The kernel's own fault injection makes each allocation fail in turn. */
#include "fixture.h"

#include <linux/debugfs.h>
#include <linux/fs.h>
#include <linux/sched.h>

/* The settings have no interface but debugfs, and there is no user space to write them. */
static void *setting(const char *injector, const char *name)
{
	struct dentry *folder = debugfs_lookup(injector, NULL);
	struct dentry *file = debugfs_lookup(name, folder);
	void *value = d_inode(file)->i_private;

	dput(file);
	dput(folder);
	return value;
}

/* This thread's @nth allocation from now on fails, and every later one. */
static void fail_from(u32 nth)
{
	static const char *const injectors[] = { "failslab", "fail_page_alloc" };

	for (size_t i = 0; i < ARRAY_SIZE(injectors); i++) {
		*(bool *)setting(injectors[i], "task-filter") = true;
		*(bool *)setting(injectors[i], "ignore-gfp-wait") = false;
		*(unsigned long *)setting(injectors[i], "verbose") = 0;
		*(unsigned long *)setting(injectors[i], "probability") = 100;
		atomic_set(setting(injectors[i], "times"), -1);
	}
	current->fail_nth = nth;
	current->make_it_fail = 1;
}

static void stop_failing(void)
{
	current->make_it_fail = 0;
	current->fail_nth = 0;
}

/* Give @call one more allocation each time, until it succeeds. Return the number of failures. */
static u32 add_despite_failures(struct kunit *test, typeof(keymix_registry_add) *call, s64 index,
				struct keymix_entry **entry)
{
	struct device *dev = fake_device(test, "card");
	u32 before = count_places(0);

	for (u32 failures = 0;; failures++) {
		fail_from(failures + 1);
		*entry = call(KEYMIX_DMA, index, dev, NULL);
		stop_failing();
		if (!IS_ERR(*entry)) {
			EXPECT_ENTRY(test, borrowed(KEYMIX_DMA, (*entry)->place.index), *entry);
			KUNIT_EXPECT_EQ(test, count_places(0), before + 1);
			return failures;
		}
		KUNIT_ASSERT_EQ(test, PTR_ERR(*entry), (long)-ENOMEM);
		KUNIT_ASSERT_EQ(test, count_places(0), before);
		KUNIT_ASSERT_EQ(test, references(dev), 1);
		KUNIT_ASSERT_NULL(test, keymix_registry_get_by_device(0, dev));
	}
}

static void add_survives_the_failure_of_each_allocation(struct kunit *test)
{
	struct keymix_entry *sparse, *first, *second;

	/* 32 bits take six levels of the xarray. */
	KUNIT_EXPECT_GE(test, add_despite_failures(test, keymix_registry_add, U32_MAX, &sparse), 3);
	KUNIT_EXPECT_GE(test, add_despite_failures(test, keymix_registry_add, -1, &first), 2);
	KUNIT_EXPECT_GE(test, add_despite_failures(test, keymix_registry_add, -1, &second), 1);
	KUNIT_EXPECT_EQ(test, first->place.index, 0);
	KUNIT_EXPECT_EQ(test, second->place.index, 1);
	keymix_registry_remove(sparse);
	keymix_registry_remove(first);
	keymix_registry_remove(second);
}

static void managed_add_is_undone_if_devres_has_no_memory(struct kunit *test)
{
	struct keymix_entry *entry;

	KUNIT_EXPECT_GE(test, add_despite_failures(test, devm_keymix_registry_add, 0, &entry), 2);
	devm_keymix_registry_remove(entry);
}

static void watcher_loses_no_device_to_a_lack_of_memory(struct kunit *test)
{
	for (u32 i = 0; i < 100; i++) {
		struct device *dev = fake_device(test, "card%u", i);

		fail_from(1);
		watch(KEYMIX_DMA, i * 1000, dev, KEYMIX_PRIORITY_FIXED);
		stop_failing();
		KUNIT_ASSERT_NOT_NULL(test, borrowed(KEYMIX_DMA, i * 1000));
		EXPECT_ENTRY(test, unheld(keymix_registry_get_by_device(0, dev)),
			     borrowed(KEYMIX_DMA, i * 1000));
	}
}

static void new_kind_without_memory_takes_no_number(struct kunit *test)
{
	int kind;

	fail_from(1);
	kind = keymix_registry_kind("fpga");
	stop_failing();
	KUNIT_EXPECT_EQ(test, kind, -ENOMEM);
	KUNIT_EXPECT_EQ(test, keymix_registry_kind("dsp"), (int)KEYMIX_USER_KIND);
}

/* sysfs is the part that fails, so every part before it has to be stopped again. */
static void failed_start_keeps_the_drivers_places_and_can_be_repeated(struct kunit *test)
{
	struct keymix_entry *entry;
	int err;

	entry = add(test, KEYMIX_DMA, 0, fake_device(test, "card"));
	fail_from(1);
	err = keymix_places_start();
	stop_failing();
	KUNIT_ASSERT_EQ(test, err, -ENOMEM);
	KUNIT_EXPECT_EQ(test, count_places(0), 1);
	EXPECT_ENTRY(test, borrowed(KEYMIX_DMA, 0), entry);
	keymix_registry_remove(entry);
	KUNIT_ASSERT_EQ(test, keymix_places_start(), 0);
	KUNIT_EXPECT_EQ(test, count_places(0), FIRST_PLACES);
}

/* sysfs would complain in the log of each file that it has no memory for. */
static int without_sysfs(struct kunit *test)
{
	keymix_places_stop();
	return 0;
}

static struct kunit_case cases[] = {
	KUNIT_CASE(add_survives_the_failure_of_each_allocation),
	KUNIT_CASE(managed_add_is_undone_if_devres_has_no_memory),
	KUNIT_CASE(watcher_loses_no_device_to_a_lack_of_memory),
	KUNIT_CASE(new_kind_without_memory_takes_no_number),
	KUNIT_CASE(failed_start_keeps_the_drivers_places_and_can_be_repeated),
	{}
};

static struct kunit_suite suite = {
	.name = "keymix_registry_memory",
	.init = without_sysfs,
	.exit = fixture_exit,
	.test_cases = cases,
};
kunit_test_suite(suite);
