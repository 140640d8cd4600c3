// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <linux/jhash.h>
#include <linux/kernel.h>
#include <linux/packing.h>
#include <linux/siphash.h>
#include <linux/xxhash.h>

#include "bench.h"
#include "hashing.h"

static hsiphash_key_t sip_key;

ALWAYS u64 jhash_of_words(const u64 *w, u32 bytes)
{
	u32 halves[10];

	if (bytes == 4)
		return jhash_1word(w[0], peer_seed);
	if (bytes == 8)
		return jhash_2words(w[0], w[0] >> 32, peer_seed);
	if (bytes == 12)
		return jhash_3words(w[0], w[0] >> 32, w[1], peer_seed);
	KEYMIX_UNROLL_FOR_SPEED
	for (u32 i = 0; i < bytes / 4; i++)
		halves[i] = w[i / 2] >> i % 2 * 32;
	return jhash2(halves, bytes / 4, peer_seed);
}

ALWAYS u64 xxh64_of_words(const void *words, u32 bytes)
{
	return xxh64(words, bytes, peer_seed);
}

/* A constant length picks hsiphash_1u32() and its like. */
ALWAYS u64 hsiphash_of_words(const void *words, u32 bytes)
{
	return hsiphash(words, bytes, &sip_key);
}

#define PEERS(shape) PEER_LOOPS(shape, jhash) PEER_LOOPS(shape, xxh64) PEER_LOOPS(shape, hsiphash)
EACH_SHAPE(PEERS)

ALWAYS u64 jhash_bytes(const u32 *data, u32 bytes)
{
	return jhash(data, bytes, peer_seed);
}

ALWAYS u64 jhash_array(const u32 *data, u32 bytes)
{
	return jhash2(data, bytes / 4, peer_seed);
}

TEXT_LOOPS(bytes_jhash, jhash_bytes)
TEXT_LOOPS(array_jhash, jhash_array)
TEXT_LOOPS(bytes_xxh64, xxh64_of_words)
TEXT_LOOPS(bytes_hsiphash, hsiphash_of_words)

ALWAYS u64 repack_packing(const struct fields *f)
{
	static const u8 first_bits[] = { 50, 30, 14, 6, 0 };
	u64 values[] = { f->label, f->port, f->protocol, f->dtype }, sum = 0;
	u8 key[8] = {};

	for (int i = 0; i < 4; i++)
		if (packing(key, &values[i], first_bits[i] - 1, first_bits[i + 1], 8, PACK, 0))
			return 0;
	for (int i = 0; i < 4; i++) {
		packing(key, &values[i], first_bits[i] - 1, first_bits[i + 1], 8, UNPACK, 0);
		sum += values[i];
	}
	return sum;
}

LOOPS(repack_packing, HASHES, repack_packing(&inputs[i]))

#define RACE_SHAPE(shape)                                                       \
	{                                                                       \
		static const struct contender all[] = {                         \
			ENTRANT("keymix", shape##_keymix),                      \
			ENTRANT("jhash", shape##_jhash),                        \
			ENTRANT("xxh64", shape##_xxh64),                        \
			ENTRANT("hsiphash", shape##_hsiphash),                  \
		};                                                              \
		snprintf(which, sizeof(which), "%d B %s", shape##_BYTES, sort); \
		RACE("kernel: pack and hash a key", which, all, HASHES, false); \
	}

static void race_keys(bool structured)
{
	static const struct contender packers[] = { ENTRANT("keymix", repack_keymix),
						    ENTRANT("packing()", repack_packing) };
	const char *sort = structured ? "structured" : "random";
	char which[32];

	make_inputs(structured);
	sip_key.key[0] = peer_seed;
	EACH_SHAPE(RACE_SHAPE);
	RACE("kernel: pack and unpack, against packing()", sort, packers, HASHES, true);
}

static int race_all(void)
{
	static const struct contender of_bytes[] = { ENTRANT("keymix", bytes_keymix),
						     ENTRANT("jhash", bytes_jhash),
						     ENTRANT("xxh64", bytes_xxh64),
						     ENTRANT("hsiphash", bytes_hsiphash) };
	static const struct contender of_array[] = { ENTRANT("keymix", array_keymix),
						     ENTRANT("jhash2", array_jhash),
						     ENTRANT("xxh64", bytes_xxh64),
						     ENTRANT("hsiphash", bytes_hsiphash) };
	char which[32];

	race_keys(false);
	race_keys(true);
	for (int i = 0; i < ARRAY_SIZE(lengths); i++) {
		set_length(lengths[i]);
		snprintf(which, sizeof(which), "%u B bytes", length);
		RACE("kernel: bytes and arrays", which, of_bytes, text_hashes, false);
		snprintf(which, sizeof(which), "%u B array", length);
		RACE("kernel: bytes and arrays", which, of_array, text_hashes, false);
	}
	return 0;
}
KERNEL_RACES(race_all);
