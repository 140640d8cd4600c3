/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Text for the caller's buffer. If it may not fit, it is measured first, so a refusal writes nothing. */
#ifndef KEYMIX_TEXT_H
#define KEYMIX_TEXT_H

#include <keymix/types.h>

struct keymix_text {
	char *buffer; /* NULL while measuring */
	uint32_t length;
};

KEYMIX_ALWAYS_INLINE void keymix_text_char(struct keymix_text *text, char c)
{
	uint32_t at = text->length++;

	if (text->buffer)
		text->buffer[at] = c;
}

/* Append a string, and return the address after its NUL. */
const char *keymix_text_string(struct keymix_text *text, const char *string);
void keymix_text_decimal(struct keymix_text *text, uint64_t value);

/*
 * Write what @print makes of @what and @how, and a NUL. @always_enough is a size that any
 * such text fits. Return the text's length, or -KEYMIX_ENOSPC.
 */
KEYMIX_ALWAYS_INLINE int32_t keymix_text_fit(void (*print)(struct keymix_text *, const void *,
							   const void *),
					     const void *what, const void *how, char *buffer,
					     uintptr_t size, uint32_t always_enough)
{
	struct keymix_text text;

	if (size < always_enough) {
		text.buffer = NULL;
		text.length = 0;
		print(&text, what, how);
		if (text.length >= size)
			return -KEYMIX_ENOSPC;
	}
	text.buffer = buffer;
	text.length = 0;
	print(&text, what, how);
	buffer[text.length] = '\0';
	return (int32_t)text.length;
}

#define keymix_text_write(...) keymix_text_fit(__VA_ARGS__, ~(uint32_t)0)

#endif
