/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Text for the caller's buffer. A first pass only measures, so a refusal writes nothing. */
#ifndef KEYMIX_TEXT_H
#define KEYMIX_TEXT_H

#include <keymix/types.h>

struct keymix_text {
	char *buffer; /* NULL while measuring */
	uint32_t length;
};

KEYMIX_INLINE_FOR_SPEED void keymix_text_char(struct keymix_text *text, char c)
{
	if (text->buffer)
		text->buffer[text->length] = c;
	text->length++;
}

void keymix_text_decimal(struct keymix_text *text, uint64_t value);

/* Measure @print's text, and write it with a NUL if it fits: its length or -KEYMIX_ENOSPC. */
KEYMIX_ALWAYS_INLINE int32_t keymix_text_write(void (*print)(struct keymix_text *, const void *,
							     const void *),
					       const void *what, const void *how, char *buffer,
					       uint32_t size)
{
	struct keymix_text text;

	text.buffer = NULL;
	text.length = 0;
	print(&text, what, how);
	if (text.length >= size)
		return -KEYMIX_ENOSPC;
	text.buffer = buffer;
	text.length = 0;
	print(&text, what, how);
	buffer[text.length] = '\0';
	return (int32_t)text.length;
}

#endif
