// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rows of place.h. The peer reads only "kind:number", in any letter case. */
#define SUBJECT "Places"
#include "text.h"

struct input {
	struct keymix_place place;
	uint32_t length, size;
	char text[KEYMIX_PLACE_TEXT_SIZE];
};

union output {
	struct keymix_place place;
	char text[KEYMIX_PLACE_TEXT_SIZE];
};

static const char *const built_in[] = { "cpu",	"node", "gpu",	 "accel", "net",  "dma",
					"uart", "spi",	"i2c",	 "can",	  "gpio", "adc",
					"dac",	"pwm",	"timer", "usb" };
static const char *const names[] = { "motor", "valve", "sensor", "heater" };

ALWAYS const char *name_of(uint32_t kind, uint32_t count)
{
	if (kind - 1 < COUNT_OF(built_in))
		return built_in[kind - 1];
	return kind - KEYMIX_USER_KIND < count ? names[kind - KEYMIX_USER_KIND] : NULL;
}

ALWAYS int32_t format(const struct keymix_place *place, char *text, uint32_t size, uint32_t count)
{
	const char *name = name_of(place->kind, count);
	char draft[KEYMIX_PLACE_TEXT_SIZE], *end;

	if (!name)
		return -KEYMIX_EINVAL;
	end = put_text(draft, name);
	*end++ = ':';
	return deliver(text, size, draft, put_unsigned(end, place->index));
}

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

ALWAYS int32_t parse(struct keymix_place *place, const char *text, uint32_t length, uint32_t count)
{
	const char *end = text + length, *next = NULL;
	uint32_t kind = 0, index = 0;

	for (uint32_t i = 0; !next && i < COUNT_OF(built_in); i++) {
		next = skip_colon(skip_name(text, end, built_in[i]), end);
		kind = i + 1;
	}
	for (uint32_t i = 0; !next && i < count; i++) {
		next = skip_colon(skip_name(text, end, names[i]), end);
		kind = KEYMIX_USER_KIND + i;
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

static void make_text(struct input *in, uint32_t kind, uint32_t index)
{
	in->place.kind = kind;
	in->place.index = index;
	in->size = sizeof(in->text);
	in->length = format(&in->place, in->text, in->size, COUNT_OF(names));
}

static void make_built_in(struct input *in, uint32_t i, uint32_t large)
{
	if (large)
		make_text(in, 1 + i % COUNT_OF(built_in), in->place.index | 1U << 31);
	else
		make_text(in, KEYMIX_UART, 12);
}

static void make_named(struct input *in, uint32_t i, uint32_t large)
{
	make_text(in, KEYMIX_USER_KIND + i % COUNT_OF(names),
		  large ? in->place.index | 1U << 31 : 12);
}

static const struct workload places = { make_built_in,
					{ { "uart:12", 0 }, { "any kind, 10 digits", 1 } } };
static const struct workload named = {
	make_named, { { "4 names, 2 digits", 0 }, { "4 names, 10 digits", 1 } }
};

ROW("keymix_place_parse", COLD, places, keymix_place_parse(&out->place, in->text, in->length),
    "by hand", parse(&out->place, in->text, in->length, 0));
ROW("keymix_place_parse_named", COLD, named,
    keymix_place_parse_named(&out->place, in->text, in->length, names, COUNT_OF(names)), "by hand",
    parse(&out->place, in->text, in->length, COUNT_OF(names)));
ROW("keymix_place_parse_no_cuda", COLD, places,
    keymix_place_parse_no_cuda(&out->place, in->text, in->length, NULL, 0), "by hand",
    parse(&out->place, in->text, in->length, 0));

static void make_name(struct input *in, uint32_t i, uint32_t large)
{
	in->length = put_text(in->text, large ? names[i % COUNT_OF(names)] : "uart") - in->text;
}

static const struct workload kinds = { make_name, { { "uart", 0 }, { "4 names", 1 } } };

ALWAYS uint32_t kind_of(const char *text, uint32_t length)
{
	for (uint32_t i = 0; i < COUNT_OF(built_in); i++)
		if (skip_name(text, text + length, built_in[i]) == text + length)
			return i + 1;
	for (uint32_t i = 0; i < COUNT_OF(names); i++)
		if (skip_name(text, text + length, names[i]) == text + length)
			return KEYMIX_USER_KIND + i;
	return 0;
}

ROW("keymix_place_kind", COLD, kinds,
    keymix_place_kind(in->text, in->length, names, COUNT_OF(names)), "by hand",
    kind_of(in->text, in->length));
ROW("keymix_place_format", COLD, places, keymix_place_format(&in->place, out->text, in->size),
    "by hand", format(&in->place, out->text, in->size, 0));
ROW("keymix_place_format_named", COLD, named,
    keymix_place_format_named(&in->place, out->text, in->size, names, COUNT_OF(names)), "by hand",
    format(&in->place, out->text, in->size, COUNT_OF(names)));
