/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_KEY() writes. declare.h explains the steps, and key_kinds.h has the fields. */
#ifndef KEYMIX_DETAIL_KEY_MACROS_H
#define KEYMIX_DETAIL_KEY_MACROS_H

#include <keymix/detail/freeze_key.h>
#include <keymix/detail/key_kinds.h>

KEYMIX_BEGIN_DECLS

/* Never defined: a call that survives stops the build. */
void keymix_value_needs_a_key_of_at_most_64_bits(void)
	KEYMIX_ATTRIBUTE(__error__("keymix: a key of over 64 bits has no single value"));

KEYMIX_END_DECLS

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* The passes that only a key has. */
#define KEYMIX_LOWS(m, k, w, in, o, f, type, name, ...) k##_LOW(o, f, name) m(KEYMIX_LOWS_)
#define KEYMIX_LOWS_(m, k, w, in, o, f, type, name, ...) k##_LOW(o, f, name) m(KEYMIX_LOWS)
#define KEYMIX_PARAMETERS(m, k, w, in, o, f, ...) k##_PARAMETER(f) m(KEYMIX_PARAMETERS_)
#define KEYMIX_PARAMETERS_(m, k, w, in, o, f, ...) k##_PARAMETER(f) m(KEYMIX_PARAMETERS)
#define KEYMIX_ARGUMENTS(m, k, w, in, o, f, type, name, ...) \
	k##_ARGUMENT(f, name) m(KEYMIX_ARGUMENTS_)
#define KEYMIX_ARGUMENTS_(m, k, w, in, o, f, type, name, ...) \
	k##_ARGUMENT(f, name) m(KEYMIX_ARGUMENTS)
#define KEYMIX_TIDIES(m, k, w, in, o, f, type, name, role, form, ...) \
	form##_TIDY(o, f) m(KEYMIX_TIDIES_)
#define KEYMIX_TIDIES_(m, k, w, in, o, f, type, name, role, form, ...) \
	form##_TIDY(o, f) m(KEYMIX_TIDIES)
#define KEYMIX_SIGNS(m, k, w, in, o, f, ...) k##_SIGN(o, f) m(KEYMIX_SIGNS_)
#define KEYMIX_SIGNS_(m, k, w, in, o, f, ...) k##_SIGN(o, f) m(KEYMIX_SIGNS)
#define KEYMIX_NAMES(m, k, w, in, o, f, type, name, ...) k##_NAME(name) m(KEYMIX_NAMES_)
#define KEYMIX_NAMES_(m, k, w, in, o, f, type, name, ...) k##_NAME(name) m(KEYMIX_NAMES)
#define KEYMIX_PLACES(m, k, w, in, o, f, ...) k##_PLACE(f) m(KEYMIX_PLACES_)
#define KEYMIX_PLACES_(m, k, w, in, o, f, ...) k##_PLACE(f) m(KEYMIX_PLACES)

#define KEYMIX_KEY_FIELD(...) KEYMIX_READ(KEYMIX_IN_KEY, KEYMIX_READ_WRITE, __VA_ARGS__)
#define KEYMIX_NEW_KEY(owner, ...) \
	KEYMIX_KEY_ROW(owner, KEYMIX_ROW(KEYMIX_KEY_FIELD, owner, __VA_ARGS__))
#define KEYMIX_KEY_ROW(owner, row) \
	KEYMIX_KEY_CALLS(owner, row, (KEYMIX_PARAMETERS row), KEYMIX_ARGUMENTS row)

