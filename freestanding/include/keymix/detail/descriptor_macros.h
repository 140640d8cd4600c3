/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What KEYMIX_DESCRIPTOR() writes. Each call copies whole words between the slot, which is
 * volatile, and an array of its own. The fields work on that array as on a layout's buffer,
 * and the compiler keeps it in registers.
 */
#ifndef KEYMIX_DETAIL_DESCRIPTOR_MACROS_H
#define KEYMIX_DETAIL_DESCRIPTOR_MACROS_H

#include <keymix/detail/dma.h>
#include <keymix/detail/layout_macros.h>

/* A 1 for each word from @a to @b, in either order. A word past the 32nd counts from 0 again. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_words_between(uint32_t a, uint32_t b)
{
	uint32_t low = keymix_min(a, b), ones = ((uint32_t)2 << (a + b - 2 * low)) - 1;

	return ones << low % 32 | ones >> 1 >> (31 - low % 32);
}

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/* The holder of bits; in_memory.h lists these macros. */

#define KEYMIX_IN_DESCRIPTOR_HELP KEYMIX_IN_LAYOUT_HELP
#define KEYMIX_IN_DESCRIPTOR_WIDE_HELP KEYMIX_IN_LAYOUT_WIDE_HELP
#define KEYMIX_IN_DESCRIPTOR_keymix_end ~, KEYMIX_AS_END
#define KEYMIX_IN_DESCRIPTOR_keymix_too_many ~, KEYMIX_AS_TOO_MANY
#define KEYMIX_IS_OWNER 16
#define KEYMIX_IN_DESCRIPTOR_TAKES(o, f, before, role, ...)                                   \
	KEYMIX_IN_LAYOUT_TAKES(o, f, before, role, __VA_ARGS__),                              \
	f##_owner = role##_FLAGS & KEYMIX_IS_OWNER ? +f##_low : +before##_owner
#define KEYMIX_IN_DESCRIPTOR_TOTALS(o, last) \
	KEYMIX_IN_LAYOUT_TOTALS(o, last), o##_keymix_owner = last##_owner
