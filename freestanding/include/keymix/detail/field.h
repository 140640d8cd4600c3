/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Reading, writing and checking one field, for keys, layouts and registers alike.
 *
 * Each of those is a number of @size bytes, which lie in memory in some @order. A
 * field is the @width bits of that number from bit @low up, where bit 0 is the
 * least significant. All four are constants, so each function here shrinks to the
 * loads, shifts and stores that one would write by hand.
 */
#ifndef KEYMIX_DETAIL_FIELD_H
#define KEYMIX_DETAIL_FIELD_H

#include <keymix/types.h>

/* An order is a set of these flags. With none, the number is little-endian. */
#define KEYMIX_REVERSED 1U /* the most significant byte is first */
#define KEYMIX_SWAPPED 2U /* then the bytes of each 32-bit word are swapped */
#define KEYMIX_ALIGNED 4U /* the memory is an integer or an array of them, not a buffer */

#define KEYMIX_NATIVE_ORDER (keymix_little_endian() ? 0U : KEYMIX_REVERSED)
/* Whether neighbouring bytes of the number form a big-endian word. */
#define KEYMIX_WORDS_ARE_BE(order) (!((order) & KEYMIX_REVERSED) != !((order) & KEYMIX_SWAPPED))

/* A field is moved in chunks of this type. */
#if KEYMIX_JOINS_WORDS && KEYMIX_UNALIGNED_ACCESS
typedef uint64_t keymix_chunk;
#define KEYMIX_CHUNK_BYTES 8U
#else
typedef uint32_t keymix_chunk;
#define KEYMIX_CHUNK_BYTES 4U
#endif
#define KEYMIX_CHUNK_BITS (8 * KEYMIX_CHUNK_BYTES)

KEYMIX_ALWAYS_INLINE uint32_t keymix_min(uint32_t a, uint32_t b)
{
	return a < b ? a : b;
}

/* The bytes of the widest load or store. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_widest_access(uint32_t order)
{
	if (!KEYMIX_UNALIGNED_ACCESS && !(order & KEYMIX_ALIGNED))
		return 1;
	return order & KEYMIX_SWAPPED ? 4 : KEYMIX_CHUNK_BYTES;
}

/* Convert between the CPU's byte order and @order, in either direction. */
KEYMIX_ALWAYS_INLINE keymix_chunk keymix_swap_if_needed(keymix_chunk word, uint32_t bytes,
							uint32_t order)
{
	/* Without unaligned access a buffer is read byte by byte, and needs no swap. */
	if (!KEYMIX_UNALIGNED_ACCESS || KEYMIX_WORDS_ARE_BE(order) != keymix_little_endian())
		return word;
	if (KEYMIX_CHUNK_BYTES == 8 && bytes == 8)
		return (keymix_chunk)__builtin_bswap64(word);
	return bytes == 4 ? __builtin_bswap32((uint32_t)word) : __builtin_bswap16((uint16_t)word);
}

/* Load a word of 1, 2, 4 or 8 bytes. */
KEYMIX_ALWAYS_INLINE keymix_chunk keymix_load(const void *at, uint32_t bytes, uint32_t order)
{
	if (bytes == 1)
		return *(const uint8_t *)at;
	if (KEYMIX_CHUNK_BYTES == 8 && bytes == 8)
		return keymix_swap_if_needed((keymix_chunk)(*(const keymix_unaligned64 *)at), 8,
					     order);
	if (order & KEYMIX_ALIGNED)
		return bytes == 4 ? *(const keymix_any32 *)at : *(const keymix_any16 *)at;
	if (bytes == 4)
		return keymix_swap_if_needed(*(const keymix_unaligned32 *)at, 4, order);
	return keymix_swap_if_needed(*(const keymix_unaligned16 *)at, 2, order);
}

