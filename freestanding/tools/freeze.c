// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The host step of a frozen map. Link it with a KEYMIX_FREEZE() list and run it:
 *
 *	cc -Iinclude tools/freeze.c routes.list.c -o freeze-routes
 *	./freeze-routes routes.inc
 *
 * With no argument it prints the table. If the list is bad, it writes nothing.
 */
#include <inttypes.h>
#include <keymix/freeze.h>
#include <stdio.h>
#include <string.h>

#include "perfect.h"

static const struct keymix_freeze_list *const list = &keymix_freeze_list;

/* The key's named fields. */
static struct field {
	const char *name;
	int name_length;
	uint32_t shift;
	uint8_t facts;
} fields[KEYMIX_KEY_MAX_FIELDS];
static uint32_t field_count, key_bits;

static struct packed *keys;
static uint32_t count;

static void *allocate(size_t elements, size_t size)
{
	void *memory = calloc(elements, size);

	if (!memory) {
		perror(list->name);
		exit(EXIT_FAILURE);
	}
	return memory;
}

static void read_layout(void)
{
	struct keymix_layout layout;

	list->layout(&layout);
	key_bits = layout.bits;
	for (uint32_t shift = key_bits; shift; layout.fields++) {
		int length = (int)strcspn(layout.names, " ");

		shift -= KEYMIX_LAYOUT_WIDTH(*layout.fields);
		if (*layout.fields & KEYMIX_LAYOUT_RESERVED)
			continue;
		fields[field_count++] =
			(struct field){ layout.names, length, shift, *layout.fields };
		layout.names += length + 1;
	}
}

static void blame(const struct keymix_freeze_entry *entry)
{
	fprintf(stderr, "%s:%" PRIu32 ": error: entry %s of %s: ", entry->file, entry->line,
		entry->key_text, list->name);
}

static bool pack(struct packed *key, const struct keymix_freeze_entry *entry)
{
	if (!*entry->value_text) {
		blame(entry);
		fprintf(stderr, "it has no value\n");
		return false;
	}
	if (entry->field_count != field_count) {
		blame(entry);
		fprintf(stderr, "key %s has %" PRIu32 " fields\n", list->key, field_count);
		return false;
	}
	for (uint32_t i = 0; i < field_count; i++) {
		uint32_t width = KEYMIX_LAYOUT_WIDTH(fields[i].facts);
		bool is_signed = fields[i].facts & KEYMIX_LAYOUT_SIGNED;
		keymix_exact value = entry->fields[i];
		keymix_exact limit = (keymix_exact)1 << (width - is_signed);

		if (value >= limit || value < (is_signed ? -limit : 0)) {
			blame(entry);
			fprintf(stderr, "field %.*s does not fit its %" PRIu32 " %s bits\n",
				fields[i].name_length, fields[i].name, width,
				is_signed ? "signed" : "unsigned");
			return false;
		}
		keymix_key_put(key, key_bits, fields[i].shift, width, (uint64_t)value,
			       KEYMIX_REPLACE);
	}
	return true;
}

static int by_key_then_position(const void *left, const void *right)
{
	uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
	int order = memcmp(&keys[a], &keys[b], sizeof(*keys));

	return order ? order : (a > b) - (a < b);
}

static bool keys_are_distinct(void)
{
	uint32_t *order = allocate(count, sizeof(*order));
	bool distinct = true;

	for (uint32_t i = 0; i < count; i++)
		order[i] = i;
	qsort(order, count, sizeof(*order), by_key_then_position);
	for (uint32_t i = 1; i < count; i++) {
		const struct keymix_freeze_entry *first = &list->entries[order[i - 1]];

		if (memcmp(&keys[order[i - 1]], &keys[order[i]], sizeof(*keys)) != 0)
			continue;
		blame(&list->entries[order[i]]);
		fprintf(stderr, "it repeats the key of entry %s at %s:%" PRIu32 "\n",
			first->key_text, first->file, first->line);
		distinct = false;
	}
	free(order);
	return distinct;
}

static bool read_keys(void)
{
	bool good = true;

	while (list->entries[count].fields)
		count++;
	if (!count) {
		fprintf(stderr, "error: the list of %s has no entry\n", list->name);
		return false;
	}
	keys = allocate(count, sizeof(*keys));
	for (uint32_t i = 0; i < count; i++)
		good &= pack(&keys[i], &list->entries[i]);
	return good && keys_are_distinct();
}

static void print_key(const struct packed *key)
{
	printf("\t\t{ { ");
	if (key_bits <= 64)
		printf("0x%" PRIx64 "U ", keymix64_key_word(key, key_bits, 0));
	for (uint32_t i = 0; key_bits > 64 && i < KEYMIX_WORDS(key_bits); i++)
		printf("0x%" PRIx32 "U, ", keymix32_key_word(key, key_bits, i));
	printf("} },\n");
}

/* A spare slot repeats the first entry. */
static uint32_t entry_at(const struct table *t, uint32_t slot)
{
	return t->entry_at[slot] == NO_ENTRY ? 0 : t->entry_at[slot];
}

static void print_table(const struct table *t)
{
	printf("/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */\n");
	printf("#include <keymix/frozen.h>\n\n");
	printf("KEYMIX_FROZEN_KEY(%s, KEYMIX_BITS(%s) == %" PRIu32 ");\n", list->name, list->key,
	       key_bits);
	for (const struct field *f = fields; f < fields + field_count; f++)
		printf("KEYMIX_FROZEN_KEY(%s, KEYMIX_FIELD_IS(%s, %.*s, %" PRIu32 ", %uU));\n",
		       list->name, list->key, f->name_length, f->name, f->shift, f->facts);

	printf("\nKEYMIX_FROZEN_TABLE(%s, %s, %s, %" PRIu32 ", %" PRIu32 ", %" PRIu32 ") = {\n\t{",
	       list->name, list->key, list->value_type, t->frozen.format, t->frozen.buckets,
	       t->frozen.slot_count);
	for (uint32_t i = 0; i < t->frozen.buckets; i++)
		printf("%s%u,", i % 12 ? " " : "\n\t\t", t->pilots[i]);
	printf("\n\t},\n\t{\n");
	for (uint32_t i = 0; i < t->frozen.slot_count; i++)
		print_key(&keys[entry_at(t, i)]);
	printf("\t},\n\t{\n");
	for (uint32_t i = 0; i < t->frozen.slot_count; i++)
		printf("\t\t{ %s },\n", list->entries[entry_at(t, i)].value_text);
	printf("\t},\n};\n\n");
	printf("KEYMIX_FROZEN_CALLS(%s, %s, %" PRIu32 ", 0x%08" PRIx32 "U, 0x%08" PRIx32 "U);\n",
	       list->name, list->key, count, t->frozen.secret[0], t->frozen.secret[1]);
}

int main(int argc, char **argv)
{
	static struct table table;

	if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
		fprintf(stderr, "usage: %s [OUTPUT]\n", argv[0]);
		return EXIT_FAILURE;
	}
	read_layout();
	if (!read_keys())
		return EXIT_FAILURE;
	if (!find_table(&table, keys, count, key_bits)) {
		fprintf(stderr, "error: no seed parts the keys of %s\n", list->name);
		return EXIT_FAILURE;
	}
	if (argc == 1 || freopen(argv[1], "w", stdout)) {
		print_table(&table);
		if (!ferror(stdout) && !fclose(stdout))
			return EXIT_SUCCESS;
	}
	perror(argc == 2 ? argv[1] : "standard output");
	return EXIT_FAILURE;
}
