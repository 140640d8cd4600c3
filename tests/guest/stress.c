// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Readers in threads, in interrupts and in NMIs, on every CPU, for as long as the
 * module is loaded. It logs their counts when it is removed.
 */
#define pr_fmt(format) KBUILD_MODNAME ": " format

#include <linux/delay.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/smp.h>
#include <asm/apic.h>
#include <asm/nmi.h>

#include "stress.h"

static atomic_t in_threads, in_interrupts, in_nmis, wrong;
static const char *last_wrong = "nothing";

void stress_fail(const char *claim)
{
	atomic_inc(&wrong);
	WRITE_ONCE(last_wrong, claim);
}

/* Count a read under the context that the kernel reports. */
static void read_all(void)
{
	u32 turn = atomic_inc_return(in_nmi()	  ? &in_nmis :
				     in_hardirq() ? &in_interrupts :
						    &in_threads);

	stress_map_read(turn);
	stress_places_read(turn);
}

static int on_nmi(unsigned int type, struct pt_regs *regs)
{
	read_all();
	return NMI_HANDLED;
}

static void on_interrupt(void *unused)
{
	read_all();
}

static void interrupt_others(u32 turn)
{
	int self = get_cpu(), cpu;

	/* With preemption off, none of them can finish going offline. */
	for_each_online_cpu(cpu)
		if (cpu != self)
			apic->send_IPI(cpu, NMI_VECTOR);
	smp_call_function(on_interrupt, NULL, false);
	put_cpu();
}

static void read_and_hold(u32 turn)
{
	for (int i = 0; i < 4; i++)
		read_all();
	stress_places_hold(turn);
}

static struct job {
	void (*step)(u32 turn);
	struct task_struct *thread;
} jobs[] = {
	{ read_and_hold },    { read_and_hold },       { interrupt_others },
	{ stress_map_write }, { stress_places_write }, { stress_places_linger },
};

/* The pause leaves an emulator's few cores some time for the hotplug itself. */
static u32 pause_us = 2000;
module_param(pause_us, uint, 0400);

static int run(void *data)
{
	struct job *job = data;

	for (u32 turn = 0; !kthread_should_stop(); turn++) {
		job->step(turn);
		usleep_range(pause_us, 2 * pause_us);
	}
	return 0;
}

static void stop(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(jobs); i++)
		if (!IS_ERR_OR_NULL(jobs[i].thread))
			kthread_stop(jobs[i].thread);
	/* Each CPU takes this after the interrupts and the NMI that were sent before. */
	on_each_cpu(on_interrupt, NULL, true);
	unregister_nmi_handler(NMI_LOCAL, KBUILD_MODNAME);
	stress_places_stop();
}

static int __init stress_init(void)
{
	int err = stress_outlast_a_netdev() ?: stress_map_start() ?: stress_places_start();

	if (err)
		return err;
	err = register_nmi_handler(NMI_LOCAL, on_nmi, 0, KBUILD_MODNAME);
	for (size_t i = 0; !err && i < ARRAY_SIZE(jobs); i++) {
		jobs[i].thread = kthread_run(run, &jobs[i], "keymix_stress/%zu", i);
		err = PTR_ERR_OR_ZERO(jobs[i].thread);
	}
	if (err)
		stop();
	return err;
}

static void __exit stress_exit(void)
{
	stop();
	pr_info("process %d hardirq %d nmi %d wrong %d: %s\n", atomic_read(&in_threads),
		atomic_read(&in_interrupts), atomic_read(&in_nmis), atomic_read(&wrong),
		last_wrong);
}

module_init(stress_init);
module_exit(stress_exit);

MODULE_DESCRIPTION("Readers for keymix's hotplug test");
MODULE_LICENSE("Dual MIT/GPL");
