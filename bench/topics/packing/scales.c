// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Physical values, against arithmetic that is written for each signal's own range.
 * Runs on: kernel, cortex-m0, cortex-m4
 */
#include "harness/row.h"

KEYMIX_LAYOUT(engine, 8, KEYMIX_LITTLE_ENDIAN, KEYMIX_INTEL(uint16_t, oil, 0, 16),
	      KEYMIX_INTEL(int16_t, amps, 16, 12), KEYMIX_INTEL(uint32_t, distance, 32, 32));
/* (0.5,0) [-1000|1000] A; and from J1939, (0.03125,-273) degrees and (0.125,0) km. */
KEYMIX_SCALE(engine, amps, 10, 5, 0, -10000, 10000);
KEYMIX_SCALE(engine, oil, 100000, 3125, -27300000, -27300000, 173496875);
KEYMIX_SCALE(engine, distance, 1000, 125, 0, 0, 526385151875);

struct input {
	struct engine raw;
	int64_t amps, oil, distance;
	double degrees;
};

union output {
	struct engine raw;
	int64_t value;
	double real;
};

static void make_values(struct input *in, uint32_t i, uint32_t n)
{
	(void)i;
	(void)n;
	in->raw.amps %= 2000;
	in->amps = (int32_t)in->amps % 10000;
	in->oil = (int32_t)in->oil % 27300000;
	in->distance &= 0x3fffffffff;
#ifdef ON_CORE
	in->degrees = in->oil / 100000.0;
#endif
}

static const struct workload narrow = { make_values, { { "12 bits, signed", 0 } } };
static const struct workload shifted = { make_values, { { "16 bits, with an offset", 0 } } };
static const struct workload wide = { make_values, { { "32 bits, in a value of 39", 0 } } };

#define DECODE_ROW(workload, field, by_hand)                                   \
	ROW("`_decode_FIELD`", FLASH, workload,                                \
	    (out->value = engine_decode_##field(in->raw.field), 0), "by hand", \
	    (out->value = (by_hand), 0))

DECODE_ROW(narrow, amps, in->raw.amps * 5);
DECODE_ROW(shifted, oil, in->raw.oil * 3125 - 27300000);
DECODE_ROW(wide, distance, in->raw.distance * 125ULL);

ALWAYS int32_t encode_amps(int16_t *raw, int64_t value)
{
	if (value < -10000 || value > 10000)
		return -KEYMIX_ERANGE;
	*raw = (uint32_t)(value + 10002) / 5 - 2000;
	return 0;
}

ALWAYS int32_t encode_oil(uint16_t *raw, int64_t value)
{
	if (value < -27300000 || value > 173496875)
		return -KEYMIX_ERANGE;
	*raw = (uint32_t)(value + 27300000 + 1562) / 3125;
	return 0;
}

/* On a core, two divisions of 32 bits spare the helper for one of 64. */
ALWAYS int32_t encode_distance(uint32_t *raw, int64_t value)
{
	uint64_t rounded = value + 62;
	uint32_t high = rounded >> 16;

	if (value < 0 || value > 526385151875)
		return -KEYMIX_ERANGE;
	if (sizeof(long) == 8)
		*raw = rounded / 125;
	else
		*raw = high / 125 << 16 | (high % 125 << 16 | (uint16_t)rounded) / 125;
	return 0;
}

#define ENCODE_ROW(workload, field)                                                                \
	ROW("`_encode_FIELD`", FLASH, workload, engine_encode_##field(&out->raw.field, in->field), \
	    "by hand", encode_##field(&out->raw.field, in->field))

ENCODE_ROW(narrow, amps);
ENCODE_ROW(shifted, oil);
ENCODE_ROW(wide, distance);

#ifdef ON_CORE
ALWAYS int32_t encode_degrees(uint16_t *raw, double degrees)
{
	if (!(degrees >= -273 && degrees <= 1734.96875))
		return -KEYMIX_ERANGE;
	*raw = (int32_t)(degrees * 32 + (273 * 32 + 0.5));
	return 0;
}

ROW("`KEYMIX_DECODE_REAL`", FLASH, shifted,
    (out->real = KEYMIX_DECODE_REAL(engine, oil, in->raw.oil), 0), "by hand",
    (out->real = (in->raw.oil - 273 * 32) * 0.03125, 0));
ROW("`KEYMIX_ENCODE_REAL`", FLASH, shifted,
    KEYMIX_ENCODE_REAL(engine, oil, &out->raw.oil, in->degrees), "by hand",
    encode_degrees(&out->raw.oil, in->degrees));
#endif
