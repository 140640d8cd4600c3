/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The kinds of field that a key has: numbers, bytes, text and reserved bits. Every function
 * calls its key keymix_key, and the parameter for a field f##_in.
 */
#ifndef KEYMIX_DETAIL_KEY_KINDS_H
#define KEYMIX_DETAIL_KEY_KINDS_H

#include <keymix/detail/declare.h>
#include <keymix/detail/key_constexpr.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

#define KEYMIX_IN_KEY_HELP                                                                    \
	"write (type, name, bits), KEYMIX_BYTES(name, count), KEYMIX_STRING(name, count)"     \
	" or KEYMIX_RESERVED(bits)"
#define KEYMIX_IN_KEY_WIDE_HELP " holds, of 1 to 64 bits; for more, write KEYMIX_BYTES(name, count)"
#define KEYMIX_IN_KEY_keymix_end ~, KEYMIX_AS_END
#define KEYMIX_IN_KEY_keymix_too_many ~, KEYMIX_AS_TOO_MANY

/* Each field ends @width bits further from the key's top. f##_named has the named ones' bits. */
#define KEYMIX_IN_KEY_TAKES(o, f, before, role, width, bits, ones, text)                      \
	KEYMIX_WITH_SIGN(f), f##_text = before##_text + text, f##_is_first = before##_text == 0, \
	f##_end = before##_end + width, f##_nth = before##_nth + 1,                           \
	f##_named = (int64_t)((uint64_t)before##_named << (width & 63) | (uint64_t)bits)
#define KEYMIX_IN_KEY_PASSES(f, before)
#define KEYMIX_IN_KEY_TOTALS(o, last)                                                         \
	o##_keymix_end = last##_end, o##_keymix_size = (o##_keymix_end + 7) / 8,              \
	o##_keymix_count = last##_nth, o##_keymix_named = last##_named
