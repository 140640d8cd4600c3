// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reads the list as text. The compiler has shown the builder only the branches of each #if
 * that the host takes, and checks.c needs the conditions too.
 */
#include "source.h"

#define MAX_INCLUDE_DEPTH 16

struct reader {
	struct source *source;
	const char *file;
	const struct table *owner;
	uint32_t includes, conditions; /* how many of each are open */
	bool in_table;
};

static void read_sections(struct reader reader, const char *text);

/* NULL if it cannot be read. */
static char *read_file(const char *path)
{
	FILE *file = fopen(path, "rb");
	uint32_t length = 0;
	char *text = NULL;

	if (!file)
		return NULL;
	for (int c = getc(file); c != EOF; c = getc(file))
		*APPEND(text, length) = (char)c;
	*APPEND(text, length) = '\0';
	fclose(file);
	/* Compilers skip a byte order mark. */
	if (length > 3 && !memcmp(text, "\xef\xbb\xbf", 3))
		memset(text, ' ', 3);
	return text;
}

static int by_name(const void *left, const void *right)
{
	return strcmp(((const struct name *)left)->text, ((const struct name *)right)->text);
}

const struct name *find_name(const struct source *source, const char *text)
{
	static const struct name unknown;
	struct name wanted = { .text = text };
	void **found = tfind(&wanted, &source->names, by_name);

	return found ? *found : &unknown;
}

static struct name *add_name(struct source *source, const struct token *token)
{
	struct name *name = allocate(1, sizeof(*name));

	name->text = token_text(token);
	return insert_once(name, &source->names, by_name);
}

static struct section *add_section(const struct reader *reader, uint32_t line)
{
	struct section *section = APPEND(reader->source->sections, reader->source->section_count);

	section->file = reader->file;
	section->first_line = line;
	section->last_line = line;
	section->owner = reader->owner;
	section->is_included = reader->includes;
	section->is_conditional = reader->conditions;
	return section;
}

/* @name as a path from the folder of the file that is being read. */
static char *path_beside(const struct reader *reader, const char *name)
{
	const char *slash = strrchr(reader->file, '/');
	int folder = slash && *name != '/' ? (int)(slash + 1 - reader->file) : 0;

	return new_text("%.*s%s", folder, reader->file, name);
}

/* @token is the name after a #define. */
static void add_definition(struct source *source, struct token token)
{
	struct name *name = add_name(source, &token);
	struct token end;

	next_token(&token);
	for (end = token; !end.starts_line;)
		next_token(&end);
	*APPEND(name->definitions, name->definition_count) =
		new_text("%s%s", token.follows_space ? " " : "", join_tokens(token, &end));
}

/*
 * Note the names in a header. The target always includes the key's header; for any other,
 * its include guard tells whether the target does.
 */
static void read_header(const struct reader *reader, const char *name)
{
	const char *text, *guard = NULL;
	struct token token;
	bool has_key;

	if (!strncmp(name, "keymix/", 7) || !strcmp(name, "stdint.h") ||
	    !strcmp(name, "stdbool.h") || !strcmp(name, "stddef.h"))
		return;
	reader->source->header_count++;
	text = read_file(path_beside(reader, name));
	if (!text)
		return;
	has_key = mentions(text, "KEYMIX_KEY");
	token = first_token(text);
	next_token(&token);
	if (token_is(&token, "ifndef")) {
		next_token(&token);
		guard = token_text(&token);
	}
	for (bool defines = false; token.kind; next_token(&token)) {
		if (defines)
			add_definition(reader->source, token);
		defines = token_is(&token, "define");
		if (token.kind == TOKEN_NAME && has_key)
			add_name(reader->source, &token)->in_key_header = true;
		else if (token.kind == TOKEN_NAME && guard)
			add_name(reader->source, &token)->guard = guard;
	}
}

/* The table that is open at a line of the list. */
static const struct table *table_at(const char *file, uint32_t line)
{
	const struct table *open = NULL;

	for (uint32_t i = 0; i < table_count; i++)
		if (!strcmp(tables[i].declared->file, file) && tables[i].declared->line <= line)
			open = &tables[i];
	return open;
}

/* The builder has no include path, so prefer the __FILE__ of an entry from that file. */
static const char *path_of_included(const struct reader *reader, const char *name)
{
	for (uint32_t i = 0; reader->owner && i < reader->owner->count; i++) {
		const char *file = reader->owner->entries[i].listed->file;
		size_t length = strlen(file), folder = length - strlen(name);

		if (length >= strlen(name) && !strcmp(file + folder, name) &&
		    (!folder || file[folder - 1] == '/'))
			return file;
	}
	return path_beside(reader, name);
}

/* A file that is included inside a table is part of the list. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void read_included_entries(struct reader reader, const char *name, uint32_t line)
{
	const char *path, *text;

	if (!reader.includes)
		reader.owner = table_at(reader.file, line);
	path = path_of_included(&reader, name);
	text = read_file(path);
	if (text && reader.includes < MAX_INCLUDE_DEPTH) {
		reader.file = path;
		reader.includes++;
		read_sections(reader, text);
	} else {
		/* It gave the host no entry, and may give the target some. */
		struct section *section = add_section(&reader, line);

		section->direct_calls = 1;
		section->first_direct_call = new_text("the file %s", name);
	}
}

