// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "fixture.h"

static void added_place_gives_its_device_and_payload(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");
	int kind = keymix_registry_kind("fpga");
	struct keymix_entry *entry = add(test, kind, U32_MAX, dev);

	EXPECT_ENTRY(test, borrowed(kind, U32_MAX), entry);
	KUNIT_EXPECT_PTR_EQ(test, entry->dev, dev);
	KUNIT_EXPECT_PTR_EQ(test, entry->payload, (void *)test);
	KUNIT_EXPECT_EQ(test, references(dev), 2);
	keymix_registry_remove(entry);
	EXPECT_ENTRY(test, borrowed(kind, U32_MAX), NULL);
	KUNIT_EXPECT_EQ(test, references(dev), 1);
}

static void refused_add_changes_nothing(struct kunit *test)
{
	static const u32 unknown[] = { 0, 17, KEYMIX_USER_KIND + 1, KEYMIX_USER_KIND + 7, U32_MAX };
	static const u32 kernels[] = { KEYMIX_CPU, KEYMIX_NODE, KEYMIX_NET };
	struct device *dev = fake_device(test, "card");
	struct device *nameless = kunit_kzalloc(test, sizeof(*nameless), GFP_KERNEL);
	struct keymix_entry *first = add(test, KEYMIX_DMA, 4, fake_device(test, "first"));

	/* The second kind leaves a gap in the numbers. */
	keymix_registry_kind("one");
	KUNIT_ASSERT_EQ(test, keymix_registry_kind("two"), (int)KEYMIX_USER_KIND + 6);
	for (size_t i = 0; i < ARRAY_SIZE(unknown); i++)
		EXPECT_ERROR(test, keymix_registry_add(unknown[i], 0, dev, NULL), -EINVAL);
	for (size_t i = 0; i < ARRAY_SIZE(kernels); i++)
		EXPECT_ERROR(test, keymix_registry_add(kernels[i], 9, dev, NULL), -EPERM);
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_DMA, 0, NULL, NULL), -EINVAL);
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_DMA, 0, nameless, NULL), -EINVAL);
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_DMA, -2, dev, NULL), -ERANGE);
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_DMA, 1LL << 32, dev, NULL), -ERANGE);
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_DMA, 4, dev, NULL), -EEXIST);
	EXPECT_ERROR(test, devm_keymix_registry_add(KEYMIX_DMA, 4, dev, NULL), -EEXIST);

	keymix_registry_remove(NULL);
	keymix_registry_remove(ERR_PTR(-EEXIST));
	devm_keymix_registry_remove(NULL);
	devm_keymix_registry_remove(ERR_PTR(-EEXIST));
	KUNIT_EXPECT_EQ(test, count_places(0), 3);
	KUNIT_EXPECT_EQ(test, references(dev), 1);
	EXPECT_ENTRY(test, borrowed(KEYMIX_DMA, 4), first);
	keymix_registry_remove(first);
}

static void reused_number_never_passes_for_the_old_device(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");
	struct keymix_entry *old = add(test, KEYMIX_GPU, KEYMIX_ANY_INDEX, dev), *new;
	const struct keymix_entry *held = keymix_registry_get(PLACE(KEYMIX_GPU, 0));

	KUNIT_ASSERT_TRUE(test, held == old);
	KUNIT_EXPECT_FALSE(test, keymix_entry_is_gone(held));
	keymix_registry_remove(old);
	KUNIT_EXPECT_EQ(test, references(dev), 2);

	new = add(test, KEYMIX_GPU, KEYMIX_ANY_INDEX, dev);
	KUNIT_EXPECT_EQ(test, new->place.index, 0);
	KUNIT_EXPECT_TRUE(test, keymix_entry_is_gone(held));
	KUNIT_EXPECT_NE(test, new->serial, held->serial);
	keymix_registry_remove(new);
	keymix_entry_put(held);
	KUNIT_EXPECT_EQ(test, references(dev), 1);
}

static void managed_place_goes_with_the_driver_or_earlier(struct kunit *test)
{
	struct device *dev = fake_device(test, "card");
	void *group = devres_open_group(dev, NULL, GFP_KERNEL);
	struct keymix_entry *early = devm_keymix_registry_add(KEYMIX_DMA, 0, dev, NULL);
	struct keymix_entry *late = devm_keymix_registry_add(KEYMIX_DMA, 1, dev, NULL);

	EXPECT_ENTRY(test, borrowed(KEYMIX_DMA, 0), early);
	devm_keymix_registry_remove(early);
	EXPECT_ENTRY(test, borrowed(KEYMIX_DMA, 0), NULL);
	EXPECT_ENTRY(test, borrowed(KEYMIX_DMA, 1), late);
	KUNIT_EXPECT_EQ(test, devres_release_group(dev, group), 1);
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_DMA), 0);
}

