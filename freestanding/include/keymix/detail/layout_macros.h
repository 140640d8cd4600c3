/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What KEYMIX_LAYOUT() and KEYMIX_REGISTER() write. declare.h explains the three steps. */
#ifndef KEYMIX_DETAIL_LAYOUT_MACROS_H
#define KEYMIX_DETAIL_LAYOUT_MACROS_H

#include <keymix/detail/declare.h>

/* Whether a field of a buffer is a word of its own, which needs no shift and no mask. */
#define KEYMIX_IS_WHOLE(order, low, width)                              \
	(!((order) & KEYMIX_ALIGNED) && (low) % 8 == 0 &&               \
	 ((order) & KEYMIX_SWAPPED ? (width) == 32 && (low) % 32 == 0 : \
				     (width) == 8 || (width) == 16 || (width) == 32))

/*
 * Read a field whose neighbours are read too. They share the load of a word. A field
 * is quicker alone if it crosses into the next word, is a word itself, or lies in one
 * byte of a big-endian buffer.
 */
KEYMIX_ALWAYS_INLINE uint64_t keymix_read_in_unpack(const void *buffer, uint32_t size,
						    uint32_t order, uint32_t low, uint32_t width)
{
	bool avoids_a_swap = !(order & (KEYMIX_ALIGNED | KEYMIX_SWAPPED)) &&
			     order & KEYMIX_REVERSED && low % 8 + width <= 8;
	struct keymix_part part;

	keymix_find_part(&part, size, order, low, width);
	if (part.width < width || KEYMIX_IS_WHOLE(order, low, width) || avoids_a_swap)
		return keymix_read_alone(buffer, size, order, low, width);
	return keymix_read_chunk(buffer, size, order, low, width);
}

/* Keeps these macros' expansions out of an error message. */
#pragma GCC system_header

/* clang-format off */

/*
 * A numbering is field.h's order flags, KEYMIX_MSB_0 if bit 0 is the most significant, and a
 * magic number that tells it from a size when the arguments are swapped.
 */
#define KEYMIX_NUMBERING(flags) (0x4b00 | (flags))
#define KEYMIX_MSB_0 8U

#define KEYMIX_SIZE(owner) ((uint32_t)owner##_keymix_size)
#define KEYMIX_ORDER(owner, n) ((uint32_t)owner##_keymix_order_##n)

/* Step 1: the forms of a field. Each comes down to a width, an order and a low bit. */

#define KEYMIX_LAYOUT_FORM_HELP \
	"(type, name, high bit, low bit), KEYMIX_BYTES_AT(), KEYMIX_INTEL() or KEYMIX_MOTOROLA()"
#define KEYMIX_LAYOUT_FORM_4 ~, KEYMIX_READ_BIT_RANGE
#define KEYMIX_LAYOUT_FORM_keymix_bytes_at ~, KEYMIX_READ_BYTES_AT
#define KEYMIX_LAYOUT_FORM_keymix_intel ~, KEYMIX_READ_INTEL
#define KEYMIX_LAYOUT_FORM_keymix_motorola ~, KEYMIX_READ_MOTOROLA
#define KEYMIX_REGISTER_FORM_HELP "(type, name, high bit, low bit)"
#define KEYMIX_REGISTER_FORM_4 ~, KEYMIX_READ_BIT_RANGE

#define KEYMIX_APPLY(macro, ...) macro(__VA_ARGS__)
#define KEYMIX_MIN(a, b) ((int64_t)(a) < (int64_t)(b) ? (int64_t)(a) : (int64_t)(b))
#define KEYMIX_MAX(a, b) ((int64_t)(a) < (int64_t)(b) ? (int64_t)(b) : (int64_t)(a))

#define KEYMIX_READ_BIT_RANGE(forms, owner, written, n, field) \
	KEYMIX_APPLY(KEYMIX_READ_BIT_RANGE_, owner, written, n, KEYMIX_EXPAND field)
