// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The tables and their entries, from the records in a compiled list. See freeze_list.h. */
#include <ctype.h>

#include "builder.h"

struct table *tables;
uint32_t table_count;

static struct record *records;
static uint32_t record_count;
static struct key_layout *keys;
static uint32_t key_count;

static bool is_swapped; /* the target's byte order is not the host's */

/* A program that reads itself must not find the marks in its own code. */
static const volatile uint64_t inverted_marks[] = { ~KEYMIX_FREEZE_MARK, ~KEYMIX_FREEZE_KEY_MARK };

static uint64_t take_64(const char **p)
{
	uint64_t number;

	memcpy(&number, *p, sizeof(number));
	*p += sizeof(number);
	return is_swapped ? __builtin_bswap64(number) : number;
}

static uint16_t take_16(const char **p)
{
	uint16_t number;

	memcpy(&number, *p, sizeof(number));
	*p += sizeof(number);
	return is_swapped ? __builtin_bswap16(number) : number;
}

static const char *take_text(const char **p)
{
	const char *text = *p;

	*p += strlen(text) + 1;
	return text;
}

static void read_record(const char *p, const char *end)
{
	struct record *record = APPEND(records, record_count);

	record->position = take_64(&p);
	record->type = (enum keymix_freeze_type)take_64(&p);
	record->number = take_64(&p);
	record->text = p;
	if (p > end || (record->type == KEYMIX_FREEZE_STRING && record->number > (size_t)(end - p)))
		give_up("the compiled list is cut short");
}

static void read_key(const char *p)
{
	struct key_layout *key = APPEND(keys, key_count);

	key->bits = take_16(&p);
	for (uint32_t i = 0; i < KEYMIX_KEY_MAX_FIELDS; i++) {
		key->fields[i].low = take_16(&p);
		key->fields[i].width = take_16(&p);
		key->fields[i].kind = take_16(&p);
		key->count += key->fields[i].width != 0;
	}
	key->name = take_text(&p);
	for (uint32_t i = 0; i < key->count; i++)
		key->field_names[i] = take_text(&p);
}

static bool is_mark(uint64_t word, uint64_t mark)
{
	if (word != mark && word != __builtin_bswap64(mark))
		return false;
	is_swapped = word != mark;
	return true;
}

static void find_records(const char *p, const char *end)
{
	uint64_t word;

	for (; p < end; p++) {
		memcpy(&word, p, sizeof(word));
		if (is_mark(word, ~inverted_marks[0]))
			read_record(p + sizeof(word), end);
		else if (is_mark(word, ~inverted_marks[1]))
			read_key(p + sizeof(word));
	}
}

static int by_position(const void *left, const void *right)
{
	const struct record *a = left, *b = right;

	return (a->position > b->position) - (a->position < b->position);
}

static void add_table(const struct record *record)
{
	struct table *table = APPEND(tables, table_count);
	const char *p = record->text, *key;

	table->kind = record->type;
	table->line = (uint32_t)record->number;
	table->file = take_text(&p);
	table->name = take_text(&p);
	table->value_type = take_text(&p);
	key = take_text(&p);
	for (uint32_t i = 0; i < key_count; i++)
		if (!strcmp(keys[i].name, key))
			table->key = &keys[i];
	if (table->kind == KEYMIX_FREEZE_KEYS && !table->key)
		give_up("the compiled list does not describe the key %s", key);

	if (!*table->name || isdigit((uint8_t)*table->name) || *after_name(table->name))
		error_at(table->file, table->line,
			 "the name of a table must be an identifier, and %s is not", table->name);
	if (!strncmp(table->value_type, "const ", 6) && !strchr(table->value_type, '*'))
		error_at(table->file, table->line,
			 "write the value type of %s without const: a lookup copies a value out",
			 table->name);
	for (const struct table *earlier = tables; earlier < table; earlier++)
		if (!strcmp(earlier->name, table->name))
			error_at(table->file, table->line,
				 "the table at %s:%" PRIu32 " is called %s too", earlier->file,
				 earlier->line, table->name);
}

/* The entry's items are the records that follow its own. */
static void add_entry(struct table *table, const struct record *record)
{
	struct list_entry *entry = APPEND(table->entries, table->count);
	const char *p = record->text;

	entry->line = (uint32_t)record->number;
	entry->file = take_text(&p);
	entry->written = take_text(&p);
	entry->value = take_text(&p);
	entry->items = record + 1;
	while (entry->items + entry->item_count < records + record_count &&
	       entry->items[entry->item_count].type > KEYMIX_FREEZE_LISTED)
		entry->item_count++;
	if (!*entry->value)
		entry_error(table, entry, "it has no value; write KEYMIX_ENTRY((key), value)");
}

void read_list(const char *path)
{
	static const char *bytes; /* the records point into it until the program ends */
	uint32_t entry_count = 0;
	size_t size;

	bytes = read_file(path, &size);
	find_records(bytes, bytes + size);
	if (!record_count)
		give_up("%s has no KEYMIX_FREEZE() or KEYMIX_FREEZE_STRINGS(), or needs -fno-lto",
			path);
	qsort(records, record_count, sizeof(*records), by_position);
	for (const struct record *record = records; record < records + record_count; record++) {
		if (record > records && record->position == record[-1].position)
			give_up("%s holds several lists; freeze one at a time", path);
		if (record->type < KEYMIX_FREEZE_LISTED)
			add_table(record);
		if (record->type != KEYMIX_FREEZE_LISTED || !table_count)
			continue;
		if (++entry_count > KEYMIX_FREEZE_MAX_ENTRIES)
			give_up("a list holds at most %d entries", KEYMIX_FREEZE_MAX_ENTRIES);
		add_entry(&tables[table_count - 1], record);
	}
}
