// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Start the parts in order, and stop them in reverse. */
#include "internal.h"

#include <linux/module.h>

static const struct {
	int (*start)(void);
	void (*stop)(void);
} parts[] = {
	{ keymix_memory_start, keymix_memory_stop },   { keymix_cpu_start, keymix_cpu_stop },
#ifdef CONFIG_NET
	{ keymix_net_start, keymix_net_stop },
#endif
#ifdef CONFIG_PCI
	{ keymix_pci_start, keymix_pci_stop },
#endif
	{ keymix_debugfs_start, keymix_debugfs_stop },
};

static void stop_parts(size_t count)
{
	while (count)
		parts[--count].stop();
	keymix_entries_stop();
	keymix_table_stop();
	keymix_kinds_stop();
}

int keymix_places_start(void)
{
	int err = keymix_table_start();

	for (size_t i = 0; !err && i < ARRAY_SIZE(parts); i++) {
		err = parts[i].start();
		if (err)
			stop_parts(i);
	}
	return err;
}

void keymix_places_stop(void)
{
	stop_parts(ARRAY_SIZE(parts));
}

static int __init keymix_places_init(void)
{
	return keymix_places_start();
}

static void __exit keymix_places_exit(void)
{
	keymix_places_stop();
}

/* When built in: after the buses, and before the drivers that use it. */
fs_initcall(keymix_places_init);
module_exit(keymix_places_exit);

MODULE_DESCRIPTION("Registry of device places");
MODULE_LICENSE("Dual MIT/GPL");
