// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/detail/text.h>

KEYMIX_ALWAYS_INLINE void append(struct keymix_text *text, const char *string)
{
	const char *next = string;
	char *to = text->buffer;

	if (to) {
		to += text->length;
		do
			*to = *next++;
		while (*to++);
	} else {
		while (*next++)
			;
	}
	text->length += (uintptr_t)(next - string) - 1;
}

void keymix_text_string(struct keymix_text *text, const char *label)
{
	append(text, label);
}

/* Small cores cannot divide. The constants are 2^67 / 10 and 2^35 / 10, rounded up. */
void keymix_text_unsigned(struct keymix_text *text, const char *label, uint64_t value)
{
	char digits[21], *first = &digits[20];
	uint32_t small;

	*first = '\0';
	while (value >> 32) {
		uint64_t tenth;

		keymix64_multiply(value, 0xcccccccccccccccdULL, &tenth);
		tenth >>= 3;
		*--first = (char)('0' + (uint32_t)value - 10 * (uint32_t)tenth);
		value = tenth;
	}
	small = (uint32_t)value;
	do {
		uint32_t tenth;

		keymix32_multiply(small, 0xcccccccdU, &tenth);
		tenth >>= 3;
		*--first = (char)('0' + small - 10 * tenth);
		small = tenth;
	} while (small);
	append(text, label);
	append(text, first);
}

void keymix_text_signed(struct keymix_text *text, const char *label, int64_t value)
{
	keymix_text_string(text, label);
	keymix_text_unsigned(text, value < 0 ? "-" : "",
			     value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static char hex_digit(uint32_t digit)
{
	return (char)(digit < 10 ? '0' + digit : 'a' + digit - 10);
}

void keymix_text_hex(struct keymix_text *text, const char *label, const uint8_t *bytes,
		     uintptr_t count)
{
	char *to;

	keymix_text_string(text, label);
	text->length += 2 * count;
	if (!text->buffer)
		return;
	to = text->buffer + text->length;
	for (*to = '\0'; count--;) {
		*--to = hex_digit(bytes[count] & 15);
		*--to = hex_digit(bytes[count] >> 4);
	}
}

void keymix_text_quoted(struct keymix_text *text, const char *label, const char *string)
{
	keymix_text_string(text, label);
	keymix_text_string(text, "\"");
	for (const uint8_t *c = (const uint8_t *)string; *c; c++) {
		char escaped[3];

		escaped[0] = '\\';
		escaped[1] = (char)*c;
		escaped[2] = '\0';
		if (*c < ' ' || *c > '~')
			keymix_text_hex(text, "\\x", c, 1);
		else
			keymix_text_string(text, *c == '"' || *c == '\\' ? escaped : escaped + 1);
	}
	keymix_text_string(text, "\"");
}
