/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How the kinds of field reach their bits in a layout or a descriptor. Each holder of bits
 * has the macros below; in_register.h has them for a register. The bits are at keymix_memory.
 *
 *	_PLACE(o, f)         facts of a run of bits, from f##_low, f##_width and f##_order
 *	_TAKES(...)          facts that add up what the fields so far have taken
 *	_TOTALS(o, last)     the owner's facts, from those of its last field
 *	_READ, _PUT, _ERASE  a run, beside its neighbours. _PUT needs bits that are 0.
 *	_GET, _SET           a run alone; _GET_AT and _SET_AT, an array's element keymix_index
 *	_SOURCE, _TARGET     the first parameter of a getter and of a setter
 *	_OPEN, _CLOSE        what those two do first, and a setter last, for bits @low to @top
 */
#ifndef KEYMIX_DETAIL_IN_MEMORY_H
#define KEYMIX_DETAIL_IN_MEMORY_H

#include <keymix/detail/declare.h>

/* The words in which the fields of a buffer share their loads and stores. */
#if KEYMIX_UNALIGNED_ACCESS
typedef keymix_unaligned32 keymix_buffer_word;
#define KEYMIX_BUFFER_WIDEST KEYMIX_CHUNK_BYTES
#else
typedef uint8_t keymix_buffer_word;
#define KEYMIX_BUFFER_WIDEST 1
#endif

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/*
 * Most runs lie in one word, at f##_at, and are then f##_shared: a shift and a mask. Any other
 * goes to field.h. A run's least significant bit is in f##_byte, and it has f##_span bytes.
 * A run in one byte needs no swap, whatever its order.
 */
#define KEYMIX_IN_MEMORY_PLACE(o, f)                                                          \
	f##_byte = KEYMIX_BYTE_AT(o##_keymix_size, f##_order, f##_low / 8),                   \
	f##_span = (f##_low % 8 + f##_width + 7) / 8,                                         \
	f##_big = f##_span > 1 ? KEYMIX_WORDS_ARE_BE(f##_order) : !keymix_little_endian(),    \
	f##_at = f##_byte & -o##_keymix_word_bytes,                                           \
	f##_inside = (f##_big ? ~f##_byte : f##_byte) & (o##_keymix_word_bytes - 1),          \
	f##_shared = f##_inside + f##_span <= o##_keymix_word_bytes &&                        \
		     f##_at + o##_keymix_word_bytes <= o##_keymix_size,                       \
	f##_swap = f##_big == keymix_little_endian(),                                         \
	f##_shift = f##_low % 8 + 8 * (f##_inside + (f##_swap ? o##_keymix_spare_bytes : 0)), \
	f##_up = f##_signed ? -f##_width & (KEYMIX_CHUNK_BITS - 1) : 0,                       \
	f##_keep = f##_signed ? -1 : f##_mask

