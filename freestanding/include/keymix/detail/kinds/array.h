/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_ARRAY(): integers at even steps. Element 0 is at bit f##_start. */
#ifndef KEYMIX_DETAIL_KINDS_ARRAY_H
#define KEYMIX_DETAIL_KINDS_ARRAY_H

#include <keymix/detail/kinds/scattered.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_array KEYMIX_ELEMENTS, KEYMIX_AS_ARRAY
#define KEYMIX_IN_REGISTER_keymix_array KEYMIX_ELEMENTS, KEYMIX_AS_ARRAY

/* f##_reach is from the lowest element to the highest, and f##_comb has a 1 where each starts. */
#define KEYMIX_AS_ARRAY_FACTS(role, in, o, f, before, type, name, a, b, tag, count, step)     \
	KEYMIX_FACTS() { KEYMIX_BETWEEN(o, f##_0, a, b), f##_order = o##_keymix_order,        \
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
	KEYMIX_SCATTERED_FACTS(role, in, o, f, before, type, name,                            \
			       (uint64_t)f##_mask * (uint64_t)f##_comb << (f##_low & 63),     \
			       (int)sizeof #name + 3 + f##_count * (3LL + f##_width / 3))     \
	KEYMIX_CHECK_COUNT(o, f, name)                                                        \
	KEYMIX_ASSERT(f##_stride >= f##_width, "keymix: element 1 of field " #name " of " #o  \
		      " overlaps element 0: the step is less than the width");                \
	KEYMIX_CHECK_PLACE(o, f, name[0] to name[count - 1])

/* Other fields may lie between the first 64 elements. The last label takes all that is left. */
#define KEYMIX_AS_ARRAY_CLAIM(o, f, order) KEYMIX_EACH_INDEX(KEYMIX_CLAIM_ELEMENT, f)
#define KEYMIX_CLAIM_ELEMENT(f, n)                                                            \
	KEYMIX_CLAIM_IF(f, n, n < f##_runs, f##_low + n##LL * f##_stride,                     \
		(n + 1 < f##_runs ? f##_low + n##LL * f##_stride + f##_width - 1 : +f##_top))
/* Call m(x, n) for n from 0 to 63. */
#define KEYMIX_EACH_INDEX(m, x)                                                               \
	KEYMIX_TEN(m, x, ) KEYMIX_TEN(m, x, 1) KEYMIX_TEN(m, x, 2) KEYMIX_TEN(m, x, 3)        \
	KEYMIX_TEN(m, x, 4) KEYMIX_TEN(m, x, 5) m(x, 60) m(x, 61) m(x, 62) m(x, 63)
#define KEYMIX_TEN(m, x, tens)                                                                \
	m(x, tens##0) m(x, tens##1) m(x, tens##2) m(x, tens##3) m(x, tens##4) m(x, tens##5)   \
	m(x, tens##6) m(x, tens##7) m(x, tens##8) m(x, tens##9)
#define KEYMIX_EACH_ELEMENT(f) \
	for (uint32_t keymix_index = 0; keymix_index < f##_count; keymix_index++)

/* "name[i]" for the element at keymix_index. Past the 64th, there is only the name. */
#define KEYMIX_ELEMENT_NAME(f, name) __extension__({                                          \
		enum { keymix_count = f##_count };                                            \
		KEYMIX_EACH_INDEX(KEYMIX_NAME_IF, name) #name; })
#define KEYMIX_NAME_IF(name, n) \
	n < keymix_count && keymix_index == n ? #name "[" #n "]" :

#define KEYMIX_ELEMENTS(macro) KEYMIX_ELEMENTS_##macro
#define KEYMIX_ELEMENTS_TYPE KEYMIX_NUMBER_TYPE
#define KEYMIX_ELEMENTS_MEMBER(f, name, type) type name[f##_count];
#define KEYMIX_ELEMENT(f) f##_start, f##_width, f##_step, (uint32_t)keymix_index
#define KEYMIX_GET_ELEMENT(how, in, o, f, type, ...) \
	(type)keymix_sign_extend(in##_GET_RUN(how, o, f, __VA_ARGS__), f##_width, f##_signed)
#define KEYMIX_SET_RUN(in, ...) in##_SET_RUN(__VA_ARGS__)
#define KEYMIX_ELEMENTS_READ(in, o, f, name, type)                                            \
	KEYMIX_UNROLL_IF_FEW(f##_count) KEYMIX_EACH_ELEMENT(f)                                \
		keymix_self->name[keymix_index] =                                             \
			KEYMIX_GET_ELEMENT(KEYMIX_WITH_ALL, in, o, f, type, KEYMIX_ELEMENT(f));
#define KEYMIX_ELEMENTS_PUT(in, o, f, name, type, before)                                     \
	KEYMIX_UNROLL_IF_FEW(f##_count) KEYMIX_EACH_ELEMENT(f)                                \
		KEYMIX_SET_RUN(in, KEYMIX_WITH_ALL, o, f, KEYMIX_ELEMENT(f),                  \
			       (uint64_t)keymix_self->name[keymix_index])
#define KEYMIX_ELEMENTS_TEST(...) KEYMIX_TEST_EACH(KEYMIX_NUMBER_TEST, __VA_ARGS__)
#define KEYMIX_TEST_EACH(test, f, name, type, answer)                                         \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		test(f, name[keymix_index], type, answer(KEYMIX_ELEMENT_NAME(f, name)) KEYMIX_DROP)
#define KEYMIX_ELEMENTS_PRINT(o, f, name, type, label) \
	KEYMIX_PRINT_EACH(KEYMIX_NUMBER_PRINT, o, f, name, type, label)
#define KEYMIX_PRINT_EACH(print, o, f, name, type, label)                                     \
	keymix_text_string(keymix_out, label);                                                \
	KEYMIX_EACH_ELEMENT(f) { print(o, f, name[keymix_index], type, keymix_index ? " " : "[") } \
	keymix_text_string(keymix_out, "]");
#define KEYMIX_ELEMENTS_MATCH(o, f, name, type) \
	KEYMIX_MATCH_ARRAY(o, f, name) KEYMIX_MATCH_INTEGER(o, f, name[0], type)
#define KEYMIX_ELEMENTS_GIVEN(f, name, type, wide) wide(f) name[f##_count];
#define KEYMIX_ELEMENTS_TAKE(f, name, type) \
	KEYMIX_EACH_ELEMENT(f) { KEYMIX_NUMBER_TAKE(f, name[keymix_index], type) }

#define KEYMIX_OPEN_ELEMENT(in, o, f)                                                         \
	in##_OPEN(o, f, KEYMIX_BIT(f##_start, f##_step, keymix_index),                        \
		  KEYMIX_BIT(f##_start, f##_step, keymix_index) + f##_width - 1, 0)
#define KEYMIX_ELEMENTS_GETTER(in, o, f, name, type)                                          \
	KEYMIX_CHECKED o##_get_##name(in##_SOURCE(o), uint64_t keymix_index, type *keymix_out) \
	{                                                                                     \
		if (keymix_unlikely(keymix_index >= f##_count))                               \
			return -KEYMIX_ERANGE;                                                \
		{                                                                             \
			KEYMIX_OPEN_ELEMENT(in, o, f)                                         \
			*keymix_out = KEYMIX_GET_ELEMENT(KEYMIX_ALONE, in, o, f, type,        \
							 KEYMIX_ELEMENT(f));                  \
		}                                                                             \
		return 0;                                                                     \
	}
#define KEYMIX_ELEMENTS_SETTER(in, o, f, name, type)                                          \
	KEYMIX_CHECKED o##_set_##name(in##_TARGET(o), uint64_t keymix_index,                  \
				      KEYMIX_ARGUMENT(f##_signed) keymix_in)                  \
	{                                                                                     \
		if (keymix_index >= f##_count || KEYMIX_MISFITS(f, keymix_in))                \
			return -KEYMIX_ERANGE;                                                \
		{                                                                             \
			KEYMIX_OPEN_ELEMENT(in, o, f)                                         \
			KEYMIX_SET_RUN(in, KEYMIX_ALONE, o, f, KEYMIX_ELEMENT(f),             \
				       KEYMIX_BITS_IN(keymix_in))                             \
			in##_CLOSE(o, f)                                                      \
		}                                                                             \
		return 0;                                                                     \
	}
#define KEYMIX_ELEMENTS_CLEARER(in, o, f, name, type)                                         \
	KEYMIX_CHECKED o##_clear_##name(in##_TARGET(o), uint64_t keymix_index)                \
	{                                                                                     \
		if (keymix_unlikely(keymix_index >= f##_count))                               \
			return -KEYMIX_ERANGE;                                                \
		*keymix_value = KEYMIX_HARMLESS(o, *keymix_value, 0) ^                        \
			KEYMIX_SHIFT(shl, o, (uint64_t)f##_mask,                              \
				     KEYMIX_BIT(f##_start, f##_step, keymix_index));          \
		return 0;                                                                     \
	}

#endif
