// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* How many distinct values three other systems give to their own keys, and how many keymix does. */
#include <stdio.h>

#include "quality.h"

enum { THEIRS, OURS32, OURS64, COLUMNS };

static uint64_t values[COLUMNS][MAX_KEYS];
static struct keymix_seed seed;

static void horovod_pair(uint32_t i)
{
	const int32_t pair[] = { (int32_t)(i / 256), (int32_t)(i % 256) };

	values[THEIRS][i] = keymix_horovod_vector(pair, 2);
	values[OURS32][i] = keymix32_hash_s32_array(pair, 2, &seed);
	values[OURS64][i] = keymix64_hash_s32_array(pair, 2, &seed);
}

/* Take the lowest digit from a number whose digits have different bases. */
static uint32_t digit(uint32_t *number, uint32_t base)
{
	uint32_t value = *number % base;

	*number /= base;
	return value;
}

#define SETTINGS 6U

static void rewriter_config(uint32_t i)
{
	/* The four toggles, disable_model_pruning and memory_optimization. */
	static const struct {
		uint32_t number, choices;
	} fields[SETTINGS] = { { 1, 4 }, { 3, 4 }, { 7, 4 }, { 8, 4 }, { 2, 2 }, { 4, 7 } };
	struct keymix32_record ours32;
	struct keymix64_record ours64;

	values[THEIRS][i] = KEYMIX_CSHARP_MESSAGE;
	keymix32_record_begin(&ours32, &seed);
	keymix64_record_begin(&ours64, &seed);
	for (uint32_t f = 0, rest = i; f < SETTINGS; f++) {
		uint32_t value = digit(&rest, fields[f].choices);

		values[THEIRS][i] ^= value;
		keymix32_record_uint(&ours32, fields[f].number, value, KEYMIX_PLAIN);
		keymix64_record_uint(&ours64, fields[f].number, value, KEYMIX_PLAIN);
	}
	values[OURS32][i] = keymix32_record_end(&ours32);
	values[OURS64][i] = keymix64_record_end(&ours64);
}

KEYMIX_KEY(kernel, KEYMIX_PADDLE_KERNEL);

static void paddle_kernel(uint32_t i)
{
	uint32_t rest = i, kind = digit(&rest, 4), dtype = digit(&rest, 7);
	uint32_t layout = digit(&rest, 3), library = rest;
	struct kernel key;

	/* Pull request 6932 added constants where it meant to shift. */
	values[THEIRS][i] = 3840 + kind + dtype + layout + library;
	if (kernel_pack(&key, library, layout, dtype, kind))
		return;
	values[OURS32][i] = kernel_hash32(&key, &seed);
	values[OURS64][i] = kernel_hash64(&key, &seed);
}

static void compare(const char *name, void (*hash_key)(uint32_t i), uint32_t keys)
{
	for (uint32_t i = 0; i < keys; i++)
		hash_key(i);
	printf("%-40s %6u", name, keys);
	for (uint32_t column = 0; column < COLUMNS; column++)
		printf(" %9u", distinct(values[column], keys, UINT64_MAX));
	printf("\n");
}

int main(void)
{
	keymix_seed_init(&seed, 42);
	printf("%-40s %6s %9s %9s %9s\n", "Distinct values", "keys", "theirs", "keymix32",
	       "keymix64");
	compare("Horovod: pairs of 0 to 255", horovod_pair, 256 * 256);
	compare("protobuf C#: RewriterConfig settings", rewriter_config, 4 * 4 * 4 * 4 * 2 * 7);
	compare("PaddlePaddle PR 6932: kernel keys", paddle_kernel, 4 * 7 * 3 * 3);
	return 0;
}
