/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef KEYMIX_HASH_H
#define KEYMIX_HASH_H

#include <keymix/detail/arguments.h>
#include <keymix/detail/family.h>

KEYMIX_BEGIN_DECLS

/**
 * DOC: Hashes
 *
 * keymix64 multiplies 64 by 64 bits and suits 64-bit cores. keymix32 multiplies
 * 32 by 32 and suits the rest. Each gives the same value on every target. The
 * calls are listed for keymix64; keymix32 has all of them, with uint32_t hashes.
 *
 * No call can fail, sleep or allocate, and each may run in any context. A
 * pointer may be NULL where its length is 0.
 *
 * A call that takes an integer warns at compile time if it is given a float, or
 * a variable of a wider type. keymix64_u64() and keymix64_s64() take any
 * integer whole. A cast says that the value fits.
 *
 * These hashes are not cryptographic. A secret seed keeps an adversary from
 * building collisions only while no hash is exposed; otherwise use SipHash.
 */

/**
 * struct keymix_seed - a seed, expanded for both families
 * @secret64: the secrets of keymix64
 * @secret32: the secrets of keymix32
 *
 * Define it with KEYMIX_SEED_INIT(), or call keymix_seed_init() before the first
 * hash. A struct of zeros is not a seed: a hash with it stops the program, as a
 * null pointer would.
 */
struct keymix_seed {
	uint64_t secret64[10];
	uint32_t secret32[4];
};

/* clang-format off */

/**
 * KEYMIX_SEED_INIT() - the initializer of a seed with a fixed value
 * @value: a constant
 *
 * It gives what keymix_seed_init() gives, at compile time. The seed can be
 * const, so no code can run before it is set.
 */
#define KEYMIX_SEED_INIT(value)                                                               \
	{ { KEYMIX_SPLITMIX(value, 1), KEYMIX_SPLITMIX(value, 2), KEYMIX_SPLITMIX(value, 3),  \
	    KEYMIX_SPLITMIX(value, 4), KEYMIX_SPLITMIX(value, 5), KEYMIX_SPLITMIX(value, 6),  \
	    KEYMIX_SPLITMIX(value, 7), KEYMIX_SPLITMIX(value, 8), KEYMIX_SPLITMIX(value, 9),  \
	    KEYMIX_SPLITMIX(value, 10) },                                                     \
	  { KEYMIX_SPLITMIX32(value, 11), KEYMIX_SPLITMIX32(value, 12),                       \
	    KEYMIX_SPLITMIX32(value, 13), KEYMIX_SPLITMIX32(value, 14) } }
/* clang-format on */

/* The next output of splitmix64 (Steele, Lea and Flood), which makes all secrets. */
uint64_t keymix_splitmix(uint64_t *state);

#define KEYMIX_W 32
#include <keymix/detail/mix_family.h>
#include <keymix/detail/hash_family.h>
#undef KEYMIX_W
#define KEYMIX_W 64
#include <keymix/detail/mix_family.h>
#include <keymix/detail/hash_family.h>
#undef KEYMIX_W

/**
 * keymix_seed_init() - expand a seed
 * @seed: receives it
 * @value: any number: fixed for hashes to store or send, random to resist flooding
 *
 * Context: Any. 28 multiplies.
 */
void keymix_seed_init(struct keymix_seed *seed, uint64_t value);

/*
 * These declarations repeat those of detail/hash_family.h, to document them.
 * A test compiles them, so the two cannot drift apart.
 */
#ifdef KEYMIX_DOC

/**
 * keymix64_hash() - hash bytes in one call
 * @data: the bytes, at any alignment
 * @length: their number
 * @seed: the seed
 *
 * Context: Any. Two multiplies up to two words, then one for each two words.
 * Return: The hash.
 */
KEYMIX_INLINE uint64_t keymix64_hash(const void *data, uintptr_t length,
				     const struct keymix_seed *seed);

/**
 * keymix64_hash_u32_array() - hash an array of integers in one call
 * @values: the array
 * @count: the number of its elements
 * @seed: the seed
 *
 * The same call exists for u8, u16, u64, s8, s16, s32 and s64.
 *
 * Context: Any. As keymix64_hash().
 * Return: On every target, what keymix64_hash() gives for the array on a little-endian one.
 */
