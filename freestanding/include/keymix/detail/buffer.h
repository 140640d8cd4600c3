/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The caller's buffers: clearing and copying them, and reaching one field in them. */
#ifndef KEYMIX_DETAIL_BUFFER_H
#define KEYMIX_DETAIL_BUFFER_H

#include <keymix/detail/field.h>
#include <keymix/detail/flash_text.h>

KEYMIX_BEGIN_DECLS

/* Never defined: a call that survives stops the build. */
void keymix_array_is_too_small(void) KEYMIX_ATTRIBUTE(__error__(
	"keymix: this array ends before the field does; text needs one more byte for its NUL"));

KEYMIX_END_DECLS

/* Stop the build if the optimizer can see that an object has under @bytes from @start on. */
#ifdef __OPTIMIZE__
#define keymix_require_size(start, bytes, type)                                        \
	(__builtin_constant_p(bytes) && __builtin_object_size(start, type) < (bytes) ? \
		 keymix_array_is_too_small() :                                         \
		 (void)0)
#else
#define keymix_require_size(start, bytes, type) (void)0
#endif
/* A buffer may run on past a member of a struct. An array for just a field's bytes may not. */
#define keymix_require_room(buffer, bytes) keymix_require_size(buffer, bytes, 0)
#define keymix_require_array(array, bytes) keymix_require_size(array, bytes, 1)

/* The words in which a buffer is copied, and in which its fields share loads and stores. */
#if KEYMIX_UNALIGNED_ACCESS
typedef keymix_unaligned32 keymix_buffer_word;
typedef int32_t keymix_buffer_signed;
#else
typedef uint8_t keymix_buffer_word;
typedef int8_t keymix_buffer_signed;
#endif

/* A bit for each order whose words the CPU must swap, and for each size that it loads at once. */
#define KEYMIX_SWAPPING_ORDERS (keymix_little_endian() ? 1 << 1 | 1 << 2 : 1 << 0 | 1 << 3)
#define KEYMIX_WORD_SPANS (KEYMIX_UNALIGNED_ACCESS ? 1 << 1 | 1 << 2 | 1 << 4 : 1 << 1)

/*
 * Run @move for each word of @size bytes, with no call of memcpy() or memset(). The compiler merges
 * up to @few bytes with the writes that follow. The first words are written out for -Og.
 */
#define KEYMIX_EACH_WORD(move, few)                                                     \
	do {                                                                            \
		const uint32_t word = sizeof(keymix_buffer_word), whole = size & -word; \
                                                                                        \
		if (size <= 5 * word) {                                                 \
			KEYMIX_IF_WORD(move, 0);                                        \
			KEYMIX_IF_WORD(move, 1);                                        \
			KEYMIX_IF_WORD(move, 2);                                        \
			KEYMIX_IF_WORD(move, 3);                                        \
			KEYMIX_IF_WORD(move, 4);                                        \
		} else if (size <= few) {                                               \
			KEYMIX_UNROLL_BY(64)                                            \
			for (uint32_t i = 0; i < whole; i += word)                      \
				move(keymix_buffer_word, i);                            \
		} else {                                                                \
			for (uint32_t i = 0; i < whole; i += word)                      \
				move(keymix_buffer_word, i);                            \
		}                                                                       \
		if (size & (word - 1) & 2)                                              \
			move(keymix_unaligned16, whole);                                \
		if (size & (word - 1) & 1)                                              \
			move(uint8_t, size - 1);                                        \
	} while (0)
#define KEYMIX_IF_WORD(move, n) \
	(whole > n * word ? (void)move(keymix_buffer_word, n * word) : (void)0)
#define KEYMIX_ZERO(type, at) (*(type *)(void *)((uint8_t *)to + (at)) = 0)
#define KEYMIX_COPY(type, at)                      \
	(*(type *)(void *)((uint8_t *)to + (at)) = \
		 *(const type *)(const void *)((const uint8_t *)from + (at)))

KEYMIX_ALWAYS_INLINE void keymix_clear(void *to, uint32_t size)
{
	KEYMIX_EACH_WORD(KEYMIX_ZERO, 64);
}