KEYMIX_ALWAYS_INLINE void keymix_store(void *at, uint32_t bytes, uint32_t order, keymix_chunk word)
{
	if (bytes == 1)
		*(uint8_t *)at = (uint8_t)word;
	else if (KEYMIX_CHUNK_BYTES == 8 && bytes == 8)
		*(keymix_unaligned64 *)at = keymix_swap_if_needed(word, 8, order);
	else if (order & KEYMIX_ALIGNED && bytes == 4)
		*(keymix_any32 *)at = (uint32_t)word;
	else if (order & KEYMIX_ALIGNED)
		*(keymix_any16 *)at = (uint16_t)word;
	else if (bytes == 4)
		*(keymix_unaligned32 *)at = (uint32_t)keymix_swap_if_needed(word, 4, order);
	else
		*(keymix_unaligned16 *)at = (uint16_t)keymix_swap_if_needed(word, 2, order);
}

/* Where in memory the byte with @bit is. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_byte_offset(uint32_t size, uint32_t order, uint32_t bit)
{
	return (order & KEYMIX_REVERSED ? size - 1 - bit / 8 : bit / 8) ^
	       (order & KEYMIX_SWAPPED ? 3 : 0);
}

/* The part of a field that lies in one word of memory. */
struct keymix_part {
	uint32_t offset, bytes; /* of the word */
	uint32_t shift, width; /* of the part, within the word */
	keymix_chunk mask; /* @width ones */
};

/*
 * Find the part that starts at bit @low. The memory is cut into words of the
 * widest access, and what is left at its end into smaller ones. Every field sees
 * the same cuts, so the compiler can merge the accesses of neighbours.
 */
KEYMIX_ALWAYS_INLINE void keymix_find_part(struct keymix_part *part, uint32_t size, uint32_t order,
					   uint32_t low, uint32_t width)
{
	uint32_t byte = keymix_byte_offset(size, order, low);
	uint32_t bytes = keymix_widest_access(order), inside;

	/* The highest bit in which @byte and @size differ is the widest word that fits. */
	bytes = keymix_min(bytes, (byte ^ size) > 7 ? 8 :
				  (byte ^ size) > 3 ? 4 :
				  (byte ^ size) > 1 ? 2 :
						      1);
	inside = byte & (bytes - 1);
	part->offset = byte - inside;
	part->bytes = bytes;
	part->shift = 8 * (KEYMIX_WORDS_ARE_BE(order) ? bytes - 1 - inside : inside) + low % 8;
	part->width = keymix_min(width, 8 * bytes - part->shift);
	part->mask = ~(keymix_chunk)0 >> (KEYMIX_CHUNK_BITS - part->width);
}

/* Add the next part to @value. @done bits are there already; return how many are then. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_read_part(const void *memory, uint32_t size, uint32_t order,
					       uint32_t low, uint32_t width, uint32_t done,
					       keymix_chunk *value)
{
	struct keymix_part part;
	keymix_chunk word;

	if (done == width)
		return done;
	keymix_find_part(&part, size, order, low + done, width - done);
	word = keymix_load((const uint8_t *)memory + part.offset, part.bytes, order);
	*value |= (word >> part.shift & part.mask) << done;
	return done + part.width;
}

KEYMIX_ALWAYS_INLINE uint32_t keymix_write_part(void *memory, uint32_t size, uint32_t order,
						uint32_t low, uint32_t width, uint32_t done,
						keymix_chunk value)
{
	struct keymix_part part;
	keymix_chunk word;
	uint8_t *at;

	if (done == width)
		return done;
	keymix_find_part(&part, size, order, low + done, width - done);
	at = (uint8_t *)memory + part.offset;
	word = keymix_load(at, part.bytes, order) & ~(part.mask << part.shift);
	keymix_store(at, part.bytes, order, word | (value >> done & part.mask) << part.shift);
	return done + part.width;
}

/*
 * A chunk has at most five parts. They are written out, as the compiler unrolls a
 * loop only after it has decided that the caller is too large to inline.
 */
#define KEYMIX_FOR_EACH_PART(step, ...)   \
	do {                              \
		uint32_t done = 0;        \
		done = step(__VA_ARGS__); \
		done = step(__VA_ARGS__); \
		done = step(__VA_ARGS__); \
		done = step(__VA_ARGS__); \
		step(__VA_ARGS__);        \
	} while (0)

