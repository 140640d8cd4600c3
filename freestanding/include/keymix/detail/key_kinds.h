/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The kinds of field that a key has. In _pack() and _misfit(), a field's parameter is f##_in. */
#ifndef KEYMIX_DETAIL_KEY_KINDS_H
#define KEYMIX_DETAIL_KEY_KINDS_H

#include <keymix/detail/declare.h>
#include <keymix/detail/key_constexpr.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_IN_KEY_HELP "write (type, name, bits), KEYMIX_BYTES(name, count)," \
	" KEYMIX_STRING(name, count) or KEYMIX_RESERVED(bits)"
#define KEYMIX_IN_KEY_WIDER "KEYMIX_BYTES(name, count)"
#define KEYMIX_IN_KEY_SOURCE(o) const struct o *__restrict keymix_self
#define KEYMIX_IN_KEY_TARGET(o) struct o *__restrict keymix_self
#define KEYMIX_IN_KEY_NO_PLACE KEYMIX_DROP
#define KEYMIX_WHERE(o, f) keymix_self->packed, o##_keymix_bits, f##_low

/* Each field ends @width bits further from the key's top. f##_named has the named ones' bits. */
#define KEYMIX_IN_KEY_SUMS(f, before, role, width, bits)                                      \
	f##_end = before##_end + width, f##_is_first = before##_text == 0,                    \
	f##_named = (int64_t)((uint64_t)before##_named << (width & 63) | (uint64_t)bits),
