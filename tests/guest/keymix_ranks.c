// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Gives each PCI endpoint a place of the kind "pci". debugfs's keymix_ranks has a line
 * "nth FROM TO=DISTANCE..." for each place and each kind, from near to far.
 */
#include <linux/cpu.h>
#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/seq_file.h>

#include <keymix/registry.h>

static s64 only_endpoints(struct keymix_follower *self, struct device *dev)
{
	return pci_is_bridge(to_pci_dev(dev)) ? KEYMIX_NO_PLACE : KEYMIX_ANY_INDEX;
}

static struct keymix_follower follower = {
	.bus = &pci_bus_type,
	.index_of = only_endpoints,
	.keep_devices = true,
};

static void print_place(struct seq_file *file, const struct keymix_entry *entry)
{
	char text[KEYMIX_PLACE_TEXT_SIZE];

	if (keymix_registry_format(&entry->place, text, sizeof(text)) > 0)
		seq_printf(file, " %s", text);
}

/* Until it wraps. */
static void print_ranking(struct seq_file *file, const struct keymix_entry *from, u32 kind)
{
	const struct keymix_entry *first = keymix_registry_borrow_nearest(kind, &from->place), *to;

	if (!first)
		return;
	seq_puts(file, "nth");
	print_place(file, from);
	for (u32 n = 0; (to = keymix_registry_borrow_nth_nearest(kind, &from->place, n)); n++) {
		if (n && to == first)
			break;
		print_place(file, to);
		seq_printf(file, "=%d", keymix_entry_distance(from, to));
	}
	seq_putc(file, '\n');
}

static int ranks_show(struct seq_file *file, void *unused)
{
	const u32 kinds[] = { KEYMIX_CPU, KEYMIX_GPU, KEYMIX_NET, KEYMIX_NVME, follower.kind };
	const struct keymix_entry *from;

	rcu_read_lock();
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		keymix_registry_for_each(from, kinds[i])
			for (size_t j = 0; j < ARRAY_SIZE(kinds); j++)
				print_ranking(file, from, kinds[j]);
	rcu_read_unlock();
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(ranks);

static struct dentry *ranks;

static u32 engines;
module_param(engines, uint, 0444);
MODULE_PARM_DESC(engines, "add as many places with long names, and never unload");

static int __init ranks_init(void)
{
	int err;

	follower.kind = keymix_registry_kind("pci");
	err = keymix_registry_follow(&follower);
	if (err)
		return err;
	ranks = debugfs_create_file(KBUILD_MODNAME, 0444, NULL, NULL, &ranks_fops);
	for (u32 i = 0; i < engines; i++)
		WARN_ON(IS_ERR(keymix_registry_add(keymix_registry_kind("engine"), 1000000000 + i,
						   get_cpu_device(0), NULL)));
	return 0;
}

static void __exit ranks_exit(void)
{
	debugfs_remove(ranks);
	keymix_registry_unfollow(&follower);
}

module_init(ranks_init);
module_exit(ranks_exit);

MODULE_DESCRIPTION("Every ranking of keymix's registry, for a test");
MODULE_LICENSE("Dual MIT/GPL");
