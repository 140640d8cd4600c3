// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Physical values to and from floats. It is C, and also C++. */
#include <assert.h>
#include <math.h>
#include <keymix/layout.h>

KEYMIX_LAYOUT(drive, 8, KEYMIX_LITTLE_ENDIAN, (uint16_t, speed, 15, 0), (int16_t, torque, 26, 16),
	      (uint16_t, load, 47, 32), (uint8_t, gap, 55, 48));
KEYMIX_SCALE(drive, speed, 10, 1, 0, 0, INT64_MAX);
KEYMIX_SCALE(drive, torque, 10, 5, 0, -5120, 5115);
KEYMIX_SCALE(drive, load, 100, 1, 0, 0, 65535);
KEYMIX_SCALE(drive, gap, 10, 2, 0, 0, 510);

int main(void)
{
	const double bad[] = { 7000.0, 6553.56, -0.06, NAN, INFINITY, -INFINITY, 1e300 };
	uint16_t raw = 9;
	int16_t torque;
	uint8_t gap;
	int once = 1;

	for (size_t i = 0; i < sizeof(bad) / sizeof(bad[0]); i++)
		assert(KEYMIX_ENCODE_REAL(drive, speed, &raw, bad[i]) == -KEYMIX_ERANGE &&
		       raw == 9);
	assert(!KEYMIX_ENCODE_REAL(drive, speed, &raw, 0.3) && raw == 3);
	assert(KEYMIX_DECODE_REAL(drive, speed, raw) == 0.3);
	assert(!KEYMIX_ENCODE_REAL(drive, speed, &raw, once++) && raw == 10 && once == 2);
	assert(!KEYMIX_ENCODE_REAL(drive, torque, &torque, 123.4) && torque == 247);
	assert(!KEYMIX_ENCODE_REAL(drive, torque, &torque, -0.25) && torque == -1);
	assert(KEYMIX_ENCODE_REAL(drive, torque, &torque, 511.6) == -KEYMIX_ERANGE);
	/* Rounded to tenths first, this would be a tie. */
	assert(!KEYMIX_ENCODE_REAL(drive, gap, &gap, 0.06) && gap == 0);

	/* Each raw value comes back, the ends of the range too, also through a float. */
	for (uint32_t wanted = 0; wanted <= 65535; wanted++) {
		double real = KEYMIX_DECODE_REAL(drive, load, (uint16_t)wanted);

		assert(!KEYMIX_ENCODE_REAL(drive, load, &raw, real) && raw == wanted);
		assert(!KEYMIX_ENCODE_REAL(drive, load, &raw, (float)real) && raw == wanted);
	}
	return 0;
}