static void note_macro(struct source *source, struct token token, bool is_definition)
{
	struct name *name = add_name(source, &token);

	if (!name->is_macro)
		*APPEND(source->macros, source->macro_count) = name->text;
	name->is_macro = true;
	if (is_definition)
		add_definition(source, token);
}

static bool starts_with(const struct token *token, const char *prefix)
{
	return token->length >= strlen(prefix) && !memcmp(token->start, prefix, strlen(prefix));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void read_directive(struct reader *reader, struct token *token)
{
	struct token hash = *token, word, argument;
	bool is_branch;

	do
		next_token(token);
	while (!token->starts_line);
	word = hash;
	next_token(&word);
	if (word.starts_line)
		return;
	argument = word;
	next_token(&argument);

	if (token_is(&word, "include")) {
		char *spelled = join_tokens(argument, token);
		char *name = new_text("%.*s", (int)strlen(spelled) - 2, spelled + !!*spelled);

		if (reader->in_table)
			read_included_entries(*reader, name, hash.line);
		else
			read_header(reader, name);
		return;
	}

	is_branch =
		starts_with(&word, "if") || starts_with(&word, "el") || token_is(&word, "endif");
	if (token_is(&word, "define") || token_is(&word, "undef"))
		note_macro(reader->source, argument, token_is(&word, "define"));
	else if (!is_branch && !token_is(&word, "error"))
		return;
	add_section(reader, hash.line)->directive = join_tokens(hash, token);
	if (starts_with(&word, "if"))
		reader->conditions++;
	if (token_is(&word, "endif"))
		reader->conditions--;
}

static bool starts_directive(const struct token *token)
{
	return token->starts_line && token_is(token, "#");
}

/* Read a macro call. A directive inside its arguments is undefined in C, and is refused. */
static char *read_call(const struct reader *reader, struct section *section, struct token *token)
{
	struct token from = *token;
	bool is_split = false;
	int depth = 0;

	do {
		depth += depth_change(token);
		is_split |= starts_directive(token);
		section->last_line = token->line;
		next_token(token);
	} while (token->kind && (depth > 0 || token_is(token, "(")));
	if (is_split)
		error_at(reader->file, from.line,
			 "%s has a directive inside its parentheses; put #if around whole entries",
			 join_tokens(from, token));
	return join_tokens(from, token);
}

/* A run of calls of one macro gets its own section if it can, so that an error can name it. */
static bool ends_section(const struct reader *reader, const struct section *section,
			 const struct token *token)
{
	struct token last_call;

	if (!token->kind || starts_directive(token))
		return true;
	if (!reader->in_table || token->kind != TOKEN_NAME || token->line == section->last_line)
		return false;
	if (!section->call_count)
		return !token_is(token, "KEYMIX_ENTRY") && !token_is(token, "KEYMIX_FREEZE_END");
	last_call = first_token(section->calls[section->call_count - 1]);
	return !token_is(token, token_text(&last_call));
}

static bool may_vary(const struct name *name)
{
	return name->may_vary || name->definition_count > 1 ||
	       mentions("sizeof alignof _Alignof __alignof__ offsetof", name->text);
}

static void read_code(struct reader *reader, struct token *token)
{
	struct section *section = add_section(reader, token->line);
	void **declared = NULL; /* each a struct name */
	uint32_t count = 0;
	bool varies;

	while (!ends_section(reader, section, token)) {
		bool opens = starts_with(token, "KEYMIX_FREEZE");

		section->last_line = token->line;
		if (token_is(token, "KEYMIX_FREEZE_END")) {
			reader->in_table = false;
			next_token(token);
		} else if (opens || token_is(token, "KEYMIX_ENTRY")) {
			char *call = read_call(reader, section, token);

			if (!section->direct_calls++)
				section->first_direct_call = call;
			if (!opens)
				*APPEND(section->entry_calls, section->entry_call_count) = call;
			reader->in_table |= opens;
		} else if (token->kind == TOKEN_NAME && reader->in_table) {
			char *call = read_call(reader, section, token);

			*APPEND(section->calls, section->call_count) = call;
			*APPEND(section->entry_calls, section->entry_call_count) = call;
		} else {
			if (token->kind == TOKEN_NAME)
				*APPEND(declared, count) = add_name(reader->source, token);
			next_token(token);
		}
	}
	/* The target checks an #if around a table, but none around declarations alone. */
	varies = section->is_conditional && !section->direct_calls;
	for (uint32_t i = 0; i < count; i++)
		varies |= may_vary(declared[i]);
	for (uint32_t i = 0; i < count; i++) {
		struct name *name = declared[i];

		name->is_private = true;
		name->may_vary |= varies;
	}
	free(declared);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void read_sections(struct reader reader, const char *text)
{
	for (struct token token = first_token(text); token.kind;) {
		if (starts_directive(&token))
			read_directive(&reader, &token);
		else
			read_code(&reader, &token);
	}
}

struct source *read_source(const char *file)
{
	struct reader reader = { .source = allocate(1, sizeof(struct source)), .file = file };
	const char *text = read_file(file);

	if (!text)
		give_up("cannot read the list %s: %s; run this program where it was compiled", file,
			strerror(errno));
	read_sections(reader, text);
	return reader.source;
}
