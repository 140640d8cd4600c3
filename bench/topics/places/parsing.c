// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Places from text. The peer reads only "kind:number", in any letter case.
 * Runs on: host, cortex-m4
 */
#include "harness/row.h"

struct input {
	struct keymix_place place;
	uint32_t length;
	char text[KEYMIX_PLACE_TEXT_SIZE];
};

union output {
	struct keymix_place place;
};

static const char *const built_in[] = { "cpu",	"node", "gpu",	 "accel", "net",  "dma",
					"uart", "spi",	"i2c",	 "can",	  "gpio", "adc",
					"dac",	"pwm",	"timer", "usb" };

/* The text after @name, or NULL. */
ALWAYS const char *skip_name(const char *text, const char *end, const char *name)
{
	for (; *name; name++, text++)
		if (text == end || (*text | 0x20) != *name)
			return NULL;
	return text;
}

ALWAYS const char *skip_colon(const char *text, const char *end)
{
	return text && text != end && *text == ':' ? text + 1 : NULL;
}

ALWAYS int32_t parse(struct keymix_place *place, const char *text, uint32_t length)
{
	const char *end = text + length, *next = NULL;
	uint32_t kind = 0, index = 0;

	for (uint32_t i = 0; !next && i < COUNT_OF(built_in); i++) {
		next = skip_colon(skip_name(text, end, built_in[i]), end);
		kind = i + 1;
	}
	if (!next || next == end)
		return -KEYMIX_EINVAL;
	for (; next != end; next++) {
		uint32_t digit = *next - '0';

		if (digit > 9)
			return -KEYMIX_EINVAL;
		if (index > 429496729 || index * 10 + digit < digit)
			return -KEYMIX_ERANGE;
		index = index * 10 + digit;
	}
	place->kind = kind;
	place->index = index;
	return 0;
}

static void make_text(struct input *in, uint32_t i, uint32_t large)
{
	in->place.kind = large ? 1 + i % COUNT_OF(built_in) : KEYMIX_UART;
	in->place.index = large ? in->place.index | 1U << 31 : 12;
	in->length = keymix_place_format(&in->place, in->text, sizeof(in->text));
}

static const struct workload texts = { make_text,
				       { { "uart:12", 0 }, { "any kind, 10 digits", 1 } } };

ROW("`keymix_place_parse`", 0, texts, keymix_place_parse(&out->place, in->text, in->length),
    "by hand", parse(&out->place, in->text, in->length));
