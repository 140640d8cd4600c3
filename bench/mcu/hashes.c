// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The calls that count_hashes.py counts. Seeds and lengths are known only at run time. */
#ifndef __ARM_FEATURE_UNALIGNED
#define XXH_FORCE_MEMORY_ACCESS 3 /* bytes and shifts; the default would call memcpy */
#endif

#include "keys.h"
#include "peers.h"

#include <MurmurHash3.c>

/* Of a packed, aligned key. */
#define HASH(name, bytes, ...)                                                \
	COUNTED uint32_t hash##bytes##_##name(const struct key##bytes *key,   \
					      const struct keymix_seed *seed) \
	{                                                                     \
		return __VA_ARGS__;                                           \
	}

static inline uint32_t murmur(const void *key, uint32_t length, uint32_t seed)
{
	uint32_t hash;

	MurmurHash3_x86_32(key, length, seed, &hash);
	return hash;
}

#define HASHES(bytes)                                                             \
	HASH(keymix, bytes, key##bytes##_hash32(key, seed))                       \
	HASH(MurmurHash3, bytes, murmur(ALIGNED(key), bytes, seed->secret32[0]))  \
	HASH(jhash2, bytes, jhash2(ALIGNED(key), (bytes) / 4, seed->secret32[0])) \
	HASH(xxh32, bytes, XXH32(ALIGNED(key), bytes, seed->secret32[0]))

HASHES(4)
HASHES(8)
HASHES(12)
HASHES(16)
HASHES(24)
HASHES(40)

/* From here on, keymix's calls are not flattened: they run as a program at -Os has them. */
struct input {
	const uint8_t *bytes;
	uint32_t length;
	uint32_t piece;
	uint32_t words[4];
};

uint32_t bytes_keymix(const struct input *in, const struct keymix_seed *seed)
{
	return keymix32_hash(in->bytes, in->length, seed);
}

COUNTED uint32_t bytes_xxh32(const struct input *in, const struct keymix_seed *seed)
{
	return XXH32(in->bytes, in->length, seed->secret32[0]);
}

uint32_t stream_keymix(const struct input *in, const struct keymix_seed *seed)
{
	const uint8_t *p = in->bytes, *end = p + in->length;
	struct keymix32_stream stream;
	uint32_t piece = in->piece;

	keymix32_stream_begin(&stream, seed);
	for (; p != end; p += piece)
		keymix32_stream_add(&stream, p, piece);
	return keymix32_stream_end(&stream);
}

uint32_t sequence_keymix(const struct input *in, const struct keymix_seed *seed)
{
	struct keymix32 h;

	keymix32_begin(&h, seed);
	keymix32_u32(&h, in->words[0]);
	keymix32_u16(&h, (uint16_t)in->words[1]);
	keymix32_u8(&h, (uint8_t)in->words[2]);
	keymix32_u32(&h, in->words[3]);
	return keymix32_end(&h);
}

COUNTED uint32_t sequence_jhash(const struct input *in, const struct keymix_seed *seed)
{
	return jhash_3words(in->words[0], (uint16_t)in->words[1] | (uint8_t)in->words[2] << 16,
			    in->words[3], seed->secret32[0]);
}

uint32_t record_keymix(const struct input *in, const struct keymix_seed *seed)
{
	struct keymix32_record record;

	keymix32_record_begin(&record, seed);
	keymix32_record_uint(&record, 1, in->words[0], KEYMIX_PLAIN);
	keymix32_record_uint(&record, 2, in->words[1], KEYMIX_PLAIN);
	keymix32_record_uint(&record, 3, in->words[2], KEYMIX_PLAIN);
	return keymix32_record_end(&record);
}

/* The nearest sound idiom: the sum of a hash of each field that is not 0. */
COUNTED uint32_t record_jhash(const struct input *in, const struct keymix_seed *seed)
{
	uint32_t sum = 0;

	for (uint32_t i = 0; i < 3; i++)
		if (in->words[i])
			sum += jhash_2words(in->words[i], i + 1, seed->secret32[0]);
	return sum;
}

uint32_t parse_keymix(const struct input *in)
{
	struct keymix_place place;

	if (keymix_place_parse(&place, (const char *)in->bytes, in->length))
		return 0;
	return place.kind << 16 | place.index;
}

/* By hand, for lower-case "kind:index" and nothing else. */
uint32_t parse_by_hand(const struct input *in)
{
	static const char kinds[][6] = { "cpu",	 "node", "gpu",	  "accel", "net",  "dma",
					 "uart", "spi",	 "i2c",	  "can",   "gpio", "adc",
					 "dac",	 "pwm",	 "timer", "usb",   "nvme" };
	const uint8_t *text = in->bytes;

	for (uint32_t kind = 0; kind < KEYMIX_LAST_BUILT_IN; kind++) {
		uint32_t i = 0, index = 0;

		while (i < in->length && kinds[kind][i] && text[i] == kinds[kind][i])
			i++;
		if (kinds[kind][i] || i + 1 >= in->length || text[i] != ':')
			continue;
		while (++i < in->length) {
			if (text[i] < '0' || text[i] > '9' || index > 0xffffffffU / 10 - 1)
				return 0;
			index = 10 * index + text[i] - '0';
		}
		return (kind + 1) << 16 | index;
	}
	return 0;
}