KEYMIX_INLINE uint64_t keymix64_hash_u32_array(const uint32_t *values, uintptr_t count,
					       const struct keymix_seed *seed);

/**
 * keymix64_combine() - make one hash of two, in place of hash_combine or XOR
 * @first: a hash or any number
 * @second: another; their order counts
 *
 * It has no seed, so give it seeded hashes if an adversary picks the input.
 *
 * Context: Any. Two multiplies.
 * Return: The hash of the pair.
 */
KEYMIX_INLINE uint64_t keymix64_combine(uint64_t first, uint64_t second);

/**
 * keymix64_begin() - start the hash of a sequence of fields
 * @h: the hash
 * @seed: the seed, which must outlive @h
 *
 * Context: Any. No multiply.
 */
KEYMIX_INLINE void keymix64_begin(struct keymix64 *h, const struct keymix_seed *seed);

/**
 * keymix64_u32() - append an integer
 * @h: the hash
 * @value: the integer
 *
 * The same call exists for u8, u16, u64, s8, s16, s32 and s64. An integer enters
 * as its bytes, least significant first, without its type or width, so two u8
 * hash as one u16. Use keymix64_nest() for a list whose length varies.
 *
 * Context: Any. One multiply for each two words that fill.
 */
KEYMIX_INLINE void keymix64_u32(struct keymix64 *h, uint32_t value);

/**
 * keymix64_f32() - append a float
 * @h: the hash
 * @value: a float, or an integer that holds its IEEE 754 bits
 *
 * keymix64_f64() is the same for a double. The two zeros hash as one value, and
 * so do all NaNs.
 *
 * Context: Any. As an integer; no floating-point instruction.
 */
KEYMIX_INLINE void keymix64_f32(struct keymix64 *h, uint32_t value);

/**
 * keymix64_bytes() - append a string of bytes as one field
 * @h: the hash
 * @data: the bytes, at any alignment
 * @length: their number
 *
 * Where the field ends counts: ("ab", "c") and ("a", "bc") differ.
 *
 * Context: Any. As keymix64_hash(), and one more multiply.
 */
KEYMIX_INLINE void keymix64_bytes(struct keymix64 *h, const void *data, uintptr_t length);

/**
 * keymix64_u32_array() - append an array of integers as one field
 * @h: the hash
 * @values: the array, which is hashed by value, whatever the target's byte order
 * @count: the number of its elements
 *
 * The same call exists for u8, u16, u64, s8, s16, s32 and s64.
 *
 * Context: Any. As keymix64_bytes().
 */
KEYMIX_INLINE void keymix64_u32_array(struct keymix64 *h, const uint32_t *values, uintptr_t count);

/**
 * keymix64_nest() - append another sequence as one field
 * @h: the hash
 * @child: the inner tuple or list, begun with the same seed; it stays usable
 *
 * Structure counts: [], [0], [0, 0] and [[]] all differ.
 *
 * Context: Any. Up to three multiplies.
 */
KEYMIX_INLINE void keymix64_nest(struct keymix64 *h, const struct keymix64 *child);

/**
 * keymix64_end() - the hash of the fields so far
 * @h: the hash, which may take more fields afterwards
 *
 * Context: Any. One or two multiplies.
 * Return: The hash.
 */
KEYMIX_INLINE uint64_t keymix64_end(const struct keymix64 *h);

/**
 * keymix64_stream_begin() - start the hash of bytes that arrive in pieces
 * @stream: the stream
 * @seed: the seed, which must outlive @stream
 *
 * Context: Any. No multiply.
 */
void keymix64_stream_begin(struct keymix64_stream *stream, const struct keymix_seed *seed);

/**
 * keymix64_stream_add() - append a piece
 * @stream: the stream
 * @data: the piece, at any alignment; the stream keeps no pointer to it
 * @length: its length, which may be 0
 *
 * Context: Any. As keymix64_hash(), and a copy of up to two blocks.
 */
