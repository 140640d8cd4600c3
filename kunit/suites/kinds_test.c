// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Random fields of every kind, against what a model of single bits expects of them. */
#include "suite.h"

/* For an index, and for a word that is compared: avr-gcc 5 can fold that comparison wrongly. */
static uint64_t hidden(uint64_t n)
{
	static volatile uint64_t copy;

	copy = n;
	return copy;
}

static void load(volatile uint8_t *to, const uint8_t *from, uint32_t size)
{
	while (size--)
		to[size] = keymix_flash_byte(&from[size]);
}

static bool holds(const uint8_t *memory, const uint8_t *expected, uint32_t size)
{
	while (size && memory[size - 1] == keymix_flash_byte(&expected[size - 1]))
		size--;
	return !size;
}

/* clang-format off */
#define IN_FLASH(text) ({ static const uint8_t bytes[] KEYMIX_FLASH = text; bytes; })
#define LOAD(text) load(m.bytes, IN_FLASH(text), sizeof(m.bytes))
#define HOLDS(text) CHECK(holds(m.bytes, IN_FLASH(text), sizeof(m.bytes)))
#define CHECK(condition) KUNIT_EXPECT_TRUE(test, condition)
/* clang-format on */

#pragma GCC diagnostic ignored "-Wsign-compare"
#include "kinds.inc"

SUITE(kinds, KUNIT_CASE(layout_0_follows_the_model), KUNIT_CASE(register_1_follows_the_model),
      KUNIT_CASE(layout_2_follows_the_model), KUNIT_CASE(descriptor_3_follows_the_model),
      KUNIT_CASE(layout_4_follows_the_model), KUNIT_CASE(register_5_follows_the_model),
      KUNIT_CASE(layout_6_follows_the_model), KUNIT_CASE(descriptor_7_follows_the_model));