/* Each callback adds a sign, the place, and whether a lookup by name then finds it. */
struct listener {
	struct keymix_subscriber subscriber;
	char heard[128];
};

static void hear(struct keymix_subscriber *self, const struct keymix_entry *entry, char sign)
{
	struct listener *listener = container_of(self, struct listener, subscriber);
	char place[KEYMIX_PLACE_TEXT_SIZE], name[16];
	size_t used = strlen(listener->heard);

	keymix_registry_format(&entry->place, place, sizeof(place));
	keymix_entry_name(entry, name, sizeof(name));
	snprintf(listener->heard + used, sizeof(listener->heard) - used, "%c%s%s ", sign, place,
		 peek(keymix_registry_get_by_name(0, name)) == entry ? "" : "?");
}

static void hear_added(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	hear(self, entry, '+');
}

static void hear_removed(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	hear(self, entry, '-');
}

static void subscriber_hears_the_present_each_change_and_the_end(struct kunit *test)
{
	struct listener gpus = { { KEYMIX_GPU, hear_added, hear_removed } };
	struct keymix_entry *before = add(test, KEYMIX_GPU, 7, fake_device(test, "before")), *after;

	KUNIT_ASSERT_EQ(test, keymix_registry_subscribe(&gpus.subscriber), 0);
	keymix_registry_remove(add(test, KEYMIX_DMA, 0, fake_device(test, "other")));
	after = add(test, KEYMIX_GPU, 0, fake_device(test, "after"));
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_GPU, 0, after->dev, NULL), -EEXIST);
	keymix_registry_remove(before);
	keymix_registry_unsubscribe(&gpus.subscriber);
	keymix_registry_remove(after);
	KUNIT_EXPECT_STREQ(test, gpus.heard, "+gpu:7 +gpu:0 -gpu:7? -gpu:0 ");
}

static void wrong_subscription_is_refused(struct kunit *test)
{
	struct listener all = { { 0, hear_added, NULL } };
	struct listener unknown = { { KEYMIX_USER_KIND, hear_added, hear_removed } };

	KUNIT_EXPECT_EQ(test, keymix_registry_subscribe(&unknown.subscriber), -EINVAL);
	keymix_registry_unsubscribe(&unknown.subscriber);
	KUNIT_EXPECT_EQ(test, keymix_registry_subscribe(&all.subscriber), 0);
	KUNIT_EXPECT_EQ(test, keymix_registry_subscribe(&all.subscriber), -EEXIST);
	keymix_registry_unsubscribe(&all.subscriber);
	KUNIT_EXPECT_STREQ(test, all.heard, "+cpu:0 +node:0? ");
	KUNIT_EXPECT_STREQ(test, unknown.heard, "");
}

#define MODEL_SIZE 200

static void random_changes_agree_with_an_array(struct kunit *test)
{
	struct keymix_entry **model = kunit_kcalloc(test, MODEL_SIZE, sizeof(*model), GFP_KERNEL);
	struct device *dev = fake_device(test, "card");
	u64 state = 1;

	for (u32 round = 0; round < 3000; round++) {
		u32 random = keymix_splitmix(&state), index = (random >> 8) % MODEL_SIZE,
		    lowest = 0;

		while (lowest < MODEL_SIZE && model[lowest])
			lowest++;
		if (random % 4 == 0 && lowest < MODEL_SIZE) {
			index = lowest;
			model[index] = add(test, KEYMIX_DMA, KEYMIX_ANY_INDEX, dev);
		} else if (random % 4 != 1) {
			keymix_registry_remove(model[index]);
			model[index] = NULL;
		} else if (model[index]) {
			EXPECT_ERROR(test, keymix_registry_add(KEYMIX_DMA, index, dev, NULL),
				     -EEXIST);
		} else {
			model[index] = add(test, KEYMIX_DMA, index, dev);
		}
		KUNIT_ASSERT_TRUE(test, borrowed(KEYMIX_DMA, index) == model[index]);
		KUNIT_ASSERT_EQ(test, count_places(KEYMIX_DMA), references(dev) - 1);
	}
	for (u32 index = 0; index < MODEL_SIZE; index++) {
		EXPECT_ENTRY(test, borrowed(KEYMIX_DMA, index), model[index]);
		keymix_registry_remove(model[index]);
	}
}

REGISTRY_SUITE(lifetime, KUNIT_CASE(added_place_gives_its_device_and_payload),
	       KUNIT_CASE(refused_add_changes_nothing),
	       KUNIT_CASE(reused_number_never_passes_for_the_old_device),
	       KUNIT_CASE(managed_place_goes_with_the_driver_or_earlier),
	       KUNIT_CASE(subscriber_hears_the_present_each_change_and_the_end),
	       KUNIT_CASE(wrong_subscription_is_refused),
	       KUNIT_CASE(random_changes_agree_with_an_array));
