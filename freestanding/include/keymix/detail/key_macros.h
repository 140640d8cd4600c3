/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_KEY() writes. declare.h explains the three steps. */
#ifndef KEYMIX_DETAIL_KEY_MACROS_H
#define KEYMIX_DETAIL_KEY_MACROS_H

#include <keymix/detail/declare.h>
#include <keymix/detail/freeze_key.h>
#include <keymix/detail/key_constexpr.h>
#include <keymix/detail/key_text.h>
#include <keymix/detail/key_words.h>

KEYMIX_BEGIN_DECLS

/* A key's named fields as data, for the builder of frozen maps. */
struct keymix_field {
	uint16_t low, width;
	uint8_t kind;
};

struct keymix_fields {
	const struct keymix_field *fields;
	const char *names; /* each with its NUL */
	uint32_t count;
};

/* Never defined: a call that survives stops the build. */
void keymix_value_needs_a_key_of_at_most_64_bits(void)
	KEYMIX_ATTRIBUTE(__error__("keymix: a key of over 64 bits has no single value"));

KEYMIX_END_DECLS

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* Step 1: the forms of a field. A tuple ends with its width and the list as written. */

#define KEYMIX_KEY_FORM_HELP \
	"(type, name, bits), KEYMIX_BYTES(name, count), KEYMIX_STRING(name, count)" \
	" or KEYMIX_RESERVED(bits)"
#define KEYMIX_KEY_FORM_3 ~, KEYMIX_KEY_NUMBER
#define KEYMIX_KEY_FORM_keymix_bytes ~, KEYMIX_KEY_ARRAY
#define KEYMIX_KEY_FORM_keymix_string ~, KEYMIX_KEY_STRING
#define KEYMIX_KEY_FORM_keymix_reserved ~, KEYMIX_KEY_RESERVED

#define KEYMIX_KEY_NUMBER(forms, owner, written, n, field) \
	KEYMIX_KEY_TUPLE(written, n, KEYMIX_PICK_NUMBER, 1, KEYMIX_EXPAND field)
#define KEYMIX_KEY_ARRAY(forms, owner, written, n, field) \
	KEYMIX_KEY_TUPLE(written, n, KEYMIX_PICK_BYTES, 8, KEYMIX_EXPAND field)
#define KEYMIX_KEY_STRING(forms, owner, written, n, field) \
	KEYMIX_KEY_TUPLE(written, n, KEYMIX_PICK_STRING, 8, KEYMIX_EXPAND field)
#define KEYMIX_KEY_RESERVED(forms, owner, written, n, field) \
	KEYMIX_KEY_TUPLE(written, n, KEYMIX_PICK_RESERVED, 1, ~, keymix_gap, KEYMIX_SECOND_OF field)
#define KEYMIX_KEY_TUPLE(...) KEYMIX_KEY_TUPLE_(__VA_ARGS__)
#define KEYMIX_KEY_TUPLE_(written, n, pick, unit, type, name, count) \
	KEYMIX_TUPLE(written, n, pick, name, type, written, (unit) * (int64_t)(count), 0, 0)

/* Step 2 */

#define KEYMIX_KEY_FACTS(owner, n, pick, name, type, written, width, ...) \
	KEYMIX_NAME_FACTS(owner, n, name, written) pick(KEYMIX_FACTS)(owner, n, name, type, width)

#define KEYMIX_DEFINE_KEY(owner, ...)                                                         \
	KEYMIX_EACH_TUPLE(KEYMIX_KEY_FACTS, owner, __VA_ARGS__)                               \
	KEYMIX_DEFINE_KEY_(owner KEYMIX_EACH_TUPLE(KEYMIX_ITEM, owner, __VA_ARGS__))
#define KEYMIX_DEFINE_KEY_(...) KEYMIX_KEY_PASSES(__VA_ARGS__)

/* Step 3. A debugger finds a key's fields in the enum that has a name. */

