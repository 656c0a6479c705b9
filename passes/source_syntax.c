/* Recursive descent.  Every loop takes at least one token, so text that is not Go still ends.  */

#include "passes/source_syntax.h"

/* Brackets and prefixes nested deeper than this are passed over.  */
enum { NESTING_LIMIT = 200 };

struct parser {
    struct pool *pool;
    struct token *next;
    uint32_t depth;
    /* Between `if`, `for` or `switch` and its block, a brace after a name opens the block.  */
    bool in_header;
};

static struct syntax *parse_expression(struct parser *self, int precedence);
static struct syntax *parse_type(struct parser *self);
static void parse_statements(struct parser *self);

static bool at(const struct parser *self, const char *choices)
{
    return token_is_among(self->next, choices);
}

static bool at_close(const struct parser *self)
{
    return self->next->kind == TOKEN_END || at(self, " ) ] } ");
}

static void take(struct parser *self, struct syntax *node)
{
    if (self->next->kind == TOKEN_END)
        return;
    self->next->owner = node;
    if (node)
        node->last = self->next;
    self->next++;
}

static void adopt(struct syntax *parent, struct syntax *child)
{
    if (!child)
        return;
    child->parent = parent;
    *(parent->child ? &parent->last_child->sibling : &parent->child) = child;
    parent->last_child = child;
    parent->last = child->last;
}

/* A node that starts with OPERAND, or if that is null, at the next token.  */
static struct syntax *begin(struct parser *self, enum syntax_kind kind, struct syntax *operand)
{
    struct syntax *node = POOL_NEW(self->pool, struct syntax, 1);
    node->kind = kind;
    node->first = operand ? operand->first : self->next;
    node->last = node->pivot = self->next;
    adopt(node, operand);
    return node;
}

static struct syntax *take_new(struct parser *self, enum syntax_kind kind, struct syntax *operand)
{
    struct syntax *node = begin(self, kind, operand);
    take(self, node);
    return node;
}

static void take_brackets(struct parser *self, struct syntax *node)
{
    int open = 0;
    do {
        open += at(self, " ( [ { ") - at_close(self);
        take(self, node);
    } while (open > 0);
}

/* Brackets and the expressions in them.  */
static struct syntax *parse_operands(struct parser *self, enum syntax_kind kind,
                                     struct syntax *operand)
{
    struct syntax *node = take_new(self, kind, operand);
    bool in_header = self->in_header;
    self->in_header = false;
    self->depth++;
    while (!at_close(self)) {
        struct syntax *item = at(self, " { ") && self->depth < NESTING_LIMIT
                                  ? parse_operands(self, SYNTAX_COMPOSITE, NULL)
                                  : parse_expression(self, 1);
        adopt(node, item);
        if (!item)
            take_brackets(self, node);
    }
    take(self, node);
    self->depth--;
    self->in_header = in_header;
    return node;
}

static bool starts_type(const struct token *token)
{
    return token->kind == TOKEN_NAME ||
           token_is_among(token, " * [ ( <- map chan func struct interface ");
}

/* In `(a, b)` the words are types, and in `(a, b T)` they are names.  */
static struct syntax *parse_fields(struct parser *self)
{
    struct syntax *fields = take_new(self, SYNTAX_FIELDS, NULL);
    bool named = false;
    while (!at_close(self)) {
        named |= self->next->kind == TOKEN_NAME &&
                 (starts_type(self->next + 1) || token_is(self->next + 1, "..."));
        struct syntax *field = begin(self, SYNTAX_TYPE, NULL);
        while (!at_close(self) && !at(self, " , "))
            take_brackets(self, field);
        adopt(fields, field);
        if (at(self, " , "))
            take(self, fields);
    }
    take(self, fields);
    for (struct syntax *field = fields->child; field && named; field = field->sibling) {
        field->kind = SYNTAX_NAME;
        field->last = field->first;
    }
    return fields;
}

static void parse_block(struct parser *self, struct syntax *owner)
{
    bool in_header = self->in_header;
    self->in_header = false;
    if (++self->depth < NESTING_LIMIT) {
        take(self, owner);
        parse_statements(self);
        take(self, owner);
    } else {
        take_brackets(self, owner);
    }
    self->depth--;
    self->in_header = in_header;
}

static struct syntax *parse_signature(struct parser *self)
{
    bool declared = self->depth == 0;
    struct syntax *function = take_new(self, SYNTAX_FUNCTION, NULL);
    if (declared && at(self, " ( "))
        adopt(function, parse_fields(self));
    if (declared && self->next->kind == TOKEN_NAME)
        take(self, function);
    if (at(self, " ( "))
        adopt(function, parse_fields(self));
    function->pivot = self->next;
    struct syntax *type = NULL;
    if (at(self, " ( "))
        adopt(function, parse_fields(self));
    else if ((type = parse_type(self)))
        function->last = type->last;
    return function;
}

