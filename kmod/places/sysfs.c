// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * /sys/kernel/keymix/places, and a uevent at each change; docs/sysfs-kernel-keymix
 * is the contract. This is a subscriber, so its changes never overlap. Removing a
 * file waits for its readers, so they take no lock of the registry's.
 */
#include "internal.h"

#include <linux/kobject.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

struct folder {
	struct kobject kobj;
	/* Valid for as long as the folder's files can be read. */
	const struct keymix_entry *entry;
};

/* While a kind has places, the folder of each place of another kind has this file in nearest/. */
struct nearest_file {
	struct kobj_attribute attribute;
	u32 kind;
	u32 place_count;
	struct list_head link;
	char name[KEYMIX_PLACE_TEXT_SIZE];
};

/* The set lists the folders, and its name is the SUBSYSTEM of their uevents. */
static struct kset *folders;
static struct kobject *places;
static LIST_HEAD(nearest_files);

static const struct keymix_entry *entry_of(struct kobject *kobj)
{
	return container_of(kobj, struct folder, kobj)->entry;
}

static ssize_t node_show(struct kobject *kobj, struct kobj_attribute *attribute, char *page)
{
	return sysfs_emit(page, "%d\n", keymix_entry_node(entry_of(kobj)));
}

static ssize_t serial_show(struct kobject *kobj, struct kobj_attribute *attribute, char *page)
{
	return sysfs_emit(page, "%llu\n", entry_of(kobj)->serial);
}

static ssize_t nearest_show(struct kobject *kobj, struct kobj_attribute *attribute, char *page)
{
	struct nearest_file *file = container_of(attribute, struct nearest_file, attribute);
	const struct keymix_entry *nearest;
	ssize_t result = -ENODEV;

	rcu_read_lock();
	nearest = keymix_registry_borrow_nearest(file->kind, &entry_of(kobj)->place);
	if (nearest)
		result = sysfs_emit(page, "%s:%u\n", file->name, nearest->place.index);
	rcu_read_unlock();
	return result;
}

static struct kobj_attribute node_attribute = __ATTR_RO(node);
static struct kobj_attribute serial_attribute = __ATTR_RO(serial);
static struct attribute *own_attributes[] = { &node_attribute.attr, &serial_attribute.attr, NULL };
static struct attribute *no_attributes[] = { NULL };
static const struct attribute_group own_group = { .attrs = own_attributes };
static const struct attribute_group nearest_group = { .name = "nearest", .attrs = no_attributes };
static const struct attribute_group *groups[] = { &own_group, &nearest_group, NULL };

static void release_folder(struct kobject *kobj)
{
	kfree(container_of(kobj, struct folder, kobj));
}

static const struct kobj_type folder_type = {
	.release = release_folder,
	.sysfs_ops = &kobj_sysfs_ops,
	.default_groups = groups,
};

static void send_uevent(const struct keymix_entry *entry, enum kobject_action action)
{
	struct kobject *kobj = keymix_item_of(entry)->sysfs_folder;
	char place[KEYMIX_PLACE_TEXT_SIZE + 16], serial[40], node[32];
	char *variables[4] = { place, serial, node, NULL };

	if (!kobj)
		return;
	snprintf(place, sizeof(place), "KEYMIX_PLACE=%s", kobject_name(kobj));
	snprintf(serial, sizeof(serial), "KEYMIX_SERIAL=%llu", entry->serial);
	snprintf(node, sizeof(node), "KEYMIX_NODE=%d", entry->node);
	kobject_uevent_env(kobj, action, variables);
}

/* Only a lack of memory makes sysfs refuse. The place itself works all the same. */
static void report(int err)
{
	if (err)
		pr_warn_ratelimited("sysfs lacks a file of a place: error %d\n", err);
}

static void add_nearest(struct kobject *kobj, struct nearest_file *file)
{
	if (entry_of(kobj)->place.kind != file->kind)
		report(sysfs_add_file_to_group(kobj, &file->attribute.attr, nearest_group.name));
}