KEYMIX_ALWAYS_INLINE keymix_chunk keymix_read_chunk(const void *memory, uint32_t size,
						    uint32_t order, uint32_t low, uint32_t width)
{
	keymix_chunk value = 0;

	KEYMIX_FOR_EACH_PART(keymix_read_part, memory, size, order, low, width, done, &value);
	return value;
}

KEYMIX_ALWAYS_INLINE void keymix_write_chunk(void *memory, uint32_t size, uint32_t order,
					     uint32_t low, uint32_t width, keymix_chunk value)
{
	KEYMIX_FOR_EACH_PART(keymix_write_part, memory, size, order, low, width, done, value);
}

/* A field of up to 64 bits, with zeros above it. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_read(const void *memory, uint32_t size, uint32_t order,
					  uint32_t low, uint32_t width)
{
	uint64_t value =
		keymix_read_chunk(memory, size, order, low, keymix_min(width, KEYMIX_CHUNK_BITS));

	if (KEYMIX_CHUNK_BITS == 32 && width > 32)
		value |= (uint64_t)keymix_read_chunk(memory, size, order, low + 32, width - 32)
			 << 32;
	return value;
}

/* Write the low @width bits of @value, and keep all other bits of the memory. */
KEYMIX_ALWAYS_INLINE void keymix_write(void *memory, uint32_t size, uint32_t order, uint32_t low,
				       uint32_t width, uint64_t value)
{
	/* A field of several chunks is cut where the words are, so each is written once. */
	uint32_t first = KEYMIX_CHUNK_BITS == 32 && width > 32 ? 32 - low % 32 : width;

	keymix_write_chunk(memory, size, order, low, first, (keymix_chunk)value);
	if (KEYMIX_CHUNK_BITS == 32 && width > first)
		keymix_write_chunk(memory, size, order, low + first, keymix_min(width - first, 32),
				   (keymix_chunk)keymix64_shr(value, first));
	if (KEYMIX_CHUNK_BITS == 32 && width > first + 32)
		keymix_write_chunk(memory, size, order, low + first + 32, width - first - 32,
				   (keymix_chunk)(value >> 32) >> first);
}

/* keymix_write() for a field that is known only at run time. */
KEYMIX_ALWAYS_INLINE void keymix_write_at_run_time(void *memory, uint32_t size, uint32_t order,
						   uint32_t low, uint32_t width, uint64_t value)
{
	for (uint32_t done = 0; done != width;)
		done += keymix_write_part(memory, size, order, low + done, width - done, 0,
					  (keymix_chunk)keymix64_shr(value, done));
}

/* One word of keymix_fill(). */
KEYMIX_ALWAYS_INLINE void keymix_fill_word(void *to, const void *from, bool zeros, uint32_t offset,
					   uint32_t bytes, uint32_t order)
{
	keymix_store((uint8_t *)to + offset, bytes, order,
		     zeros ? 0 : keymix_load((const uint8_t *)from + offset, bytes, order));
}

/*
 * Copy @size bytes, or write @zeros, with no call of memcpy() or memset(). If the
 * words are few, the compiler merges this with the writes that follow.
 */
KEYMIX_ALWAYS_INLINE void keymix_fill(void *to, const void *from, bool zeros, uint32_t size,
				      uint32_t order)
{
	uint32_t bytes = keymix_widest_access(order), whole = size & -bytes;

	if (size <= (zeros ? 64 : 8 * bytes)) {
		KEYMIX_UNROLL_BY(64)
		for (uint32_t i = 0; i < whole; i += bytes)
			keymix_fill_word(to, from, zeros, i, bytes, order);
	} else {
		for (uint32_t i = 0; i < whole; i += bytes)
			keymix_fill_word(to, from, zeros, i, bytes, order);
	}
	if (bytes > 4 && size & 4)
		keymix_fill_word(to, from, zeros, size & ~7U, 4, order);
	if (bytes > 2 && size & 2)
		keymix_fill_word(to, from, zeros, size & ~3U, 2, order);
	if (bytes > 1 && size & 1)
		keymix_fill_word(to, from, zeros, size - 1, 1, order);
}

