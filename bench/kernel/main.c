// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The kernel's side of race.h. It runs every race while the kernel boots, and then halts. */
#include <linux/init.h>
#include <linux/ktime.h>
#include <linux/moduleparam.h>
#include <linux/printk.h>
#include <linux/reboot.h>
#include <linux/string.h>

#include "bench.h"
#include "race.h"

u64 race_nanoseconds(void)
{
	return ktime_get_ns();
}

void race_print(const char *row, const char *which, const char *metric, const char *contender,
		u64 value)
{
	pr_info("%s\t%s\t%s\t%s\t%llu.%03llu\n", row, which, metric, contender, value / 1000,
		value % 1000);
}

/* The name of the one file to run, or NULL for all. */
static char *only;
core_param(keymix_bench, only, charp, 0);

static int status;

int keymix_bench_run(const char *topic, int (*races)(void))
{
	if (!status && (!only || !strcmp(only, topic)))
		status = races();
	return 0;
}

static int __init finish(void)
{
	pr_info("keymix bench: status %d\n", status);
	kernel_halt();
	return 0;
}
late_initcall_sync(finish);
