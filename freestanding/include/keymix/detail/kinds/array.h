/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_ARRAY(): integers at even steps. Element 0 is at bit f##_start. */
#ifndef KEYMIX_DETAIL_KINDS_ARRAY_H
#define KEYMIX_DETAIL_KINDS_ARRAY_H

#include <keymix/detail/placement.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_array ~, KEYMIX_AS_ARRAY
#define KEYMIX_IN_DESCRIPTOR_keymix_array ~, KEYMIX_AS_ARRAY
#define KEYMIX_IN_REGISTER_keymix_array ~, KEYMIX_AS_ARRAY
#define KEYMIX_AS_ARRAY(...) KEYMIX_TUPLE(KEYMIX_ELEMENTS, KEYMIX_AS_ARRAY, __VA_ARGS__)

/* f##_reach is from the lowest element to the highest, and f##_comb has a 1 where each starts. */
#define KEYMIX_AS_ARRAY_FACTS(in, o, f, role, before, type, name, a, b, tag, count, step)     \
	KEYMIX_FACTS { KEYMIX_BETWEEN(o, f##_0, a, b), f##_order = o##_keymix_order,          \
	f##_width = f##_0_width, f##_start = f##_0_low, KEYMIX_INTEGER_FACTS(f, type),        \
	KEYMIX_COUNT_FACTS(f, count),                                                         \
	f##_step = f##_count == 1 ? +f##_width : (o##_keymix_msb_0 ? -1 : 1) * (int64_t)(step), \
	f##_stride = f##_step < 0 ? -f##_step : +f##_step,                                    \
	f##_reach = (f##_count - 1LL) * f##_stride,                                           \
	f##_low = f##_step < 0 ? f##_start - f##_reach : +f##_start,                          \
	f##_top = f##_low + f##_reach + f##_width - 1,                                        \
	f##_runs = f##_stride <= f##_width ? 1 : f##_count < 64 ? +f##_count : 64,            \
	f##_comb = (int64_t)(f##_reach < 1 || f##_reach > 63 ? 1 :                            \
		KEYMIX_ONES(f##_reach) / KEYMIX_ONES(f##_stride) << f##_stride % 64 | 1),     \
	in##_TAKES(o, f, before, role, f##_low / 64,                                          \
		   (uint64_t)f##_mask * (uint64_t)f##_comb << (f##_low & 63), 0,              \
		   (int64_t)sizeof(#name) + 3 + f##_count * (3LL + f##_width / 3)),           \
	KEYMIX_RANGE_FACTS(f), KEYMIX_BY_NAME(o, name, f, KEYMIX_SCATTERED(f))                \
	in##_MASK(o, f, name) in##_PASSES(f, before) };                                       \
	KEYMIX_CHECK_WIDTH(in, o, f, name, type) KEYMIX_CHECK_COUNT(o, f, name)               \
	KEYMIX_ASSERT(f##_stride >= f##_width, "keymix: element 1 of field " #name " of " #o  \
		      " overlaps element 0: the step is less than the width");                \
	KEYMIX_CHECK_PLACE(o, f, name[0] to name[count - 1])

/* Other fields may lie between the first 64 elements. The last label takes all that is left. */
#define KEYMIX_AS_ARRAY_CLAIM(o, f, signals) KEYMIX_EACH_INDEX(KEYMIX_CLAIM_ELEMENT, f)
#define KEYMIX_CLAIM_ELEMENT(f, id, n, before)                                                \
	KEYMIX_CLAIM_IF(f, n, n < f##_runs, f##_low + n##LL * f##_stride,                     \
		(n + 1 < f##_runs ? f##_low + n##LL * f##_stride + f##_width - 1 : +f##_top))

#define KEYMIX_ELEMENTS_TYPE KEYMIX_NUMBER_TYPE
#define KEYMIX_ELEMENTS_MEMBER(f, name, type) type name[f##_count];
#define KEYMIX_ELEMENTS_MATCH(o, f, name, type)                                               \
	KEYMIX_MATCH(o, name,                                                                 \
		sizeof(keymix_self->name) == f##_count * sizeof(keymix_self->name[0]))        \
	KEYMIX_MATCH_INTEGER(o, f, name, keymix_self->name[0])
#define KEYMIX_ELEMENTS_READ(in, o, f, name, type)                                            \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		KEYMIX_ELEMENT(name) =                                                        \
			(type)keymix_sign_extend(in##_GET_AT(o, f), f##_width, f##_signed);
#define KEYMIX_ELEMENTS_TEST(f, name, type)                                                   \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		if (KEYMIX_OUT_OF_RANGE(f, type, KEYMIX_ELEMENT(name)))                       \
			return true;
#define KEYMIX_ELEMENTS_BLAME(f, name, type) \
	KEYMIX_BLAME_ELEMENT(f, name, KEYMIX_OUT_OF_RANGE(f, type, KEYMIX_ELEMENT(name)))
#define KEYMIX_ELEMENTS_PUT(in, o, f, name, type, before) \
	KEYMIX_EACH_ELEMENT(f) { in##_SET_AT(o, f, (uint64_t)KEYMIX_ELEMENT(name)) }
#define KEYMIX_ELEMENTS_PRINT(o, f, name, type, label)                                        \
	keymix_text_string(keymix_out, label);                                                \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		keymix_text_number(keymix_out, keymix_index ? " " : "[",                      \
				   (uint64_t)KEYMIX_ELEMENT(name), f##_signed);               \
	keymix_text_string(keymix_out, "]");
#define KEYMIX_ELEMENTS_GIVEN(f, name, type) KEYMIX_ARGUMENT(f##_signed) name[f##_count];
#define KEYMIX_ELEMENTS_DEFAULT(f, name, type) \
	KEYMIX_EACH_ELEMENT(f) keymix_given->name[keymix_index] = 0;
#define KEYMIX_ELEMENTS_PROBE(f, name, type) KEYMIX_PROBE_TYPE(f) name[f##_count];
#define KEYMIX_ELEMENTS_TAKE(f, name, type) \
	KEYMIX_EACH_ELEMENT(f) { KEYMIX_NUMBER_TAKE(f, name[keymix_index], type) }

#define KEYMIX_OPEN_ELEMENT(open, o, f) \
	open(o, f, KEYMIX_ELEMENT_LOW(f), KEYMIX_ELEMENT_LOW(f) + f##_width - 1, 0)
#define KEYMIX_ELEMENTS_GETTER(in, o, f, name, type)                                          \
	KEYMIX_SETTER int32_t o##_get_##name(in##_SOURCE(o), uint64_t keymix_index,           \
					     type *keymix_out)                                \
	{                                                                                     \
		if (keymix_unlikely(keymix_index >= f##_count))                               \
			return -KEYMIX_ERANGE;                                                \
		{                                                                             \
			KEYMIX_OPEN_ELEMENT(in##_OPEN, o, f)                                  \
			*keymix_out = (type)keymix_sign_extend(                               \
				in##_GET_AT(o, f), f##_width, f##_signed);                    \
		}                                                                             \
		return 0;                                                                     \
	}
#define KEYMIX_ELEMENTS_SETTER(in, o, f, name, type)                                          \
	KEYMIX_SETTER int32_t o##_set_##name(in##_TARGET(o), uint64_t keymix_index,           \
					     KEYMIX_ARGUMENT(f##_signed) keymix_in)           \
	{                                                                                     \
		if (keymix_index >= f##_count || KEYMIX_MISFITS(f, keymix_in))                \
			return -KEYMIX_ERANGE;                                                \
		{                                                                             \
			KEYMIX_OPEN_ELEMENT(in##_OPEN_TARGET, o, f)                           \
			in##_SET_AT(o, f, KEYMIX_BITS_IN(keymix_in))                          \
			in##_CLOSE(o, f)                                                      \
		}                                                                             \
		return 0;                                                                     \
	}
#define KEYMIX_ELEMENTS_CLEARER(in, o, f, name, type)                                         \
	KEYMIX_SETTER int32_t o##_clear_##name(o##_keymix_word *keymix_value,                 \
		uint64_t keymix_index)                                                        \
	{                                                                                     \
		if (keymix_unlikely(keymix_index >= f##_count))                               \
			return -KEYMIX_ERANGE;                                                \
		*keymix_value = KEYMIX_HARMLESS(o, *keymix_value, 0) ^                        \
				KEYMIX_TO_ELEMENT(o, f, (uint64_t)f##_mask);                  \
		return 0;                                                                     \
	}

/* clang-format on */

#endif
