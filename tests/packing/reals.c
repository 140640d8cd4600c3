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
KEYMIX_LAYOUT(engine, 12, KEYMIX_LITTLE_ENDIAN, (uint16_t, oil, 15, 0), (int8_t, slope, 23, 16),
	      (uint8_t, odd, 31, 24), (uint8_t, far, 39, 32), (uint32_t, distance, 95, 64));
KEYMIX_SCALE(engine, oil, 100000, 3125, -27300000, -27300000, 173496875);
KEYMIX_SCALE(engine, slope, 100, -25, 1000, -2175, 4200);
KEYMIX_SCALE(engine, odd, 10, 3, -7, -7, 758);
KEYMIX_SCALE(engine, far, 1000, 1, 1000000020, 1000000020, 1000000275);
KEYMIX_SCALE(engine, distance, 1000, 125, 0, 0, 536870911875);

/* @wanted has the value of its exact integer, and comes back from it. */
#define COMES_BACK(type, field, wanted)                                                            \
	do {                                                                                       \
		type back = 0;                                                                     \
		double real = KEYMIX_DECODE_REAL(engine, field, (type)(wanted));                   \
                                                                                                   \
		assert(real == (double)engine_decode_##field((type)(wanted)) /                     \
				       (double)KEYMIX_UNITS(engine, field));                       \
		assert(!KEYMIX_ENCODE_REAL(engine, field, &back, real) && back == (type)(wanted)); \
	} while (0)

static void other_scales_are_exact(void)
{
	uint8_t raw = 9;

	for (uint32_t n = 0; n < 64256; n++) {
		COMES_BACK(uint16_t, oil, n);
		COMES_BACK(int8_t, slope, n);
		COMES_BACK(uint8_t, odd, n);
		COMES_BACK(uint8_t, far, n);
		COMES_BACK(uint32_t, distance, ~(n * 66000));
	}
	/* As a float, this is also the low end of the range, but it lies 20 steps below the field. */
	assert(KEYMIX_ENCODE_REAL(engine, far, &raw, 1000000.0f) == -KEYMIX_ERANGE && raw == 9);
}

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
	other_scales_are_exact();
	return 0;
}