#define KEYMIX_KEY_PASSES(owner, ...)                                                         \
	enum { KEYMIX_PASS(KEYMIX_COUNT_ARGUMENTS, owner, __VA_ARGS__) owner##_keymix_arguments }; \
	__extension__ enum owner##_keymix_fields {                                            \
		KEYMIX_EACH(KEYMIX_COUNT_BITS, owner, __VA_ARGS__) owner##_keymix_bits,       \
		KEYMIX_EACH(KEYMIX_LOW_BIT, owner, __VA_ARGS__)                               \
		KEYMIX_PASS(KEYMIX_BY_NAME, owner, __VA_ARGS__)                               \
	};                                                                                    \
	__extension__ enum {                                                                  \
		owner##_keymix_named_bits = 0 KEYMIX_PASS(KEYMIX_MASK, owner, __VA_ARGS__)    \
	};                                                                                    \
	KEYMIX_ASSERT(KEYMIX_COUNT(__VA_ARGS__) <= KEYMIX_KEY_MAX_FIELDS,                     \
		      "keymix: key " #owner " has more than 32 fields: join some of them");   \
	KEYMIX_ASSERT(KEYMIX_BITS(owner) <= KEYMIX_KEY_MAX_BITS,                              \
		      "keymix: key " #owner " has more than 512 bits");                       \
	struct owner {                                                                        \
		KEYMIX_UNIT(KEYMIX_BITS(owner))                                               \
		packed[KEYMIX_BITS(owner) <= 64 ? 1 : KEYMIX_WORDS(KEYMIX_BITS(owner))];      \
	};                                                                                    \
	typedef struct owner owner##_keymix_key; /* by which a map knows a key */             \
	KEYMIX_KEY_PACKING(owner, __VA_ARGS__)                                                \
	KEYMIX_PASS(KEYMIX_ACCESS, owner, __VA_ARGS__)                                        \
	KEYMIX_KEY_COMPARING(owner, __VA_ARGS__)                                              \
	KEYMIX_KEY_CONVERTING(owner, __VA_ARGS__)                                             \
	KEYMIX_FORMAT(owner, KEYMIX_PRINT_FIELD, __VA_ARGS__)                                 \
	KEYMIX_KEY_DESCRIBING(owner, __VA_ARGS__)                                             \
	struct owner

#define KEYMIX_UNIT(bits)                                                                     \
	KEYMIX_CHOOSE((bits) <= 16, KEYMIX_CHOOSE((bits) <= 8, uint8_t, uint16_t),            \
		      KEYMIX_CHOOSE((bits) <= 32 || 64 < (bits), uint32_t, uint64_t))

/* An enumerator is one more than the last, so each field starts where the one before it ends. */
#define KEYMIX_COUNT_BITS(owner, n, ...) \
	owner##_keymix_first_##n,                                                             \
	owner##_keymix_last_##n = owner##_keymix_first_##n + KEYMIX_WIDTH(owner, n) - 1,
#define KEYMIX_LOW_BIT(owner, n, ...) \
	owner##_keymix_low_##n = KEYMIX_BITS(owner) - 1 - owner##_keymix_last_##n,

#define KEYMIX_COUNT_ARGUMENTS_NUMBER(owner, n, name) owner##_keymix_argument_##n,
#define KEYMIX_COUNT_ARGUMENTS_BYTES KEYMIX_COUNT_ARGUMENTS_NUMBER
#define KEYMIX_COUNT_ARGUMENTS_STRING(owner, n, name) \
	owner##_keymix_argument_##n, owner##_keymix_length_##n,
#define KEYMIX_COUNT_ARGUMENTS_RESERVED KEYMIX_DROP

/* The bits of the named fields, in a key of up to 64 bits. */
#define KEYMIX_MASK_NUMBER(owner, n, name) \
	| KEYMIX_ONES(KEYMIX_WIDTH(owner, n)) << KEYMIX_LOW(owner, n) % 64
#define KEYMIX_MASK_BYTES KEYMIX_MASK_NUMBER
#define KEYMIX_MASK_STRING KEYMIX_MASK_NUMBER
#define KEYMIX_MASK_RESERVED KEYMIX_DROP

/* The arguments that say where a field is. Every function calls its key keymix_key. */
#define KEYMIX_IN_KEY(owner, n) \
	keymix_key->packed, KEYMIX_BITS(owner), KEYMIX_LOW(owner, n), KEYMIX_WIDTH(owner, n)

/* Call @move for each chunk of @count bytes, up to 64. They are written out as in field.h. */
#define KEYMIX_CHUNKS(move, owner, low, count, ...) \
	KEYMIX_16_CHUNKS(count, move, keymix_key->packed, KEYMIX_BITS(owner), low, count,     \
		__VA_ARGS__)
#define KEYMIX_16_CHUNKS(...)                                                                 \
	KEYMIX_4_CHUNKS(0, __VA_ARGS__) KEYMIX_4_CHUNKS(4, __VA_ARGS__)                       \
	KEYMIX_4_CHUNKS(8, __VA_ARGS__) KEYMIX_4_CHUNKS(12, __VA_ARGS__)
#define KEYMIX_4_CHUNKS(i, ...)                                                               \
	KEYMIX_CHUNK(i, __VA_ARGS__) KEYMIX_CHUNK(i + 1, __VA_ARGS__)                         \
	KEYMIX_CHUNK(i + 2, __VA_ARGS__) KEYMIX_CHUNK(i + 3, __VA_ARGS__)
#define KEYMIX_CHUNK(i, count, move, ...)                                                     \
	if ((i) * KEYMIX_CHUNK_BYTES < (count))                                               \
		move(__VA_ARGS__, (i) * KEYMIX_CHUNK_BYTES);
#define KEYMIX_FIELD_CHUNKS(move, owner, n, ...) \
	KEYMIX_CHUNKS(move, owner, KEYMIX_LOW(owner, n), KEYMIX_BYTE_COUNT(owner, n), __VA_ARGS__)

/*
 * _pack() and _misfit(). Where C has no type for both signs of 64 bits, a parameter
 * does not show whether its top bit was a sign. So the inner calls take a mask of the
 * arguments that were unsigned, with the last one at bit 0. KEYMIX_PACK() reads that
 * from the arguments' types, and _pack() must trust them to match the fields.
 */
#define KEYMIX_KEY_PACKING(owner, ...)                                                        \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR KEYMIX_MUST_CHECK int32_t owner##_keymix_pack(  \
		struct owner *__restrict keymix_key, uint64_t keymix_unsigned                 \
		KEYMIX_PASS(KEYMIX_PARAMETER, owner, __VA_ARGS__))                            \
	{                                                                                     \
		(void)keymix_unsigned;                                                        \
		if (keymix_unlikely(false KEYMIX_PASS(KEYMIX_REFUSE, owner, __VA_ARGS__)))    \
			return -KEYMIX_ERANGE;                                                \
		keymix_key_clear(keymix_key->packed, KEYMIX_BITS(owner));                     \
		KEYMIX_PASS(KEYMIX_PUT, owner, __VA_ARGS__)                                   \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_CONSTEXPR const char *owner##_keymix_misfit(                     \
		uint64_t keymix_unsigned KEYMIX_PASS(KEYMIX_PARAMETER, owner, __VA_ARGS__))   \
	{                                                                                     \
		(void)keymix_unsigned;                                                        \
		return KEYMIX_PASS(KEYMIX_BLAME, owner, __VA_ARGS__) (const char *)NULL;      \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR KEYMIX_MUST_CHECK int32_t owner##_pack(         \
		struct owner *keymix_key KEYMIX_PASS(KEYMIX_PARAMETER, owner, __VA_ARGS__))   \
	{                                                                                     \
		return owner##_keymix_pack(keymix_key,                                        \
					   0 KEYMIX_PASS(KEYMIX_UNSIGNED, owner, __VA_ARGS__) \
					   KEYMIX_PASS(KEYMIX_FORWARD, owner, __VA_ARGS__));  \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR const char *owner##_misfit(                     \
		KEYMIX_REST_OF(KEYMIX_PASS(KEYMIX_PARAMETER, owner, __VA_ARGS__)))               \
	{                                                                                     \
		return owner##_keymix_misfit(0 KEYMIX_PASS(KEYMIX_UNSIGNED, owner, __VA_ARGS__) \
					     KEYMIX_PASS(KEYMIX_FORWARD, owner, __VA_ARGS__)); \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR void owner##_keymix_clear_gaps(                 \
		struct owner *keymix_key)                                                     \
	{                                                                                     \
		if (KEYMIX_BITS(owner) != 8 * sizeof(struct owner))                           \
			keymix_key_write(keymix_key->packed, KEYMIX_BITS(owner),              \
					 KEYMIX_BITS(owner),                                  \
					 8 * sizeof(struct owner) - KEYMIX_BITS(owner), 0);   \
		KEYMIX_PASS(KEYMIX_CLEAR, owner, __VA_ARGS__)                                 \
	}

