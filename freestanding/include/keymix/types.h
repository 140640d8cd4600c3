/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * All that differs between a kernel, a hosted program and firmware: the type
 * headers, ordered loads and stores, reads from flash and wide arithmetic.
 */
#ifndef KEYMIX_TYPES_H
#define KEYMIX_TYPES_H

#ifdef __KERNEL__
#include <linux/compiler.h>
#include <linux/stddef.h>
#include <linux/types.h>
#include <asm/barrier.h>
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif

/**
 * DOC: Version
 *
 * KEYMIX_VERSION is the release as one number, for the preprocessor: 1.2.3 is
 * 10203. Its parts are KEYMIX_VERSION_MAJOR, KEYMIX_VERSION_MINOR and
 * KEYMIX_VERSION_PATCH.
 */
#define KEYMIX_VERSION_MAJOR 0
#define KEYMIX_VERSION_MINOR 1
#define KEYMIX_VERSION_PATCH 2
#define KEYMIX_VERSION \
	(KEYMIX_VERSION_MAJOR * 10000 + KEYMIX_VERSION_MINOR * 100 + KEYMIX_VERSION_PATCH)

/**
 * DOC: Errors
 *
 * A call that fails returns one of these, negated, and leaves its outputs and
 * its object as they were. The numbers are Linux's on every target.
 *
 * * KEYMIX_ENOENT: no such key or place
 * * KEYMIX_EEXIST: the key or place is taken
 * * KEYMIX_EINVAL: malformed text, bytes or storage
 * * KEYMIX_ENOSPC: the map, pool or buffer is full
 * * KEYMIX_ERANGE: a number does not fit
 */
#define KEYMIX_ENOENT 2
#define KEYMIX_EEXIST 17
#define KEYMIX_EINVAL 22
#define KEYMIX_ENOSPC 28
#define KEYMIX_ERANGE 34

/* The language */

#ifdef __cplusplus
#define KEYMIX_BEGIN_DECLS extern "C" {
#define KEYMIX_END_DECLS }
#define KEYMIX_ASSERT(condition, message) static_assert(condition, message)
#define KEYMIX_ALIGNAS(bytes) alignas(bytes)
#define KEYMIX_ALIGNOF(type) alignof(type)
#define KEYMIX_IS_PLAIN(type) __is_trivially_copyable(type)
#else
#define KEYMIX_BEGIN_DECLS
#define KEYMIX_END_DECLS
#define KEYMIX_ASSERT(condition, message) _Static_assert(condition, message)
#define KEYMIX_ALIGNAS(bytes) _Alignas(bytes)
#define KEYMIX_ALIGNOF(type) _Alignof(type)
#define KEYMIX_IS_PLAIN(type) 1
#endif

#define KEYMIX_PASTE_(a, b, c) a##b##c
#define KEYMIX_PASTE(a, b, c) KEYMIX_PASTE_(a, b, c)

/* The compiler */

#ifdef __GNUC__
#define KEYMIX_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#define keymix_unlikely(condition) __builtin_expect(!!(condition), 0)
#define keymix_prefetch(address) __builtin_prefetch(address)
#else
#define KEYMIX_ATTRIBUTE(...)
#define keymix_unlikely(condition) (condition)
#define keymix_prefetch(address) ((void)(address))
#endif

/*
 * For a local that is always written before it is read. Kernels clear locals by
 * default, and gcc keeps those stores even where it keeps the local in registers.
 */
#if defined(__KERNEL__) && (defined(__clang__) || __GNUC__ >= 12) && !defined(__CHECKER__)
#define KEYMIX_SCRATCH __attribute__((__uninitialized__))
#else
#define KEYMIX_SCRATCH
#endif

/*
 * Lookups are inline, so they run from the section of their caller. Define
 * KEYMIX_SECTION as that section's name, and whatever the compiler chooses not
 * to inline goes there too. Their few constants go to that name with ".const"
 * after it, as one section cannot hold both.
 */
#ifdef KEYMIX_SECTION
#define KEYMIX_STATIC static inline KEYMIX_ATTRIBUTE(__unused__, __section__(KEYMIX_SECTION))
#define KEYMIX_CONST static const KEYMIX_ATTRIBUTE(__section__(KEYMIX_SECTION ".const"))
#else
#define KEYMIX_STATIC static inline KEYMIX_ATTRIBUTE(__unused__)
#define KEYMIX_CONST static const
#endif

/* For a function that shrinks to little once it sees its constant arguments. */
#ifdef __OPTIMIZE__
#define KEYMIX_FOLD KEYMIX_STATIC KEYMIX_ATTRIBUTE(__always_inline__)
#else
#define KEYMIX_FOLD KEYMIX_STATIC
#endif

/*
 * For a function that is faster inline, unless the build asks for small code. Then
 * the compiler decides on a KEYMIX_INLINE one, and keeps one copy of a KEYMIX_SHARED one.
 */