#define KEYMIX_IN_DESCRIPTOR_MASK(o, f, name)
#define KEYMIX_IN_DESCRIPTOR_PLACE KEYMIX_IN_LAYOUT_PLACE
#define KEYMIX_IN_DESCRIPTOR_READ(o, f, otherwise) KEYMIX_IN_DESCRIPTOR_GET(o, f)
#define KEYMIX_IN_DESCRIPTOR_GET(o, f)                                                        \
	(f##_shared ?                                                                         \
		 KEYMIX_FROM_WORD(o, f, KEYMIX_SHARED_WORD(o, f, keymix_swap_word), f##_shift) : \
		 (int64_t)keymix_sign_extend(                                                 \
			 keymix_read(keymix_memory, o##_keymix_size,                          \
				     f##_order + +o##_keymix_access, f##_low, f##_width),     \
			 f##_width, f##_signed))
#define KEYMIX_IN_DESCRIPTOR_SET KEYMIX_IN_MEMORY_PUT
#define KEYMIX_IN_DESCRIPTOR_GATHERS KEYMIX_IN_MEMORY_GATHERS
#define KEYMIX_IN_DESCRIPTOR_PASSES KEYMIX_IN_MEMORY_PASSES
#define KEYMIX_IN_DESCRIPTOR_GATHER KEYMIX_IN_MEMORY_GATHER
#define KEYMIX_IN_DESCRIPTOR_PUT KEYMIX_IN_MEMORY_PUT
#define KEYMIX_IN_DESCRIPTOR_GET_AT KEYMIX_IN_LAYOUT_GET_AT
#define KEYMIX_IN_DESCRIPTOR_SET_AT KEYMIX_IN_LAYOUT_SET_AT
#define KEYMIX_IN_DESCRIPTOR_SOURCE(o) const volatile struct o##_slot *keymix_slot
#define KEYMIX_IN_DESCRIPTOR_TARGET(o) volatile struct o##_slot *keymix_slot

/*
 * Load the words that hold bits @low to @top, but for those that @skip marks, counted from
 * the first. What follows a load of the owner's bit, or comes before a store, stays there.
 */
#define KEYMIX_WORD_WITH(o, order, bit) \
	((uint32_t)KEYMIX_BYTE_AT(o##_keymix_size, order, (bit) / 8) / o##_keymix_slot_bytes)
#define KEYMIX_IN_DESCRIPTOR_OPEN(o, f, low, top, skip)                                       \
	KEYMIX_OWN_WORDS(o)                                                                   \
	const uint32_t keymix_from = KEYMIX_WORD_WITH(o, f##_order, f##_order & 1 ? top : low); \
	const uint32_t keymix_to = KEYMIX_WORD_WITH(o, f##_order, f##_order & 1 ? low : top); \
	const uint32_t keymix_skip = skip;                                                    \
											      \
	KEYMIX_COPY_WORDS(keymix_held, keymix_slot->words)                                    \
	if (+f##_low == +o##_keymix_owner)                                                    \
		keymix_dma_read_barrier();
#define KEYMIX_IN_DESCRIPTOR_OPEN_TARGET KEYMIX_IN_DESCRIPTOR_OPEN
#define KEYMIX_IN_DESCRIPTOR_CLOSE(o, f)                                                      \
	if (+f##_low == +o##_keymix_owner)                                                    \
		keymix_dma_write_barrier();                                                   \
	KEYMIX_COPY_WORDS(keymix_slot->words, keymix_held)
#define KEYMIX_OWN_WORDS(o)                                                                   \
	o##_keymix_slot_word keymix_held[o##_keymix_count];                                   \
	uint8_t *const keymix_memory = (uint8_t *)keymix_held;                                \
	KEYMIX_WORDS_AT(o, )
#define KEYMIX_COPY_WORDS(to, from)                                                           \
	to[keymix_from] = from[keymix_from];                                                  \
	for (uint32_t keymix_i = keymix_from + 1; keymix_i < keymix_to; keymix_i++)           \
		if (!(keymix_skip >> (keymix_i - keymix_from) % 32 & 1))                      \
			to[keymix_i] = from[keymix_i];                                        \
	if (keymix_to != keymix_from)                                                         \
		to[keymix_to] = from[keymix_to];

/* The owner is a bool with a role, which adds the two calls that hand a slot over. */
#define KEYMIX_IN_DESCRIPTOR_keymix_owner ~, KEYMIX_AS_OWNER
#define KEYMIX_AS_OWNER(in, role, o, f, before, field) \
	KEYMIX_AS_RANGE(in, KEYMIX_OWNS, o, f, before, KEYMIX_FIRST_OF field)
#define KEYMIX_OWNS_FLAGS (KEYMIX_READ_WRITE_FLAGS | KEYMIX_IS_OWNER)
#define KEYMIX_OWNS_WRITES(kind) kind
#define KEYMIX_OWNS_CALLS(kind, in, o, f, name, type)                                         \
	KEYMIX_ASSERT(+f##_low == +o##_keymix_owner,                                          \
		      "keymix: " #o " has a second owner after " #name);                      \
	KEYMIX_READ_WRITE_CALLS(kind, in, o, f, name, type)                                   \
	KEYMIX_SETTER int32_t o##_publish(in##_TARGET(o), const struct o *keymix_self)        \
	{                                                                                     \
		return o##_write(keymix_slot, keymix_self);                                   \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t o##_consume(struct o *keymix_self,  \
		in##_SOURCE(o), bool keymix_owner)                                            \
	{                                                                                     \
		KEYMIX_OWN_WORDS(o)                                                           \
											      \
		keymix_held[o##_keymix_last] = keymix_slot->words[o##_keymix_last];           \
		if ((bool)in##_GET(o, f) != keymix_owner)                                     \
			return -KEYMIX_EAGAIN;                                                \
		return o##_keymix_load_the_rest(keymix_self, keymix_slot, keymix_held);       \
	}

/* Run @copy for each word but the owner's. */
#define KEYMIX_OTHER_WORDS(o, copy)                                                           \
	KEYMIX_UNROLL_BY(32)                                                                  \
	for (uint32_t keymix_i = 0; keymix_i < o##_keymix_count; keymix_i++)                  \
		if (keymix_i != o##_keymix_last)                                              \
			copy

#define KEYMIX_DESCRIPTOR_FIELD(...) \
	KEYMIX_READ(KEYMIX_IN_DESCRIPTOR, KEYMIX_READ_WRITE, __VA_ARGS__)
/* A 32-bit core moves 64 bits in halves, so there the halves are the words that are ordered. */
#define KEYMIX_NEW_DESCRIPTOR(o, bytes, numbering, type, ...)                                 \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type) && sizeof(type) <= 8,                           \
		      "keymix: descriptor " #o " needs the type of one access, such as uint32_t," \
		      " before its fields");                                                  \
	KEYMIX_MEMORY_HEAD(o, bytes, numbering, sizeof(type) > 4 && (KEYMIX_CHUNK_BYTES == 4 || \
			   (numbering) & KEYMIX_SWAPPED) ? 4 : sizeof(type), KEYMIX_ALIGNED)  \
	KEYMIX_ASSERT((bytes) % sizeof(type) == 0, "keymix: descriptor " #o " needs a size that" \
		      " is a multiple of that of " #type);                                    \
	KEYMIX_ASSERT(!((numbering) & KEYMIX_SWAPPED) || sizeof(type) >= 4, "keymix: descriptor " \
		      #o " is numbered in 32-bit words, so an access needs 32 bits or more"); \
	KEYMIX_FACTS {                                                                        \
		o##_keymix_slot_bytes = sizeof(type) > 4 ? KEYMIX_CHUNK_BYTES : sizeof(type), \
		o##_keymix_count = o##_keymix_size / +o##_keymix_slot_bytes                   \
	};                                                                                    \
	typedef KEYMIX_UINT(o##_keymix_slot_bytes) o##_keymix_slot_word;                      \
	typedef KEYMIX_UINT(o##_keymix_word_bits / 8) KEYMIX_ATTRIBUTE(__may_alias__)         \
		o##_keymix_word;                                                              \
	typedef KEYMIX_INT(o##_keymix_word_bits / 8) o##_keymix_signed;                       \
	struct o##_slot {                                                                     \
		KEYMIX_ALIGNAS(sizeof(type)) o##_keymix_slot_word words[o##_keymix_count];    \
	};                                                                                    \
	KEYMIX_DESCRIPTOR_CALLS(o, KEYMIX_CLAIMS_FOR(numbering),                              \
				KEYMIX_ROW(KEYMIX_DESCRIPTOR_FIELD, o, __VA_ARGS__))

/* o##_keymix_last is the word that is written last. With no owner, no word is read first. */
#define KEYMIX_DESCRIPTOR_CALLS(o, claims, row)                                               \
	KEYMIX_MEMORY_FACTS(o, claims, row)                                                   \
	KEYMIX_NEW_STRUCT(o, ~, row)                                                          \
	KEYMIX_MEMORY_CALLS(o, row)                                                           \
	KEYMIX_FACTS { o##_keymix_last = o##_keymix_owner < 0 ? +o##_keymix_count :           \
		       (int64_t)KEYMIX_WORD_WITH(o, o##_keymix_order, o##_keymix_owner) };    \
	KEYMIX_ALWAYS_INLINE int32_t o##_keymix_load_the_rest(struct o *keymix_self,          \
		KEYMIX_IN_DESCRIPTOR_SOURCE(o), o##_keymix_slot_word *keymix_held)            \
	{                                                                                     \
		if (o##_keymix_owner >= 0)                                                    \
			keymix_dma_read_barrier();                                            \
		KEYMIX_OTHER_WORDS(o, keymix_held[keymix_i] = keymix_slot->words[keymix_i]);  \
		o##_keymix_read(keymix_self, (const uint8_t *)keymix_held);                   \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED int32_t o##_read(struct o *keymix_self,                       \
		KEYMIX_IN_DESCRIPTOR_SOURCE(o))                                               \
	{                                                                                     \
		o##_keymix_slot_word keymix_held[o##_keymix_count];                           \
											      \
		if (o##_keymix_owner >= 0)                                                    \
			KEYMIX_OWNER_WORD(o, keymix_held) =                                   \
				KEYMIX_OWNER_WORD(o, keymix_slot->words);                     \
		return o##_keymix_load_the_rest(keymix_self, keymix_slot, keymix_held);       \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t o##_keymix_store(KEYMIX_IN_DESCRIPTOR_TARGET(o),         \
						      const struct o *keymix_self)            \
	{                                                                                     \
		KEYMIX_OWN_WORDS(o)                                                           \
											      \
		KEYMIX_UNROLL_BY(32)                                                          \
		for (uint32_t keymix_i = 0; keymix_i < o##_keymix_words; keymix_i++)          \
			keymix_words[keymix_i] = 0;                                           \
		o##_keymix_put(keymix_memory, keymix_self);                                   \
		KEYMIX_OTHER_WORDS(o, keymix_slot->words[keymix_i] = keymix_held[keymix_i]);  \
		if (o##_keymix_owner >= 0) {                                                  \
			const o##_keymix_slot_word keymix_word =                              \
				KEYMIX_OWNER_WORD(o, keymix_held);                            \
											      \
			keymix_dma_write_barrier();                                           \
			KEYMIX_OWNER_WORD(o, keymix_slot->words) = keymix_word;               \
		}                                                                             \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE KEYMIX_MUST_CHECK int32_t o##_write(KEYMIX_IN_DESCRIPTOR_TARGET(o),     \
				const struct o *__restrict keymix_self)                       \
	{                                                                                     \
		if (keymix_unlikely(o##_keymix_misfits(keymix_self)))                         \
			return -KEYMIX_ERANGE;                                                \
		return o##_keymix_store(keymix_slot, keymix_self);                            \
	}                                                                                     \
	KEYMIX_CALLS row                                                                      \
	struct o
#define KEYMIX_OWNER_WORD(o, words) words[o##_keymix_last % +o##_keymix_count]

/* clang-format on */

#endif
