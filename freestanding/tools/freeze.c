// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The builder of frozen maps. It runs on the host, and writes tables as C source:
 *
 *	freeze --object LIST.o [OUTPUT]   from a list that the target's compiler has compiled
 *	freeze [OUTPUT]                   from a list that is linked into this program
 *
 * With no OUTPUT it prints them. If the list is bad, it writes nothing.
 */

/* The parts are included, so that a user's command names only this file. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "builder/compare.c"
#include "builder/fields.c"
#include "builder/files.c"
#include "builder/keys.c"
#include "builder/list.c"
#include "builder/masks.c"
#include "builder/output.c"
#include "builder/pilots.c"
#include "builder/rules.c"
#include "builder/strings.c"
/* NOLINTEND(bugprone-suspicious-include) */

static void check_table(struct table *table)
{
	if (table->kind == KEYMIX_FREEZE_KEYS) {
		pack_keys(table);
		group_by_mask(table);
	} else {
		read_strings(table);
	}
}

static void build_table(struct table *table)
{
	if (table->kind != KEYMIX_FREEZE_KEYS)
		build_strings(table);
	else if (table->has_wildcards)
		build_rules(table);
	else
		build_keys(table);
}

static void print_table(const struct table *table)
{
	if (table->kind != KEYMIX_FREEZE_KEYS)
		print_strings(table);
	else if (table->has_wildcards)
		print_rules(table);
	else
		print_keys(table);
}

int main(int argc, char **argv)
{
	bool is_linked = argc < 3 || strcmp(argv[1], "--object") != 0;
	int first = is_linked ? 1 : 3;
	const char *output = argv[first];

	if (argc > first + 1 || (output && output[0] == '-'))
		give_up("usage: %s [--object LIST.o] [OUTPUT]", argv[0]);

	read_list(is_linked ? argv[0] : argv[2]);
	for (uint32_t i = 0; i < table_count; i++)
		check_table(&tables[i]);
	stop_if_errors();
	for (uint32_t i = 0; i < table_count; i++)
		build_table(&tables[i]);

	start_output(output);
	printf("%s\n#include <keymix/frozen.h>\n", FIRST_LINE);
	for (uint32_t i = 0; i < table_count; i++) {
		if (is_linked)
			print_comparisons(&tables[i]);
		print_table(&tables[i]);
	}
	finish_output(output);
	/* Not exit(), where a sanitizer would object to the memory that is still held. */
	_Exit(EXIT_SUCCESS);
}