#define keymix_clear(memory, size, order) keymix_fill(memory, NULL, true, size, order)
#define keymix_copy_bytes(to, from, size) keymix_fill(to, from, false, size, KEYMIX_NATIVE_ORDER)

/* The smallest run of bytes that holds a field. It is read as a small buffer of its own. */
struct keymix_window {
	uint32_t offset, size, low;
};

/*
 * A window of 3 bytes grows to 4, and one of 5 to 7 grows to 8, so that it takes one access.
 * For a write it may grow only within an aligned word, as hardware that shares the buffer
 * may own the next.
 */
KEYMIX_ALWAYS_INLINE void keymix_find_window(struct keymix_window *window, uint32_t size,
					     uint32_t order, uint32_t low, uint32_t width,
					     bool for_write)
{
	uint32_t group = order & KEYMIX_SWAPPED ? 3 : 0;
	uint32_t first = low / 8 & ~group, count = ((low + width - 1) / 8 | group) + 1 - first;
	uint32_t offset = order & KEYMIX_REVERSED ? size - first - count : first;
	uint32_t wider = count > 4 ? 8 : 4, aligned = offset & -wider;

	if (count > 2 && count < wider && wider <= keymix_min(size, keymix_widest_access(order))) {
		bool in_one_word = offset + count <= aligned + wider && aligned + wider <= size;

		if (in_one_word || !for_write) {
			offset = in_one_word ? aligned : keymix_min(offset, size - wider);
			count = wider;
		}
	}
	window->offset = offset;
	window->size = count;
	window->low = low - 8 * (order & KEYMIX_REVERSED ? size - offset - count : offset);
}

/* keymix_read() for a field that has no neighbours to share a load with. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_read_alone(const void *buffer, uint32_t size, uint32_t order,
						uint32_t low, uint32_t width)
{
	struct keymix_window window;

	keymix_find_window(&window, size, order, low, width, false);
	return keymix_read((const uint8_t *)buffer + window.offset, window.size, order, window.low,
			   width);
}

/* keymix_write() for such a field. */
KEYMIX_ALWAYS_INLINE void keymix_write_alone(void *buffer, uint32_t size, uint32_t order,
					     uint32_t low, uint32_t width, uint64_t value)
{
	struct keymix_window window;

	keymix_find_window(&window, size, order, low, width, true);
	keymix_write((uint8_t *)buffer + window.offset, window.size, order, window.low, width,
		     value);
}

/* 1 << @n. A shift of 64 bits would call a helper on small cores at -O0. */
KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR uint64_t keymix_bit(uint32_t n)
{
	return n < 32 ? (uint32_t)1 << n : (uint64_t)((uint32_t)1 << (n - 32)) << 32;
}

/* The value of a field's bits: a signed one's top bit is copied into all above it. */
KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR uint64_t keymix_sign_extend(uint64_t bits, uint32_t width,
								  bool is_signed)
{
	if (!is_signed)
		return bits;
	if (width <= 32)
		return (uint64_t)((int32_t)((uint32_t)bits << (32 - width)) >> (32 - width));
	return (bits ^ keymix_bit(width - 1)) - keymix_bit(width - 1);
}

/* Whether an int64_t or a uint64_t is out of the range of a field with the same sign. */
KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool keymix_misfits(uint64_t bits, uint32_t width,
							  bool is_signed)
{
	/* On a 32-bit core, these two shrink to one test if the argument has 32 bits. */
	if (__SIZEOF_POINTER__ == 4 && !is_signed && width < 32)
		return (uint32_t)bits > ~(uint32_t)0 >> (32 - width) || bits >> 32;
	if (KEYMIX_NATIVE_BITS == 32 && is_signed && width < 32)
		return (int64_t)bits != (int32_t)bits ||
		       ((uint32_t)bits + ((uint32_t)1 << (width - 1))) >> width;
	if (is_signed)
		bits += keymix_bit(width - 1);
	return bits > (keymix_bit(width - 1) | (keymix_bit(width - 1) - 1));
}

#endif