/* A debugger finds a key's fields in the enum that has a name. */
#define KEYMIX_KEY_CALLS(owner, row, parameters, ...)                                         \
	KEYMIX_CHECK_TYPES(owner) row }                                                       \
	KEYMIX_FACTS { owner##_keymix_016_text = 0, owner##_keymix_016_end = 0,               \
		       owner##_keymix_016_nth = 0, owner##_keymix_016_named = 0 };            \
	KEYMIX_ALL_FACTS row                                                                  \
	KEYMIX_ASSERT(owner##_keymix_count <= KEYMIX_KEY_MAX_FIELDS,                          \
		      "keymix: key " #owner " has more than 32 fields: join some of them");   \
	KEYMIX_ASSERT(owner##_keymix_end <= KEYMIX_KEY_MAX_BITS,                              \
		      "keymix: key " #owner " has more than 512 bits");                       \
	KEYMIX_NAMED_FACTS(owner##_keymix_fields) {                                           \
		KEYMIX_WITH_SIGN(owner##_keymix), owner##_keymix_bits = owner##_keymix_end,   \
		owner##_keymix_word_bits = KEYMIX_KEY_WORD_BITS(owner##_keymix_bits),         \
		owner##_keymix_top_bit = owner##_keymix_word_bits - 1,                        \
		owner##_keymix_has_a_value = 1,                                               \
		KEYMIX_LOWS row                                                               \
	};                                                                                    \
	typedef KEYMIX_UINT(owner##_keymix_bits > 64 ? 4 : owner##_keymix_word_bits / 8)      \
		owner##_keymix_unit;                                                          \
	typedef KEYMIX_UINT(owner##_keymix_word_bits / 8) owner##_keymix_word;                \
	typedef KEYMIX_INT(owner##_keymix_word_bits / 8) owner##_keymix_signed;               \
	typedef owner##_keymix_word KEYMIX_ATTRIBUTE(__may_alias__,                           \
		__aligned__(KEYMIX_ALIGNOF(owner##_keymix_unit))) owner##_keymix_view;        \
	typedef struct owner {                                                                \
		owner##_keymix_unit packed[owner##_keymix_bits <= 64 ? 1 :                    \
			KEYMIX_WORDS(owner##_keymix_bits)];                                   \
	} owner##_keymix_key; /* by which a map knows a key */                                \
	typedef struct keymix_text owner##_keymix_not_a_target;                               \
	KEYMIX_KEY_PACKING(owner, row, parameters, __VA_ARGS__)                               \
	KEYMIX_CALLS row                                                                      \
	KEYMIX_KEY_COMPARING(owner, row)                                                      \
	KEYMIX_KEY_CONVERTING(owner)                                                          \
	KEYMIX_INLINE void owner##_keymix_print(const struct owner *keymix_key,               \
						struct keymix_text *keymix_out)               \
	{                                                                                     \
		KEYMIX_PRINTS row                                                             \
	}                                                                                     \
	KEYMIX_FORMAT(owner, struct owner)                                                    \
	KEYMIX_FREEZE_DESCRIBE(owner, KEYMIX_NAMES row, KEYMIX_PLACES row)                    \
	struct owner

/*
 * _pack() and _misfit(). The list ends with a (parameter, name, code) for each argument. By its
 * place in that list, KEYMIX_PACK() learns an argument's width and sign, and a type whose name
 * is the error for a constant. In @keymix_wrapped it marks, from bit 0 up, the arguments that
 * changed their sign on the way in.
 *
 * _keymix_tidy() clears the bits that no field has, and says whether each text is padded.
 */
#define KEYMIX_KEY_PACKING(owner, row, parameters, none, ...)                                 \
	KEYMIX_EACH(KEYMIX_DESCRIBE_ARGUMENT, owner, __VA_ARGS__)                             \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR KEYMIX_MUST_CHECK int32_t owner##_pack(         \
		struct owner *__restrict keymix_key KEYMIX_EXPAND parameters)                 \
	{                                                                                     \
		KEYMIX_TESTS row                                                              \
		keymix_key_clear(keymix_key->packed, owner##_keymix_bits);                    \
		KEYMIX_PUTS row                                                               \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_CONSTEXPR const char *owner##_keymix_misfit(                     \
		uint64_t keymix_wrapped KEYMIX_EXPAND parameters)                             \
	{                                                                                     \
		(void)keymix_wrapped;                                                         \
		KEYMIX_BLAMES row                                                             \
		return NULL;                                                                  \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR const char *owner##_misfit(                     \
		KEYMIX_REST_OF parameters)                                                    \
	{                                                                                     \
		return owner##_keymix_misfit(0 KEYMIX_EACH(KEYMIX_FORWARD, ~, __VA_ARGS__));  \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool owner##_keymix_tidy(struct owner *keymix_key, \
								       bool keymix_check)     \
	{                                                                                     \
		if (owner##_keymix_bits != 8 * sizeof(struct owner))                          \
			keymix_key_write(keymix_key->packed,                                  \
					 owner##_keymix_bits, owner##_keymix_bits,            \
					 8 * sizeof(struct owner) - owner##_keymix_bits, 0);  \
		KEYMIX_TIDIES row                                                             \
		return keymix_check;                                                          \
	}
#define KEYMIX_FORWARD(unused, id, argument, before) , KEYMIX_FIRST_OF argument
#define KEYMIX_DESCRIBE_ARGUMENT(owner, id, argument, before)                                 \
	enum { owner##_keymix_argument_##id = KEYMIX_THIRD_OF argument };                     \
	typedef struct KEYMIX_PASTE(owner, _keymix_constant_does_not_fit_field_,              \
				    KEYMIX_SECOND_OF argument) owner##_keymix_refusal_##id;

#define KEYMIX_KEY_COMPARING(owner, row)                                                      \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR bool owner##_equal(const struct owner *keymix_a, \
								 const struct owner *keymix_b) \
	{                                                                                     \
		return !keymix_key_difference(keymix_a->packed, keymix_b->packed,             \
					      owner##_keymix_bits);                           \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED int32_t owner##_compare(const struct owner *keymix_a,         \
							const struct owner *keymix_b)         \
	{                                                                                     \
		struct owner keymix_signs;                                                    \
											      \
		keymix_key_clear(keymix_signs.packed, owner##_keymix_bits);                   \
		KEYMIX_SIGNS row                                                              \
		return keymix_key_compare(keymix_a, keymix_b, &keymix_signs, owner##_keymix_bits); \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED uint32_t owner##_hash32(const struct owner *keymix_key,       \
							const struct keymix_seed *keymix_secrets) \
	{                                                                                     \
		return keymix32_key_hash(keymix_key, owner##_keymix_bits, keymix_secrets);    \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED uint64_t owner##_hash64(const struct owner *keymix_key,       \
							const struct keymix_seed *keymix_secrets) \
	{                                                                                     \
		return keymix64_key_hash(keymix_key, owner##_keymix_bits, keymix_secrets);    \
	}

/*
 * To and from a number and bytes. They work on a copy, so the key and its bytes may be in one
 * place. Without the test of keymix_key, C++ would refuse a wide key for a call never made.
 */
#define KEYMIX_KEY_CONVERTING(owner)                                                          \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR int32_t owner##_keymix_accept(                  \
		struct owner *keymix_key, const struct owner *keymix_given)                   \
	{                                                                                     \
		struct owner keymix_new KEYMIX_CONSTEXPR_ZERO;                                \
											      \
		keymix_key_copy(keymix_new.packed, keymix_given->packed, owner##_keymix_bits); \
		if (keymix_unlikely(!owner##_keymix_tidy(&keymix_new, true) ||                \
				    !owner##_equal(&keymix_new, keymix_given)))               \
			return -KEYMIX_EINVAL;                                                \
		keymix_key_copy(keymix_key->packed, keymix_given->packed, owner##_keymix_bits); \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR uint64_t owner##_value(                         \
		const struct owner *keymix_key)                                               \
	{                                                                                     \
		if (owner##_keymix_bits > 64 && keymix_key)                                   \
			keymix_value_needs_a_key_of_at_most_64_bits();                        \
		return keymix_key->packed[0];                                                 \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR KEYMIX_MUST_CHECK int32_t owner##_from_value(   \
		struct owner *keymix_key, uint64_t keymix_value)                              \
	{                                                                                     \
		const struct owner keymix_given = { { (owner##_keymix_unit)keymix_value } };  \
											      \
		if (owner##_keymix_bits > 64 && keymix_key)                                   \
			keymix_value_needs_a_key_of_at_most_64_bits();                        \
		if (keymix_value > KEYMIX_ONES(KEYMIX_BITS(owner)))                           \
			return -KEYMIX_ERANGE;                                                \
		return owner##_keymix_accept(keymix_key, &keymix_given);                      \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t owner##_to_bytes(                   \
		const struct owner *keymix_key, void *keymix_bytes, uintptr_t keymix_size)    \
	{                                                                                     \
		struct owner keymix_copy;                                                     \
											      \
		if (keymix_unlikely(keymix_too_small(keymix_size, KEYMIX_KEY_BYTES(owner))))  \
			return -KEYMIX_ENOSPC;                                                \
		keymix_key_copy(keymix_copy.packed, keymix_key->packed, owner##_keymix_bits); \
		KEYMIX_CHUNKS(keymix_key_read_bytes, owner##_keymix_size, keymix_copy.packed, \
			      owner##_keymix_bits, 0, owner##_keymix_size, keymix_bytes)      \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t owner##_from_bytes(                 \
		struct owner *keymix_key, const void *keymix_bytes, uintptr_t keymix_length)  \
	{                                                                                     \
		struct owner keymix_given;                                                    \
											      \
		if (keymix_unlikely(keymix_length != KEYMIX_KEY_BYTES(owner)))                \
			return -KEYMIX_EINVAL;                                                \
		keymix_key_clear(keymix_given.packed, owner##_keymix_bits);                   \
		KEYMIX_CHUNKS(keymix_key_write_bytes, owner##_keymix_size, keymix_given.packed, \
			      owner##_keymix_bits, 0, owner##_keymix_size, keymix_bytes)      \
		return owner##_keymix_accept(keymix_key, &keymix_given);                      \
	}

/* KEYMIX_PACK() and KEYMIX_MISFIT(). A code is a width, and 128 more with a sign. */
#define KEYMIX_CODE_WIDTH(owner, id) (owner##_keymix_argument_##id % 128)
#define KEYMIX_CODE_SIGNED(owner, id) (owner##_keymix_argument_##id / 128)
#ifdef __cplusplus
#define KEYMIX_CHECKED_PACK(owner, key, ...)                                                  \
	KEYMIX_RESULT(owner##_pack(key, __VA_ARGS__)                                          \
			  KEYMIX_EACH(KEYMIX_CHECK_ARGUMENT, owner, __VA_ARGS__))
#define KEYMIX_CHECK_ARGUMENT(owner, id, value, before)                                       \
	+ (int32_t)keymix_require<owner##_keymix_refusal_##id *, nullptr,                     \
		KEYMIX_FITS(KEYMIX_CODE_WIDTH(owner, id), KEYMIX_CODE_SIGNED(owner, id),      \
			    KEYMIX_IF_CONSTANT(value))>::zero
#define KEYMIX_CHECKED_MISFIT(owner, ...) owner##_misfit(__VA_ARGS__)
#else
#define KEYMIX_CHECKED_PACK(owner, key, ...)                                                  \
	KEYMIX_RESULT(__extension__({                                                         \
		KEYMIX_EACH(KEYMIX_HOLD_ARGUMENT, owner, __VA_ARGS__)                         \
		const int32_t keymix_result =                                                 \
			(0 KEYMIX_EACH(KEYMIX_WRAPPED, owner, __VA_ARGS__)) ? -KEYMIX_ERANGE : \
			owner##_pack(key KEYMIX_EACH(KEYMIX_HELD, owner, __VA_ARGS__));       \
		KEYMIX_EACH(KEYMIX_CHECK_ARGUMENT, owner, __VA_ARGS__)                        \
		keymix_result;                                                                \
	}))
#define KEYMIX_CHECKED_MISFIT(owner, ...)                                                     \
	__extension__({                                                                       \
		enum { keymix_016_place = -1 };                                               \
		KEYMIX_EACH(KEYMIX_HOLD_ARGUMENT, owner, __VA_ARGS__)                         \
		KEYMIX_EACH(KEYMIX_COUNT_ARGUMENT, ~, __VA_ARGS__)                            \
		owner##_keymix_misfit(0 KEYMIX_EACH(KEYMIX_WRAPPED_BIT, owner, __VA_ARGS__)   \
				      KEYMIX_EACH(KEYMIX_HELD, owner, __VA_ARGS__));          \
	})
#define KEYMIX_HOLD_ARGUMENT(owner, id, value, before) KEYMIX_HOLD(keymix_##id, value)
#define KEYMIX_HELD(owner, id, value, before) \
	, KEYMIX_PASS(keymix_##id, KEYMIX_CODE_SIGNED(owner, id))
#define KEYMIX_COUNT_ARGUMENT(unused, id, value, before) \
	enum { keymix_##id##_place = keymix_##before##_place + 1 };
#define KEYMIX_WRAPPED(owner, id, value, before) \
	| KEYMIX_WRAPS(keymix_##id, KEYMIX_CODE_SIGNED(owner, id))
#define KEYMIX_WRAPPED_BIT(owner, id, value, before) \
	| (uint64_t)KEYMIX_WRAPS(keymix_##id, KEYMIX_CODE_SIGNED(owner, id)) << keymix_##id##_place
#define KEYMIX_CHECK_ARGUMENT(owner, id, value, before)                                       \
	(void)sizeof(*__builtin_choose_expr(KEYMIX_CONSTANT_FITS(keymix_##id,                 \
		KEYMIX_CODE_WIDTH(owner, id), KEYMIX_CODE_SIGNED(owner, id)), (char *)0,      \
		(owner##_keymix_refusal_##id *)0));
#endif

/* clang-format on */

#endif
