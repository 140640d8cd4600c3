// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Each answer of the registry is compared with the kernel's own view of the device.
 * The scripts leave cpu:0, both nodes, gpu:0 (on node 0) and the loopback device alone.
 */
#include <linux/cpu.h>
#include <linux/delay.h>
#include <linux/if_arp.h>
#include <linux/netdevice.h>
#include <linux/pci.h>
#include <linux/slab.h>
#include <linux/spi/spi.h>

#include <keymix/registry.h>

#include "stress.h"

/* Enough to make the registry rebuild its slots under the readers. */
#define QUEUES 32

struct queue {
	struct keymix_entry *entry;
	u32 index;
	bool alive;
};

static const struct keymix_place staying[] = {
	{ KEYMIX_CPU, 0 }, { KEYMIX_NODE, 0 }, { KEYMIX_NODE, 1 },
	{ KEYMIX_GPU, 0 }, { KEYMIX_NET, 1 },
};

static const struct keymix_entry *staying_entries[ARRAY_SIZE(staying)];
static struct queue *queues[QUEUES];
static struct device *owner;
/* Held from its arrival until this module leaves, which is after keymix_visitor has. */
static const struct keymix_entry *visitor;
/* The place that keymix_visitor leaves for this module to remove. */
static struct keymix_entry *left_behind;
static int queue_kind, visitor_kind, announced;
static u32 next_to_go;

/* Every other one is too large for a direct slot. */
static u32 queue_index(u32 turn)
{
	return turn % QUEUES * (turn & 1 ? 100000007 : 1);
}

static void check_netdev(const struct keymix_entry *entry)
{
	struct net_device *netdev = to_net_dev(entry->dev);
	bool here = READ_ONCE(netdev->ifindex) == entry->place.index &&
		    net_eq(dev_net(netdev), &init_net);

	/* A device is taken out before it moves, with a grace period or a lock in between. */
	smp_rmb();
	EXPECT(here || keymix_entry_is_gone(entry));
}

/* These kinds have the kernel's own numbers, which stand in the devices' names. */
static const struct {
	u32 kind;
	const char *prefix;
} numbered[] = {
	{ KEYMIX_NVME, "nvme" }, { KEYMIX_USB, "usb" },	  { KEYMIX_I2C, "i2c-" },
	{ KEYMIX_SPI, "spi" },	 { KEYMIX_UART, "ttyS" },
};

static void check_number(const struct keymix_entry *entry)
{
	char name[32] = "";

	for (size_t i = 0; i < ARRAY_SIZE(numbered); i++)
		if (numbered[i].kind == entry->place.kind)
			snprintf(name, sizeof(name), "%s%u", numbered[i].prefix,
				 entry->place.index);
	EXPECT(!strcmp(dev_name(entry->dev), name));
}

static void check(const struct keymix_entry *entry)
{
	const struct queue *queue = entry->payload;
	u32 index = entry->place.index;

	if (entry->dev)
		EXPECT(kref_read(&entry->dev->kobj.kref) > 0);
	switch (entry->place.kind) {
	case KEYMIX_CPU:
		EXPECT(entry->dev == get_cpu_device(index) && entry->node == index / 2);
		break;
	case KEYMIX_NODE:
		EXPECT(!entry->dev && entry->node == index);
		break;
	case KEYMIX_GPU:
		EXPECT(to_pci_dev(entry->dev)->class >> 16 == PCI_BASE_CLASS_DISPLAY);
		EXPECT(entry->node == dev_to_node(entry->dev));
		break;
	case KEYMIX_NET:
		check_netdev(entry);
		break;
	case KEYMIX_CAN:
		EXPECT(to_net_dev(entry->dev)->type == ARPHRD_CAN);
		break;
	default:
		if (entry->place.kind == queue_kind)
			EXPECT(entry->dev == owner && READ_ONCE(queue->alive) &&
			       queue->index == index);
		else
			check_number(entry);
	}
}

static void check_borrow(u32 kind, u32 index)
{
	struct keymix_place place = { kind, index };
	const struct keymix_entry *entry = keymix_registry_borrow(&place);

	if (entry) {
		EXPECT(entry->place.kind == kind && entry->place.index == index);
		check(entry);
	}
}

