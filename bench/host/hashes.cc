// SPDX-License-Identifier: GPL-2.0-only OR MIT
#define XXH_INLINE_ALL
#include <absl/hash/hash.h>
#include <boost/container_hash/hash.hpp>
#include <string>
#include <xxhash.h>

#include "../hashing.h"

/* g++ would otherwise call it, even from a flattened loop. */
ALWAYS uint64_t wyhash(const void *key, uint64_t len, uint64_t seed, const uint64_t *secret);
#include <wyhash/wyhash.h>

ALWAYS uint64_t xxh3_of_words(const void *words, uint32_t bytes)
{
	return XXH3_64bits_withSeed(words, bytes, peer_seed);
}

ALWAYS uint64_t wyhash_of_words(const void *words, uint32_t bytes)
{
	return wyhash(words, bytes, peer_seed, _wyp);
}

ALWAYS uint64_t absl_of_words(const uint64_t *w, uint32_t bytes)
{
	return bytes <= 8  ? absl::HashOf(w[0]) :
	       bytes <= 16 ? absl::HashOf(w[0], w[1]) :
	       bytes <= 24 ? absl::HashOf(w[0], w[1], w[2]) :
			     absl::HashOf(w[0], w[1], w[2], w[3], w[4]);
}

ALWAYS uint64_t boost_of_words(const uint64_t *words, uint32_t bytes)
{
	size_t hash = peer_seed;

	KEYMIX_UNROLL_FOR_SPEED
	for (uint32_t i = 0; 8 * i < bytes; i++)
		boost::hash_combine(hash, words[i]);
	return hash;
}

/* Whole words where there are several: an overlapping load would stall on the stores. */
#define BY_WORDS(peer)                                                                \
	ALWAYS uint64_t peer##_padded_of_words(const void *words, uint32_t bytes)     \
	{                                                                             \
		return peer##_of_words(words, bytes > 8 ? (bytes + 7) & ~7U : bytes); \
	}
BY_WORDS(xxh3)
BY_WORDS(wyhash)

#define PEERS(shape)                     \
	PEER_LOOPS(shape, xxh3_padded)   \
	PEER_LOOPS(shape, wyhash_padded) \
	PEER_LOOPS(shape, absl)          \
	PEER_LOOPS(shape, boost)
EACH_SHAPE(PEERS)

TEXT_LOOPS(bytes_wyhash, wyhash_of_words)

int main()
{
	for (bool structured : { false, true }) {
		std::string sort = structured ? " structured" : " random";

		make_inputs(structured);
#define RACE_SHAPE(shape)                                                                        \
	const contender shape##s[] = { ENTRANT("keymix", shape##_keymix),                        \
				       ENTRANT("XXH3", shape##_xxh3_padded),                     \
				       ENTRANT("wyhash", shape##_wyhash_padded),                 \
				       ENTRANT("absl::Hash", shape##_absl),                      \
				       ENTRANT("Boost", shape##_boost) };                        \
	RACE("host: pack and hash a key", (std::to_string(shape##_BYTES) + " B" + sort).c_str(), \
	     shape##s, HASHES, false);
		EACH_SHAPE(RACE_SHAPE)

		const contender packers[] = { ENTRANT("keymix", repack_keymix),
					      ENTRANT("shifts", repack_shifts) };
		RACE("host: pack and unpack, against shifts", ("4 fields" + sort).c_str(), packers,
		     HASHES, true);
	}

	for (uint32_t bytes : lengths) {
		const contender of_bytes[] = { ENTRANT("keymix", bytes_keymix),
					       ENTRANT("wyhash", bytes_wyhash) };
		const contender of_array[] = { ENTRANT("keymix", array_keymix), of_bytes[1] };

		set_length(bytes);
		RACE("host: bytes and arrays", (std::to_string(bytes) + " B bytes").c_str(),
		     of_bytes, text_hashes, false);
		RACE("host: bytes and arrays", (std::to_string(bytes) + " B array").c_str(),
		     of_array, text_hashes, false);
	}
}
