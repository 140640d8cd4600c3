/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How the kinds of field reach their bits in a register, whose value is keymix_word, and
 * what a write does to them. in_memory.h lists these macros.
 */
#ifndef KEYMIX_DETAIL_IN_REGISTER_H
#define KEYMIX_DETAIL_IN_REGISTER_H

#include <keymix/detail/declare.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* Roles. A flag counts as written, since each write must give it its harmless value. */
#define KEYMIX_STAYS_0 4
#define KEYMIX_STAYS_1 8
#define KEYMIX_ONLY_READ_FLAGS KEYMIX_IS_READ
#define KEYMIX_ONLY_READ_WRITES(kind) KEYMIX_NOTHING
#define KEYMIX_ONLY_READ_CALLS(kind, ...) kind##_GETTER(__VA_ARGS__)
#define KEYMIX_ONLY_WRITTEN_FLAGS KEYMIX_IS_WRITTEN
#define KEYMIX_ONLY_WRITTEN_WRITES(kind) kind
#define KEYMIX_ONLY_WRITTEN_CALLS(kind, ...) kind##_SETTER(__VA_ARGS__)
#define KEYMIX_CLEARED_BY_1_FLAGS (KEYMIX_READ_WRITE_FLAGS | KEYMIX_STAYS_0)
#define KEYMIX_CLEARED_BY_1_WRITES(kind) KEYMIX_NOTHING
#define KEYMIX_CLEARED_BY_1_CALLS(kind, ...) kind##_GETTER(__VA_ARGS__) kind##_CLEARER(__VA_ARGS__)
#define KEYMIX_CLEARED_BY_0_FLAGS (KEYMIX_READ_WRITE_FLAGS | KEYMIX_STAYS_1)
#define KEYMIX_CLEARED_BY_0_WRITES KEYMIX_CLEARED_BY_1_WRITES
#define KEYMIX_CLEARED_BY_0_CALLS KEYMIX_CLEARED_BY_1_CALLS
#define KEYMIX_NOTHING_CLEARER(...)

/* After the fields have been read, a member that is only written becomes 0. */
#define KEYMIX_ZEROS(m, k, w, in, o, f, type, name, role, ...) role##_ZERO(name) m(KEYMIX_ZEROS_)
#define KEYMIX_ZEROS_(m, k, w, in, o, f, type, name, role, ...) role##_ZERO(name) m(KEYMIX_ZEROS)
#define KEYMIX_READ_WRITE_ZERO(name)
#define KEYMIX_ONLY_READ_ZERO(name)
#define KEYMIX_ONLY_WRITTEN_ZERO(name) keymix_clear(&keymix_self->name, sizeof(keymix_self->name));
#define KEYMIX_CLEARED_BY_1_ZERO(name)
#define KEYMIX_CLEARED_BY_0_ZERO(name)

/* KEYMIX_READ_ONLY() and its like give (field, role, ~, ~, keymix_role). */
#define KEYMIX_REGISTER_FIELD(owner, id, field, before)                                       \
	KEYMIX_SECOND_OF(KEYMIX_PASTE(KEYMIX_UNWRAP, _, KEYMIX_SECOND_OF(KEYMIX_TAG_OF field, 0)), \
			 KEYMIX_WITHOUT_ROLE)(owner, id, field, before)
#define KEYMIX_UNWRAP_keymix_role ~, KEYMIX_WITH_ROLE
#define KEYMIX_WITHOUT_ROLE(...) KEYMIX_READ(KEYMIX_IN_REGISTER, KEYMIX_READ_WRITE, __VA_ARGS__)
#define KEYMIX_WITH_ROLE(owner, id, wrapped, before)                                          \
	KEYMIX_READ(KEYMIX_IN_REGISTER, KEYMIX_SECOND_OF wrapped, owner, id,                  \
		    KEYMIX_FIRST_OF wrapped, before)

#define KEYMIX_IN_REGISTER_HELP                                                               \
	"write (type, name, high bit, low bit), or a macro such as KEYMIX_ARRAY();"           \
	" a register has no bytes, signals or nested layouts"
#define KEYMIX_IN_REGISTER_WIDE_HELP " holds; for more, write KEYMIX_ARRAY()"
#define KEYMIX_IN_REGISTER_keymix_end ~, KEYMIX_AS_END
#define KEYMIX_IN_REGISTER_keymix_too_many ~, KEYMIX_AS_TOO_MANY

