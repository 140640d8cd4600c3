/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The inputs and timed loops of the hashing benchmarks, and keymix's contenders. */
#ifndef KEYMIX_BENCH_HASHING_H
#define KEYMIX_BENCH_HASHING_H

#include "race.h"

#define INPUTS 512U
#define HASHES 65536U

/* Fields as a driver has them, before any packing. Each shape takes some. */
static struct fields {
	uint64_t wide[4];
	uint32_t from, to, label;
	uint16_t port, peer_port;
	uint8_t protocol, dtype;
} inputs[INPUTS];

static struct keymix_seed seed;
static uint64_t peer_seed;

static inline void make_inputs(bool structured)
{
	uint64_t state = race_nanoseconds();

	peer_seed = keymix_splitmix(&state);
	keymix_seed_init(&seed, peer_seed);
	for (uint32_t i = 0; i < INPUTS; i++) {
		struct fields *f = &inputs[i];
		uint64_t r = structured ? i * 0x0001000100010001ULL : keymix_splitmix(&state);

		for (uint32_t j = 0; j < 4; j++)
			f->wide[j] = structured ? (uint64_t)i << 12 : keymix_splitmix(&state);
		f->from = (uint32_t)r;
		f->to = (uint32_t)(r >> 32);
		f->label = (uint32_t)r & 0xfffff;
		f->port = (uint16_t)(r >> 16);
		f->peer_port = (uint16_t)(r >> 48);
		f->protocol = (uint8_t)r;
		f->dtype = (uint8_t)(r >> 8) & 63;
	}
}

/*
 * A shape has a key, and the words into which a careful programmer would pack
 * the same fields for a peer, with no checks.
 */