#ifdef __OPTIMIZE_SIZE__
#define KEYMIX_SMALL_CODE 1
#define KEYMIX_INLINE KEYMIX_STATIC
#define KEYMIX_SHARED static KEYMIX_ATTRIBUTE(__unused__, __noinline__)
#else
#define KEYMIX_SMALL_CODE 0
#define KEYMIX_INLINE KEYMIX_FOLD
#define KEYMIX_SHARED KEYMIX_FOLD
#endif

/* For a function that shrinks with a key's constant width. A file that has none defines this. */
#ifdef KEYMIX_ANY_KEY
#define KEYMIX_KEY_FOLD KEYMIX_INLINE
#else
#define KEYMIX_KEY_FOLD KEYMIX_FOLD
#endif

/* Before a short loop whose count is a constant. */
#if !defined(__OPTIMIZE__) || defined(__OPTIMIZE_SIZE__) || defined(__CHECKER__) || \
	defined(__clang__) || __GNUC__ < 8 || defined(KEYMIX_ANY_KEY)
#define KEYMIX_UNROLL
#else
#define KEYMIX_UNROLL _Pragma("GCC unroll 16")
#endif

/* The machine */

/* The width of the hash family that the target computes fastest. */
#ifdef __SIZEOF_INT128__
#define KEYMIX_NATIVE_BITS 64
#else
#define KEYMIX_NATIVE_BITS 32
#endif

/* Types through which the bytes of any object may be copied. */
typedef uint8_t keymix_any8;
typedef uint16_t KEYMIX_ATTRIBUTE(__may_alias__) keymix_any16;
typedef uint32_t KEYMIX_ATTRIBUTE(__may_alias__) keymix_any32;
typedef uint64_t KEYMIX_ATTRIBUTE(__may_alias__) keymix_any64;
typedef uint64_t KEYMIX_ATTRIBUTE(__may_alias__, __aligned__(4)) keymix_any32x2;

/* Whether two uint32_t, the low one first, are best handled as one keymix_any32x2. */
#if KEYMIX_NATIVE_BITS == 64 && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define KEYMIX_JOINS_WORDS 1
#else
#define KEYMIX_JOINS_WORDS 0
#endif

KEYMIX_FOLD bool keymix_little_endian(void)
{
	const uint16_t one = 1;

	return *(const uint8_t *)&one;
}

/*
 * Ordering. KEYMIX_LOAD() and KEYMIX_STORE() make one unordered access, which
 * is whole up to KEYMIX_ATOMIC_BYTES. The acquire and release forms, and the
 * unordered _WORD ones, are whole for a uint32_t or a pointer on every target.
 * Nothing needs an atomic read-modify-write.
 */
#if defined(__KERNEL__)
#define KEYMIX_LOAD(p) READ_ONCE(*(p))
#define KEYMIX_STORE(p, value) WRITE_ONCE(*(p), value)
#define KEYMIX_ACQUIRE(to, p) ((to) = smp_load_acquire(p)) /* see the caller */
#define KEYMIX_RELEASE(p, value) smp_store_release(p, value) /* see the caller */
#define keymix_read_fence() smp_rmb() /* see the caller */
#define keymix_write_fence() smp_wmb() /* see the caller */
#elif defined(__GNUC__) && __GCC_ATOMIC_INT_LOCK_FREE == 2 && __SIZEOF_INT__ >= 4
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
#if defined(__GNUC__)
#define keymix_read_fence() __atomic_thread_fence(__ATOMIC_ACQUIRE)
#define keymix_write_fence() __atomic_thread_fence(__ATOMIC_RELEASE)
#elif defined(__cplusplus)
#include <atomic>
#define keymix_read_fence() std::atomic_thread_fence(std::memory_order_acquire)
#define keymix_write_fence() std::atomic_thread_fence(std::memory_order_release)
#else
#include <stdatomic.h>
#define keymix_read_fence() atomic_thread_fence(memory_order_acquire)
#define keymix_write_fence() atomic_thread_fence(memory_order_release)
#endif
#define KEYMIX_ACQUIRE(to, p) ((to) = KEYMIX_LOAD(p), keymix_read_fence())
#define KEYMIX_RELEASE(p, value) (keymix_write_fence(), KEYMIX_STORE(p, value))
#endif
#endif

#ifndef __AVR__
#define KEYMIX_LOAD_WORD(to, p) ((to) = KEYMIX_LOAD(p))
#define KEYMIX_STORE_WORD KEYMIX_STORE
#endif

/* The widest piece that one access moves whole, and that may alias anything. */
#if defined(__AVR__) || !defined(__GNUC__)
#define KEYMIX_ATOMIC_BYTES 1U
#else
#define KEYMIX_ATOMIC_BYTES (KEYMIX_NATIVE_BITS / 8U)
#endif

/* Flash. On AVR a plain const object lands in RAM, and flash has its own load. */
#ifdef __AVR__
#define KEYMIX_FLASH __attribute__((__progmem__))

KEYMIX_FOLD uint8_t keymix_flash_byte(const uint8_t *address)
{
	uint8_t byte;

	__asm__("lpm %0, Z" : "=r"(byte) : "z"(address));
	return byte;
}
#else
#ifndef KEYMIX_FLASH
#define KEYMIX_FLASH
#endif
#define keymix_flash_byte(address) (*(address))
#endif