#define KEYMIX_SHARED_WORD(o, f, qualifier) *(qualifier o##_keymix_word *)(qualifier void *)(keymix_memory + f##_at)
#define KEYMIX_SHARED_BITS(o, f)                                                              \
	(f##_swap ? keymix_swap(KEYMIX_SHARED_WORD(o, f, const)) : KEYMIX_SHARED_WORD(o, f, const)) \
		>> f##_shift
#define KEYMIX_SHIFTED(o, f, bits)                                                            \
	(o##_keymix_word)(f##_swap ? keymix_swap((keymix_chunk)bits << f##_shift) :           \
				     (keymix_chunk)bits << f##_shift)
#define KEYMIX_IN_MEMORY_PUT(o, f, value)                                                     \
	if (f##_shared)                                                                       \
		KEYMIX_SHARED_WORD(o, f, ) |= KEYMIX_SHIFTED(o, f,                            \
			((keymix_chunk)value & (keymix_chunk)(f##_signed ? f##_mask : -1)));  \
	else                                                                                  \
		keymix_write(keymix_memory, o##_keymix_size, f##_order | o##_keymix_access,   \
			     f##_low, f##_width, (uint64_t)value);
#define KEYMIX_IN_MEMORY_ERASE(o, f)                                                          \
	if (f##_shared)                                                                       \
		KEYMIX_SHARED_WORD(o, f, ) &= (o##_keymix_word)~KEYMIX_SHIFTED(o, f, f##_mask);

/*
 * This finds an overlap with the fields just before, in the same 64 bits, and can then name
 * the field. KEYMIX_CLAIMS finds every other.
 */
#define KEYMIX_IN_MEMORY_TAKES(f, before, group, bits, text)                                  \
	KEYMIX_TEXT_FACTS(f, before, text), f##_group = group, f##_bits = (int64_t)(bits),       \
	f##_earlier = +before##_group == f##_group ? before##_taken : 0,                      \
	f##_taken = f##_earlier | f##_bits

/* A layout. A run that fills a word of its own, at f##_first, is f##_alone. */

#define KEYMIX_IN_LAYOUT_HELP "write (type, name, high bit, low bit), or a macro such as KEYMIX_ARRAY()"
#define KEYMIX_IN_LAYOUT_WIDE_HELP "for more, write KEYMIX_ARRAY() or KEYMIX_BYTES_AT()"
#define KEYMIX_IN_LAYOUT_keymix_end ~, KEYMIX_AS_END
#define KEYMIX_IN_LAYOUT_keymix_too_many ~, KEYMIX_AS_TOO_MANY
#define KEYMIX_IN_LAYOUT_TAKES(o, f, before, role, group, bits, ones, text) \
	KEYMIX_IN_MEMORY_TAKES(f, before, group, bits, text)
#define KEYMIX_IN_LAYOUT_TOTALS(o, last)
#define KEYMIX_IN_LAYOUT_PLACE(o, f)                                                          \
	KEYMIX_IN_MEMORY_PLACE(o, f),                                                         \
	f##_first = f##_big ? f##_byte + 1 - f##_span : f##_byte,                             \
	f##_alone = f##_span <= KEYMIX_BUFFER_WIDEST && !(f##_span & (f##_span - 1)) &&       \
		    (!(f##_order & KEYMIX_SWAPPED) || f##_low % 32 + f##_width <= 32)

#define KEYMIX_ALONE_BITS(f) \
	keymix_load((const uint8_t *)keymix_memory + f##_first, f##_span, f##_order) >> f##_low % 8
#define KEYMIX_FAR_VALUE(o, f)                                                                \
	(int64_t)keymix_get_alone(keymix_memory, o##_keymix_size, f##_order, f##_low, f##_width, \
				  f##_signed)
#define KEYMIX_IN_LAYOUT_READ(o, f, role)                                                     \
	(f##_shared || f##_alone ?                                                            \
		 (keymix_signed_chunk)((keymix_chunk)(f##_shared ? KEYMIX_SHARED_BITS(o, f) : \
			KEYMIX_ALONE_BITS(f)) << f##_up) >> f##_up & f##_keep :               \
		 KEYMIX_FAR_VALUE(o, f))
#define KEYMIX_IN_LAYOUT_GET(o, f)                                                            \
	(f##_alone ? (keymix_signed_chunk)(KEYMIX_ALONE_BITS(f) << f##_up) >> f##_up & f##_keep : \
		     KEYMIX_FAR_VALUE(o, f))
#define KEYMIX_IN_LAYOUT_SET(o, f, bits)                                                      \
	if (f##_alone)                                                                        \
		keymix_write_word(keymix_memory, f##_first, f##_span, f##_order,              \
				  (keymix_chunk)f##_mask << f##_low % 8,                      \
				  (keymix_chunk)bits << f##_low % 8);                         \
	else                                                                                  \
		keymix_write_alone(keymix_memory, o##_keymix_size, f##_order, f##_low, f##_width, bits);
#define KEYMIX_IN_LAYOUT_PUT KEYMIX_IN_MEMORY_PUT
#define KEYMIX_IN_LAYOUT_ERASE KEYMIX_IN_MEMORY_ERASE
#define KEYMIX_IN_LAYOUT_GET_AT(o, f, role)                                                   \
	keymix_read_element(keymix_memory, o##_keymix_size, f##_order, f##_start, f##_width,  \
			    f##_step, (uint32_t)keymix_index)
#define KEYMIX_IN_LAYOUT_SET_AT(o, f, bits)                                                   \
	keymix_write_element(keymix_memory, o##_keymix_size, f##_order, f##_start, f##_width, \
			     f##_step, (uint32_t)keymix_index, bits);
#define KEYMIX_IN_LAYOUT_SOURCE(o) o##_keymix_source keymix_memory
#define KEYMIX_IN_LAYOUT_TARGET(o) o##_keymix_target keymix_memory
#define KEYMIX_IN_LAYOUT_OPEN(o, f, low, top, skip)
#define KEYMIX_IN_LAYOUT_CLOSE(o, f)

/* A descriptor. The fields work on a copy of its words; see descriptor_macros.h. */

#define KEYMIX_IN_DESCRIPTOR_HELP KEYMIX_IN_LAYOUT_HELP
#define KEYMIX_IN_DESCRIPTOR_WIDE_HELP KEYMIX_IN_LAYOUT_WIDE_HELP
#define KEYMIX_IN_DESCRIPTOR_keymix_end ~, KEYMIX_AS_END
#define KEYMIX_IN_DESCRIPTOR_keymix_too_many ~, KEYMIX_AS_TOO_MANY
#define KEYMIX_IS_OWNER 16
#define KEYMIX_IN_DESCRIPTOR_TAKES(o, f, before, role, group, bits, ones, text)               \
	KEYMIX_IN_MEMORY_TAKES(f, before, group, bits, text),                                 \
	f##_owner = role##_FLAGS & KEYMIX_IS_OWNER ? +f##_low : +before##_owner
#define KEYMIX_IN_DESCRIPTOR_TOTALS(o, last) o##_keymix_owner = last##_owner
#define KEYMIX_IN_DESCRIPTOR_PLACE KEYMIX_IN_MEMORY_PLACE
#define KEYMIX_IN_DESCRIPTOR_READ(o, f, role) KEYMIX_IN_DESCRIPTOR_GET(o, f)
#define KEYMIX_IN_DESCRIPTOR_GET(o, f)                                                        \
	(f##_shared ? (keymix_signed_chunk)((keymix_chunk)(KEYMIX_SHARED_BITS(o, f)) << f##_up) \
			      >> f##_up & f##_keep :                                          \
		      (int64_t)keymix_sign_extend(keymix_read(keymix_memory, o##_keymix_size, \
			      f##_order | o##_keymix_access, f##_low, f##_width), f##_width,  \
			      f##_signed))
#define KEYMIX_IN_DESCRIPTOR_SET(o, f, bits) \
	KEYMIX_IN_MEMORY_ERASE(o, f) KEYMIX_IN_MEMORY_PUT(o, f, bits)
#define KEYMIX_IN_DESCRIPTOR_PUT KEYMIX_IN_MEMORY_PUT
#define KEYMIX_IN_DESCRIPTOR_ERASE KEYMIX_IN_MEMORY_ERASE
#define KEYMIX_IN_DESCRIPTOR_GET_AT KEYMIX_IN_LAYOUT_GET_AT
#define KEYMIX_IN_DESCRIPTOR_SET_AT KEYMIX_IN_LAYOUT_SET_AT
#define KEYMIX_IN_DESCRIPTOR_SOURCE(o) const volatile struct o##_slot *keymix_slot
#define KEYMIX_IN_DESCRIPTOR_TARGET(o) volatile struct o##_slot *keymix_slot

/*
 * Load the words that hold bits @low to @top, but for those that @skip marks, counted from
 * the first. What follows a load of the owner's bit, or comes before a store, stays there.
 */
#define KEYMIX_WORD_WITH(o, order, bit) \
	((uint32_t)KEYMIX_BYTE_AT(o##_keymix_size, order, (bit) / 8) / o##_keymix_slot_bytes)
#define KEYMIX_IN_DESCRIPTOR_OPEN(o, f, low, top, skip)                                       \
	o##_keymix_slot_word keymix_words[o##_keymix_size / o##_keymix_slot_bytes];           \
	uint8_t *const keymix_memory = (uint8_t *)keymix_words;                               \
	const uint32_t keymix_from = KEYMIX_WORD_WITH(o, f##_order, f##_order & 1 ? top : low); \
	const uint32_t keymix_to = KEYMIX_WORD_WITH(o, f##_order, f##_order & 1 ? low : top); \
	const uint32_t keymix_skip = skip;                                                    \
											      \
	KEYMIX_COPY_WORDS(keymix_words, keymix_slot->words)                                   \
	if (+f##_low == +o##_keymix_owner)                                                    \
		keymix_dma_read_barrier();
#define KEYMIX_IN_DESCRIPTOR_CLOSE(o, f)                                                      \
	if (+f##_low == +o##_keymix_owner)                                                    \
		keymix_dma_write_barrier();                                                   \
	KEYMIX_COPY_WORDS(keymix_slot->words, keymix_words)
#define KEYMIX_COPY_WORDS(to, from)                                                           \
	to[keymix_from] = from[keymix_from];                                                  \
	for (uint32_t keymix_i = keymix_from + 1; keymix_i < keymix_to; keymix_i++)           \
		if (!(keymix_skip >> (keymix_i - keymix_from) % 32 & 1))                      \
			to[keymix_i] = from[keymix_i];                                        \
	if (keymix_to != keymix_from)                                                         \
		to[keymix_to] = from[keymix_to];

/* clang-format on */

#endif
