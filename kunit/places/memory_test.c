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

static void add_bears_a_failure_of_its_entry_or_of_any_index_node(struct kunit *test)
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

static void watcher_drops_nothing_while_the_pool_cannot_grow(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");
	u32 room = pool_capacity(), spare = room - count_places(0);
	struct keymix_entry *entry;

	fail_from(1);
	for (u32 i = 0; i < spare; i++)
		keymix_watched_add(KEYMIX_DMA, KEYMIX_ANY_INDEX, dev, 0);
	stop_failing();
	KUNIT_EXPECT_EQ(test, pool_capacity(), room);
	KUNIT_EXPECT_EQ(test, count_places(0), room);

	/* Now it is full: an add fails until it can grow, and gives its number back. */
	KUNIT_EXPECT_GE(test, add_despite_failures(test, keymix_registry_add, -1, &entry), 2);
	KUNIT_EXPECT_EQ(test, entry->place.index, spare);
	KUNIT_EXPECT_GT(test, pool_capacity(), room);
	keymix_registry_remove(entry);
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

static void load_without_memory_fails_and_can_be_repeated(struct kunit *test)
{
	int err;

	keymix_places_stop();
	fail_from(1);
	err = keymix_places_start();
	stop_failing();
	KUNIT_ASSERT_EQ(test, err, -ENOMEM);
	KUNIT_ASSERT_EQ(test, keymix_places_start(), 0);
	KUNIT_EXPECT_EQ(test, count_places(0), FIRST_PLACES);
}

REGISTRY_SUITE(memory, KUNIT_CASE(add_bears_a_failure_of_its_entry_or_of_any_index_node),
	       KUNIT_CASE(managed_add_is_undone_if_devres_has_no_memory),
	       KUNIT_CASE(watcher_drops_nothing_while_the_pool_cannot_grow),
	       KUNIT_CASE(new_kind_without_memory_takes_no_number),
	       KUNIT_CASE(load_without_memory_fails_and_can_be_repeated));