#define KEYMIX_READ_BIT_RANGE_(owner, written, n, type, name, a, b)                           \
	KEYMIX_TUPLE(written, n, KEYMIX_PICK_NUMBER, name, type, written,                     \
		     KEYMIX_MAX(a, b) - KEYMIX_MIN(a, b) + 1, owner##_keymix_numbering & 7, \
		     owner##_keymix_numbering & KEYMIX_MSB_0 ?                                \
			     8LL * KEYMIX_SIZE(owner) - 1 - KEYMIX_MAX(a, b) :                \
				KEYMIX_MIN(a, b))

#define KEYMIX_READ_BYTES_AT(forms, owner, written, n, field) \
	KEYMIX_APPLY(KEYMIX_READ_BYTES_AT_, written, n, KEYMIX_EXPAND field)
#define KEYMIX_READ_BYTES_AT_(written, n, tag, name, first, count) \
	KEYMIX_TUPLE(written, n, KEYMIX_PICK_BYTES, name, ~, written, 8LL * (count), 0,       \
		8LL * (first))

#define KEYMIX_READ_INTEL(forms, owner, written, n, field) \
	KEYMIX_APPLY(KEYMIX_READ_INTEL_, written, n, KEYMIX_EXPAND field)
#define KEYMIX_READ_INTEL_(written, n, tag, type, name, start, width) \
	KEYMIX_TUPLE(written, n, KEYMIX_PICK_NUMBER, name, type, written, width, 0, start)

/* The start bit is the signal's most significant, and is counted as in a little-endian buffer. */
#define KEYMIX_READ_MOTOROLA(forms, owner, written, n, field) \
	KEYMIX_APPLY(KEYMIX_READ_MOTOROLA_, owner, written, n, KEYMIX_EXPAND field)
#define KEYMIX_READ_MOTOROLA_(owner, written, n, tag, type, name, start, width)               \
	KEYMIX_TUPLE(written, n, KEYMIX_PICK_NUMBER, name, type, written, width, KEYMIX_REVERSED, \
		     8LL * KEYMIX_SIZE(owner) - ((int64_t)(start) ^ 7) - (int64_t)(width))

/* Step 2 */

#define KEYMIX_IS_INSIDE(owner, n, low) \
	((int64_t)(low) >= 0 && (int64_t)(low) + KEYMIX_WIDTH(owner, n) <= 8LL * KEYMIX_SIZE(owner))

