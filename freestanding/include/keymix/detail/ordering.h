/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Loads, stores and barriers for memory that a reader shares with a writer. */
#ifndef KEYMIX_DETAIL_ORDERING_H
#define KEYMIX_DETAIL_ORDERING_H

/* Keeps accesses in order as an interrupt on the same core sees them. It is no instruction. */
#define keymix_compiler_fence() __asm__ __volatile__("" : : : "memory")

/*
 * KEYMIX_LOAD() and KEYMIX_STORE() make one unordered access, which is atomic up
 * to KEYMIX_ATOMIC_BYTES. The acquire and release forms, and the unordered _WORD
 * ones, are atomic for a uint32_t or a pointer on every target.
 */
#if KEYMIX_IN_KERNEL
#define KEYMIX_LOAD(p) READ_ONCE(*(p))
#define KEYMIX_STORE(p, value) WRITE_ONCE(*(p), value)
#define KEYMIX_ACQUIRE(to, p) ((to) = smp_load_acquire(p)) /* see the caller */
#define KEYMIX_RELEASE(p, value) smp_store_release(p, value) /* see the caller */
#define keymix_read_fence() smp_rmb() /* see the caller */
#define keymix_write_fence() smp_wmb() /* see the caller */

#elif defined(__AVR__)
/* One core that moves one byte at a time: hold interrupts off for the access. */
#define KEYMIX_UNINTERRUPTED(access)                                                         \
	do {                                                                                 \
		uint8_t keymix_sreg;                                                         \
		__asm__ __volatile__("in %0, 0x3f\n\tcli" : "=r"(keymix_sreg) : : "memory"); \
		access;                                                                      \
		__asm__ __volatile__("out 0x3f, %0" : : "r"(keymix_sreg) : "memory");        \
	} while (0)
#define KEYMIX_ACQUIRE(to, p) KEYMIX_UNINTERRUPTED((to) = KEYMIX_LOAD(p))
#define KEYMIX_RELEASE(p, value) KEYMIX_UNINTERRUPTED(KEYMIX_STORE(p, value))
#define KEYMIX_LOAD_WORD KEYMIX_ACQUIRE
#define KEYMIX_STORE_WORD KEYMIX_RELEASE
#define keymix_read_fence() keymix_compiler_fence()
#define keymix_write_fence() keymix_compiler_fence()

#else
/* An ARM7, ARM9 or ARM11 has barriers and exchanges only outside its Thumb state. */
#if defined(__thumb__) && !defined(__thumb2__) && defined(__ARM_ARCH_ISA_ARM)
#define KEYMIX_ORDERING static __attribute__((KEYMIX_UNUSED, __noinline__, __target__("arm")))
#else
#define KEYMIX_ORDERING KEYMIX_ALWAYS_INLINE
#endif

/* On those the built-ins need a library, which only Linux has. */
#if !defined(__ARM_ARCH_ISA_ARM) || __GCC_ATOMIC_INT_LOCK_FREE == 2 || defined(__linux__)
#define KEYMIX_FENCE(order) __atomic_thread_fence(order)
#elif __ARM_ARCH < 6 /* there is one core */
#define KEYMIX_FENCE(order) keymix_compiler_fence()
#else
#define KEYMIX_FENCE(order) __asm__ __volatile__("mcr p15, 0, %0, c7, c10, 5" : : "r"(0) : "memory")
#endif

/*
 * gcc warns that ThreadSanitizer ignores fences. It need not see these: they order
 * atomic accesses only, and a value is always published by a release and an acquire.
 */
#if defined(__SANITIZE_THREAD__) && __GNUC__ >= 11
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wtsan"
#endif
KEYMIX_ORDERING void keymix_read_fence(void)
{
	KEYMIX_FENCE(__ATOMIC_ACQUIRE);
}

KEYMIX_ORDERING void keymix_write_fence(void)
{
	KEYMIX_FENCE(__ATOMIC_RELEASE);
}

#if defined(__SANITIZE_THREAD__) && __GNUC__ >= 11
#pragma GCC diagnostic pop
#endif

/*
 * Without lock-free atomics the built-ins call a library, and on RISC-V gcc 12
 * makes each store an amoswap, which some memories refuse.
 */
#if __GCC_ATOMIC_INT_LOCK_FREE == 2 && __SIZEOF_INT__ >= 4 && !defined(__riscv)
#if __SIZEOF_POINTER__ == 8 /* for ThreadSanitizer; on 32-bit ARM they cost an addition each */
#define KEYMIX_LOAD(p) __atomic_load_n(p, __ATOMIC_RELAXED)
#define KEYMIX_STORE(p, value) __atomic_store_n(p, value, __ATOMIC_RELAXED)
#endif
#define KEYMIX_ACQUIRE(to, p) ((to) = __atomic_load_n(p, __ATOMIC_ACQUIRE))
#define KEYMIX_RELEASE(p, value) __atomic_store_n(p, value, __ATOMIC_RELEASE)
#else
#define KEYMIX_ACQUIRE(to, p) ((to) = KEYMIX_LOAD(p), keymix_read_fence())
#define KEYMIX_RELEASE(p, value) (keymix_write_fence(), KEYMIX_STORE(p, value))
#endif
#endif

#ifndef KEYMIX_LOAD
#define KEYMIX_LOAD(p) (*(const volatile __typeof__(*(p)) *)(p))
#define KEYMIX_STORE(p, value) (*(volatile __typeof__(*(p)) *)(p) = (value))
#endif

/* KEYMIX_ATOMIC_BYTES is the most that one plain access moves atomically. */
#ifdef __AVR__
#define KEYMIX_ATOMIC_BYTES 1U
#else
#define KEYMIX_ATOMIC_BYTES (KEYMIX_NATIVE_BITS / 8U)
#define KEYMIX_LOAD_WORD(to, p) ((to) = KEYMIX_LOAD(p))
#define KEYMIX_STORE_WORD KEYMIX_STORE
#endif

/*
 * KEYMIX_DEREFERENCE() loads an address, and orders the accesses through it, as
 * rcu_dereference() does. Every core keeps that order with no barrier. A 64-bit target
 * acquires, which ThreadSanitizer can see, and which also serves for an index.
 */
#define KEYMIX_ACQUIRE_IS_CHEAP (KEYMIX_NATIVE_BITS == 64 || __SIZEOF_POINTER__ == 8)
#if KEYMIX_ACQUIRE_IS_CHEAP
#define KEYMIX_DEREFERENCE KEYMIX_ACQUIRE
#else
#define KEYMIX_DEREFERENCE KEYMIX_LOAD_WORD
#endif

#endif
