/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * How arrays and split fields reach a run of @width bits at bit @low + @step * @index. @how is
 * KEYMIX_WITH_ALL in a call that takes all fields, and KEYMIX_ALONE in a getter or a setter.
 */
#ifndef KEYMIX_DETAIL_KINDS_SCATTERED_H
#define KEYMIX_DETAIL_KINDS_SCATTERED_H

#include <keymix/detail/kinds/number.h>
#include <keymix/detail/kinds/roles.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_WITH_ALL(all, alone) all
#define KEYMIX_ALONE(all, alone) alone

#define KEYMIX_IN_LAYOUT_GET_RUN(how, o, f, ...)                                              \
	keymix_read_element(keymix_memory, o##_keymix_size,                                   \
			    f##_order + how(+o##_keymix_access, 0), __VA_ARGS__)
#define KEYMIX_IN_LAYOUT_SET_RUN(how, o, f, ...)                                              \
	keymix_write_element(keymix_memory, o##_keymix_size,                                  \
			     f##_order + how(+o##_keymix_access, 0), __VA_ARGS__);

#define KEYMIX_IN_REGISTER_OPEN KEYMIX_DROP
#define KEYMIX_IN_REGISTER_CLOSE KEYMIX_DROP
#define KEYMIX_IN_REGISTER_GET_RUN(how, o, f, low, width, step, index) (!f##_is_read ? 0 : \
	KEYMIX_SHIFT(shr, o, keymix_word, KEYMIX_BIT(low, step, index)) & KEYMIX_ONES(width))
/* With all fields, the run's bits are 0 already. An element with no sign has no other bits. */
#define KEYMIX_IN_REGISTER_SET_RUN(how, o, f, low, width, step, index, bits)                  \
	how(keymix_word, *keymix_value) = (o##_keymix_word)(                                  \
		how(keymix_word, (KEYMIX_HARMLESS(o, *keymix_value, 0) &                      \
		    ~KEYMIX_SHIFT(shl, o, KEYMIX_ONES(width), KEYMIX_BIT(low, step, index)))) | \
		KEYMIX_SHIFT(shl, o, bits & KEYMIX_ONES(f##_signed || step == 0 ? +width : 64), \
			     KEYMIX_BIT(low, step, index)));
#define KEYMIX_BIT(low, step, index) (uint32_t)(low + step * (int32_t)index)
/* A word of 64 bits is shifted without the compiler's helper. */
#define KEYMIX_SHIFT(way, o, bits, count) (o##_keymix_word)( \
	o##_keymix_size == 8 ? keymix64_##way(bits, count) : keymix32_##way(bits, count))

#define KEYMIX_SCATTERED_FACTS(role, in, o, f, before, type, name, bits, text)                \
	KEYMIX_RANGE_FACTS(f), in##_NO_PLACE(f, before)                                       \
	in##_SUMS(f, before, role, f##_low / 64, bits)                                        \
	in##_NAMED(o, name, f, KEYMIX_SCATTERED_FIELD + f##_signed + 8 * f##_order +          \
		   32LL * (f##_top + 1 - f##_low - f##_width))                                \
	KEYMIX_END_FACTS(f, before, text) KEYMIX_CHECK_WIDTH(in, o, f, name, type)

#endif
