/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Text for the caller's buffer. If it might not fit, a first round only measures it,
 * so that a refusal writes nothing:
 *
 *	keymix_text_begin(&text, ...);
 *	do {
 *		keymix_text_unsigned(&text, ...);
 *	} while (keymix_text_again(&text, ...));
 *	return keymix_text_end(&text);
 */
#ifndef KEYMIX_DETAIL_TEXT_H
#define KEYMIX_DETAIL_TEXT_H

#include <keymix/types.h>

KEYMIX_BEGIN_DECLS

/* A size that was a negative number, such as an error, is too small for anything. */
#define keymix_too_small(size, needed) ((__INTPTR_TYPE__)(size) < (__INTPTR_TYPE__)(needed))

struct keymix_text {
	char *buffer; /* NULL while measuring */
	uintptr_t length;
};

/* Each appends @label, a value and a NUL, which the next call overwrites. */
void keymix_text_unsigned(struct keymix_text *text, const char *label, uint64_t value);
void keymix_text_signed(struct keymix_text *text, const char *label, int64_t value);
void keymix_text_hex(struct keymix_text *text, const char *label, const uint8_t *bytes,
		     uintptr_t count);
void keymix_text_quoted(struct keymix_text *text, const char *label, const char *string);
/* Only the label. */
void keymix_text_string(struct keymix_text *text, const char *label);

KEYMIX_ALWAYS_INLINE void keymix_text_number(struct keymix_text *text, const char *label,
					     uint64_t value, bool is_signed)
{
	if (is_signed)
		keymix_text_signed(text, label, (int64_t)value);
	else
		keymix_text_unsigned(text, label, value);
}

KEYMIX_ALWAYS_INLINE void keymix_text_begin(struct keymix_text *text, char *buffer, uintptr_t size,
					    uintptr_t always_enough)
{
	text->buffer = keymix_too_small(size, always_enough) ? NULL : buffer;
	text->length = 0;
}

/* Whether the text has only been measured, and fits. */
KEYMIX_ALWAYS_INLINE bool keymix_text_again(struct keymix_text *text, char *buffer, uintptr_t size)
{
	if (text->buffer || !buffer || keymix_too_small(size, text->length + 1))
		return false;
	text->buffer = buffer;
	text->length = 0;
	return true;
}

KEYMIX_ALWAYS_INLINE int32_t keymix_text_end(const struct keymix_text *text)
{
	return text->buffer ? (int32_t)text->length : -KEYMIX_ENOSPC;
}

/* Those rounds, with a function that prints @object. */
KEYMIX_ALWAYS_INLINE int32_t keymix_format(void (*print)(const void *, struct keymix_text *),
					   const void *object, char *buffer, uintptr_t size,
					   uintptr_t always_enough)
{
	struct keymix_text text;

	keymix_text_begin(&text, buffer, size, always_enough);
	do {
		print(object, &text);
	} while (keymix_text_again(&text, buffer, size));
	return keymix_text_end(&text);
}

KEYMIX_END_DECLS

#endif
