/* The compiler has already accepted the text, so this only has to find where tokens end.  */

#include "passes/source_tokens.h"

#include <stdlib.h>
#include <string.h>

#include <libiberty/safe-ctype.h>

static const char keywords[] = " break case chan const continue default defer else fallthrough for "
                               "func go goto if import interface map package range return select "
                               "struct switch type var ";
static const char long_operators[] = " <<= >>= &^= ... += -= *= /= %= &= |= ^= << >> &^ && || <- "
                                     "++ -- == != <= >= := ";
static const char byte_order_mark[] = "\xef\xbb\xbf";

struct lexer {
    struct pool *pool;
    struct token_list list;
    const char *next, *line_start;
    const char *file;
    uint32_t line;
};

bool token_is(const struct token *token, const char *text)
{
    return strncmp(token->text, text, token->length) == 0 && text[token->length] == '\0';
}

bool token_is_among(const struct token *token, const char *choices)
{
    if (token->kind == TOKEN_LITERAL || token->kind == TOKEN_END)
        return false;
    for (const char *space = choices; space; space = strchr(space + 1, ' '))
        if (space[1] == token->text[0] && strncmp(space + 1, token->text, token->length) == 0 &&
            space[token->length + 1] == ' ')
            return true;
    return false;
}

static struct flow_position here(const struct lexer *self)
{
    return (struct flow_position){self->file, self->line,
                                  (uint32_t)(self->next - self->line_start) + 1};
}

static void advance(struct lexer *self, size_t length)
{
    for (; length > 0; length--) {
        if (*self->next++ == '\n') {
            self->line++;
            self->line_start = self->next;
        }
    }
}

static void end_line(struct lexer *self)
{
    if (self->list.tokens.count == 0)
        return;
    const struct token *last = &self->list.tokens.items[self->list.tokens.count - 1];
    if (last->kind == TOKEN_NAME || last->kind == TOKEN_LITERAL ||
        token_is_among(last, " ) ] } ++ -- break continue fallthrough return "))
        VECTOR_PUSH(self->list.tokens, (struct token){TOKEN_PUNCTUATION, ";", 1, here(self), NULL});
}

/* gccgo takes `//line FILE:NUMBER` only at the start of a line, and ends FILE at its first colon.
 */
static void follow_line_directive(struct lexer *self, size_t length)
{
    if (self->next != self->line_start || strncmp(self->next, "//line ", strlen("//line ")) != 0)
        return;
    const char *file = self->next + strlen("//line");
    file += strspn(file, " ");
    const char *colon = memchr(file, ':', (size_t)(self->next + length - file));
    long line = colon && ISDIGIT(colon[1]) ? strtol(colon + 1, NULL, 10) : 0;
    if (line > 0 && line < INT32_MAX) {
        self->file = pool_string(self->pool, file, (size_t)(colon - file));
        self->line = (uint32_t)line - 1;
    }
}

static void skip_line_comment(struct lexer *self)
{
    size_t length = strcspn(self->next, "\n");
    size_t word = strcspn(self->next, " \t\r\n");
    if (word == strlen(STACK_DIRECTIVE) && memcmp(self->next, STACK_DIRECTIVE, word) == 0)
        VECTOR_PUSH(self->list.directives, here(self));
    follow_line_directive(self, length);
    self->next += length;
}

static void skip_block_comment(struct lexer *self)
{
    const char *end = strstr(self->next + 2, "*/");
    size_t length = end ? (size_t)(end + 2 - self->next) : strlen(self->next);
    if (memchr(self->next, '\n', length))
        end_line(self);
    advance(self, length);
}

static bool is_letter(char byte)
{
    return ISIDNUM(byte) || (unsigned char)byte >= 0x80;
}

static size_t quoted_length(const char *text)
{
    bool raw = text[0] == '`';
    size_t length = 1;
    while (text[length] && text[length] != text[0] && (raw || text[length] != '\n'))
        length += !raw && text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == text[0]);
}

static size_t number_length(const char *text)
{
    char exponent = text[0] == '0' && TOLOWER(text[1]) == 'x' ? 'p' : 'e';
    size_t length = 1;
    while (ISIDNUM(text[length]) || text[length] == '.' ||
           ((text[length] == '+' || text[length] == '-') && TOLOWER(text[length - 1]) == exponent))
        length++;
    return length;
}

static void read_token(struct lexer *self)
{
    const char *text = self->next;
    struct token token = {TOKEN_LITERAL, text, 0, here(self), NULL};
    if (strchr("\"'`", text[0])) {
        token.length = quoted_length(text);
    } else if (ISDIGIT(text[0]) || (text[0] == '.' && ISDIGIT(text[1]))) {
        token.length = number_length(text);
    } else if (is_letter(text[0])) {
        while (is_letter(text[token.length]))
            token.length++;
        token.kind = TOKEN_NAME;
        token.kind = token_is_among(&token, keywords) ? TOKEN_KEYWORD : TOKEN_NAME;
    } else {
        token.kind = TOKEN_PUNCTUATION;
        token.length = strspn(text, "<>&^=.+-*/%|!:");
        token.length = token.length > 3 ? 3 : token.length > 0 ? token.length : 1;
        while (token.length > 1 && !token_is_among(&token, long_operators))
            token.length--;
    }
    VECTOR_PUSH(self->list.tokens, token);
    advance(self, token.length);
}

struct token_list source_tokenize(struct pool *pool, const char *file, const char *text)
{
    struct lexer self = {.pool = pool, .next = text, .line_start = text, .file = file, .line = 1};
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        self.next += strlen(byte_order_mark);
    while (*self.next) {
        if (*self.next == '\n')
            end_line(&self);
        if (ISSPACE(*self.next))
            advance(&self, 1);
        else if (self.next[0] == '/' && self.next[1] == '/')
            skip_line_comment(&self);
        else if (self.next[0] == '/' && self.next[1] == '*')
            skip_block_comment(&self);
        else
            read_token(&self);
    }
    VECTOR_PUSH(self.list.tokens, (struct token){TOKEN_END, "", 0, here(&self), NULL});
    return self.list;
}

void token_list_free(struct token_list *list)
{
    VECTOR_FREE(list->tokens);
    VECTOR_FREE(list->directives);
}
