// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Rankings on a random PCIe tree, against a walk of the devices' parents, while places
 * come and go and nodes change unannounced. The board's four nodes lie in a row.
 */
#include <kunit/test.h>

#include <keymix/hash.h>
#include <keymix/registry.h>

#include "fake_pci.h"

#define NODES 4
#define HOST_BRIDGES 3
#define SWITCHES 6
#define DEVICES 20
#define PLACES 12

static struct device *devices[DEVICES];
/* The places of two kinds. Several may share a device. */
static struct keymix_entry *entries[2][PLACES];
static u64 state = 1;

static u32 random_below(u32 limit)
{
	return (u32)keymix_splitmix(&state) % limit;
}

static void make_devices(void)
{
	struct device *forks[HOST_BRIDGES + SWITCHES];

	for (u32 i = 0; i < ARRAY_SIZE(forks); i++) {
		if (i < HOST_BRIDGES) {
			forks[i] = fake_pci_device(NULL, 0);
			set_dev_node(forks[i], i / 2);
		} else {
			forks[i] = fake_pci_card(forks[i - 1 - random_below(3)],
						 PCI_EXP_TYPE_UPSTREAM);
		}
	}
	for (u32 i = 0; i < DEVICES; i++)
		devices[i] = i < 3 ? fake_pci_device(NULL, 0) :
				     fake_pci_card(forks[random_below(ARRAY_SIZE(forks))], 0);
}

/* How many steps @ancestor is above @dev, or -1. */
static int steps_up(const struct device *dev, const struct device *ancestor)
{
	for (int steps = 0; dev; dev = dev->parent, steps++)
		if (dev == ancestor)
			return steps;
	return -1;
}

/* Two decimal digits each: the distance, the steps up, the NUMA distance and the steps down. */
static u32 rank_by_hand(const struct device *from, const struct device *to)
{
	int a = dev_to_node((struct device *)from), b = dev_to_node((struct device *)to);
	u32 numa = a == NUMA_NO_NODE || b == NUMA_NO_NODE ? NODES : abs(a - b);
	const struct device *fork = from;
	u32 distance, up, down;

	if (from == to)
		return KEYMIX_SAME_DEVICE;
	while (fork && steps_up(to, fork) < 0)
		fork = fork->parent;
	if (!fork)
		return (numa ? KEYMIX_OTHER_NODE : KEYMIX_SAME_NODE) * 1000000 + numa * 100;
	up = steps_up(from, fork);
	down = steps_up(to, fork);
	if (!fork->parent)
		distance = KEYMIX_SAME_HOST_BRIDGE;
	else
		distance = up + down == 4 ? KEYMIX_SAME_SWITCH : KEYMIX_SAME_ROOT_PORT;
	return distance * 1000000 + up * 10000 + numa * 100 + down;
}

/* Each place must come once, and after every place that is nearer or that ties with a lower index. */
static bool ranking_is_right(const struct keymix_entry *from, u32 side)
{
	u32 kind = KEYMIX_ADC + side, count = 0;
	s64 last = -2;

	for (u32 i = 0; i < PLACES; i++)
		count += !!entries[side][i];
	for (u32 n = 0; n < count; n++) {
		const struct keymix_entry *to =
			keymix_registry_borrow_nth_nearest(kind, &from->place, n);
		u32 rank = rank_by_hand(from->dev, to->dev);
		s64 order = to == from ? -1 : (s64)rank * PLACES + to->place.index;

		if (to != entries[side][to->place.index] || order <= last ||
		    keymix_entry_distance(from, to) != rank / 1000000)
			return false;
		last = order;
	}
	return count || !keymix_registry_borrow_nearest(kind, &from->place);
}

static void toggle_place(struct kunit *test, u32 side, u32 index)
{
	struct keymix_entry **entry = &entries[side][index];

	if (*entry) {
		keymix_registry_remove(xchg(entry, NULL));
		return;
	}
	*entry =
		keymix_registry_add(KEYMIX_ADC + side, index, devices[random_below(DEVICES)], NULL);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, *entry);
}

static void rankings_agree_with_a_walk_as_places_and_nodes_change(struct kunit *test)
{
	make_devices();
	for (u32 round = 0; round < 300; round++) {
		u32 wrong = 0;

		if (round % 8)
			toggle_place(test, random_below(2), random_below(PLACES));
		else
			set_dev_node(devices[random_below(DEVICES)],
				     (int)random_below(NODES + 1) - 1);
		rcu_read_lock();
		for (u32 i = 0; i < 2 * PLACES; i++) {
			const struct keymix_entry *from = entries[i % 2][i / 2];

			wrong += from && !(ranking_is_right(from, 0) && ranking_is_right(from, 1));
		}
		rcu_read_unlock();
		KUNIT_ASSERT_EQ_MSG(test, wrong, 0, "round %u", round);
	}
}

static void queues_spread_over_the_cpus_from_near_to_far(struct kunit *test)
{
	static const u32 cpus[] = { 2, 1, 3, 0 };
	struct device *dev = fake_pci_device(NULL, 0);
	struct keymix_entry *entry;

	set_dev_node(dev, 2);
	entry = keymix_registry_add(KEYMIX_PWM, 0, dev, NULL);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, entry);
	for (u32 queue = 0; queue < 8; queue++) {
		u32 cpu;

		rcu_read_lock();
		cpu = keymix_registry_borrow_nth_nearest(KEYMIX_CPU, &entry->place, queue)
			      ->place.index;
		rcu_read_unlock();
		KUNIT_EXPECT_EQ(test, cpu, cpus[queue % NODES]);
	}
}

static struct kunit_case cases[] = { KUNIT_CASE(
					     rankings_agree_with_a_walk_as_places_and_nodes_change),
				     KUNIT_CASE(queues_spread_over_the_cpus_from_near_to_far),
				     {} };

static struct kunit_suite suite = { .name = "keymix_ranking", .test_cases = cases };
kunit_test_suite(suite);
