/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A packed key in memory. A key of up to 64 bits is the smallest integer that
 * holds it. A wider one is an array of uint32_t, least significant first. @bits
 * is the key's width; where it is a constant, each function folds to a few
 * instructions.
 */
#ifndef KEYMIX_DETAIL_KEY_WORDS_H
#define KEYMIX_DETAIL_KEY_WORDS_H

#include <keymix/detail/buffer.h>
#include <keymix/detail/text.h>
#include <keymix/hash.h>

KEYMIX_BEGIN_DECLS

/* Never defined: a call that survives stops the build. */
void keymix_value_needs_a_key_of_at_most_64_bits(void)
	KEYMIX_ATTRIBUTE(__error__("keymix: a key of over 64 bits has no single value"));

KEYMIX_END_DECLS

#define KEYMIX_WORDS(bits) (((bits) + 31) / 32)
#define KEYMIX_KEY_SIZE(bits) ((bits) <= 8 ? 1 : (bits) <= 16 ? 2 : 4 * KEYMIX_WORDS(bits))
#define KEYMIX_KEY_ORDER(bits) \
	(KEYMIX_ALIGNED |      \
	 ((bits) <= 64 || keymix_little_endian() ? KEYMIX_NATIVE_ORDER : KEYMIX_SWAPPED))

/*
 * The words in which a key's fields share their loads and stores, and whether it has all of
 * word @i. A core of 8 bits is better off with field.h's halves than with a word of 64.
 */
#define KEYMIX_KEY_WORD_BITS(bits)                                   \
	((bits) <= 8					      ? 8 :  \
	 (bits) <= 16					      ? 16 : \
	 (bits) <= 32 || ((bits) > 64 && !KEYMIX_JOINS_WORDS) ? 32 : \
								64)
#if KEYMIX_JOINS_WORDS
#define KEYMIX_KEY_HAS_WORD(bits, i) (bits <= 64 || 64 * i + 32 < bits)
#else
#define KEYMIX_KEY_HAS_WORD(bits, i) (sizeof(int) >= 4 || bits <= 32 || bits > 64)
#endif

/* Whether 32-bit words 2i and 2i + 1 both exist, and are read and written as one. */
KEYMIX_ALWAYS_INLINE bool keymix_key_has_pair(uint32_t bits, uint32_t i)
{
	return (KEYMIX_JOINS_WORDS || (bits <= 64 && !keymix_little_endian())) &&
	       64 * i + 32 < bits;
}

/* Word @i of the key, or 0 past its end, for a word that is not part of a pair. */
KEYMIX_ALWAYS_INLINE uint32_t keymix_key_unpaired_word(const void *key, uint32_t bits, uint32_t i)
{
	if (i && 32 * i >= bits)
		return 0;
	if (i || bits > 16)
		return ((const keymix_any32 *)key)[i];
	return bits > 8 ? *(const keymix_any16 *)key : *(const uint8_t *)key;
}

KEYMIX_ALWAYS_INLINE uint64_t keymix64_key_word(const void *key, uint32_t bits, uint32_t i)
{
	if (keymix_key_has_pair(bits, i))
		return ((const keymix_any32x2 *)key)[i];
	return keymix_key_unpaired_word(key, bits, 2 * i) |
	       (KEYMIX_JOINS_WORDS ?
			0 :
			(uint64_t)keymix_key_unpaired_word(key, bits, 2 * i + 1) << 32);
}

KEYMIX_ALWAYS_INLINE uint32_t keymix32_key_word(const void *key, uint32_t bits, uint32_t i)
{
	if (keymix_key_has_pair(bits, i / 2)) {
		uint64_t both = ((const keymix_any32x2 *)key)[i / 2];

		return (uint32_t)(i % 2 ? both >> 32 : both);
	}
	return keymix_key_unpaired_word(key, bits, i);
}

KEYMIX_ALWAYS_INLINE void keymix_key_store(void *key, uint32_t bits, uint32_t i, uint64_t value)
{
	if (keymix_key_has_pair(bits, i)) {
		((keymix_any32x2 *)key)[i] = value;
	} else if (bits > 16) {
		((keymix_any32 *)key)[2 * i] = (uint32_t)value;
		if (64 * i + 32 < bits)
			((keymix_any32 *)key)[2 * i + 1] = (uint32_t)(value >> 32);
	} else if (bits > 8) {
		*(keymix_any16 *)key = (uint16_t)value;
	} else {
		*(uint8_t *)key = (uint8_t)value;
	}
}

KEYMIX_ALWAYS_INLINE uint64_t keymix_key_read(const void *key, uint32_t bits, uint32_t low,
					      uint32_t width)
{
	return keymix_read(key, KEYMIX_KEY_SIZE(bits), KEYMIX_KEY_ORDER(bits), low, width);
}

KEYMIX_ALWAYS_INLINE void keymix_key_write(void *key, uint32_t bits, uint32_t low, uint32_t width,
					   uint64_t value)
{
	keymix_write(key, KEYMIX_KEY_SIZE(bits), KEYMIX_KEY_ORDER(bits), low, width, value);
}

KEYMIX_ALWAYS_INLINE void keymix_key_clear(void *key, uint32_t bits)
{
	KEYMIX_UNROLL
	for (uint32_t i = 0; 64 * i < bits; i++)
		keymix_key_store(key, bits, i, 0);
}

