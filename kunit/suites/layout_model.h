/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A model of layouts that moves one bit at a time, and a test of any layout against it. */
#ifndef KEYMIX_LAYOUT_MODEL_H
#define KEYMIX_LAYOUT_MODEL_H

#include "suite.h"

enum { BITS, INTEL, MOTOROLA, ARRAY };

/* A field as it was declared, and where its member is. */
struct model_field {
	uint8_t form, is_signed;
	uint16_t a, b, offset, size;
};

struct model_layout {
	uint32_t size, numbering, count;
	const struct model_field *fields; /* in flash */
	int32_t (*unpack)(void *members, const void *bytes, uintptr_t length);
	int32_t (*write)(void *bytes, uintptr_t size, const void *members, bool keep);
	/* These two go field by field, through the getters and the setters. */
	void (*get_all)(void *members, const void *bytes);
	int32_t (*set_all)(void *bytes, const void *members);
};

static uint32_t width_of(const struct model_field *f)
{
	if (f->form == BITS)
		return (f->a > f->b ? f->a - f->b : f->b - f->a) + 1;
	return f->form == ARRAY ? 8 * f->b : f->b;
}

/* Bit @i of a field, from its least significant, as 8 * a byte's offset + a bit in that byte. */
static uint32_t bit_in_buffer(const struct model_layout *layout, const struct model_field *f,
			      uint32_t i)
{
	uint32_t n = (f->a < f->b ? f->a : f->b) + i, size = layout->size;

	if (f->form == ARRAY)
		return 8 * f->a + i;
	if (f->form == INTEL)
		return f->a + i;
	if (f->form == MOTOROLA) {
		/* From the start bit down through its byte, and on at the top of the next. */
		for (n = f->a; ++i < f->b;)
			n = n % 8 ? n - 1 : n + 15;
		return n;
	}
	switch (layout->numbering) {
	case KEYMIX_BIG_ENDIAN:
		return 8 * (size - 1 - n / 8) + n % 8;
	case KEYMIX_NETWORK:
		n = (f->a > f->b ? f->a : f->b) - i;
		return n / 8 * 8 + 7 - n % 8;
	case KEYMIX_BE32_LOW_FIRST:
		return 8 * (n / 32 * 4 + 3 - n / 8 % 4) + n % 8;
	case KEYMIX_LE32_HIGH_FIRST:
		return 8 * (size - 4 - n / 32 * 4 + n / 8 % 4) + n % 8;
	}
	return n;
}

static uint32_t bit_in_struct(const struct model_field *f, uint32_t i)
{
	bool falling = f->form != ARRAY && !keymix_little_endian();

	return 8 * (f->offset + (falling ? f->size - 1 - i / 8 : i / 8)) + i % 8;
}

static bool get_bit(const uint8_t *bytes, uint32_t n)
{
	return bytes[n / 8] >> n % 8 & 1;
}

static void put_bit(uint8_t *bytes, uint32_t n, bool bit)
{
	bytes[n / 8] = (uint8_t)((bytes[n / 8] & ~(1 << n % 8)) | bit << n % 8);
}

static void load_field(struct model_field *f, const struct model_layout *layout, uint32_t i)
{
	for (uint32_t byte = 0; byte < sizeof(*f); byte++)
		((uint8_t *)f)[byte] =
			keymix_flash_byte((const uint8_t *)&layout->fields[i] + byte);
}

static bool model_has_read(const struct model_layout *layout, const uint8_t *members,
			   const uint8_t *bytes)
{
	struct model_field f;

	for (uint32_t n = 0; n < layout->count; n++) {
		bool bit = false;

		load_field(&f, layout, n);
		for (uint32_t i = 0; i < 8U * f.size; i++) {
			bit = i < width_of(&f) ? get_bit(bytes, bit_in_buffer(layout, &f, i)) :
						 bit && f.is_signed;
			if (get_bit(members, bit_in_struct(&f, i)) != bit)
				return false;
		}
	}
	return true;
}

static void model_write(const struct model_layout *layout, uint8_t *bytes, const uint8_t *members)
{
	struct model_field f;

	for (uint32_t n = 0; n < layout->count; n++) {
		load_field(&f, layout, n);
		for (uint32_t i = 0; i < width_of(&f); i++)
			put_bit(bytes, bit_in_buffer(layout, &f, i),
				get_bit(members, bit_in_struct(&f, i)));
	}
}

#define MARGIN 8U
static uint8_t buffer[512 + 2 * MARGIN], expected[sizeof(buffer)];

