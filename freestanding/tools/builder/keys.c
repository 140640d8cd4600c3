// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tables of exact keys: formats 1 and 2. */
#include "builder.h"

/* The quick hash has 32 bits, so its collisions grow with the number of keys. */
#define MAX_QUICK_KEYS 8192

/* The key as a struct of its type holds it. */
void to_packed_key(const struct table *table, const struct bits *bits, union packed_key *key)
{
	for (uint32_t i = 0; 64 * i < table->key->bits; i++)
		keymix_key_store(key, table->key->bits, i,
				 (uint64_t)bits->words[2 * i + 1] << 32 | bits->words[2 * i]);
}

static struct keymix_frozen describe_keys(const struct table *table)
{
	return (struct keymix_frozen){ .format = table->format,
				       .secret = { table->secret[0], table->secret[1] },
				       .buckets = table->bucket_count,
				       .slot_count = table->slot_count };
}

static void hash_key(const struct table *table, const struct list_entry *entry,
		     struct hashed_entry *out)
{
	struct keymix_frozen frozen = describe_keys(table);
	union packed_key key = { { 0 } };

	to_packed_key(table, &entry->key, &key);
	out->bucket = keymix_frozen_bucket(&frozen, &out->state, &key, table->key->bits);
}

static uint32_t slot_of_key(const struct table *table, const struct list_entry *entry,
			    const struct hashed_entry *hashed, uint32_t pilot)
{
	struct keymix_frozen frozen = describe_keys(table);

	/* Only a key of over 64 bits is read again, and such a key is an array of words. */
	return keymix_frozen_slot(&frozen, &hashed->state, entry->key.words, table->key->bits,
				  pilot);
}

void build_keys(struct table *table)
{
	static const struct hash_calls calls = { hash_key, slot_of_key };

	table->format = KEYMIX_FROZEN_QUICK;
	if (table->count <= MAX_QUICK_KEYS && find_factor(table, &calls, QUICK_ATTEMPTS))
		return;

	table->format = KEYMIX_FROZEN_GENERAL;
	table->bucket_count = (table->count + 2) / 3;
	for (uint32_t attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
		table->secret[0] = keymix32_combine(attempt, 0);
		table->secret[1] = keymix32_combine(attempt, 1);
		if (find_pilots(table, &calls))
			return;
	}
	no_hash_found(table);
}

static void print_key(const struct bits *key, uint32_t bits)
{
	printf("\t\t{ { ");
	if (bits <= 64)
		printf("0x%" PRIx64 "U ", (uint64_t)key->words[1] << 32 | key->words[0]);
	for (uint32_t i = 0; bits > 64 && 32 * i < bits; i++)
		printf("0x%" PRIx32 "U, ", key->words[i]);
	printf("} },\n");
}

static void print_key_arrays(const struct table *table)
{
	printf("{\n");
	print_pilots(table);
	printf("\t{\n");
	for (uint32_t i = 0; i < table->slot_count; i++) {
		uint32_t entry = entry_or_first(table->entry_at[i]);

		print_key(&table->entries[entry].key, table->key->bits);
	}
	printf("\t},\n");
	print_values(table, table->entry_at, table->slot_count);
	printf("}");
}

void print_keys(const struct table *table)
{
	print_layout_checks(table);
	printf("\nKEYMIX_FROZEN_TABLE(%s, %s, %s, %" PRIu32 ", %" PRIu32 ", %" PRIu32 ") = ",
	       table->name, table->key->name, table->value_type, table->format, table->bucket_count,
	       table->slot_count);
	if (table->count)
		print_key_arrays(table);
	else
		printf("KEYMIX_FROZEN_EMPTY");
	printf(";\n\nKEYMIX_FROZEN_CALLS(%s, %s, %" PRIu32 ", 0x%08" PRIx32 "U, 0x%08" PRIx32
	       "U);\n",
	       table->name, table->key->name, table->count, table->secret[0], table->secret[1]);
}
