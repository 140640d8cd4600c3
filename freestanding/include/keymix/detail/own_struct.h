/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* KEYMIX_LAYOUT_FOR(): each member of the struct must hold every value of its field. */
#ifndef KEYMIX_DETAIL_OWN_STRUCT_H
#define KEYMIX_DETAIL_OWN_STRUCT_H

#include <keymix/detail/declare.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_MATCHES(more) more(KEYMIX_MATCHES_)
#define KEYMIX_MATCHES_(k, form, role, in, o, f, before, type, name, ...) \
	k(MATCH)(o, f, name, type) KEYMIX_MATCHES

#define KEYMIX_OWN_STRUCT(o, type, each, row, parts...)                                       \
	typedef type o##_keymix_fields;                                                       \
	KEYMIX_INLINE void o##_keymix_check_members(o##_keymix_fields KEYMIX_SELF)            \
	{                                                                                     \
		each(KEYMIX_MATCHES, parts) row                                               \
	}

#define KEYMIX_MATCH(o, name, condition) \
	KEYMIX_CHECK(o, name, condition, " does not fit its member")
#define KEYMIX_MATCH_INTEGER(o, f, name, type)                                                \
	{                                                                                     \
		typedef __typeof__(keymix_self->name) keymix_has;                             \
		KEYMIX_MATCH(o, name, KEYMIX_IS_INTEGER(keymix_has) && sizeof(keymix_self->name)) \
		KEYMIX_FACTS() { keymix_sign = KEYMIX_TYPE_SIGNED(keymix_has, f##_width) };   \
		KEYMIX_MATCH(o, name, +keymix_sign >= +f##_signed &&                          \
			     KEYMIX_TYPE_BITS(keymix_has) - keymix_sign >= f##_width - f##_signed) \
	}
#define KEYMIX_MATCH_ARRAY(o, f, name) KEYMIX_MATCH(o, name,                                  \
	sizeof(keymix_self->name) == f##_count * sizeof(keymix_self->name[0]) &&              \
	!KEYMIX_IS_SAME(__typeof__(keymix_self->name), __typeof__(&keymix_self->name[0])))

#endif