KEYMIX_ALWAYS_INLINE void keymix_copy_bytes(void *to, const void *from, uint32_t size)
{
	KEYMIX_EACH_WORD(KEYMIX_COPY, 8 * word);
}

/* Copy bytes that may overlap. A few words are all loaded before the first is stored. */
KEYMIX_ALWAYS_INLINE void keymix_move_bytes(void *to, const void *from, uint32_t size)
{
	uint32_t held[8];

	if (KEYMIX_UNALIGNED_ACCESS && size <= sizeof(held)) {
		keymix_copy_bytes(held, from, size);
		keymix_copy_bytes(to, held, size);
	} else if ((uintptr_t)to - (uintptr_t)from >= size) {
		keymix_copy_bytes(to, from, size);
	} else {
		while (size--)
			((uint8_t *)to)[size] = ((const uint8_t *)from)[size];
	}
}

/* The getter and the setter of @count bytes at @offset. */
KEYMIX_ALWAYS_INLINE void keymix_get_bytes(const void *buffer, uint32_t offset, uint32_t count,
					   void *to)
{
	keymix_require_array(to, count);
	keymix_move_bytes(to, (const uint8_t *)buffer + offset, count);
}

KEYMIX_ALWAYS_INLINE void keymix_set_bytes(void *buffer, uint32_t offset, uint32_t count,
					   const void *from)
{
	keymix_require_array(from, count);
	keymix_require_room(buffer, offset + count);
	keymix_move_bytes((uint8_t *)buffer + offset, from, count);
}

/* Bytes that are given by name. At the @start they are left out, and then count as zeros. */
KEYMIX_ALWAYS_INLINE void keymix_take_bytes(void *to, keymix_bytes_in *from, uint32_t count,
					    bool start)
{
	if (start) {
		*from = NULL;
	} else if (*from) {
		keymix_require_array(*from, count);
		keymix_copy_bytes(to, *from, count);
	} else {
		keymix_clear(to, count);
	}
}

/*
 * A getter or a setter takes the field's own bytes as a small buffer, so it works on a
 * frame that ends with the field. Swapped words are taken whole. The bytes lie @move further on.
 */
#define KEYMIX_FIELD_ALONE                                            \
	uint32_t group = order & KEYMIX_SWAPPED ? 3 : 0;              \
	uint32_t first = low / 8 & ~group;                            \
	uint32_t count = ((low + width - 1) / 8 | group) + 1 - first; \
	uint32_t offset = (order & KEYMIX_REVERSED ? size - first - count : first) + move

/* With the bytes before them, if it @may_widen, 3 bytes are one load, and so are 5 to 7. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_read_alone(const void *buffer, uint32_t size, uint32_t order,
						uint32_t low, uint32_t width, uint32_t move,
						bool may_widen)
{
	KEYMIX_FIELD_ALONE;
	uint32_t word = count > 4 ? 8 : 4, extra = word - count;

	if (!may_widen || count < 3 || word > keymix_widest_access(order) || extra > offset)
		extra = 0;
	return keymix_read((const uint8_t *)buffer + offset - extra, count + extra, order,
			   low - 8 * first + (order & KEYMIX_REVERSED ? 0 : 8 * extra), width);
}

KEYMIX_ALWAYS_INLINE int64_t keymix_get_alone(const void *buffer, uint32_t size, uint32_t order,
					      uint32_t low, uint32_t width, bool is_signed)
{
	return (int64_t)keymix_sign_extend(
		keymix_read_alone(buffer, size, order, low, width, 0, true), width, is_signed);
}

KEYMIX_ALWAYS_INLINE void keymix_write_alone(void *buffer, uint32_t size, uint32_t order,
					     uint32_t low, uint32_t width, uint32_t move,
					     uint64_t value)
{
	KEYMIX_FIELD_ALONE;

	keymix_require_room(buffer, offset + count);
	keymix_write((uint8_t *)buffer + offset, count, order, low - 8 * first, width, value);
}

/* The same for the bits of @mask in one word, at @offset. @value has no other bits. */
KEYMIX_ALWAYS_INLINE void keymix_write_word(void *buffer, uint32_t offset, uint32_t bytes,
					    uint32_t order, uint32_t mask, uint32_t value)
{
	uint8_t *at = (uint8_t *)buffer + offset;

	keymix_require_room(buffer, offset + bytes);
	keymix_store(at, bytes, order, (keymix_load(at, bytes, order) & ~mask) | value);
}

