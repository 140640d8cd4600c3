// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The inputs of the rows, and the check of their results. */
#include "row.h"

/* The linker gathers the rows between these two. */
extern const struct row *const __start_keymix_rows[], *const __stop_keymix_rows[];

struct keymix_seed row_seed;
uint32_t row_peer_seed;

static _Alignas(64) uint64_t inputs[MANY_INPUTS * 128 / 8], outputs[2][512 / 8];

const struct row *row_at(uint32_t i)
{
	return __start_keymix_rows + i < __stop_keymix_rows ? __start_keymix_rows[i] : NULL;
}

struct input *row_input(const struct row *row, uint32_t i)
{
	return (struct input *)((char *)inputs + i * row->input_bytes);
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

static uint32_t run(const struct row *row, row_side *side, uint32_t i, void *out, uint32_t n)
{
	__builtin_memset(out, 0, row->output_bytes);
#ifdef ON_CORE
	return side(row_input(row, i), out, n);
#else
	return side(row_input(row, i), out, n, 1);
#endif
}

/* That the hashes are the right ones is for the tests. Here they must depend on the input. */
static bool hashes_differ(const struct row *row, row_side *side, uint32_t n)
{
	uint32_t hashes[FEW_INPUTS];

	for (uint32_t i = 0; i < FEW_INPUTS; i++) {
		hashes[i] = run(row, side, i, outputs[0], n);
		for (uint32_t j = 0; j < i; j++)
			if (hashes[j] == hashes[i])
				return false;
	}
	return run(row, side, 0, outputs[0], n) == hashes[0];
}

static const char *compare_results(const struct row *row, uint32_t n)
{
	uint32_t errors = 0;

	/* Twice, to see that a pass can be repeated. */
	for (uint32_t i = 0; i < 2 * row->inputs; i++) {
		uint32_t result = run(row, row->keymix, i % row->inputs, outputs[0], n);

		if (result != run(row, row->peer, i % row->inputs, outputs[1], n))
			return "keymix and its peer return different values";
		if (__builtin_memcmp(outputs[0], outputs[1], row->output_bytes))
			return "keymix and its peer write different outputs";
		errors += -result - 1 < KEYMIX_ERANGE;
	}
	return errors > row->inputs ? "most calls fail" : NULL;
}

const char *row_prepare(const struct row *row, uint32_t size)
{
	uint32_t n = row->workload->sizes[size].n;
	uint64_t state = 0x0123456789abcdefULL;

	if (row->inputs * row->input_bytes > sizeof(inputs) || row->output_bytes > sizeof(*outputs))
		return "its input or its output is too large";
	keymix_seed_init(&row_seed, next_random(&state));
	row_peer_seed = next_random(&state);
	for (uint32_t i = 0; i < row->inputs * row->input_bytes / 8; i++)
		inputs[i] = next_random(&state);
	for (uint32_t i = 0; row->workload->prepare && i < row->inputs; i++)
		row->workload->prepare(row_input(row, i), i, n);
	if (!(row->flags & HASH))
		return compare_results(row, n);
	if (!hashes_differ(row, row->keymix, n) || !hashes_differ(row, row->peer, n))
		return "a hash ignores its input, or changes when it is repeated";
	return NULL;
}
