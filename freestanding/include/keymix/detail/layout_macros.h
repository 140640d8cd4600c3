/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_LAYOUT() and KEYMIX_REGISTER() write. declare.h explains the steps. */
#ifndef KEYMIX_DETAIL_LAYOUT_MACROS_H
#define KEYMIX_DETAIL_LAYOUT_MACROS_H

#include <keymix/detail/by_name.h>
#include <keymix/detail/kinds/array.h>
#include <keymix/detail/kinds/bytes.h>
#include <keymix/detail/kinds/fixed.h>
#include <keymix/detail/kinds/mask.h>
#include <keymix/detail/kinds/nested.h>
#include <keymix/detail/kinds/split.h>
#include <keymix/detail/own_struct.h>

#pragma GCC system_header
/* clang-format off */

#define KEYMIX_MEMBERS(more) more(KEYMIX_MEMBERS_)
#define KEYMIX_MEMBERS_(k, form, role, in, o, f, before, type, name, ...) \
	k(MEMBER)(f, name, type) KEYMIX_MEMBERS
#define KEYMIX_READS(more) more(KEYMIX_READS_)
#define KEYMIX_READS_(k, form, role, in, o, f, before, type, name, ...) \
	k(READ)(in, o, f, name, type) KEYMIX_READS

/* What layouts, registers and descriptors all have. */
#define KEYMIX_SELF *keymix_self KEYMIX_ATTRIBUTE(__unused__)
#define KEYMIX_NEW_STRUCT(o, type, each, row, parts...) \
	typedef struct o { each(KEYMIX_MEMBERS, parts) row } o##_keymix_fields;
