/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_LAYOUT() and KEYMIX_REGISTER() write. declare.h explains the steps. */
#ifndef KEYMIX_DETAIL_LAYOUT_MACROS_H
#define KEYMIX_DETAIL_LAYOUT_MACROS_H

#include <keymix/detail/kinds/array.h>
#include <keymix/detail/kinds/bytes.h>
#include <keymix/detail/kinds/nested.h>
#include <keymix/detail/kinds/number.h>
#include <keymix/detail/kinds/split.h>

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* The passes that a key does not have. */
#define KEYMIX_MEMBERS(m, k, w, in, o, f, type, name, ...) \
	k##_MEMBER(f, name, type) m(KEYMIX_MEMBERS_)
#define KEYMIX_MEMBERS_(m, k, w, in, o, f, type, name, ...) \
	k##_MEMBER(f, name, type) m(KEYMIX_MEMBERS)
#define KEYMIX_MATCHES(m, k, w, in, o, f, type, name, ...) \
	k##_MATCH(o, f, name, type) m(KEYMIX_MATCHES_)
#define KEYMIX_MATCHES_(m, k, w, in, o, f, type, name, ...) \
	k##_MATCH(o, f, name, type) m(KEYMIX_MATCHES)
#define KEYMIX_READS(m, k, w, in, o, f, type, name, ...) \
	k##_READ(in, o, f, name, type) m(KEYMIX_READS_)
#define KEYMIX_READS_(m, k, w, in, o, f, type, name, ...) \
	k##_READ(in, o, f, name, type) m(KEYMIX_READS)
#define KEYMIX_GIVENS(m, k, w, in, o, f, type, name, ...) w##_GIVEN(f, name, type) m(KEYMIX_GIVENS_)
#define KEYMIX_GIVENS_(m, k, w, in, o, f, type, name, ...) w##_GIVEN(f, name, type) m(KEYMIX_GIVENS)
#define KEYMIX_DEFAULTS(m, k, w, in, o, f, type, name, ...) \
	w##_DEFAULT(f, name, type) m(KEYMIX_DEFAULTS_)
#define KEYMIX_DEFAULTS_(m, k, w, in, o, f, type, name, ...) \
	w##_DEFAULT(f, name, type) m(KEYMIX_DEFAULTS)
#define KEYMIX_PROBES(m, k, w, in, o, f, type, name, ...) w##_PROBE(f, name, type) m(KEYMIX_PROBES_)
#define KEYMIX_PROBES_(m, k, w, in, o, f, type, name, ...) w##_PROBE(f, name, type) m(KEYMIX_PROBES)
#define KEYMIX_TAKES(m, k, w, in, o, f, type, name, ...) w##_TAKE(f, name, type) m(KEYMIX_TAKES_)
#define KEYMIX_TAKES_(m, k, w, in, o, f, type, name, ...) w##_TAKE(f, name, type) m(KEYMIX_TAKES)

#define KEYMIX_NOTHING_MEMBER(...)
#define KEYMIX_NOTHING_MATCH(...)
#define KEYMIX_NOTHING_READ(...)
#define KEYMIX_NOTHING_GIVEN(...)
#define KEYMIX_NOTHING_DEFAULT(...)
#define KEYMIX_NOTHING_PROBE(...)
#define KEYMIX_NOTHING_TAKE(...)

/* The struct: a new one, or the user's own, whose members are checked. */
#define KEYMIX_NEW_STRUCT(owner, type, row) \
	typedef struct owner { KEYMIX_MEMBERS row } owner##_keymix_fields;
#define KEYMIX_OWN_STRUCT(owner, type, row)                                                   \
	typedef type owner##_keymix_fields;                                                   \
	KEYMIX_INLINE void owner##_keymix_check_members(owner##_keymix_fields *keymix_self)   \
	{                                                                                     \
		(void)keymix_self;                                                            \
		KEYMIX_MATCHES row                                                            \
	}

/*
 * Named values are assigned to a struct whose members are wider than any field, and are checked
 * there. An initializer could call memset(). C cannot show their types, so the compiler's own
 * warnings are made errors for a float. Where no integer has over 64 bits, they also refuse a
 * type that could change its sign on the way in. A second struct, which is never made, draws
 * that warning only where it matters; its other members are bool, which draws none.
 */