/*
 * An element of an array, whose element 0 is at bit @first. If @order has a size of word, the
 * caller takes all fields, and an element at a known place shares their words. If each element
 * lies at the same place in its bytes, those bytes are a small buffer.
 */
#define KEYMIX_ELEMENT_SHARES (order >> 3 && __builtin_constant_p(low))
#define KEYMIX_ELEMENTS_ARE_ALIKE (!(step & (order & KEYMIX_SWAPPED ? 31 : 7)))
#define KEYMIX_ELEMENT_MOVE ((uint32_t)(order & KEYMIX_REVERSED ? -step / 8 : step / 8) * index)

/*
 * Otherwise its lowest bit moves within a byte, by multiples of @grain. If it still always takes
 * the same bytes, and they are a word, this is their number; and if not, 0.
 */
KEYMIX_ALWAYS_INLINE uint32_t keymix_element_bytes(uint32_t order, uint32_t first, uint32_t width,
						   int32_t step)
{
	uint32_t grain = ((uint32_t)step | 8) & -((uint32_t)step | 8);
	uint32_t reach = (first & (grain - 1)) + width, least = (reach + 7) / 8;

	if (least != (reach + 8 - grain + 7) / 8 || (least & (least - 1)))
		return 0;
	return least <= (order & KEYMIX_SWAPPED ? 1 : sizeof(keymix_buffer_word)) ? least : 0;
}

#define KEYMIX_FIND_ELEMENT                                               \
	uint32_t low = first + (uint32_t)step * index;                    \
	uint32_t bytes = keymix_element_bytes(order, first, width, step); \
	uint32_t offset =                                                 \
		KEYMIX_BYTE_AT(size, order, low / 8) - (order & KEYMIX_REVERSED ? bytes - 1 : 0)

KEYMIX_ALWAYS_INLINE uint64_t keymix_read_element(const void *buffer, uint32_t size, uint32_t order,
						  uint32_t first, uint32_t width, int32_t step,
						  uint32_t index)
{
	const uint8_t *start = (const uint8_t *)buffer;
	KEYMIX_FIND_ELEMENT;

	if (KEYMIX_ELEMENT_SHARES)
		return keymix_read(buffer, size, order, low, width);
	if (KEYMIX_ELEMENTS_ARE_ALIKE)
		return keymix_read_alone(buffer, size, order & 3, first, width, KEYMIX_ELEMENT_MOVE,
					 !step);
	if (bytes)
		return keymix_load(start + offset, bytes, order) >> low % 8 &
		       keymix_chunk_ones(width);
	return keymix_read_at_run_time(buffer, size, order, low, width);
}

KEYMIX_ALWAYS_INLINE void keymix_write_element(void *buffer, uint32_t size, uint32_t order,
					       uint32_t first, uint32_t width, int32_t step,
					       uint32_t index, uint64_t value)
{
	uint8_t *start = (uint8_t *)buffer;
	KEYMIX_FIND_ELEMENT;

	if (KEYMIX_ELEMENT_SHARES)
		keymix_write(buffer, size, order, low, width, value);
	else if (KEYMIX_ELEMENTS_ARE_ALIKE)
		keymix_write_alone(buffer, size, order & 3, first, width, KEYMIX_ELEMENT_MOVE,
				   value);
	else if (bytes)
		keymix_change(start + offset, bytes, order, keymix_chunk_ones(width) << low % 8,
			      ((keymix_chunk)value & keymix_chunk_ones(width)) << low % 8);
	else
		keymix_write_at_run_time(buffer, size, order, low, width, value);
}

#endif
