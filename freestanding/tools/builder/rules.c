// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Masks: which entries repeat or hide others, and tables with wildcards, format 5. */
#include "builder.h"

static const struct bits *mask_of_group(const struct table *table, uint32_t group)
{
	return &table->entries[table->first_of_group[group]].mask;
}

static int by_group_and_key(const void *left, const void *right)
{
	const struct list_entry *a = left, *b = right;

	if (a->group != b->group)
		return a->group < b->group ? -1 : 1;
	return memcmp(&a->key, &b->key, sizeof(a->key));
}

/* The earlier entry of @group that hides @entry, by matching every key that it does, or NULL. */
static const struct list_entry *find_hiding_entry(const struct table *table, void *const *earlier,
						  uint32_t group, const struct list_entry *entry)
{
	const struct bits *mask = mask_of_group(table, group);
	struct list_entry wanted = { .group = group };
	void **found;

	for (uint32_t i = 0; i < MAX_WORDS; i++) {
		if (mask->words[i] & ~entry->mask.words[i])
			return NULL;
		wanted.key.words[i] = entry->key.words[i] & mask->words[i];
	}
	found = tfind(&wanted, earlier, by_group_and_key);
	return found ? *found : NULL;
}

static uint32_t find_or_add_group(struct table *table, uint32_t entry)
{
	const struct bits *mask = &table->entries[entry].mask;

	for (uint32_t group = 0; group < table->group_count; group++)
		if (!memcmp(mask, mask_of_group(table, group), sizeof(*mask)))
			return group;
	*APPEND(table->first_of_group, table->group_count) = entry;
	return table->group_count - 1;
}

/* Also reports each entry that could never be found. */
void group_by_mask(struct table *table)
{
	void *earlier = NULL;

	for (uint32_t i = 0; i < table->count; i++) {
		struct list_entry *entry = &table->entries[i];

		if (entry->is_bad)
			continue;
		entry->group = find_or_add_group(table, i);
		for (uint32_t group = 0; group < table->group_count; group++) {
			const struct list_entry *hider =
				find_hiding_entry(table, &earlier, group, entry);

			if (hider && group == entry->group)
				conflict_error(table, entry, "repeats the key of", hider);
			else if (hider)
				conflict_error(table, entry, "is hidden by the earlier", hider);
		}
		insert_once(entry, &earlier, by_group_and_key);
	}
}

static uint32_t words_of_key(const struct table *table)
{
	return (table->declared->key_bits + 31) / 32;
}

static void hash_rule(const struct table *table, const struct list_entry *entry,
		      struct hashed_entry *out)
{
	struct keymix_frozen_rules rules = { .bits = table->declared->key_bits,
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
	if (!find_factor(table, &calls, MAX_ATTEMPTS))
		no_hash_found(table);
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
		print_words(table, mask_of_group(table, group));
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
	const struct keymix_freeze_table *declared = table->declared;

	print_layout_checks(table);
	printf("\nKEYMIX_FROZEN_RULES(%s, %s, %s, %" PRIu32 ", %" PRIu32 ", %" PRIu32
	       ", %s, %" PRIu32 ", %" PRIu32 ") = {\n",
	       declared->name, declared->key, declared->value_type, table->format,
	       table->bucket_count, table->slot_count, type_for(table->count - 1), table->count,
	       table->group_count);
	print_rule_arrays(table);
	printf("};\n\nKEYMIX_FROZEN_RULE_CALLS(%s, %s, %" PRIu32 ", 0x%08" PRIx32 "U, %" PRIu32
	       ");\n",
	       declared->name, declared->key, table->count, table->secret[0], table->secret[1]);
}
