/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* As much of C's lexical rules as it takes to find names, literals, commas and directives. */
#ifndef KEYMIX_BUILDER_TOKENS_H
#define KEYMIX_BUILDER_TOKENS_H

#include "builder.h"

enum token_kind {
	TOKEN_END,
	TOKEN_NAME,
	TOKEN_NUMBER,
	TOKEN_STRING,
	TOKEN_CHARACTER,
	TOKEN_PUNCTUATOR
};

struct token {
	const char *start;
	size_t length;
	enum token_kind kind;
	uint32_t line;
	bool starts_line, follows_space;
};

bool is_name_byte(char c);
struct token first_token(const char *text);
void next_token(struct token *token);
bool token_is(const struct token *token, const char *text);
char *token_text(const struct token *token);
char *join_tokens(struct token from, const struct token *end);
bool mentions(const char *text, const char *name);
char **split_at_commas(const char *text, uint32_t *count);

/* How a token changes the depth of parentheses. */
int depth_change(const struct token *token);

#endif
