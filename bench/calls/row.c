// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The inputs of the rows, and the check of their results. */
#include "row.h"

/* The linker gathers the rows between these two. */
extern const struct row *const __start_keymix_rows[], *const __stop_keymix_rows[];

struct keymix_seed row_seed;
uint32_t row_peer_seed;

static uint64_t inputs[INPUTS][INPUT_BYTES / 8], outputs[2][OUTPUT_BYTES / 8];

const struct row *row_at(uint32_t i)
{
	return __start_keymix_rows + i < __stop_keymix_rows ? __start_keymix_rows[i] : NULL;
}

struct input *row_input(uint32_t i)
{
	return (struct input *)inputs[i];
}

union output *row_output(void)
{
	return (union output *)outputs[0];
}

/* Marsaglia's xorshift. */
static uint64_t next_random(uint64_t *state)
{
	*state ^= *state << 13;
	*state ^= *state >> 7;
	return *state ^= *state << 17;
}

static uint32_t run(operation *side, uint32_t i, uint64_t *out, uint32_t n)
{
	__builtin_memset(out, 0, OUTPUT_BYTES);
	return side(row_input(i), (union output *)out, n);
}

/* That the hashes are the right ones is for the tests. Here they must depend on the input. */
static bool hashes_differ(operation *side, uint32_t n)
{
	uint32_t hashes[INPUTS];

	for (uint32_t i = 0; i < INPUTS; i++) {
		hashes[i] = run(side, i, outputs[0], n);
		for (uint32_t j = 0; j < i; j++)
			if (hashes[j] == hashes[i])
				return false;
	}
	return run(side, 0, outputs[0], n) == hashes[0];
}

static const char *compare_results(const struct row *row, uint32_t n)
{
	uint32_t errors = 0;

	/* Twice, to see that an operation can be repeated. */
	for (uint32_t i = 0; i < 2 * INPUTS; i++) {
		uint32_t result = run(row->keymix, i % INPUTS, outputs[0], n);

		if (result != run(row->peer, i % INPUTS, outputs[1], n))
			return "keymix and its peer return different values";
		if (__builtin_memcmp(outputs[0], outputs[1], OUTPUT_BYTES))
			return "keymix and its peer write different outputs";
		errors += -result - 1 < KEYMIX_ERANGE;
	}
	return errors > INPUTS ? "most calls fail" : NULL;
}

const char *row_prepare(const struct row *row, uint32_t size)
{
	uint32_t n = row->workload->sizes[size].n;
	uint64_t state = 0x0123456789abcdefULL;

	keymix_seed_init(&row_seed, next_random(&state));
	row_peer_seed = next_random(&state);
	for (uint32_t i = 0; i < INPUTS; i++) {
		for (uint32_t j = 0; j < COUNT_OF(inputs[i]); j++)
			inputs[i][j] = next_random(&state);
		if (row->workload->prepare)
			row->workload->prepare(row_input(i), i, n);
	}
	if (!(row->flags & HASH))
		return compare_results(row, n);
	if (!hashes_differ(row->keymix, n) || !hashes_differ(row->peer, n))
		return "a hash ignores its input, or changes when it is repeated";
	return NULL;
}
