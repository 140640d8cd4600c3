// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Times the rows while the kernel boots, and then halts it. So no row need clean up. */
#include <linux/init.h>
#include <linux/moduleparam.h>
#include <linux/reboot.h>

#include "harness/row.h"

/* The one file of rows to run, or else all. */
static char *file = "";
core_param(keymix_bench, file, charp, 0);

static int __init run_rows(void)
{
	row_time_all(file);
	kernel_halt();
	return 0;
}
late_initcall_sync(run_rows);