static struct nearest_file *find_nearest_file(u32 kind)
{
	struct nearest_file *file;

	list_for_each_entry(file, &nearest_files, link)
		if (file->kind == kind)
			return file;
	return NULL;
}

/* Take a reference on a kind's file, creating it for the first. @place is the place as text. */
static void get_nearest_file(u32 kind, const char *place)
{
	struct nearest_file *file = find_nearest_file(kind);
	struct kobject *kobj;

	if (!file) {
		file = kzalloc(sizeof(*file), GFP_KERNEL | __GFP_NOFAIL);
		file->kind = kind;
		memcpy(file->name, place, strcspn(place, ":"));
		sysfs_attr_init(&file->attribute.attr);
		file->attribute.attr.name = file->name;
		file->attribute.attr.mode = 0444;
		file->attribute.show = nearest_show;
		list_add_tail(&file->link, &nearest_files);
		list_for_each_entry(kobj, &folders->list, entry) {
			add_nearest(kobj, file);
			cond_resched();
		}
	}
	file->place_count++;
}

static void put_nearest_file(u32 kind)
{
	struct nearest_file *file = find_nearest_file(kind);
	struct kobject *kobj;

	if (--file->place_count)
		return;
	list_for_each_entry(kobj, &folders->list, entry) {
		sysfs_remove_file_from_group(kobj, &file->attribute.attr, nearest_group.name);
		cond_resched();
	}
	list_del(&file->link);
	kfree(file);
}

static int add_folder(const struct keymix_entry *entry, const char *name)
{
	struct folder *folder = kzalloc(sizeof(*folder), GFP_KERNEL);
	struct nearest_file *file;
	int err;

	if (!folder)
		return -ENOMEM;
	folder->entry = entry;
	folder->kobj.kset = folders;
	err = kobject_init_and_add(&folder->kobj, &folder_type, places, "%s", name);
	if (err) {
		kobject_put(&folder->kobj);
		return err;
	}
	keymix_item_of(entry)->sysfs_folder = &folder->kobj;
	get_nearest_file(entry->place.kind, name);
	list_for_each_entry(file, &nearest_files, link)
		add_nearest(&folder->kobj, file);
	if (entry->dev && device_is_registered(entry->dev))
		err = sysfs_create_link(&folder->kobj, &entry->dev->kobj, "device");
	return err;
}

static void on_added(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	char name[KEYMIX_PLACE_TEXT_SIZE];
	int length = keymix_registry_format(&entry->place, name, sizeof(name));

	report(length < 0 ? length : add_folder(entry, name));
	send_uevent(entry, KOBJ_ADD);
}

static void on_removed(struct keymix_subscriber *self, const struct keymix_entry *entry)
{
	struct kobject *kobj = keymix_item_of(entry)->sysfs_folder;

	if (!kobj)
		return;
	send_uevent(entry, KOBJ_REMOVE);
	kobject_del(kobj);
	kobject_put(kobj);
	keymix_item_of(entry)->sysfs_folder = NULL;
	put_nearest_file(entry->place.kind);
}

static void on_node_changed(const struct keymix_entry *entry)
{
	send_uevent(entry, KOBJ_CHANGE);
}

static struct keymix_subscriber subscriber = { .added = on_added, .removed = on_removed };

static void stop(void)
{
	keymix_changes_set_node_listener(NULL);
	keymix_registry_unsubscribe(&subscriber);
	kobject_put(places);
	kset_unregister(folders);
}

static int start(void)
{
	int err;

	folders = kset_create_and_add("keymix", NULL, kernel_kobj);
	if (!folders)
		return -ENOMEM;
	places = kobject_create_and_add("places", &folders->kobj);
	keymix_changes_set_node_listener(on_node_changed);
	err = places ? keymix_registry_subscribe(&subscriber) : -ENOMEM;
	if (err)
		stop();
	return err;
}

const struct keymix_registry_part keymix_sysfs_part = { start, stop };
