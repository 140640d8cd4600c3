// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tables with wildcards: formats 5 and 8. */
#include "builder.h"

static uint32_t words_of_key(const struct table *table)
{
	return (table->key->bits + 31) / 32;
}

static void hash_rule(const struct table *table, const struct list_entry *entry,
		      struct hashed_entry *out)
{
	struct keymix_frozen_rules rules = { .bits = table->key->bits,
					     .words = words_of_key(table) };
	union packed_key key = { { 0 } };
	struct keymix32_state s;

	describe_hash(table, &rules.hash);
	to_packed_key(table, &entry->key, &key);
	keymix_rule_hash(&rules, &s, KEYMIX_FROZEN_FIRST_TAG + entry->group, &key,
			 entry->mask.words);
	out->bucket = keymix_frozen_finish(&rules.hash, &s, &out->state.a);
}

void build_rules(struct table *table)
{
	static const struct hash_calls calls = { hash_rule, slot_of_folded };

	table->format = KEYMIX_FROZEN_WILDCARDS;
	find_probe(table, &calls);
}

static void print_words(const struct table *table, const struct bits *bits)
{
	for (uint32_t i = 0; i < words_of_key(table); i++)
		printf("%s0x%" PRIx32 "U,", i ? " " : "", bits->words[i]);
}

static void print_rule_arrays(const struct table *table)
{
	uint32_t *rule_at = allocate(table->slot_count, sizeof(*rule_at));

	print_pilots(table);
	for (uint32_t i = 0; i < table->slot_count; i++)
		rule_at[i] = entry_or_first(table->entry_at[i]);
	print_numbers(rule_at, table->slot_count);
	free(rule_at);

	printf("\t{\n");
	for (uint32_t group = 0; group < table->group_count; group++) {
		printf("\t\t%" PRIu32 ", ", table->first_of_group[group]);
		print_words(table, &table->entries[table->first_of_group[group]].mask);
		printf("\n");
	}
	printf("\t\t%" PRIu32 ",\n\t},\n\t{\n", table->count);
	for (uint32_t i = 0; i < table->count; i++) {
		printf("\t\t");
		print_words(table, &table->entries[i].key);
		printf(" ");
		print_words(table, &table->entries[i].mask);
		printf("\n");
	}
	printf("\t},\n");
	print_values(table, NULL, table->count);
}

void print_rules(const struct table *table)
{
	print_layout_checks(table);
	printf("\nKEYMIX_FROZEN_RULES(%s, %s, %s, %" PRIu32 ", %" PRIu32 ", %" PRIu32
	       ", %s, %" PRIu32 ", %" PRIu32 ") = {\n",
	       table->name, table->key->name, table->value_type, table->format, table->bucket_count,
	       table->slot_count, type_for(table->count - 1), table->count, table->group_count);
	print_rule_arrays(table);
	printf("};\n\nKEYMIX_FROZEN_RULE_CALLS(%s, %s, %" PRIu32 ", 0x%08" PRIx32 "U, %" PRIu32
	       ");\n",
	       table->name, table->key->name, table->count, table->secret[0], table->secret[1]);
}
