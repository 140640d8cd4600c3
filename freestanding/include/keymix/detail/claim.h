/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * keymix_claim() sets a flag to 1, and returns what it was, in one step. It is an acquire,
 * and KEYMIX_RELEASE() of 0 ends the claim. docs/concurrency.md says whom it keeps out.
 */
#ifndef KEYMIX_DETAIL_CLAIM_H
#define KEYMIX_DETAIL_CLAIM_H

#include <keymix/types.h>

/*
 * Where a lock stands in for atomics, as on PA-RISC, the store that ends a claim does not take it.
 * A claim that fails must then store nothing, or it could set the flag again for good.
 */
#if KEYMIX_IN_KERNEL
#include <linux/atomic.h>
#define keymix_claim(flag) cmpxchg_acquire(flag, 0U, 1U)

#elif __GCC_ATOMIC_INT_LOCK_FREE == 2 && __SIZEOF_INT__ >= 4
#define keymix_claim(flag) __atomic_exchange_n(flag, 1U, __ATOMIC_ACQUIRE)

/* With PSRAM, ESP-IDF turns the compiler's atomics off on two cores, and brings a library. */
#elif defined(__linux__) || (defined(__XCHAL_HAVE_S32C1I) && __XCHAL_HAVE_S32C1I)
KEYMIX_ALWAYS_INLINE uint32_t keymix_claim(uint32_t *flag)
{
	uint32_t was = 0;

	__atomic_compare_exchange_n(flag, &was, 1U, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
	return was;
}

#elif defined(__ARM_ARCH_ISA_ARM)
KEYMIX_ORDERING uint32_t keymix_claim(uint32_t *flag)
{
	uint32_t was;

	__asm__ __volatile__(
#if __ARM_ARCH < 6
		"swp %0, %1, [%2]"
#else
		"1: ldrex %0, [%2]; strex ip, %1, [%2]; cmp ip, #0; bne 1b"
#endif
		: "=&r"(was)
		: "r"(1), "r"(flag)
		: "ip", "cc", "memory");
	keymix_read_fence();
	return was;
}

#else
/* With no exchange, interrupts are held off for a load and a store, and then left as they were. */
#if defined(__AVR__)
#define KEYMIX_MASK_INTERRUPTS "in %A0, 0x3f\n\tcli"
#define KEYMIX_RESTORE_INTERRUPTS "out 0x3f, %A0"
#elif defined(__ARM_ARCH_6M__)
#define KEYMIX_MASK_INTERRUPTS "mrs %0, primask\n\tcpsid i"
#define KEYMIX_RESTORE_INTERRUPTS "msr primask, %0"
#elif defined(__riscv) && !defined(KEYMIX_UNPRIVILEGED)
/* csrrci and csrs on mstatus.MIE, by number, as -march need not have zicsr. */
#define KEYMIX_MASK_INTERRUPTS ".insn i 0x73, 7, %0, x8, 0x300\n\tandi %0, %0, 8"
#define KEYMIX_RESTORE_INTERRUPTS ".insn i 0x73, 2, x0, %0, 0x300"
#elif defined(__XTENSA__) && !defined(KEYMIX_UNPRIVILEGED)
#define KEYMIX_MASK_INTERRUPTS "rsil %0, 15"
#define KEYMIX_RESTORE_INTERRUPTS "wsr %0, ps\n\trsync"
#else
#define KEYMIX_MASK_INTERRUPTS ""
#define KEYMIX_RESTORE_INTERRUPTS ""
#endif

KEYMIX_ALWAYS_INLINE uint32_t keymix_claim(uint32_t *flag)
{
	uintptr_t saved;
	uint32_t was;

	__asm__ __volatile__(KEYMIX_MASK_INTERRUPTS : "=r"(saved) : : "memory");
	was = KEYMIX_LOAD(flag);
	if (!was)
		KEYMIX_STORE(flag, 1U);
	__asm__ __volatile__(KEYMIX_RESTORE_INTERRUPTS : : "r"(saved) : "memory");
	return was;
}
#endif

#endif