/* Arithmetic that calls no helper of the compiler's where the core can avoid it */

/* The whole product: the low half is returned. */
KEYMIX_INLINE uint32_t keymix32_multiply(uint32_t a, uint32_t b, uint32_t *high)
{
#if defined(__GNUC__) && defined(__thumb__) && !defined(__thumb2__) && __ARM_ARCH >= 6
	uint32_t low, a0, b0;

	/* C cannot reach the carry flag, and takes a third longer. */
	__asm__(".syntax unified\n\t"
		"uxth %3, %0; lsrs %0, #16; uxth %4, %1; lsrs %1, #16; movs %2, %3\n\t"
		"muls %2, %4; muls %3, %1; muls %4, %0; muls %0, %1\n\t"
		"lsls %1, %3, #16; lsrs %3, #16; adds %2, %1; adcs %0, %3\n\t"
		"lsls %1, %4, #16; lsrs %4, #16; adds %2, %1; adcs %0, %4"
		: "+&l"(a), "+&l"(b), "=&l"(low), "=&l"(a0), "=&l"(b0)
		:
		: "cc");
	*high = a;
	return low;
#elif defined(__thumb__) && !defined(__thumb2__)
	uint32_t a0 = a & 0xffff, a1 = a >> 16, b0 = b & 0xffff, b1 = b >> 16;
	uint32_t carried = a1 * b0 + (a0 * b0 >> 16);
	uint32_t middle = a0 * b1 + (carried & 0xffff);

	*high = a1 * b1 + (carried >> 16) + (middle >> 16);
	return a * b;
#else
	uint64_t product = (uint64_t)a * b;

	*high = (uint32_t)(product >> 32);
	return (uint32_t)product;
#endif
}

KEYMIX_INLINE uint64_t keymix_product(uint32_t a, uint32_t b)
{
	uint32_t high, low = keymix32_multiply(a, b, &high);

	return (uint64_t)high << 32 | low;
}

#if KEYMIX_NATIVE_BITS == 64
KEYMIX_FOLD uint64_t keymix64_multiply(uint64_t a, uint64_t b, uint64_t *high)
{
#if defined(__x86_64__) && !defined(__clang__)
	uint64_t low;

	/* gcc shuffles a 128-bit value between registers, and often through the stack. */
	__asm__("mulq %3" : "=a"(low), "=d"(*high) : "%0"(a), "rm"(b) : "cc");
	return low;
#else
	__uint128_t product = (__uint128_t)a * b;

	*high = (uint64_t)(product >> 64);
	return (uint64_t)product;
#endif
}

#define keymix32_times(a, b) ((uint32_t)(a) * (uint32_t)(b))
#define keymix64_times(a, b) ((uint64_t)(a) * (uint64_t)(b))
#define keymix64_shl(value, count) ((uint64_t)(value) << (count))
#define keymix64_shr(value, count) ((uint64_t)(value) >> (count))
#else
KEYMIX_STATIC uint64_t keymix64_multiply(uint64_t a, uint64_t b, uint64_t *high)
{
	uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32);
	uint32_t b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
	uint64_t low = keymix_product(a0, b0);
	uint64_t carried = keymix_product(a1, b0) + (low >> 32);
	uint64_t middle = keymix_product(a0, b1) + (uint32_t)carried;

	*high = keymix_product(a1, b1) + (carried >> 32) + (middle >> 32);
	low = middle << 32 | (uint32_t)low;
#if defined(__clang__) && defined(__thumb__) && !defined(__thumb2__)
	/* clang would subtract that shift by multiplying, through a helper. */
	__asm__("" : "+r"(low));
#endif
	return low;
}

/* The low half of a product. */
#define keymix32_times(a, b) ((uint32_t)(a) * (uint32_t)(b))

KEYMIX_INLINE uint64_t keymix64_times(uint64_t a, uint64_t b)
{
	uint32_t cross = (uint32_t)(a >> 32) * (uint32_t)b + (uint32_t)a * (uint32_t)(b >> 32);

	return keymix_product((uint32_t)a, (uint32_t)b) + ((uint64_t)cross << 32);
}

/* Shifts by 0 to 63. */
KEYMIX_FOLD uint64_t keymix64_shl(uint64_t value, uint32_t count)
{
	uint32_t low = (uint32_t)value, high = (uint32_t)(value >> 32);

	if (count >= 32)
		return (uint64_t)(low << (count - 32)) << 32;
	return (uint64_t)(high << count | low >> 1 >> (31 - count)) << 32 | low << count;
}

KEYMIX_FOLD uint64_t keymix64_shr(uint64_t value, uint32_t count)
{
	uint32_t low = (uint32_t)value, high = (uint32_t)(value >> 32);

	if (count >= 32)
		return high >> (count - 32);
	return (uint64_t)(high >> count) << 32 | (low >> count | high << 1 << (31 - count));
}
#endif

#define keymix32_shl(value, count) ((uint32_t)(value) << (count))
#define keymix32_shr(value, count) ((uint32_t)(value) >> (count))

#endif