static struct syntax *parse_type(struct parser *self)
{
    if (!starts_type(self->next) || self->depth >= NESTING_LIMIT)
        return NULL;
    struct syntax *type = begin(self, SYNTAX_TYPE, NULL);
    while (at(self, " * [ <- map chan "))
        take_brackets(self, type);
    self->depth++;
    if (at(self, " func ")) {
        struct syntax *signature = parse_signature(self);
        signature->kind = SYNTAX_TYPE;
        type->last = signature->last;
    } else if (at(self, " struct interface ")) {
        take(self, type);
        take_brackets(self, type);
    } else if (starts_type(self->next)) {
        take_brackets(self, type);
        while (at(self, " . ") && self->next[1].kind == TOKEN_NAME) {
            take(self, type);
            take(self, type);
        }
    }
    self->depth--;
    return type;
}

static struct syntax *parse_function(struct parser *self)
{
    struct syntax *function = parse_signature(self);
    if (at(self, " { "))
        parse_block(self, function);
    else
        function->kind = SYNTAX_TYPE;
    return function;
}

static struct syntax *parse_operand(struct parser *self)
{
    if (self->next->kind == TOKEN_NAME)
        return take_new(self, SYNTAX_NAME, NULL);
    if (self->next->kind == TOKEN_LITERAL)
        return take_new(self, SYNTAX_CONSTANT, NULL);
    if (at(self, " ( "))
        return parse_operands(self, SYNTAX_PARENTHESES, NULL);
    return at(self, " func ") ? parse_function(self) : parse_type(self);
}

static bool opens_literal(const struct parser *self, const struct syntax *operand)
{
    bool named = operand->kind == SYNTAX_NAME || operand->kind == SYNTAX_SELECTOR;
    return at(self, " { ") && (operand->kind == SYNTAX_TYPE || (named && !self->in_header));
}

static struct syntax *parse_primary(struct parser *self)
{
    struct syntax *node = parse_operand(self);
    while (node) {
        if (at(self, " . ")) {
            node = take_new(self, SYNTAX_SELECTOR, node);
            take_brackets(self, node);
        } else if (at(self, " ( [ ")) {
            node = parse_operands(self, at(self, " ( ") ? SYNTAX_CALL : SYNTAX_INDEX, node);
        } else if (opens_literal(self, node)) {
            node = parse_operands(self, SYNTAX_COMPOSITE, node);
        } else {
            break;
        }
    }
    return node;
}

static int precedence_of(const struct token *token)
{
    static const char *const levels[] = {" || ", " && ", " == != < <= > >= ", " + - | ^ ",
                                         " * / % << >> & &^ "};
    for (int level = 0; token->kind == TOKEN_PUNCTUATION && level < 5; level++)
        if (token_is_among(token, levels[level]))
            return level + 1;
    return 0;
}

/* An expression whose operators bind at least as tightly as PRECEDENCE; null if none starts.  */
static struct syntax *parse_expression(struct parser *self, int precedence)
{
    enum { UNARY_PRECEDENCE = 6 };
    if (self->depth >= NESTING_LIMIT)
        return NULL;
    self->depth++;
    struct syntax *node = NULL;
    if (at(self, " & * + - ! ^ <- ")) {
        node = take_new(self, SYNTAX_UNARY, NULL);
        adopt(node, parse_expression(self, UNARY_PRECEDENCE));
    } else {
        node = parse_primary(self);
    }
    while (node && precedence_of(self->next) >= precedence) {
        node = take_new(self, SYNTAX_BINARY, node);
        adopt(node, parse_expression(self, precedence_of(node->pivot) + 1));
    }
    self->depth--;
    return node;
}

/* A simple statement, or one line of a declaration.  */
static struct syntax *parse_statement(struct parser *self)
{
    struct syntax *statement = begin(self, SYNTAX_STATEMENT, NULL);
    if (at(self, " return go defer case "))
        take(self, statement);
    while (!at_close(self) && !at(self, " ; : { ")) {
        if (at(self, " = := <- += -= *= /= %= &= |= ^= <<= >>= &^= ") && statement->child &&
            self->next[-1].owner != statement) {
            statement->pivot = self->next;
            take(self, statement);
        }
        struct syntax *item = parse_expression(self, 1);
        adopt(statement, item);
        if (!item && !at(self, " ; : { "))
            take_brackets(self, statement);
        else if (at(self, " , "))
            take(self, statement);
    }
    return statement;
}

static void parse_statements(struct parser *self)
{
    while (!at_close(self)) {
        if (at(self, " { ")) {
            self->in_header = false;
            parse_block(self, NULL);
        } else if (at(self, " var const type import ")) {
            take(self, NULL);
            if (at(self, " ( "))
                parse_block(self, NULL);
        } else if (at(self, " if for switch ")) {
            /* The code of a range clause or a type switch is placed at the keyword.  */
            struct token *keyword = self->next++;
            self->in_header = true;
            if (!at_close(self) && !at(self, " ; : { "))
                keyword->owner = parse_statement(self);
        } else if (at(self, " ; : select else default ")) {
            take(self, NULL);
        } else if (self->depth == 0 && at(self, " func ")) {
            parse_function(self);
        } else {
            parse_statement(self);
        }
    }
}

void source_parse(struct pool *pool, struct token *tokens)
{
    struct parser self = {pool, tokens, 0, false};
    while (self.next->kind != TOKEN_END) {
        parse_statements(&self);
        take(&self, NULL);
    }
}