void keymix64_stream_add(struct keymix64_stream *stream, const void *data, uintptr_t length);

/**
 * keymix64_stream_end() - the hash of the pieces so far
 * @stream: the stream, which may take more pieces afterwards
 *
 * Context: Any. Up to five multiplies.
 * Return: What keymix64_hash() gives for the same bytes, however they were split.
 */
uint64_t keymix64_stream_end(const struct keymix64_stream *stream);

/**
 * keymix64_nest_stream() - append a stream's bytes as one field
 * @h: the hash
 * @stream: the stream, begun with the same seed; it stays usable
 *
 * The result is that of keymix64_bytes() on the same bytes.
 *
 * Context: Any. Up to six multiplies.
 */
void keymix64_nest_stream(struct keymix64 *h, const struct keymix64_stream *stream);

#endif

KEYMIX_END_DECLS

/* Each call that takes a number, with the checks of detail/arguments.h. */
#define keymix32_u8(h, ...) keymix32_u8(h, KEYMIX_INTEGER_ARG(1, (__VA_ARGS__)))
#define keymix32_u16(h, ...) keymix32_u16(h, KEYMIX_INTEGER_ARG(2, (__VA_ARGS__)))
#define keymix32_u32(h, ...) keymix32_u32(h, KEYMIX_INTEGER_ARG(4, (__VA_ARGS__)))
#define keymix32_u64(h, ...) keymix32_u64(h, KEYMIX_INTEGER_ARG(8, (__VA_ARGS__)))
#define keymix32_s8(h, ...) keymix32_s8(h, KEYMIX_INTEGER_ARG(1, (__VA_ARGS__)))
#define keymix32_s16(h, ...) keymix32_s16(h, KEYMIX_INTEGER_ARG(2, (__VA_ARGS__)))
#define keymix32_s32(h, ...) keymix32_s32(h, KEYMIX_INTEGER_ARG(4, (__VA_ARGS__)))
#define keymix32_s64(h, ...) keymix32_s64(h, KEYMIX_INTEGER_ARG(8, (__VA_ARGS__)))
#define keymix32_f32(h, ...) keymix32_f32(h, KEYMIX_F32_ARG((__VA_ARGS__)))
#define keymix32_f64(h, ...) keymix32_f64(h, KEYMIX_F64_ARG((__VA_ARGS__)))
#define keymix32_combine(first, second) \
	keymix32_combine(KEYMIX_HASH_ARG(4, first), KEYMIX_HASH_ARG(4, second))

#define keymix64_u8(h, ...) keymix64_u8(h, KEYMIX_INTEGER_ARG(1, (__VA_ARGS__)))
#define keymix64_u16(h, ...) keymix64_u16(h, KEYMIX_INTEGER_ARG(2, (__VA_ARGS__)))
#define keymix64_u32(h, ...) keymix64_u32(h, KEYMIX_INTEGER_ARG(4, (__VA_ARGS__)))
#define keymix64_u64(h, ...) keymix64_u64(h, KEYMIX_INTEGER_ARG(8, (__VA_ARGS__)))
#define keymix64_s8(h, ...) keymix64_s8(h, KEYMIX_INTEGER_ARG(1, (__VA_ARGS__)))
#define keymix64_s16(h, ...) keymix64_s16(h, KEYMIX_INTEGER_ARG(2, (__VA_ARGS__)))
#define keymix64_s32(h, ...) keymix64_s32(h, KEYMIX_INTEGER_ARG(4, (__VA_ARGS__)))
#define keymix64_s64(h, ...) keymix64_s64(h, KEYMIX_INTEGER_ARG(8, (__VA_ARGS__)))
#define keymix64_f32(h, ...) keymix64_f32(h, KEYMIX_F32_ARG((__VA_ARGS__)))
#define keymix64_f64(h, ...) keymix64_f64(h, KEYMIX_F64_ARG((__VA_ARGS__)))
#define keymix64_combine(first, second) \
	keymix64_combine(KEYMIX_HASH_ARG(8, first), KEYMIX_HASH_ARG(8, second))

#endif
