// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* This file alone is built without the sanitizer. */
#include "accesses.h"

static uintptr_t watched, watched_size;
static void (*on_access)(bool is_store);

void watch(const void *memory, uint64_t size, void (*hook)(bool is_store))
{
	watched = (uintptr_t)memory;
	watched_size = size;
	on_access = hook;
}

static void report(const void *address, bool is_store)
{
	void (*hook)(bool) = on_access;

	if (!hook || (uintptr_t)address - watched >= watched_size)
		return;
	on_access = NULL;
	hook(is_store);
	on_access = hook;
}

/* clang-format off */
#define PLAIN(size)                                                                  \
	void __tsan_read##size(void *address) { report(address, false); }            \
	void __tsan_write##size(void *address) { report(address, true); }

/* The compiler leaves an atomic access itself to the sanitizer. */
#define ATOMIC(bits)                                                                 \
	uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t *address)           \
	{                                                                            \
		report(address, false);                                              \
		return *address;                                                     \
	}                                                                            \
	void __tsan_atomic##bits##_store(uint##bits##_t *address, uint##bits##_t value) \
	{                                                                            \
		report(address, true);                                               \
		*address = value;                                                    \
	}

/* clang-format on */

PLAIN(1)
PLAIN(2)
PLAIN(4)
PLAIN(8)
PLAIN(16)
PLAIN(_range)
ATOMIC(8)
ATOMIC(16)
ATOMIC(32)
ATOMIC(64)

uint32_t __tsan_atomic32_exchange(uint32_t *address, uint32_t value)
{
	report(address, true);
	return __atomic_exchange_n(address, value, __ATOMIC_RELAXED);
}

void __tsan_atomic_thread_fence(void)
{
}

void __tsan_init(void)
{
}
