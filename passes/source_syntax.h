/* A loose parser for Go.  It finds where expressions start and end, and what their operands are.
   Types are read as expressions, and control flow is passed over.  */

#ifndef ESCAPE_SOURCE_SYNTAX_H
#define ESCAPE_SOURCE_SYNTAX_H

#include "passes/source_tokens.h"

/* The comments give each kind's children.  */
enum syntax_kind {
    SYNTAX_NAME,
    SYNTAX_CONSTANT,
    SYNTAX_TYPE,
    SYNTAX_PARENTHESES, /* what is inside */
    SYNTAX_COMPOSITE,   /* the type unless it is elided; keys and elements */
    SYNTAX_FUNCTION,    /* a SYNTAX_FIELDS for each of receiver, parameters and results */
    SYNTAX_FIELDS,      /* for each field, a SYNTAX_NAME if it has one, and else a SYNTAX_TYPE */
    SYNTAX_SELECTOR,    /* the operand; also a type assertion */
    SYNTAX_INDEX,       /* the operand; the indices */
    SYNTAX_CALL,        /* the function or type; the arguments */
    SYNTAX_UNARY,       /* the operand */
    SYNTAX_BINARY,      /* both operands */
    SYNTAX_STATEMENT,   /* the expressions on both sides of its operator or after its keyword */
};

struct syntax {
    enum syntax_kind kind;
    /* PIVOT is its operator, its keyword or the bracket that opens its operands.  For a function it
       is the token after the parameters.  */
    struct token *first, *last, *pivot;
    struct syntax *parent, *child, *last_child, *sibling;
};

/* Sets the owners of TOKENS, which end with TOKEN_END.  Any sequence is accepted.  */
void source_parse(struct pool *pool, struct token *tokens);

#endif
