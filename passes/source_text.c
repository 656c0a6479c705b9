/* Spacing comes from the syntax and not from the file, and the bodies of literals are left out.  */

#include "passes/source_text.h"

#include <string.h>

#include <libiberty/safe-ctype.h>

/* A longer expression is cut short.  */
enum { TEXT_LIMIT = 400 };

struct text {
    char bytes[TEXT_LIMIT];
    size_t length;
};

static void put_byte(struct text *text, char byte)
{
    if (text->length < TEXT_LIMIT)
        text->bytes[text->length++] = byte;
}

static void put(struct text *text, const char *bytes)
{
    while (*bytes)
        put_byte(text, *bytes++);
}

/* A raw string becomes an ordinary one, and no control character reaches the terminal.  */
static void put_token(struct text *text, const struct token *token)
{
    static const char digits[] = "0123456789abcdef";
    bool raw = token->text[0] == '`';
    for (uint32_t index = 0; index < token->length && text->length < TEXT_LIMIT; index++) {
        char byte = token->text[index];
        if (raw && byte == '`')
            put_byte(text, '"');
        else if (raw && (byte == '"' || byte == '\\'))
            put(text, (char[]){'\\', byte, '\0'});
        else if (byte == '\n' || byte == '\t')
            put(text, byte == '\n' ? "\\n" : "\\t");
        else if (!ISCNTRL(byte))
            put_byte(text, byte);
        else if (byte != '\r')
            put(text, (char[]){'\\', 'x', digits[byte / 16], digits[byte % 16], '\0'});
    }
}

static bool is_part_of(const struct token *token, enum syntax_kind kind)
{
    return token->owner && token->owner->kind == kind;
}

static bool is_spaced_operator(const struct token *token)
{
    return (is_part_of(token, SYNTAX_BINARY) || is_part_of(token, SYNTAX_STATEMENT)) &&
           token->owner->pivot == token;
}

static bool needs_space_before(const struct token *token)
{
    const struct token *previous = token - 1;
    if (is_spaced_operator(token) || is_spaced_operator(previous) ||
        token_is_among(previous, " , ; struct interface range "))
        return true;
    if (is_part_of(token, SYNTAX_TYPE) && (token_is(previous, "{") || token_is(token, "}")))
        return !(token_is(previous, "{") && token_is(token, "}"));
    if (token_is(token, ";") || previous->text + previous->length == token->text)
        return false;
    return !token_is_among(previous, " ( [ . : ") && !token_is_among(token, " ) ] . , : { ");
}

/* gc writes a conversion to an unnamed type as `([]byte)(s)`.  */
static const struct syntax *converted_type_at(const struct token *token)
{
    const struct syntax *type = token->owner;
    bool converts = is_part_of(token, SYNTAX_TYPE) && type->first == token && type->parent &&
                    type->parent->kind == SYNTAX_CALL && type->parent->child == type;
    return converts ? type : NULL;
}

/* Gives the last token that it has accounted for.  */
static const struct token *put_piece(struct text *text, const struct token *token)
{
    const struct syntax *owner = token->owner;
    if (is_part_of(token, SYNTAX_FUNCTION) && owner->first == token) {
        put(text, "func literal");
        return owner->last;
    }
    if (is_part_of(token, SYNTAX_COMPOSITE) && owner->pivot == token) {
        put(text, owner->last == token + 1 ? "{}" : "{...}");
        return owner->last;
    }
    put_token(text, token);
    return token;
}

static const char *finish(struct pool *pool, struct text *text)
{
    if (text->length < TEXT_LIMIT)
        return pool_string(pool, text->bytes, text->length);
    while (--text->length > 0 && (text->bytes[text->length] & 0xc0) == 0x80)
        continue;
    return pool_format(pool, "%.*s...", (int)text->length, text->bytes);
}

const char *source_text(struct pool *pool, const struct syntax *node)
{
    struct text text = {.length = 0};
    const struct syntax *converted = NULL;
    for (const struct token *token = node->first; token <= node->last && text.length < TEXT_LIMIT;
         token++) {
        if (token_is_among(token, " , ; ") && token_is_among(token + 1, " ) ] } "))
            continue;
        if (token != node->first && !token_is_among(token, " ) ] ") && needs_space_before(token))
            put_byte(&text, ' ');
        if (!converted && (converted = converted_type_at(token)))
            put_byte(&text, '(');
        token = put_piece(&text, token);
        if (converted && token >= converted->last) {
            put_byte(&text, ')');
            converted = NULL;
        }
    }
    return finish(pool, &text);
}
