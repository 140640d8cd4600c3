// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The kernel's side of race.h. It runs every race while the kernel boots, and then halts. */
#include <linux/init.h>
#include <linux/ktime.h>
#include <linux/printk.h>
#include <linux/reboot.h>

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

static int __init keymix_bench_init(void)
{
	keymix_race_hashes();
	pr_info("keymix bench: status %d\n", keymix_race_places() ?: keymix_race_maps());
	kernel_halt();
	return 0;
}
late_initcall_sync(keymix_bench_init);
