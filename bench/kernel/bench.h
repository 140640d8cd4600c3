/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_KERNEL_BENCH_H
#define KEYMIX_KERNEL_BENCH_H

#include <linux/init.h>

int keymix_bench_run(const char *topic, int (*races)(void));

/* Run a file's races while the kernel boots. @races returns 0 or an error. */
#define KERNEL_RACES(races)                                      \
	static int __init run_races(void)                        \
	{                                                        \
		return keymix_bench_run(KBUILD_BASENAME, races); \
	}                                                        \
	late_initcall(run_races)

#endif
