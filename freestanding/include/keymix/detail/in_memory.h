/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How the kinds of field reach their bits in a layout, which are at keymix_memory. Each holder of
 * bits has the macros below: see also in_register.h and descriptor_macros.h.
 *
 *	_PLACE(o, f)         facts of a run of bits, from f##_low, f##_width and f##_order
 *	_TAKES(...)          facts that add up what the fields so far have taken
 *	_TOTALS(o, last)     the owner's facts, from those of its last field
 *	_READ, _PUT          a run, beside its neighbours
 *	_GATHER              _PUT, but it may wait for the next field. Its facts are _GATHERS;
 *	                     a kind that does not use it has _PASSES in their place.
 *	_GET, _SET           a run alone; _GET_AT and _SET_AT, an array's element keymix_index
 *	_SOURCE, _TARGET     the first parameter of a getter and of a setter
 *	_OPEN, _OPEN_TARGET  what those two do first, for bits @low to @top
 *	_CLOSE               what a setter does last
 */
#ifndef KEYMIX_DETAIL_IN_MEMORY_H
#define KEYMIX_DETAIL_IN_MEMORY_H

#include <keymix/detail/declare.h>

/* Reverse the bytes of a word of any size. */
#define keymix_swap_word(word) (keymix_swap(word) >> (KEYMIX_CHUNK_BITS - 8 * sizeof(word)))

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/*
 * Most runs lie in one word, keymix_words[f##_at], and are then f##_shared: a shift and a mask.
 * Any other goes to field.h. f##_far is how far from the start the lowest bit is, in the
 * direction of the order.
 */
