/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_KEY() writes. declare.h explains the steps, and key_kinds.h has the fields. */
#ifndef KEYMIX_DETAIL_KEY_MACROS_H
#define KEYMIX_DETAIL_KEY_MACROS_H

#include <keymix/detail/freeze_key.h>
#include <keymix/detail/key_kinds.h>

#pragma GCC system_header
/* clang-format off */

/* The passes that only a key has. A field's place is known once the key's width is. */
#define KEYMIX_LOWS(more) more(KEYMIX_LOWS_)
#define KEYMIX_LOWS_(k, form, role, in, o, f, before, type, name, ...) \
	k(IF_NAMED)(KEYMIX_KEY_PLACE(o, f, name)) KEYMIX_LOWS
#define KEYMIX_KEY_PLACE(o, f, name)                                                          \
	f##_low = o##_keymix_bits - +f##_end, f##_at = f##_low / o##_keymix_word_bits,        \
	KEYMIX_WORD_FACTS(o, f, f##_low) KEYMIX_BY_NAME(o, name, f, f##_sort)                 \
	f##_shared = KEYMIX_KEY_HAS_WORD(o##_keymix_bits, f##_at) &&                          \
		     f##_shift + +f##_width <= o##_keymix_word_bits,                          \
	o##_keymix_mask_##name = (int64_t)((uint64_t)f##_mask << f##_low % 64),
#define KEYMIX_PARAMETERS(more) more(KEYMIX_PARAMETERS_)
#define KEYMIX_PARAMETERS_(k, form, role, in, o, f, ...) k(PARAMETER)(f) KEYMIX_PARAMETERS
#define KEYMIX_ARGUMENTS(more) more(KEYMIX_ARGUMENTS_)
#define KEYMIX_ARGUMENTS_(k, form, role, in, o, f, before, type, name, ...) \
	k(ARGUMENT)(f, name) KEYMIX_ARGUMENTS
#define KEYMIX_TIDIES(more) more(KEYMIX_TIDIES_)
#define KEYMIX_TIDIES_(k, form, role, in, o, f, ...) form##_TIDY(o, f) KEYMIX_TIDIES
#define KEYMIX_SIGNS(more) more(KEYMIX_SIGNS_)
#define KEYMIX_SIGNS_(k, form, role, in, o, f, ...) k(SIGN)(o, f) KEYMIX_SIGNS
#define KEYMIX_NAMES(more) more(KEYMIX_NAMES_)
#define KEYMIX_NAMES_(k, form, role, in, o, f, before, type, name, ...) \
	k(IF_NAMED)(#name "\0") KEYMIX_NAMES
#define KEYMIX_PLACES(more) more(KEYMIX_PLACES_)
#define KEYMIX_PLACES_(k, form, role, in, o, f, ...) \
	k(IF_NAMED)({ f##_low, f##_width, f##_sort },) KEYMIX_PLACES

#define KEYMIX_KEY_FIELD(...) KEYMIX_PARSE(KEYMIX_IN_KEY, KEYMIX_IN_KEY, __VA_ARGS__)
#define KEYMIX_NEW_KEY(o, ...) \
	KEYMIX_CALL(KEYMIX_KEY_CALLS, o, KEYMIX_ROW(KEYMIX_KEY_FIELD, o, __VA_ARGS__))

/* A debugger finds a key's fields in the enum that has a name. */
#define KEYMIX_KEY_CALLS(o, each, row, parts...)                                              \
	KEYMIX_FACTS() { o##_keymix_016_end = 0, o##_keymix_016_named = 0,                    \
			 o##_keymix_must_be_declared_by_KEYMIX_KEY = 1 };                     \
	KEYMIX_DEFINE_FACTS(o, , each, row, parts)                                            \
	KEYMIX_ASSERT(o##_keymix_nth - 1 <= KEYMIX_KEY_MAX_FIELDS,                            \
		      "keymix: key " #o " has more than 32 fields: join some of them");       \
	KEYMIX_ASSERT(o##_keymix_end <= KEYMIX_KEY_MAX_BITS,                                  \
		      "keymix: key " #o " has more than 512 bits");                           \
	typedef KEYMIX_SIZED(uint, KEYMIX_KEY_WORD_BITS(o##_keymix_end) / 8) o##_keymix_word; \
	KEYMIX_FACTS(o##_keymix_fields) {                                                     \
		o##_keymix_bits = o##_keymix_end, o##_keymix_size = (o##_keymix_bits + 7) / 8, \
		KEYMIX_WORD_SIZE(o, o##_keymix_word), o##_keymix_has_a_value = -1,            \
		each(KEYMIX_LOWS, parts) row };                                               \
	typedef KEYMIX_CHOOSE(o##_keymix_bits > 64, uint32_t, o##_keymix_word) o##_keymix_unit; \
	typedef KEYMIX_SIZED(int, sizeof(o##_keymix_word)) o##_keymix_signed;                 \
	typedef o##_keymix_word KEYMIX_ATTRIBUTE(__may_alias__,                               \
		__aligned__(KEYMIX_ALIGNOF(o##_keymix_unit))) o##_keymix_view;                \
	struct o {                                                                            \
		o##_keymix_unit packed[o##_keymix_bits <= 64 ? 1 : KEYMIX_WORDS(o##_keymix_bits)]; \
	};                                                                                    \
	typedef struct keymix_text o##_keymix_not_a_target;                                   \
	KEYMIX_KEY_PACKING(o, (each(KEYMIX_PARAMETERS, parts) row),                           \
			   (KEYMIX_REST_OF(each(KEYMIX_ARGUMENTS, parts) row)), each, row, parts) \
	each(KEYMIX_CALLS, parts) row KEYMIX_KEY_COMPARING(o, each, row, parts)               \
	KEYMIX_KEY_CONVERTING(o) KEYMIX_FORMAT(o, struct o, each, row, parts)                 \
	KEYMIX_FREEZE_DESCRIBE(o, each(KEYMIX_NAMES, parts) row, each(KEYMIX_PLACES, parts) row) \
	struct o

/*
 * Each of the @arguments is (parameter, name, its width and 128 more with a sign), which
 * checked_calls.h finds by its id. @keymix_wrapped marks those that changed their sign on the way
 * in. _tidy() clears the bits that no field has, and says whether each text is padded.
 */
#define KEYMIX_KEY_INLINE KEYMIX_ALWAYS_INLINE KEYMIX_CONSTEXPR
#define KEYMIX_KEY_PACKING(o, parameters, arguments, each, row, parts...)                     \
	KEYMIX_EACH(KEYMIX_DESCRIBE_ARGUMENT, o, KEYMIX_EXPAND arguments)                     \
	KEYMIX_CONSTEXPR KEYMIX_CHECKED o##_pack(KEYMIX_IN_KEY_TARGET(o) KEYMIX_EXPAND parameters) \
	{                                                                                     \
		each(KEYMIX_TESTS, parts) row                                                 \
		keymix_key_clear(keymix_self->packed, o##_keymix_bits);                       \
		each(KEYMIX_PUTS, parts) row                                                  \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_CONSTEXPR const char *o##_keymix_misfit(                         \
		uint64_t keymix_wrapped KEYMIX_EXPAND parameters)                             \
	{                                                                                     \
		each(KEYMIX_BLAMES, parts) row                                                \
		return NULL;                                                                  \
	}                                                                                     \
	KEYMIX_KEY_INLINE const char *o##_misfit(KEYMIX_REST_OF parameters)                   \
	{                                                                                     \
		return o##_keymix_misfit(0 KEYMIX_EACH(KEYMIX_FORWARD,, KEYMIX_EXPAND arguments)); \
	}                                                                                     \
	KEYMIX_KEY_INLINE bool o##_keymix_tidy(struct o *keymix_self, bool keymix_check)      \
	{                                                                                     \
		if (o##_keymix_bits != 8 * sizeof(struct o))                                  \
			keymix_key_write(keymix_self->packed, o##_keymix_bits, o##_keymix_bits, \
					 8 * sizeof(struct o) - o##_keymix_bits, 0);          \
		each(KEYMIX_TIDIES, parts) row                                                \
		return keymix_check;                                                          \
	}
#define KEYMIX_FORWARD(unused, id, argument, before) , KEYMIX_FIRST_OF argument
#define KEYMIX_DESCRIBE_ARGUMENT(o, id, argument, before)                                     \
	enum { o##_keymix_argument_##id = KEYMIX_THIRD_OF argument };                         \
	typedef struct KEYMIX_PASTE(o, _keymix_constant_does_not_fit_field_,                  \
				    KEYMIX_SECOND_OF argument) o##_keymix_refusal_##id;

#define KEYMIX_KEY_COMPARING(o, each, row, parts...)                                          \
	KEYMIX_KEY_INLINE bool o##_equal(const struct o *keymix_a, const struct o *keymix_b)  \
	{                                                                                     \
		return !keymix_key_difference(keymix_a->packed, keymix_b->packed, KEYMIX_BITS(o)); \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED int32_t o##_compare(const struct o *keymix_a,                 \
						    const struct o *keymix_b)                 \
	{                                                                                     \
		struct o keymix_signs;                                                        \
		keymix_key_clear(keymix_signs.packed, o##_keymix_bits);                       \
		each(KEYMIX_SIGNS, parts) row                                                 \
		return keymix_key_compare(keymix_a, keymix_b, &keymix_signs, o##_keymix_bits); \
	}                                                                                     \
	KEYMIX_KEY_HASH(o, 32) KEYMIX_KEY_HASH(o, 64)
#define KEYMIX_KEY_HASH(o, w)                                                                 \
	KEYMIX_INLINE_FOR_SPEED uint##w##_t o##_hash##w(const struct o *keymix_self,          \
							const struct keymix_seed *keymix_secrets) \
	{                                                                                     \
		return keymix##w##_key_hash(keymix_self, o##_keymix_bits, keymix_secrets);    \
	}

/* Without the test of keymix_self, C++ would refuse a wide key for a call that is never made. */
#define KEYMIX_REFUSE_WIDE(o)                                                                 \
	if (o##_keymix_bits > 64 && keymix_self)                                              \
		keymix_value_needs_a_key_of_at_most_64_bits();
#define KEYMIX_KEY_CONVERTING(o)                                                              \
	KEYMIX_KEY_INLINE int32_t o##_keymix_accept(struct o *keymix_self,                    \
						    const struct o *keymix_given)             \
	{                                                                                     \
		struct o keymix_new KEYMIX_CONSTEXPR_ZERO;                                    \
		keymix_key_copy(keymix_new.packed, keymix_given->packed, o##_keymix_bits);    \
		if (keymix_unlikely(!o##_keymix_tidy(&keymix_new, true) ||                    \
				    !o##_equal(&keymix_new, keymix_given)))                   \
			return -KEYMIX_EINVAL;                                                \
		keymix_key_copy(keymix_self->packed, keymix_given->packed, o##_keymix_bits);  \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_KEY_INLINE uint64_t o##_value(const struct o *keymix_self)                     \
	{                                                                                     \
		KEYMIX_REFUSE_WIDE(o)                                                         \
		return keymix_self->packed[0];                                                \
	}                                                                                     \
	KEYMIX_CONSTEXPR KEYMIX_CHECKED o##_from_value(struct o *keymix_self, uint64_t keymix_in) \
	{                                                                                     \
		const struct o keymix_given = { { (o##_keymix_unit)keymix_in } };             \
		KEYMIX_REFUSE_WIDE(o)                                                         \
		if (keymix_in > KEYMIX_ONES(KEYMIX_BITS(o)))                                  \
			return -KEYMIX_ERANGE;                                                \
		return o##_keymix_accept(keymix_self, &keymix_given);                         \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t o##_to_bytes(                       \
		const struct o *keymix_self, void *keymix_bytes, uintptr_t keymix_size)       \
	{                                                                                     \
		struct o keymix_copy;                                                         \
		return keymix_key_to_bytes(keymix_self, o##_keymix_bits, &keymix_copy,        \
					   keymix_bytes, keymix_size);                        \
	}                                                                                     \
	KEYMIX_REFUSE_FLASH_TEXT(o##_from_bytes, struct o *,)                                 \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t o##_from_bytes(                     \
		struct o *keymix_self, const void *keymix_bytes, uintptr_t keymix_length)     \
	{                                                                                     \
		struct o keymix_given;                                                        \
		if (!keymix_key_from_bytes(&keymix_given, o##_keymix_bits, keymix_bytes,      \
					   keymix_length))                                    \
			return -KEYMIX_EINVAL;                                                \
		return o##_keymix_accept(keymix_self, &keymix_given);                         \
	}

#endif
