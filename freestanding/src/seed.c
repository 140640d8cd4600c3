// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/hash.h>

uint64_t keymix_splitmix(uint64_t *state)
{
	uint64_t z = *state += KEYMIX_GOLDEN;

	z = keymix64_multiply_low(z ^ z >> 30, KEYMIX_SPLITMIX_FACTOR1);
	z = keymix64_multiply_low(z ^ z >> 27, KEYMIX_SPLITMIX_FACTOR2);
	return z ^ z >> 31;
}

void keymix_seed_init(struct keymix_seed *seed, uint64_t value)
{
	for (uint32_t i = 0; i < 10; i++)
		seed->secret64[i] = keymix_splitmix(&value);
	for (uint32_t i = 0; i < 4; i++)
		seed->secret32[i] = (uint32_t)keymix_splitmix(&value);
}
