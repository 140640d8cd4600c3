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
	static const u32 unknown[] = { 0, KEYMIX_LAST_BUILT_IN + 1, KEYMIX_USER_KIND + 1, U32_MAX };
	static const u32 kernels[] = { KEYMIX_CPU, KEYMIX_NODE, KEYMIX_NET };
	struct device *dev = fake_device(test, "card");
	struct device *nameless = kunit_kzalloc(test, sizeof(*nameless), GFP_KERNEL);
	struct keymix_entry *first = add(test, KEYMIX_DMA, 4, fake_device(test, "first"));

	KUNIT_ASSERT_EQ(test, keymix_registry_kind("one"), (int)KEYMIX_USER_KIND);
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

	new = add(test, KEYMIX_GPU, KEYMIX_ANY_INDEX, dev);
	KUNIT_EXPECT_EQ(test, new->place.index, 0);
	KUNIT_EXPECT_TRUE(test, keymix_entry_is_gone(held));
	KUNIT_EXPECT_NE(test, new->serial, held->serial);
	keymix_registry_remove(new);
	keymix_entry_put(held);
	KUNIT_EXPECT_EQ(test, references(dev), 1);
}

/* ntb_unregister_device() and snd_card_free() wait for the last reference. */
static void holder_keeps_no_reference_to_a_drivers_device(struct kunit *test)
{
	struct device *dev = fake_device(test, "ntb");
	struct keymix_entry *entry = add(test, KEYMIX_DMA, 0, dev);

	keymix_entry_get(entry);
	keymix_registry_remove(entry);
	KUNIT_EXPECT_EQ(test, references(dev), 1);
	KUNIT_EXPECT_STREQ(test, dev_name(entry->dev), "ntb");
	KUNIT_EXPECT_EQ(test, keymix_entry_distance(entry, borrowed(KEYMIX_CPU, 0)),
			KEYMIX_NO_PATH);
	keymix_entry_put(entry);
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

	WARN_ON(keymix_registry_format(&entry->place, place, sizeof(place)) < 0);
	WARN_ON(keymix_entry_name(entry, name, sizeof(name)) < 0);
	snprintf(listener->heard + used, sizeof(listener->heard) - used, "%c%s%s ", sign, place,
		 unheld(keymix_registry_get_by_name(0, name)) == entry ? "" : "?");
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

static void driver_takes_over_a_kernels_number_and_gives_it_back(struct kunit *test)
{
	struct listener uarts = { { KEYMIX_UART, hear_added, hear_removed } };
	struct device *tty = fake_device(test, "ttyS0"), *late = fake_device(test, "ttyS1");
	struct device *own = fake_device(test, "own");
	struct keymix_entry *first, *second;

	KUNIT_ASSERT_EQ(test, keymix_registry_subscribe(&uarts.subscriber), 0);
	watch(KEYMIX_UART, 0, tty, KEYMIX_PRIORITY_KERNEL);
	first = add(test, KEYMIX_UART, 0, own);
	second = add(test, KEYMIX_UART, 1, own);
	watch(KEYMIX_UART, 1, late, KEYMIX_PRIORITY_KERNEL);
	EXPECT_ENTRY(test, borrowed(KEYMIX_UART, 0), first);
	EXPECT_ENTRY(test, borrowed(KEYMIX_UART, 1), second);

	/* One device leaves while it waits, and the other gets its place back. */
	unwatch(late);
	keymix_registry_remove(second);
	keymix_registry_remove(first);
	KUNIT_EXPECT_STREQ(test, uarts.heard,
			   "+uart:0 -uart:0? +uart:0 +uart:1? -uart:1? -uart:0? +uart:0 ");
	keymix_registry_unsubscribe(&uarts.subscriber);
	EXPECT_ENTRY(test, unheld(keymix_registry_get_by_device(0, tty)), borrowed(KEYMIX_UART, 0));
	KUNIT_EXPECT_EQ(test, count_places(KEYMIX_UART), 1);
}

static void driver_cannot_take_over_a_gpu(struct kunit *test)
{
	watch(KEYMIX_GPU, 0, fake_device(test, "card"), KEYMIX_PRIORITY_FIXED);
	EXPECT_ERROR(test, keymix_registry_add(KEYMIX_GPU, 0, fake_device(test, "own"), NULL),
		     -EEXIST);
}

/* This is also the state before a built-in registry starts, and after it fails to. */
static void every_call_works_while_the_registry_is_stopped(struct kunit *test)
{
	struct listener all = { { 0, hear_added, NULL } };
	struct device *dev = fake_device(test, "card");
	struct keymix_entry *entry;

	keymix_places_stop();
	EXPECT_ENTRY(test, borrowed(KEYMIX_CPU, 0), NULL);
	EXPECT_ENTRY(test, keymix_registry_get_by_device(0, dev), NULL);
	EXPECT_ENTRY(test, keymix_registry_get_by_name(0, "cpu0"), NULL);
	entry = add(test, keymix_registry_kind("early"), 3, dev);
	KUNIT_ASSERT_EQ(test, keymix_registry_subscribe(&all.subscriber), 0);

	KUNIT_ASSERT_EQ(test, keymix_places_start(), 0);
	keymix_registry_unsubscribe(&all.subscriber);
	KUNIT_EXPECT_STREQ(test, all.heard, "+early:3 +node:0? +cpu:0 ");
	EXPECT_ENTRY(test, borrowed(entry->place.kind, 3), entry);
	keymix_registry_remove(entry);
}

#define MODEL_SIZE 200

/* The first half is dense, and the second is spread over all 32 bits. */
static u32 model_index(u32 slot)
{
	return slot < MODEL_SIZE / 2 ? slot : slot * 21474836U;
}

static void random_changes_agree_with_an_array(struct kunit *test)
{
	struct keymix_entry **model = kunit_kcalloc(test, MODEL_SIZE, sizeof(*model), GFP_KERNEL);
	struct device *dev = fake_device(test, "card");
	u64 state = 1;

	for (u32 round = 0; round < 1500; round++) {
		u32 random = keymix_splitmix(&state), slot = (random >> 8) % MODEL_SIZE, lowest = 0;

		while (lowest < MODEL_SIZE / 2 && model[lowest])
			lowest++;
		if (random % 4 == 0 && lowest < MODEL_SIZE / 2) {
			slot = lowest;
			model[slot] = add(test, KEYMIX_DMA, KEYMIX_ANY_INDEX, dev);
		} else if (random % 4 != 1) {
			keymix_registry_remove(model[slot]);
			model[slot] = NULL;
		} else if (model[slot]) {
			EXPECT_ERROR(test,
				     keymix_registry_add(KEYMIX_DMA, model_index(slot), dev, NULL),
				     -EEXIST);
		} else {
			model[slot] = add(test, KEYMIX_DMA, model_index(slot), dev);
		}
		for (slot = 0; slot < MODEL_SIZE; slot++)
			KUNIT_ASSERT_TRUE(test,
					  borrowed(KEYMIX_DMA, model_index(slot)) == model[slot]);
		KUNIT_ASSERT_EQ(test, count_places(KEYMIX_DMA), references(dev) - 1);
	}
	for (u32 slot = 0; slot < MODEL_SIZE; slot++)
		keymix_registry_remove(model[slot]);
}

REGISTRY_SUITE(lifetime, KUNIT_CASE(added_place_gives_its_device_and_payload),
	       KUNIT_CASE(refused_add_changes_nothing),
	       KUNIT_CASE(reused_number_never_passes_for_the_old_device),
	       KUNIT_CASE(holder_keeps_no_reference_to_a_drivers_device),
	       KUNIT_CASE(managed_place_goes_with_the_driver_or_earlier),
	       KUNIT_CASE(subscriber_hears_the_present_each_change_and_the_end),
	       KUNIT_CASE(wrong_subscription_is_refused),
	       KUNIT_CASE(driver_takes_over_a_kernels_number_and_gives_it_back),
	       KUNIT_CASE(driver_cannot_take_over_a_gpu),
	       KUNIT_CASE(every_call_works_while_the_registry_is_stopped),
	       KUNIT_CASE(random_changes_agree_with_an_array));
