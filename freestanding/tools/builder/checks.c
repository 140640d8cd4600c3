// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Prints assertions that the list means the same on the target as on the host. The output
 * repeats the list's #if and #define lines, between push_macro and pop_macro. In place of
 * the entries, it asserts that the target reaches the same ones and computes the same keys.
 */
#include "checks.h"

static bool is_in_section(const struct section *section, const struct table *table,
			  const char *file, uint32_t line)
{
	return line >= section->first_line && line <= section->last_line &&
	       (!section->is_included || section->owner == table) && !strcmp(file, section->file);
}

/* What the host took from a section. */
struct taken {
	struct table_entry *entries;
	uint32_t entry_count, table_count;
};

static struct taken taken_from(const struct section *section)
{
	struct taken taken = { 0 };

	for (const struct table *table = tables; table < tables + table_count; table++) {
		taken.table_count +=
			is_in_section(section, table, table->declared->file, table->declared->line);
		for (struct list_entry *entry = table->entries;
		     entry < table->entries + table->count; entry++)
			if (is_in_section(section, table, entry->listed->file, entry->listed->line))
				*APPEND(taken.entries, taken.entry_count) =
					(struct table_entry){ table, entry };
	}
	return taken;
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
	printf(" \"is in the list only %s; give both the same headers and -D\"\n", who);
}

/* The macros that stand for entries must give as many here as on the host, and the same ones. */
static void print_call_checks(const struct source *source, const struct section *section,
			      const struct taken *taken)
{
	struct needs needs = { .source = source, .condition = "" };

	for (uint32_t i = 0; i < section->call_count; i++) {
		struct token name = first_token(section->calls[i]);

		need_macro(&needs, token_text(&name));
	}
	printf("#if %s\n#undef KEYMIX_ENTRY\n#define KEYMIX_ENTRY(...) __COUNTER__\n",
	       needs.condition);
	printf("KEYMIX_FROZEN_SAME_COUNT(");
	print_location(section->file, section->first_line, section->calls[0]);
	printf(", __COUNTER__ + 1 + %" PRIu32 " == KEYMIX_FROZEN_EXPAND(", taken->entry_count);
	for (uint32_t i = 0; i < section->entry_call_count; i++)
		printf("\n\t%s", section->entry_calls[i]);
	printf(") __COUNTER__);\n");
	print_replay(source, section, taken->entries, taken->entry_count);
	printf("#endif\n");
}

/* Print a section's checks. Returns true if the target must reach it, which a #define marks. */
static bool print_section(const struct source *source, uint32_t number)
{
	const struct section *section = &source->sections[number];
	struct taken taken = taken_from(section);
	uint32_t on_host = taken.table_count + taken.entry_count;

	if (on_host < section->direct_calls) {
		if (section->is_conditional)
			print_mismatch(section, "on this target, and not on the host");
		return false;
	}
	if (section->call_count)
		print_call_checks(source, section, &taken);
	for (uint32_t i = 0; i < taken.entry_count; i++)
		print_entry_checks(source, &taken.entries[i]);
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
