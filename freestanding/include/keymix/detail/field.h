/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Reading and writing a field that may lie in several words of memory.
 *
 * A key, a layout or a descriptor is a number of @size bytes, which lie in memory in
 * some @order. A field is the @width bits of that number from bit @low up, where bit 0
 * is the least significant. Where all four are constants, each function here shrinks
 * to the loads, shifts and stores that one would write by hand.
 */
#ifndef KEYMIX_DETAIL_FIELD_H
#define KEYMIX_DETAIL_FIELD_H

#include <keymix/types.h>

/* An order is a set of these flags. With none, the number is little-endian. */
#define KEYMIX_REVERSED 1 /* the most significant byte is first */
#define KEYMIX_SWAPPED 2 /* then the bytes of each 32-bit word are swapped */
#define KEYMIX_ALIGNED 4 /* the memory is an array of integers, and not a buffer */
#define KEYMIX_IN_WORDS(bytes) ((bytes) << 3) /* no access is wider than that */

#define KEYMIX_NATIVE_ORDER (keymix_little_endian() ? 0 : KEYMIX_REVERSED)
/* Whether neighbouring bytes form a big-endian word: just one of the first two flags is set. */
#define KEYMIX_WORDS_ARE_BE(order) (((order) + 1) >> 1 & 1)
/* The offset in memory of byte @n of the number, and the other way round. */
#define KEYMIX_BYTE_AT(size, order, n) \
	(((order) & KEYMIX_REVERSED ? (size) - 1 - (n) : (n)) ^ ((order) & KEYMIX_SWAPPED ? 3 : 0))

/* A field is moved in chunks of this type. */
#if KEYMIX_NATIVE_BITS == 64
typedef uint64_t keymix_chunk;
typedef int64_t keymix_signed_chunk;
#define KEYMIX_CHUNK_BYTES 8
#define KEYMIX_CHUNK_BITS 64
#else
typedef uint32_t keymix_chunk;
typedef int32_t keymix_signed_chunk;
#define KEYMIX_CHUNK_BYTES 4
#define KEYMIX_CHUNK_BITS 32
#endif

/* avr-gcc 14 can take two words whose bytes it has reversed for one. A barrier keeps them apart. */
#ifdef __AVR__
KEYMIX_ALWAYS_INLINE uint32_t keymix_keep_apart(uint32_t word)
{
	if (!__builtin_constant_p(word))
		__asm__("" : "+r"(word));
	return word;
}
#else
#define keymix_keep_apart(word) (word)
#endif

/* keymix_swap() reverses the bytes of a chunk. Where a core cannot, the built-in calls a helper. */
#if KEYMIX_UNALIGNED_ACCESS || defined(__aarch64__) || (defined(__ARM_ARCH) && __ARM_ARCH >= 6)
#if KEYMIX_CHUNK_BITS == 64
#define keymix_swap __builtin_bswap64
#else
#define keymix_swap __builtin_bswap32
#endif
#define keymix_swap32 __builtin_bswap32
#define keymix_swap16 __builtin_bswap16
#else
#define keymix_swap16(word) ((uint16_t)((word) << 8 | (word) >> 8))

KEYMIX_ALWAYS_INLINE uint32_t keymix_swap32(uint32_t word)
{
	return keymix_keep_apart(word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) |
				 word >> 24);
}

KEYMIX_ALWAYS_INLINE keymix_chunk keymix_swap(keymix_chunk word)
{
	keymix_chunk low = keymix_swap32((uint32_t)word);

	return low << (KEYMIX_CHUNK_BITS - 32) | keymix_swap32((uint32_t)(word >> 16 >> 16));
}
#endif

/* Reverse the bytes of a word of any size. */
#define keymix_swap_word(word) (keymix_swap(word) >> (KEYMIX_CHUNK_BITS - 8 * sizeof(word)))

KEYMIX_ALWAYS_INLINE uint32_t keymix_min(uint32_t a, uint32_t b)
{
	return a < b ? a : b;
}

/* The bytes of the widest load or store. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_widest_access(uint32_t order)
{
	if (!KEYMIX_UNALIGNED_ACCESS && !(order & KEYMIX_ALIGNED))
		return 1;
	return order >> 3 ? order >> 3 : order & KEYMIX_SWAPPED ? 4 : KEYMIX_CHUNK_BYTES;
}

#define KEYMIX_MUST_SWAP(order) (KEYMIX_WORDS_ARE_BE(order) == keymix_little_endian())
#if KEYMIX_UNALIGNED_ACCESS
#define KEYMIX_WORD_OF(bits) keymix_unaligned##bits
typedef keymix_unaligned64 keymix_word64;
#else
#define KEYMIX_WORD_OF(bits) keymix_any##bits
typedef keymix_any32x2 keymix_word64;
#endif

/* Load a word of 1, 2, 4 or 8 bytes, at most keymix_widest_access(). */
KEYMIX_ALWAYS_INLINE keymix_chunk keymix_load(const void *at, uint32_t bytes, uint32_t order)
{
	const KEYMIX_WORD_OF(16) *at16 = (const KEYMIX_WORD_OF(16) *)at;
	const KEYMIX_WORD_OF(32) *at32 = (const KEYMIX_WORD_OF(32) *)at;

	if (bytes == 1)
		return *(const uint8_t *)at;
	if (bytes == 2)
		return KEYMIX_MUST_SWAP(order) ? keymix_swap16(*at16) : *at16;
	if (KEYMIX_CHUNK_BYTES == 4 || bytes == 4)
		return KEYMIX_MUST_SWAP(order) ? keymix_swap32(*at32) : *at32;
	if (KEYMIX_MUST_SWAP(order))
		return keymix_swap((keymix_chunk)(*(const keymix_word64 *)at));
	return (keymix_chunk)(*(const keymix_word64 *)at);
}

