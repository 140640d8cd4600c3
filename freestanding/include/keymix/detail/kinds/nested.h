/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_NESTED(): a layout within another, or an array of them. Its type is that layout's name. */
#ifndef KEYMIX_DETAIL_KINDS_NESTED_H
#define KEYMIX_DETAIL_KINDS_NESTED_H

#include <keymix/detail/placement.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_nested ~, KEYMIX_AS_NESTED
#define KEYMIX_IN_DESCRIPTOR_keymix_nested ~, KEYMIX_AS_NESTED
#define KEYMIX_AS_NESTED(...) KEYMIX_TUPLE(KEYMIX_INNER, KEYMIX_AS_NESTED, __VA_ARGS__)
#define KEYMIX_AS_NESTED_FACTS(in, o, f, role, before, type, name, first, ...) \
	KEYMIX_AS_NESTED_ARRAY_FACTS(in, o, f, role, before, type, name, first, 1, ~)
#define KEYMIX_AS_NESTED_CLAIM KEYMIX_CLAIM_BYTES

#define KEYMIX_IN_LAYOUT_keymix_nested_array ~, KEYMIX_AS_NESTED_ARRAY
#define KEYMIX_IN_DESCRIPTOR_keymix_nested_array ~, KEYMIX_AS_NESTED_ARRAY
#define KEYMIX_AS_NESTED_ARRAY(...) KEYMIX_TUPLE(KEYMIX_INNERS, KEYMIX_AS_NESTED_ARRAY, __VA_ARGS__)
#define KEYMIX_AS_NESTED_ARRAY_FACTS(in, o, f, role, before, type, name, first, count, ...)   \
	KEYMIX_FACTS { f##_size = type##_keymix_must_be_a_layout_to_nest, KEYMIX_COUNT_FACTS(f, \
		count),                                                                       \
	KEYMIX_BYTES_FACTS(in, o, f, before, name, first, 1LL * f##_count * f##_size,         \
			   (int)sizeof(#name) + 3 + f##_count * (3LL + type##_keymix_text)) }; \
	KEYMIX_CHECK_COUNT(o, f, name) KEYMIX_CHECK_PLACE(o, f, name)
#define KEYMIX_AS_NESTED_ARRAY_CLAIM KEYMIX_CLAIM_BYTES
#define KEYMIX_INNER_AT(f, index) (keymix_memory + f##_from + (uintptr_t)index * f##_size)

#define KEYMIX_INNER_TYPE(o, name, type) KEYMIX_CHECK_NAME(o, name)
#define KEYMIX_INNER_MEMBER(f, name, type) type##_keymix_fields name;
#define KEYMIX_INNER_MATCH(o, f, name, type) \
	KEYMIX_MATCH(o, name, KEYMIX_IS_SAME(__typeof__(keymix_self->name), type##_keymix_fields))
#define KEYMIX_INNER_READ(in, o, f, name, type) \
	type##_keymix_read(&keymix_self->name, KEYMIX_INNER_AT(f, 0));
#define KEYMIX_INNER_TEST(f, name, type)                                                      \
	if (type##_keymix_misfits(&keymix_self->name))                                        \
		return true;
#define KEYMIX_INNER_BLAME(f, name, type)                                                     \
	if (type##_keymix_misfits(&keymix_self->name))                                        \
		return #name;
#define KEYMIX_INNER_PUT(in, o, f, name, type, before) \
	type##_keymix_put(KEYMIX_INNER_AT(f, 0), &keymix_self->name);
#define KEYMIX_INNER_PRINT(o, f, name, type, label)                                           \
	keymix_text_string(keymix_out, label);                                                \
	keymix_text_string(keymix_out, "{");                                                  \
	type##_keymix_print(&keymix_self->name, keymix_out);                                  \
	keymix_text_string(keymix_out, "}");
#define KEYMIX_INNER_GIVEN(f, name, type) struct type##_keymix_given name;
#define KEYMIX_INNER_DEFAULT(f, name, type) type##_keymix_leave_out(&keymix_given->name);
#define KEYMIX_INNER_PROBE(f, name, type) struct type##_keymix_probe name;
#define KEYMIX_INNER_TAKE(f, name, type)                                                      \
	if (type##_keymix_take(&keymix_self->name, &keymix_given->name))                      \
		return true;
#define KEYMIX_INNER_SETTER(...)

#define KEYMIX_INNERS_TYPE KEYMIX_INNER_TYPE
#define KEYMIX_INNERS_MEMBER(f, name, type) KEYMIX_INNER_MEMBER(f, name[f##_count], type)
#define KEYMIX_INNERS_MATCH(o, f, name, type)                                                 \
	KEYMIX_MATCH(o, name,                                                                 \
		     KEYMIX_IS_SAME(__typeof__(keymix_self->name), type##_keymix_fields[f##_count]))
#define KEYMIX_INNERS_READ(in, o, f, name, type)                                              \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		type##_keymix_read(&KEYMIX_ELEMENT(name), KEYMIX_INNER_AT(f, keymix_index));
#define KEYMIX_INNERS_TEST(f, name, type) \
	KEYMIX_EACH_ELEMENT(f) KEYMIX_INNER_TEST(f, name[keymix_index], type)
#define KEYMIX_INNERS_BLAME(f, name, type) \
	KEYMIX_BLAME_ELEMENT(f, name, type##_keymix_misfits(&KEYMIX_ELEMENT(name)))
#define KEYMIX_INNERS_PUT(in, o, f, name, type, before)                                       \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		type##_keymix_put(KEYMIX_INNER_AT(f, keymix_index), &KEYMIX_ELEMENT(name));
#define KEYMIX_INNERS_PRINT(o, f, name, type, label)                                          \
	keymix_text_string(keymix_out, label);                                                \
	KEYMIX_EACH_ELEMENT(f) {                                                              \
		KEYMIX_INNER_PRINT(o, f, name[keymix_index], type, keymix_index ? " " : "[")  \
	}                                                                                     \
	keymix_text_string(keymix_out, "]");
#define KEYMIX_INNERS_GIVEN(f, name, type) KEYMIX_INNER_GIVEN(f, name[f##_count], type)
#define KEYMIX_INNERS_DEFAULT(f, name, type) \
	KEYMIX_EACH_ELEMENT(f) KEYMIX_INNER_DEFAULT(f, name[keymix_index], type)
#define KEYMIX_INNERS_PROBE(f, name, type) KEYMIX_INNER_PROBE(f, name[f##_count], type)
#define KEYMIX_INNERS_TAKE(f, name, type) \
	KEYMIX_EACH_ELEMENT(f) KEYMIX_INNER_TAKE(f, name[keymix_index], type)
#define KEYMIX_INNERS_SETTER(...)

/* A descriptor gives out no pointer: the inner layout's calls are for ordinary memory. */
#define KEYMIX_INNER_GETTER(in, o, f, name, type) in##_INNER_AT(o, f, name, 0, in##_SOURCE(o))
#define KEYMIX_INNERS_GETTER(in, o, f, name, type) \
	in##_INNER_AT(o, f, name, keymix_index, in##_SOURCE(o), uint64_t keymix_index)
#define KEYMIX_IN_DESCRIPTOR_INNER_AT(...)
#define KEYMIX_IN_LAYOUT_INNER_AT(o, f, name, index, ...)                                     \
	KEYMIX_ALWAYS_INLINE void *o##_at_##name(__VA_ARGS__)                                 \
	{                                                                                     \
		return index >= f##_count ? NULL : (uint8_t *)(const uint8_t *)keymix_memory + \
						   f##_from + (uintptr_t)index * f##_size;    \
	}

/* clang-format on */

#endif