#if defined(__cplusplus) || KEYMIX_NATIVE_BITS == 64 || defined(__CHECKER__)
#define KEYMIX_IF_PROBING(...)
#else
#define KEYMIX_IF_PROBING(...) __VA_ARGS__
#endif
#ifdef __cplusplus
#define KEYMIX_GIVE(owner, ...) KEYMIX_EACH(KEYMIX_ASSIGN, keymix_given, __VA_ARGS__)
#else
#define KEYMIX_GIVE(owner, ...)                                                               \
	_Pragma("GCC diagnostic push")                                                        \
	_Pragma("GCC diagnostic error \"-Wfloat-conversion\"")                                \
	_Pragma("GCC diagnostic error \"-Wint-conversion\"")                                  \
	_Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")                               \
	KEYMIX_EACH(KEYMIX_ASSIGN, keymix_given, __VA_ARGS__)                                 \
	_Pragma("GCC diagnostic ignored \"-Wpragmas\"")                                       \
	_Pragma("GCC diagnostic ignored \"-Wint-in-bool-context\"")                           \
	_Pragma("GCC diagnostic ignored \"-Wtautological-constant-compare\"")                 \
	_Pragma("GCC diagnostic error \"-Wsign-conversion\"")                                 \
	KEYMIX_IF_PROBING(KEYMIX_PROBE(owner, __VA_ARGS__))                                   \
	_Pragma("GCC diagnostic pop")
#endif
#define KEYMIX_PROBE(owner, ...)                                                              \
	while (false) {                                                                       \
		KEYMIX_ATTRIBUTE(__unused__) struct owner##_keymix_probe keymix_probe;        \
											      \
		KEYMIX_EACH(KEYMIX_ASSIGN, keymix_probe, __VA_ARGS__)                         \
	}
#define KEYMIX_ASSIGN(values, id, assignment, before) values assignment;

