// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/key.h>

#include "text.h"

static bool bit_of(const void *key, const struct keymix_layout *layout, uint32_t bit)
{
	return keymix32_key_word(key, layout->bits, bit / 32) >> bit % 32 & 1;
}

static void print_key(struct keymix_text *text, const void *key, const void *how)
{
	const struct keymix_layout *layout = how;
	const uint8_t *field = layout->fields;
	const char *name = layout->names;

	for (uint32_t shift = layout->bits; shift; field++) {
		uint32_t width = KEYMIX_LAYOUT_WIDTH(*field);
		uint64_t value = 0;
		bool negative;

		shift -= width;
		if (*field & KEYMIX_LAYOUT_RESERVED)
			continue;
		if (text->length)
			keymix_text_char(text, ' ');
		for (; *name != ' '; name++)
			keymix_text_char(text, *name);
		name++;
		keymix_text_char(text, '=');

		/* Bit by bit, which is far less code. A negative number's bits are flipped. */
		negative = *field & KEYMIX_LAYOUT_SIGNED && bit_of(key, layout, shift + width - 1);
		while (width--)
			value = value << 1 | (bit_of(key, layout, shift + width) != negative);
		if (negative)
			keymix_text_char(text, '-');
		keymix_text_decimal(text, value + negative);
	}
}

int32_t keymix_key_format(const void *key, const struct keymix_layout *layout, char *text,
			  uint32_t size)
{
	return keymix_text_write(print_key, key, layout, text, size);
}
