// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The host step of frozen maps. Link it with a list, and run it in the same directory:
 *
 *	cc -Iinclude tools/freeze.c routes.list.c -o freeze-routes
 *	./freeze-routes routes.inc
 *
 * With no argument it prints the tables. If the list is bad, it writes nothing.
 */

#include <sys/stat.h>

/* The parts are included, so that a user's command names only this file. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "builder/checks.c"
#include "builder/entry_checks.c"
#include "builder/fields.c"
#include "builder/keys.c"
#include "builder/list.c"
#include "builder/needs.c"
#include "builder/output.c"
#include "builder/pilots.c"
#include "builder/rules.c"
#include "builder/source.c"
#include "builder/strings.c"
#include "builder/tokens.c"
/* NOLINTEND(bugprone-suspicious-include) */

static bool is_same_file(const char *a, const char *b)
{
	struct stat first, second;

	return !stat(a, &first) && !stat(b, &second) && first.st_dev == second.st_dev &&
	       first.st_ino == second.st_ino;
}

/* Whether @path, however it is spelled, holds the table or one of its entries. */
static bool is_source_of(const struct table *table, const char *path)
{
	const char *file = table->declared->file;

	for (uint32_t i = 0; i < table->count; i++) {
		if (!strcmp(file, table->entries[i].listed->file))
			continue;
		if (is_same_file(file, path))
			return true;
		file = table->entries[i].listed->file;
	}
	return is_same_file(file, path);
}

static void check_table(struct table *table)
{
	check_declaration(table);
	if (table->declared->kind == KEYMIX_FREEZE_KEYS) {
		pack_keys(table);
		group_by_mask(table);
	} else {
		read_strings(table);
	}
}

static void build_table(struct table *table)
{
	if (table->declared->kind != KEYMIX_FREEZE_KEYS)
		build_strings(table);
	else if (table->has_wildcards)
		build_rules(table);
	else
		build_keys(table);
}

static void print_table(const struct table *table)
{
	if (table->declared->kind != KEYMIX_FREEZE_KEYS)
		print_strings(table);
	else if (table->has_wildcards)
		print_rules(table);
	else
		print_keys(table);
}

/* Tables from one file follow each other. */
static bool starts_a_file(const struct table *table)
{
	return table == tables || strcmp(table->declared->file, table[-1].declared->file) != 0;
}

static void print_tables(void)
{
	printf("/* Generated from a KEYMIX_FREEZE() list. Edit the list, not this file. */\n");
	printf("#include <keymix/frozen.h>\n");
	for (uint32_t i = 0; i < table_count; i++)
		if (tables[i].source)
			print_checks(tables[i].source);
	for (uint32_t i = 0; i < table_count; i++) {
		print_remaining_checks(&tables[i]);
		print_table(&tables[i]);
	}
}

int main(int argc, char **argv)
{
	const struct source *source = NULL;

	if (argc > 2 || (argc == 2 && argv[1][0] == '-'))
		give_up("usage: %s [OUTPUT]", argv[0]);
	if (!table_count)
		give_up("the list has no KEYMIX_FREEZE() or KEYMIX_FREEZE_STRINGS()");

	sort_tables();
	for (struct table *table = tables; table < tables + table_count; table++) {
		if (argc == 2 && is_source_of(table, argv[1]))
			give_up("%s is the list; name the file to write, such as %s.inc", argv[1],
				table->declared->name);
		check_table(table);
		if (starts_a_file(table))
			table->source = read_source(table->declared->file);
		source = table->source ? table->source : source;
		refuse_uncheckable_keys(source, table);
	}
	stop_if_errors();
	for (uint32_t i = 0; i < table_count; i++)
		build_table(&tables[i]);

	if (argc == 1 || freopen(argv[1], "w", stdout)) {
		print_tables();
		/* Not exit(), where a sanitizer would object to the memory that is still held. */
		if (!ferror(stdout) && !fclose(stdout))
			_Exit(EXIT_SUCCESS);
	}
	give_up("cannot write %s: %s", argc == 2 ? argv[1] : "the tables", strerror(errno));
}
