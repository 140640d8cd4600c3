/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Loads, stores and barriers for memory that a reader shares with a writer. */
#ifndef KEYMIX_DETAIL_ORDERING_H
#define KEYMIX_DETAIL_ORDERING_H

/*
 * KEYMIX_LOAD() and KEYMIX_STORE() make one unordered access, which
 * is whole up to KEYMIX_ATOMIC_BYTES. The acquire and release forms, and the
 * unordered _WORD ones, are whole for a uint32_t or a pointer on every target.
 * Nothing needs an atomic read-modify-write.
 */
#if KEYMIX_IN_KERNEL
#define KEYMIX_LOAD(p) READ_ONCE(*(p))
#define KEYMIX_STORE(p, value) WRITE_ONCE(*(p), value)
#define KEYMIX_ACQUIRE(to, p) ((to) = smp_load_acquire(p)) /* see the caller */
#define KEYMIX_RELEASE(p, value) smp_store_release(p, value) /* see the caller */
#define keymix_read_fence() smp_rmb() /* see the caller */
#define keymix_write_fence() smp_wmb() /* see the caller */
#elif __GCC_ATOMIC_INT_LOCK_FREE == 2 && __SIZEOF_INT__ >= 4
#define KEYMIX_LOAD(p) __atomic_load_n(p, __ATOMIC_RELAXED)
#define KEYMIX_STORE(p, value) __atomic_store_n(p, value, __ATOMIC_RELAXED)
#define KEYMIX_ACQUIRE(to, p) ((to) = __atomic_load_n(p, __ATOMIC_ACQUIRE))
#define KEYMIX_RELEASE(p, value) __atomic_store_n(p, value, __ATOMIC_RELEASE)
#define keymix_read_fence() __atomic_thread_fence(__ATOMIC_ACQUIRE)
#define keymix_write_fence() __atomic_thread_fence(__ATOMIC_RELEASE)
#else
/* Here the built-ins would call a library, though a plain access is whole. */
#define KEYMIX_LOAD(p) (*(const volatile __typeof__(*(p)) *)(p))
#define KEYMIX_STORE(p, value) (*(volatile __typeof__(*(p)) *)(p) = (value))
#if defined(__AVR__)
/* One core that moves one byte at a time: hold interrupts off for the access. */
#define keymix_read_fence() __asm__ __volatile__("" : : : "memory")
#define keymix_write_fence() keymix_read_fence()
#define KEYMIX_WHOLE(access)                                                                 \
	do {                                                                                 \
		uint8_t keymix_sreg;                                                         \
		__asm__ __volatile__("in %0, 0x3f\n\tcli" : "=r"(keymix_sreg) : : "memory"); \
		access;                                                                      \
		__asm__ __volatile__("out 0x3f, %0" : : "r"(keymix_sreg) : "memory");        \
	} while (0)
#define KEYMIX_ACQUIRE(to, p) KEYMIX_WHOLE((to) = KEYMIX_LOAD(p))
#define KEYMIX_RELEASE(p, value) KEYMIX_WHOLE(KEYMIX_STORE(p, value))
#define KEYMIX_LOAD_WORD KEYMIX_ACQUIRE
#define KEYMIX_STORE_WORD KEYMIX_RELEASE
#else
#define keymix_read_fence() __atomic_thread_fence(__ATOMIC_ACQUIRE)
#define keymix_write_fence() __atomic_thread_fence(__ATOMIC_RELEASE)
#define KEYMIX_ACQUIRE(to, p) ((to) = KEYMIX_LOAD(p), keymix_read_fence())
#define KEYMIX_RELEASE(p, value) (keymix_write_fence(), KEYMIX_STORE(p, value))
#endif
#endif

#ifndef __AVR__
#define KEYMIX_LOAD_WORD(to, p) ((to) = KEYMIX_LOAD(p))
#define KEYMIX_STORE_WORD KEYMIX_STORE
#endif

/* The widest piece that one access moves whole, and that may alias anything. */
#ifdef __AVR__
#define KEYMIX_ATOMIC_BYTES 1U
#else
#define KEYMIX_ATOMIC_BYTES (KEYMIX_NATIVE_BITS / 8U)
#endif

#endif
