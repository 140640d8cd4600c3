// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/key.h>

#include "text.h"

static void print_key(struct keymix_text *text, const void *key, const void *how)
{
	const struct keymix_layout *layout = how;
	const uint8_t *field = layout->fields;
	const char *name = layout->names;

	for (uint32_t shift = layout->bits; shift; field++) {
		uint32_t width = KEYMIX_LAYOUT_WIDTH(*field);
		uint64_t value;

		shift -= width;
		if (*field & KEYMIX_LAYOUT_RESERVED)
			continue;
		if (text->length)
			keymix_text_char(text, ' ');
		for (; *name != ' '; name++)
			keymix_text_char(text, *name);
		name++;
		keymix_text_char(text, '=');

		value = keymix_key_get(key, layout->bits, shift, width);
		if (*field & KEYMIX_LAYOUT_SIGNED && value > keymix_mask(width) >> 1) {
			keymix_text_char(text, '-');
			value = (0 - value) & keymix_mask(width);
		}
		keymix_text_decimal(text, value);
	}
}

int32_t keymix_key_format(const void *key, const struct keymix_layout *layout, char *text,
			  uint32_t size)
{
	return keymix_text_write(print_key, key, layout, text, size);
}