KEYMIX_ALWAYS_INLINE void keymix_store(void *at, uint32_t bytes, uint32_t order, keymix_chunk word)
{
	if (bytes == 1)
		*(uint8_t *)at = (uint8_t)word;
	else if (bytes == 2)
		*(KEYMIX_WORD_OF(16) *)at =
			KEYMIX_MUST_SWAP(order) ? keymix_swap16((uint16_t)word) : (uint16_t)word;
	else if (KEYMIX_CHUNK_BYTES == 4 || bytes == 4)
		*(KEYMIX_WORD_OF(32) *)at =
			KEYMIX_MUST_SWAP(order) ? keymix_swap32((uint32_t)word) : (uint32_t)word;
	else
		*(keymix_word64 *)at = KEYMIX_MUST_SWAP(order) ? keymix_swap(word) : word;
}

/*
 * The memory is cut into words of the widest access, and what is left at its end into
 * smaller ones. Every field sees the same cuts, so the compiler can merge the accesses
 * of neighbours. This gives the size of the word that holds @byte.
 */
KEYMIX_ALWAYS_INLINE uint32_t keymix_word_bytes(uint32_t size, uint32_t widest, uint32_t byte)
{
	/* The highest bit in which @byte and @size differ is the widest word that fits. */
	uint32_t differ = byte ^ size;

	return differ >= widest ? widest : differ > 3 ? 4 : differ > 1 ? 2 : 1;
}

/*
 * Run @move for each part of a field that lies in one word: @bytes bytes at @offset,
 * from bit @shift up, after @done bits of the field.
 */
#define KEYMIX_PART(move)                                                                    \
	do {                                                                                 \
		uint32_t byte = KEYMIX_BYTE_AT(size, order, (low + done) / 8);               \
		uint32_t bytes = keymix_word_bytes(size, widest, byte);                      \
		uint32_t offset = byte & -bytes;                                             \
		uint32_t inside = (KEYMIX_WORDS_ARE_BE(order) ? ~byte : byte) & (bytes - 1); \
		uint32_t shift = 8 * inside + (low + done) % 8;                              \
                                                                                             \
		if (done < width) {                                                          \
			move;                                                                \
			done += 8 * bytes - shift;                                           \
		}                                                                            \
	} while (0)

/*
 * A chunk has at most five parts. They are written out, as the compiler unrolls a
 * loop only after it has decided that the caller is too large to inline.
 */
#define KEYMIX_EACH_PART(move)                                 \
	do {                                                   \
		uint32_t widest = keymix_widest_access(order); \
		uint32_t done = 0;                             \
		KEYMIX_PART(move);                             \
		KEYMIX_PART(move);                             \
		KEYMIX_PART(move);                             \
		KEYMIX_PART(move);                             \
		KEYMIX_PART(move);                             \
	} while (0)

#define keymix_chunk_ones(width) (~(keymix_chunk)0 >> (KEYMIX_CHUNK_BITS - (width)))

KEYMIX_ALWAYS_INLINE keymix_chunk keymix_read_chunk(const void *memory, uint32_t size,
						    uint32_t order, uint32_t low, uint32_t width)
{
	const uint8_t *start = (const uint8_t *)memory;
	keymix_chunk value = 0;

	KEYMIX_EACH_PART(value |= keymix_load(start + offset, bytes, order) >> shift << done);
	if (width > 24 && order & KEYMIX_REVERSED)
		return keymix_keep_apart(value) & keymix_chunk_ones(width);
	return value & keymix_chunk_ones(width);
}

/* Replace the bits of @mask in one word. If that is all of them, it need not have been set. */
KEYMIX_ALWAYS_INLINE void keymix_change(void *at, uint32_t bytes, uint32_t order, keymix_chunk mask,
					keymix_chunk bits)
{
	if (__builtin_constant_p(mask) && !(~mask & keymix_chunk_ones(8 * bytes)))
		keymix_store(at, bytes, order, bits);
	else
		keymix_store(at, bytes, order,
			     (keymix_load(at, bytes, order) & ~mask) | (bits & mask));
}

