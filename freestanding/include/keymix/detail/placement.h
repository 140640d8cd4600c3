/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Where a field lies in a layout, at keymix_memory, or in a register, whose value is keymix_word.
 * Each of those is a holder of bits, as keys and descriptors are, and has these macros:
 *
 *	_SUMS              facts that add up what the fields so far have taken
 *	_PLACE, _NO_PLACE  facts of a run of bits; what any other field has in their stead
 *	_NAMED             the facts that go by the field's name
 *	_READ, _PUT        a run, beside its neighbours
 *	_GET, _SET         a run alone, whose first parameters are _SOURCE and _TARGET
 *	_OPEN, _CLOSE      what the getter and the setter of any other kind do first and last
 */
#ifndef KEYMIX_DETAIL_PLACEMENT_H
#define KEYMIX_DETAIL_PLACEMENT_H

#include <keymix/detail/declare.h>

#pragma GCC system_header
/* clang-format off */

/* The bits from @a to @b in the owner's numbering, as f##_width bits from f##_low up. */
#define KEYMIX_BETWEEN(o, f, a, b)                                                            \
	f##_a = (a), f##_b = (b), f##_min = f##_a < f##_b ? f##_a : f##_b,                    \
	f##_width = f##_a + 1LL + f##_b - f##_min - f##_min, f##_order = o##_keymix_order,    \
	f##_low = o##_keymix_msb_0 ? o##_keymix_bits - f##_min - f##_width : f##_min

/* Each field gives f##_low and f##_top, its lowest and its highest bit, and ends with this. */
#define KEYMIX_CHECK_PLACE(o, f, name)                                                        \
	KEYMIX_ASSERT(f##_low >= 0 && +f##_top < o##_keymix_bits, "keymix: field " #name " of " #o \
		      " lies past the end: bits and bytes count from 0");                     \
	KEYMIX_ASSERT(!(f##_earlier & f##_own),                                               \
		      "keymix: field " #name " of " #o " overlaps a field before it");

/*
 * That names a field that overlaps its neighbours in the list. In a layout each field also claims
 * its bits as case labels of one switch, in the layout's own order, so the compiler finds any
 * overlap without comparing pairs. A label that may not be needed is a negative number of its own.
 */
#define KEYMIX_CLAIMS(more) more(KEYMIX_CLAIMS_)
#define KEYMIX_CLAIMS_(k, form, role, in, o, f, ...) \
	form##_CLAIM(o, f, KEYMIX_ANY_ORDER) KEYMIX_CLAIMS
#define KEYMIX_NOTHING_CLAIM KEYMIX_DROP
#define KEYMIX_BIT_0_OF(o, order, byte) 8LL * KEYMIX_BYTE_AT(+o##_keymix_size, order, byte)
#define KEYMIX_CLAIM_IF(f, n, needed, low, top) \
	case needed ? low : -64LL * f##_nth - n ... needed ? top : -64LL * f##_nth - n:

/* Layouts that are little-endian have a pass of their own, in which a signal takes fewer labels. */
#define KEYMIX_CLAIMS_FOR(numbering) KEYMIX_SECOND_OF(KEYMIX_PASTE(KEYMIX_CLAIMS_FOR, _, \
	KEYMIX_SECOND_OF(KEYMIX_IS_TUPLE numbering, numbering)), KEYMIX_CLAIMS)
#define KEYMIX_CLAIMS_FOR_0x4b00 ~, KEYMIX_LITTLE_CLAIMS
#define KEYMIX_LITTLE_CLAIMS(more) more(KEYMIX_LITTLE_CLAIMS_)
#define KEYMIX_LITTLE_CLAIMS_(k, form, role, in, o, f, ...) \
	form##_CLAIM(o, f, KEYMIX_LITTLE_ORDER) KEYMIX_LITTLE_CLAIMS

#define KEYMIX_IN_LAYOUT_HELP \
	"write (type, name, high bit, low bit), or a macro such as KEYMIX_ARRAY()"
