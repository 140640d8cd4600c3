// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks a table of COUNT keys that checks/freeze.sh has generated. */
#include <assert.h>
#include "key.h"
#include <table.inc>

int main(void)
{
	for (uint32_t n = 0; n < 2 * COUNT + 100; n++) {
		uint16_t value;
		struct op key;

		assert(!op_pack(&key, n % 32, n / 32 % 2048, n / 65536));
		assert(t_find(&t, &key, &value) == (n < COUNT));
		assert(n >= COUNT || value == n % 65536);
	}
	assert(t_count(&t) == COUNT);
	assert(COUNT < 256 || sizeof(t) <= 1.15 * COUNT * (sizeof(struct op) + 2) + COUNT);
	return 0;
}
