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
#include <linux/topology.h>

static DEFINE_MUTEX(nodes_lock);
static u32 cpus_on[MAX_NUMNODES];
static enum cpuhp_state hotplug_state;

static void update_node(int node, int more_cpus)
{
	const struct keymix_entry *entry;

	mutex_lock(&nodes_lock);
	entry = keymix_watched_place(KEYMIX_NODE, node);
	cpus_on[node] += more_cpus;
	if (!cpus_on[node] && !node_state(node, N_MEMORY) && !node_state(node, N_GENERIC_INITIATOR))
		keymix_watched_remove(entry);
	else if (!entry)
		keymix_watched_add(KEYMIX_NODE, node, NULL, node);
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

int keymix_memory_start(void)
{
	int err = register_memory_notifier(&memory_notifier);

	if (!err)
		update_nodes();
	return err;
}

void keymix_memory_stop(void)
{
	unregister_memory_notifier(&memory_notifier);
}

/* A CPU's node is there before it, and after it. */
static int on_cpu_up(unsigned int cpu)
{
	update_node(cpu_to_node(cpu), 1);
	keymix_watched_add(KEYMIX_CPU, cpu, get_cpu_device(cpu), cpu_to_node(cpu));
	return 0;
}

static int on_cpu_down(unsigned int cpu)
{
	keymix_watched_remove(keymix_watched_place(KEYMIX_CPU, cpu));
	update_node(cpu_to_node(cpu), -1);
	return 0;
}

int keymix_cpu_start(void)
{
	int state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "keymix:online", on_cpu_up, on_cpu_down);

	if (state < 0)
		return state;
	hotplug_state = state;
	return 0;
}

void keymix_cpu_stop(void)
{
	cpuhp_remove_state(hotplug_state);
}
