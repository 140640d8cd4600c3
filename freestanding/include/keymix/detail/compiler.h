/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What differs between C and C++, between optimization levels and between cores. */
#ifndef KEYMIX_DETAIL_COMPILER_H
#define KEYMIX_DETAIL_COMPILER_H

#ifdef __cplusplus
#define KEYMIX_BEGIN_DECLS extern "C" {
#define KEYMIX_END_DECLS }
#define KEYMIX_ASSERT static_assert
#define KEYMIX_ALIGNAS(bytes) alignas(bytes)
#define KEYMIX_ALIGNOF(type) alignof(type)
#define KEYMIX_IS_PLAIN(type) __is_trivially_copyable(type)
#else
#define KEYMIX_BEGIN_DECLS
#define KEYMIX_END_DECLS
#define KEYMIX_ASSERT _Static_assert
#define KEYMIX_ALIGNAS(bytes) _Alignas(bytes)
#define KEYMIX_ALIGNOF(type) _Alignof(type)
#define KEYMIX_IS_PLAIN(type) 1
#endif

/* From C++14 on, a key's calls also work in constant expressions. */
#if defined(__cplusplus) && __cplusplus >= 201402L && (__GNUC__ >= 9 || __clang_major__ >= 9)
#define KEYMIX_HAS_CONSTEXPR 1
#define KEYMIX_CONSTEXPR constexpr
#else
#define KEYMIX_HAS_CONSTEXPR 0
#define KEYMIX_CONSTEXPR
#endif

#define KEYMIX_PASTE_(a, b, c) a##b##c
#define KEYMIX_PASTE(a, b, c) KEYMIX_PASTE_(a, b, c)

#define KEYMIX_ATTRIBUTE(...) __attribute__((__VA_ARGS__))

/*
 * For a local variable that is always written before it is read. A kernel build would zero
 * it, which keeps it out of registers and doubles the time of a write.
 */
#define KEYMIX_NOT_ZEROED
#ifdef __has_attribute
#if __has_attribute(__uninitialized__)
#undef KEYMIX_NOT_ZEROED
#define KEYMIX_NOT_ZEROED KEYMIX_ATTRIBUTE(__uninitialized__)
#endif
#endif

#define keymix_unlikely(condition) __builtin_expect(!!(condition), 0)
#define keymix_prefetch(address) __builtin_prefetch(address)

/* For a call whose caller would go on with a wrong result if it ignored the error. */
#define KEYMIX_MUST_CHECK __attribute__((__warn_unused_result__))

/*
 * Lookups are inline, so they run from the section of their caller. Define
 * KEYMIX_SECTION as that section's name, and whatever the compiler chooses not
 * to inline goes there too. Their few constants go to that name with ".const"
 * after it, as one section cannot hold both.
 */
#ifdef KEYMIX_SECTION
#define KEYMIX_CONST static const __attribute__((__section__(KEYMIX_SECTION ".const")))
#define KEYMIX_UNUSED __unused__, __section__(KEYMIX_SECTION)
#else
#define KEYMIX_CONST static const
#define KEYMIX_UNUSED __unused__
#endif

/* The compiler decides whether to inline it. */
#define KEYMIX_INLINE static inline __attribute__((KEYMIX_UNUSED))

/* It shrinks to a few instructions once it sees its constant arguments. */
#ifdef __OPTIMIZE__
#define KEYMIX_ALWAYS_INLINE static inline __attribute__((KEYMIX_UNUSED, __always_inline__))
#else
#define KEYMIX_ALWAYS_INLINE static inline __attribute__((KEYMIX_UNUSED))
#endif

/* Always inline, except at -Os, where the compiler decides. */
#ifdef __OPTIMIZE_SIZE__
#define KEYMIX_SMALL_CODE 1
#define KEYMIX_INLINE_FOR_SPEED KEYMIX_INLINE
#else
#define KEYMIX_SMALL_CODE 0
#define KEYMIX_INLINE_FOR_SPEED KEYMIX_ALWAYS_INLINE
#endif

/* Before a short loop whose count is a constant. The _FOR_SPEED form keeps the loop at -Os. */
#if !defined(__OPTIMIZE__) || defined(__CHECKER__) || defined(__clang__) || __GNUC__ < 8
#define KEYMIX_UNROLL_BY(most)
#else
#define KEYMIX_PRAGMA(text) _Pragma(#text)
#define KEYMIX_UNROLL_BY(most) KEYMIX_PRAGMA(GCC unroll most)
#endif
#define KEYMIX_UNROLL KEYMIX_UNROLL_BY(16)
#ifdef __OPTIMIZE_SIZE__
#define KEYMIX_UNROLL_FOR_SPEED
#define KEYMIX_UNROLL_IF_FEW(count)
#else
#define KEYMIX_UNROLL_FOR_SPEED KEYMIX_UNROLL
#define KEYMIX_UNROLL_IF_FEW(count) KEYMIX_UNROLL_BY((count <= 16 ? 16 : 1))
#endif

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

/* The same at any address, for a core that can load and store words there. */
#if defined(__x86_64__) || defined(__i386__) || defined(__ARM_FEATURE_UNALIGNED) || \
	defined(__s390__) || defined(__powerpc64__)
#define KEYMIX_UNALIGNED_ACCESS 1
#else
#define KEYMIX_UNALIGNED_ACCESS 0
#endif
typedef uint16_t KEYMIX_ATTRIBUTE(__may_alias__, __aligned__(1)) keymix_unaligned16;
typedef uint32_t KEYMIX_ATTRIBUTE(__may_alias__, __aligned__(1)) keymix_unaligned32;
typedef uint64_t KEYMIX_ATTRIBUTE(__may_alias__, __aligned__(1)) keymix_unaligned64;

/* Whether two uint32_t, the low one first, are best handled as one keymix_any32x2. */
#if KEYMIX_NATIVE_BITS == 64 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define KEYMIX_JOINS_WORDS 1
#else
#define KEYMIX_JOINS_WORDS 0
#endif

#define keymix_little_endian() (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

/* Flash. On AVR a plain const object lands in RAM, and flash has its own load. */
#ifdef __AVR__
#define KEYMIX_FLASH __attribute__((__progmem__))

KEYMIX_ALWAYS_INLINE uint8_t keymix_flash_byte(const uint8_t *address)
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

#endif
