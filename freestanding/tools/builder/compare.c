// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A list that is linked into the builder was read by the host's compiler. So the output repeats
 * each key as the list has it, for the target's compiler to compare with what the host made of it.
 */
#include "builder.h"

/* Lone numbers and strings mean the same everywhere. */
static bool has_only_literals(const char *p)
{
	for (; *p; p = after_token(p))
		if (!strchr("0123456789\"(), ", *p))
			return false;
	return true;
}

static void print_comparison(const struct table *table, const struct list_entry *entry)
{
	/* No directory, so that the output does not depend on where the list is. */
	const char *slash = strrchr(entry->file, '/');
	char *label = new_text("%s:%" PRIu32 ": entry %s of %s", slash ? slash + 1 : entry->file,
			       entry->line, entry->written, table->name);

	printf("#define KEYMIX_FROZEN_COMPARE(entry");
	for (uint32_t i = 0; i < entry->item_count; i++)
		printf(", item%" PRIu32, i);
	printf(")");
	for (uint32_t i = 0; i < entry->item_count; i++) {
		const struct record *item = &entry->items[i];

		if (item->type == KEYMIX_FREEZE_STRING) {
			printf(" \\\n\t{ KEYMIX_FROZEN_SAME_STRING(entry, item%" PRIu32 ", ", i);
			print_literal(item->text, item->number - 1);
		} else {
			printf(" \\\n\t{ KEYMIX_FROZEN_NUMBER_IS(entry, item%" PRIu32 ", ", i);
			printf("0x%" PRIx64 "U", item->number);
		}
		printf("); }");
	}
	printf("\n\tKEYMIX_FROZEN_KEY_IS(");
	print_literal(label, strlen(label));
	printf(", %s)\n#undef KEYMIX_FROZEN_COMPARE\n", entry->written);
	free(label);
}

void print_comparisons(const struct table *table)
{
	printf("\n/* The host read the list. The target must see each name that its keys use. */\n");
	printf("KEYMIX_INLINE void %s_keymix_compare(void)\n{\n", table->name);
	for (uint32_t i = 0; i < table->count; i++)
		if (!has_only_literals(table->entries[i].written))
			print_comparison(table, &table->entries[i]);
	printf("}\n");
}
