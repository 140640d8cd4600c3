// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The fields of a key, a layout or a register as text. */
#include <keymix/key.h>

#include "text.h"

/* @width bits of a field, from its bit @from up. */
static keymix_chunk read_bits(const void *object, uint32_t size, const struct keymix_field *field,
			      uint32_t from, uint32_t width)
{
	keymix_chunk value = 0;

	for (uint32_t done = 0; done != width;)
		done = keymix_read_part(object, size, field->order, field->low + from, width, done,
					&value);
	return value;
}

static void print_number(struct keymix_text *text, const void *object, uint32_t size,
			 const struct keymix_field *field)
{
	uint32_t width = field->width;
	uint64_t value = read_bits(object, size, field, 0, keymix_least(width, KEYMIX_CHUNK_BITS));

	if (KEYMIX_CHUNK_BITS == 32 && width > 32)
		value |= (uint64_t)read_bits(object, size, field, 32, width - 32) << 32;
	if (field->kind == KEYMIX_SIGNED_FIELD && value & keymix_bit(width - 1)) {
		keymix_text_char(text, '-');
		value = (keymix_bit(width - 1) << 1) - value;
	}
	keymix_text_decimal(text, value);
}

static void print_hex_digit(struct keymix_text *text, uint32_t digit)
{
	keymix_text_char(text, (char)(digit < 10 ? '0' + digit : 'a' + digit - 10));
}

static void print_bytes(struct keymix_text *text, const void *object, uint32_t size,
			const struct keymix_field *field)
{
	bool is_text = field->kind == KEYMIX_STRING_FIELD;

	if (is_text)
		keymix_text_char(text, '"');
	for (uint32_t left = field->width; left; left -= 8) {
		uint8_t byte = keymix_read_byte(object, size, field->order, field->low + left - 8);
		bool in_hex = !is_text || byte < ' ' || byte > '~';

		if (is_text && !byte)
			break;
		if (is_text && (in_hex || byte == '"' || byte == '\\'))
			keymix_text_char(text, '\\');
		if (is_text)
			keymix_text_char(text, (char)(in_hex ? 'x' : byte));
		if (in_hex) {
			print_hex_digit(text, byte >> 4);
			print_hex_digit(text, byte & 15);
		}
	}
	if (is_text)
		keymix_text_char(text, '"');
}

static void print_fields(struct keymix_text *text, const void *object, const void *description)
{
	const struct keymix_fields *all = description;
	const char *name = all->names;

	for (const struct keymix_field *field = all->fields; *name; field++) {
		if (text->length)
			keymix_text_char(text, ' ');
		name = keymix_text_string(text, name);
		keymix_text_char(text, '=');
		if (field->kind <= KEYMIX_SIGNED_FIELD)
			print_number(text, object, all->size, field);
		else
			print_bytes(text, object, all->size, field);
	}
}

int32_t keymix_fields_format(const void *object, const struct keymix_fields *fields, char *text,
			     uintptr_t size)
{
	return keymix_text_fit(print_fields, object, fields, text, size, fields->always_enough);
}
