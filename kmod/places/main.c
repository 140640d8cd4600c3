// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Start the parts in order, stop them in reverse, and tell them of other modules. */
#include "internal.h"

static int on_module(struct notifier_block *notifier, unsigned long state, void *module)
{
#ifdef CONFIG_MODULES
	if (state == MODULE_STATE_LIVE) {
		keymix_subsystems_attach();
	} else if (state == MODULE_STATE_GOING) {
		keymix_subsystems_leave_module(module);
		keymix_followers_leave_module(module);
		keymix_changes_leave_module(module);
		keymix_items_leave_module(module);
	}
#endif
	return NOTIFY_OK;
}

static struct notifier_block module_notifier = { .notifier_call = on_module };

static int start_modules(void)
{
	return register_module_notifier(&module_notifier);
}

/* A device that another part has left to a grace period may still need a module. */
static void stop_modules(void)
{
	keymix_flush_deferred();
	unregister_module_notifier(&module_notifier);
}

static int start_subsystems(void)
{
	keymix_subsystems_start();
	return 0;
}

static const struct keymix_registry_part modules_part = { start_modules, stop_modules };
static const struct keymix_registry_part subsystems_part = { start_subsystems,
							     keymix_subsystems_stop };

/* The modules come first and leave last, so that none goes unseen while a device is held. */
static const struct keymix_registry_part *const parts[] = {
	&modules_part,	      &keymix_memory_part, &keymix_cpu_part,
#ifdef CONFIG_NET
	&keymix_net_part,
#endif
#ifdef CONFIG_PCI
	&keymix_pci_part,
#endif
	&subsystems_part,
#ifdef CONFIG_SYSFS
	&keymix_sysfs_part,
#endif
	&keymix_debugfs_part,
};

static size_t started;

static void stop_parts(void)
{
	while (started)
		parts[--started]->stop();
}

/* After a failure only the drivers' own places are left, and those go on working. */
int keymix_places_start(void)
{
	for (; started < ARRAY_SIZE(parts); started++) {
		int err = parts[started]->start();

		if (err) {
			stop_parts();
			return err;
		}
	}
	return 0;
}

void keymix_places_stop(void)
{
	stop_parts();
	keymix_changes_clear();
	keymix_index_clear();
	keymix_kinds_clear();
}

#ifdef MODULE
static int __init keymix_places_init(void)
{
	int err = keymix_places_start();

	if (err)
		keymix_places_stop();
	return err;
}
module_init(keymix_places_init);

static void __exit keymix_places_exit(void)
{
	keymix_places_stop();
}
module_exit(keymix_places_exit);
#else
/* After the buses, and before most drivers. */
fs_initcall(keymix_places_start);

/* /dev/tty is made later in the same level. */
static int __init attach_late_subsystems(void)
{
	keymix_subsystems_attach();
	return 0;
}
fs_initcall_sync(attach_late_subsystems);
#endif

MODULE_DESCRIPTION("Registry of device places");
MODULE_LICENSE("Dual MIT/GPL");
