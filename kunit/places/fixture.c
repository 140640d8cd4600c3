// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "fixture.h"

#include <linux/slab.h>

struct fake {
	struct device dev;
	struct list_head link;
};

static LIST_HEAD(fakes);
static int unreleased;

static void release_fake(struct device *dev)
{
	unreleased--;
	kfree(container_of(dev, struct fake, dev));
}

struct device *fake_device(struct kunit *test, const char *format, ...)
{
	struct fake *fake = kzalloc(sizeof(*fake), GFP_KERNEL | __GFP_NOFAIL);
	char name[64];
	va_list args;

	va_start(args, format);
	vsnprintf(name, sizeof(name), format, args);
	va_end(args);

	device_initialize(&fake->dev);
	fake->dev.release = release_fake;
	list_add(&fake->link, &fakes);
	unreleased++;
	KUNIT_ASSERT_EQ(test, dev_set_name(&fake->dev, "%s", name), 0);
	return &fake->dev;
}

int fixture_init(struct kunit *test)
{
	return count_places(0) == FIRST_PLACES ? 0 : -EINVAL;
}

void fixture_exit(struct kunit *test)
{
	struct fake *fake, *next;

	keymix_places_stop();
	list_for_each_entry_safe(fake, next, &fakes, link) {
		list_del(&fake->link);
		put_device(&fake->dev);
	}
	KUNIT_EXPECT_EQ(test, xchg(&unreleased, 0), 0);
	KUNIT_EXPECT_EQ(test, keymix_places_start(), 0);
}

struct keymix_entry *add(struct kunit *test, u32 kind, s64 index, struct device *dev)
{
	struct keymix_entry *entry = keymix_registry_add(kind, index, dev, test);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, entry);
	return entry;
}

const struct keymix_entry *borrowed(u32 kind, u32 index)
{
	const struct keymix_entry *entry;

	rcu_read_lock();
	entry = keymix_registry_borrow(PLACE(kind, index));
	rcu_read_unlock();
	return entry;
}

const struct keymix_entry *unheld(const struct keymix_entry *held)
{
	keymix_entry_put(held);
	return held;
}

u32 count_places(u32 kind)
{
	const struct keymix_entry *entry;
	u32 count = 0;

	rcu_read_lock();
	keymix_registry_for_each(entry, kind)
		count++;
	rcu_read_unlock();
	return count;
}

void watch(u32 kind, s64 index, struct device *dev, enum keymix_priority priority)
{
	keymix_watched_add(&(struct keymix_claim){ kind, index, dev, &fakes, priority, true });
}

void unwatch(struct device *dev)
{
	keymix_watched_remove(&fakes, dev);
}
