/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A key's text field: its characters, and then zeros up to the field's size. */
#ifndef KEYMIX_DETAIL_KEY_TEXT_H
#define KEYMIX_DETAIL_KEY_TEXT_H

#include <keymix/detail/key_words.h>

KEYMIX_INLINE_FOR_SPEED KEYMIX_CONSTEXPR bool keymix_text_fits(const char *text, uintptr_t length,
							       uint32_t count)
{
	if (length > count)
		return false;
	while (length && text[length - 1])
		length--;
	return !length;
}

KEYMIX_INLINE uintptr_t keymix_text_length(const char *text)
{
	const char *end = text;

	/* The barrier keeps the compiler from calling strlen(). */
	for (; *end; end++)
		__asm__("" : "+r"(end));
	return (uintptr_t)(end - text);
}

/* The @size bytes of the padded text from @first on, as a big-endian number. */
KEYMIX_INLINE_FOR_SPEED keymix_chunk keymix_text_chunk(const char *text, uintptr_t length,
						       uint32_t first, uint32_t size)
{
	keymix_chunk chunk = 0;

	if (KEYMIX_UNALIGNED_ACCESS && size == KEYMIX_CHUNK_BYTES && first + size <= length)
		return keymix_load(text + first, KEYMIX_CHUNK_BYTES, KEYMIX_REVERSED);
	for (; size && first < length; first++)
		chunk |= (keymix_chunk)(uint8_t)text[first] << 8 * --size;
	return chunk;
}

KEYMIX_ALWAYS_INLINE void keymix_key_write_letters(void *key, uint32_t bits, uint32_t low,
						   uint32_t count, const char *text,
						   uintptr_t length, uint32_t done)
{
	uint32_t size = keymix_min(count - done, KEYMIX_CHUNK_BYTES);

	keymix_write_chunk(key, KEYMIX_KEY_SIZE(bits), KEYMIX_KEY_ORDER(bits), low + 8 * done,
			   8 * size, keymix_text_chunk(text, length, count - done - size, size));
}

KEYMIX_ALWAYS_INLINE void keymix_key_write_text(void *key, uint32_t bits, uint32_t low,
						uint32_t count, const char *text, uintptr_t length)
{
	KEYMIX_EACH_CHUNK(keymix_key_write_letters, text, length);
}

KEYMIX_ALWAYS_INLINE uintptr_t keymix_key_read_text(const void *key, uint32_t bits, uint32_t low,
						    uint32_t count, char *text)
{
	keymix_require_array(text, count + 1);
	keymix_key_read_bytes(key, bits, low, count, text);
	text[count] = '\0';
	return keymix_text_length(text);
}

/* Append a field of bytes or of text. */
KEYMIX_ALWAYS_INLINE void keymix_key_print(const void *key, uint32_t bits, uint32_t low,
					   uint32_t count, bool is_text, struct keymix_text *out,
					   const char *label)
{
	uint8_t bytes[64 + 1];

	keymix_key_read_bytes(key, bits, low, count, bytes);
	bytes[count] = 0;
	if (is_text)
		keymix_text_quoted(out, label, (const char *)bytes);
	else
		keymix_text_hex(out, label, bytes, (uint8_t)count);
}

/* Whether a text field that came from outside has only zeros after its first one. */
KEYMIX_INLINE_FOR_SPEED bool keymix_key_is_padded(const void *key, uint32_t bits, uint32_t low,
						  uint32_t count)
{
	bool in_text = false;

	for (; count; count--, low += 8) {
		if (keymix_read_up_to_32(key, KEYMIX_KEY_SIZE(bits), KEYMIX_KEY_ORDER(bits), low,
					 8))
			in_text = true;
		else if (in_text)
			return false;
	}
	return true;
}

#endif
