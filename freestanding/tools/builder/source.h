/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A list's text, split into sections: each directive, and the code between two of them. */
#ifndef KEYMIX_BUILDER_SOURCE_H
#define KEYMIX_BUILDER_SOURCE_H

#include "tokens.h"

struct section {
	const char *directive; /* its text, or NULL for code */
	const char *file;
	uint32_t first_line, last_line;
	const struct table *owner; /* the table that includes the file, if one does */
	bool is_included, is_conditional;
	uint32_t direct_calls; /* its uses of KEYMIX_ENTRY and KEYMIX_FREEZE */
	const char *first_direct_call; /* the first of those, with its arguments */
	char **calls; /* other macros inside a table, which expand to entries */
	char **entry_calls; /* those and the uses of KEYMIX_ENTRY, in order */
	uint32_t call_count, entry_call_count;
};

/* What the list says about an identifier. */
struct name {
	const char *text;
	char **definitions; /* of a macro of the list or its headers: the text after its name */
	uint32_t definition_count;
	bool is_macro; /* the list defines or undefines it */
	bool is_private; /* it is in the list's own declarations */
	bool may_vary; /* and one of those may depend on the target */
	bool in_key_header;
	const char *guard; /* the include guard of another header that has it */
};

struct source {
	struct section *sections;
	uint32_t section_count;
	void *names; /* a tree of struct name */
	const char **macros; /* those of the list */
	uint32_t macro_count;
	uint32_t header_count; /* without keymix's own and the standard ones */
};

const struct name *find_name(const struct source *source, const char *text);

#endif
