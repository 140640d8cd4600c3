// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Times the rows of ../calls/. Both sides are called through a pointer, from the same loop. */
#include <linux/errno.h>
#include <linux/printk.h>
#include <linux/sprintf.h>

#include "bench.h"
#include "calls/row.h"

/* The least time for a run of keymix, in nanoseconds. */
#define RUN_TIME 100000

static const struct row *row;
static u32 n, passes;

static noinline u64 repeat(operation *side)
{
	char *inputs = (char *)row_input(0);
	union output *out = row_output();

	for (u32 left = passes; left; left--)
		for (char *in = inputs; in < inputs + INPUTS * INPUT_BYTES; in += INPUT_BYTES)
			side((struct input *)in, out, n);
	return 0;
}

static u64 repeat_keymix(void)
{
	return repeat(row->keymix);
}

static u64 repeat_peer(void)
{
	return repeat(row->peer);
}

static int race_size(u32 size)
{
	const struct contender both[] = { THROUGHPUT_ONLY("keymix", repeat_keymix),
					  THROUGHPUT_ONLY(row->peer_name, repeat_peer) };
	const char *label = row->workload->sizes[size].label, *fault = row_prepare(row, size);
	char name[192];
	u64 sum;

	snprintf(name, sizeof(name), "kernel: %s; %s", row->title,
		 row->flags & HOT ? "hot" : "cold");
	if (fault) {
		pr_err("%s, %s: %s\n", name, label, fault);
		return -EINVAL;
	}
	n = row->workload->sizes[size].n;
	for (passes = 1; time_loop(repeat_keymix, &sum) < RUN_TIME;)
		passes *= 2;
	RACE(name, label, both, passes * INPUTS, false);
	return 0;
}

static int race_all(void)
{
	int err = 0;

	for (u32 i = 0; !err && (row = row_at(i)); i++)
		for (u32 size = 0; !err && size < 2 && row->workload->sizes[size].label; size++)
			err = race_size(size);
	return err;
}
KERNEL_RACES(race_all);