#define KEYMIX_KEY_LOW(o, f, name)                                                            \
	f##_low = o##_keymix_bits - +f##_end,                                                 \
	KEYMIX_BY_NAME(o, name, f, f##_sort),                                                 \
	o##_keymix_mask_##name = (int64_t)((uint64_t)f##_mask << f##_low % 64),
#define KEYMIX_KEY_NAME(name) #name "\0"
#define KEYMIX_KEY_PLACE(f) { f##_low, f##_width, f##_sort },
#define KEYMIX_WHERE(o, f) keymix_key->packed, o##_keymix_bits, f##_low

/*
 * The first field's setter also clears the bits that no field has, so a key whose fields
 * are all set is whole, whatever was in its memory.
 */
#define KEYMIX_KEY_SETTER(kind, must_check, o, f, name, write)                                \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR must_check int32_t o##_set_##name(              \
		struct o *__restrict keymix_key kind##_PARAMETER(f))                          \
	{                                                                                     \
		kind##_TEST(f, name, ~) write(o, f)                                           \
		if (f##_is_first)                                                             \
			o##_keymix_tidy(keymix_key, false);                                   \
		return 0;                                                                     \
	}

/* A number. If it lies in one word of the key, it is f##_shared: a shift and a mask. */

#define KEYMIX_IN_KEY_3 ~, KEYMIX_AS_WIDTH
#define KEYMIX_AS_WIDTH(...) KEYMIX_TUPLE(KEYMIX_KEY_NUMBER, KEYMIX_AS_WIDTH, __VA_ARGS__)
#define KEYMIX_AS_WIDTH_FACTS(in, o, f, role, before, type, name, width)                      \
	KEYMIX_FACTS { f##_width = (int64_t)(width), KEYMIX_INTEGER_FACTS(f, type),           \
	f##_sort = f##_signed,                                                                \
	in##_TAKES(o, f, before, role, f##_width, f##_mask, 0, KEYMIX_NUMBER_TEXT(f, name)) }; \
	KEYMIX_CHECK_WIDTH(in, o, f, name, type)
#define KEYMIX_KEY_NUMBER_TYPE KEYMIX_NUMBER_TYPE
#define KEYMIX_KEY_NUMBER_NAME KEYMIX_KEY_NAME
#define KEYMIX_KEY_NUMBER_PLACE KEYMIX_KEY_PLACE
#define KEYMIX_KEY_NUMBER_LOW(o, f, name)                                                     \
	KEYMIX_KEY_LOW(o, f, name) KEYMIX_WORD_FACTS(o, f, f##_low),                          \
	f##_at = f##_low / o##_keymix_word_bits,                                              \
	f##_shared = KEYMIX_KEY_HAS_WORD(o##_keymix_bits, f##_at) &&                          \
		     f##_shift + +f##_width <= o##_keymix_word_bits,
#define KEYMIX_KEY_NUMBER_PARAMETER(f) , KEYMIX_ARGUMENT(f##_signed) f##_in
#define KEYMIX_KEY_NUMBER_ARGUMENT(f, name) , (f##_in, name, f##_width + 128 * f##_signed)
#define KEYMIX_KEY_NUMBER_TEST(f, name, type)                                                 \
	if (KEYMIX_MISFITS(f, f##_in))                                                        \
		return -KEYMIX_ERANGE;
#define KEYMIX_KEY_NUMBER_BLAME(f, name, type)                                                \
	if (keymix_misfits(f##_in, f##_width, f##_signed) || keymix_wrapped & 1)              \
		return #name;                                                                 \
	keymix_wrapped >>= 1;
#define KEYMIX_AS_WIDTH_TIDY(...)
#define KEYMIX_KEY_NUMBER_SIGN(o, f)                                                          \
	if (f##_signed)                                                                       \
		keymix_key_write(keymix_signs.packed, o##_keymix_bits,                        \
				 f##_low - 1 + f##_width, 1, 1);
#define KEYMIX_KEY_NUMBER_PRINT(o, f, name, type, label) \
	keymix_text_number(keymix_out, label, (uint64_t)o##_get_##name(keymix_key), f##_signed);

#define KEYMIX_KEY_WORD(o, f, qualifier) ((qualifier o##_keymix_view *)keymix_key->packed)[f##_at]
#define KEYMIX_KEY_NUMBER_PUT(in, o, f, name, type, before)                                   \
	if (KEYMIX_AT_RUN_TIME f##_shared)                                                    \
		KEYMIX_KEY_WORD(o, f, ) |= KEYMIX_TO_WORD(o, f, KEYMIX_BITS_IN(f##_in));      \
	else                                                                                  \
		keymix_key_write(KEYMIX_WHERE(o, f), f##_width, KEYMIX_BITS_IN(f##_in));
#define KEYMIX_KEY_NUMBER_SET(o, f)                                                           \
	if (KEYMIX_AT_RUN_TIME f##_shared)                                                    \
		KEYMIX_KEY_WORD(o, f, ) &=                                                    \
			(o##_keymix_word)~KEYMIX_TO_WORD(o, f, (uint64_t)f##_mask);           \
	KEYMIX_KEY_NUMBER_PUT(~, o, f, ~, ~, ~)
#define KEYMIX_KEY_NUMBER_SETTER(in, o, f, name, type) \
	KEYMIX_KEY_SETTER(KEYMIX_KEY_NUMBER, KEYMIX_MUST_CHECK, o, f, name, KEYMIX_KEY_NUMBER_SET)
#define KEYMIX_KEY_NUMBER_GETTER(in, o, f, name, type)                                        \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR type o##_get_##name(const struct o *keymix_key) \
	{                                                                                     \
		return (type)(KEYMIX_AT_RUN_TIME f##_shared ?                                 \
			KEYMIX_FROM_WORD(o, f, KEYMIX_KEY_WORD(o, f, const), f##_shift) :     \
			(int64_t)keymix_sign_extend(                                          \
				keymix_key_read(KEYMIX_WHERE(o, f), f##_width),               \
				f##_width, f##_signed));                                      \
	}

/*
 * Bytes and text. KEYMIX_CHUNKS() calls @move for each chunk of up to 64 bytes; they are written
 * out as in field.h.
 */

#if KEYMIX_CHUNK_BYTES == 8
#define KEYMIX_CHUNKS(...) KEYMIX_8_CHUNKS(0, 8, __VA_ARGS__)
#else
#define KEYMIX_CHUNKS(...) KEYMIX_8_CHUNKS(0, 4, __VA_ARGS__) KEYMIX_8_CHUNKS(32, 4, __VA_ARGS__)
#endif
#define KEYMIX_8_CHUNKS(at, n, move, count, ...)                                              \
	count > at + 0 * n ? move(__VA_ARGS__, at + 0 * n) : (void)0;                         \
	count > at + 1 * n ? move(__VA_ARGS__, at + 1 * n) : (void)0;                         \
	count > at + 2 * n ? move(__VA_ARGS__, at + 2 * n) : (void)0;                         \
	count > at + 3 * n ? move(__VA_ARGS__, at + 3 * n) : (void)0;                         \
	count > at + 4 * n ? move(__VA_ARGS__, at + 4 * n) : (void)0;                         \
	count > at + 5 * n ? move(__VA_ARGS__, at + 5 * n) : (void)0;                         \
	count > at + 6 * n ? move(__VA_ARGS__, at + 6 * n) : (void)0;                         \
	count > at + 7 * n ? move(__VA_ARGS__, at + 7 * n) : (void)0;
#define KEYMIX_FIELD_CHUNKS(move, o, f, ...) \
	KEYMIX_CHUNKS(move, f##_count, KEYMIX_WHERE(o, f), f##_count, __VA_ARGS__)

#define KEYMIX_KEY_ARRAY_FACTS(in, o, f, before, name, count, sort, text)                     \
	KEYMIX_FACTS { KEYMIX_COUNT_FACTS(f, count), f##_width = 8LL * f##_count, f##_sort = sort, \
	f##_mask = (int64_t)(~0ULL >> (-f##_width & 63)),                                     \
	in##_TAKES(o, f, before, ~, f##_width, f##_mask, 0,                                   \
		   (int)sizeof(#name) + 3 + text * f##_count) };                              \
	KEYMIX_CHECK_COUNT(o, f, name)

#define KEYMIX_IN_KEY_keymix_bytes ~, KEYMIX_AS_KEY_BYTES
#define KEYMIX_AS_KEY_BYTES(...) KEYMIX_TUPLE(KEYMIX_KEY_OCTETS, KEYMIX_AS_KEY_BYTES, __VA_ARGS__)
#define KEYMIX_AS_KEY_BYTES_FACTS(in, o, f, role, before, type, name, count, ...) \
	KEYMIX_KEY_ARRAY_FACTS(in, o, f, before, name, count, KEYMIX_BYTES_FIELD, 2)
#define KEYMIX_KEY_OCTETS_TYPE(o, name, type) KEYMIX_CHECK_NAME(o, name)
#define KEYMIX_KEY_OCTETS_NAME KEYMIX_KEY_NAME
#define KEYMIX_KEY_OCTETS_PLACE KEYMIX_KEY_PLACE
#define KEYMIX_KEY_OCTETS_LOW KEYMIX_KEY_LOW
#define KEYMIX_KEY_OCTETS_PARAMETER(f) , const void *f##_in
#define KEYMIX_KEY_OCTETS_ARGUMENT(f, name) , (f##_in, name, 64)
#define KEYMIX_KEY_OCTETS_TEST(...)
#define KEYMIX_KEY_OCTETS_BLAME(f, name, type) (void)f##_in; keymix_wrapped >>= 1;
#define KEYMIX_AS_KEY_BYTES_TIDY(...)
#define KEYMIX_KEY_OCTETS_SIGN(...)
#define KEYMIX_KEY_OCTETS_PUT(in, o, f, name, type, before) \
	KEYMIX_FIELD_CHUNKS(keymix_key_write_bytes, o, f, f##_in)
#define KEYMIX_KEY_OCTETS_SET(o, f) KEYMIX_KEY_OCTETS_PUT(~, o, f, ~, ~, ~)
#define KEYMIX_KEY_OCTETS_SETTER(in, o, f, name, type) \
	KEYMIX_KEY_SETTER(KEYMIX_KEY_OCTETS, , o, f, name, KEYMIX_KEY_OCTETS_SET)
#define KEYMIX_KEY_OCTETS_GETTER(in, o, f, name, type)                                        \
	KEYMIX_ALWAYS_INLINE void o##_get_##name(const struct o *__restrict keymix_key,       \
		void *keymix_out)                                                             \
	{                                                                                     \
		keymix_require_array(keymix_out, f##_count);                                  \
		KEYMIX_FIELD_CHUNKS(keymix_key_read_bytes, o, f, keymix_out)                  \
	}
#define KEYMIX_KEY_OCTETS_PRINT(o, f, name, type, label)                                      \
	{                                                                                     \
		uint8_t keymix_bytes[f##_count];                                              \
											      \
		o##_get_##name(keymix_key, keymix_bytes);                                     \
		keymix_text_hex(keymix_out, label, keymix_bytes, f##_count);                  \
	}

#define KEYMIX_IN_KEY_keymix_string ~, KEYMIX_AS_STRING
#define KEYMIX_AS_STRING(...) KEYMIX_TUPLE(KEYMIX_KEY_TEXT, KEYMIX_AS_STRING, __VA_ARGS__)
#define KEYMIX_AS_STRING_FACTS(in, o, f, role, before, type, name, count, ...) \
	KEYMIX_KEY_ARRAY_FACTS(in, o, f, before, name, count, KEYMIX_STRING_FIELD, 4)
#define KEYMIX_KEY_TEXT_TYPE KEYMIX_KEY_OCTETS_TYPE
#define KEYMIX_KEY_TEXT_NAME KEYMIX_KEY_NAME
#define KEYMIX_KEY_TEXT_PLACE KEYMIX_KEY_PLACE
#define KEYMIX_KEY_TEXT_LOW KEYMIX_KEY_LOW
#define KEYMIX_KEY_TEXT_PARAMETER(f) , const char *f##_in, uintptr_t f##_length
#define KEYMIX_KEY_TEXT_ARGUMENT(f, name) , (f##_in, name, 64), (f##_length, name, 64)
#define KEYMIX_KEY_TEXT_TEST(f, name, type)                                                   \
	if (keymix_unlikely(!keymix_text_fits(f##_in, f##_length, f##_count)))                \
		return -KEYMIX_ERANGE;
#define KEYMIX_KEY_TEXT_BLAME(f, name, type)                                                  \
	if (!keymix_text_fits(f##_in, f##_length, f##_count))                                 \
		return #name;                                                                 \
	keymix_wrapped >>= 2;
#define KEYMIX_AS_STRING_TIDY(o, f) \
	keymix_check = keymix_check && keymix_key_is_padded(KEYMIX_WHERE(o, f), f##_count);
#define KEYMIX_KEY_TEXT_SIGN(...)
#define KEYMIX_KEY_TEXT_PUT(in, o, f, name, type, before) \
	KEYMIX_FIELD_CHUNKS(keymix_key_write_text, o, f, f##_in, f##_length)
#define KEYMIX_KEY_TEXT_SET(o, f) KEYMIX_KEY_TEXT_PUT(~, o, f, ~, ~, ~)
#define KEYMIX_KEY_TEXT_SETTER(in, o, f, name, type) \
	KEYMIX_KEY_SETTER(KEYMIX_KEY_TEXT, KEYMIX_MUST_CHECK, o, f, name, KEYMIX_KEY_TEXT_SET)
#define KEYMIX_KEY_TEXT_GETTER(in, o, f, name, type)                                          \
	KEYMIX_ALWAYS_INLINE uintptr_t o##_get_##name(const struct o *__restrict keymix_key,  \
		char *keymix_out)                                                             \
	{                                                                                     \
		keymix_require_array(keymix_out, f##_count + 1);                              \
		KEYMIX_FIELD_CHUNKS(keymix_key_read_bytes, o, f, keymix_out)                  \
		keymix_out[f##_count] = '\0';                                                 \
		return keymix_text_length(keymix_out);                                        \
	}
#define KEYMIX_KEY_TEXT_PRINT(o, f, name, type, label)                                        \
	{                                                                                     \
		char keymix_bytes[f##_count + 1];                                             \
											      \
		o##_get_##name(keymix_key, keymix_bytes);                                     \
		keymix_text_quoted(keymix_out, label, keymix_bytes);                          \
	}

/* Reserved bits have no name and no calls. */

#define KEYMIX_IN_KEY_keymix_reserved ~, KEYMIX_AS_RESERVED
#define KEYMIX_AS_RESERVED(...) KEYMIX_TUPLE(KEYMIX_NOTHING, KEYMIX_AS_RESERVED, __VA_ARGS__)
#define KEYMIX_AS_RESERVED_FACTS(in, o, f, role, before, type, name, width, ...)              \
	KEYMIX_FACTS { f##_width = (int64_t)(width),                                          \
		       in##_TAKES(o, f, before, role, f##_width, 0, 0, 0) };                  \
	KEYMIX_ASSERT(f##_width >= 1 && f##_width <= 64,                                      \
		      "keymix: a reserved field of " #o " needs a width of 1 to 64");
#define KEYMIX_AS_RESERVED_TIDY(o, f)                                                         \
	keymix_key_write(keymix_key->packed, o##_keymix_bits, +o##_keymix_bits - f##_end,     \
			 f##_width, 0);

#define KEYMIX_AS_END_TIDY(...)
#define KEYMIX_AS_TOO_MANY_TIDY(...)
#define KEYMIX_AS_ERROR_TIDY(...)
#define KEYMIX_NOTHING_LOW(...)
#define KEYMIX_NOTHING_PARAMETER(...)
#define KEYMIX_NOTHING_ARGUMENT(...)
#define KEYMIX_NOTHING_SIGN(...)
#define KEYMIX_NOTHING_NAME(...)
#define KEYMIX_NOTHING_PLACE(...)

/* clang-format on */

#endif