/* A bit may be read through one field and written through another. */
#define KEYMIX_IN_REGISTER_TAKES(o, f, before, role, group, bits, ones, text)                 \
	KEYMIX_WITH_SIGN(f), f##_text = before##_text + text,                                 \
	f##_bits = (int64_t)(bits), f##_role = role##_FLAGS,                                  \
	f##_earlier = (f##_role & KEYMIX_IS_READ ? before##_read : 0) |                       \
		      (f##_role & KEYMIX_IS_WRITTEN ? before##_written : 0),                  \
	f##_read = before##_read | (f##_role & KEYMIX_IS_READ ? f##_bits : 0),                \
	f##_written = before##_written | (f##_role & KEYMIX_IS_WRITTEN ? f##_bits : 0),       \
	f##_zeros = before##_zeros | (f##_role & KEYMIX_STAYS_0 ? f##_bits : 0),              \
	f##_ones = before##_ones | (f##_role & KEYMIX_STAYS_1 ? f##_bits : (int64_t)(ones))
#define KEYMIX_IN_REGISTER_TOTALS(o, last)                                                    \
	o##_keymix_written = last##_written, o##_keymix_zeros = last##_zeros,                 \
	o##_keymix_ones = last##_ones

/* @word without the bits of @mask, with its fixed bits, and such that it clears no flag. */
#define KEYMIX_HARMLESS(o, word, mask)                                                        \
	(o##_keymix_word)((word & (o##_keymix_word)(~(uint64_t)(+o##_keymix_zeros | +mask) &  \
			  KEYMIX_ONES(o##_keymix_bits))) | (o##_keymix_word)o##_keymix_ones)

#define KEYMIX_IN_REGISTER_MASK(o, f, name) , o##_keymix_mask_##name = f##_bits
#define KEYMIX_IN_REGISTER_PLACE(o, f) KEYMIX_WORD_FACTS(o, f, f##_low)
#define KEYMIX_IN_REGISTER_READ(o, f, otherwise) (KEYMIX_FROM_WORD(o, f, keymix_word, f##_shift))
#define KEYMIX_IN_REGISTER_GET(o, f) (KEYMIX_FROM_WORD(o, f, keymix_word, f##_shift))
#define KEYMIX_IN_REGISTER_GATHERS(f, before)
#define KEYMIX_IN_REGISTER_PASSES(f, before)
#define KEYMIX_IN_REGISTER_GATHER(o, f, before, value) KEYMIX_IN_REGISTER_PUT(o, f, value)
#define KEYMIX_IN_REGISTER_PUT(o, f, value) keymix_word |= KEYMIX_TO_WORD(o, f, (uint64_t)value);
#define KEYMIX_IN_REGISTER_SET(o, f, bits) \
	keymix_word = KEYMIX_HARMLESS(o, keymix_word, f##_bits) | KEYMIX_TO_WORD(o, f, bits);

/* A word of 64 bits is shifted without the compiler's helper. */
#define KEYMIX_ELEMENT_LOW(f) (uint32_t)(f##_start + f##_step * (int32_t)keymix_index)
#define KEYMIX_TO_ELEMENT(o, f, bits)                                                         \
	(o##_keymix_word)(o##_keymix_size == 8 ? keymix64_shl(bits, KEYMIX_ELEMENT_LOW(f)) :  \
						 keymix32_shl(bits, KEYMIX_ELEMENT_LOW(f)))
#define KEYMIX_IN_REGISTER_GET_AT(o, f)                                                       \
	((o##_keymix_size == 8 ? keymix64_shr(keymix_word, KEYMIX_ELEMENT_LOW(f)) :           \
				 keymix32_shr(keymix_word, KEYMIX_ELEMENT_LOW(f))) &          \
		 (uint64_t)f##_mask)
#define KEYMIX_IN_REGISTER_SET_AT(o, f, bits)                                                 \
	keymix_word = (o##_keymix_word)(                                                      \
		(KEYMIX_HARMLESS(o, keymix_word, 0) &                                         \
		 ~KEYMIX_TO_ELEMENT(o, f, (uint64_t)f##_mask)) |                              \
		KEYMIX_TO_ELEMENT(o, f, KEYMIX_OWN_BITS(f, bits)));
#define KEYMIX_IN_REGISTER_SOURCE(o) o##_keymix_word keymix_word
#define KEYMIX_IN_REGISTER_TARGET(o) o##_keymix_word *keymix_value
#define KEYMIX_IN_REGISTER_OPEN(o, f, low, top, skip)
#define KEYMIX_IN_REGISTER_OPEN_TARGET(o, f, low, top, skip) \
	o##_keymix_word keymix_word = *keymix_value;
#define KEYMIX_IN_REGISTER_CLOSE(o, f) *keymix_value = keymix_word;

/* clang-format on */

#endif