KEYMIX_ALWAYS_INLINE void keymix_key_copy(void *to, const void *from, uint32_t bits)
{
	KEYMIX_UNROLL
	for (uint32_t i = 0; 64 * i < bits; i++)
		keymix_key_store(to, bits, i, keymix64_key_word(from, bits, i));
}

/*
 * A field of @count bytes is one big-endian number. KEYMIX_EACH_CHUNK() calls @move for each chunk,
 * which starts @done bytes from the least significant end. They are written out as in field.h.
 */
#define KEYMIX_IF_CHUNK(done, move, ...) \
	(count > (done) && (done) < 64 ? move(key, bits, low, count, __VA_ARGS__, done) : (void)0)
#define KEYMIX_4_CHUNKS(n, ...)                                      \
	(KEYMIX_IF_CHUNK((n + 0) * KEYMIX_CHUNK_BYTES, __VA_ARGS__), \
	 KEYMIX_IF_CHUNK((n + 1) * KEYMIX_CHUNK_BYTES, __VA_ARGS__), \
	 KEYMIX_IF_CHUNK((n + 2) * KEYMIX_CHUNK_BYTES, __VA_ARGS__), \
	 KEYMIX_IF_CHUNK((n + 3) * KEYMIX_CHUNK_BYTES, __VA_ARGS__))
#define KEYMIX_EACH_CHUNK(...)                                             \
	(KEYMIX_4_CHUNKS(0, __VA_ARGS__), KEYMIX_4_CHUNKS(4, __VA_ARGS__), \
	 KEYMIX_4_CHUNKS(8, __VA_ARGS__), KEYMIX_4_CHUNKS(12, __VA_ARGS__))

KEYMIX_ALWAYS_INLINE void keymix_key_write_chunk(void *key, uint32_t bits, uint32_t low,
						 uint32_t count, const void *bytes, uint32_t done)
{
	uint32_t width = 8 * keymix_min(count - done, KEYMIX_CHUNK_BYTES);
	uint64_t chunk = keymix_read_alone(bytes, count, KEYMIX_REVERSED, 8 * done, width, 0, true);

	keymix_write_chunk(key, KEYMIX_KEY_SIZE(bits), KEYMIX_KEY_ORDER(bits), low + 8 * done,
			   width, (keymix_chunk)chunk);
}

KEYMIX_ALWAYS_INLINE void keymix_key_read_chunk(const void *key, uint32_t bits, uint32_t low,
						uint32_t count, void *bytes, uint32_t done)
{
	uint32_t size = keymix_min(count - done, KEYMIX_CHUNK_BYTES);

	keymix_write((uint8_t *)bytes + count - done - size, size, KEYMIX_REVERSED, 0, 8 * size,
		     keymix_read_chunk(key, KEYMIX_KEY_SIZE(bits), KEYMIX_KEY_ORDER(bits),
				       low + 8 * done, 8 * size));
}

KEYMIX_ALWAYS_INLINE void keymix_key_write_bytes(void *key, uint32_t bits, uint32_t low,
						 uint32_t count, const void *bytes)
{
	KEYMIX_EACH_CHUNK(keymix_key_write_chunk, bytes);
}

KEYMIX_ALWAYS_INLINE void keymix_key_read_bytes(const void *key, uint32_t bits, uint32_t low,
						uint32_t count, void *bytes)
{
	KEYMIX_EACH_CHUNK(keymix_key_read_chunk, bytes);
}

/* It works on a @copy, so the key and its bytes may be in one place. */
KEYMIX_ALWAYS_INLINE int32_t keymix_key_to_bytes(const void *key, uint32_t bits, void *copy,
						 void *bytes, uintptr_t size)
{
	if (keymix_unlikely(keymix_too_small(size, (bits + 7) / 8)))
		return -KEYMIX_ENOSPC;
	keymix_key_copy(copy, key, bits);
	keymix_key_read_bytes(copy, bits, 0, (bits + 7) / 8, bytes);
	return 0;
}

/* Whether @length is right. */
KEYMIX_ALWAYS_INLINE bool keymix_key_from_bytes(void *key, uint32_t bits, const void *bytes,
						uintptr_t length)
{
	if (keymix_unlikely(length != (bits + 7) / 8))
		return false;
	keymix_key_clear(key, bits);
	keymix_key_write_bytes(key, bits, 0, (bits + 7) / 8, bytes);
	return true;
}

/* Zero if the keys are equal. */
KEYMIX_ALWAYS_INLINE uint64_t keymix_key_difference(const void *a, const void *b, uint32_t bits)
{
	uint64_t difference = 0;

	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; 64 * i < bits; i++)
		difference |= keymix64_key_word(a, bits, i) ^ keymix64_key_word(b, bits, i);
	return difference;
}

/* With the @signs bits flipped, the order of the fields is that of one unsigned number. */
KEYMIX_ALWAYS_INLINE int32_t keymix_key_compare(const void *a, const void *b, const void *signs,
						uint32_t bits)
{
	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = (bits + 63) / 64; i; i--) {
		uint64_t flip = keymix64_key_word(signs, bits, i - 1);
		uint64_t x = keymix64_key_word(a, bits, i - 1) ^ flip;
		uint64_t y = keymix64_key_word(b, bits, i - 1) ^ flip;

		if (x != y)
			return x < y ? -1 : 1;
	}
	return 0;
}

#define KEYMIX_W 32
#include <keymix/detail/key_family.h>
#undef KEYMIX_W
#define KEYMIX_W 64
#include <keymix/detail/key_family.h>
#undef KEYMIX_W

#endif
