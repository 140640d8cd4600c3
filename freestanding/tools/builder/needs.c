// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The target's source file may lack a header that the list includes. So a check that
 * repeats a part of the list stands under an #if, whose condition this file works out.
 */
#include "checks.h"

/* Every target has these. */
static const char standard_names[] =
	"sizeof _Alignof __alignof__ __builtin_offsetof __typeof__ struct union enum const void "
	"_Bool bool true false char short int long signed unsigned float double size_t uintptr_t "
	"int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t "
	"KEYMIX_ANY KEYMIX_MASKED";

static const char changing_names[] = "__LINE__ __COUNTER__ __FILE__ __DATE__ __TIME__";

void need_macro(struct needs *needs, const char *macro)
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
		if (mentions(changing_names, word)) {
			needs->is_unrepeatable = true;
		} else if (mentions(needs->expanded, word)) {
			need_declaration(needs, word, name);
		} else {
			/* A macro, or an argument that a macro used up, such as a key's name. */
			needs->has_macro = true;
			if (!name->in_key_header || name->is_macro || name->definition_count)
				need_macro(needs, word);
		}
		for (uint32_t i = 0; name->is_macro && i < name->definition_count; i++) {
			const char *body = name->definitions[i];
			int length = *body == '(' ? (int)strcspn(body, ")") : 0;

			need_names(needs, body + length,
				   new_text("__VA_ARGS__ %.*s", length, body));
		}
	}
}

struct needs needs_of(const struct source *source, const char *text, const char *expanded)
{
	struct needs needs = {
		.source = source, .expanded = expanded, .condition = "", .seen = ""
	};

	need_names(&needs, text, "");
	return needs;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void need_known_macros(struct needs *needs, const char *text)
{
	for (struct token token = first_token(text); token.kind; next_token(&token)) {
		char *word = token.kind == TOKEN_NAME ? token_text(&token) : NULL;
		const struct name *name = word ? find_name(needs->source, word) : NULL;

		needs->is_unrepeatable |= word && mentions(changing_names, word);
		if (!word || !name->definition_count || mentions(needs->seen, word))
			continue;
		if (!name->is_macro && !name->in_key_header)
			need_macro(needs, name->guard ? name->guard : word);
		for (uint32_t i = 0; i < name->definition_count; i++) {
			const char *outer = needs->seen;

			needs->seen = new_text("%s %s", outer, word);
			need_known_macros(needs, name->definitions[i]);
			needs->seen = outer;
		}
	}
}

/* The target never sees the list's own declarations, so it cannot check a key that uses them. */
void refuse_uncheckable_keys(const struct source *source, struct table *table)
{
	for (struct list_entry *entry = table->entries; entry < table->entries + table->count;
	     entry++) {
		const char *key = entry->listed->expanded;

		for (struct token token = first_token(key); token.kind; next_token(&token)) {
			const char *word = token.kind == TOKEN_NAME ? token_text(&token) : "";
			const struct name *name = find_name(source, word);

			if (name->is_private && !name->in_key_header && !name->guard &&
			    !mentions(standard_names, word) &&
			    (name->may_vary || mentions(key, "sizeof")))
				entry_error(table, entry,
					    "%s may differ on the target; declare it in a header",
					    word);
		}
	}
}

bool is_integer_expression(const char *text)
{
	for (struct token token = first_token(text); token.kind; next_token(&token))
		if (token.kind == TOKEN_STRING || token_is(&token, "{") || token_is(&token, ".") ||
		    (token.kind == TOKEN_NAME && !mentions(standard_names, token_text(&token))))
			return false;
	return !strstr(text, "*)") && !mentions(text, "float") && !mentions(text, "double");
}