#define KEYMIX_PARAMETER_NUMBER(owner, n, name) \
	, KEYMIX_ARGUMENT(KEYMIX_SIGNED(owner, n)) keymix_##n
#define KEYMIX_PARAMETER_BYTES(owner, n, name) , const void *keymix_##n
#define KEYMIX_PARAMETER_STRING(owner, n, name) \
	, const char *keymix_##n, uintptr_t keymix_length_##n
#define KEYMIX_PARAMETER_RESERVED KEYMIX_DROP

#define KEYMIX_FORWARD_NUMBER(owner, n, name) , keymix_##n
#define KEYMIX_FORWARD_BYTES KEYMIX_FORWARD_NUMBER
#define KEYMIX_FORWARD_STRING(owner, n, name) , keymix_##n, keymix_length_##n
#define KEYMIX_FORWARD_RESERVED KEYMIX_DROP

#define KEYMIX_ARGUMENT_BIT(owner, n) \
	((uint64_t)1 << (owner##_keymix_arguments - 1 - owner##_keymix_argument_##n) % 64)
#define KEYMIX_UNSIGNED_NUMBER(owner, n, name) \
	| (KEYMIX_SIGNED(owner, n) ? 0 : KEYMIX_ARGUMENT_BIT(owner, n))
#define KEYMIX_UNSIGNED_BYTES KEYMIX_DROP
#define KEYMIX_UNSIGNED_STRING KEYMIX_DROP
#define KEYMIX_UNSIGNED_RESERVED KEYMIX_DROP

#define KEYMIX_BAD_NUMBER(owner, n) \
	KEYMIX_MISFITS(owner, n, keymix_##n, keymix_unsigned & KEYMIX_ARGUMENT_BIT(owner, n))
#define KEYMIX_BAD_STRING(owner, n) \
	!keymix_text_fits(keymix_##n, keymix_length_##n, KEYMIX_BYTE_COUNT(owner, n))

#define KEYMIX_REFUSE_NUMBER(owner, n, name) || KEYMIX_BAD_NUMBER(owner, n)
#define KEYMIX_REFUSE_BYTES KEYMIX_DROP
#define KEYMIX_REFUSE_STRING(owner, n, name) || KEYMIX_BAD_STRING(owner, n)
#define KEYMIX_REFUSE_RESERVED KEYMIX_DROP

#define KEYMIX_BLAME_NUMBER(owner, n, name) KEYMIX_BAD_NUMBER(owner, n) ? #name :
#define KEYMIX_BLAME_BYTES(owner, n, name) ((void)keymix_##n, false) ? #name :
#define KEYMIX_BLAME_STRING(owner, n, name) KEYMIX_BAD_STRING(owner, n) ? #name :
#define KEYMIX_BLAME_RESERVED KEYMIX_DROP

#define KEYMIX_PUT_NUMBER(owner, n, name) \
	keymix_key_write(KEYMIX_IN_KEY(owner, n), KEYMIX_LOW_BITS(keymix_##n));
#define KEYMIX_PUT_BYTES(owner, n, name) \
	KEYMIX_FIELD_CHUNKS(keymix_key_write_bytes, owner, n, keymix_##n)
#define KEYMIX_PUT_STRING(owner, n, name) \
	KEYMIX_FIELD_CHUNKS(keymix_key_write_text, owner, n, keymix_##n, keymix_length_##n)
#define KEYMIX_PUT_RESERVED KEYMIX_DROP

#define KEYMIX_CLEAR_NUMBER KEYMIX_DROP
#define KEYMIX_CLEAR_BYTES KEYMIX_DROP
#define KEYMIX_CLEAR_STRING KEYMIX_DROP
#define KEYMIX_CLEAR_RESERVED(owner, n, name) keymix_key_write(KEYMIX_IN_KEY(owner, n), 0);

/*
 * The getters and setters. The first field's setter also clears the bits that no
 * field has, so a key whose fields are all set is whole, whatever was in its memory.
 */
#define KEYMIX_SETTER(owner, n, name, must_check, pick)                                       \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR must_check int32_t owner##_set_##name(          \
		struct owner *__restrict keymix_key pick(KEYMIX_PARAMETER)(owner, n, name))   \
	{                                                                                     \
		const uint64_t keymix_unsigned = 0 pick(KEYMIX_UNSIGNED)(owner, n, name);     \
											      \
		(void)keymix_unsigned;                                                        \
		if (keymix_unlikely(false pick(KEYMIX_REFUSE)(owner, n, name)))               \
			return -KEYMIX_ERANGE;                                                \
		if (owner##_keymix_argument_##n == 0)                                         \
			owner##_keymix_clear_gaps(keymix_key);                                \
		pick(KEYMIX_PUT)(owner, n, name)                                              \
		return 0;                                                                     \
	}

#define KEYMIX_ACCESS_NUMBER(owner, n, name)                                                  \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR KEYMIX_TYPE(owner, n) owner##_get_##name(       \
		const struct owner *keymix_key)                                               \
	{                                                                                     \
		return KEYMIX_VALUE_OF(owner, n, keymix_key_read(KEYMIX_IN_KEY(owner, n)));   \
	}                                                                                     \
	KEYMIX_SETTER(owner, n, name, KEYMIX_MUST_CHECK, KEYMIX_PICK_NUMBER)
#define KEYMIX_ACCESS_BYTES(owner, n, name)                                                   \
	KEYMIX_ALWAYS_INLINE void owner##_get_##name(const struct owner *__restrict keymix_key, \
						     void *keymix_out)                        \
	{                                                                                     \
		keymix_require_room(keymix_out, KEYMIX_BYTE_COUNT(owner, n));                 \
		KEYMIX_FIELD_CHUNKS(keymix_key_read_bytes, owner, n, keymix_out)              \
	}                                                                                     \
	KEYMIX_SETTER(owner, n, name, , KEYMIX_PICK_BYTES)
#define KEYMIX_ACCESS_STRING(owner, n, name)                                                  \
	KEYMIX_ALWAYS_INLINE uintptr_t owner##_get_##name(                                    \
		const struct owner *__restrict keymix_key, char *keymix_out)                  \
	{                                                                                     \
		keymix_require_room(keymix_out, KEYMIX_BYTE_COUNT(owner, n) + 1);             \
		KEYMIX_FIELD_CHUNKS(keymix_key_read_bytes, owner, n, keymix_out)              \
		keymix_out[KEYMIX_BYTE_COUNT(owner, n)] = '\0';                               \
		return keymix_text_length(keymix_out);                                        \
	}                                                                                     \
	KEYMIX_SETTER(owner, n, name, KEYMIX_MUST_CHECK, KEYMIX_PICK_STRING)
#define KEYMIX_ACCESS_RESERVED KEYMIX_DROP

#define KEYMIX_KEY_COMPARING(owner, ...)                                                      \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool owner##_equal(const struct owner *keymix_a, \
								 const struct owner *keymix_b) \
	{                                                                                     \
		return !keymix_key_difference(keymix_a->packed, keymix_b->packed,             \
			KEYMIX_BITS(owner));                                                  \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED int32_t owner##_compare(const struct owner *keymix_a,         \
							const struct owner *keymix_b)         \
	{                                                                                     \
		struct owner keymix_signs, *keymix_key = &keymix_signs;                       \
											      \
		keymix_key_clear(keymix_key->packed, KEYMIX_BITS(owner));                     \
		KEYMIX_EACH(KEYMIX_SET_SIGN_BIT, owner, __VA_ARGS__)                          \
		return keymix_key_compare(keymix_a, keymix_b, &keymix_signs, KEYMIX_BITS(owner)); \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED uint32_t owner##_hash32(const struct owner *keymix_key,       \
							const struct keymix_seed *keymix_secrets) \
	{                                                                                     \
		return keymix32_key_hash(keymix_key, KEYMIX_BITS(owner), keymix_secrets);     \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED uint64_t owner##_hash64(const struct owner *keymix_key,       \
							const struct keymix_seed *keymix_secrets) \
	{                                                                                     \
		return keymix64_key_hash(keymix_key, KEYMIX_BITS(owner), keymix_secrets);     \
	}

#define KEYMIX_SET_SIGN_BIT(owner, n, ...)                                                    \
	if (KEYMIX_SIGNED(owner, n))                                                          \
		keymix_key_write(keymix_key->packed, KEYMIX_BITS(owner),                      \
				 KEYMIX_LOW(owner, n) + KEYMIX_WIDTH(owner, n) - 1, 1, 1);

/* To and from a number and bytes. The _from_ calls check all that _pack() guarantees. */
/* Without the test of keymix_key, C++ would refuse a wide key for a call that is never made. */
#define KEYMIX_KEY_CONVERTING(owner, ...)                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR uint64_t owner##_value(                         \
		const struct owner *keymix_key)                                               \
	{                                                                                     \
		if (KEYMIX_BITS(owner) > 64 && keymix_key)                                    \
			keymix_value_needs_a_key_of_at_most_64_bits();                        \
		return keymix_key->packed[0];                                                 \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR KEYMIX_MUST_CHECK int32_t owner##_from_value(   \
		struct owner *keymix_key, uint64_t keymix_value)                              \
	{                                                                                     \
		if (KEYMIX_BITS(owner) > 64 && keymix_key)                                    \
			keymix_value_needs_a_key_of_at_most_64_bits();                        \
		if (keymix_value > KEYMIX_ONES(KEYMIX_BITS(owner)))                           \
			return -KEYMIX_ERANGE;                                                \
		if (keymix_value & ~(uint64_t)owner##_keymix_named_bits                       \
		    KEYMIX_PASS(KEYMIX_BAD_VALUE, owner, __VA_ARGS__))                        \
			return -KEYMIX_EINVAL;                                                \
		keymix_key->packed[0] = (KEYMIX_UNIT(KEYMIX_BITS(owner)))keymix_value;        \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t owner##_to_bytes(                   \
		const struct owner *keymix_key, void *keymix_bytes, uintptr_t keymix_size)    \
	{                                                                                     \
		if (keymix_unlikely(keymix_too_small(keymix_size, KEYMIX_KEY_BYTES(owner))))  \
			return -KEYMIX_ENOSPC;                                                \
		KEYMIX_CHUNKS(keymix_key_read_bytes, owner, 0, KEYMIX_KEY_BYTES(owner),       \
			keymix_bytes)                                                         \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t owner##_from_bytes(                 \
		struct owner *keymix_key, const void *keymix_bytes, uintptr_t keymix_length)  \
	{                                                                                     \
		if (keymix_unlikely(keymix_length != KEYMIX_KEY_BYTES(owner) ||               \
				    *(const uint8_t *)keymix_bytes >>                         \
					(1 + (KEYMIX_BITS(owner) - 1) % 8)                    \
				    KEYMIX_PASS(KEYMIX_BAD_BYTES, owner, __VA_ARGS__)))       \
			return -KEYMIX_EINVAL;                                                \
		KEYMIX_CHUNKS(keymix_key_fill, owner, 0, KEYMIX_KEY_BYTES(owner), keymix_bytes) \
		return 0;                                                                     \
	}

#define KEYMIX_BAD_VALUE_NUMBER KEYMIX_DROP
#define KEYMIX_BAD_VALUE_BYTES KEYMIX_DROP
#define KEYMIX_BAD_VALUE_STRING(owner, n, name)                                               \
	|| !keymix_is_padded_text(&keymix_value, 8, KEYMIX_NATIVE_ORDER, KEYMIX_LOW(owner, n), \
				  KEYMIX_BYTE_COUNT(owner, n))
#define KEYMIX_BAD_VALUE_RESERVED KEYMIX_DROP

#define KEYMIX_IN_BYTES(owner, n) \
	keymix_bytes, KEYMIX_KEY_BYTES(owner), KEYMIX_REVERSED, KEYMIX_LOW(owner, n)
#define KEYMIX_BAD_BYTES_NUMBER KEYMIX_DROP
#define KEYMIX_BAD_BYTES_BYTES KEYMIX_DROP
#define KEYMIX_BAD_BYTES_STRING(owner, n, name) \
	|| !keymix_is_padded_text(KEYMIX_IN_BYTES(owner, n), KEYMIX_BYTE_COUNT(owner, n))
#define KEYMIX_BAD_BYTES_RESERVED(owner, n, name) \
	|| keymix_read_alone(KEYMIX_IN_BYTES(owner, n), KEYMIX_WIDTH(owner, n))

#define KEYMIX_PRINT_FIELD_NUMBER(owner, n, name) \
	KEYMIX_PRINT_VALUE(owner, n, name, owner##_get_##name(keymix_key))
#define KEYMIX_PRINT_FIELD_BYTES(owner, n, name)                                              \
	{                                                                                     \
		uint8_t keymix_bytes[KEYMIX_BYTE_COUNT(owner, n)];                             \
											      \
		owner##_get_##name(keymix_key, keymix_bytes);                                  \
		KEYMIX_PRINT(keymix_text_hex, name, keymix_bytes, sizeof(keymix_bytes))         \
	}
#define KEYMIX_PRINT_FIELD_STRING(owner, n, name)                                             \
	{                                                                                     \
		char keymix_bytes[KEYMIX_BYTE_COUNT(owner, n) + 1];                            \
											      \
		owner##_get_##name(keymix_key, keymix_bytes);                                  \
		KEYMIX_PRINT(keymix_text_quoted, name, keymix_bytes)                           \
	}
#define KEYMIX_PRINT_FIELD_RESERVED KEYMIX_DROP

#define KEYMIX_KEY_DESCRIBING(owner, ...)                                                     \
	KEYMIX_FREEZE_DESCRIBE(owner, KEYMIX_PASS(KEYMIX_NAME, owner, __VA_ARGS__),           \
			       KEYMIX_PASS(KEYMIX_KEY_PLACE, owner, __VA_ARGS__))             \
	KEYMIX_INLINE void owner##_keymix_describe(struct keymix_fields *keymix_out)          \
	{                                                                                     \
		static const struct keymix_field keymix_all[] = {                             \
			KEYMIX_PASS(KEYMIX_KEY_PLACE, owner, __VA_ARGS__)                     \
		};                                                                            \
											      \
		keymix_out->fields = keymix_all;                                              \
		keymix_out->names = "" KEYMIX_PASS(KEYMIX_NAME, owner, __VA_ARGS__);          \
		keymix_out->count = sizeof(keymix_all) / sizeof(struct keymix_field);         \
	}

#define KEYMIX_KEY_PLACE_NUMBER(owner, n, name) \
	{ KEYMIX_LOW(owner, n), KEYMIX_WIDTH(owner, n), KEYMIX_KIND(owner, n) },
#define KEYMIX_KEY_PLACE_BYTES KEYMIX_KEY_PLACE_NUMBER
#define KEYMIX_KEY_PLACE_STRING KEYMIX_KEY_PLACE_NUMBER
#define KEYMIX_KEY_PLACE_RESERVED KEYMIX_DROP

#define KEYMIX_NAME_NUMBER(owner, n, name) #name "\0"
#define KEYMIX_NAME_BYTES KEYMIX_NAME_NUMBER
#define KEYMIX_NAME_STRING KEYMIX_NAME_NUMBER
#define KEYMIX_NAME_RESERVED KEYMIX_DROP

/* clang-format on */

#endif
