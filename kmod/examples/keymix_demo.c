// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The kernel half of "make demo". It logs the lines that the firmware prints too.
 * Write a place or a device's name to its parameter "ask", and read the answer there.
 * The parameter "distances" is a table like that of "nvidia-smi topo -m".
 */
#define pr_fmt(format) KBUILD_MODNAME ": " format

#include <linux/module.h>

#include <keymix/registry.h>

#include "../../freestanding/examples/demo.h"

/* Under the kernel's lock for this module's parameters. */
static char answer[200];

static void describe(const struct keymix_entry *entry)
{
	char place[KEYMIX_PLACE_TEXT_SIZE], near[KEYMIX_PLACE_TEXT_SIZE];
	const struct keymix_entry *gpu;
	char name[64] = "no device";

	if (keymix_registry_format(&entry->place, place, sizeof(place)) < 0)
		strscpy(place, "?", sizeof(place));
	if (entry->dev && keymix_entry_name(entry, name, sizeof(name)) < 0)
		strscpy(name, "a long name", sizeof(name));

	rcu_read_lock();
	gpu = keymix_registry_borrow_nearest(KEYMIX_GPU, &entry->place);
	if (!gpu || keymix_registry_format(&gpu->place, near, sizeof(near)) < 0)
		strscpy(near, "none", sizeof(near));
	rcu_read_unlock();

	snprintf(answer, sizeof(answer), "%s (%s, node %d), nearest GPU %s\n", place, name,
		 keymix_entry_node(entry), near);
}

static int ask(const char *text, const struct kernel_param *param)
{
	const struct keymix_entry *entry;
	struct keymix_place place;
	int err = keymix_registry_parse(&place, text);

	if (err == -ERANGE)
		return err;
	entry = err ? keymix_registry_get_by_name(0, text) : keymix_registry_get(&place);
	if (!entry)
		return -ENODEV;
	describe(entry);
	keymix_entry_put(entry);
	return 0;
}

static int tell(char *buffer, const struct kernel_param *param)
{
	return strscpy(buffer, answer, PAGE_SIZE);
}

static const struct kernel_param_ops ask_ops = { .set = ask, .get = tell };
module_param_cb(ask, &ask_ops, NULL, 0600);
MODULE_PARM_DESC(ask, "a place such as gpu:1, or the name of a device");

static const char *distance(const struct keymix_entry *a, const struct keymix_entry *b)
{
	static const char *const names[] = {
		[KEYMIX_SAME_DEVICE] = "X",	 [KEYMIX_SAME_SWITCH] = "PIX",
		[KEYMIX_SAME_ROOT_PORT] = "PXB", [KEYMIX_SAME_HOST_BRIDGE] = "PHB",
		[KEYMIX_SAME_NODE] = "NODE",	 [KEYMIX_OTHER_NODE] = "SYS",
		[KEYMIX_NO_PATH] = "-",
	};

	return names[keymix_entry_distance(a, b)];
}

/* As many as fit in a parameter's page. */
#define TABLE_SIZE 16

/* Add the places of a kind that have hardware: the nearest of those is the place itself. */
static int list_places(const struct keymix_entry **list, int count, u32 kind)
{
	const struct keymix_entry *entry;

	keymix_registry_for_each(entry, kind)
		if (count < TABLE_SIZE &&
		    keymix_registry_borrow_nearest(kind, &entry->place) == entry)
			list[count++] = entry;
	return count;
}

static int print_place(char *page, int at, const struct keymix_entry *entry)
{
	char place[KEYMIX_PLACE_TEXT_SIZE];

	if (keymix_registry_format(&entry->place, place, sizeof(place)) < 0)
		strscpy(place, "?", sizeof(place));
	return sysfs_emit_at(page, at, "  %-5s", place);
}

static int print_distances(char *page, const struct kernel_param *param)
{
	const struct keymix_entry *list[TABLE_SIZE];
	int count, at = sysfs_emit(page, "%7s", "");
	char name[32];

	rcu_read_lock();
	count = list_places(list, list_places(list, 0, KEYMIX_GPU), KEYMIX_NET);
	for (int column = 0; column < count; column++)
		at += print_place(page, at, list[column]);
	at += sysfs_emit_at(page, at, "  node  device\n");
	for (int row = 0; row < count; row++) {
		at += print_place(page, at, list[row]);
		for (int column = 0; column < count; column++)
			at += sysfs_emit_at(page, at, "  %-5s", distance(list[row], list[column]));
		if (keymix_entry_name(list[row], name, sizeof(name)) < 0)
			strscpy(name, "a long name", sizeof(name));
		at += sysfs_emit_at(page, at, "  %-4d  %s\n", keymix_entry_node(list[row]), name);
	}
	rcu_read_unlock();
	return at;
}

/* The kernel calls it for "insmod keymix_demo distances=...". */
static int refuse(const char *text, const struct kernel_param *param)
{
	return -EPERM;
}

static const struct kernel_param_ops distances_ops = { .set = refuse, .get = print_distances };
module_param_cb(distances, &distances_ops, NULL, 0444);
MODULE_PARM_DESC(distances, "the distances between the first GPUs and NICs");

static void log_line(const char *text)
{
	pr_info("%s\n", text);
}

static int __init demo_init(void)
{
	return keymix_demo(log_line);
}

static void __exit demo_exit(void)
{
}

module_init(demo_init);
module_exit(demo_exit);

MODULE_DESCRIPTION("The kernel half of keymix's demo");
MODULE_LICENSE("Dual MIT/GPL");
