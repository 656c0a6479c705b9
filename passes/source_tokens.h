/* A lexer for Go, which gives each token the position that gccgo gives it.  */

#ifndef ESCAPE_SOURCE_TOKENS_H
#define ESCAPE_SOURCE_TOKENS_H

#include "passes/flow.h"

#define STACK_DIRECTIVE "//escape:stack"

enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_KEYWORD, TOKEN_LITERAL, TOKEN_PUNCTUATION };

struct token {
    enum token_kind kind;
    /* Not terminated.  A semicolon that a line's end stands for is there as any other.  */
    const char *text;
    uint32_t length;
    /* After //line directives.  Columns count bytes.  */
    struct flow_position at;
    /* The syntax node that it is directly part of, or null.  */
    struct syntax *owner;
};

struct token_list {
    /* The last is TOKEN_END.  */
    VECTOR(struct token) tokens;
    /* Where STACK_DIRECTIVE comments are.  */
    VECTOR(struct flow_position) directives;
};

/* TEXT is terminated, and must last as long as the tokens.  Any bytes are accepted.  */
struct token_list source_tokenize(struct pool *pool, const char *file, const char *text);
void token_list_free(struct token_list *list);

bool token_is(const struct token *token, const char *text);
/* CHOICES has a space before and after each.  */
bool token_is_among(const struct token *token, const char *choices);

#endif