#define KEYMIX_IN_MEMORY_PLACE(o, f)                                                          \
	f##_far = f##_order & 1 ? o##_keymix_bits - 1 - f##_low : f##_low,                    \
	f##_at = f##_far / o##_keymix_word_bits ^ (f##_order & 2 ? o##_keymix_twist : 0),     \
	KEYMIX_WORD_FACTS(o, f, (f##_far ^ -(f##_order & 1))),                                \
	f##_shared = f##_shift + f##_width <= o##_keymix_word_bits && f##_at < o##_keymix_words, \
	f##_swap = o##_keymix_swaps >> f##_order & 1
#define KEYMIX_SHARED_WORD(o, f, swap) \
	(f##_swap ? (o##_keymix_word)swap(keymix_words[f##_at]) : keymix_words[f##_at])

/* Replace some bits of a word. @keymix_word is twice its index, and 1 more if it is swapped. */
#define KEYMIX_DEFINE_REPLACE(o)                                                              \
	KEYMIX_ALWAYS_INLINE void o##_keymix_replace(o##_keymix_word *keymix_words,           \
		int32_t keymix_word, o##_keymix_word keymix_mask, o##_keymix_word keymix_bits) \
	{                                                                                     \
		if (keymix_word & 1) {                                                        \
			keymix_mask = (o##_keymix_word)keymix_swap_word(keymix_mask);         \
			keymix_bits = (o##_keymix_word)keymix_swap_word(keymix_bits);         \
		}                                                                             \
		keymix_words += keymix_word >> 1;                                             \
		*keymix_words = (o##_keymix_word)((*keymix_words & ~keymix_mask) | keymix_bits); \
	}
#define KEYMIX_WRITE_FAR(o, f, value)                                                         \
	keymix_write(keymix_memory, o##_keymix_size, f##_order + +o##_keymix_access, f##_low, \
		     f##_width, (uint64_t)value);
#define KEYMIX_IN_MEMORY_PUT(o, f, value)                                                     \
	if (f##_shared)                                                                       \
		o##_keymix_replace(keymix_words, 2 * f##_at + f##_swap,                       \
			(o##_keymix_word)(f##_shared ? (uint64_t)f##_mask << f##_shift : 0),  \
			KEYMIX_TO_WORD(o, f, (uint64_t)value));                               \
	else                                                                                  \
		KEYMIX_WRITE_FAR(o, f, value)

/*
 * Numbers that follow each other in one word gather in keymix_bits, as they would by hand. After
 * a field, the bits f##_held of word f##_open are there. A field in another word stores them.
 */
#define KEYMIX_IN_MEMORY_GATHERS(f, before)                                                   \
	, f##_open = f##_shared ? 2 * f##_at + f##_swap : +before##_open,                     \
	f##_opens = f##_open != before##_open,                                                \
	f##_held = (f##_opens ? 0 : before##_held) |                                          \
		   (f##_shared ? (int64_t)((uint64_t)f##_mask << f##_shift) : 0)
#define KEYMIX_IN_MEMORY_PASSES(f, before) , f##_open = before##_open, f##_held = before##_held
#define KEYMIX_IN_MEMORY_GATHER(o, f, before, value)                                          \
	if (f##_opens && before##_open >= 0)                                                  \
		o##_keymix_replace(keymix_words, before##_open, (o##_keymix_word)before##_held, \
				   keymix_bits);                                              \
	if (f##_shared)                                                                       \
		keymix_bits = (f##_opens ? 0 : keymix_bits) |                                 \
			      KEYMIX_TO_WORD(o, f, (uint64_t)value);                          \
	else                                                                                  \
		KEYMIX_WRITE_FAR(o, f, value)
#define KEYMIX_WORDS_AT(o, qualifier)                                                         \
	KEYMIX_ATTRIBUTE(__unused__) qualifier o##_keymix_word *const keymix_words =          \
		(qualifier o##_keymix_word *)(qualifier void *)keymix_memory;

/*
 * This finds an overlap with the fields just before, in the same 64 bits, and can then name
 * the field. KEYMIX_CLAIMS finds every other.
 */
#define KEYMIX_IN_LAYOUT_TAKES(o, f, before, role, group, bits, ones, text)                   \
	KEYMIX_WITH_SIGN(f), f##_text = before##_text + text, f##_group = group,              \
	f##_bits = (int64_t)(bits),                                                           \
	f##_earlier = +before##_group == f##_group ? before##_taken : 0,                      \
	f##_taken = f##_earlier | f##_bits

/* A layout. A run whose f##_span bytes are a word of their own, at f##_first, is f##_alone. */

#define KEYMIX_IN_LAYOUT_HELP \
	"write (type, name, high bit, low bit), or a macro such as KEYMIX_ARRAY()"
#define KEYMIX_IN_LAYOUT_WIDE_HELP \
	" holds, of 1 to 64 bits; for more, write KEYMIX_ARRAY() or KEYMIX_BYTES_AT()"
#define KEYMIX_IN_LAYOUT_keymix_end ~, KEYMIX_AS_END
#define KEYMIX_IN_LAYOUT_keymix_too_many ~, KEYMIX_AS_TOO_MANY
#define KEYMIX_IN_LAYOUT_TOTALS(o, last) \
	o##_keymix_open = last##_open, o##_keymix_held = last##_held
#define KEYMIX_IN_LAYOUT_MASK(o, f, name)
#define KEYMIX_IN_LAYOUT_PLACE(o, f)                                                          \
	KEYMIX_IN_MEMORY_PLACE(o, f), f##_span = ((f##_low & 7) + f##_width + 7) / 8 & 15,    \
	f##_first = f##_far / 8 - (f##_order ? f##_span - 1 : 0),                             \
	f##_alone = o##_keymix_spans >> f##_span & 1
#define KEYMIX_IN_LAYOUT_READ(o, f, otherwise)                                                \
	(f##_shared ?                                                                         \
		 KEYMIX_FROM_WORD(o, f, KEYMIX_SHARED_WORD(o, f, __builtin_bswap32), f##_shift) : \
		 (int64_t)otherwise)
#define KEYMIX_IN_LAYOUT_GET(o, f)                                                            \
	(f##_alone ? KEYMIX_FROM_WORD(o, f,                                                   \
			keymix_load((const uint8_t *)keymix_memory + f##_first, f##_span,     \
				    f##_order), (f##_low & 7)) :                              \
		     keymix_get_alone(keymix_memory, o##_keymix_size, f##_order, f##_low,     \
				      f##_width, f##_signed))
#define KEYMIX_IN_LAYOUT_SET(o, f, bits)                                                      \
	f##_alone ? keymix_write_word(keymix_memory, f##_first, f##_span, f##_order, f##_low & 7, \
				      f##_width, (uint32_t)KEYMIX_OWN_BITS(f, bits)) :        \
		    keymix_write_alone(keymix_memory, o##_keymix_size, f##_order, f##_low,    \
				       f##_width, bits);
#define KEYMIX_IN_LAYOUT_GATHERS KEYMIX_IN_MEMORY_GATHERS
#define KEYMIX_IN_LAYOUT_PASSES KEYMIX_IN_MEMORY_PASSES
#define KEYMIX_IN_LAYOUT_GATHER KEYMIX_IN_MEMORY_GATHER
#define KEYMIX_IN_LAYOUT_PUT KEYMIX_IN_MEMORY_PUT
#define KEYMIX_IN_LAYOUT_GET_AT(o, f)                                                         \
	keymix_read_element(keymix_memory, o##_keymix_size, f##_order, f##_start, f##_width,  \
			    f##_step, (uint32_t)keymix_index)
#define KEYMIX_IN_LAYOUT_SET_AT(o, f, bits)                                                   \
	keymix_write_element(keymix_memory, o##_keymix_size, f##_order, f##_start, f##_width, \
			     f##_step, (uint32_t)keymix_index, bits);
#define KEYMIX_IN_LAYOUT_SOURCE(o) o##_keymix_source keymix_memory
#define KEYMIX_IN_LAYOUT_TARGET(o) o##_keymix_target keymix_memory
#define KEYMIX_IN_LAYOUT_OPEN(o, f, low, top, skip)
#define KEYMIX_IN_LAYOUT_OPEN_TARGET(o, f, low, top, skip)
#define KEYMIX_IN_LAYOUT_CLOSE(o, f)

/* clang-format on */

#endif