/* Give @write the checked values as keymix_fields, and be 0; or be -KEYMIX_ERANGE. */
#define KEYMIX_WITH_VALUES(owner, write, ...)                                                 \
	KEYMIX_RESULT(__extension__({                                                         \
		owner##_keymix_fields keymix_fields;                                          \
		struct owner##_keymix_given keymix_given KEYMIX_NOT_ZEROED;                   \
											      \
		owner##_keymix_leave_out(&keymix_given);                                      \
		KEYMIX_GIVE(owner, __VA_ARGS__)                                               \
		keymix_unlikely(owner##_keymix_take(&keymix_fields, &keymix_given)) ?         \
			-KEYMIX_ERANGE : write;                                               \
	}))

/* What layouts, registers and descriptors all have, once the struct is there. */
#define KEYMIX_STRUCT_CALLS(owner, row)                                                       \
	typedef owner##_keymix_fields owner##_keymix_not_a_target;                            \
	KEYMIX_ALWAYS_INLINE bool owner##_keymix_misfits(const owner##_keymix_fields *keymix_self) \
	{                                                                                     \
		(void)keymix_self;                                                            \
		KEYMIX_TESTS row                                                              \
		return false;                                                                 \
	}                                                                                     \
	KEYMIX_INLINE const char *owner##_misfit(const owner##_keymix_fields *keymix_self)    \
	{                                                                                     \
		(void)keymix_self;                                                            \
		KEYMIX_BLAMES row                                                             \
		return NULL;                                                                  \
	}                                                                                     \
	struct owner##_keymix_given { KEYMIX_GIVENS row char keymix_end; };                   \
	KEYMIX_IF_PROBING(struct owner##_keymix_probe { KEYMIX_PROBES row char keymix_end; };) \
	KEYMIX_ALWAYS_INLINE void owner##_keymix_leave_out(                                   \
		struct owner##_keymix_given *keymix_given)                                    \
	{                                                                                     \
		keymix_given->keymix_end = 0;                                                 \
		KEYMIX_DEFAULTS row                                                           \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE bool owner##_keymix_take(owner##_keymix_fields *keymix_self,     \
		const struct owner##_keymix_given *keymix_given)                              \
	{                                                                                     \
		(void)keymix_self;                                                            \
		(void)keymix_given;                                                           \
		KEYMIX_TAKES row                                                              \
		return false;                                                                 \
	}                                                                                     \
	KEYMIX_INLINE void owner##_keymix_print(const owner##_keymix_fields *keymix_self,     \
						struct keymix_text *keymix_out)               \
	{                                                                                     \
		KEYMIX_PRINTS row                                                             \
	}                                                                                     \
	KEYMIX_FORMAT(owner, owner##_keymix_fields)

/* What layouts and descriptors share. */

/* A numbering is field.h's order, KEYMIX_MSB_0, and a mark that tells it from a size. */
#define KEYMIX_MSB_0 8
#define KEYMIX_NUMBERING_MARK 0x4b00

/* A bit for each order whose words the CPU must swap, and for each size that it loads at once. */
#define KEYMIX_SWAPPING_ORDERS (keymix_little_endian() ? 1 << 1 | 1 << 2 : 1 << 0 | 1 << 3)
#define KEYMIX_WORD_SPANS (KEYMIX_UNALIGNED_ACCESS ? 1 << 1 | 1 << 2 | 1 << 4 : 1 << 1)

/* In words of one byte, swapped words are a twist of the index. */
#define KEYMIX_MEMORY_HEAD(owner, bytes, numbering, word_bytes, aligned)                      \
	KEYMIX_ASSERT(((numbering) & ~15) == KEYMIX_NUMBERING_MARK,                           \
		      "keymix: " #owner " needs its size in bytes and then a numbering,"      \
		      " such as KEYMIX_LITTLE_ENDIAN, before its fields");                    \
	KEYMIX_ASSERT((uint64_t)(bytes) - 1 < KEYMIX_LAYOUT_MAX_BYTES,                        \
		      "keymix: " #owner " needs a size of 1 to 4096 bytes");                  \
	KEYMIX_ASSERT(!((numbering) & KEYMIX_SWAPPED) || (bytes) % 4 == 0,                    \
		      "keymix: " #owner " is numbered in 32-bit words, so it needs"           \
		      " a size that is a multiple of 4");                                     \
	KEYMIX_FACTS {                                                                        \
		owner##_keymix_size = (uint64_t)(bytes) - 1 < KEYMIX_LAYOUT_MAX_BYTES ?       \
				      (int64_t)(bytes) : KEYMIX_LAYOUT_MAX_BYTES,             \
		owner##_keymix_bits = 8LL * owner##_keymix_size,                              \
		owner##_keymix_order = (numbering) & (KEYMIX_REVERSED | KEYMIX_SWAPPED),      \
		owner##_keymix_msb_0 = !!((numbering) & KEYMIX_MSB_0),                        \
		owner##_keymix_word_bits = 8 * (word_bytes),                                  \
		owner##_keymix_top_bit = owner##_keymix_word_bits - 1,                        \
		owner##_keymix_words = owner##_keymix_bits / owner##_keymix_word_bits,        \
		owner##_keymix_access = aligned | KEYMIX_IN_WORDS(owner##_keymix_word_bits / 8), \
		owner##_keymix_twist = owner##_keymix_word_bits == 8 ? 3 : 0,                 \
		owner##_keymix_swaps = owner##_keymix_word_bits == 8 ? 0 : KEYMIX_SWAPPING_ORDERS, \
		owner##_keymix_spans = (numbering) & KEYMIX_SWAPPED ? 0 : KEYMIX_WORD_SPANS,  \
		owner##_keymix_016_text = 0, owner##_keymix_016_group = 0,                    \
		owner##_keymix_016_taken = 0, owner##_keymix_016_owner = -1,                  \
		owner##_keymix_016_open = -1, owner##_keymix_016_held = 0                     \
	};

#define KEYMIX_MEMORY_FACTS(owner, claims, row)                                               \
	KEYMIX_DEFINE_REPLACE(owner)                                                          \
	KEYMIX_CHECK_TYPES(owner) row }                                                       \
	KEYMIX_ALL_FACTS row                                                                  \
	__extension__ static inline KEYMIX_ATTRIBUTE(__unused__) void                         \
	owner##_keymix_has_fields_that_overlap(int64_t keymix_bit)                            \
	{                                                                                     \
		switch (keymix_bit) { claims row default: break; }                            \
	}

#define KEYMIX_MEMORY_CALLS(owner, row)                                                       \
	KEYMIX_STRUCT_CALLS(owner, row)                                                       \
	KEYMIX_ALWAYS_INLINE void owner##_keymix_read(                                        \
		owner##_keymix_fields *__restrict keymix_self,                                \
		const uint8_t *__restrict keymix_memory)                                      \
	{                                                                                     \
		KEYMIX_WORDS_AT(owner, const)                                                 \
		(void)keymix_self;                                                            \
		KEYMIX_READS row                                                              \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void owner##_keymix_put(                                         \
		uint8_t *keymix_memory, const owner##_keymix_fields *keymix_self)             \
	{                                                                                     \
		KEYMIX_WORDS_AT(owner, )                                                      \
		owner##_keymix_word keymix_bits = 0;                                          \
											      \
		(void)keymix_self;                                                            \
		KEYMIX_PUTS row                                                               \
		if (owner##_keymix_open >= 0)                                                 \
			owner##_keymix_replace(keymix_words, owner##_keymix_open,             \
					       (owner##_keymix_word)owner##_keymix_held,      \
					       keymix_bits);                                  \
	}

/* A layout */

#define KEYMIX_LAYOUT_FIELD(...) KEYMIX_READ(KEYMIX_IN_LAYOUT, KEYMIX_READ_WRITE, __VA_ARGS__)
#define KEYMIX_NEW_LAYOUT(owner, make_struct, type, bytes, numbering, ...)                    \
	KEYMIX_MEMORY_HEAD(owner, bytes, numbering, sizeof(keymix_buffer_word), 0)            \
	KEYMIX_LAYOUT_CALLS(owner, make_struct, type, KEYMIX_CLAIMS_FOR(numbering),           \
			    KEYMIX_ROW(KEYMIX_LAYOUT_FIELD, owner, __VA_ARGS__))
#define KEYMIX_CLAIMS_FOR(numbering)                                                          \
	KEYMIX_SECOND_OF(KEYMIX_PASTE(KEYMIX_CLAIMS_FOR, _, KEYMIX_UNLESS_TUPLE(numbering)),  \
		KEYMIX_CLAIMS)
#define KEYMIX_CLAIMS_FOR_0x4b00 ~, KEYMIX_LITTLE_CLAIMS
#define KEYMIX_UNLESS_TUPLE(text) KEYMIX_SECOND_OF(KEYMIX_TUPLE_IS_0 text, text)
#define KEYMIX_TUPLE_IS_0(...) ~, 0,

#define KEYMIX_LAYOUT_CALLS(owner, make_struct, type, claims, row)                            \
	typedef keymix_buffer_word owner##_keymix_word;                                       \
	typedef keymix_buffer_signed owner##_keymix_signed;                                   \
	KEYMIX_MEMORY_FACTS(owner, claims, row)                                               \
	make_struct(owner, type, row)                                                         \
	typedef KEYMIX_BUFFER(owner##_keymix_fields, const) owner##_keymix_source;            \
	typedef KEYMIX_BUFFER(owner##_keymix_fields, ) owner##_keymix_target;                 \
	KEYMIX_CALLS row                                                                      \
	KEYMIX_MEMORY_CALLS(owner, row)                                                       \
	KEYMIX_FACTS { owner##_keymix_must_be_a_layout_to_nest = owner##_keymix_size };       \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t owner##_unpack(                     \
		owner##_keymix_fields *keymix_self, const void *keymix_bytes,                 \
		uintptr_t keymix_length)                                                      \
	{                                                                                     \
		if (keymix_unlikely(keymix_too_small(keymix_length, owner##_keymix_size)))    \
			return -KEYMIX_EINVAL;                                                \
		owner##_keymix_read(keymix_self, (const uint8_t *)keymix_bytes);              \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_LAYOUT_WRITER(owner, owner##_pack, true, false)                  \
	KEYMIX_INLINE KEYMIX_LAYOUT_WRITER(owner, owner##_update, true, true)                 \
	KEYMIX_ALWAYS_INLINE KEYMIX_LAYOUT_WRITER(owner, owner##_keymix_pack, false, false)   \
	struct owner##_keymix_given

#define KEYMIX_LAYOUT_WRITER(owner, function, check, keep)                                    \
	KEYMIX_MUST_CHECK int32_t function(void *__restrict keymix_bytes,                     \
		uintptr_t keymix_size, const owner##_keymix_fields *__restrict keymix_self)   \
	{                                                                                     \
		if (keymix_unlikely(keymix_too_small(keymix_size, owner##_keymix_size)))      \
			return -KEYMIX_ENOSPC;                                                \
		if (check && keymix_unlikely(owner##_keymix_misfits(keymix_self)))            \
			return -KEYMIX_ERANGE;                                                \
		if (!keep)                                                                    \
			keymix_clear(keymix_bytes, owner##_keymix_size);                      \
		owner##_keymix_put((uint8_t *)keymix_bytes, keymix_self);                     \
		return 0;                                                                     \
	}

/* A register */

#define KEYMIX_NEW_REGISTER(owner, type, ...)                                                 \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type) && sizeof(type) <= 8 && KEYMIX_AS(type, -1) > 1 && \
		      KEYMIX_IS_SAME(type *, __typeof__((type)0) *),                          \
		      "keymix: register " #owner " needs an unsigned type, such as a plain"   \
		      " uint32_t, before its fields");                                        \
	typedef type owner##_keymix_word;                                                     \
	typedef KEYMIX_INT(sizeof(type)) owner##_keymix_signed;                               \
	KEYMIX_FACTS {                                                                        \
		owner##_keymix_size = sizeof(type), owner##_keymix_bits = 8 * sizeof(type),   \
		owner##_keymix_top_bit = owner##_keymix_bits - 1, owner##_keymix_order = 0,   \
		owner##_keymix_msb_0 = 0, owner##_keymix_016_text = 0,                        \
		owner##_keymix_016_read = 0, owner##_keymix_016_written = 0,                  \
		owner##_keymix_016_zeros = 0, owner##_keymix_016_ones = 0,                    \
		owner##_keymix_has_a_value = 1                                                \
	};                                                                                    \
	KEYMIX_REGISTER_CALLS(owner, type, KEYMIX_ROW(KEYMIX_REGISTER_FIELD, owner, __VA_ARGS__))

#define KEYMIX_REGISTER_CALLS(owner, type, row)                                               \
	KEYMIX_CHECK_TYPES(owner) row                                                         \
		KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type), "keymix: register " #owner " needs an" \
			      " unsigned type in the CPU's byte order, and not " #type);      \
	}                                                                                     \
	KEYMIX_ALL_FACTS row                                                                  \
	KEYMIX_NEW_STRUCT(owner, ~, row)                                                      \
	KEYMIX_STRUCT_CALLS(owner, row)                                                       \
	KEYMIX_ALWAYS_INLINE int32_t owner##_unpack(struct owner *keymix_self,                \
						    owner##_keymix_word keymix_word)          \
	{                                                                                     \
		(void)keymix_word;                                                            \
		KEYMIX_READS row                                                              \
		KEYMIX_ZEROS row                                                              \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t owner##_keymix_put(owner##_keymix_word *keymix_out,      \
		owner##_keymix_word keymix_word, const struct owner *keymix_self)             \
	{                                                                                     \
		(void)keymix_self;                                                            \
		keymix_word = KEYMIX_HARMLESS(owner, keymix_word, owner##_keymix_written);    \
		KEYMIX_PUTS row                                                               \
		*keymix_out = keymix_word;                                                    \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_REGISTER_WRITER(owner, owner##_pack, 0)                                        \
	KEYMIX_REGISTER_WRITER(owner, owner##_update, *keymix_value)                          \
	KEYMIX_CALLS row                                                                      \
	struct owner

#define KEYMIX_REGISTER_WRITER(owner, function, before)                                       \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t function(                           \
		owner##_keymix_word *keymix_value, const struct owner *keymix_self)           \
	{                                                                                     \
		if (keymix_unlikely(owner##_keymix_misfits(keymix_self)))                     \
			return -KEYMIX_ERANGE;                                                \
		return owner##_keymix_put(keymix_value, before, keymix_self);                 \
	}

/* clang-format on */

#endif
