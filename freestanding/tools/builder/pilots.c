// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The search for a perfect hash. Entries fall into buckets of a few each, and each bucket gets
 * the first pilot that sends all of its entries to free slots. If one has no such pilot, the
 * search starts again with another secret. The secrets are a fixed sequence, so one list
 * always gives one table.
 */
#include "builder.h"

struct member {
	struct hashed_entry hashed;
	uint32_t entry, bucket_size;
};

static int largest_bucket_first(const void *left, const void *right)
{
	const struct member *a = left, *b = right;

	if (a->bucket_size != b->bucket_size)
		return a->bucket_size > b->bucket_size ? -1 : 1;
	return (a->hashed.bucket > b->hashed.bucket) - (a->hashed.bucket < b->hashed.bucket);
}

/* Bucket by bucket, the large ones first, as they need the most free slots. */
static struct member *sorted_members(const struct table *table, const struct hash_calls *calls)
{
	struct member *members = allocate(table->count, sizeof(*members));
	uint32_t *sizes = allocate(table->bucket_count, sizeof(*sizes));

	for (uint32_t i = 0; i < table->count; i++) {
		members[i].entry = i;
		calls->hash(table, &table->entries[i], &members[i].hashed);
		sizes[members[i].hashed.bucket]++;
	}
	for (uint32_t i = 0; i < table->count; i++)
		members[i].bucket_size = sizes[members[i].hashed.bucket];
	qsort(members, table->count, sizeof(*members), largest_bucket_first);
	free(sizes);
	return members;
}

static uint32_t *slot_for_pilot(const struct table *table, const struct hash_calls *calls,
				const struct member *member, uint32_t pilot)
{
	return &table->entry_at[calls->slot(table, &table->entries[member->entry], &member->hashed,
					    pilot)];
}

static bool place_bucket(struct table *table, const struct hash_calls *calls,
			 const struct member *bucket)
{
	for (uint32_t pilot = 0; pilot <= UINT16_MAX; pilot++) {
		uint32_t placed = 0;

		for (; placed < bucket->bucket_size; placed++) {
			uint32_t *slot = slot_for_pilot(table, calls, &bucket[placed], pilot);

			if (*slot != NO_ENTRY)
				break;
			*slot = bucket[placed].entry;
		}
		if (placed == bucket->bucket_size) {
			table->pilots[bucket->hashed.bucket] = (uint16_t)pilot;
			return true;
		}
		while (placed--)
			*slot_for_pilot(table, calls, &bucket[placed], pilot) = NO_ENTRY;
	}
	return false;
}

/* One attempt, with the table's secret and number of buckets, and 17 slots for 16 entries. */
bool find_pilots(struct table *table, const struct hash_calls *calls)
{
	struct member *members;
	uint32_t placed = 0;

	table->slot_count = table->count + table->count / 16 + 1;
	free(table->pilots);
	free(table->entry_at);
	table->pilots = allocate(table->bucket_count, sizeof(*table->pilots));
	table->entry_at = allocate(table->slot_count, sizeof(*table->entry_at));
	for (uint32_t i = 0; i < table->slot_count; i++)
		table->entry_at[i] = NO_ENTRY;

	members = sorted_members(table, calls);
	while (placed < table->count && place_bucket(table, calls, &members[placed]))
		placed += members[placed].bucket_size;
	free(members);
	return placed == table->count;
}

/*
 * For the formats whose secrets are an odd factor and a shift. It picks a power of two of
 * buckets, for 2 to 4 entries in each, and tries factors until one has pilots.
 */
bool find_factor(struct table *table, const struct hash_calls *calls, uint32_t attempts)
{
	table->secret[1] = 31;
	for (table->bucket_count = 2; table->bucket_count <= table->count / 4;
	     table->bucket_count *= 2)
		table->secret[1]--;
	for (uint32_t attempt = 0; attempt < attempts; attempt++) {
		table->secret[0] = keymix32_combine(attempt, 0) | 1;
		if (find_pilots(table, calls))
			return true;
	}
	return false;
}

/* For strings and rules, whose format has a twin that mixes more. */
void find_probe(struct table *table, const struct hash_calls *calls)
{
	if (find_factor(table, calls, QUICK_ATTEMPTS))
		return;
	table->format += KEYMIX_FROZEN_MIXED_MORE;
	if (!find_factor(table, calls, MAX_ATTEMPTS))
		no_hash_found(table);
}

void describe_hash(const struct table *table, struct keymix_frozen_hash *hash)
{
	*hash = (struct keymix_frozen_hash){ .secret = table->secret[0],
					     .shift = table->secret[1],
					     .mixes_more =
						     table->format > KEYMIX_FROZEN_WILDCARDS };
}

/* For strings and rules, whose state.a is the folded product of keymix_frozen_finish(). */
uint32_t slot_of_folded(const struct table *table, const struct list_entry *entry,
			const struct hashed_entry *hashed, uint32_t pilot)
{
	(void)entry;
	return keymix_slot_for_pilot(hashed->state.a, pilot, table->slot_count);
}

void no_hash_found(const struct table *table)
{
	give_up("no hash separates the %" PRIu32 " entries of %s; split the table", table->count,
		table->name);
}
