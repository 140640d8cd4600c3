// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Online CPUs, and NUMA nodes. The kernel does not announce that a node goes
 * offline, so a node is a place while it has an online CPU, memory, or a device
 * that the firmware gave a node of its own.
 */
#include "internal.h"

#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/memory.h>
#include <linux/nodemask.h>
#include <linux/suspend.h>
#include <linux/topology.h>

/* Its address also identifies this watcher. */
static DEFINE_MUTEX(nodes_lock);
static u32 cpus_on[MAX_NUMNODES];
static enum cpuhp_state hotplug_state;

static void add_place(u32 kind, u32 index, struct device *dev)
{
	keymix_watched_add(&(struct keymix_claim){ kind, index, dev, &nodes_lock,
						   KEYMIX_PRIORITY_FIXED, .keep_device = true });
}

static void update_node(int node, int more_cpus)
{
	mutex_lock(&nodes_lock);
	cpus_on[node] += more_cpus;
	if (cpus_on[node] || node_state(node, N_MEMORY) || node_state(node, N_GENERIC_INITIATOR))
		add_place(KEYMIX_NODE, node, NULL);
	else
		keymix_watched_remove_place(KEYMIX_NODE, node);
	mutex_unlock(&nodes_lock);
}

static void update_nodes(void)
{
	int node;

	for_each_node(node)
		update_node(node, 0);
}

static int on_memory(struct notifier_block *notifier, unsigned long event, void *unused)
{
	if (event == MEM_ONLINE || event == MEM_OFFLINE)
		update_nodes();
	return NOTIFY_OK;
}

static struct notifier_block memory_notifier = { .notifier_call = on_memory };

static int start_memory(void)
{
	int err = register_memory_notifier(&memory_notifier);

	if (!err)
		update_nodes();
	return err;
}

static void stop_memory(void)
{
	unregister_memory_notifier(&memory_notifier);
	keymix_watched_remove_all(&nodes_lock, KEYMIX_NODE, NULL);
}

const struct keymix_registry_part keymix_memory_part = { start_memory, stop_memory };

/* A CPU's node is added before it, and removed after it. */
static int on_cpu_up(unsigned int cpu)
{
	const struct keymix_entry *entry =
		keymix_registry_get(&(struct keymix_place){ KEYMIX_CPU, cpu });

	if (!entry) {
		update_node(cpu_to_node(cpu), 1);
		add_place(KEYMIX_CPU, cpu, get_cpu_device(cpu));
	}
	keymix_entry_put(entry);
	return 0;
}

static void remove_cpu_place(unsigned int cpu)
{
	const struct keymix_entry *entry =
		keymix_registry_get(&(struct keymix_place){ KEYMIX_CPU, cpu });

	if (entry) {
		keymix_watched_remove_place(KEYMIX_CPU, cpu);
		update_node(entry->node, -1);
	}
	keymix_entry_put(entry);
}

/* A suspend takes CPUs down while the devices sleep. They keep their entries through it. */
static int on_cpu_down(unsigned int cpu)
{
	if (!cpuhp_tasks_frozen)
		remove_cpu_place(cpu);
	return 0;
}

/* Remove the CPUs that did not come back from a suspend. */
static int on_power(struct notifier_block *notifier, unsigned long event, void *unused)
{
	unsigned int cpu;

	if (event != PM_POST_SUSPEND && event != PM_POST_HIBERNATION && event != PM_POST_RESTORE)
		return NOTIFY_DONE;
	cpus_read_lock();
	for (cpu = 0; cpu < nr_cpu_ids; cpu++)
		if (!cpu_online(cpu))
			remove_cpu_place(cpu);
	cpus_read_unlock();
	return NOTIFY_OK;
}

static struct notifier_block power_notifier = { .notifier_call = on_power };

static int start_cpus(void)
{
	int err = register_pm_notifier(&power_notifier), state;

	if (err)
		return err;
	state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "keymix:online", on_cpu_up, on_cpu_down);
	if (state < 0) {
		unregister_pm_notifier(&power_notifier);
		return state;
	}
	hotplug_state = state;
	return 0;
}

static void stop_cpus(void)
{
	unsigned int cpu;

	unregister_pm_notifier(&power_notifier);
	/* cpuhp_tasks_frozen stays set after a resume, so on_cpu_down() might do nothing. */
	cpuhp_remove_state_nocalls(hotplug_state);
	for (cpu = 0; cpu < nr_cpu_ids; cpu++)
		remove_cpu_place(cpu);
}

const struct keymix_registry_part keymix_cpu_part = { start_cpus, stop_cpus };
