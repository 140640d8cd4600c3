// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tables of strings: formats 3, 4, 6 and 7. */
#include <ctype.h>

#include "builder.h"

/* With part of each string hashed, a few failures mean that two strings share that part. */
#define PARTIAL_ATTEMPTS 4

static bool ignores_case(const struct table *table)
{
	return table->kind == KEYMIX_FREEZE_TEXT_NOCASE;
}

static int by_string(const void *left, const void *right)
{
	const struct list_entry *a = left, *b = right;

	if (a->length != b->length)
		return a->length < b->length ? -1 : 1;
	return memcmp(a->string, b->string, a->length);
}

/* The builder stays in the C locale, where tolower() knows only ASCII. */
static int by_lower_case(const void *left, const void *right)
{
	const struct list_entry *a = left, *b = right;
	int order = (a->length > b->length) - (a->length < b->length);

	for (uint32_t i = 0; !order && i < a->length; i++)
		order = tolower(a->string[i]) - tolower(b->string[i]);
	return order;
}

void read_strings(struct table *table)
{
	void *earlier = NULL;

	for (uint32_t i = 0; i < table->count; i++) {
		struct list_entry *entry = &table->entries[i];
		const struct list_entry *first;

		if (entry->item_count != 1 || entry->items->type != KEYMIX_FREEZE_STRING ||
		    IS_MARKER(entry->items, KEYMIX_ANY)) {
			entry_error(table, entry,
				    "its key must be one string literal, with no wildcard");
			continue;
		}
		entry->string = (const uint8_t *)entry->items->text;
		entry->length = (uint32_t)entry->items->number - 1;
		first = insert_once(entry, &earlier,
				    ignores_case(table) ? by_lower_case : by_string);
		if (first != entry && by_string(first, entry))
			conflict_error(table, entry, "differs only in case from", first);
		else if (first != entry)
			conflict_error(table, entry, "repeats the key of", first);
	}
}

static void hash_string(const struct table *table, const struct list_entry *entry,
			struct hashed_entry *out)
{
	struct keymix_frozen_strings strings = { .hashed = table->hashed,
						 .ignore_case = ignores_case(table) };
	struct keymix_text_ends ends;
	struct keymix32_state s;

	describe_hash(table, &strings.hash);
	keymix_text_read_ends(&strings, &ends, entry->string, entry->length, false);
	keymix_text_hash(&strings, &s, &ends, entry->string, entry->length);
	out->bucket = keymix_frozen_finish(&strings.hash, &s, &out->state.a);
}

void build_strings(struct table *table)
{
	static const struct hash_calls calls = { hash_string, slot_of_folded };

	table->format = ignores_case(table) ? KEYMIX_FROZEN_TEXT_NOCASE : KEYMIX_FROZEN_TEXT;
	for (table->hashed = KEYMIX_FROZEN_HASH_ENDS_4; table->hashed < KEYMIX_FROZEN_HASH_ALL;
	     table->hashed++)
		if (find_factor(table, &calls, PARTIAL_ATTEMPTS))
			return;
	find_probe(table, &calls);
}

/* As single characters, since compilers limit the length of a string literal. */
static void print_characters(const struct list_entry *entry)
{
	for (uint32_t i = 0; i < entry->length; i++) {
		uint8_t c = entry->string[i];

		printf("%s", i % 16 ? " " : "\n\t\t");
		printf(isprint(c) && c != '\'' && c != '\\' ? "'%c'," : "%u,", c);
	}
}

static void print_fingerprints(const struct table *table)
{
	uint32_t *fingerprints = allocate(table->slot_count, sizeof(*fingerprints));

	for (uint32_t slot = 0; slot < table->slot_count; slot++) {
		struct hashed_entry hashed;

		if (table->entry_at[slot] == NO_ENTRY)
			continue;
		hash_string(table, &table->entries[table->entry_at[slot]], &hashed);
		fingerprints[slot] = keymix_text_fingerprint(hashed.state.a);
	}
	printf("#if KEYMIX_FROZEN_AVOIDS_BRANCHES\n");
	print_numbers(fingerprints, table->slot_count);
	printf("#else\n\t{ 0 },\n#endif\n");
	free(fingerprints);
}

static void print_string_arrays(const struct table *table)
{
	uint32_t *starts = allocate(table->slot_count + 1, sizeof(*starts));
	uint32_t *order = allocate(table->count, sizeof(*order));

	for (uint32_t slot = 0; slot < table->slot_count; slot++) {
		uint32_t entry = table->entry_at[slot];

		starts[slot + 1] = starts[slot];
		if (entry == NO_ENTRY)
			continue;
		starts[slot + 1] += table->entries[entry].length;
		order[entry] = slot;
	}
	printf("{\n");
	print_pilots(table);
	print_numbers(starts, table->slot_count + 1);
	print_numbers(order, table->count);
	print_fingerprints(table);
	printf("\t{%s", starts[table->slot_count] ? "" : " 0");
	for (uint32_t slot = 0; slot < table->slot_count; slot++)
		if (table->entry_at[slot] != NO_ENTRY)
			print_characters(&table->entries[table->entry_at[slot]]);
	printf("\n\t},\n");
	print_values(table, table->entry_at, table->slot_count);
	printf("}");
	free(starts);
	free(order);
}

void print_strings(const struct table *table)
{
	/* No length lies between these in an empty table. */
	uint32_t shortest = table->count ? UINT32_MAX : 1, longest = 0, bytes = 0;

	for (uint32_t i = 0; i < table->count; i++) {
		uint32_t length = table->entries[i].length;

		shortest = length < shortest ? length : shortest;
		longest = length > longest ? length : longest;
		bytes += length;
	}
	printf("\nKEYMIX_FROZEN_STRINGS(%s, %s, %" PRIu32 ", %" PRIu32 ", %" PRIu32
	       ", %s, %s, %" PRIu32 ", %" PRIu32 ") = ",
	       table->name, table->value_type, table->format, table->bucket_count,
	       table->slot_count, type_for(bytes), type_for(table->slot_count - 1), table->count,
	       bytes);
	if (table->count)
		print_string_arrays(table);
	else
		printf("KEYMIX_FROZEN_EMPTY");
	printf(";\n\nKEYMIX_FROZEN_STRING_CALLS(%s, %" PRIu32 ", %" PRIu32 ", %" PRIu32 ", %" PRIu32
	       ", 0x%08" PRIx32 "U, %" PRIu32 ");\n",
	       table->name, table->count, shortest, longest, table->hashed, table->secret[0],
	       table->secret[1]);
}