/* The first setter clears the bits of no field, so a key whose fields are all set is whole. */
#define KEYMIX_TIDY_IF_FIRST(o, f)                                                            \
	if (f##_is_first)                                                                     \
		o##_keymix_tidy(keymix_self, false);

/* A field's test ends in one of these: an error, or its name. It takes one or two @arguments. */
#define KEYMIX_REFUSE_IF(misfits, name, arguments)                                            \
	if (misfits)                                                                          \
		return -KEYMIX_ERANGE;
#define KEYMIX_BLAME_IF(misfits, name, arguments)                                             \
	if (misfits || keymix_wrapped & 1)                                                    \
		return #name;                                                                 \
	keymix_wrapped >>= arguments;

/* A number. If it lies in one word of the key, it is f##_shared: a shift and a mask. */
#define KEYMIX_IN_KEY_3 KEYMIX_KEY_NUMBER, KEYMIX_AS_WIDTH
#define KEYMIX_AS_WIDTH_FACTS(role, in, o, f, before, type, name, width)                      \
	KEYMIX_FACTS() { f##_width = (int64_t)(width), KEYMIX_INTEGER_FACTS(f, type),         \
	f##_sort = f##_signed, in##_SUMS(f, before, role, f##_width, f##_mask)                \
	KEYMIX_END_FACTS(f, before, KEYMIX_NUMBER_TEXT(f, name))                              \
	KEYMIX_CHECK_WIDTH(in, o, f, name, type)
#define KEYMIX_AS_WIDTH_TIDY KEYMIX_DROP
#define KEYMIX_KEY_NUMBER(macro) KEYMIX_KEY_NUMBER_##macro
#define KEYMIX_KEY_NUMBER_TYPE KEYMIX_NUMBER_TYPE
#define KEYMIX_KEY_NUMBER_IF_NAMED KEYMIX_EXPAND
#define KEYMIX_KEY_NUMBER_PARAMETER(f) , KEYMIX_ARGUMENT(f##_signed) f##_in
#define KEYMIX_KEY_NUMBER_ARGUMENT(f, name) , (f##_in, name, f##_width + 128 * f##_signed)
#define KEYMIX_KEY_NUMBER_TEST(f, name, type, answer) \
	answer##_IF(KEYMIX_MISFITS(f, f##_in), name, 1)
#define KEYMIX_KEY_NUMBER_SIGN(o, f)                                                          \
	if (f##_signed)                                                                       \
		keymix_key_write(keymix_signs.packed, o##_keymix_bits,                        \
				 f##_low - 1 + f##_width, 1, 1);
#define KEYMIX_KEY_NUMBER_PRINT(o, f, name, type, label) \
	keymix_text_number(keymix_out, label, (uint64_t)o##_get_##name(keymix_self), f##_signed);
#define KEYMIX_KEY_NUMBER_PUT(in, o, f, ...) KEYMIX_KEY_PUT(o, f, KEYMIX_BITS_IN(f##_in))
#define KEYMIX_KEY_NUMBER_GETTER KEYMIX_CONSTEXPR KEYMIX_NUMBER_GETTER
#define KEYMIX_KEY_NUMBER_SETTER KEYMIX_CONSTEXPR KEYMIX_NUMBER_SETTER
#define KEYMIX_KEY_WORD(o, f, access) ((access o##_keymix_view *)keymix_self->packed)[f##_at]
#define KEYMIX_KEY_PUT(o, f, bits)                                                            \
	if (KEYMIX_AT_RUN_TIME f##_shared)                                                    \
		KEYMIX_KEY_WORD(o, f, ) |= KEYMIX_TO_WORD(o, f, bits);                        \
	else                                                                                  \
		keymix_key_write(KEYMIX_WHERE(o, f), f##_width, bits);
#define KEYMIX_IN_KEY_SET(o, f, bits)                                                         \
	if (KEYMIX_AT_RUN_TIME f##_shared)                                                    \
		KEYMIX_KEY_WORD(o, f, ) &= (o##_keymix_word)~((uint64_t)f##_mask << f##_shift); \
	KEYMIX_KEY_PUT(o, f, bits) KEYMIX_TIDY_IF_FIRST(o, f)
#define KEYMIX_IN_KEY_GET(o, f) (KEYMIX_AT_RUN_TIME f##_shared ?                              \
	KEYMIX_FROM_WORD(o, f, KEYMIX_KEY_WORD(o, f, const), f##_shift) :                     \
	(int64_t)keymix_sign_extend(keymix_key_read(KEYMIX_WHERE(o, f), f##_width), f##_width, \
				    f##_signed))

/* Bytes. Each prints as two characters, and as up to four in a text. */
#define KEYMIX_IN_KEY_keymix_bytes KEYMIX_KEY_OCTETS, KEYMIX_AS_OCTETS
#define KEYMIX_AS_OCTETS_FACTS(role, in, o, f, before, type, name, count, sort, tag)          \
	KEYMIX_FACTS() { KEYMIX_COUNT_FACTS(f, count), f##_width = 8LL * f##_count,           \
	f##_sort = sort,                                                                      \
	KEYMIX_INTEGER_FACTS(f, uint8_t), in##_SUMS(f, before, role, f##_width, f##_mask)     \
	KEYMIX_END_FACTS(f, before, (int)sizeof #name + 3 + (sort % 2 ? 4 : 2) * f##_count)   \
	KEYMIX_CHECK_COUNT(o, f, name)
#define KEYMIX_AS_OCTETS_TIDY(o, f)                                                           \
	if (f##_sort == KEYMIX_STRING_FIELD && keymix_check)                                  \
		keymix_check = keymix_key_is_padded(KEYMIX_WHERE(o, f), f##_count);
#define KEYMIX_KEY_OCTETS(macro) KEYMIX_KEY_OCTETS_##macro
#define KEYMIX_KEY_OCTETS_TYPE KEYMIX_CHECK_NAME
#define KEYMIX_KEY_OCTETS_IF_NAMED KEYMIX_EXPAND
#define KEYMIX_KEY_OCTETS_PARAMETER(f) , keymix_bytes_in f##_in
#define KEYMIX_KEY_OCTETS_ARGUMENT(f, name) , (f##_in, name, 64)
#define KEYMIX_KEY_OCTETS_TEST(f, name, type, answer) answer##_IF(((void)f##_in, false), name, 1)
#define KEYMIX_KEY_OCTETS_SIGN KEYMIX_DROP
#define KEYMIX_KEY_OCTETS_PRINT(o, f, name, type, label) keymix_key_print(KEYMIX_WHERE(o, f), \
	f##_count, f##_sort == KEYMIX_STRING_FIELD, keymix_out, label);
#define KEYMIX_KEY_OCTETS_PUT(in, o, f, ...) \
	keymix_key_write_bytes(KEYMIX_WHERE(o, f), f##_count, f##_in);
#define KEYMIX_KEY_OCTETS_GETTER(in, o, f, name, type)                                        \
	KEYMIX_ALWAYS_INLINE void o##_get_##name(in##_SOURCE(o), void *keymix_out)            \
	{                                                                                     \
		keymix_require_array(keymix_out, f##_count);                                  \
		keymix_key_read_bytes(KEYMIX_WHERE(o, f), f##_count, keymix_out);             \
	}
#define KEYMIX_KEY_OCTETS_SETTER(...) KEYMIX_KEY_SETTER(KEYMIX_KEY_OCTETS, __VA_ARGS__)
#define KEYMIX_KEY_SETTER(k, in, o, f, name, type)                                            \
	KEYMIX_KEY_INLINE int32_t o##_set_##name(in##_TARGET(o) k(PARAMETER)(f))              \
	{                                                                                     \
		k(TEST)(f, ~, ~, KEYMIX_REFUSE) k(PUT)(in, o, f, ~) KEYMIX_TIDY_IF_FIRST(o, f) \
		return 0;                                                                     \
	}

/* Text has the form of bytes. */
#define KEYMIX_IN_KEY_keymix_string KEYMIX_KEY_TEXT, KEYMIX_AS_OCTETS
#define KEYMIX_KEY_TEXT(macro) KEYMIX_KEY_TEXT_##macro
#define KEYMIX_KEY_TEXT_TYPE KEYMIX_CHECK_NAME
#define KEYMIX_KEY_TEXT_IF_NAMED KEYMIX_EXPAND
#define KEYMIX_KEY_TEXT_PARAMETER(f) , const char *f##_in, uintptr_t f##_length
#define KEYMIX_KEY_TEXT_ARGUMENT(f, name) , (f##_in, name, 64), (f##_length, name, 64)
#define KEYMIX_KEY_TEXT_TEST(f, name, type, answer) \
	answer##_IF(keymix_unlikely(!keymix_text_fits(f##_in, f##_length, f##_count)), name, 2)
#define KEYMIX_KEY_TEXT_SIGN KEYMIX_DROP
#define KEYMIX_KEY_TEXT_PRINT KEYMIX_KEY_OCTETS_PRINT
#define KEYMIX_KEY_TEXT_PUT(in, o, f, ...) \
	keymix_key_write_text(KEYMIX_WHERE(o, f), f##_count, f##_in, f##_length);
#define KEYMIX_KEY_TEXT_GETTER(in, o, f, name, type)                                          \
	KEYMIX_ALWAYS_INLINE uintptr_t o##_get_##name(in##_SOURCE(o), char *keymix_out)       \
	{                                                                                     \
		return keymix_key_read_text(KEYMIX_WHERE(o, f), f##_count, keymix_out);       \
	}
#define KEYMIX_KEY_TEXT_SETTER(...) \
	KEYMIX_MUST_CHECK KEYMIX_KEY_SETTER(KEYMIX_KEY_TEXT, __VA_ARGS__)

/* Reserved bits have no name and no calls. */
#define KEYMIX_IN_KEY_keymix_reserved KEYMIX_NOTHING, KEYMIX_AS_RESERVED
#define KEYMIX_AS_RESERVED_FACTS(role, in, o, f, before, type, name, width, ...)              \
	KEYMIX_FACTS() { f##_width = (int64_t)(width),                                        \
	in##_SUMS(f, before, role, f##_width, 0)                                              \
	KEYMIX_END_FACTS(f, before, 0) KEYMIX_ASSERT(f##_width >= 1 && f##_width <= 64,       \
		"keymix: a reserved field of " #o " needs a width of 1 to 64");
#define KEYMIX_AS_RESERVED_TIDY(o, f) keymix_key_write(keymix_self->packed, o##_keymix_bits, \
						       +o##_keymix_bits - f##_end, f##_width, 0);
#define KEYMIX_NOTHING_TIDY KEYMIX_DROP

#endif