static void check_walk(u32 kind, u32 first)
{
	const struct keymix_entry *entry;
	s64 last = -1;

	keymix_registry_for_each(entry, kind) {
		EXPECT(entry->place.kind == kind && entry->place.index > last);
		EXPECT(last >= 0 || entry->place.index == first);
		last = entry->place.index;
		check_borrow(kind, last);
	}
	EXPECT(last >= 0);
}

static const struct keymix_entry *check_nth_nearest(u32 kind, const struct keymix_place *to, u32 n)
{
	const struct keymix_entry *entry = keymix_registry_borrow_nth_nearest(kind, to, n);

	if (entry) {
		EXPECT(entry->place.kind == kind);
		/* Only a network device can lose its hardware while it stays. */
		EXPECT(keymix_entry_distance(entry, staying_entries[3]) < KEYMIX_NO_PATH ||
		       keymix_entry_is_gone(entry) || kind == KEYMIX_NET);
		check(entry);
	}
	return entry;
}

void stress_places_read(u32 turn)
{
	const struct keymix_place *from = &staying[turn % ARRAY_SIZE(staying)];
	const struct keymix_entry *gpu;
	struct keymix_place parsed;

	rcu_read_lock();
	for (size_t i = 0; i < ARRAY_SIZE(staying); i++)
		EXPECT(keymix_registry_borrow(&staying[i]) == staying_entries[i]);
	check_walk(from->kind, from->kind == KEYMIX_NET);
	for (u32 i = 0; i < 4; i++)
		check_borrow(queue_kind, queue_index(4 * turn + i));
	check_borrow(numbered[turn % ARRAY_SIZE(numbered)].kind, turn / 8 % 3);
	check_borrow(KEYMIX_CAN, turn % 2);
	EXPECT(!keymix_registry_parse(&parsed, "net:lo") && parsed.index == 1);

	/* Only node 1 can have a nearer one than gpu:0. */
	gpu = keymix_registry_borrow_nearest(KEYMIX_GPU, from);
	EXPECT(gpu && (gpu->place.index == 0 || (from == &staying[2] && gpu->node == 1)));
	EXPECT(keymix_entry_distance(staying_entries[3], staying_entries[0]) == KEYMIX_SAME_NODE);
	EXPECT(keymix_entry_distance(staying_entries[4], gpu) == KEYMIX_NO_PATH);
	if (turn % 4 < 2)
		EXPECT(check_nth_nearest(turn % 4 ? KEYMIX_GPU : KEYMIX_CPU, from, turn / 4));
	else if (turn % 4 == 2)
		EXPECT(check_nth_nearest(KEYMIX_NET, from, turn / 4) != staying_entries[4]);
	else
		check_nth_nearest(queue_kind, &gpu->place, turn / 4);
	rcu_read_unlock();
}

/* Borrow the queue that is to go next, for longer than the writer pauses. */
void stress_places_linger(u32 turn)
{
	struct keymix_place place = { queue_kind, READ_ONCE(next_to_go) };
	const struct keymix_entry *entry;

	rcu_read_lock();
	entry = keymix_registry_borrow(&place);
	if (entry) {
		mdelay(5);
		check(entry);
	}
	rcu_read_unlock();
	msleep(100);
}

/* Sleep on an entry that may go meanwhile. If it has not, every way must lead back to it. */
void stress_places_hold(u32 turn)
{
	static const u32 kinds[] = { KEYMIX_CPU, KEYMIX_GPU, KEYMIX_NET, KEYMIX_NVME, KEYMIX_USB,
				     KEYMIX_I2C, KEYMIX_SPI, KEYMIX_CAN, KEYMIX_UART };
	const struct keymix_entry *entry, *held = NULL, *again, *by_device;
	u32 kind = kinds[turn % ARRAY_SIZE(kinds)];

	rcu_read_lock();
	keymix_registry_for_each(entry, kind)
		held = entry;
	keymix_entry_get(held);
	rcu_read_unlock();
	EXPECT(held || kind > KEYMIX_NET);
	if (!held)
		return;

	usleep_range(2000, 4000);
	rcu_read_lock();
	/* From the removal on, the other kinds' devices may be replaced by blank ones. */
	if (kind <= KEYMIX_NET || !keymix_entry_is_gone(held))
		check(held);
	rcu_read_unlock();
	again = keymix_registry_get(&held->place);
	by_device = keymix_registry_get_by_device(kind, held->dev);
	EXPECT((again == held && by_device == held) || keymix_entry_is_gone(held));
	EXPECT(!again || again == held || again->serial > held->serial);
	keymix_entry_put(by_device);
	keymix_entry_put(again);
	keymix_entry_put(held);
}

