// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Prints assertions that the list means the same on the target as on the host. The output
 * repeats the list's #if and #define lines, between push_macro and pop_macro. In place of
 * the entries, it asserts that the target reaches the same ones and computes the same keys.
 */
#include "source.h"

/* Every target has these. */
static const char standard_names[] =
	"sizeof _Alignof __alignof__ __builtin_offsetof __typeof__ struct union enum const void "
	"_Bool bool true false char short int long signed unsigned float double size_t uintptr_t "
	"int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t "
	"KEYMIX_ANY KEYMIX_MASKED";

/* What the target needs before it can evaluate some text. */
struct needs {
	const struct source *source;
	const char *expanded; /* the same text after the host's macro expansion */
	const char *condition; /* for an #if, or "" */
	const char *seen; /* the names so far */
	bool is_unrepeatable; /* it uses __LINE__ or the like */
	bool has_macro;
};

static void need_macro(struct needs *needs, const char *macro)
{
	if (!mentions(needs->condition, macro))
		needs->condition = new_text("%s%sdefined(%s)", needs->condition,
					    *needs->condition ? " && " : "", macro);
}

/*
 * The preprocessor cannot ask whether an enumerator or a type is declared, so ask for its
 * header.
 */
static void need_declaration(struct needs *needs, const char *text, const struct name *name)
{
	if (name->in_key_header && !name->is_private)
		return;
	if (name->guard && !name->is_private)
		need_macro(needs, name->guard);
	else if (name->is_private || needs->source->header_count != 1)
		need_macro(needs, text);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void need_names(struct needs *needs, const char *text, const char *parameters)
{
	for (struct token token = first_token(text); token.kind; next_token(&token)) {
		char *word = token.kind == TOKEN_NAME ? token_text(&token) : NULL;
		const struct name *name;

		if (!word || mentions(standard_names, word) || mentions(parameters, word) ||
		    mentions(needs->seen, word))
			continue;
		needs->seen = new_text("%s %s", needs->seen, word);
		name = find_name(needs->source, word);
		if (mentions("__LINE__ __COUNTER__ __FILE__ __DATE__ __TIME__", word)) {
			needs->is_unrepeatable = true;
		} else if (mentions(needs->expanded, word)) {
			need_declaration(needs, word, name);
		} else {
			needs->has_macro = true;
			need_macro(needs, word);
		}
		for (uint32_t i = 0; i < name->definition_count; i++) {
			const char *body = name->definitions[i];
			int length = *body == '(' ? (int)strcspn(body, ")") : 0;

			need_names(needs, body + length,
				   new_text("__VA_ARGS__ %.*s", length, body));
		}
	}
}

static struct needs needs_of(const struct source *source, const char *text, const char *expanded)
{
	struct needs needs = {
		.source = source, .expanded = expanded, .condition = "", .seen = ""
	};

	need_names(&needs, text, "");
	return needs;
}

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
static void print_location(const char *file, uint32_t line, const char *what)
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
			     uint32_t item, const char *text)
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
		printf(");\n");
		return;
	}
	start_check("KEYMIX_FROZEN_SAME_NUMBER", table, entry);
	printf(", %s, 0x%" PRIx64 "U);\n", text, it->bits);
	if (may_index_high_byte(entry->item_texts[item])) {
		start_check("KEYMIX_FROZEN_SAME", table, entry);
		printf(", '\\x80' == %d);\n", '\x80');
	}
}

/*
 * The text of each item before macro expansion. If a macro gives several items, it is an
 * expression that picks the item out of them all.
 */
static char **written_items(const struct list_entry *entry)
{
	const char *all = entry->listed->written;
	uint32_t count;
	char **items;

	if (*all == '(')
		all = new_text("%.*s", (int)strlen(all) - 2, all + 1);
	else if (entry->item_count > 1)
		all = new_text("KEYMIX_FROZEN_UNWRAP(%s)", all);
	items = split_at_commas(all, &count);
	if (count == entry->item_count)
		return items;
	items = allocate(entry->item_count, sizeof(*items));
	for (uint32_t i = 0; i < entry->item_count; i++) {
		items[i] = new_text("KEYMIX_FIRST_OF(%s)", all);
		all = new_text("KEYMIX_REST_OF(%s)", all);
	}
	return items;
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
		print_item_check(table, entry, i, text);
		if (*needs.condition)
			printf("#endif\n");
	}
}

/* A target that lacks one of the key's macros checks what the host expanded it to. */
static void print_entry_checks(const struct source *source, const struct table *table,
			       struct list_entry *entry)
{
	struct needs needs = needs_of(source, entry->listed->written, entry->listed->expanded);
	bool as_written = needs.has_macro && !needs.is_unrepeatable;

	entry->is_checked = true;
	if (as_written) {
		char **items = written_items(entry);

		printf("#if %s\n", needs.condition);
		for (uint32_t i = 0; i < entry->item_count; i++)
			print_item_check(table, entry, i, items[i]);
		printf("#else\n");
	}
	print_expanded_checks(source, table, entry);
	if (as_written)
		printf("#endif\n");
}

