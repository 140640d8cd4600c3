// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/place.h>

#include "text.h"

/* From KEYMIX_CPU on. An array of pointers would need relocations, and so writable data. */
static const char built_in[KEYMIX_LAST_BUILT_IN][6] = {
	"cpu", "node", "gpu", "accel", "net", "dma",   "uart", "spi",  "i2c",
	"can", "gpio", "adc", "dac",   "pwm", "timer", "usb",  "nvme",
};

static const char *name_of(uint32_t kind, const char *const *names, uint32_t count)
{
	if (kind - 1 < KEYMIX_LAST_BUILT_IN)
		return built_in[kind - 1];
	if (kind >= KEYMIX_USER_KIND && kind <= KEYMIX_MAX_KIND && kind - KEYMIX_USER_KIND < count)
		return names[kind - KEYMIX_USER_KIND];
	return NULL;
}

static char lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* The length of the name that @text starts with. It reads no further than a NUL. */
static uint32_t name_length(const char *text, uint32_t limit)
{
	uint32_t n = 0;

	for (; n < limit; n++) {
		char c = lower(text[n]);

		if ((c < 'a' || c > 'z') && !(n && (is_digit(c) || c == '_' || c == '-')))
			break;
	}
	return n;
}

struct scanner {
	const char *next;
	uint32_t left;
	/* The last name taken. */
	const char *name;
	uint32_t length;
};

/* Step over @count characters, and the blanks and line ends after them. */
static void advance(struct scanner *s, uint32_t count)
{
	while (count < s->left &&
	       (s->next[count] == ' ' || (s->next[count] >= '\t' && s->next[count] <= '\r')))
		count++;
	s->next += count;
	s->left -= count;
}

static bool take(struct scanner *s, char c)
{
	if (!s->left || *s->next != c)
		return false;
	advance(s, 1);
	return true;
}

static void take_name(struct scanner *s)
{
	s->name = s->next;
	s->length = name_length(s->next, s->left);
	advance(s, s->length);
}

static bool name_is(const struct scanner *s, const char *name)
{
	for (uint32_t i = 0; i < s->length; i++)
		if (lower(s->name[i]) != lower(name[i]))
			return false;
	return !name[s->length];
}

/* The one kind with the name last taken, or 0. */
static uint32_t kind_named(const struct scanner *s, const char *const *names, uint32_t count)
{
	uint32_t found = 0;

	if (!s->length || s->length > KEYMIX_KIND_NAME_MAX)
		return 0;
	for (uint32_t i = 0; i < KEYMIX_LAST_BUILT_IN && !found; i++)
		if (name_is(s, built_in[i]))
			found = i + 1;
	for (uint32_t i = 0; i < count && KEYMIX_USER_KIND + i <= KEYMIX_MAX_KIND; i++) {
		if (!names[i] || !name_is(s, names[i]))
			continue;
		/* A user's kind takes the name of a built-in one that is newer than 0.1. */
		if (found && found != KEYMIX_NVME)
			return 0;
		found = KEYMIX_USER_KIND + i;
	}
	return found;
}

static int32_t take_index(struct scanner *s, uint32_t *index)
{
	uint32_t n = 0;
	int32_t err = 0;

	for (; n < s->left && is_digit(s->next[n]); n++) {
		uint32_t digit = (uint32_t)(s->next[n] - '0');

		if (*index > 0xffffffffU / 10 || *index * 10 + digit < digit)
			err = -KEYMIX_ERANGE;
		*index = *index * 10 + digit;
	}
	advance(s, n);
	return n ? err : -KEYMIX_EINVAL;
}

int32_t keymix_place_parse_named(struct keymix_place *place, const char *text, uint32_t length,
				 const char *const *names, uint32_t count)
{
	uint32_t kind, index = 0;
	bool slash, wrapped, colon;
	struct scanner s;
	int32_t err = 0;

	if (!length)
		return -KEYMIX_EINVAL;
	s.next = text;
	s.left = length;
	advance(&s,
		length >= 3 && text[0] == '\xef' && text[1] == '\xbb' && text[2] == '\xbf' ? 3 : 0);

	slash = take(&s, '/');
	take_name(&s);
	wrapped = !slash && name_is(&s, "place") && take(&s, '(');
	if (wrapped)
		take_name(&s);
	colon = take(&s, ':');
	/* "/device:" is a prefix only before a name: a user may call a kind "device". */
	if (slash && colon && name_is(&s, "device") && name_length(s.next, s.left)) {
		take_name(&s);
		colon = take(&s, ':');
	}

	kind = kind_named(&s, names, count);
	if (colon)
		err = take_index(&s, &index);
	if (!kind || (wrapped && !take(&s, ')')) || s.left)
		return -KEYMIX_EINVAL;
	if (err)
		return err;
	place->kind = kind;
	place->index = index;
	return 0;
}

static void print_place(struct keymix_text *text, const void *place, const void *name)
{
	for (const char *c = name; *c; c++)
		keymix_text_char(text, *c);
	keymix_text_char(text, ':');
	keymix_text_decimal(text, ((const struct keymix_place *)place)->index);
}

int32_t keymix_place_format_named(const struct keymix_place *place, char *text, uint32_t size,
				  const char *const *names, uint32_t count)
{
	struct scanner s;

	s.name = name_of(place->kind, names, count);
	if (!s.name)
		return -KEYMIX_EINVAL;
	s.length = name_length(s.name, KEYMIX_KIND_NAME_MAX + 1);
	if (kind_named(&s, names, count) != place->kind)
		return -KEYMIX_EINVAL;
	return keymix_text_write(print_place, place, s.name, text, size);
}