#define KEYMIX_LAYOUT_FACTS(owner, n, pick, name, type, written, width, order, low)           \
	KEYMIX_NAME_FACTS(owner, n, name, written)                                            \
	pick(KEYMIX_FACTS)(owner, n, name, type, width)                                       \
	__extension__ enum {                                                                  \
		owner##_keymix_asked_##n = (int64_t)(low),                                    \
		owner##_keymix_placed_##n =                                                   \
			KEYMIX_IS_INSIDE(owner, n, owner##_keymix_asked_##n) &&               \
					    (int64_t)(width) == KEYMIX_WIDTH(owner, n),       \
		owner##_keymix_low_##n = owner##_keymix_placed_##n ? owner##_keymix_asked_##n : 0, \
		owner##_keymix_order_##n = (order)                                            \
	};                                                                                    \
	KEYMIX_FIELD_ASSERT(owner, name, owner##_keymix_placed_##n ||                         \
		owner##_keymix_asked_##n == KEYMIX_NOWHERE || (int64_t)(width) < 1 ||         \
		(KEYMIX_KIND(owner, n) != KEYMIX_BYTES_FIELD && (int64_t)(width) > 64),       \
		"lies past the end: bits and bytes count from 0, and a layout's size is in bytes") \
	KEYMIX_FOOTPRINT(owner, n)

/*
 * Fields of different orders can only be compared in memory. So each gets a footprint
 * there: the first and the last group of 8 bytes that it touches, and its bits in those
 * two. Only a byte array reaches further, and fills the groups in between.
 */
#define KEYMIX_FOOTPRINT(owner, n)                                                            \
	__extension__ enum {                                                                  \
		owner##_keymix_end_##n = KEYMIX_LOW(owner, n) + KEYMIX_WIDTH(owner, n),       \
		owner##_keymix_first_##n = (KEYMIX_ORDER(owner, n) & KEYMIX_REVERSED ?        \
			8 * KEYMIX_SIZE(owner) - owner##_keymix_end_##n :                     \
			KEYMIX_LOW(owner, n)) / 64,                                           \
		owner##_keymix_last_##n = ((KEYMIX_ORDER(owner, n) & KEYMIX_REVERSED ?        \
			8 * KEYMIX_SIZE(owner) - KEYMIX_LOW(owner, n) :                       \
			owner##_keymix_end_##n) - 1) / 64                                     \
	};                                                                                    \
	__extension__ enum {                                                                  \
		owner##_keymix_head_##n =                                                     \
			KEYMIX_BITS_IN_GROUP(owner, n, owner##_keymix_first_##n),             \
		owner##_keymix_tail_##n = KEYMIX_BITS_IN_GROUP(owner, n, owner##_keymix_last_##n) \
	};
#define KEYMIX_BITS_IN_GROUP(owner, n, group)                                                 \
	(!owner##_keymix_placed_##n ? 0 :                                                     \
	 KEYMIX_BITS_IN_WORD(owner, n, 64LL * group) |                                        \
	 (uint64_t)KEYMIX_BITS_IN_WORD(owner, n, 64LL * group + 32) << 32)
/* @at is where a 32-bit word starts in memory, in bits. */
#define KEYMIX_BITS_IN_WORD(owner, n, at)                                                     \
	KEYMIX_AS_IN_MEMORY(KEYMIX_ORDER(owner, n),                                           \
		KEYMIX_MASK_BELOW(owner##_keymix_end_##n - KEYMIX_WORD_LOW(owner, n, at)) &   \
		~KEYMIX_MASK_BELOW(KEYMIX_LOW(owner, n) - KEYMIX_WORD_LOW(owner, n, at)))
#define KEYMIX_WORD_LOW(owner, n, at) \
	(KEYMIX_ORDER(owner, n) & KEYMIX_REVERSED ? 8LL * KEYMIX_SIZE(owner) - 32 - (at) : (at))
#define KEYMIX_MASK_BELOW(bit) (uint32_t)(KEYMIX_ONES((bit) < 0 ? 0 : (bit)) & 0xffffffff)
#define KEYMIX_AS_IN_MEMORY(order, word) \
	(KEYMIX_WORDS_ARE_BE(order) ? __builtin_bswap32(word) : (word))

/*
 * Check every pair of fields. A macro cannot expand inside itself, so KEYMIX_DROP() defers
 * the inner loop until KEYMIX_EXPAND() rescans the text.
 */
#define KEYMIX_NO_OVERLAPS(owner, ...) \
	KEYMIX_EXPAND(KEYMIX_EACH(KEYMIX_PAIRS_LATER, owner, __VA_ARGS__))
#define KEYMIX_PAIRS_LATER(owner, n, item, ...) \
	KEYMIX_PAIRS KEYMIX_DROP()(n, (owner, n, KEYMIX_SECOND_OF item), item, __VA_ARGS__)
#define KEYMIX_PAIRS(n, ...) KEYMIX_EACH_##n(KEYMIX_PAIR, __VA_ARGS__)
#define KEYMIX_PAIR(first, m, item, ...) \
	KEYMIX_APPLY(KEYMIX_CHECK_PAIR, KEYMIX_EXPAND_INNER first, m, KEYMIX_SECOND_OF item)
/* A copy of KEYMIX_EXPAND(), which cannot be used here, inside its own expansion. */
#define KEYMIX_EXPAND_INNER(...) __VA_ARGS__
#define KEYMIX_CHECK_PAIR(owner, n, name, m, other)                                           \
	KEYMIX_FIELD_ASSERT(owner, name, n == m || !KEYMIX_OVERLAP(                           \
		owner##_keymix_first_##n, owner##_keymix_last_##n, owner##_keymix_head_##n,   \
		owner##_keymix_tail_##n, owner##_keymix_first_##m, owner##_keymix_last_##m,   \
		owner##_keymix_head_##m, owner##_keymix_tail_##m), "overlaps field " #other)
/* Whether two footprints overlap. a0 and a1 are the first and the last group of one. */
#define KEYMIX_OVERLAP(a0, a1, a_head, a_tail, b0, b1, b_head, b_tail)                        \
	((+a0 == +b0 && +a_head & +b_head) || (+a0 == +b1 && +a_head & +b_tail) ||            \
	 (+a1 == +b0 && +a_tail & +b_head) || (+a1 == +b1 && +a_tail & +b_tail) ||            \
	 (+a0 < +b1 && +b0 < +a1 && (a1 > a0 + 1 || b1 > b0 + 1) && +a_head != 0 && +b_head != 0))

/* Step 3: what layouts and registers share. Their inner calls take the memory unchecked. */

#define KEYMIX_DEFINE_FIELDS(passes, owner, ...)                                              \
	KEYMIX_EACH_TUPLE(KEYMIX_LAYOUT_FACTS, owner, __VA_ARGS__)                            \
	KEYMIX_DEFINE_FIELDS_(passes, owner KEYMIX_EACH_TUPLE(KEYMIX_ITEM, owner, __VA_ARGS__))
#define KEYMIX_DEFINE_FIELDS_(passes, ...) KEYMIX_SHARED_PASSES(__VA_ARGS__) passes(__VA_ARGS__)

#define KEYMIX_SHARED_PASSES(owner, ...)                                                      \
	KEYMIX_NO_OVERLAPS(owner, __VA_ARGS__)                                                \
	__extension__ enum { KEYMIX_PASS(KEYMIX_BY_NAME, owner, __VA_ARGS__) };               \
	struct owner { KEYMIX_PASS(KEYMIX_MEMBER, owner, __VA_ARGS__) };                      \
	KEYMIX_ALWAYS_INLINE void owner##_keymix_read(struct owner *__restrict keymix_self,   \
						      const void *__restrict keymix_memory)   \
	{                                                                                     \
		KEYMIX_PASS(KEYMIX_UNPACK, owner, __VA_ARGS__)                                \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t owner##_keymix_write(                                    \
		void *__restrict keymix_memory, const struct owner *__restrict keymix_self,   \
		bool keymix_keep)                                                             \
	{                                                                                     \
		if (keymix_unlikely(false KEYMIX_PASS(KEYMIX_TEST, owner, __VA_ARGS__)))      \
			return -KEYMIX_ERANGE;                                                \
		if (!keymix_keep)                                                             \
			keymix_clear(keymix_memory, KEYMIX_SIZE(owner),                       \
				     owner##_keymix_numbering & 7);                           \
		KEYMIX_PASS(KEYMIX_WRITE_BITS, owner, __VA_ARGS__)                            \
		KEYMIX_PASS(KEYMIX_WRITE_WHOLE, owner, __VA_ARGS__)                           \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_INLINE const char *owner##_misfit(const struct owner *keymix_self)             \
	{                                                                                     \
		(void)keymix_self;                                                            \
		return KEYMIX_PASS(KEYMIX_FIND_MISFIT, owner, __VA_ARGS__) (const char *)NULL; \
	}                                                                                     \
	KEYMIX_FORMAT(owner, KEYMIX_PRINT_MEMBER, __VA_ARGS__)

/* The arguments that say where a field is. */
#define KEYMIX_IN_MEMORY(owner, n) \
	keymix_memory, KEYMIX_SIZE(owner), KEYMIX_ORDER(owner, n), KEYMIX_LOW(owner, n),      \
		KEYMIX_WIDTH(owner, n)
#define KEYMIX_GET_ARRAY(owner, n, to) \
	keymix_copy_bytes(to, (const uint8_t *)keymix_memory + KEYMIX_LOW(owner, n) / 8,      \
		KEYMIX_BYTE_COUNT(owner, n));
#define KEYMIX_SET_ARRAY(owner, n, from) \
	keymix_copy_bytes((uint8_t *)keymix_memory + KEYMIX_LOW(owner, n) / 8, from,          \
		KEYMIX_BYTE_COUNT(owner, n));

#define KEYMIX_MEMBER_NUMBER(owner, n, name) KEYMIX_TYPE(owner, n) name;
#define KEYMIX_MEMBER_BYTES(owner, n, name) uint8_t name[KEYMIX_BYTE_COUNT(owner, n)];

#define KEYMIX_UNPACK_NUMBER(owner, n, name) \
	keymix_self->name =                                                                   \
		KEYMIX_VALUE_OF(owner, n, keymix_read_in_unpack(KEYMIX_IN_MEMORY(owner, n)));
#define KEYMIX_UNPACK_BYTES(owner, n, name) KEYMIX_GET_ARRAY(owner, n, keymix_self->name)

/* Fields that share words go first, so that the compiler makes one store of each word. */
#define KEYMIX_FIELD_IS_WHOLE(owner, n) \
	KEYMIX_IS_WHOLE(KEYMIX_ORDER(owner, n), KEYMIX_LOW(owner, n), KEYMIX_WIDTH(owner, n))
#define KEYMIX_WRITE_BITS_NUMBER(owner, n, name)                                              \
	if (!KEYMIX_FIELD_IS_WHOLE(owner, n))                                                 \
		keymix_write(KEYMIX_IN_MEMORY(owner, n), (uint64_t)keymix_self->name);
#define KEYMIX_WRITE_BITS_BYTES KEYMIX_DROP
#define KEYMIX_WRITE_WHOLE_NUMBER(owner, n, name)                                             \
	if (KEYMIX_FIELD_IS_WHOLE(owner, n))                                                  \
		keymix_write_alone(KEYMIX_IN_MEMORY(owner, n), (uint64_t)keymix_self->name);
#define KEYMIX_WRITE_WHOLE_BYTES(owner, n, name) KEYMIX_SET_ARRAY(owner, n, keymix_self->name)

#define KEYMIX_BAD_MEMBER(owner, n, name) \
	keymix_misfits((uint64_t)keymix_self->name, KEYMIX_WIDTH(owner, n), KEYMIX_SIGNED(owner, n))
#define KEYMIX_TEST_NUMBER(owner, n, name) || KEYMIX_BAD_MEMBER(owner, n, name)
#define KEYMIX_TEST_BYTES KEYMIX_DROP
#define KEYMIX_FIND_MISFIT_NUMBER(owner, n, name) KEYMIX_BAD_MEMBER(owner, n, name) ? #name :
#define KEYMIX_FIND_MISFIT_BYTES KEYMIX_DROP

#define KEYMIX_PRINT_MEMBER_NUMBER(owner, n, name) \
	KEYMIX_PRINT_VALUE(owner, n, name, keymix_key->name)
#define KEYMIX_PRINT_MEMBER_BYTES(owner, n, name) \
	KEYMIX_PRINT(keymix_text_hex, name, keymix_key->name, KEYMIX_BYTE_COUNT(owner, n))

#define KEYMIX_NUMBER_SETTER(owner, n, name, memory_type, write)                              \
	KEYMIX_ALWAYS_INLINE KEYMIX_MUST_CHECK int32_t owner##_set_##name(                    \
		memory_type *keymix_memory, KEYMIX_ARGUMENT(KEYMIX_SIGNED(owner, n)) keymix_in) \
	{                                                                                     \
		if (keymix_unlikely(                                                          \
			KEYMIX_MISFITS(owner, n, keymix_in, !KEYMIX_SIGNED(owner, n))))       \
			return -KEYMIX_ERANGE;                                                \
		write(KEYMIX_IN_MEMORY(owner, n), KEYMIX_LOW_BITS(keymix_in));                \
		return 0;                                                                     \
	}

/* A layout */

#define KEYMIX_NEW_LAYOUT(owner, bytes, numbering, written, ...)                              \
	KEYMIX_LAYOUT_HEAD(owner, KEYMIX_UNLESS_FIELD(bytes, KEYMIX_LAYOUT_MAX_BYTES),        \
			   KEYMIX_UNLESS_FIELD(numbering, 0))                                 \
	KEYMIX_READ_FIELDS(KEYMIX_DEFINE_LAYOUT, KEYMIX_LAYOUT_FORM, owner, written, __VA_ARGS__)

#define KEYMIX_LAYOUT_HEAD(owner, bytes, numbering)                                           \
	KEYMIX_ASSERT(((numbering) | 15) == KEYMIX_NUMBERING(15),                             \
		      "keymix: layout " #owner " needs its size in bytes and then a numbering," \
		      " such as KEYMIX_LITTLE_ENDIAN, before its fields");                    \
	KEYMIX_ASSERT((uint64_t)(bytes) - 1 < KEYMIX_LAYOUT_MAX_BYTES,                        \
		      "keymix: layout " #owner " needs a size of 1 to 4096 bytes");           \
	KEYMIX_ASSERT(!((numbering) & KEYMIX_SWAPPED) || (bytes) % 4 == 0 || (bytes) > 4096,  \
		      "keymix: layout " #owner " is numbered in 32-bit words, so it needs"    \
		      " a size that is a multiple of 4");                                     \
	enum {                                                                                \
		owner##_keymix_size = (uint64_t)(bytes) - 1 < KEYMIX_LAYOUT_MAX_BYTES ?       \
				      (bytes) : KEYMIX_LAYOUT_MAX_BYTES,                      \
		owner##_keymix_numbering = (numbering) & 11                                   \
	};

/* @text, or @otherwise if the user left that argument out and a field took its place. */
#define KEYMIX_UNLESS_FIELD(text, otherwise) \
	KEYMIX_IF_TUPLE(text, KEYMIX_UNLESS_LIST(text, otherwise), text)
#define KEYMIX_UNLESS_LIST(text, otherwise) \
	KEYMIX_SECOND_OF(KEYMIX_PASTE(KEYMIX_SINGLE, _, KEYMIX_COUNT text)(text), otherwise)
#define KEYMIX_SINGLE_1(text) ~, text

#define KEYMIX_DEFINE_LAYOUT(owner, ...) \
	KEYMIX_DEFINE_FIELDS(KEYMIX_LAYOUT_PASSES, owner, __VA_ARGS__)
#define KEYMIX_LAYOUT_PASSES(owner, ...)                                                      \
	KEYMIX_PASS(KEYMIX_IN_PLACE, owner, __VA_ARGS__)                                      \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t owner##_unpack(                     \
		struct owner *keymix_self, const void *keymix_bytes, uintptr_t keymix_length) \
	{                                                                                     \
		if (keymix_unlikely(keymix_too_small(keymix_length, KEYMIX_SIZE(owner))))     \
			return -KEYMIX_EINVAL;                                                \
		owner##_keymix_read(keymix_self, keymix_bytes);                               \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_LAYOUT_WRITER(owner, owner##_pack, false)                                      \
	KEYMIX_LAYOUT_WRITER(owner, owner##_update, true)                                     \
	struct owner

#define KEYMIX_LAYOUT_WRITER(owner, function, keep)                                           \
	KEYMIX_INLINE KEYMIX_MUST_CHECK int32_t function(void *keymix_bytes,                  \
		uintptr_t keymix_size, const struct owner *keymix_self)                       \
	{                                                                                     \
		if (keymix_unlikely(keymix_too_small(keymix_size, KEYMIX_SIZE(owner))))       \
			return -KEYMIX_ENOSPC;                                                \
		return owner##_keymix_write(keymix_bytes, keymix_self, keep);                 \
	}

#define KEYMIX_IN_PLACE_NUMBER(owner, n, name)                                                \
	KEYMIX_ALWAYS_INLINE KEYMIX_TYPE(owner, n) owner##_get_##name(const void *keymix_memory) \
	{                                                                                     \
		return KEYMIX_VALUE_OF(owner, n, keymix_read_alone(KEYMIX_IN_MEMORY(owner, n))); \
	}                                                                                     \
	KEYMIX_NUMBER_SETTER(owner, n, name, void, keymix_write_alone)
#define KEYMIX_IN_PLACE_BYTES(owner, n, name)                                                 \
	KEYMIX_ALWAYS_INLINE void owner##_get_##name(const void *keymix_memory, void *keymix_out) \
	{                                                                                     \
		keymix_require_room(keymix_out, KEYMIX_BYTE_COUNT(owner, n));                 \
		KEYMIX_GET_ARRAY(owner, n, keymix_out)                                        \
	}                                                                                     \
	KEYMIX_ALWAYS_INLINE int32_t owner##_set_##name(void *keymix_memory,                  \
		const void *keymix_in)                                                        \
	{                                                                                     \
		keymix_require_room(keymix_in, KEYMIX_BYTE_COUNT(owner, n));                  \
		KEYMIX_SET_ARRAY(owner, n, keymix_in)                                         \
		return 0;                                                                     \
	}

/* A register: a layout whose memory is one integer. */

#define KEYMIX_NEW_REGISTER(owner, type, written, ...)                                        \
	KEYMIX_REGISTER_HEAD(owner, KEYMIX_UNLESS_WIDTH(KEYMIX_UNLESS_FIELD(type, char)))     \
	KEYMIX_READ_FIELDS(KEYMIX_DEFINE_REGISTER, KEYMIX_REGISTER_FORM, owner, written,      \
			   __VA_ARGS__)

/* @type, or one that is refused if the user wrote a width or "volatile" there. */
#ifdef __cplusplus
#define KEYMIX_UNLESS_WIDTH(type) type /* it may start with ::, which cannot be pasted */
#else
#define KEYMIX_UNLESS_WIDTH(type) KEYMIX_SECOND_OF(KEYMIX_PASTE(KEYMIX_NO_TYPE, _, type), type)
#endif
#define KEYMIX_NO_TYPE_8 ~, char,
#define KEYMIX_NO_TYPE_16 ~, char,
#define KEYMIX_NO_TYPE_32 ~, char,
#define KEYMIX_NO_TYPE_64 ~, char,
#define KEYMIX_NO_TYPE_volatile ~, char,

#define KEYMIX_REGISTER_HEAD(owner, type)                                                     \
	typedef KEYMIX_SAFE_TYPE(type) owner##_keymix_word;                                   \
	KEYMIX_ASSERT(KEYMIX_IS_INTEGER(type) && !KEYMIX_IS_WIRE_TYPE(type) &&                \
		      sizeof(type) <= 8 && KEYMIX_AS(owner##_keymix_word, -1) > 1,            \
		      "keymix: register " #owner " needs an unsigned type in the CPU's byte"  \
		      " order, such as a plain uint32_t, before its fields");                 \
	enum {                                                                                \
		owner##_keymix_size = KEYMIX_IS_INTEGER(type) ? sizeof(type) : 8,             \
		owner##_keymix_bits = 8 * owner##_keymix_size,                                \
		owner##_keymix_numbering = KEYMIX_NATIVE_ORDER | KEYMIX_ALIGNED               \
	};

#define KEYMIX_DEFINE_REGISTER(owner, ...) \
	KEYMIX_DEFINE_FIELDS(KEYMIX_REGISTER_PASSES, owner, __VA_ARGS__)
#define KEYMIX_REGISTER_PASSES(owner, ...)                                                    \
	KEYMIX_PASS(KEYMIX_IN_WORD, owner, __VA_ARGS__)                                       \
	KEYMIX_ALWAYS_INLINE int32_t owner##_unpack(struct owner *keymix_self,                \
						    owner##_keymix_word keymix_value)         \
	{                                                                                     \
		owner##_keymix_read(keymix_self, &keymix_value);                              \
		return 0;                                                                     \
	}                                                                                     \
	KEYMIX_REGISTER_WRITER(owner, owner##_pack, false)                                    \
	KEYMIX_REGISTER_WRITER(owner, owner##_update, true)                                   \
	struct owner

#define KEYMIX_REGISTER_WRITER(owner, function, keep)                                         \
	KEYMIX_INLINE_FOR_SPEED KEYMIX_MUST_CHECK int32_t function(                           \
		owner##_keymix_word *keymix_value, const struct owner *keymix_self)           \
	{                                                                                     \
		return owner##_keymix_write(keymix_value, keymix_self, keep);                 \
	}

#define KEYMIX_IN_WORD_NUMBER(owner, n, name)                                                 \
	KEYMIX_ALWAYS_INLINE KEYMIX_TYPE(owner, n) owner##_get_##name(                        \
		owner##_keymix_word keymix_value)                                             \
	{                                                                                     \
		const void *keymix_memory = &keymix_value;                                    \
											      \
		return KEYMIX_VALUE_OF(owner, n, keymix_read(KEYMIX_IN_MEMORY(owner, n)));    \
	}                                                                                     \
	KEYMIX_NUMBER_SETTER(owner, n, name, owner##_keymix_word, keymix_write)

/* clang-format on */

#endif
