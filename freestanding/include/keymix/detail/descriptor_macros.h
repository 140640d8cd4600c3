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

#pragma GCC system_header
/* clang-format off */

/* The holder of bits, which takes a layout's kinds of field. placement.h lists these macros. */
#define KEYMIX_IN_SLOT_TAGS KEYMIX_IN_LAYOUT
#define KEYMIX_IN_SLOT_HELP KEYMIX_IN_LAYOUT_HELP
#define KEYMIX_IN_SLOT_WIDER KEYMIX_IN_LAYOUT_WIDER
#define KEYMIX_IN_SLOT_NAMED KEYMIX_BY_NAME
#define KEYMIX_IN_SLOT_SOURCE(o) const volatile struct o##_slot *keymix_slot
#define KEYMIX_IN_SLOT_TARGET(o) volatile struct o##_slot *keymix_slot
#define KEYMIX_IN_SLOT_SUMS(f, before, role, ...)                                             \
	KEYMIX_IN_LAYOUT_SUMS(f, before, role, __VA_ARGS__)                                   \
	f##_owner = role##_OWNER(f##_low, before##_owner),
#define KEYMIX_READ_WRITE_OWNER(own_bit, earlier) earlier
#define KEYMIX_FIXED_ROLE_OWNER(own_bit, earlier) earlier
#define KEYMIX_OWNS_OWNER(own_bit, earlier) own_bit
#define KEYMIX_IN_SLOT_PLACE KEYMIX_IN_LAYOUT_PLACE
#define KEYMIX_IN_SLOT_NO_PLACE KEYMIX_IN_LAYOUT_NO_PLACE
#define KEYMIX_IN_SLOT_PUT KEYMIX_IN_LAYOUT_PUT
#define KEYMIX_IN_SLOT_GET_RUN(how, ...) KEYMIX_IN_LAYOUT_GET_RUN(KEYMIX_WITH_ALL, __VA_ARGS__)
#define KEYMIX_IN_SLOT_SET_RUN(how, ...) KEYMIX_IN_LAYOUT_SET_RUN(KEYMIX_WITH_ALL, __VA_ARGS__)
#define KEYMIX_IN_SLOT_READ(o, f, name) (f##_shared ?                                         \
	KEYMIX_FROM_WORD(o, f, KEYMIX_SHARED_WORD(o, f, keymix_swap_word), f##_shift) :       \
	(int64_t)keymix_sign_extend(keymix_read(keymix_memory, o##_keymix_size,               \
		f##_order + +o##_keymix_access, f##_low, f##_width), f##_width, f##_signed))
#define KEYMIX_IN_SLOT_GET(o, f) __extension__({ \
	KEYMIX_IN_SLOT_OPEN(o, f, f##_low, f##_top, 0) KEYMIX_IN_SLOT_READ(o, f, ~); })
#define KEYMIX_IN_SLOT_SET(o, f, bits)                                                        \
	{                                                                                     \
		KEYMIX_IN_SLOT_OPEN(o, f, f##_low, f##_top, 0)                                \
		if (f##_shared)                                                               \
			o##_keymix_store_bits(keymix_words, f##_open,                         \
				(o##_keymix_word)((uint64_t)(f##_shared * f##_mask) << f##_shift), \
				KEYMIX_TO_WORD(o, f, bits));                                  \
		else                                                                          \
			KEYMIX_WRITE_FAR(o, f, bits);                                         \
		KEYMIX_IN_SLOT_CLOSE(o, f)                                                    \
	}

/*
 * Load the words that hold bits @low to @top, but for those that @skip marks, counted from
 * the first. What follows a load of the owner's bit, or comes before a store, stays there.
 */
#define KEYMIX_WORD_WITH(o, order, bit) \
	((uint32_t)KEYMIX_BYTE_AT(o##_keymix_size, order, (bit) / 8) / o##_keymix_slot_bytes)
#define KEYMIX_IN_SLOT_OPEN(o, f, low, top, skip)                                             \
	KEYMIX_OWN_WORDS(o)                                                                   \
	const uint32_t keymix_from = KEYMIX_WORD_WITH(o, f##_order, f##_order & 1 ? top : low); \
	const uint32_t keymix_to = KEYMIX_WORD_WITH(o, f##_order, f##_order & 1 ? low : top); \
	const uint32_t keymix_skip = skip;                                                    \
											      \
	KEYMIX_COPY_WORDS(keymix_held, keymix_slot->words)                                    \
	if (+f##_low == +o##_keymix_owner)                                                    \
		keymix_dma_read_barrier();
#define KEYMIX_IN_SLOT_CLOSE(o, f)                                                            \
	if (+f##_low == +o##_keymix_owner)                                                    \
		keymix_dma_write_barrier();                                                   \
	KEYMIX_COPY_WORDS(keymix_slot->words, keymix_held)
#define KEYMIX_OWN_WORDS(o)                                                                   \
	o##_keymix_slot_word keymix_held[o##_keymix_count];                                   \
	uint8_t *const keymix_memory = (uint8_t *)keymix_held;                                \
	KEYMIX_WORDS_AT(o, );
#define KEYMIX_COPY_WORDS(to, from)                                                           \
	to[keymix_from] = from[keymix_from];                                                  \
	for (uint32_t keymix_i = keymix_from + 1; keymix_i < keymix_to; keymix_i++)           \
		if (!(keymix_skip >> (keymix_i - keymix_from) % 32 & 1))                      \
			to[keymix_i] = from[keymix_i];                                        \
	if (keymix_to != keymix_from)                                                         \
		to[keymix_to] = from[keymix_to];

/* The owner is a bool with a role, which adds the two calls that hand a slot over. */
#define KEYMIX_IN_SLOT_HAS_keymix_owner ~, KEYMIX_UNWRAP
#define KEYMIX_OWNS(k) k
#define KEYMIX_OWNS_CALLS(k, in, o, f, name, type)                                            \
	KEYMIX_ASSERT(+f##_low == +o##_keymix_owner,                                          \
		      "keymix: " #o " has a second owner after " #name);                      \
	KEYMIX_READ_WRITE_CALLS(k, in, o, f, name, type)                                      \
	KEYMIX_CHECKED o##_publish(in##_TARGET(o), const struct o *keymix_self)               \
	{                                                                                     \
		return o##_write(keymix_slot, keymix_self);                                   \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t o##_consume(struct o *keymix_self,  \
		in##_SOURCE(o), bool keymix_owner)                                            \
	{                                                                                     \
		KEYMIX_OWN_WORDS(o)                                                           \
											      \
		keymix_held[o##_keymix_last] = keymix_slot->words[o##_keymix_last];           \
		if ((bool)in##_READ(o, f, name) != keymix_owner)                              \
			return -KEYMIX_EAGAIN;                                                \
		return o##_keymix_load_the_rest(keymix_self, keymix_slot, keymix_held);       \
	}

/* Run @copy for each word but the owner's. */
#define KEYMIX_OTHER_WORDS(o, copy)                                                           \
	KEYMIX_UNROLL_BY(32)                                                                  \
	for (uint32_t keymix_i = 0; keymix_i < o##_keymix_count; keymix_i++)                  \
		if (keymix_i != o##_keymix_last)                                              \
			copy

#define KEYMIX_DESCRIPTOR_FIELD(...) KEYMIX_PARSE(KEYMIX_IN_LAYOUT, KEYMIX_IN_SLOT, __VA_ARGS__)
#define KEYMIX_NEW_DESCRIPTOR(o, bytes, numbering, type, ...) KEYMIX_CALL(KEYMIX_DESCRIPTOR_CALLS, \
	o, bytes, numbering, type, KEYMIX_ROW(KEYMIX_DESCRIPTOR_FIELD, o, __VA_ARGS__))

/*
 * A 32-bit core moves 64 bits in halves, so there the halves are the words that are ordered.
 * o##_keymix_last is the word that is written last. With no owner, no word is read first.
 */
#define KEYMIX_DESCRIPTOR_CALLS(o, bytes, numbering, type, each, row, parts...)               \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type) && sizeof(type) <= 8, "keymix: descriptor " #o  \
		      " needs the type of one access, such as uint32_t, before its fields");  \
	KEYMIX_ASSERT((bytes) % sizeof(type) == 0, "keymix: descriptor " #o " needs a size that" \
		      " is a multiple of that of " #type);                                    \
	KEYMIX_ASSERT(!((numbering) & KEYMIX_SWAPPED) || sizeof(type) >= 4, "keymix: descriptor " \
		      #o " is numbered in 32-bit words, so an access needs 32 bits or more"); \
	KEYMIX_FACTS() {                                                                      \
		o##_keymix_slot_bytes = sizeof(type) > 4 ? KEYMIX_CHUNK_BYTES : sizeof(type), \
		o##_keymix_count = (bytes) / o##_keymix_slot_bytes, o##_keymix_016_owner = -1 \
	};                                                                                    \
	typedef KEYMIX_SIZED(uint, o##_keymix_slot_bytes) o##_keymix_slot_word;               \
	typedef KEYMIX_SIZED(uint, (numbering) & KEYMIX_SWAPPED ? 4 : +o##_keymix_slot_bytes) \
		KEYMIX_ATTRIBUTE(__may_alias__) o##_keymix_word;                              \
	typedef KEYMIX_SIZED(int, sizeof(o##_keymix_word)) o##_keymix_signed;                 \
	KEYMIX_MEMORY_FACTS(o, bytes, numbering, KEYMIX_ALIGNED, each, row, parts)            \
	KEYMIX_NEW_STRUCT(o, ~, each, row, parts)                                             \
	struct o##_slot {                                                                     \
		KEYMIX_ALIGNAS(sizeof(type)) o##_keymix_slot_word words[o##_keymix_count];    \
	};                                                                                    \
	KEYMIX_MEMORY_CALLS(o, each, row, parts)                                              \
	KEYMIX_FACTS() { o##_keymix_last = o##_keymix_owner < 0 ? +o##_keymix_count :         \
			 (int64_t)KEYMIX_WORD_WITH(o, o##_keymix_order, o##_keymix_owner) };  \
	KEYMIX_ALWAYS_INLINE int32_t o##_keymix_load_the_rest(struct o *keymix_self,          \
		KEYMIX_IN_SLOT_SOURCE(o), o##_keymix_slot_word *keymix_held)                  \
	{                                                                                     \
		if (o##_keymix_owner >= 0)                                                    \
			keymix_dma_read_barrier();                                            \
		KEYMIX_OTHER_WORDS(o, keymix_held[keymix_i] = keymix_slot->words[keymix_i]);  \
		o##_keymix_read(keymix_self, (const uint8_t *)keymix_held);                   \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE_FOR_SPEED int32_t o##_read(struct o *keymix_self,                       \
		KEYMIX_IN_SLOT_SOURCE(o))                                                     \
	{                                                                                     \
		o##_keymix_slot_word keymix_held[o##_keymix_count];                           \
											      \
		if (o##_keymix_owner >= 0)                                                    \
			KEYMIX_OWNER_WORD(o, keymix_held) =                                   \
				KEYMIX_OWNER_WORD(o, keymix_slot->words);                     \
		return o##_keymix_load_the_rest(keymix_self, keymix_slot, keymix_held);       \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t o##_keymix_store(KEYMIX_IN_SLOT_TARGET(o),               \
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
	KEYMIX_INLINE KEYMIX_MUST_CHECK int32_t o##_write(KEYMIX_IN_SLOT_TARGET(o),           \
				const struct o *__restrict keymix_self)                       \
	{                                                                                     \
		KEYMIX_REFUSE_MISFITS(o)                                                      \
		return o##_keymix_store(keymix_slot, keymix_self);                            \
	}                                                                                     \
	each(KEYMIX_CALLS, parts) row                                                         \
	struct o
#define KEYMIX_OWNER_WORD(o, words) words[o##_keymix_last % +o##_keymix_count]

#endif
