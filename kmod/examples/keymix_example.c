// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A driver that keeps a context for each GPU, whenever that comes or goes. A
 * timer interrupt gives work to the context of the GPU nearest to its CPU.
 */
#define pr_fmt(format) KBUILD_MODNAME ": " format

#include <linux/hrtimer.h>
#include <linux/module.h>
#include <linux/random.h>
#include <linux/slab.h>

#include <keymix/registry.h>

#define MAX_GPUS 256
#define PERIOD ms_to_ktime(10)

struct context {
	u64 serial;
	atomic_t jobs;
	struct rcu_head rcu;
};

/* Callbacks never overlap, so they are the pool's one writer and need no lock. */
static KEYMIX_POOL_STORAGE(MAX_GPUS) storage;
static struct keymix_pool contexts;
static struct hrtimer timer;

static void gpu_added(struct keymix_subscriber *self, const struct keymix_entry *gpu)
{
	struct context *context = kzalloc(sizeof(*context), GFP_KERNEL);

	if (!context)
		return;
	context->serial = gpu->serial;
	if (keymix_pool_insert(&contexts, &gpu->place, context)) {
		pr_warn("no room for gpu:%u\n", gpu->place.index);
		kfree(context);
	}
}

static void gpu_removed(struct keymix_subscriber *self, const struct keymix_entry *gpu)
{
	struct context *context = keymix_pool_find(&contexts, &gpu->place);

	if (!context)
		return;
	WARN_ON(keymix_pool_remove(&contexts, &gpu->place));
	pr_info("gpu:%u had %d jobs\n", gpu->place.index, atomic_read(&context->jobs));
	/* The timer may be using it. */
	kfree_rcu(context, rcu);
}

static struct keymix_subscriber subscriber = {
	.kind = KEYMIX_GPU,
	.added = gpu_added,
	.removed = gpu_removed,
};

static enum hrtimer_restart on_timer(struct hrtimer *self)
{
	struct keymix_place here = { KEYMIX_CPU, smp_processor_id() };
	const struct keymix_entry *gpu;
	struct context *context;

	rcu_read_lock();
	gpu = keymix_registry_borrow_nearest(KEYMIX_GPU, &here);
	context = gpu ? keymix_pool_find(&contexts, &gpu->place) : NULL;
	/* Between the two lookups another GPU may have taken the number. */
	if (context && context->serial == gpu->serial)
		atomic_inc(&context->jobs);
	rcu_read_unlock();

	hrtimer_forward_now(self, PERIOD);
	return HRTIMER_RESTART;
}

static int __init example_init(void)
{
	int err = keymix_pool_init(&contexts, &storage, sizeof(storage), get_random_u64());

	if (!err)
		err = keymix_registry_subscribe(&subscriber);
	if (err)
		return err;

#ifdef HAS_HRTIMER_SETUP
	hrtimer_setup(&timer, on_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
#else
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	timer.function = on_timer;
#endif
	hrtimer_start(&timer, PERIOD, HRTIMER_MODE_REL_HARD);
	return 0;
}

static void __exit example_exit(void)
{
	hrtimer_cancel(&timer);
	/* This calls gpu_removed() for every GPU that is left. */
	keymix_registry_unsubscribe(&subscriber);
}

module_init(example_init);
module_exit(example_exit);

MODULE_DESCRIPTION("Example of a driver with a context for each GPU");
MODULE_LICENSE("Dual MIT/GPL");
