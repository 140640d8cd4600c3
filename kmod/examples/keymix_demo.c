// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The kernel half of "make demo". It logs the lines that the firmware prints too.
 * Write a place or a device's name to its parameter "ask", and read the answer there.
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