#define KEYMIX_IN_LAYOUT_WIDER "KEYMIX_ARRAY() or KEYMIX_BYTES_AT()"
#define KEYMIX_IN_LAYOUT_NAMED KEYMIX_BY_NAME
#define KEYMIX_IN_LAYOUT_SOURCE(o) o##_keymix_source keymix_memory
#define KEYMIX_IN_LAYOUT_TARGET(o) o##_keymix_target keymix_memory
#define KEYMIX_IN_LAYOUT_OPEN KEYMIX_DROP
#define KEYMIX_IN_LAYOUT_CLOSE KEYMIX_DROP
/* Its neighbours are the run before it, and the latest fields that start in the same 64 bits. */
#define KEYMIX_IN_LAYOUT_SUMS(f, before, role, group, bits)                                   \
	f##_group = group, f##_own = (int64_t)(bits),                                         \
	f##_earlier = f##_head < before##_tail && f##_tail > before##_head ? +f##_own :       \
		      +before##_group == f##_group ? before##_taken : 0,                      \
	f##_taken = f##_earlier | f##_own,
#define KEYMIX_RUN(f, order, low, width) \
	f##_head = 65536LL * (order) + low, f##_tail = f##_head + width,

/*
 * Most runs lie in one word, keymix_words[f##_at], and are then f##_shared: a shift and a mask. A
 * run whose f##_span bytes are a word of their own, at f##_first, is f##_alone. Any other goes to
 * buffer.h. f##_far is how far from the start the lowest bit is, in the direction of the order.
 *
 * Runs that follow each other in one word gather in keymix_bits, as they would by hand. After a
 * field, the bits f##_held of the word f##_open are there. A field in another word stores them.
 */
