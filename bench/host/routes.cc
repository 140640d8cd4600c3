// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sequences, records, sets, streams, parsing and dispatch, each beside one peer. */
#define XXH_INLINE_ALL
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstring>
#include <string>
#include <xxhash.h>

#include "../hashing.h"

#define FEW 8192U

ALWAYS uint64_t fields_keymix(const struct fields *f)
{
	struct keymix64 h;

	keymix64_begin(&h, &seed);
	keymix64_u32(&h, f->from);
	keymix64_u32(&h, f->to);
	keymix64_u16(&h, f->port);
	keymix64_u16(&h, f->peer_port);
	keymix64_u8(&h, f->protocol);
	return keymix64_end(&h);
}

ALWAYS uint64_t fields_boost(const struct fields *f)
{
	size_t hash = peer_seed;

	for (uint32_t value :
	     { f->from, f->to, (uint32_t)f->port, (uint32_t)f->peer_port, (uint32_t)f->protocol })
		boost::hash_combine(hash, value);
	return hash;
}

ALWAYS uint64_t record_keymix(const struct fields *f)
{
	struct keymix64_record record;

	keymix64_record_begin(&record, &seed);
	for (uint32_t i = 0; i < 4; i++)
		keymix64_record_uint(&record, i + 1, f->wide[i], KEYMIX_PLAIN);
	return keymix64_record_end(&record);
}

/* The nearest sound idiom: the sum of a good hash of each member. */
ALWAYS uint64_t record_xxh3(const struct fields *f)
{
	uint64_t sum = 0;

	for (uint32_t i = 0; i < 4; i++) {
		uint64_t field[] = { f->wide[i], i + 1 };

		if (f->wide[i])
			sum += XXH3_64bits_withSeed(field, sizeof(field), peer_seed);
	}
	return sum;
}

ALWAYS uint64_t set_keymix(const uint32_t *members, uint32_t count)
{
	struct keymix64_set set;
	struct keymix64 h;

	keymix64_set_begin(&set, &seed);
	for (uint32_t i = 0; i < count; i++) {
		keymix64_begin(&h, &seed);
		keymix64_u32(&h, members[i]);
		keymix64_set_add(&set, &h);
	}
	return keymix64_set_end(&set);
}

ALWAYS uint64_t set_xxh3(const uint32_t *members, uint32_t count)
{
	uint64_t sum = 0;

	for (uint32_t i = 0; i < count; i++)
		sum += XXH3_64bits_withSeed(&members[i], sizeof(*members), peer_seed);
	return sum;
}

static uint32_t piece;

ALWAYS uint64_t stream_keymix(const uint32_t *data, uint32_t bytes)
{
	struct keymix64_stream stream;

	keymix64_stream_begin(&stream, &seed);
	for (uint32_t at = 0; at < bytes; at += piece)
		keymix64_stream_add(&stream, (const char *)data + at, piece);
	return keymix64_stream_end(&stream);
}

ALWAYS uint64_t stream_xxh3(const uint32_t *data, uint32_t bytes)
{
	static XXH3_state_t state;

	XXH3_64bits_reset_withSeed(&state, peer_seed);
	for (uint32_t at = 0; at < bytes; at += piece)
		XXH3_64bits_update(&state, (const char *)data + at, piece);
	return XXH3_64bits_digest(&state);
}

static const char *const kinds[] = { "cpu", "node", "gpu", "accel", "net", "dma", "uart", "spi" };
static std::string texts[INPUTS];

ALWAYS uint64_t parse_keymix(const std::string &place_text)
{
	struct keymix_place place;

	return keymix_place_parse(&place, place_text.data(), place_text.size()) ?
		       0 :
		       place.kind + place.index;
}

ALWAYS uint64_t parse_libc(const std::string &place_text)
{
	const char *first = place_text.c_str(), *colon = strchr(first, ':');

	for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
		if (!strncasecmp(first, kinds[i], colon - first) && !kinds[i][colon - first])
			return KEYMIX_CPU + i + strtoul(colon + 1, NULL, 10);
	return 0;
}

KEYMIX_MAP(handlers, keymix_op, uint64_t);
KEYMIX_DISPATCH(handlers);
static KEYMIX_MAP_STORAGE(handlers, INPUTS) storage;
static struct handlers ours;
static boost::unordered_flat_map<uint64_t, uint64_t> theirs;
static struct keymix_op wanted[INPUTS];

ALWAYS uint64_t dispatch_keymix(const struct keymix_op *key)
{
	uint64_t handler = 0;

	handlers_dispatch(&ours, key, true, &handler);
	return handler;
}

ALWAYS uint64_t dispatch_boost(const struct keymix_op *op)
{
	uint64_t key = keymix_op_value(op), plain = key & ~0xffULL, any = ~0xff00ULL;
	uint64_t cpu = (plain & ~(0xffffULL << 24)) | KEYMIX_CPU << 24;

	for (uint64_t step : { key, key & any, plain, plain & any, cpu, cpu & any })
		if (auto at = theirs.find(step); at != theirs.end())
			return at->second;
	return 0;
}

/* Each operation has one handler, which is as likely to be at one step as at another. */
static void register_handlers()
{
	MUST(handlers_init(&ours, &storage, sizeof(storage), peer_seed));
	for (uint64_t i = 0; i < INPUTS; i++) {
		uint32_t step = inputs[i].from % 6;
		struct keymix_op key;

		MUST(keymix_op_pack(&wanted[i], i, KEYMIX_GPU, 5, 1, 1));
		MUST(keymix_op_pack(&key, i, step < 4 ? KEYMIX_GPU : KEYMIX_CPU, 5, !(step & 1),
				    step < 2));
		MUST(handlers_insert(&ours, &key, &i));
		theirs[keymix_op_value(&key)] = i;
	}
}

#define PAIR(route, peer, label, count, ...)                                         \
	LOOPS(route##_keymix, count, route##_keymix(__VA_ARGS__))                    \
	LOOPS(route##_##peer, count, route##_##peer(__VA_ARGS__))                    \
	static const contender route##_pair[] = { ENTRANT("keymix", route##_keymix), \
						  ENTRANT(label, route##_##peer) }
PAIR(fields, boost, "Boost", FEW, &inputs[i]);
PAIR(record, xxh3, "sum of XXH3", FEW, &inputs[i]);
PAIR(set, xxh3, "sum of XXH3", FEW, &text[i], opaque(16));
PAIR(stream, xxh3, "XXH3", INPUTS, &text[i], length);
PAIR(parse, libc, "strncasecmp and strtoul", FEW, texts[i]);
PAIR(dispatch, boost, "Boost", FEW, &wanted[i]);

int main()
{
	make_inputs(false);
	set_length(6000);
	for (uint32_t i = 0; i < INPUTS; i++)
		texts[i] = kinds[inputs[i].from % 8] + (":" + std::to_string(inputs[i].protocol));
	register_handlers();

	RACE("host: a sequence of fields", "5 fields", fields_pair, FEW, false);
	RACE("host: a record", "4 fields", record_pair, FEW, false);
	RACE("host: a set", "16 members", set_pair, FEW, false);
	for (uint32_t bytes : { 20, 200, 1500 }) {
		piece = bytes;
		RACE("host: bytes in pieces",
		     ("6000 B in pieces of " + std::to_string(bytes)).c_str(), stream_pair, INPUTS,
		     false);
	}
	RACE("host: parse a place", "8 kinds", parse_pair, FEW, true);
	RACE("host: dispatch", "512 operations", dispatch_pair, FEW, true);
}
