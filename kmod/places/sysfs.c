// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * /sys/kernel/keymix/places, and a uevent at each change; docs/sysfs-kernel-keymix
 * is the contract. This is a subscriber, so its changes never overlap. Removing a
 * file waits for its readers, so they take no lock of the registry's.
 *
 * Each place's folder is a device on a bus with no drivers, because "udevadm trigger"
 * replays only what it finds in /sys/bus and /sys/class.
 */
#include "internal.h"

#include <linux/nsproxy.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/sysfs.h>
#include <net/net_namespace.h>

struct folder {
	struct device dev;
	/* Valid for as long as the folder's files can be read. */
	const struct keymix_entry *entry;
	struct kobject *ranked;
	struct list_head link;
};

/* While a kind has places, each folder has these files in nearest/ and in ranked/. */
struct kind_files {
	struct device_attribute nearest;
	/* Binary, as the CPUs of a large machine take more than a page. */
	struct bin_attribute ranked;
	u32 kind;
	u32 place_count;
	struct list_head link;
	char name[KEYMIX_PLACE_TEXT_SIZE];
};

static struct kobject *top, *places;
static LIST_HEAD(folders);
static LIST_HEAD(kinds);

static const struct keymix_entry *entry_of(const struct device *dev)
{
	return container_of(dev, struct folder, dev)->entry;
}

/* In another network namespace, the same number stands for another interface. */
static bool is_foreign(u32 kind)
{
	return IS_ENABLED(CONFIG_NET_NS) && (kind == KEYMIX_NET || kind == KEYMIX_CAN) &&
	       !net_eq(current->nsproxy->net_ns, &init_net);
}

static ssize_t node_show(struct device *dev, struct device_attribute *attribute, char *page)
{
	if (is_foreign(entry_of(dev)->place.kind))
		return -ENODEV;
	return sysfs_emit(page, "%d\n", keymix_entry_node(entry_of(dev)));
}

static ssize_t serial_show(struct device *dev, struct device_attribute *attribute, char *page)
{
	if (is_foreign(entry_of(dev)->place.kind))
		return -ENODEV;
	return sysfs_emit(page, "%llu\n", entry_of(dev)->serial);
}

static ssize_t nearest_show(struct device *dev, struct device_attribute *attribute, char *page)
{
	struct kind_files *files = container_of(attribute, struct kind_files, nearest);
	const struct keymix_place *place = &entry_of(dev)->place;
	const struct keymix_entry *nearest;
	ssize_t result = -ENODEV;

	if (is_foreign(place->kind) || is_foreign(files->kind))
		return -ENODEV;
	rcu_read_lock();
	nearest = keymix_registry_borrow_nearest(files->kind, place);
	if (nearest)
		result = sysfs_emit(page, "%s:%u\n", files->name, nearest->place.index);
	rcu_read_unlock();
	return result;
}

static ssize_t ranked_read(struct file *file, struct kobject *kobj,
			   READ_CONST struct bin_attribute *attribute, char *buffer, loff_t offset,
			   size_t size)
{
	struct kind_files *files = container_of(attribute, struct kind_files, ranked);
	const struct keymix_place *place = &entry_of(kobj_to_dev(kobj->parent))->place;
	size_t length = 0, room;
	ssize_t result;
	char *text;
	u64 *orders;
	int count;

	if (is_foreign(place->kind) || is_foreign(files->kind))
		return -ENODEV;
	count = keymix_nearest_sort(files->kind, place, &orders);
	if (count < 0)
		return count;
	room = (count + 1) * (strlen(files->name) + sizeof(":4294967295"));
	text = kvmalloc(room, GFP_KERNEL);
	result = -ENOMEM;
	if (text) {
		for (int i = 0; i < count; i++)
			length += scnprintf(text + length, room - length, "%s%s:%u", i ? " " : "",
					    files->name, lower_32_bits(orders[i]));
		text[length++] = '\n';
		result = memory_read_from_buffer(buffer, size, &offset, text, length);
	}
	kvfree(text);
	kvfree(orders);
	return result;
}

static DEVICE_ATTR_RO(node);
static DEVICE_ATTR_RO(serial);
static struct attribute *own_attributes[] = { &dev_attr_node.attr, &dev_attr_serial.attr, NULL };
static struct attribute *no_attributes[] = { NULL };
static const struct attribute_group own_group = { .attrs = own_attributes };
static const struct attribute_group nearest_group = { .name = "nearest", .attrs = no_attributes };
static const struct attribute_group *groups[] = { &own_group, &nearest_group, NULL };

static int fill_uevent(UEVENT_CONST struct device *dev, struct kobj_uevent_env *env)
{
	const struct keymix_entry *entry = entry_of(dev);

	return add_uevent_var(env, "KEYMIX_PLACE=%s", dev_name(dev))		?:
		       add_uevent_var(env, "KEYMIX_SERIAL=%llu", entry->serial) ?:
		       add_uevent_var(env, "KEYMIX_NODE=%d", keymix_entry_node(entry));
}

/* Only newer kernels make it const. */
static typeof(*((struct device *)NULL)->bus) bus = {
	.name = "keymix",
	.uevent = fill_uevent,
	.dev_groups = groups,
};

/* Only a lack of memory makes sysfs refuse. The place itself works all the same. */
static void report(int err)
{
	if (err)
		pr_warn_ratelimited("sysfs lacks a file of a place: error %d\n", err);
}