#define KEYMIX_STRUCT_CALLS(o, each, row, parts...)                                           \
	typedef o##_keymix_fields o##_keymix_not_a_target;                                    \
	KEYMIX_ALWAYS_INLINE bool o##_keymix_misfits(const o##_keymix_fields KEYMIX_SELF)     \
	{                                                                                     \
		each(KEYMIX_TESTS, parts) row                                                 \
		return false;                                                                 \
	}                                                                                     \
	KEYMIX_INLINE const char *o##_misfit(const o##_keymix_fields KEYMIX_SELF)             \
	{                                                                                     \
		each(KEYMIX_BLAMES, parts) row                                                \
		return NULL;                                                                  \
	}                                                                                     \
	KEYMIX_BY_NAME_CALLS(o, each, row, parts)                                             \
	KEYMIX_FORMAT(o, o##_keymix_fields, each, row, parts)
#define KEYMIX_REFUSE_MISFITS(o)                                                              \
	if (keymix_unlikely(o##_keymix_misfits(keymix_self)))                                 \
		return -KEYMIX_ERANGE;

/* A numbering is field.h's order, KEYMIX_MSB_0, and a mark that tells it from a size. */
#define KEYMIX_MSB_0 8
#define KEYMIX_NUMBERING_MARK 0x4b00

/* What layouts and descriptors share. Words of one byte are swapped by a _twist of the index. */
#define KEYMIX_MEMORY_FACTS(o, bytes, numbering, aligned, each, row, parts...)                \
	KEYMIX_ASSERT(((numbering) & ~15) == KEYMIX_NUMBERING_MARK, "keymix: " #o " needs its" \
		      " size in bytes and then a numbering, such as KEYMIX_LITTLE_ENDIAN");   \
	KEYMIX_ASSERT((uint64_t)(bytes) - 1 < KEYMIX_LAYOUT_MAX_BYTES,                        \
		      "keymix: " #o " needs a size of 1 to 4096 bytes");                      \
	KEYMIX_ASSERT(!((numbering) & KEYMIX_SWAPPED) || (bytes) % 4 == 0, "keymix: " #o      \
		      " is numbered in 32-bit words, so it needs a size that is a multiple of 4"); \
	KEYMIX_FACTS() {                                                                      \
		o##_keymix_016_group = 0, o##_keymix_016_taken = 0, o##_keymix_016_open = 0,  \
		o##_keymix_016_head = 0, o##_keymix_016_tail = 0, o##_keymix_016_held = 0,    \
		o##_keymix_size = (int64_t)(((bytes) - 1ULL) % KEYMIX_LAYOUT_MAX_BYTES) + 1,  \
		o##_keymix_bits = 8LL * o##_keymix_size, KEYMIX_WORD_SIZE(o, o##_keymix_word), \
		o##_keymix_words = o##_keymix_bits / o##_keymix_word_bits,                    \
		o##_keymix_msb_0 = !!((numbering) & KEYMIX_MSB_0),                            \
		o##_keymix_order = (numbering) & (KEYMIX_REVERSED | KEYMIX_SWAPPED),          \
		o##_keymix_access = aligned | KEYMIX_IN_WORDS(sizeof(o##_keymix_word)),       \
		o##_keymix_twist = o##_keymix_word_bits == 8 ? 3 : 0,                         \
		o##_keymix_swaps = o##_keymix_word_bits == 8 ? 0 : KEYMIX_SWAPPING_ORDERS,    \
		o##_keymix_spans = (numbering) & KEYMIX_SWAPPED ? 0 : KEYMIX_WORD_SPANS };    \
	KEYMIX_DEFINE_FACTS(o, , each, row, parts)                                            \
	__extension__ KEYMIX_INLINE void o##_keymix_has_fields_that_overlap(int64_t keymix_bit) \
	{                                                                                     \
		switch (keymix_bit) { each(KEYMIX_CLAIMS_FOR(numbering), parts) row default:; } \
	}

/* For _store_bits(), @keymix_word is twice a word's index, and 1 more if it is swapped. */
#define KEYMIX_MEMORY_CALLS(o, each, row, parts...) KEYMIX_STRUCT_CALLS(o, each, row, parts)  \
	KEYMIX_ALWAYS_INLINE void o##_keymix_read(o##_keymix_fields *__restrict keymix_self,  \
						  const uint8_t *__restrict keymix_memory)    \
	{                                                                                     \
		KEYMIX_WORDS_AT(o, const);                                                    \
		each(KEYMIX_READS, parts) row                                                 \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void o##_keymix_store_bits(o##_keymix_word *keymix_words,        \
		int32_t keymix_word, o##_keymix_word keymix_mask, o##_keymix_word keymix_bits) \
	{                                                                                     \
		if (keymix_word & 1) {                                                        \
			keymix_mask = (o##_keymix_word)keymix_swap_word(keymix_mask);         \
			keymix_bits = (o##_keymix_word)keymix_swap_word(keymix_bits);         \
		}                                                                             \
		keymix_words += keymix_word >> 1;                                             \
		*keymix_words = (o##_keymix_word)((*keymix_words & ~keymix_mask) | keymix_bits); \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE void o##_keymix_put(uint8_t *keymix_memory,                      \
						 const o##_keymix_fields KEYMIX_SELF)         \
	{                                                                                     \
		KEYMIX_WORDS_AT(o, );                                                         \
		o##_keymix_word keymix_bits = 0;                                              \
		each(KEYMIX_PUTS, parts) row                                                  \
		if (o##_keymix_held != 0)                                                     \
			KEYMIX_STORE_BITS(o, o##_keymix);                                     \
	}
#define KEYMIX_WORDS_AT(o, access) KEYMIX_ATTRIBUTE(__unused__) access o##_keymix_word \
	*const keymix_words = (access o##_keymix_word *)(access void *)keymix_memory

#define KEYMIX_LAYOUT_FIELD(...) KEYMIX_PARSE(KEYMIX_IN_LAYOUT, KEYMIX_IN_LAYOUT, __VA_ARGS__)
#define KEYMIX_NEW_LAYOUT(o, make_struct, type, bytes, numbering, ...)                        \
	KEYMIX_CALL(KEYMIX_LAYOUT_CALLS, o, make_struct, type, bytes, numbering,              \
		    KEYMIX_ROW(KEYMIX_LAYOUT_FIELD, o, __VA_ARGS__))
#define KEYMIX_LAYOUT_CALLS(o, make_struct, type, bytes, numbering, each, row, parts...)      \
	typedef keymix_buffer_word o##_keymix_word;                                           \
	typedef keymix_buffer_signed o##_keymix_signed;                                       \
	KEYMIX_MEMORY_FACTS(o, bytes, numbering, 0, each, row, parts)                         \
	make_struct(o, type, each, row, parts)                                                \
	typedef KEYMIX_BUFFER(o##_keymix_fields, const) o##_keymix_source;                    \
	typedef KEYMIX_BUFFER(o##_keymix_fields, ) o##_keymix_target;                         \
	each(KEYMIX_CALLS, parts) row KEYMIX_MEMORY_CALLS(o, each, row, parts)                \
	KEYMIX_REFUSE_FLASH_TEXT(o##_unpack, o##_keymix_fields *,)                            \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t o##_unpack(                         \
		o##_keymix_fields *keymix_self, const void *keymix_bytes, uintptr_t keymix_length) \
	{                                                                                     \
		if (keymix_unlikely(keymix_too_small(keymix_length, o##_keymix_size)))        \
			return -KEYMIX_EINVAL;                                                \
		o##_keymix_read(keymix_self, (const uint8_t *)keymix_bytes);                  \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_LAYOUT_WRITER(o, o##_pack, KEYMIX_REFUSE_MISFITS, true)          \
	KEYMIX_INLINE KEYMIX_LAYOUT_WRITER(o, o##_update, KEYMIX_REFUSE_MISFITS, false)       \
	KEYMIX_ALWAYS_INLINE KEYMIX_LAYOUT_WRITER(o, o##_keymix_pack, KEYMIX_DROP, true)      \
	KEYMIX_FACTS() { o##_keymix_must_be_a_layout_to_nest = o##_keymix_size }
#define KEYMIX_LAYOUT_WRITER(o, function, check, clear)                                       \
	KEYMIX_MUST_CHECK int32_t function(void *__restrict keymix_bytes, uintptr_t keymix_size, \
					   const o##_keymix_fields *__restrict keymix_self)   \
	{                                                                                     \
		if (keymix_unlikely(keymix_too_small(keymix_size, o##_keymix_size)))          \
			return -KEYMIX_ENOSPC;                                                \
		check(o)                                                                      \
		if (clear)                                                                    \
			keymix_clear(keymix_bytes, o##_keymix_size);                          \
		o##_keymix_put((uint8_t *)keymix_bytes, keymix_self);                         \
		return 0;                                                                     \
	}

#define KEYMIX_REGISTER_FIELD(...) KEYMIX_PARSE(KEYMIX_IN_REGISTER, KEYMIX_IN_REGISTER, __VA_ARGS__)
#define KEYMIX_NEW_REGISTER(o, type, ...) KEYMIX_CALL( \
	KEYMIX_REGISTER_CALLS, o, type, KEYMIX_ROW(KEYMIX_REGISTER_FIELD, o, __VA_ARGS__))
#define KEYMIX_CHECK_REGISTER(o, type)                                                        \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type) && KEYMIX_IS_SAME(type *, __typeof__((type)0) *) && \
		      KEYMIX_TYPE_BITS(type) - 8U <= 56 && !KEYMIX_TYPE_SIGNED(type, 64),     \
		      "keymix: register " #o " needs an unsigned type in the CPU's byte order," \
		      " such as a plain uint32_t, before its fields");
#define KEYMIX_REGISTER_CALLS(o, type, each, row, parts...)                                   \
	KEYMIX_FACTS() { o##_keymix_016_read = 0, o##_keymix_016_written = 0,                 \
		o##_keymix_016_zeros = 0, o##_keymix_016_ones = 0, o##_keymix_has_a_value = 1, \
		o##_keymix_size = sizeof(type), o##_keymix_bits = 8 * sizeof(type),           \
		KEYMIX_WORD_SIZE(o, type), o##_keymix_order = 0, o##_keymix_msb_0 = 0 };      \
	KEYMIX_DEFINE_FACTS(o, KEYMIX_CHECK_REGISTER(o, type), each, row, parts)              \
	typedef type o##_keymix_word;                                                         \
	typedef KEYMIX_SIZED(int, sizeof(type)) o##_keymix_signed;                            \
	KEYMIX_NEW_STRUCT(o, ~, each, row, parts) each(KEYMIX_CALLS, parts) row               \
	KEYMIX_STRUCT_CALLS(o, each, row, parts)                                              \
	KEYMIX_ALWAYS_INLINE int32_t o##_unpack(struct o KEYMIX_SELF,                         \
						KEYMIX_ATTRIBUTE(__unused__) type keymix_word) \
	{                                                                                     \
		each(KEYMIX_READS, parts) row                                                 \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t o##_keymix_put(type *keymix_value, type keymix_word,     \
						    const struct o KEYMIX_SELF)               \
	{                                                                                     \
		keymix_word = KEYMIX_HARMLESS(o, keymix_word, o##_keymix_written);            \
		each(KEYMIX_PUTS, parts) row                                                  \
		*keymix_value = keymix_word;                                                  \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_REGISTER_WRITER(o, o##_pack, 0)                                                \
	KEYMIX_REGISTER_WRITER(o, o##_update, *keymix_value)                                  \
	struct o
#define KEYMIX_REGISTER_WRITER(o, function, before)                                           \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t function(o##_keymix_word *keymix_value, \
								   const struct o *keymix_self) \
	{                                                                                     \
		KEYMIX_REFUSE_MISFITS(o)                                                      \
		return o##_keymix_put(keymix_value, before, keymix_self);                     \
	}

#endif
