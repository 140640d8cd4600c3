/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Included ahead of the registry's own files, in a kernel that has its suites.
 * Nothing can make the kernel or a pool refuse these calls without a warning or
 * a chance of 2^-40, so refusal_test.c gets a say first. It also hears the
 * complaints, which would otherwise fail the run.
 */
#ifndef KEYMIX_REFUSALS_H
#define KEYMIX_REFUSALS_H

#include <linux/cpuhotplug.h>
#include <linux/device.h>
#include <linux/memory.h>

#include <keymix/pool.h>

/* 0, or the error that the call of this name is to return. */
int keymix_test_refusal(const char *call);
__printf(1, 2) void keymix_test_complaint(const char *format, ...);

#define REFUSABLE(call, ...) (keymix_test_refusal(#call) ?: call(__VA_ARGS__))

#define bus_register_notifier(...) REFUSABLE(bus_register_notifier, __VA_ARGS__)
#define cpuhp_setup_state(...) REFUSABLE(cpuhp_setup_state, __VA_ARGS__)
#define register_memory_notifier(...) REFUSABLE(register_memory_notifier, __VA_ARGS__)
#define keymix_pool_init(...) REFUSABLE(keymix_pool_init, __VA_ARGS__)
#define keymix_pool_copy(...) REFUSABLE(keymix_pool_copy, __VA_ARGS__)
#define keymix_pool_insert(...) REFUSABLE(keymix_pool_insert, __VA_ARGS__)

/* In User-Mode Linux this call does nothing that a test could see. */
extern int keymix_test_unregistered;
#define unregister_memory_notifier(block) \
	(keymix_test_unregistered++, unregister_memory_notifier(block))

#undef pr_err
#define pr_err keymix_test_complaint
#undef WARN_ONCE
#define WARN_ONCE(condition, ...) ((condition) ? keymix_test_complaint(__VA_ARGS__) : (void)0)

#endif