#define KEYMIX_IN_LAYOUT_PLACE(o, f, before) KEYMIX_RUN(f, f##_order, f##_low, f##_width)     \
	f##_far = f##_order & 1 ? o##_keymix_bits - 1 - f##_low : f##_low,                    \
	f##_at = f##_far / o##_keymix_word_bits ^ (f##_order & 2 ? o##_keymix_twist : 0),     \
	KEYMIX_WORD_FACTS(o, f, (f##_far ^ -(f##_order & 1)))                                 \
	f##_swap = o##_keymix_swaps >> f##_order & 1,                                         \
	f##_shared = f##_shift + f##_width <= o##_keymix_word_bits && f##_at < o##_keymix_words, \
	f##_span = ((f##_low & 7) + f##_width + 7) / 8 & 15,                                  \
	f##_alone = o##_keymix_spans >> f##_span & 1,                                         \
	f##_first = f##_far / 8 - (f##_order ? f##_span - 1 : 0),                             \
	f##_open = f##_shared ? 2 * f##_at + f##_swap : +before##_open,                       \
	f##_held = (f##_open == +before##_open ? before##_held : 0) |                         \
		   (int64_t)((uint64_t)(f##_shared * f##_mask) << f##_shift),
#define KEYMIX_IN_LAYOUT_NO_PLACE(f, before) KEYMIX_RUN(f, 0, 0, 0) KEYMIX_STILL_OPEN(f, before)
#define KEYMIX_STILL_OPEN(f, before) f##_open = before##_open, f##_held = before##_held,
#define KEYMIX_IN_LAYOUT_READ(o, f, name) (f##_shared ?                                       \
	KEYMIX_FROM_WORD(o, f, KEYMIX_SHARED_WORD(o, f, __builtin_bswap32), f##_shift) :      \
	(int64_t)o##_get_##name(keymix_memory))
#define KEYMIX_SHARED_WORD(o, f, swap) \
	(f##_swap ? (o##_keymix_word)swap(keymix_words[f##_at]) : keymix_words[f##_at])
#define KEYMIX_IN_LAYOUT_PUT(o, f, before, bits)                                              \
	if (f##_open != +before##_open && before##_held != 0)                                 \
		KEYMIX_STORE_BITS(o, before);                                                 \
	if (f##_shared)                                                                       \
		keymix_bits = (f##_open == +before##_open ? keymix_bits : 0) |                \
			      KEYMIX_TO_WORD(o, f, bits);                                     \
	else                                                                                  \
		KEYMIX_WRITE_FAR(o, f, bits);
#define KEYMIX_WRITE_FAR(o, f, bits) keymix_write(keymix_memory, o##_keymix_size, \
	f##_order + +o##_keymix_access, f##_low, f##_width, bits)
#define KEYMIX_STORE_BITS(o, f) \
	o##_keymix_store_bits(keymix_words, f##_open, (o##_keymix_word)f##_held, keymix_bits)
#define KEYMIX_IN_LAYOUT_GET(o, f) (f##_alone ?                                               \
	KEYMIX_FROM_WORD(o, f, keymix_load((const uint8_t *)keymix_memory + f##_first, f##_span, \
					   f##_order), (f##_low & 7)) :                       \
	keymix_get_alone(keymix_memory, o##_keymix_size, f##_order, f##_low, f##_width, f##_signed))
#define KEYMIX_IN_LAYOUT_SET(o, f, bits) f##_alone ?                                          \
	keymix_write_word(keymix_memory, f##_first, f##_span, f##_order,                      \
			  (uint32_t)f##_mask << (f##_low & 7),                                \
			  (uint32_t)KEYMIX_OWN_BITS(f, bits) << (f##_low & 7)) :              \
	keymix_write_alone(keymix_memory, o##_keymix_size, f##_order, f##_low, f##_width, 0, bits);

/* A register adds up the bits that are read, those written, and those written as 0 and as 1. */
#define KEYMIX_IN_REGISTER_HELP KEYMIX_IN_LAYOUT_HELP " that suits a register"
#define KEYMIX_IN_REGISTER_WIDER "KEYMIX_ARRAY()"
#define KEYMIX_IN_REGISTER_NAMED(o, name, f, sort) \
	KEYMIX_BY_NAME(o, name, f, sort) o##_keymix_mask_##name = f##_own,
#define KEYMIX_IN_REGISTER_SOURCE(o) o##_keymix_word keymix_word
#define KEYMIX_IN_REGISTER_TARGET(o) o##_keymix_word *keymix_value
#define KEYMIX_IN_REGISTER_SUMS(f, before, role, group, bits) \
	f##_own = (int64_t)(bits), role##_ADDS(f, before)
#define KEYMIX_READ_WRITE_ADDS(f, before)                                                     \
	f##_earlier = before##_read | before##_written, f##_read = before##_read | f##_own,   \
	f##_written = before##_written | f##_own, f##_zeros = before##_zeros,                 \
	f##_ones = before##_ones, f##_is_read = 1,
#define KEYMIX_IN_REGISTER_PLACE(o, f, before) KEYMIX_WORD_FACTS(o, f, f##_low)
#define KEYMIX_IN_REGISTER_NO_PLACE KEYMIX_DROP
#define KEYMIX_IN_REGISTER_READ(o, f, name) (f##_is_read ? KEYMIX_IN_REGISTER_GET(o, f) : 0)
#define KEYMIX_IN_REGISTER_PUT(o, f, before, bits) keymix_word |= KEYMIX_TO_WORD(o, f, bits);
#define KEYMIX_IN_REGISTER_GET(o, f) (KEYMIX_FROM_WORD(o, f, keymix_word, f##_shift))
#define KEYMIX_IN_REGISTER_SET(o, f, bits) \
	*keymix_value = KEYMIX_HARMLESS(o, *keymix_value, f##_own) | KEYMIX_TO_WORD(o, f, bits);
/* @word without the bits of @mask, with its fixed bits, and such that it clears no flag. */
#define KEYMIX_HARMLESS(o, word, mask)                                                        \
	(o##_keymix_word)((word & (o##_keymix_word)(~(uint64_t)(+o##_keymix_zeros | +mask) &  \
			  KEYMIX_ONES(o##_keymix_bits))) | (o##_keymix_word)o##_keymix_ones)

#endif