static void remove_queue(struct queue **slot)
{
	if (!*slot)
		return;
	keymix_registry_remove((*slot)->entry);
	/* From here on no borrower may see it. */
	WRITE_ONCE((*slot)->alive, false);
	kfree(*slot);
	*slot = NULL;
}

static int __maybe_unused refuse_transfer(struct spi_device *spi, struct spi_message *message)
{
	return -EIO;
}

/* QEMU's PC has no SPI controller, so this registers one with no hardware behind it. */
static void toggle_spi(bool wanted)
{
#ifdef CONFIG_SPI_MASTER
	static struct spi_controller *controller;
	const struct keymix_entry *entry;

	if (controller)
		spi_unregister_controller(xchg(&controller, NULL));
	if (wanted)
		controller = __spi_alloc_controller(owner, 0, false);
	if (controller) {
		controller->bus_num = 2;
		controller->transfer = refuse_transfer;
		EXPECT(!spi_register_controller(controller));
	}
	entry = keymix_registry_get(&(struct keymix_place){ KEYMIX_SPI, 2 });
	EXPECT(wanted ? entry && entry->dev == &controller->dev : !entry);
	keymix_entry_put(entry);
#endif
}

void stress_places_write(u32 turn)
{
	struct queue *queue = kzalloc(sizeof(*queue), GFP_KERNEL | __GFP_NOFAIL);

	remove_queue(&queues[turn % QUEUES]);
	queue->index = queue_index(turn);
	queue->alive = true;
	queue->entry = keymix_registry_add(queue_kind, queue->index, owner, queue);
	EXPECT(!IS_ERR(queue->entry));
	queues[turn % QUEUES] = queue;
	WRITE_ONCE(next_to_go, queue_index(turn + 1));
	if (turn % 8 == 0)
		toggle_spi(!(turn & 8));
}

static void on_added(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	const struct keymix_entry *found = keymix_registry_get(&entry->place);

	EXPECT(found == entry && !keymix_entry_is_gone(entry));
	keymix_entry_put(found);
	announced++;
	if (entry->place.kind == visitor_kind && entry->place.index)
		left_behind = (struct keymix_entry *)entry;
	else if (entry->place.kind == visitor_kind)
		visitor = keymix_entry_get(entry);
}

static void on_removed(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	const struct keymix_entry *found = keymix_registry_get(&entry->place);

	/* Not gone means the replay at the end. */
	EXPECT(found == (keymix_entry_is_gone(entry) ? NULL : entry));
	keymix_entry_put(found);
	announced--;
}

static struct keymix_subscriber subscriber = { .added = on_added, .removed = on_removed };

int stress_places_start(void)
{
	queue_kind = keymix_registry_kind("queue");
	visitor_kind = keymix_registry_kind("visitor");
	if (queue_kind < 0 || visitor_kind < 0)
		return min(queue_kind, visitor_kind);
	owner = root_device_register(KBUILD_MODNAME);
	if (IS_ERR(owner))
		return PTR_ERR(owner);
	for (size_t i = 0; i < ARRAY_SIZE(staying); i++) {
		staying_entries[i] = keymix_registry_get(&staying[i]);
		EXPECT(staying_entries[i]);
	}
	EXPECT(!keymix_registry_subscribe(&subscriber));
	return 0;
}

void stress_places_stop(void)
{
	for (u32 i = 0; i < QUEUES; i++)
		remove_queue(&queues[i]);
	keymix_registry_unsubscribe(&subscriber);
	EXPECT(announced == 0);
	EXPECT(!visitor || !strcmp(dev_name(visitor->dev), "keymix_visitor"));
	keymix_entry_put(visitor);
	keymix_registry_remove(left_behind);
	toggle_spi(false);
	for (size_t i = 0; i < ARRAY_SIZE(staying); i++)
		keymix_entry_put(staying_entries[i]);
	root_device_unregister(owner);
}
