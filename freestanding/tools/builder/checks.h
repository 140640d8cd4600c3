/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the files share that print the target's checks of a list. */
#ifndef KEYMIX_BUILDER_CHECKS_H
#define KEYMIX_BUILDER_CHECKS_H

#include "source.h"

/* needs.c */

/* What the target needs before it can evaluate some text. */
struct needs {
	const struct source *source;
	const char *expanded; /* the same text after the host's macro expansion */
	const char *condition; /* for an #if, or "" */
	const char *seen; /* the names so far */
	bool is_unrepeatable; /* it uses __LINE__ or the like */
	bool has_macro;
};

struct needs needs_of(const struct source *source, const char *text, const char *expanded);
void need_macro(struct needs *needs, const char *macro);
/* For text whose expansion is not at hand: the macros of the list's headers that it leads to. */
void need_known_macros(struct needs *needs, const char *text);
/* Whether any target can evaluate it. */
bool is_integer_expression(const char *text);

/* entry_checks.c */

struct table_entry {
	const struct table *table;
	struct list_entry *entry;
};

void print_location(const char *file, uint32_t line, const char *what);
void print_entry_checks(const struct source *source, const struct table_entry *at);
void print_replay(const struct source *source, const struct section *section,
		  const struct table_entry *entries, uint32_t count);

#endif
