/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The caller's buffers: clearing and copying them, and reaching one field in them. */
#ifndef KEYMIX_DETAIL_BUFFER_H
#define KEYMIX_DETAIL_BUFFER_H

#include <keymix/detail/field.h>

KEYMIX_BEGIN_DECLS

/* Never defined: a call that survives stops the build. */
void keymix_array_is_too_small(void) KEYMIX_ATTRIBUTE(__error__(
	"keymix: this array ends before the field does; text needs one more byte for its NUL"));

KEYMIX_END_DECLS

/* Stop the build if the compiler can see that an object has under @bytes from @start on. */
#define keymix_require_room(start, bytes)                                              \
	(__builtin_constant_p(bytes) && __builtin_object_size(start, 0) < (bytes) ?    \
		 keymix_array_is_too_small() :                                         \
		 (void)0)

/* The same for an array that holds just a field's bytes. It may be a member of a struct. */
#define keymix_require_array(start, bytes) \
	(__builtin_object_size(start, 1) < (bytes) ? keymix_array_is_too_small() : (void)0)

/* One word of keymix_fill(). */
KEYMIX_ALWAYS_INLINE void keymix_fill_word(void *to, const void *from, bool zeros, uint32_t offset,
					   uint32_t bytes)
{
	keymix_store((uint8_t *)to + offset, bytes, KEYMIX_NATIVE_ORDER,
		     zeros ? 0 :
			     keymix_load((const uint8_t *)from + offset, bytes,
					 KEYMIX_NATIVE_ORDER));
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
			keymix_fill_word(to, from, zeros, i, bytes);
	} else {
		for (uint32_t i = 0; i < whole; i += bytes)
			keymix_fill_word(to, from, zeros, i, bytes);
	}
	if (bytes > 4 && size & 4)
		keymix_fill_word(to, from, zeros, size & ~7U, 4);
	if (bytes > 2 && size & 2)
		keymix_fill_word(to, from, zeros, size & ~3U, 2);
	if (bytes > 1 && size & 1)
		keymix_fill_word(to, from, zeros, size - 1, 1);
}

#define keymix_clear(memory, size, order) keymix_fill(memory, NULL, true, size, order)
#define keymix_copy_bytes(to, from, size) keymix_fill(to, from, false, size, 0)

/* Copy bytes that may overlap. A few words are all loaded before the first is stored. */
KEYMIX_ALWAYS_INLINE void keymix_move_bytes(void *to, const void *from, uint32_t size)
{
	keymix_chunk held[4];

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

/*
 * A getter or a setter takes the field's own bytes as a small buffer, so it works on a
 * frame that ends with the field. Swapped words are taken whole.
 */
#define KEYMIX_FIELD_ALONE                                                      \
	uint32_t group = order & KEYMIX_SWAPPED ? 3 : 0;                        \
	uint32_t first = low / 8 & ~group;                                      \
	uint32_t count = ((low + width - 1) / 8 | group) + 1 - first;           \
	uint32_t offset = order & KEYMIX_REVERSED ? size - first - count : first

/* With the bytes before them, if it @may_widen, 3 bytes are one load, and so are 5 to 7. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_read_alone(const void *buffer, uint32_t size, uint32_t order,
						uint32_t low, uint32_t width, bool may_widen)
{
	KEYMIX_FIELD_ALONE;
	uint32_t word = count > 4 ? 8 : 4, extra = word - count;

	if (!may_widen || count < 3 || word > keymix_widest_access(order) || extra > offset)
		extra = 0;
	return keymix_read((const uint8_t *)buffer + offset - extra, count + extra, order,
			   low - 8 * first + (order & KEYMIX_REVERSED ? 0 : 8 * extra), width);
}

KEYMIX_ALWAYS_INLINE uint64_t keymix_get_alone(const void *buffer, uint32_t size, uint32_t order,
					       uint32_t low, uint32_t width, bool is_signed)
{
	return keymix_sign_extend(keymix_read_alone(buffer, size, order, low, width, true), width,
				  is_signed);
}

KEYMIX_ALWAYS_INLINE void keymix_write_alone(void *buffer, uint32_t size, uint32_t order,
					     uint32_t low, uint32_t width, uint64_t value)
{
	KEYMIX_FIELD_ALONE;

	keymix_require_room(buffer, offset + count);
	keymix_write((uint8_t *)buffer + offset, count, order, low - 8 * first, width, value);
}

/* The same for a field whose bytes are one word: @bytes of them at @offset. */
KEYMIX_ALWAYS_INLINE void keymix_write_word(void *buffer, uint32_t offset, uint32_t bytes,
					    uint32_t order, keymix_chunk mask, keymix_chunk bits)
{
	keymix_require_room(buffer, offset + bytes);
	keymix_change((uint8_t *)buffer + offset, bytes, order, mask, bits);
}

/*
 * An element of an array, whose element 0 is at bit @first. If each element lies at the
 * same place in its bytes, it is element 0 of a buffer that starts further on.
 */
#define KEYMIX_ELEMENTS_ARE_ALIKE(order, step) ((step) % ((order) & KEYMIX_SWAPPED ? 32 : 8) == 0)
#define KEYMIX_ELEMENT_OFFSET(order, step, index) \
	((intptr_t)((order) & KEYMIX_REVERSED ? -(step) / 8 : (step) / 8) * (intptr_t)(index))
/* Otherwise an element may stay within a byte, as one of 1, 2 or 4 bits does. */
#define KEYMIX_ELEMENTS_ARE_SMALL(first, width, step) \
	((step) % 8 && (first) % (uint32_t)((step) & -(step)) + (width) <= (uint32_t)((step) & -(step)))

KEYMIX_ALWAYS_INLINE uint64_t keymix_read_element(const void *buffer, uint32_t size, uint32_t order,
						  uint32_t first, uint32_t width, int32_t step,
						  uint32_t index)
{
	const uint8_t *bytes = (const uint8_t *)buffer;
	uint32_t low = first + (uint32_t)step * index;

	if (KEYMIX_ELEMENTS_ARE_ALIKE(order, step))
		return keymix_read_alone(bytes + KEYMIX_ELEMENT_OFFSET(order, step, index), size,
					 order, first, width, false);
	if (KEYMIX_ELEMENTS_ARE_SMALL(first, width, step))
		return bytes[KEYMIX_BYTE_AT(size, order, low / 8)] >> low % 8 &
		       keymix_chunk_ones(width);
	return keymix_read_at_run_time(buffer, size, order, low, width);
}

KEYMIX_ALWAYS_INLINE void keymix_write_element(void *buffer, uint32_t size, uint32_t order,
					       uint32_t first, uint32_t width, int32_t step,
					       uint32_t index, uint64_t value)
{
	uint8_t *bytes = (uint8_t *)buffer;
	uint32_t low = first + (uint32_t)step * index;

	if (KEYMIX_ELEMENTS_ARE_ALIKE(order, step))
		keymix_write_alone(bytes + KEYMIX_ELEMENT_OFFSET(order, step, index), size, order,
				   first, width, value);
	else if (KEYMIX_ELEMENTS_ARE_SMALL(first, width, step))
		keymix_change(bytes + KEYMIX_BYTE_AT(size, order, low / 8), 1, order,
			      keymix_chunk_ones(width) << low % 8, (keymix_chunk)value << low % 8);
	else
		keymix_write_at_run_time(buffer, size, order, low, width, value);
}

#endif