/* Random bytes, the same in both arrays. */
static void scramble(uint64_t *state, uint32_t size)
{
	uint32_t noise = (uint32_t)keymix_splitmix(state);

	for (uint32_t i = 0; i < size + 2 * MARGIN; i++) {
		noise = noise * 1664525 + 1013904223;
		expected[i] = (uint8_t)(noise >> 24);
		buffer[i] = expected[i];
	}
}

static bool buffer_is_as_expected(uint32_t size)
{
	for (uint32_t i = 0; i < size + 2 * MARGIN; i++)
		if (buffer[i] != expected[i])
			return false;
	return true;
}

/* Flip the bit above each narrow field in turn. Bools have none that C allows. */
static void expect_refusals(struct kunit *test, const struct model_layout *layout, uint8_t *bytes,
			    uint8_t *members)
{
	struct model_field f;

	for (uint32_t n = 0; n < layout->count; n++) {
		uint32_t above;

		load_field(&f, layout, n);
		if (width_of(&f) == 8U * f.size || (width_of(&f) == 1 && !f.is_signed))
			continue;
		above = bit_in_struct(&f, width_of(&f));
		put_bit(members, above, !get_bit(members, above));
		KUNIT_EXPECT_EQ(test, layout->write(bytes, layout->size, members, n % 2),
				-KEYMIX_ERANGE);
		KUNIT_EXPECT_TRUE(test, buffer_is_as_expected(layout->size));
		put_bit(members, above, !get_bit(members, above));
	}
}

static void follow_the_model(struct kunit *test, const struct model_layout *layout, void *members)
{
	uint32_t size = layout->size;
	uint64_t state = size;

	for (uint32_t round = 0; round < ROUNDS(40); round++) {
		uint32_t start = 1 + round % MARGIN;
		uint8_t *bytes = buffer + start;

		scramble(&state, size);
		layout->get_all(members, bytes);
		KUNIT_EXPECT_TRUE(test, model_has_read(layout, members, bytes));
		scramble(&state, size);
		KUNIT_EXPECT_EQ(test, layout->unpack(members, bytes, size + round % 2), 0);
		KUNIT_EXPECT_TRUE(test, model_has_read(layout, members, bytes));

		/* The setters, _update() and _pack(), each over new bytes. */
		for (uint32_t way = 0; way < 3; way++) {
			scramble(&state, size);
			for (uint32_t i = 0; way == 2 && i < size; i++)
				expected[start + i] = 0;
			model_write(layout, expected + start, members);
			KUNIT_EXPECT_EQ(
				test,
				way ? layout->write(bytes, size + round % 2, members, way == 1) :
				      layout->set_all(bytes, members),
				0);
			KUNIT_EXPECT_TRUE(test, buffer_is_as_expected(size));
		}
		scramble(&state, size);
		expect_refusals(test, layout, bytes, members);
		KUNIT_EXPECT_EQ(test, layout->unpack(members, bytes, size - 1), -KEYMIX_EINVAL);
		KUNIT_EXPECT_EQ(test, layout->write(bytes, size - 1, members, round % 2),
				-KEYMIX_ENOSPC);
		KUNIT_EXPECT_TRUE(test, buffer_is_as_expected(size));
	}
}

/* What layout_case.h makes of each field. */

/* clang-format off */
#define OF_LAYOUT(suffix) KEYMIX_PASTE(LAYOUT, _, suffix)
#define DECLARE_BITS(...) (__VA_ARGS__)
#define DECLARE_INTEL KEYMIX_INTEL
#define DECLARE_MOTOROLA KEYMIX_MOTOROLA
#define DECLARE_NUMBER(form, ...) , DECLARE_##form(__VA_ARGS__)
#define DECLARE_ARRAY(...) , KEYMIX_BYTES_AT(__VA_ARGS__)
#define DECLARE(...) KEYMIX_LAYOUT(__VA_ARGS__)

#define MEMBER(name) offsetof(struct LAYOUT, name), sizeof(((struct LAYOUT *)0)->name)
#define MODEL_NUMBER(form, type, name, a, b) { form, (type)-1 < (type)1, a, b, MEMBER(name) },
#define MODEL_ARRAY(name, first, count) { ARRAY, false, first, count, MEMBER(name) },

#define GET_NUMBER(form, type, name, a, b) all->name = OF_LAYOUT(get_##name)(bytes);
#define GET_ARRAY(name, first, count) OF_LAYOUT(get_##name)(bytes, all->name);
#define SET_NUMBER(form, type, name, a, b) SET_ARRAY(name, a, b)
#define SET_ARRAY(name, first, count) err |= OF_LAYOUT(set_##name)(bytes, all->name);
/* clang-format on */

#endif
