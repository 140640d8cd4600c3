// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The row of keymix_seed_init(). The peer fills as many bytes from splitmix64. */
#define SUBJECT "Seeds"
#include "row.h"

struct input {
	uint64_t value;
};

union output {
	struct keymix_seed seed;
	uint64_t words[sizeof(struct keymix_seed) / 8];
};

ALWAYS uint32_t expand(union output *out, uint64_t state)
{
	for (uint32_t i = 0; i < COUNT_OF(out->words); i++) {
		uint64_t z = state += 0x9e3779b97f4a7c15ULL;

		z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ULL;
		z = (z ^ z >> 27) * 0x94d049bb133111ebULL;
		out->words[i] = z ^ z >> 31;
	}
	return out->words[0];
}

static const struct workload one = { NULL, { { "1 seed", 1 } } };

ROW("keymix_seed_init", COLD | HASH, one,
    (keymix_seed_init(&out->seed, in->value), (uint32_t)out->words[0]), "by hand",
    expand(out, in->value));