static bool is_in_section(const struct section *section, const struct table *table,
			  const char *file, uint32_t line)
{
	return line >= section->first_line && line <= section->last_line &&
	       (!section->is_included || section->owner == table) && !strcmp(file, section->file);
}

/* How many tables and entries the host took from a section. With @source, print their checks. */
static uint32_t visit_section(const struct section *section, const struct source *source)
{
	uint32_t count = 0;

	for (const struct table *table = tables; table < tables + table_count; table++) {
		count +=
			is_in_section(section, table, table->declared->file, table->declared->line);
		for (uint32_t i = 0; i < table->count; i++) {
			struct list_entry *entry = &table->entries[i];

			if (!is_in_section(section, table, entry->listed->file,
					   entry->listed->line))
				continue;
			count++;
			if (source)
				print_entry_checks(source, table, entry);
		}
	}
	return count;
}

static const char *first_call(const struct section *section)
{
	if (section->direct_calls)
		return section->first_direct_call;
	return section->call_count ? section->calls[0] : "an entry";
}

static void print_mismatch(const struct section *section, const char *who)
{
	printf("#error \"keymix:\" ");
	print_location(section->file, section->first_line, first_call(section));
	printf(" \"is in the list only %s; give both the same macros\"\n", who);
}

/* The macros that stand for entries must give as many here as on the host. */
static void print_count_check(const struct source *source, const struct section *section,
			      uint32_t on_host)
{
	struct needs needs = { .source = source, .condition = "" };

	for (uint32_t i = 0; i < section->call_count; i++) {
		struct token name = first_token(section->calls[i]);

		need_macro(&needs, token_text(&name));
	}
	printf("#if %s\nKEYMIX_FROZEN_SAME_COUNT(", needs.condition);
	print_location(section->file, section->first_line, section->calls[0]);
	printf(", __COUNTER__ + 1 + %" PRIu32 " == KEYMIX_FROZEN_EXPAND(", on_host);
	for (uint32_t i = 0; i < section->call_count; i++)
		printf("\n\t%s", section->calls[i]);
	printf(") __COUNTER__);\n#endif\n");
}

/* Print a section's checks. Returns true if the target must reach it, which a #define marks. */
static bool print_section(const struct source *source, uint32_t number)
{
	const struct section *section = &source->sections[number];
	uint32_t on_host = visit_section(section, NULL);

	if (on_host < section->direct_calls) {
		if (section->is_conditional)
			print_mismatch(section, "on this target, and not on the host");
		return false;
	}
	if (section->call_count)
		print_count_check(source, section, on_host - section->direct_calls);
	visit_section(section, source);
	if (!on_host || !section->is_conditional)
		return false;
	printf("#define KEYMIX_FROZEN_REACHED_%" PRIu32 "\n", number);
	return true;
}

static bool has_calls(const struct source *source)
{
	for (uint32_t i = 0; i < source->section_count; i++)
		if (source->sections[i].call_count)
			return true;
	return false;
}

static void print_pragma_for_each_macro(const struct source *source, const char *pragma)
{
	if (has_calls(source))
		printf("#pragma %s(\"KEYMIX_ENTRY\")\n", pragma);
	for (uint32_t i = 0; i < source->macro_count; i++)
		printf("#pragma %s(\"%s\")\n", pragma, source->macros[i]);
}

void print_checks(const struct source *source)
{
	bool *must_reach = allocate(source->section_count, sizeof(*must_reach));

	printf("\n/* Any checks below compare this target's view with the host's. */\n");
	print_pragma_for_each_macro(source, "push_macro");
	if (has_calls(source))
		printf("#undef KEYMIX_ENTRY\n#define KEYMIX_ENTRY(...) __COUNTER__\n");
	for (uint32_t i = 0; i < source->section_count; i++) {
		const char *directive = source->sections[i].directive;
		struct token word = first_token(directive ? directive + 1 : "");

		if (token_is(&word, "define")) {
			next_token(&word);
			printf("#undef %.*s\n", (int)word.length, word.start);
		}
		if (directive)
			printf("%s\n", directive);
		else
			must_reach[i] = print_section(source, i);
	}
	for (uint32_t i = 0; i < source->section_count; i++) {
		if (!must_reach[i])
			continue;
		printf("#ifndef KEYMIX_FROZEN_REACHED_%" PRIu32 "\n", i);
		print_mismatch(&source->sections[i], "on the host, and not on this target");
		printf("#endif\n#undef KEYMIX_FROZEN_REACHED_%" PRIu32 "\n", i);
	}
	print_pragma_for_each_macro(source, "pop_macro");
	free(must_reach);
}

/* For entries that the list's text does not show, as after a #line. */
void print_remaining_checks(const struct table *table)
{
	static const struct source nothing_known;

	for (uint32_t i = 0; i < table->count; i++)
		if (!table->entries[i].is_checked)
			print_expanded_checks(&nothing_known, table, &table->entries[i]);
}
