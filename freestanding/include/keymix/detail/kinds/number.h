/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * An integer in one run of bits, in each of its forms, and fixed bits. The other kinds of
 * field follow this file; docs/development.md lists the macros that a kind has.
 */
#ifndef KEYMIX_DETAIL_KINDS_NUMBER_H
#define KEYMIX_DETAIL_KINDS_NUMBER_H

#include <keymix/detail/placement.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* A form gives f##_width, f##_low and f##_order, and ends with this. */
#define KEYMIX_NUMBER_FACTS(in, o, f, role, before, type, name, group, bits)                  \
	f##_top = f##_low - 1LL + f##_width, KEYMIX_INTEGER_FACTS(f, type),                   \
	KEYMIX_RANGE_FACTS(f), in##_PLACE(o, f),                                              \
	in##_TAKES(o, f, before, role, group, bits, 0, KEYMIX_NUMBER_TEXT(f, name)),          \
	KEYMIX_BY_NAME(o, name, f, f##_signed + 8 * f##_order)                                \
	in##_MASK(o, f, name) in##_GATHERS(f, before) };                                      \
	KEYMIX_CHECK_WIDTH(in, o, f, name, type) KEYMIX_CHECK_PLACE(o, f, name)
#define KEYMIX_RUN_BITS(f) (uint64_t)f##_mask << (f##_low & 63)

#define KEYMIX_IN_LAYOUT_4 ~, KEYMIX_AS_RANGE
#define KEYMIX_IN_DESCRIPTOR_4 ~, KEYMIX_AS_RANGE
#define KEYMIX_IN_REGISTER_4 ~, KEYMIX_AS_RANGE
#define KEYMIX_AS_RANGE(...) KEYMIX_TUPLE(KEYMIX_NUMBER, KEYMIX_AS_RANGE, __VA_ARGS__)
#define KEYMIX_AS_RANGE_FACTS(in, o, f, role, before, type, name, a, b)                       \
	KEYMIX_FACTS { KEYMIX_BETWEEN(o, f, a, b),                                            \
	KEYMIX_NUMBER_FACTS(in, o, f, role, before, type, name, f##_low / 64, KEYMIX_RUN_BITS(f))
#define KEYMIX_AS_RANGE_CLAIM(o, f, signals) case f##_low ... f##_top:

#define KEYMIX_IN_LAYOUT_keymix_by_mask ~, KEYMIX_AS_MASK
#define KEYMIX_IN_DESCRIPTOR_keymix_by_mask ~, KEYMIX_AS_MASK
#define KEYMIX_IN_REGISTER_keymix_by_mask ~, KEYMIX_AS_MASK
#define KEYMIX_AS_MASK(...) KEYMIX_TUPLE(KEYMIX_NUMBER, KEYMIX_AS_MASK, __VA_ARGS__)
#define KEYMIX_AS_MASK_FACTS(in, o, f, role, before, type, name, mask, ...)                   \
	KEYMIX_FACTS { f##_given = (int64_t)(mask), f##_order = o##_keymix_order,             \
	f##_low = __builtin_ctzll((uint64_t)f##_given | 1ULL << 63),                          \
	f##_width = __builtin_popcountll((uint64_t)f##_given),                                \
	KEYMIX_NUMBER_FACTS(in, o, f, role, before, type, name, 0, KEYMIX_RUN_BITS(f))        \
	KEYMIX_ASSERT(f##_given == f##_bits, "keymix: field " #name " of " #o                 \
		      " has a mask with a gap: write KEYMIX_SPLIT()");
#define KEYMIX_AS_MASK_CLAIM KEYMIX_AS_RANGE_CLAIM

/* The signals of a DBC file. A Motorola signal starts at its most significant bit. */
#define KEYMIX_IN_LAYOUT_keymix_intel ~, KEYMIX_AS_INTEL
#define KEYMIX_IN_DESCRIPTOR_keymix_intel ~, KEYMIX_AS_INTEL
#define KEYMIX_AS_INTEL(...) KEYMIX_TUPLE(KEYMIX_NUMBER, KEYMIX_AS_INTEL, __VA_ARGS__)
#define KEYMIX_AS_INTEL_FACTS(in, o, f, role, before, type, name, start, width, tag)          \
	KEYMIX_FACTS { f##_width = (width), f##_low = (start), f##_order = 0,                 \
	KEYMIX_NUMBER_FACTS(in, o, f, role, before, type, name, f##_low / 64,                 \
			    o##_keymix_order != 0 ? 0 : KEYMIX_RUN_BITS(f))
#define KEYMIX_AS_INTEL_CLAIM(o, f, signals) signals##_INTEL(o, f)

#define KEYMIX_IN_LAYOUT_keymix_motorola ~, KEYMIX_AS_MOTOROLA
#define KEYMIX_IN_DESCRIPTOR_keymix_motorola ~, KEYMIX_AS_MOTOROLA
#define KEYMIX_AS_MOTOROLA(...) KEYMIX_TUPLE(KEYMIX_NUMBER, KEYMIX_AS_MOTOROLA, __VA_ARGS__)
#define KEYMIX_AS_MOTOROLA_FACTS(in, o, f, role, before, type, name, start, width, tag)       \
	KEYMIX_FACTS { f##_width = (width), f##_start = (start),                              \
	f##_low = +o##_keymix_bits - (f##_start ^ 7) - f##_width, f##_order = KEYMIX_REVERSED, \
	KEYMIX_NUMBER_FACTS(in, o, f, role, before, type, name, f##_start / 64,               \
			    o##_keymix_order != 0 ? 0 : __builtin_bswap64(                    \
			(uint64_t)f##_mask << (-f##_width & 63) >> ((f##_start ^ 7) & 63)))
#define KEYMIX_AS_MOTOROLA_CLAIM(o, f, signals) signals##_MOTOROLA(o, f)

/* The kind */

#define KEYMIX_NUMBER_MEMBER(f, name, type) type name;
#define KEYMIX_NUMBER_MATCH(o, f, name, type) KEYMIX_MATCH_INTEGER(o, f, name, keymix_self->name)
#define KEYMIX_NUMBER_READ(in, o, f, name, type) \
	keymix_self->name = (type)in##_READ(o, f, o##_get_##name(keymix_memory));
#define KEYMIX_NUMBER_TEST(f, name, type)                                                     \
	if (KEYMIX_OUT_OF_RANGE(f, type, keymix_self->name))                                  \
		return true;
#define KEYMIX_NUMBER_BLAME(f, name, type)                                                    \
	if (KEYMIX_OUT_OF_RANGE(f, type, keymix_self->name))                                  \
		return #name;
#define KEYMIX_NUMBER_PUT(in, o, f, name, type, before) in##_GATHER(o, f, before, keymix_self->name)
#define KEYMIX_NUMBER_PRINT(o, f, name, type, label) \
	keymix_text_number(keymix_out, label, (uint64_t)keymix_self->name, f##_signed);
#define KEYMIX_NUMBER_GIVEN(f, name, type) KEYMIX_ARGUMENT(f##_signed) name;
#define KEYMIX_NUMBER_DEFAULT(f, name, type) keymix_given->name = 0;
#define KEYMIX_NUMBER_PROBE(f, name, type) KEYMIX_PROBE_TYPE(f) name;
#define KEYMIX_NUMBER_TAKE(f, name, type)                                                     \
	if (keymix_misfits(keymix_given->name, f##_width, f##_signed))                        \
		return true;                                                                  \
	keymix_self->name = (type)KEYMIX_BITS_IN(keymix_given->name);

#define KEYMIX_NUMBER_GETTER(in, o, f, name, type)                                            \
	KEYMIX_ALWAYS_INLINE type o##_get_##name(in##_SOURCE(o))                              \
	{                                                                                     \
		in##_OPEN(o, f, f##_low, f##_top, 0)                                          \
		return (type)in##_GET(o, f);                                                  \
	}
#define KEYMIX_NUMBER_SETTER(in, o, f, name, type)                                            \
	KEYMIX_SETTER int32_t o##_set_##name(in##_TARGET(o),                                  \
		KEYMIX_ARGUMENT(f##_signed) keymix_in)                                        \
	{                                                                                     \
		if (KEYMIX_MISFITS(f, keymix_in))                                             \
			return -KEYMIX_ERANGE;                                                \
		{                                                                             \
			in##_OPEN_TARGET(o, f, f##_low, f##_top, 0)                           \
			in##_SET(o, f, KEYMIX_BITS_IN(keymix_in))                             \
			in##_CLOSE(o, f)                                                      \
		}                                                                             \
		return 0;                                                                     \
	}
#define KEYMIX_NUMBER_CLEARER(in, o, f, name, type)                                           \
	KEYMIX_SETTER o##_keymix_word o##_clear_##name(o##_keymix_word keymix_word)           \
	{                                                                                     \
		return KEYMIX_HARMLESS(o, keymix_word, 0) ^ (o##_keymix_word)f##_bits;        \
	}

/* Fixed bits have no member and no calls. In a register, each write sets them as it does a flag. */

#define KEYMIX_IN_LAYOUT_keymix_fixed ~, KEYMIX_AS_FIXED
#define KEYMIX_IN_DESCRIPTOR_keymix_fixed ~, KEYMIX_AS_FIXED
#define KEYMIX_IN_REGISTER_keymix_fixed ~, KEYMIX_AS_FIXED
#define KEYMIX_AS_FIXED(in, role, o, f, before, field)                                        \
	(KEYMIX_MORE, KEYMIX_NOTHING, KEYMIX_FIXED_BITS, in, o, f, ~, ~, KEYMIX_READ_WRITE,   \
	 KEYMIX_AS_FIXED, before, KEYMIX_EXPAND field)
#define KEYMIX_AS_FIXED_FACTS(in, o, f, role, before, type, name, a, b, value, ...)           \
	KEYMIX_FACTS { KEYMIX_BETWEEN(o, f, a, b), KEYMIX_INTEGER_FACTS(f, uint64_t),         \
	f##_top = f##_low - 1LL + f##_width, in##_PLACE(o, f), f##_value = (int64_t)(value),  \
	in##_TAKES(o, f, before, KEYMIX_CLEARED_BY_1, f##_low / 64, KEYMIX_RUN_BITS(f),       \
		   (uint64_t)f##_value << (f##_low & 63), 0) in##_GATHERS(f, before) };       \
	KEYMIX_ASSERT(f##_width <= 64 && (uint64_t)f##_value <= (uint64_t)f##_mask,           \
		      "keymix: in " #o ", " #value " does not fit the fixed bits " #a " to " #b); \
	KEYMIX_CHECK_PLACE(o, f, KEYMIX_FIXED(a, b, value))
#define KEYMIX_AS_FIXED_CLAIM KEYMIX_AS_RANGE_CLAIM
#define KEYMIX_FIXED_BITS_PUT(in, o, f, name, type, before) in##_GATHER(o, f, before, f##_value)
#define KEYMIX_FIXED_BITS_TEST(...)
#define KEYMIX_FIXED_BITS_BLAME(...)
#define KEYMIX_FIXED_BITS_GIVEN(...)
#define KEYMIX_FIXED_BITS_DEFAULT(...)
#define KEYMIX_FIXED_BITS_PROBE(...)
#define KEYMIX_FIXED_BITS_TAKE(...)

/* clang-format on */

#endif
