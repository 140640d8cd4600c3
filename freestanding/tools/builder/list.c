// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The tables and their entries, as the list hands them over before main(). */
#include "tokens.h"

const struct keymix_freeze_marker KEYMIX_ANY[1] = { { 'a' } };
const struct keymix_freeze_marker keymix_freeze_masked[1] = { { 'm' } };

struct table *tables;
uint32_t table_count;

void keymix_freeze_open(const struct keymix_freeze_table *table)
{
	APPEND(tables, table_count)->declared = table;
}

/* In an X macro the host expands these names, and C++ would not take the result. */
static const char *with_standard_names(const char *value)
{
	static const char *const names[][2] = { { "((void *)0)", "NULL" },
						{ "(!!1)", "true" },
						{ "(!!0)", "false" } };

	for (struct token token = first_token(value); token.kind; next_token(&token)) {
		for (uint32_t i = 0; i < 3; i++) {
			int before = (int)(token.start - value);
			size_t length = strlen(names[i][0]);

			if (strncmp(token.start, names[i][0], length) != 0 ||
			    (before && is_name_byte(value[before - 1])))
				continue;
			value = new_text("%.*s%s%s", before, value, names[i][1],
					 token.start + length);
			token = first_token(value + before);
		}
	}
	return value;
}

void keymix_freeze_add(const struct keymix_freeze_entry *listed)
{
	struct table *table = &tables[table_count - 1];
	struct list_entry *entry = APPEND(table->entries, table->count);

	entry->listed = listed;
	entry->value = with_standard_names(listed->value);
	entry->item_texts = split_at_commas(listed->expanded, &entry->item_count);
	if (!*listed->value)
		entry_error(table, entry, "it has no value; write KEYMIX_ENTRY((key), value)");
}

static int by_position(const void *left, const void *right)
{
	const struct keymix_freeze_table *a = ((const struct table *)left)->declared;
	const struct keymix_freeze_table *b = ((const struct table *)right)->declared;

	if (strcmp(a->file, b->file) != 0)
		return strcmp(a->file, b->file);
	if (a->line != b->line)
		return a->line < b->line ? -1 : 1;
	return strcmp(a->name, b->name);
}

/* The tables' functions may have run in any order. */
void sort_tables(void)
{
	qsort(tables, table_count, sizeof(*tables), by_position);
}

void check_declaration(const struct table *table)
{
	const struct keymix_freeze_table *declared = table->declared;
	struct token name = first_token(declared->name);
	uint32_t types;

	split_at_commas(declared->value_type, &types);
	if (name.kind != TOKEN_NAME || !token_is(&name, declared->name))
		error_at(declared->file, declared->line,
			 "the name of a table must be an identifier, and %s is not",
			 declared->name);
	if (!*declared->value_type || types != 1)
		error_at(
			declared->file, declared->line,
			"%s needs one value type after its %s; give one that has a comma a typedef",
			declared->name, declared->key ? "key" : "name");
	if (!strncmp(declared->value_type, "const ", 6) && !strchr(declared->value_type, '*'))
		error_at(declared->file, declared->line,
			 "write the value type of %s without const: a lookup copies a value out",
			 declared->name);
	for (const struct table *earlier = tables; earlier < table; earlier++)
		if (!strcmp(earlier->declared->name, declared->name))
			error_at(declared->file, declared->line,
				 "the table at %s:%" PRIu32 " is called %s too",
				 earlier->declared->file, earlier->declared->line, declared->name);
}

/* The bytes of an item, or NULL. Only a literal will do, as a pointer's size is no length. */
const uint8_t *string_literal(const struct list_entry *entry, uint32_t item, uint32_t *length)
{
	const struct keymix_freeze_item *it = &entry->listed->items[item];

	if (it->type != KEYMIX_FREEZE_STRING)
		return NULL;
	for (struct token token = first_token(entry->item_texts[item]); token.kind;
	     next_token(&token))
		if (token.kind != TOKEN_STRING && !depth_change(&token))
			return NULL;
	*length = it->size - 1;
	return (const uint8_t *)(uintptr_t)it->bits; /* NOLINT(performance-no-int-to-ptr) */
}
