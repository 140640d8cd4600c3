// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Prints assertions that an entry has the same key and value on the target as on the host. */
#include "checks.h"

/* A lone number or string means the same everywhere, and so does a negated decimal number. */
static bool is_plain_literal(const char *text)
{
	struct token token = first_token(text);

	if (*text == '-')
		return text[1] != '0' && strspn(text + 1, "0123456789") == strlen(text + 1);
	return token_is(&token, text) && token.kind != TOKEN_NAME &&
	       (token.kind != TOKEN_CHARACTER || (token.length == 3 && text[1] > 0));
}

/* No directory, so that the output does not depend on where the list is. */
void print_location(const char *file, uint32_t line, const char *what)
{
	const char *slash = strrchr(file, '/');
	char *text = new_text("%s:%" PRIu32 ": %s", slash ? slash + 1 : file, line, what);

	print_literal(text, strlen(text));
	free(text);
}

static void start_check(const char *macro, const struct table *table,
			const struct list_entry *entry)
{
	char *what = new_text("entry %s of %s", entry->listed->written, table->declared->name);

	printf("%s(", macro);
	print_location(entry->listed->file, entry->listed->line, what);
	free(what);
}

/* gcc cannot assert on a character of a string, whose value depends on the sign of char. */
static bool may_index_high_byte(const char *text)
{
	for (struct token token = first_token(text); token.kind; next_token(&token))
		for (size_t i = 0; token.kind == TOKEN_STRING && i < token.length; i++)
			if (token.start[i] == '\\' || (uint8_t)token.start[i] >= 0x80)
				return true;
	return false;
}

static void print_item_check(const struct table *table, const struct list_entry *entry,
			     uint32_t item, const char *text, const char *line_end)
{
	const struct keymix_freeze_item *it = &entry->listed->items[item];
	uint32_t length = 0;
	const uint8_t *string = string_literal(entry, item, &length);

	if (it->type == KEYMIX_FREEZE_MARKER || is_plain_literal(text))
		return;
	if (string) {
		start_check("KEYMIX_FROZEN_SAME_STRING", table, entry);
		printf(", %s, ", text);
		print_literal(string, length);
		printf(");%s", line_end);
		return;
	}
	start_check("KEYMIX_FROZEN_SAME_NUMBER", table, entry);
	printf(", %s, 0x%" PRIx64 "U);%s", text, it->bits, line_end);
	if (may_index_high_byte(entry->item_texts[item])) {
		start_check("KEYMIX_FROZEN_SAME", table, entry);
		printf(", '\\x80' == %d);%s", '\x80', line_end);
	}
}

/* An expression for each item of @key, which picks it out once the target has expanded @key. */
static char **picked_items(const struct list_entry *entry, const char *key)
{
	char **items = allocate(entry->item_count, sizeof(*items));
	const char *rest = new_text("KEYMIX_FROZEN_UNWRAP(%s)", key);

	for (uint32_t i = 0; i < entry->item_count; i++) {
		items[i] = new_text("KEYMIX_FIRST_OF(%s)", rest);
		rest = new_text("KEYMIX_REST_OF(%s)", rest);
	}
	return items;
}

/* The text of each item before macro expansion, unless one macro gives several. */
static char **written_items(const struct list_entry *entry)
{
	const char *key = entry->listed->written;
	uint32_t count = 0;
	char **items = NULL;

	if (*key == '(')
		items = split_at_commas(new_text("%.*s", (int)strlen(key) - 2, key + 1), &count);
	return count == entry->item_count ? items : picked_items(entry, key);
}

static void print_expanded_checks(const struct source *source, const struct table *table,
				  const struct list_entry *entry)
{
	for (uint32_t i = 0; i < entry->item_count; i++) {
		const char *text = entry->item_texts[i];
		struct needs needs;

		if (entry->listed->items[i].type == KEYMIX_FREEZE_MARKER || is_plain_literal(text))
			continue;
		needs = needs_of(source, text, text);
		if (*needs.condition)
			printf("#if %s\n", needs.condition);
		print_item_check(table, entry, i, text, "\n");
		if (*needs.condition)
			printf("#endif\n");
	}
}

/* A target that lacks one of the key's macros checks what the host expanded it to. */
void print_entry_checks(const struct source *source, const struct table_entry *at)
{
	const struct table *table = at->table;
	struct list_entry *entry = at->entry;
	struct needs needs = needs_of(source, entry->listed->written, entry->listed->expanded);
	bool as_written = needs.has_macro && !needs.is_unrepeatable;

	entry->is_checked = true;
	if (as_written) {
		char **items = written_items(entry);

		printf("#if %s\n", needs.condition);
		for (uint32_t i = 0; i < entry->item_count; i++)
			print_item_check(table, entry, i, items[i], "\n");
		printf("#else\n");
	}
	print_expanded_checks(source, table, entry);
	if (as_written)
		printf("#endif\n");
}

/* The checks of the macro parameters keymix_key_N and keymix_value_N. */
static void print_replayed_entry(const struct source *source, const struct table_entry *at,
				 uint32_t n)
{
	const struct list_entry *entry = at->entry;
	char **items = picked_items(entry, new_text("KEYMIX_EXPAND keymix_key_%" PRIu32, n));

	for (uint32_t i = 0; i < entry->item_count; i++)
		if (!*needs_of(source, entry->item_texts[i], entry->item_texts[i]).condition)
			print_item_check(at->table, entry, i, items[i], " \\\n");
	start_check(is_integer_expression(entry->value) ? "KEYMIX_FROZEN_SAME_INTEGER" :
							  "KEYMIX_FROZEN_SAME_TEXT",
		    at->table, entry);
	printf(", keymix_value_%" PRIu32 ", (%s)); \\\n", n, entry->value);
}

/*
 * An entry that comes from another macro, such as an X macro, reaches the builder with its
 * macros already expanded by the host. So the target makes the same calls, and passes the
 * keys and values that it gets to one macro, which compares each with the host's.
 */
void print_replay(const struct source *source, const struct section *section,
		  const struct table_entry *entries, uint32_t count)
{
	struct needs needs = { .source = source, .condition = "", .seen = "" };

	for (uint32_t i = 0; i < section->entry_call_count; i++)
		need_known_macros(&needs, section->entry_calls[i]);
	if (needs.is_unrepeatable)
		return;
	printf("#if %s\n#define KEYMIX_FROZEN_COMPARE(", *needs.condition ? needs.condition : "1");
	for (uint32_t n = 0; n < count; n++)
		printf("keymix_gap_%" PRIu32 ", keymix_key_%" PRIu32 ", keymix_value_%" PRIu32
		       ", \\\n",
		       n, n, n);
	printf("...) \\\n");
	for (uint32_t n = 0; n < count; n++)
		print_replayed_entry(source, &entries[n], n);
	printf("\n#undef KEYMIX_ENTRY\n#define KEYMIX_ENTRY KEYMIX_FROZEN_AS_ARGUMENTS\n");
	printf("KEYMIX_FROZEN_REPLAY(");
	for (uint32_t i = 0; i < section->entry_call_count; i++)
		printf("\n\t%s", section->entry_calls[i]);
	printf(")\n#undef KEYMIX_FROZEN_COMPARE\n#endif\n");
}

/* For entries that the list's text does not show, as after a #line. */
void print_remaining_checks(const struct table *table)
{
	static const struct source nothing_known;

	for (uint32_t i = 0; i < table->count; i++)
		if (!table->entries[i].is_checked)
			print_expanded_checks(&nothing_known, table, &table->entries[i]);
}
