/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_NESTED(): a layout within another, or an array of them. Its type is that layout's name. */
#ifndef KEYMIX_DETAIL_KINDS_NESTED_H
#define KEYMIX_DETAIL_KINDS_NESTED_H

#include <keymix/detail/kinds/array.h>
#include <keymix/detail/kinds/bytes.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_nested KEYMIX_INNER, KEYMIX_AS_NESTED
#define KEYMIX_IN_LAYOUT_keymix_nested_array KEYMIX_INNERS, KEYMIX_AS_NESTED
#define KEYMIX_AS_NESTED_FACTS(role, in, o, f, before, type, name, first, count, ...)         \
	KEYMIX_BYTES_FACTS(in, o, f, before, name, first, count,                              \
			   type##_keymix_must_be_a_layout_to_nest, type##_keymix_text + 3)
#define KEYMIX_AS_NESTED_CLAIM KEYMIX_AS_BYTES_CLAIM
#define KEYMIX_INNER_AT(f, index) (keymix_memory + f##_from + (uintptr_t)index * f##_size)

#define KEYMIX_INNER(macro) KEYMIX_INNER_##macro
#define KEYMIX_INNER_TYPE KEYMIX_CHECK_NAME
#define KEYMIX_INNER_MEMBER(f, name, type) type##_keymix_fields name;
#define KEYMIX_INNER_READ(in, o, f, name, type) \
	type##_keymix_read(&keymix_self->name, KEYMIX_INNER_AT(f, 0));
#define KEYMIX_INNER_PUT(in, o, f, name, type, before) \
	type##_keymix_put(KEYMIX_INNER_AT(f, 0), &keymix_self->name);
#define KEYMIX_INNER_TEST(f, name, type, answer)                                              \
	if (type##_keymix_misfits(&keymix_self->name))                                        \
		return answer(#name);
#define KEYMIX_INNER_PRINT(o, f, name, type, label)                                           \
	keymix_text_string(keymix_out, label);                                                \
	keymix_text_string(keymix_out, "{");                                                  \
	type##_keymix_print(&keymix_self->name, keymix_out);                                  \
	keymix_text_string(keymix_out, "}");
#define KEYMIX_INNER_MATCH(o, f, name, type) \
	KEYMIX_MATCH(o, name, KEYMIX_IS_SAME(__typeof__(keymix_self->name), type##_keymix_fields))
#define KEYMIX_INNER_GIVEN(f, name, type, wide) wide##_STRUCT(type) name;
#define KEYMIX_INNER_TAKE(f, name, type)                                                      \
	if (type##_keymix_take(&keymix_self->name, &keymix_given->name, keymix_start))        \
		return true;
#define KEYMIX_INNER_GETTER(in, o, f, name, type) in##_INNER_AT(o, f, name, 0, in##_SOURCE(o))
#define KEYMIX_INNER_SETTER KEYMIX_DROP

#define KEYMIX_INNERS(macro) KEYMIX_INNERS_##macro
#define KEYMIX_INNERS_TYPE KEYMIX_CHECK_NAME
#define KEYMIX_INNERS_MEMBER(f, name, type) type##_keymix_fields name[f##_count];
#define KEYMIX_INNERS_READ(in, o, f, name, type)                                              \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		type##_keymix_read(&keymix_self->name[keymix_index],                          \
				   KEYMIX_INNER_AT(f, keymix_index));
#define KEYMIX_INNERS_PUT(in, o, f, name, type, before)                                       \
	KEYMIX_EACH_ELEMENT(f)                                                                \
		type##_keymix_put(KEYMIX_INNER_AT(f, keymix_index),                           \
				  &keymix_self->name[keymix_index]);
#define KEYMIX_INNERS_TEST(...) KEYMIX_TEST_EACH(KEYMIX_INNER_TEST, __VA_ARGS__)
#define KEYMIX_INNERS_PRINT(...) KEYMIX_PRINT_EACH(KEYMIX_INNER_PRINT, __VA_ARGS__)
#define KEYMIX_INNERS_MATCH(o, f, name, type) \
	KEYMIX_MATCH_ARRAY(o, f, name) KEYMIX_INNER_MATCH(o, f, name[0], type)
#define KEYMIX_INNERS_GIVEN(f, name, type, wide) wide##_STRUCT(type) name[f##_count];
#define KEYMIX_INNERS_TAKE(f, name, type) \
	KEYMIX_EACH_ELEMENT(f) KEYMIX_INNER_TAKE(f, name[keymix_index], type)
#define KEYMIX_INNERS_GETTER(in, o, f, name, type) \
	in##_INNER_AT(o, f, name, keymix_index, in##_SOURCE(o), uint64_t keymix_index)
#define KEYMIX_INNERS_SETTER KEYMIX_DROP

/* A descriptor gives out no pointer: the inner layout's calls are for ordinary memory. */
#define KEYMIX_IN_SLOT_INNER_AT KEYMIX_DROP
#define KEYMIX_IN_LAYOUT_INNER_AT(o, f, name, index, ...)                                     \
	KEYMIX_ALWAYS_INLINE void *o##_at_##name(__VA_ARGS__)                                 \
	{                                                                                     \
		return index >= f##_count ? NULL : (uint8_t *)(const uint8_t *)keymix_memory + \
						   f##_from + (uintptr_t)index * f##_size;    \
	}

#endif
