// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <ctype.h>

#include "tokens.h"

bool is_name_byte(char c)
{
	return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

/* The length of a backslash and a line end at @p, or 0. */
static size_t splice_length(const char *p)
{
	if (!strncmp(p, "\\\r\n", 3))
		return 3;
	return strncmp(p, "\\\n", 2) ? 0 : 2;
}

static const char *after_comment(const char *p)
{
	const char *close;

	if (p[1] == '/') {
		while (*p && *p != '\n')
			p += splice_length(p) ? splice_length(p) : 1;
		return p;
	}
	close = strstr(p + 2, "*/");
	return close ? close + 2 : p + strlen(p);
}

/* A quote that is not closed, as in the prose under an #if 0, ends with its line. */
static const char *after_literal(const char *p)
{
	char quote = *p++;

	while (*p && *p != quote && *p != '\n') {
		if (splice_length(p))
			p += splice_length(p);
		else
			p += *p == '\\' && p[1] ? 2 : 1;
	}
	return *p == quote ? p + 1 : p;
}

static const char *skip_space(struct token *token, const char *p)
{
	for (;;) {
		if (splice_length(p)) {
			p += splice_length(p);
			continue;
		}
		if (*p == '/' && (p[1] == '/' || p[1] == '*'))
			p = after_comment(p);
		else if (isspace((unsigned char)*p))
			token->starts_line |= *p++ == '\n';
		else
			return p;
		token->follows_space = true;
	}
}

void next_token(struct token *token)
{
	const char *p = token->start + token->length;

	token->starts_line = false;
	token->follows_space = false;
	p = skip_space(token, p);
	for (; token->start < p; token->start++)
		token->line += *token->start == '\n';

	if (!*p) {
		token->kind = TOKEN_END;
		token->starts_line = true;
	} else if (is_name_byte(*p)) {
		token->kind = isdigit((unsigned char)*p) ? TOKEN_NUMBER : TOKEN_NAME;
		while (is_name_byte(*p))
			p++;
	} else {
		token->kind = TOKEN_PUNCTUATOR;
	}
	/* A name that touches a quote is a prefix, as in u8"text". */
	if (*p == '"' || *p == '\'') {
		token->kind = *p == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
		p = after_literal(p);
	} else if (token->kind == TOKEN_PUNCTUATOR) {
		p++;
	}
	token->length = (size_t)(p - token->start);
}

struct token first_token(const char *text)
{
	struct token token = { .start = text, .line = 1 };

	next_token(&token);
	token.starts_line = true;
	return token;
}

bool token_is(const struct token *token, const char *text)
{
	return token->length == strlen(text) && !memcmp(token->start, text, token->length);
}

char *token_text(const struct token *token)
{
	return memcpy(allocate(token->length, 1), token->start, token->length);
}

int depth_change(const struct token *token)
{
	return token_is(token, "(") - token_is(token, ")");
}

/* The tokens from @from up to @end, on one line and without comments. */
char *join_tokens(struct token from, const struct token *end)
{
	char *text = allocate((size_t)(end->start - from.start), 1), *to = text;

	for (; from.start < end->start; next_token(&from)) {
		if (from.follows_space && to != text)
			*to++ = ' ';
		memcpy(to, from.start, from.length);
		to += from.length;
	}
	return text;
}

bool mentions(const char *text, const char *name)
{
	for (struct token token = first_token(text); token.kind; next_token(&token))
		if (token_is(&token, name))
			return true;
	return false;
}

/* Split @text as the arguments of a macro are split. */
char **split_at_commas(const char *text, uint32_t *count)
{
	struct token token = first_token(text), from = token;
	char **parts = NULL;
	int depth = 0;

	for (*count = 0;; next_token(&token)) {
		depth += depth_change(&token);
		if (token.kind && (depth || !token_is(&token, ",")))
			continue;
		*APPEND(parts, *count) = join_tokens(from, &token);
		if (!token.kind)
			return parts;
		from = token;
		next_token(&from);
	}
}