#define SHAPE(name, bytes, arguments, ...)                                                      \
	enum { name##_BYTES = (bytes) };                                                        \
	ALWAYS uint64_t name##_keymix(const struct fields *f)                                   \
	{                                                                                       \
		struct name key;                                                                \
		return name##_pack(&key, KEYMIX_EXPAND arguments) ? 0 :                         \
								    name##_hash64(&key, &seed); \
	}                                                                                       \
	ALWAYS void name##_words(const struct fields *f, uint64_t *to)                          \
	{                                                                                       \
		const uint64_t words[] = { __VA_ARGS__ };                                       \
		KEYMIX_UNROLL_FOR_SPEED                                                         \
		for (uint32_t i = 0; i < COUNT_OF(words); i++)                                  \
			to[i] = words[i];                                                       \
	}

#define JOIN(high, low) ((uint64_t)(high) << 32 | (low))
#define PORTS ((uint32_t)f->port << 16 | f->peer_port)

KEYMIX_KEY(ports, (uint16_t, port, 16), (uint16_t, peer_port, 16));
SHAPE(ports, 4, (f->port, f->peer_port), PORTS)

KEYMIX_KEY(queue, (uint32_t, label, 20), (uint16_t, port, 16), (uint8_t, protocol, 8),
	   (uint8_t, dtype, 6));
SHAPE(queue, 8, (f->label, f->port, f->protocol, f->dtype),
      JOIN(f->label, (uint32_t)f->port << 16 | f->protocol << 8 | f->dtype))

KEYMIX_KEY(flow, (uint32_t, from, 32), (uint32_t, to, 32), (uint16_t, port, 16),
	   (uint16_t, peer_port, 16));
SHAPE(flow, 12, (f->from, f->to, f->port, f->peer_port), JOIN(f->to, f->from), PORTS)

KEYMIX_KEY(block, (uint32_t, device, 32), (uint64_t, inode, 64), (uint64_t, offset, 64));
SHAPE(block, 20, (f->from, f->wide[0], f->wide[1]), f->wide[0], f->wide[1], f->from)

KEYMIX_KEY(flow6, (uint64_t, from_high, 64), (uint64_t, from_low, 64), (uint64_t, to_high, 64),
	   (uint64_t, to_low, 64), (uint16_t, port, 16), (uint16_t, peer_port, 16),
	   (uint8_t, protocol, 8), (uint32_t, label, 20));
SHAPE(flow6, 40,
      (f->wide[0], f->wide[1], f->wide[2], f->wide[3], f->port, f->peer_port, f->protocol,
       f->label),
      f->wide[0], f->wide[1], f->wide[2], f->wide[3], JOIN(PORTS, f->label << 8 | f->protocol))

#define EACH_SHAPE(m) m(ports) m(queue) m(flow) m(block) m(flow6)

/*
 * Time @result, an expression of the input's number i. For latency, each result picks the
 * next i.
 */
#define LOOPS(name, count, result)                                     \
	LOOP uint64_t name##_throughput(void)                          \
	{                                                              \
		uint64_t sum = 0;                                      \
		for (uint32_t left = (count) / INPUTS; left; left--) { \
			for (uint64_t i = 0; i < INPUTS; i++) {        \
				sum += (result);                       \
				KEEP(sum);                             \
			}                                              \
		}                                                      \
		return sum;                                            \
	}                                                              \
	LOOP uint64_t name##_latency(void)                             \
	{                                                              \
		uint64_t i = 0;                                        \
		for (uint32_t n = (count); n; n--)                     \
			i = ((result) + n) % INPUTS;                   \
		return i;                                              \
	}

/* A peer is a function of words and their length in bytes. */
#define PEER_LOOPS(shape, peer)                                \
	ALWAYS uint64_t shape##_##peer(const struct fields *f) \
	{                                                      \
		uint64_t words[5];                             \
		shape##_words(f, words);                       \
		return peer##_of_words(words, shape##_BYTES);  \
	}                                                      \
	LOOPS(shape##_##peer, HASHES, shape##_##peer(&inputs[i]))

#define KEYMIX_LOOPS(shape) LOOPS(shape##_keymix, HASHES, shape##_keymix(&inputs[i]))
EACH_SHAPE(KEYMIX_LOOPS)

/* Bytes, at a length known only at run time and at any multiple of 4. */
static const uint32_t lengths[] = { 8, 12, 16, 24, 40, 64, 100, 256, 1500, 4096, 65536 };
static uint32_t text[(65536 + 4 * INPUTS) / 4];
static uint32_t length, text_hashes;

static inline void set_length(uint32_t bytes)
{
	uint64_t state = bytes;

	for (uint32_t i = 0; i < COUNT_OF(text); i++)
		text[i] = (uint32_t)keymix_splitmix(&state);
	length = bytes;
	text_hashes = INPUTS * (bytes > 4096 ? 1 : 4096 / (bytes + 64) + 1);
}

ALWAYS uint32_t opaque(uint32_t value)
{
	KEEP(value);
	return value;
}

#define TEXT_LOOPS(name, function) LOOPS(name, text_hashes, function(&text[i], opaque(length)))

ALWAYS uint64_t hash_bytes(const uint32_t *data, uint32_t bytes)
{
	return keymix64_hash(data, bytes, &seed);
}

ALWAYS uint64_t hash_array(const uint32_t *data, uint32_t bytes)
{
	return keymix64_hash_u32_array(data, bytes / 4, &seed);
}

TEXT_LOOPS(bytes_keymix, hash_bytes)
TEXT_LOOPS(array_keymix, hash_array)

/* Pack four fields with checks, and read them back from a key that the compiler cannot see. */
ALWAYS uint64_t repack_keymix(const struct fields *f)
{
	struct queue key;

	if (queue_pack(&key, f->label, f->port, f->protocol, f->dtype))
		return 0;
	KEEP(key.packed[0]);
	return queue_get_label(&key) + queue_get_port(&key) + queue_get_protocol(&key) +
	       queue_get_dtype(&key);
}

ALWAYS uint64_t repack_shifts(const struct fields *f)
{
	uint64_t key;

	if (f->label >> 20 | f->dtype >> 6)
		return 0;
	key = (uint64_t)f->label << 30 | (uint64_t)f->port << 14 | (uint64_t)f->protocol << 6 |
	      f->dtype;
	KEEP(key);
	return (uint32_t)(key >> 30 & 0xfffff) + (uint16_t)(key >> 14) + (uint8_t)(key >> 6) +
	       (uint8_t)(key & 63);
}

LOOPS(repack_keymix, HASHES, repack_keymix(&inputs[i]))
LOOPS(repack_shifts, HASHES, repack_shifts(&inputs[i]))

#endif