static void add_files(struct folder *folder, struct kind_files *files)
{
	if (folder->entry->place.kind != files->kind)
		report(sysfs_add_file_to_group(&folder->dev.kobj, &files->nearest.attr,
					       nearest_group.name));
	report(folder->ranked ? sysfs_create_bin_file(folder->ranked, &files->ranked) : -ENOMEM);
	cond_resched();
}

static void remove_files(struct folder *folder, struct kind_files *files)
{
	sysfs_remove_file_from_group(&folder->dev.kobj, &files->nearest.attr, nearest_group.name);
	if (folder->ranked)
		sysfs_remove_bin_file(folder->ranked, &files->ranked);
	cond_resched();
}

static struct kind_files *find_kind_files(u32 kind)
{
	struct kind_files *files;

	list_for_each_entry(files, &kinds, link)
		if (files->kind == kind)
			return files;
	return NULL;
}

/* Take a reference on a kind's files, creating them for the first. @place is the place as text. */
static void get_kind_files(u32 kind, const char *place)
{
	struct kind_files *files = find_kind_files(kind);
	struct folder *folder;

	if (!files) {
		files = kzalloc(sizeof(*files), GFP_WATCHER);
		files->kind = kind;
		memcpy(files->name, place, strcspn(place, ":"));
		files->nearest.attr = (struct attribute){ .name = files->name, .mode = 0444 };
		files->ranked.attr = files->nearest.attr;
		sysfs_attr_init(&files->nearest.attr);
		sysfs_bin_attr_init(&files->ranked);
		files->nearest.show = nearest_show;
		files->ranked.read = ranked_read;
		list_add_tail(&files->link, &kinds);
		list_for_each_entry(folder, &folders, link)
			add_files(folder, files);
	}
	files->place_count++;
}

static void put_kind_files(u32 kind)
{
	struct kind_files *files = find_kind_files(kind);
	struct folder *folder;

	if (--files->place_count)
		return;
	list_for_each_entry(folder, &folders, link)
		remove_files(folder, files);
	list_del(&files->link);
	kfree(files);
}

static void release_folder(struct device *dev)
{
	kfree(container_of(dev, struct folder, dev));
}

static int add_folder(const struct keymix_entry *entry, const char *name)
{
	struct folder *folder = kzalloc(sizeof(*folder), GFP_KERNEL);
	struct kind_files *files;
	int err;

	if (!folder)
		return -ENOMEM;
	folder->entry = entry;
	device_initialize(&folder->dev);
	folder->dev.bus = &bus;
	folder->dev.kobj.parent = places;
	folder->dev.release = release_folder;
	device_set_pm_not_required(&folder->dev);
	/* "add" waits until all the files are there. */
	dev_set_uevent_suppress(&folder->dev, true);
	err = dev_set_name(&folder->dev, "%s", name) ?: device_add(&folder->dev);
	if (err) {
		put_device(&folder->dev);
		return err;
	}
	keymix_item_of(entry)->sysfs_folder = &folder->dev;
	folder->ranked = kobject_create_and_add("ranked", &folder->dev.kobj);
	get_kind_files(entry->place.kind, name);
	list_add_tail(&folder->link, &folders);
	list_for_each_entry(files, &kinds, link)
		add_files(folder, files);
	if (entry->dev && device_is_registered(entry->dev))
		err = sysfs_create_link(&folder->dev.kobj, &entry->dev->kobj, "device");
	dev_set_uevent_suppress(&folder->dev, false);
	kobject_uevent(&folder->dev.kobj, KOBJ_ADD);
	return err;
}

static void on_added(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	char name[KEYMIX_PLACE_TEXT_SIZE];
	int length = keymix_registry_format(&entry->place, name, sizeof(name));

	report(length < 0 ? length : add_folder(entry, name));
}

static void on_removed(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	struct device *dev = keymix_item_of(entry)->sysfs_folder;
	struct folder *folder = container_of(dev, struct folder, dev);

	if (!dev)
		return;
	keymix_item_of(entry)->sysfs_folder = NULL;
	list_del(&folder->link);
	kobject_del(folder->ranked);
	kobject_put(folder->ranked);
	device_unregister(dev);
	put_kind_files(entry->place.kind);
}

static void on_node_changed(const struct keymix_entry *entry)
{
	struct device *dev = keymix_item_of(entry)->sysfs_folder;

	if (dev)
		kobject_uevent(&dev->kobj, KOBJ_CHANGE);
}

static struct keymix_subscriber subscriber = { .added = on_added, .removed = on_removed };

static void stop(void)
{
	keymix_changes_set_node_listener(NULL);
	keymix_registry_unsubscribe(&subscriber);
	kobject_put(places);
	kobject_put(top);
	bus_unregister(&bus);
}

static int start(void)
{
	int err = bus_register(&bus);

	if (err)
		return err;
	top = kobject_create_and_add("keymix", kernel_kobj);
	places = top ? kobject_create_and_add("places", top) : NULL;
	keymix_changes_set_node_listener(on_node_changed);
	err = places ? keymix_registry_subscribe(&subscriber) : -ENOMEM;
	if (err)
		stop();
	return err;
}

const struct keymix_registry_part keymix_sysfs_part = { start, stop };
