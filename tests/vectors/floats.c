// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keymix_csharp_float() against this machine's conversion, for every STRIDE-th float. */
#include <inttypes.h>
#include <keymix/interop.h>
#include <stdio.h>
#include <stdlib.h>

static bool agrees(uint32_t bits)
{
	union {
		uint32_t bits;
		float value;
	} narrow = { .bits = bits };
	union {
		uint64_t bits;
		double value;
	} wide = { .value = narrow.value };

	if (keymix_csharp_float(bits) == keymix_csharp_fold(wide.bits))
		return true;
	fprintf(stderr, "0x%08" PRIx32 " widens to 0x%016" PRIx64 "\n", bits, wide.bits);
	return false;
}

int main(int argc, char **argv)
{
	uint64_t stride = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
	bool good = true;

	if (!stride) {
		fprintf(stderr, "usage: %s STRIDE\n", argv[0]);
		return EXIT_FAILURE;
	}
	for (uint64_t bits = 0; good && bits <= UINT32_MAX; bits += stride)
		good = agrees((uint32_t)bits);
	/* Under each exponent, the edges where a subnormal's length or a NaN's kind changes. */
	for (uint32_t top = 0; top < 512; top++)
		for (uint32_t bit = 1; bit <= 1U << 23; bit <<= 1)
			good = good && agrees((top << 23) + bit) && agrees((top << 23) + bit - 1);
	return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
