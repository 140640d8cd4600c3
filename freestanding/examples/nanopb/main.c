// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A sender with the new schema and a reader with the old one get the same hashes. */
#include <inttypes.h>
#include <pb_common.h>
#include <pb_decode.h>
#include <pb_encode.h>
#include <stdio.h>
#include <stdlib.h>

#include "hash_message.h"
#include "rewriter_v2.pb.h"

static const struct keymix_seed seed = KEYMIX_SEED_INIT(42);

static void require(bool holds, const char *what)
{
	if (!holds) {
		fprintf(stderr, "error: cannot %s\n", what);
		exit(EXIT_FAILURE);
	}
}

/* Copy to @unknown the fields that pb_decode() has dropped, and return their length. */
static size_t keep_unknown(uint8_t *unknown, const v1_RewriterConfig *config, const uint8_t *wire,
			   size_t length)
{
	pb_istream_t in = pb_istream_from_buffer(wire, length);
	pb_field_iter_t field;
	size_t kept = 0;

	pb_field_iter_begin_const(&field, v1_RewriterConfig_fields, config);
	while (in.bytes_left) {
		size_t left = in.bytes_left;
		pb_wire_type_t type;
		uint32_t number;
		bool ended;

		require(pb_decode_tag(&in, &type, &number, &ended) && pb_skip_field(&in, type),
			"read a field");
		if (!pb_field_iter_find(&field, number)) {
			memcpy(unknown + kept, wire + length - left, left - in.bytes_left);
			kept += left - in.bytes_left;
		}
	}
	return kept;
}

static uint64_t hash_as_old_reader(const uint8_t *wire, size_t length)
{
	pb_istream_t in = pb_istream_from_buffer(wire, length);
	uint8_t unknown[v2_RewriterConfig_size];
	v1_RewriterConfig config;
	size_t kept;
	uint64_t hash;

	require(pb_decode(&in, v1_RewriterConfig_fields, &config), "decode");
	kept = keep_unknown(unknown, &config, wire, length);
	require(!hash_message(&hash, v1_RewriterConfig_fields, &config, unknown, kept, &seed),
		"hash the old message");
	return hash;
}

static void send(const char *title, const v2_RewriterConfig *config)
{
	uint8_t wire[v2_RewriterConfig_size];
	pb_ostream_t out = pb_ostream_from_buffer(wire, sizeof(wire));
	uint64_t sent, read;

	require(!hash_message(&sent, v2_RewriterConfig_fields, config, NULL, 0, &seed),
		"hash the new message");
	require(pb_encode(&out, v2_RewriterConfig_fields, config), "encode");
	read = hash_as_old_reader(wire, out.bytes_written);
	printf("%-32s %016" PRIx64 "  %016" PRIx64 "\n", title, sent, read);
	require(sent == read, "agree");
}

int main(void)
{
	v2_RewriterConfig config = v2_RewriterConfig_init_zero;

	printf("%-32s %-16s  %s\n", "Each row changes the last", "new schema", "old schema");
	send("defaults", &config);
	config.layout_optimizer = v1_Toggle_ON;
	send("layout on, which was a bool", &config);
	config.constant_folding = v1_Toggle_ON;
	send("constant folding on", &config);
	config.has_auto_parallel = true;
	send("an empty auto_parallel", &config);
	config.auto_parallel.num_replicas = 8;
	send("8 replicas", &config);
	snprintf(config.optimizers[config.optimizers_count++], sizeof(*config.optimizers),
		 "pruning");
	send("an optimizer", &config);
	config.dependency_optimization = v1_Toggle_OFF;
	send("the new field off", &config);
	return EXIT_SUCCESS;
}