KEYMIX_ALWAYS_INLINE void keymix_write_chunk(void *memory, uint32_t size, uint32_t order,
					     uint32_t low, uint32_t width, keymix_chunk value)
{
	KEYMIX_EACH_PART(keymix_change((uint8_t *)memory + offset, bytes, order,
				       keymix_chunk_ones(width) >> done << shift,
				       value >> done << shift));
}

/* Whether a field takes several chunks. In words of one byte, more bits are over five parts. */
#define KEYMIX_IS_LONG(order, width) \
	((width) > 32 && (KEYMIX_CHUNK_BITS == 32 || keymix_widest_access(order) == 1))

/* A field of up to 64 bits, with zeros above it. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_read(const void *memory, uint32_t size, uint32_t order,
					  uint32_t low, uint32_t width)
{
	uint32_t first = KEYMIX_IS_LONG(order, width) ? 32 : width;
	uint64_t value = keymix_read_chunk(memory, size, order, low, first);

	if (width > first)
		value |= (uint64_t)keymix_read_chunk(memory, size, order, low + 32, width - 32)
			 << 32;
	return value;
}

/* Write the low @width bits of @value, and keep all other bits of the memory. */
KEYMIX_ALWAYS_INLINE void keymix_write(void *memory, uint32_t size, uint32_t order, uint32_t low,
				       uint32_t width, uint64_t value)
{
	uint32_t first = KEYMIX_IS_LONG(order, width) ? 32 : width;

	keymix_write_chunk(memory, size, order, low, first, (keymix_chunk)value);
	if (width > first)
		keymix_write_chunk(memory, size, order, low + 32, width - 32,
				   (keymix_chunk)(value >> 32));
}

/* keymix_read() and keymix_write() where @low is known only at run time: a byte at a step. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_read_up_to_32(const void *memory, uint32_t size,
						   uint32_t order, uint32_t low, uint32_t width)
{
	const uint8_t *bytes = (const uint8_t *)memory;
	uint32_t n = low / 8, value = (uint32_t)bytes[KEYMIX_BYTE_AT(size, order, n)] >> low % 8;

	for (uint32_t done = 8 - low % 8; done < width; done += 8) {
		n++;
		value |= (uint32_t)bytes[KEYMIX_BYTE_AT(size, order, n)] << done;
	}
	return value & ~(uint32_t)0 >> (32 - width);
}

KEYMIX_ALWAYS_INLINE uint64_t keymix_read_at_run_time(const void *memory, uint32_t size,
						      uint32_t order, uint32_t low, uint32_t width)
{
	uint64_t high =
		width > 32 ? keymix_read_up_to_32(memory, size, order, low + 32, width - 32) : 0;

	return high << 32 | keymix_read_up_to_32(memory, size, order, low, keymix_min(width, 32));
}

KEYMIX_ALWAYS_INLINE void keymix_write_at_run_time(void *memory, uint32_t size, uint32_t order,
						   uint32_t low, uint32_t width, uint64_t value)
{
	const bool is_wide = width > 32;

	for (uint32_t count; width; low += count, width -= count) {
		count = keymix_min(width, 8 - low % 8);
		keymix_change((uint8_t *)memory + KEYMIX_BYTE_AT(size, order, low / 8), 1, order,
			      keymix_chunk_ones(count) << low % 8, (keymix_chunk)value << low % 8);
		value = is_wide ? keymix64_shr(value, count) : (uint32_t)value >> count;
	}
}

/* The value of a field's bits: a signed one's top bit is copied into all above it. */
KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR uint64_t keymix_sign_extend(uint64_t bits, uint32_t width,
								  bool is_signed)
{
	uint32_t spare = -width % 32;

	if (!is_signed)
		return bits;
	if (width <= 32)
		return (uint64_t)((int32_t)((uint32_t)bits << spare) >> spare);
	return (uint64_t)((int32_t)((uint32_t)(bits >> 32) << spare) >> spare) << 32 |
	       (uint32_t)bits;
}

/*
 * Whether 64 bits are out of the range of a field with the same sign. Taken apart for a small
 * core, the test shrinks to one comparison if the argument has 32 bits.
 */
#define KEYMIX_HALVES_MISFIT(bits, width, is_signed)                   \
	((uint32_t)(width > 32 ? bits >> 32 : bits) +                  \
			 ((uint32_t)is_signed << ((width - 1) & 31)) > \
		 ~(uint32_t)0 >> (-width & 31) ||                      \
	 (width <= 32 && (is_signed ? (int64_t)bits != (int32_t)bits : bits >> 32 != 0)))

KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool keymix_bits_misfit(uint64_t bits, uint32_t width,
							      bool is_signed)
{
	if (KEYMIX_NATIVE_BITS == 32)
		return KEYMIX_HALVES_MISFIT(bits, width, is_signed);
	return bits + ((uint64_t)is_signed << (width - 1)) > ~(uint64_t)0 >> (64 - width);
}

#endif
