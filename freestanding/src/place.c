// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <keymix/detail/text.h>
#include <keymix/place.h>

/* It is as large as the longest name and its NUL. */
#define ROOM_FOR_NAME(constant, number, name) char for_##constant[sizeof(name)];
union any_name {
	KEYMIX_BUILT_IN_KINDS(ROOM_FOR_NAME)
};

/* From KEYMIX_CPU on. An array of pointers would need relocations, and so writable data. */
#define NAME(constant, number, name) name,
static const char built_in[][sizeof(union any_name)] = { KEYMIX_BUILT_IN_KINDS(NAME) };

#define ROW(constant, number, name) ROW_OF_##constant,
enum { KEYMIX_BUILT_IN_KINDS(ROW) };

#define CHECK_NUMBER(constant, number, name) \
	_Static_assert((number) == ROW_OF_##constant + 1, name " needs the next number");
KEYMIX_BUILT_IN_KINDS(CHECK_NUMBER)
_Static_assert(sizeof(union any_name) <= KEYMIX_KIND_NAME_MAX + 1, "a kind's name is too long");
_Static_assert(KEYMIX_LAST_BUILT_IN < KEYMIX_USER_KIND, "there are too many built-in kinds");

/* A user's kind may shadow a built-in kind from this one on, but not an earlier one. */
#define FIRST_SHADOWABLE_KIND KEYMIX_NVME

/* Returned in place of a kind if two kinds have the name. */
#define AMBIGUOUS_KIND 0xffffffffU

/* The names that a call knows beside the built-in ones. */
struct vocabulary {
	const char *const *names;
	uintptr_t count;
	bool cuda;
};

/*
 * Below, text runs from @p to @end. A function that takes something from its
 * front returns the rest, or NULL if the text starts otherwise.
 */

KEYMIX_ALWAYS_INLINE bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

KEYMIX_ALWAYS_INLINE bool is_letter(char c)
{
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

KEYMIX_ALWAYS_INLINE bool is_name_char(char c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '-';
}

static bool is_blank(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static const char *skip_blanks(const char *p, const char *end)
{
	while (p != end && is_blank(*p))
		p++;
	return p;
}

/* The end of the name at @p, which is @p if there is none. */
static const char *end_of_name(const char *p, const char *end)
{
	if (p != end && is_letter(*p))
		while (p != end && is_name_char(*p))
			p++;
	return p;
}

/* Take @word, in any letter case. */
KEYMIX_ALWAYS_INLINE const char *take_word(const char *p, const char *end, const char *word)
{
	for (; *word; p++, word++)
		if (p == end || (*p != *word && !(is_letter(*p) && (*p ^ *word) == 0x20)))
			return NULL;
	return p;
}

static bool name_is(const char *p, const char *end, const char *name)
{
	return take_word(p, end, name) == end;
}

/* The built-in kind whose name is the name at @p, or 0. @rest receives the end of that name. */
KEYMIX_ALWAYS_INLINE uint32_t built_in_kind(const char *p, const char *end, const char **rest)
{
	const char(*name)[sizeof(*built_in)] = built_in;
	char initial = (char)(*p | 0x20);

	do {
		if (**name != initial)
			continue;
		*rest = take_word(p + 1, end, *name + 1);
		if (*rest && (*rest == end || !is_name_char(**rest)))
			return (uint32_t)(name - built_in) + 1;
	} while (++name != built_in + KEYMIX_LAST_BUILT_IN);
	*rest = end_of_name(p, end);
	return 0;
}

/* The kind that a whole name stands for, or 0. @kind is the built-in one of that name, or 0. */
static uint32_t any_kind(uint32_t kind, const char *p, const char *end,
			 const struct vocabulary *known)
{
	if (p == end || end - p > (int32_t)KEYMIX_KIND_NAME_MAX)
		return 0;
	for (uintptr_t i = 0; i < known->count && i <= KEYMIX_MAX_KIND - KEYMIX_USER_KIND; i++) {
		if (!known->names[i] || !name_is(p, end, known->names[i]))
			continue;
		if (kind && (kind < FIRST_SHADOWABLE_KIND || kind >= KEYMIX_USER_KIND))
			return AMBIGUOUS_KIND;
		kind = KEYMIX_USER_KIND + (uint32_t)i;
	}
	return !kind && known->cuda && name_is(p, end, "cuda") ? KEYMIX_GPU : kind;
}

/* As built_in_kind(), for all known kinds. The text must not be empty. */
KEYMIX_ALWAYS_INLINE uint32_t kind_at(const char *p, const char *end, const char **rest,
				      const struct vocabulary *known)
{
	uint32_t kind = built_in_kind(p, end, rest);

	return kind && !known->count ? kind : any_kind(kind, p, *rest, known);
}

/* The kind whose name is all of the text, or 0. */
static uint32_t kind_named(const char *p, const char *end, const struct vocabulary *known)
{
	const char *rest = end;
	uint32_t kind = p != end ? kind_at(p, end, &rest, known) : 0;

	return rest == end && kind != AMBIGUOUS_KIND ? kind : 0;
}

/* Take the tokens of @pattern, which has a space between them, and any blanks after each. */
static const char *take(const char *p, const char *end, const char *pattern)
{
	for (; *pattern; pattern++) {
		if (*pattern == ' ')
			p = skip_blanks(p, end);
		else if (p != end && (is_letter(*p) ? *p | 0x20 : *p) == *pattern)
			p++;
		else
			return NULL;
	}
	return skip_blanks(p, end);
}

/* The same, for a part that may be left out. */
static const char *skip(const char *p, const char *end, const char *pattern)
{
	const char *rest = take(p, end, pattern);

	return rest ? rest : p;
}

static const char *trim_end(const char *p, const char *end)
{
	while (end != p && is_blank(end[-1]))
		end--;
	return end;
}

/* Where the bracket that closes the text is, or NULL. */
static const char *closing_bracket(const char *p, const char *end)
{
	end = trim_end(p, end);
	return end != p && end[-1] == ')' ? end - 1 : NULL;
}

static int32_t set_place(struct keymix_place *place, uint32_t kind, uint32_t index)
{
	place->kind = kind;
	place->index = index;
	return 0;
}

/* Read text that is only an index, with blanks around it. */
static int32_t parse_index(struct keymix_place *place, uint32_t kind, const char *p,
			   const char *end)
{
	uint32_t index = 0;
	bool too_large = false;

	for (; p == end || !is_digit(*p); p++)
		if (p == end || !is_blank(*p))
			return -KEYMIX_EINVAL;
	do {
		uint32_t digit = (uint32_t)(*p++ - '0');

		if (index >= 0xffffffffU / 10)
			too_large |= index > 0xffffffffU / 10 || digit > 0xffffffffU % 10;
		index = index * 10 + digit;
	} while (p != end && is_digit(*p));
	if (p != end && skip_blanks(p, end) != end)
		return -KEYMIX_EINVAL;
	return too_large ? -KEYMIX_ERANGE : set_place(place, kind, index);
}

/* Read what follows a kind's name: nothing, ":1", " 1", "(1)" or "()". */
static int32_t parse_after_name(struct keymix_place *place, uint32_t kind, const char *p,
				const char *end)
{
	p = skip_blanks(p, end);
	if (p != end && *p == ':')
		return parse_index(place, kind, p + 1, end);
	if (p != end && *p == '(') {
		end = closing_bracket(++p, end);
		if (!end)
			return -KEYMIX_EINVAL;
		p = skip_blanks(p, end);
	}
	return p == end ? set_place(place, kind, 0) : parse_index(place, kind, p, end);
}

/* Read a name that is a kind and more: "can0", "spi-2", "CPUPlace" or "CUDAPlace(1)". */
static KEYMIX_ATTRIBUTE(__noinline__) int32_t
	parse_joined(struct keymix_place *place, const char *p, const char *end,
		     const struct vocabulary *known)
{
	const char *name_end = end_of_name(p, end), *digits = name_end;
	uint32_t kind;

	if (name_end - p > 5 && name_is(name_end - 5, name_end, "place")) {
		kind = kind_named(p, name_end - 5, known);
		return kind ? parse_after_name(place, kind, name_end, end) : -KEYMIX_EINVAL;
	}
	while (digits != p && is_digit(digits[-1]))
		digits--;
	if (digits == name_end)
		return -KEYMIX_EINVAL;
	kind = kind_named(p, digits, known);
	if (!kind && (digits[-1] == '-' || digits[-1] == '_'))
		kind = kind_named(p, digits - 1, known);
	return kind ? parse_index(place, kind, digits, end) : -KEYMIX_EINVAL;
}

/* Read a place that starts with its kind. */
static int32_t parse_bare(struct keymix_place *place, const char *p, const char *end,
			  const struct vocabulary *known)
{
	const char *rest;
	uint32_t kind;

	if (p == end)
		return -KEYMIX_EINVAL;
	kind = kind_at(p, end, &rest, known);
	if (kind == AMBIGUOUS_KIND)
		return -KEYMIX_EINVAL;
	if (!kind)
		return parse_joined(place, p, end, known);
	if (rest != end && *rest == ':')
		return parse_index(place, kind, rest + 1, end);
	return parse_after_name(place, kind, rest, end);
}

/* Read a place after any prefix that an editor or a framework adds. */
static KEYMIX_ATTRIBUTE(__noinline__) int32_t
	parse_prefixed(struct keymix_place *place, const char *p, const char *end,
		       const struct vocabulary *known)
{
	const char *rest;
	int32_t err;

	p = skip_blanks(skip(p, end, "\xef\xbb\xbf"), end);
	rest = take(p, end, "place (");
	if (rest && closing_bracket(rest, end) && end_of_name(rest, end) != rest)
		return parse_bare(place, rest, closing_bracket(rest, end), known);

	/* Any other job, replica or task is another process, with devices of its own. */
	p = skip(p, end, "/");
	p = skip(p, end, "job : localhost /");
	p = skip(p, end, "replica : 0 /");
	p = skip(p, end, "task : 0 /");
	/* A user may have a kind named "device". */
	err = parse_bare(place, p, end, known);
	if (err != -KEYMIX_EINVAL)
		return err;
	rest = take(p, end, "device :");
	return parse_bare(place, rest ? rest : skip(p, end, "physical_device :"), end, known);
}

KEYMIX_ALWAYS_INLINE int32_t parse(struct keymix_place *place, const char *text, uintptr_t length,
				   const struct vocabulary *known)
{
	int32_t err;

	if (!length || keymix_is_negative(length | known->count))
		return -KEYMIX_EINVAL;
	err = parse_bare(place, text, text + length, known);
	return err == -KEYMIX_EINVAL ? parse_prefixed(place, text, text + length, known) : err;
}

int32_t keymix_place_parse_named(struct keymix_place *place, const char *text, uintptr_t length,
				 const char *const *names, uintptr_t count)
{
	const struct vocabulary known = { names, count, true };

	return parse(place, text, length, &known);
}

int32_t keymix_place_parse_no_cuda(struct keymix_place *place, const char *text, uintptr_t length,
				   const char *const *names, uintptr_t count)
{
	const struct vocabulary known = { names, count, false };

	return parse(place, text, length, &known);
}

uint32_t keymix_place_kind(const char *name, uintptr_t length, const char *const *names,
			   uintptr_t count)
{
	const struct vocabulary known = { names, count, false };
	const char *end;

	if (!length || keymix_is_negative(length | count))
		return 0;
	end = trim_end(name, name + length);
	return kind_named(skip_blanks(name, end), end, &known);
}

/* The name of @kind, or NULL if it has none that the parser would read back. */
static const char *name_of(uint32_t kind, const char *const *names, uintptr_t count)
{
	const struct vocabulary known = { names, count, false };
	const char *name = NULL, *end;

	if (kind - 1 < KEYMIX_LAST_BUILT_IN)
		name = built_in[kind - 1];
	else if (kind >= KEYMIX_USER_KIND && kind - KEYMIX_USER_KIND < count)
		name = names[kind - KEYMIX_USER_KIND];
	if (!name || !count)
		return name;
	for (end = name; *end;)
		end++;
	return kind_named(name, end, &known) == kind ? name : NULL;
}

int32_t keymix_place_format_named(const struct keymix_place *place, char *text, uintptr_t size,
				  const char *const *names, uintptr_t count)
{
	const char *name =
		keymix_is_negative(size | count) ? NULL : name_of(place->kind, names, count);
	struct keymix_text out;

	if (!name)
		return -KEYMIX_EINVAL;
	keymix_text_begin(&out, text, size, KEYMIX_PLACE_TEXT_SIZE);
	do {
		keymix_text_string(&out, name);
		keymix_text_unsigned(&out, ":", place->index);
	} while (keymix_text_again(&out, text, size));
	return keymix_text_end(&out);
}
