/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * KEYMIX_NESTED(): a layout within another, or an array of them. A single one is worked on
 * as an array of one. Each field gets functions of its own that pass on to the inner layout.
 */
#ifndef KEYMIX_DETAIL_KINDS_NESTED_H
#define KEYMIX_DETAIL_KINDS_NESTED_H

#include <keymix/detail/placement.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

#define KEYMIX_IN_LAYOUT_keymix_nested ~, KEYMIX_AS_NESTED
#define KEYMIX_IN_DESCRIPTOR_keymix_nested ~, KEYMIX_AS_NESTED
#define KEYMIX_AS_NESTED(...) KEYMIX_TUPLE(KEYMIX_INNER, KEYMIX_AS_NESTED, __VA_ARGS__)
#define KEYMIX_AS_NESTED_FACTS(in, o, f, role, before, inner, name, first, ...) \
	KEYMIX_AS_NESTED_ARRAY_FACTS(in, o, f, role, before, inner, name, first, 1, ~)
#define KEYMIX_AS_NESTED_CLAIM KEYMIX_CLAIM_BYTES

#define KEYMIX_IN_LAYOUT_keymix_nested_array ~, KEYMIX_AS_NESTED_ARRAY
#define KEYMIX_IN_DESCRIPTOR_keymix_nested_array ~, KEYMIX_AS_NESTED_ARRAY
#define KEYMIX_AS_NESTED_ARRAY(...) KEYMIX_TUPLE(KEYMIX_INNERS, KEYMIX_AS_NESTED_ARRAY, __VA_ARGS__)
#define KEYMIX_AS_NESTED_ARRAY_FACTS(in, o, f, role, before, inner, name, first, count, ...)  \
	KEYMIX_FACTS { f##_size = inner##_keymix_must_be_a_layout_to_nest,                    \
		       f##_wanted = (int64_t)(count), f##_count = f##_wanted > 0 ? +f##_wanted : 1, \
		       KEYMIX_BYTES_FACTS(in, o, f, before, name, first, f##_count * 1LL * f##_size, \
			(int64_t)sizeof(#name) + 3 + f##_count * (3LL + inner##_keymix_text)) }; \
	KEYMIX_ASSERT(f##_wanted > 0, "keymix: field " #name " of " #o " needs a count of 1 or more"); \
	KEYMIX_CHECK_PLACE(o, f, name)                                                        \
	typedef inner##_keymix_fields f##_type;                                               \
	typedef struct inner##_keymix_given f##_given_type;                                   \
	KEYMIX_IF_PROBING(typedef struct inner##_keymix_probe f##_probe_type;)                \
	KEYMIX_ALWAYS_INLINE void f##_read(f##_type *keymix_all, const uint8_t *keymix_memory) \
	{                                                                                     \
		KEYMIX_EACH_ELEMENT(f)                                                        \
			inner##_keymix_read(keymix_all + keymix_index, KEYMIX_INNER_AT(f));   \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void f##_put(uint8_t *keymix_memory, const f##_type *keymix_all) \
	{                                                                                     \
		KEYMIX_EACH_ELEMENT(f)                                                        \
			inner##_keymix_put(KEYMIX_INNER_AT(f), keymix_all + keymix_index);    \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE bool f##_misfits(const f##_type *keymix_one)                     \
	{                                                                                     \
		return inner##_keymix_misfits(keymix_one);                                    \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void f##_leave_out(f##_given_type *keymix_given)                 \
	{                                                                                     \
		inner##_keymix_leave_out(keymix_given);                                       \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE bool f##_take(f##_type *keymix_one, const f##_given_type *keymix_given) \
	{                                                                                     \
		return inner##_keymix_take(keymix_one, keymix_given);                         \
	}                                                                                     \
	KEYMIX_INLINE void f##_print(const f##_type *keymix_one, struct keymix_text *keymix_out) \
	{                                                                                     \
		keymix_text_string(keymix_out, "{");                                          \
		inner##_keymix_print(keymix_one, keymix_out);                                 \
		keymix_text_string(keymix_out, "}");                                          \
	}
#define KEYMIX_AS_NESTED_ARRAY_CLAIM KEYMIX_CLAIM_BYTES
#define KEYMIX_INNER_AT(f) (keymix_memory + f##_from + (uintptr_t)keymix_index * f##_size)

#define KEYMIX_INNER_TYPE(o, name, type) KEYMIX_CHECK_NAME(o, name)
#define KEYMIX_INNER_MEMBER(f, name, type) f##_type name;
#define KEYMIX_INNER_MATCH(o, f, name) \
	KEYMIX_MATCH(o, name, KEYMIX_IS_SAME(__typeof__(keymix_self->name), f##_type))
#define KEYMIX_INNER_READ(in, o, f, name, type) f##_read(&keymix_self->name, keymix_memory);
#define KEYMIX_INNER_TEST(f, name, type) if (f##_misfits(&keymix_self->name)) return true;
#define KEYMIX_INNER_BLAME(f, name, type) if (f##_misfits(&keymix_self->name)) return #name;
#define KEYMIX_INNER_PUT(in, o, f, name) f##_put(keymix_memory, &keymix_self->name);
#define KEYMIX_INNER_PRINT(o, f, name, label) \
	keymix_text_string(keymix_out, label); f##_print(&keymix_self->name, keymix_out);
#define KEYMIX_INNER_GIVEN(f, name) f##_given_type name;
#define KEYMIX_INNER_DEFAULT(f, name) f##_leave_out(&keymix_given->name);
#define KEYMIX_INNER_PROBE(f, name) f##_probe_type name;
#define KEYMIX_INNER_TAKE(f, name, type) if (f##_take(&keymix_self->name, &keymix_given->name)) return true;
#define KEYMIX_INNER_SETTER(...)

#define KEYMIX_INNERS_TYPE KEYMIX_INNER_TYPE
#define KEYMIX_INNERS_MEMBER(f, name, type) f##_type name[f##_count];
#define KEYMIX_INNERS_MATCH(o, f, name) \
	KEYMIX_MATCH(o, name, KEYMIX_IS_SAME(__typeof__(keymix_self->name), f##_type[f##_count]))
#define KEYMIX_INNERS_READ(in, o, f, name, type) f##_read(keymix_self->name, keymix_memory);
#define KEYMIX_INNERS_TEST(f, name, type) KEYMIX_EACH_ELEMENT(f) KEYMIX_INNER_TEST(f, name[keymix_index], type)
#define KEYMIX_INNERS_BLAME(f, name, type) \
	KEYMIX_BLAME_ELEMENT(f, name, f##_misfits(&keymix_self->name[keymix_index]))
#define KEYMIX_INNERS_PUT(in, o, f, name) f##_put(keymix_memory, keymix_self->name);
#define KEYMIX_INNERS_PRINT(o, f, name, label)                                                \
	keymix_text_string(keymix_out, label);                                                \
	KEYMIX_EACH_ELEMENT(f) { KEYMIX_INNER_PRINT(o, f, name[keymix_index], keymix_index ? " " : "[") } \
	keymix_text_string(keymix_out, "]");
#define KEYMIX_INNERS_GIVEN(f, name) f##_given_type name[f##_count];
#define KEYMIX_INNERS_DEFAULT(f, name) \
	KEYMIX_EACH_ELEMENT(f) KEYMIX_INNER_DEFAULT(f, name[keymix_index])
#define KEYMIX_INNERS_PROBE(f, name) f##_probe_type name[f##_count];
#define KEYMIX_INNERS_TAKE(f, name, type) KEYMIX_EACH_ELEMENT(f) KEYMIX_INNER_TAKE(f, name[keymix_index], type)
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
