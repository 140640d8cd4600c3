// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Memory, errors, and helpers that print C. */
#include <ctype.h>
#include <stdarg.h>

#include "builder.h"

/* One mistake in a macro can spoil every entry. */
#define ERRORS_SHOWN 20

static uint32_t error_count;

void give_up(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fputs("error: keymix: ", stderr);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
	va_end(arguments);
	exit(EXIT_FAILURE);
}

static void *or_give_up(void *memory)
{
	if (!memory)
		give_up("out of memory");
	return memory;
}

/* Zeroed, with one element to spare. */
void *allocate(size_t count, size_t size)
{
	return or_give_up(calloc(count + 1, size));
}

/* Add a zeroed element. The array's room doubles whenever its count is a power of two. */
void *append(void *array, uint32_t *count, size_t size)
{
	if (!(*count & (*count - 1)))
		array = or_give_up(realloc(array, (2 * (size_t)*count + 1) * size));
	memset((char *)array + (*count)++ * size, 0, size);
	return array;
}

/* The element of the tree that equals @element, which is added if there is none. */
void *insert_once(const void *element, void **tree, int (*compare)(const void *, const void *))
{
	return *(void **)or_give_up(tsearch(element, tree, compare));
}

static PRINTS(1, 0) char *new_text_from(const char *format, va_list arguments)
{
	va_list again;
	size_t size;
	char *text;

	va_copy(again, arguments);
	size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
	va_end(again);
	text = allocate(size, 1);
	vsnprintf(text, size, format, arguments);
	return text;
}

char *new_text(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	text = new_text_from(format, arguments);
	va_end(arguments);
	return text;
}

void error_at(const char *file, uint32_t line, const char *format, ...)
{
	va_list arguments;

	if (++error_count > ERRORS_SHOWN)
		return;
	va_start(arguments, format);
	fprintf(stderr, "%s:%" PRIu32 ": error: keymix: ", file, line);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
	va_end(arguments);
}

/* Only an entry's first error is reported. */
void entry_error(const struct table *table, struct list_entry *entry, const char *format, ...)
{
	va_list arguments;
	char *reason;

	va_start(arguments, format);
	reason = new_text_from(format, arguments);
	va_end(arguments);
	if (!entry->is_bad)
		error_at(entry->file, entry->line, "entry %s of %s: %s", entry->written,
			 table->name, reason);
	entry->is_bad = true;
	free(reason);
}

void conflict_error(const struct table *table, struct list_entry *entry, const char *how,
		    const struct list_entry *earlier)
{
	entry_error(table, entry, "it %s entry %s at %s:%" PRIu32, how, earlier->written,
		    earlier->file, earlier->line);
}

void stop_if_errors(void)
{
	if (error_count > ERRORS_SHOWN)
		give_up("%" PRIu32 " more errors are not shown", error_count - ERRORS_SHOWN);
	if (error_count)
		exit(EXIT_FAILURE);
}

/* An unused slot repeats the first entry. */
uint32_t entry_or_first(uint32_t entry)
{
	return entry == NO_ENTRY ? 0 : entry;
}

const char *type_for(uint32_t largest)
{
	if (largest <= UINT8_MAX)
		return "uint8_t";
	return largest <= UINT16_MAX ? "uint16_t" : "uint32_t";
}

/* A string literal in plain ASCII. Two question marks could start a trigraph. */
void print_literal(const void *bytes, size_t length)
{
	putchar('"');
	for (const uint8_t *p = bytes; length--; p++) {
		if (*p < ' ' || *p > '~')
			printf("\\%03o", *p);
		else
			printf(strchr("\"\\?", *p) ? "\\%c" : "%c", *p);
	}
	putchar('"');
}

void print_numbers(const uint32_t *numbers, uint32_t count)
{
	printf("\t{");
	for (uint32_t i = 0; i < count; i++)
		printf("%s%" PRIu32 ",", i % 12 ? " " : "\n\t\t", numbers[i]);
	printf("\n\t},\n");
}

void print_pilots(const struct table *table)
{
	uint32_t *pilots = allocate(table->bucket_count, sizeof(*pilots));

	for (uint32_t i = 0; i < table->bucket_count; i++)
		pilots[i] = table->pilots[i];
	print_numbers(pilots, table->bucket_count);
	free(pilots);
}

const char *after_name(const char *p)
{
	while (isalnum((uint8_t)*p) || *p == '_' || *p == '$' || (uint8_t)*p >= 0x80)
		p++;
	return p;
}

/* Past a name, a number, a literal in quotes or else one character, in a key's or a value's text. */
const char *after_token(const char *p)
{
	char quote = *p;

	if (quote != '"' && quote != '\'')
		return after_name(p) == p ? p + 1 : after_name(p);
	for (p++; *p && *p != quote; p++)
		p += *p == '\\' && p[1];
	return p + !!*p;
}

/* A wrapper of KEYMIX_ENTRY() expands NULL, and C++ would not take what C makes of it. */
static void print_value(const char *p)
{
	bool follows_name = false;

	while (*p) {
		const char *next = after_token(p);

		if (!follows_name &&
		    (!strncmp(p, "((void *)0)", 11) || !strncmp(p, "((void*)0)", 10))) {
			printf("NULL");
			next = strchr(p, '0') + 2;
		} else {
			fwrite(p, 1, (size_t)(next - p), stdout);
		}
		follows_name = after_name(p) != p;
		p = next;
	}
}

/* The values of @entries, or of all in order if that is NULL. */
void print_values(const struct table *table, const uint32_t *entries, uint32_t count)
{
	printf("\t{\n");
	for (uint32_t i = 0; i < count; i++) {
		uint32_t entry = entries ? entry_or_first(entries[i]) : i;

		printf("\t\t{ ");
		print_value(table->entries[entry].value);
		printf(" },\n");
	}
	printf("\t},\n");
}
